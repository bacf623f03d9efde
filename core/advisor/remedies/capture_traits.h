#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Unknown is a capture of an Ascend NPU that does not show its framework.
enum class Framework : std::uint8_t { Unknown, TorchNpu, TorchGpu, MindSpore };

Framework frameworkOf(const Profile& profile, const Rank& rank);
/// That of the first rank that shows one.
Framework frameworkOf(const Profile& profile);
/// Whether the rank's framework and versions are within `validity`, as far as the capture records them.
bool holdsOn(const std::optional<Validity>& validity, const Profile& profile, const Rank& rank,
             const AdviceSettings& settings);

/// What a rank's capture shows of how the job is set up. It reads the rank only when asked. Not thread-safe.
class CaptureTraits {
public:
    CaptureTraits(const Dataset& data, const Rank& rank) : m_data(data), m_rank(rank) {}

    /// `trait` is one of `traitNames`. The answer is false for a trait that only a check can detect.
    bool has(const QString& trait);
    /// The type of a kernel whose name or type fits one of the wildcards; empty if there is none.
    QString kernelLike(const QStringList& patterns);

private:
    /// The kernels of one name and type.
    struct Kind {
        StringId name = StringId::None;
        StringId type = StringId::None;
        std::int64_t count = 0;
    };

    bool shows(const QString& trait);
    const std::vector<Kind>& kinds();
    QString typeOf(const Kind& kind) const;
    bool hasKernel(const std::function<bool(const Kind&)>& passes);
    bool hasEvent(std::vector<HostEvent> Activity::*list, const QStringList& patterns) const;
    bool runsGraphs();
    bool trains();
    /// The share of all matmul time that goes to matmuls whose first input has one of these dtypes.
    double shareOfProducts(const QStringList& dtypes) const;

    const Dataset& m_data;
    const Rank& m_rank;
    std::optional<std::vector<Kind>> m_kinds;
    QHash<QString, bool> m_known;
};

/// The canonical dtype of the first tensor in a cell such as "FLOAT;BOOL".
QString firstDtype(const QString& cell);

} // namespace npulens

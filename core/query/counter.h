#pragma once

#include "core/derive/dataset.h"

namespace npulens {

/// A value that each kernel may have besides its grouping keys: its duration, or a column of the capture. The names are
/// those of the command `kernels`. A time may leave out "_ns", and a name without "aic_" or "aiv_" means the larger of
/// the two.
class CounterReader {
public:
    /// `profile` must outlive the reader. If `onlyRank` is given, the reader covers only the rank with that index.
    CounterReader(const Profile& profile, const QString& name, std::optional<std::uint32_t> onlyRank = {});

    /// Holds no value if the kernel has none, or if its hardware counters are impossible.
    RecordedValue at(KernelRef ref) const;
    /// Whether any kernel of the rank with that index has a value.
    bool isOn(std::uint32_t rank) const;
    bool isText() const { return m_isText; }

private:
    enum class Field : std::uint8_t { Duration, Start, StartOffset, Device, Blocks, MixBlocks, State, Other };
    struct Sources {
        std::vector<const QList<float>*> ratios;
        std::vector<const RecordedColumn*> columns;
    };

    RecordedValue ofCapture(KernelRef ref) const;

    const Profile* m_profile;
    Field m_field;
    bool m_isOfCores = false;
    bool m_isText = false;
    std::array<StringId, 3> m_states{}; ///< By ShapeState.
    std::uint32_t m_firstRank = 0;
    std::vector<Sources> m_sources;
};

/// Empty if the value is a text or is missing.
inline std::optional<double> numberIn(const RecordedValue& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

/// Adds the "_ns" that the name of a time may leave out.
QString fullCounterName(const QString& name);
/// Whether the name alone shows that this is a number that profilers record.
bool isMeasure(const QString& name);
/// Whether the column is a hardware counter, which is invalid where KernelTable::hasSoundCounters is false.
bool isCountedByCores(const QString& column);
/// Whether the counter is available only if the profile was read with all its columns.
bool needsAllColumns(const QString& counter);
/// A GPU's trace has no further columns to read.
inline bool hasAllColumns(const Profile& profile) {
    return profile.wholeJob().wasReadWithAllColumns || profile.isGpu();
}
/// The columns of the capture that have been read, by name.
QStringList counterNames(const Profile& profile);
/// The names that conditions know before any capture is read.
QStringList usualCounterNames();

} // namespace npulens

#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Says why a kernel may have run on the AI CPU and what to write instead. A dtype table suggests a cause and never
/// proves one: only the profile says where a kernel ran.
class AiCpuExplainer {
public:
    AiCpuExplainer(const Dataset& data, const AdviceSettings& settings) : m_data(data), m_settings(settings) {}

    Explanation explain(KernelRef ref) const;
    /// Which dtype table serves the rank of `ref`, and why.
    Text tableNote(KernelRef ref) const;
    bool usesDouble(KernelRef ref) const;

private:
    using Table = std::pair<const CannVersion, std::vector<DtypeRule>>;

    struct Operator {
        QString type;
        QStringList inputs;
        QStringList outputs;
        QString first;       ///< The dtype of its first input.
        QStringList indices; ///< Those of its other inputs.
    };

    Operator operatorOf(KernelRef ref) const;
    std::optional<CannVersion> versionOf(KernelRef ref) const;
    const Table* tableFor(const std::optional<CannVersion>& version) const;
    std::vector<Text> dtypeCauses(const Operator& op, const Table& table, bool& covered) const;
    std::optional<Remedy> remedyOf(const Rewrite& rewrite, const Operator& op, KernelRef ref) const;
    Text text(const QString& key) const { return m_settings.rules.text("aicpu-operator." + key); }

    const Dataset& m_data;
    const AdviceSettings& m_settings;
};

} // namespace npulens

#include "core/advisor/checks/aicpu_explainer.h"

#include "core/advisor/remedies/capture_traits.h"

#include <algorithm>

namespace npulens {
namespace {

const QString doubleDtype = "DOUBLE";

/// The known ones, each once, in order of first appearance.
QStringList dtypesIn(const QString& cell) {
    QStringList dtypes;
    for (const QString& spelling : cell.split(';'))
        dtypes << canonicalDtype(spelling);
    dtypes.removeAll(QString());
    dtypes.removeDuplicates();
    return dtypes;
}

QStringList without(QStringList list, const QStringList& unwanted) {
    list.removeIf([&unwanted](const QString& item) { return unwanted.contains(item); });
    return list;
}

} // namespace

AiCpuExplainer::Operator AiCpuExplainer::operatorOf(KernelRef ref) const {
    QString type = m_data.text(m_data.at(&KernelTable::type, ref));
    if (type.isEmpty()) {
        // Level0 has only names: "aclnn<Api>_<implementation>_<Type>", "trans_<Type>_<n>" or "<Type><n>".
        static const QRegularExpression named(R"(^(?:aclnn\w*_(\w+)|(?:trans_)?(.+?(?:V\d)?)_?\d*)$)");
        const auto match = named.match(m_data.text(m_data.at(&KernelTable::name, ref)));
        type = match.captured(1) + match.captured(2);
    }
    const QString inputs = m_data.text(m_data.at(&KernelTable::inputDtypes, ref));
    // The values that are written have the dtype of the tensor, and are no index.
    return {type, dtypesIn(inputs), dtypesIn(m_data.text(m_data.at(&KernelTable::outputDtypes, ref))),
            firstDtype(inputs), without(dtypesIn(inputs), {firstDtype(inputs)})};
}

bool AiCpuExplainer::usesDouble(KernelRef ref) const {
    const Operator op = operatorOf(ref);
    return op.inputs.contains(doubleDtype) || op.outputs.contains(doubleDtype);
}

std::optional<CannVersion> AiCpuExplainer::versionOf(KernelRef ref) const {
    return m_settings.cannVersion ? m_settings.cannVersion : CannVersion::parse(m_data.rank(ref).info.cannVersion);
}

const AiCpuExplainer::Table* AiCpuExplainer::tableFor(const std::optional<CannVersion>& version) const {
    const auto& tables = m_settings.rules.aiCpu.dtypeTables;
    const auto newer = version ? tables.upper_bound(*version) : tables.end();
    return newer == tables.begin() ? nullptr : &*std::prev(newer);
}

Text AiCpuExplainer::tableNote(KernelRef ref) const {
    const auto version = versionOf(ref);
    const Table* table = tableFor(version);
    const char* key = table == nullptr           ? "table.none"
                      : !version                 ? "table.assumed"
                      : table->first == *version ? "table.exact"
                                                 : "table.older";
    return text(key)
        .with("version", version ? version->text() : QString())
        .with("table", table != nullptr ? table->first.text() : QString());
}

std::vector<Text> AiCpuExplainer::dtypeCauses(const Operator& op, const Table& table, bool& covered) const {
    const QString type = op.type.toLower();
    std::vector<Text> causes;
    for (const DtypeRule& rule : table.second) {
        if (rule.exemptTypes.contains(type) || !(rule.types.isEmpty() || rule.types.contains(type)))
            continue;
        covered = true;
        for (const bool isInput : {true, false}) {
            const QStringList& used = isInput ? op.inputs : op.outputs;
            const QStringList& allowed = isInput ? rule.inputs : rule.outputs;
            const QStringList offending = without(used, allowed);
            if (offending.isEmpty())
                continue;
            // Some tables allow DOUBLE, but it is no dtype to move to.
            const QStringList others = without(allowed, used + QStringList{doubleDtype});
            const auto filled = [&](const Text& pattern) {
                return pattern.with("dtypes", offending.join(", "))
                    .with("type", op.type)
                    .with("allowed", others.join(", "))
                    .with("table", table.first.text());
            };
            const Text remedy =
                rule.suggestionKey.isEmpty() ? text("cause.allowed") : m_settings.rules.text(rule.suggestionKey);
            causes.push_back(Text::sentences(
                {filled(text(isInput ? "cause.input" : "cause.output")), others.isEmpty() ? Text() : filled(remedy)}));
        }
    }
    return causes;
}

std::optional<Remedy> AiCpuExplainer::remedyOf(const Rewrite& rewrite, const Operator& op, KernelRef ref) const {
    const QStringList dtypes = op.inputs + op.outputs;
    const auto version = versionOf(ref);
    if ((!rewrite.types.isEmpty() && !rewrite.types.contains(op.type.toLower())) ||
        (!rewrite.dtypes.isEmpty() && without(dtypes, rewrite.dtypes) == dtypes) ||
        (!rewrite.firstDtypes.isEmpty() && !rewrite.firstDtypes.contains(op.first)) ||
        without(op.indices, rewrite.unlessIndexDtypes) != op.indices ||
        (rewrite.cannBefore && !(version && *version < *rewrite.cannBefore)))
        return std::nullopt;
    const Rules& rules = m_settings.rules;
    const QString key = rewriteTextKey(rewrite.id);
    Remedy remedy{.text = rules.text(key), .caveat = rules.text(key + ".caveat"), .url = rewrite.url, .id = rewrite.id};
    if (!holdsOn(rewrite.holdsFor, m_data.profile(), m_data.rank(ref), m_settings))
        return rewrite.textHoldsForAll ? std::optional(remedy) : std::nullopt;
    remedy.before = rules.code(rewrite.before);
    remedy.after = rules.code(rewrite.after);
    remedy.holdsFor = rewrite.holdsFor;
    return remedy;
}

Explanation AiCpuExplainer::explain(KernelRef ref) const {
    const Operator op = operatorOf(ref);
    const Table* table = tableFor(versionOf(ref));
    bool covered = false;
    Explanation explanation{table != nullptr ? dtypeCauses(op, *table, covered) : std::vector<Text>()};
    const bool doubleIn = op.inputs.contains(doubleDtype);
    if (doubleIn || op.outputs.contains(doubleDtype))
        explanation.causes.push_back(text(doubleIn ? "cause.double-input" : "cause.double-output"));

    const QStringList dtypes = op.inputs + op.outputs;
    for (const Rewrite& rewrite : m_settings.rules.aiCpu.rewrites) {
        if (const std::optional<Remedy> remedy = remedyOf(rewrite, op, ref)) {
            explanation.remedies.push_back(*remedy);
            if (const Text cause = m_settings.rules.text(rewriteTextKey(rewrite.id) + ".cause"); !cause.isEmpty())
                explanation.causes.push_back(cause);
        }
    }
    if (explanation.causes.empty())
        explanation.causes.push_back(text(dtypes.isEmpty() ? "cause.no-dtypes"
                                          : covered        ? "cause.not-dtype"
                                                           : "cause.no-rule")
                                         .with("type", op.type));
    if (explanation.remedies.empty())
        explanation.remedies.push_back({.text = text("general"), .id = "general"});
    return explanation;
}

} // namespace npulens

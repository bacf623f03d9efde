#include "core/advisor/remedies/remedy_choice.h"

#include "core/base/wildcards.h"

namespace npulens {
namespace {

/// Setting the variable anew must not lose the options that it holds.
QString otherAllocatorOptions(const Rank& rank) {
    static const QRegularExpression expandable(R"(expandable_segments:\w*)");
    static const QRegularExpression harmless(R"(^[\w.:,]*$)");
    QStringList options =
        rank.info.environment.value("PYTORCH_NPU_ALLOC_CONF").remove(' ').split(',', Qt::SkipEmptyParts);
    options.removeIf([](const QString& option) { return option.indexOf(expandable) == 0; });
    if (options.isEmpty())
        return {};
    // The value comes from the profile, and the line is meant for a shell.
    const QString kept = options.join(',');
    return (kept.contains(harmless) ? kept : "$PYTORCH_NPU_ALLOC_CONF") + ',';
}

bool excludeEachOther(const QString& one, const QString& other, const Rules& rules) {
    return std::ranges::any_of(rules.remedies, [&](const RemedyRule& rule) {
        return (rule.id == one && rule.excludes.contains(other)) || (rule.id == other && rule.excludes.contains(one));
    });
}

void joinBareCode(std::vector<Remedy>& remedies) {
    std::vector<Remedy> joined;
    for (Remedy& remedy : remedies) {
        Remedy* last = joined.empty() ? nullptr : &joined.back();
        if (last == nullptr || !remedy.text.isEmpty() || !remedy.url.isEmpty() || !last->caveat.isEmpty() ||
            (last->code.isEmpty() ? joined.size() > 1 : last->holdsFor != remedy.holdsFor)) {
            joined.push_back(std::move(remedy));
            continue;
        }
        last->code = Text::lines({last->code, remedy.code});
        last->caveat = remedy.caveat;
        last->holdsFor = remedy.holdsFor;
    }
    remedies = std::move(joined);
}

} // namespace

RemedyChoice::RemedyChoice(const Dataset& data, const Rank& rank, const AdviceSettings& settings, QString check)
    : m_data(data), m_rank(rank), m_settings(settings), m_id(std::move(check)),
      m_check(*settings.rules.checks.find(m_id)), m_traits(data, rank) {}

std::optional<Validity> RemedyChoice::validityOf(const RemedyRule& rule) const {
    std::optional<Validity> validity = rule.holdsFor;
    const QMap<QString, QString> since = m_check.rules.tables.value("from_cann");
    for (const QString& name : rule.evidence)
        if (validity && since.contains(name))
            validity->cannFrom = since[name];
    return validity;
}

bool RemedyChoice::applies(const RemedyRule& rule, const QStringList& traits) {
    const QMap<QString, QString>& environment = m_rank.info.environment;
    for (auto variable = rule.unlessSet.cbegin(); variable != rule.unlessSet.cend(); ++variable) {
        const QString value = environment.value(variable.key()).trimmed();
        if (environment.contains(variable.key()) && (variable->contains(value) || Wildcards(*variable)(value)))
            return false;
    }
    const auto has = [&](const QString& trait) { return traits.contains(trait) || m_traits.has(trait); };
    return holdsOn(validityOf(rule), m_data.profile(), m_rank, m_settings) && std::ranges::all_of(rule.when, has) &&
           std::ranges::none_of(rule.unless, has);
}

bool RemedyChoice::rulesOut(const QString& evidence, const QStringList& traits) {
    bool hasRemedies = false;
    for (const RemedyRule& rule : m_settings.rules.remedies) {
        if (rule.checks.contains(m_id) && (rule.evidence.isEmpty() || rule.fitsEvidence(evidence))) {
            if (applies(rule, traits))
                return false;
            hasRemedies = true;
        }
    }
    return hasRemedies && !m_check.rules.usersEntries.contains(evidence);
}

Text RemedyChoice::sample(const QString& code, const RemedyHints& hints) const {
    return m_settings.rules.code(code)
        .with("optimizer", hints.optimizer)
        .with("allocator_options", otherAllocatorOptions(m_rank));
}

std::vector<Remedy> RemedyChoice::remedies(const QString& textKey, const Text& text, const RemedyHints& hints,
                                           bool ownCodeFits) {
    const Rules& rules = m_settings.rules;
    std::vector<Remedy> result{{.text = text, .url = m_check.url, .id = m_id}};
    if (rules.usersTexts.contains(textKey))
        result.front().holdsFor.reset();

    const bool hasTable = m_check.rules.tables.contains("examples") || m_check.rules.tables.contains("settings");
    const auto examples =
        m_check.rules.tables.value(m_check.rules.tables.contains("examples") ? "examples" : "settings");
    QStringList open;
    QStringList shown;
    for (const QString& name : hints.evidence) {
        if (!examples.contains(name)) {
            open << name;
        } else if (!examples[name].isEmpty() && !shown.contains(examples[name])) {
            shown << examples[name];
            result.push_back({.code = sample(examples[name], hints), .id = m_id});
            if (m_check.rules.usersEntries.contains(name))
                result.back().holdsFor.reset();
        }
    }

    // A rule file's `code` stands in for the check's samples, but not for those that go by the entries of a table.
    for (const RemedyRule& rule : rules.remedies) {
        if (!rule.checks.contains(m_id) || (m_check.code && !hasTable && !rule.code.isEmpty() && rule.isBuiltIn) ||
            (!rule.evidence.isEmpty() && std::ranges::none_of(open, rule.fitsEvidence)) || !applies(rule, hints.traits))
            continue;
        const QString key = remedyTextKey(rule.id);
        if (const QString kernel = m_traits.kernelLike(rule.unlessKernels); kernel.isEmpty())
            result.push_back({.text = rules.text(key),
                              .caveat = rules.text(key + ".caveat"),
                              .url = rule.url,
                              .code = sample(rule.code, hints),
                              .id = rule.id,
                              .holdsFor = validityOf(rule)});
        else if (hasTable)
            result.push_back({.text = rules.text("remedies.in-use").with("kernel", kernel), .id = m_id});
    }
    const bool hasCode = std::ranges::any_of(result, [](const Remedy& remedy) { return !remedy.code.isEmpty(); });
    if (m_check.code && !m_check.code->isEmpty() && ownCodeFits && !(hasTable && hasCode)) {
        result.front().code = sample(*m_check.code, hints);
        result.front().holdsFor.reset();
    }
    std::erase_if(result, [](const Remedy& remedy) {
        return remedy.text.isEmpty() && remedy.code.isEmpty() && remedy.url.isEmpty();
    });
    return result;
}

void settleRemedies(std::vector<Finding>& findings, const Rules& rules) {
    QStringList given;
    for (Finding& finding : findings) {
        std::vector<Remedy> kept;
        for (Remedy& remedy : finding.remedies) {
            if (std::ranges::none_of(given,
                                     [&](const QString& id) { return excludeEachOther(id, remedy.id, rules); })) {
                given << remedy.id;
                kept.push_back(std::move(remedy));
            }
        }
        joinBareCode(kept);
        finding.remedies = std::move(kept);
    }
}

} // namespace npulens

#include "core/advisor/rules/remedy_rules.h"

#include "core/advisor/rules/rule_values.h"

#include <QVersionNumber>

namespace npulens {
namespace {

QStringList readChoices(const RuleNode& node, const QStringList& known) {
    QStringList chosen;
    for (const RuleNode& item : node.isList() ? node.items() : std::vector{node})
        chosen << known[item.oneOf(known)];
    return chosen;
}

QString readFrameworkVersion(const RuleNode& node) {
    if (node && QVersionNumber::fromString(node.string()).isNull())
        node.fail(Text::tr("A version such as 2.7.1 is expected."));
    return node.string();
}

} // namespace

Validity readValidity(const RuleNode& node) {
    const QStringList keys{"framework", "from", "to", "cann_from"};
    node.allowKeys(keys);
    node.requireValues(keys);
    const QStringList frameworks{"", "torch_npu", "PyTorch", "MindSpore", "CANN"};
    Validity validity{
        frameworks[node.required("framework").oneOf({"any", "torch_npu", "pytorch", "mindspore", "cann"})],
        readFrameworkVersion(node["from"]), readFrameworkVersion(node["to"])};
    if (node["to"] && QVersionNumber::fromString(validity.to) < QVersionNumber::fromString(validity.from))
        node["to"].fail(Text::tr("The maximum is below the minimum."));
    if ((validity.framework.isEmpty() || validity.framework == "CANN") && (node["from"] || node["to"]))
        node.fail(Text::tr("Versions need a named framework. For a CANN version, write cann_from."));
    if (const RuleNode cann = node["cann_from"]) {
        validity.cannFrom = cann.string();
        cann.cannVersions();
    }
    return validity;
}

void addRemedy(const QString& id, const RuleNode& node, Rules& rules) {
    const QStringList settings{"checks", "holds_for", "evidence",       "when",
                               "unless", "excludes",  "unless_kernels", "unless_set"};
    node.allowKeys(settings + QStringList{"text", "caveat", "code", "url"});
    node.requireValues(settings);
    const auto known = std::ranges::find(rules.remedies, id, &RemedyRule::id);
    if (known == rules.remedies.end())
        node.required("checks");
    RemedyRule& remedy = known != rules.remedies.end() ? *known : rules.remedies.emplace_back(RemedyRule{id});
    if (node["checks"]) {
        // The others choose their remedies themselves.
        QStringList checks = rules.checks.keys();
        for (const char* check : {"aicpu-operator", "slow-rank", "slow-link", "slow-parallel-group"})
            checks.removeOne(QLatin1String(check));
        remedy.checks = readChoices(node["checks"], checks);
    }
    if (node["holds_for"])
        remedy.holdsFor = readValidity(node["holds_for"]);
    if (node["evidence"]) {
        remedy.evidence = readPatterns(node["evidence"], NameKind::Operator);
        remedy.fitsEvidence = Wildcards(remedy.evidence);
    }
    if (node["when"])
        remedy.when = readChoices(node["when"], traitNames);
    if (node["unless"])
        remedy.unless = readChoices(node["unless"], traitNames);
    if (node["unless_kernels"])
        remedy.unlessKernels = readPatterns(node["unless_kernels"], NameKind::Kernel);
    for (const auto& [variable, values] : node["unless_set"].entries())
        remedy.unlessSet[variable] = values ? values.strings() : QStringList{""};
    if (node["excludes"])
        remedy.excludes = node["excludes"].strings();
    if (node["code"])
        remedy.code = node["code"].string();
    if (node["url"])
        remedy.url = node["url"].url();
}

void checkExclusions(const RuleNode& remedies, const Rules& rules) {
    QStringList ids;
    for (const RemedyRule& remedy : rules.remedies)
        ids << remedy.id;
    for (const auto& [id, node] : remedies.entries())
        for (const QString& other : node["excludes"].strings())
            if (!ids.contains(other))
                node["excludes"].fail(Text::sentences({Text::tr("No remedy has this id."), suggestion(other, ids)}));
}

} // namespace npulens

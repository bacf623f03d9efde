#include "core/advisor/check_rules.h"

#include "core/model/core_kind.h"

namespace npulens {
namespace {

const QStringList patternKeys{"type", "name", "core", "dtype", "shape", "stack"};

double shareOrNumber(const QString& key, const RuleNode& node) {
    if (key.endsWith("share") && node.number() > 1)
        node.fail(Text::tr("A share lies between 0 and 1: write 0.05 for 5%."));
    return node.number();
}

void addLimits(const RuleNode& node, bool isBuiltIn, CheckRules& rules) {
    if (!isBuiltIn)
        node.allowKeys(commonCheckKeys + rules.numbers.keys() + rules.lists.keys() + rules.tables.keys());
    for (const auto& [key, value] : node.entries()) {
        if (commonCheckKeys.contains(key))
            continue;
        if (isBuiltIn ? value.isMap() : rules.tables.contains(key))
            for (const auto& [name, entry] : value.entries())
                rules.tables[key][name] = entry.string();
        else if (isBuiltIn ? value.isList() : rules.lists.contains(key))
            rules.lists[key] = value.strings();
        else
            rules.numbers[key] = shareOrNumber(key, value);
    }
}

Ns microseconds(const RuleNode& node) {
    return std::llround(node.number() * 1000);
}

void readMatch(const RuleNode& match, CustomCheck& check) {
    check.ofOperators = match["of"] && match["of"].oneOf({"kernels", "operators"}) == 1;
    match.allowKeys(QStringList{"of", "sequence", "min_duration_us", "max_duration_us"} +
                    (check.ofOperators ? QStringList{"name", "stack"} : patternKeys));
    check.patterns.clear();
    for (const QString& key : patternKeys) {
        for (const QString& pattern : match[qPrintable(key)].strings()) {
            const QString canonical = key == "dtype"  ? canonicalDtype(pattern)
                                      : key == "core" ? QString::fromStdString(canonicalCore(pattern.toStdString()))
                                                      : QString();
            check.patterns[key] << (canonical.isEmpty() ? pattern : canonical);
        }
    }
    check.sequence = match["sequence"].strings().join(' ');
    check.shortest = match["min_duration_us"] ? microseconds(match["min_duration_us"]) : 0;
    check.longest = match["max_duration_us"] ? std::optional(microseconds(match["max_duration_us"])) : std::nullopt;
}

void addCustom(const RuleNode& node, CustomCheck& check) {
    node.allowKeys(commonCheckKeys + QStringList{"match", "when", "severity", "title", "text", "remedy"});
    if (node["match"])
        readMatch(node["match"], check);
    const RuleNode when = node["when"];
    when.allowKeys({"count", "time_us", "share"});
    if (when["count"])
        check.leastCount = when["count"].number();
    if (when["time_us"])
        check.leastTime = microseconds(when["time_us"]);
    if (when["share"])
        check.leastShare = shareOrNumber("share", when["share"]);
    if (node["severity"])
        check.severity = static_cast<Severity>(node["severity"].oneOf({"note", "low", "medium", "high"}));
}

} // namespace

void addCheck(const QString& id, const RuleNode& node, bool isBuiltIn, Rules& rules) {
    if (!isBuiltIn && !rules.checks.contains(id)) {
        if (!node["match"] && !node["title"])
            node.fail(Text::sentences(
                {Text::tr("No check has this id, and a new one needs a match."), suggestion(id, rules.checks.keys())}));
        addCustom(node, rules.checks[id].custom.emplace());
        node.required("match");
        rules.checks[id].category = rules.checks[id].custom->ofOperators ? Category::Host : Category::Computation;
    }
    CheckInfo& check = rules.checks[id];
    if (check.custom)
        addCustom(node, *check.custom);
    else if (id != "aicpu-operator" && !isClusterCheck(id))
        addLimits(node, isBuiltIn, check.rules);
    if (node["mute"])
        check.isMuted = node["mute"].oneOf({"false", "true", "no", "yes"}) % 2 == 1;
    if (node["category"])
        check.category = static_cast<Category>(node["category"].oneOf(categoryNames));
    if (node["code"])
        check.code = node["code"].string();
    if (node["url"])
        check.url = node["url"].url();
}

} // namespace npulens

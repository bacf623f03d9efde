#include "core/advisor/rules/vendor_rules.h"

#include "core/advisor/rules/rule_values.h"

#include <algorithm>

namespace npulens {
namespace {

/// Python's "{}" and "{0}" become `values`, in order.
QString withPositionals(const RuleNode& node, const QStringList& values) {
    static const QRegularExpression field(R"(\{\{|\}\}|\{(\d*)\})");
    const QString text = node.string();
    QString result;
    qsizetype copied = 0;
    qsizetype next = 0;
    for (auto matches = field.globalMatch(text); matches.hasNext();) {
        const auto match = matches.next();
        result += text.mid(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        if (match.captured() == "{{" || match.captured() == "}}") {
            result += match.captured().front();
            continue;
        }
        const qsizetype index = match.captured(1).isEmpty() ? next++ : match.captured(1).toInt();
        if (index >= values.size())
            node.fail(Text::tr("The text has more {} placeholders than the %1 available.").arg(values.size()));
        result += values[index];
    }
    return result + text.mid(copied);
}

/// The vendor's format lets other keys stand, to hold anchors for one. A key that is nearly a known one is a mistake.
void refuseMisspeltKeys(const RuleNode& node, const QStringList& keys) {
    for (const auto& [key, value] : node.entries())
        if (const Text near = suggestion(key, keys, 2); !keys.contains(key) && !near.isEmpty())
            value.fail(
                Text::sentences({Text::tr("This key is unknown. The keys here are %1.").arg(keys.join(", ")), near}));
}

void addDtypeTables(const RuleNode& list, std::optional<Language> language, Rules& rules) {
    std::map<CannVersion, std::vector<DtypeRule>> tables;
    int number = 0;
    for (const RuleNode& item : list.items()) {
        refuseMisspeltKeys(item, {"DataTypeChecker"});
        item.requireValues({"DataTypeChecker"});
        const RuleNode node = item["DataTypeChecker"];
        if (!node)
            continue;
        refuseMisspeltKeys(node, {"cann_version", "op_type", "ignore_type", "input", "output", "suggestion"});
        DtypeRule rule{readOperatorTypes(node.required("op_type")), readOperatorTypes(node["ignore_type"]),
                       readDtypes(node.required("input")), readDtypes(node.required("output"))};
        if (rule.types.contains("__all__"))
            rule.types.clear();
        if (node["suggestion"]) {
            rule.suggestionKey = "vendor.dtype." + QString::number(++number);
            setRuleText(rules, rule.suggestionKey,
                        withPositionals(node["suggestion"], {"{dtypes}", "{type}", "{allowed}"}), language);
        }
        for (const CannVersion& version : node.required("cann_version").cannVersions())
            tables[version].push_back(rule);
    }
    for (const auto& [version, table] : tables)
        rules.aiCpu.dtypeTables.insert_or_assign(version, table);
}

void addGuide(const RuleNode& node, int number, std::optional<Language> language, Rules& rules) {
    refuseMisspeltKeys(node, {"op_type", "url", "suggestion"});
    auto& rewrites = rules.aiCpu.rewrites;
    Rewrite guide{"vendor-" + QString::number(number), readOperatorTypes(node.required("op_type"))};
    if (guide.types.isEmpty())
        return;
    // The vendor's guides have no versions, so its advice to upgrade would be given to every version.
    if (const auto same = std::ranges::find(rewrites, guide.types, &Rewrite::types); same != rewrites.end())
        guide.cannBefore = same->cannBefore;
    const QString url = node["url"].string();
    guide.url = isWebAddress(url) ? url : QString();

    // Rule text is never markup here; the link travels as data.
    static const QRegularExpression anchorTag(R"(</?a\b[^>]*>)", QRegularExpression::CaseInsensitiveOption);
    setRuleText(rules, rewriteTextKey(guide.id), withPositionals(node.required("suggestion"), {url}).remove(anchorTag),
                language);
    std::erase_if(rewrites, [&](const Rewrite& earlier) { return earlier.id == guide.id; });
    rewrites.push_back(guide);
}

} // namespace

bool isVendorRuleFile(const RuleNode& root) {
    return !root["version"] && std::ranges::any_of(root.entries(), [](const auto& entry) {
        return entry.first == "CommonChecker" || entry.first == "ExampleGuideChecker" || entry.first == "problem";
    });
}

void addVendorRules(const RuleNode& root, std::optional<Language> language, Rules& rules) {
    refuseMisspeltKeys(
        root, {"problem", "description", "suggestion", "double_suggestion", "CommonChecker", "ExampleGuideChecker"});
    if (std::ranges::none_of(root.entries(), [](const auto& entry) { return entry.first == "CommonChecker"; }))
        root.required("CommonChecker");
    const auto take = [&](const char* vendorKey, const QString& key, const QStringList& values, const char* suffix) {
        if (root[vendorKey])
            setRuleText(rules, "aicpu-operator." + key, withPositionals(root[vendorKey], values) + suffix, language);
    };
    take("problem", "title", {}, "");
    take("description", "over-threshold", {"{threshold_us}"}, " {types}");
    take("suggestion", "general", {}, "");
    take("double_suggestion", "double", {"{names}"}, "");
    addDtypeTables(root["CommonChecker"], language, rules);
    int number = 0;
    for (const RuleNode& item : root["ExampleGuideChecker"].items())
        for (const auto& entry : item.entries())
            addGuide(entry.second, ++number, language, rules);
}

} // namespace npulens

#include "core/advisor/rules/check_rules.h"

#include "core/advisor/rules/rule_values.h"
#include "core/base/format.h"
#include "core/base/wildcards.h"

namespace npulens {
namespace {

const QStringList patternKeys{"type", "name", "core", "dtype", "shape", "stack"};

double readLimit(const QString& key, const RuleNode& node) {
    if (key.endsWith("share"))
        return readShare(node);
    // The time to find repeated windows grows with their length.
    constexpr double longestWindow = 100;
    const double most = key == "longest" ? longestWindow : 1e9;
    const double number = node.number();
    if ((key == "alignment" || key == "longest") && (number < 1 || number > most || number != std::floor(number)))
        node.fail(Text::tr("A whole number from 1 to %1 is expected.").arg(formatCount(std::llround(most))));
    return number;
}

QStringList readCheckList(const QString& id, const QString& key, const RuleNode& node) {
    QStringList list;
    if (key == "pipes") {
        const QStringList pipes{"vec", "mac", "scalar", "mte1", "mte2", "mte3", "fixpipe"};
        for (const RuleNode& pipe : node.isList() ? node.items() : std::vector{node})
            list << pipes[pipe.oneOf(pipes)];
    } else if (key == "harmful") {
        list = readPlainNames(node);
    } else {
        list = readPatterns(node, key == "types"                          ? NameKind::Type
                                  : key == "operators" || key == "events" ? NameKind::Operator
                                                                          : NameKind::Word);
    }
    // These only add weight or detail to a finding.
    if (list.isEmpty() && key != "harmful" && key != "events" && id != "dynamic-shape")
        node.fail(Text::tr("With an empty list the check can never find anything. To turn it off, write mute: true."));
    return list;
}

void addTableEntry(const QString& key, const QString& name, const RuleNode& entry, QMap<QString, QString>& table) {
    static const QRegularExpression variable(R"(^\w+$)");
    if ((key == "if_set_must_be" || key == "at_least" || key == "must_contain") && !name.contains(variable))
        entry.fail(Text::tr("This is not a single environment variable's name."));
    if (key == "at_least" || key == "dtype_bytes" || key == "tensors")
        entry.number();
    if (key == "from_cann" && !entry.string().isEmpty())
        entry.cannVersions();
    if (key == "dtype_bytes")
        table[readDtype(name, entry)] = entry.string();
    else if (key == "must_contain")
        table[name] = entry.string().remove(' ');
    // An empty value takes a built-in sequence away.
    else if ((key == "sequences" || key == "chains") && (!table.contains(name) || !entry.strings().join("").isEmpty()))
        table[name] = readSequence(entry, key == "sequences");
    else
        table[name] = entry.string();
}

/// Some keys only say more about the entries of others.
void checkReferences(const RuleNode& node, const CheckRules& rules) {
    QStringList known = rules.lists.value("types");
    for (const char* table : {"sequences", "chains", "if_set_must_be", "at_least", "must_contain"})
        known += rules.tables.value(table).keys();
    const Wildcards types(rules.lists.value("types"));
    const QSet<QString> names(known.begin(), known.end());
    const auto require = [&](const QString& name, const RuleNode& place) {
        if (!names.contains(name) && !types(name))
            place.fail(Text::sentences(
                {Text::tr("The check has no entry \"%1\".").arg(elided(name, 80)), suggestion(name, known)}));
    };
    for (const char* table : {"examples", "from_cann", "settings"})
        for (const auto& [name, entry] : node[table].entries())
            require(name, entry);
    for (const QString& name : node["harmful"].strings())
        require(name, node["harmful"]);
}

/// Whoever raises the limit on single events wants to hear of no shorter ones, so their sum is then left alone unless
/// the same file gives it a limit.
void silenceSumsUnderRaisedLimit(const RuleNode& node, CheckRules& rules) {

    const auto isRaised = [&](const char* key) { return node[key] && node[key].number() > rules.numbers.value(key); };
    if (std::ranges::any_of(std::array{"threshold_ms", "gap_ms", "step_share"}, isRaised))
        for (const char* key : {"sum_ms", "sum_share"})
            if (rules.numbers.contains(key))
                rules.numbers[key] = outOfReach;
}

void addLimits(const QString& id, const RuleNode& node, bool isBuiltIn, CheckRules& rules) {
    if (!isBuiltIn) {
        node.allowKeys(commonCheckKeys + rules.numbers.keys() + rules.lists.keys() + rules.tables.keys());
        silenceSumsUnderRaisedLimit(node, rules);
    }
    for (const auto& [key, value] : node.entries()) {
        if (commonCheckKeys.contains(key))
            continue;
        if (isBuiltIn ? value.isMap() : rules.tables.contains(key)) {
            QMap<QString, QString>& table = rules.tables[key];
            for (const auto& [name, entry] : value.entries()) {
                // A built-in entry may be empty, so that other files can name it.
                if (isBuiltIn)
                    table.insert(name, {});
                else
                    rules.usersEntries << name;
                addTableEntry(key, name, entry, table);
            }
        } else if (isBuiltIn ? value.isList() : rules.lists.contains(key)) {
            rules.lists[key] = readCheckList(id, key, value);
        } else {
            rules.numbers[key] = readLimit(key, value);
        }
    }
    if (rules.numbers.value("longest") < rules.numbers.value("shortest"))
        node.fail(Text::tr("The maximum is below the minimum."));
    checkReferences(node, rules);
}

QStringList patternsOf(const QString& key, const RuleNode& node, bool isOfOperators) {
    if (key == "shape")
        return readShapePatterns(node);
    if (key == "core")
        return readCorePatterns(node);
    if (key == "dtype")
        return readDtypePatterns(node);
    return readPatterns(node, key == "type"    ? NameKind::Type
                              : key == "stack" ? NameKind::Frame
                              : isOfOperators  ? NameKind::Operator
                                               : NameKind::Kernel);
}

Ns microseconds(const RuleNode& node) {
    return std::llround(node.number() * 1000);
}

void readMatch(const RuleNode& match, CustomCheck& check) {
    check.ofOperators = match["of"] && match["of"].oneOf({"kernels", "operators"}) == 1;
    match.allowKeys(QStringList{"of", "sequence", "min_duration_us", "max_duration_us"} +
                    (check.ofOperators ? QStringList{"name", "stack"} : patternKeys + QStringList{"where"}));
    const auto conditions = match.entries();
    if (std::ssize(conditions) == static_cast<int>(static_cast<bool>(match["of"])))
        match.fail(Text::tr("At least one condition is needed."));
    check.patterns.clear();
    for (const auto& [key, node] : conditions) {
        if (node.strings().isEmpty() || node.strings().contains(QString()))
            node.fail(Text::tr("The key \"%1\" is missing or has no value.").arg(key));
        if (patternKeys.contains(key))
            check.patterns[key] = patternsOf(key, node, check.ofOperators);
    }
    check.conditions = match["where"] ? readConditions(match["where"]) : std::vector<Condition>();
    check.sequence = match["sequence"] ? readSequence(match["sequence"], check.ofOperators) : QString();
    check.shortest = match["min_duration_us"] ? microseconds(match["min_duration_us"]) : 0;
    check.longest = match["max_duration_us"] ? std::optional(microseconds(match["max_duration_us"])) : std::nullopt;
    if (check.longest && *check.longest < check.shortest)
        match["max_duration_us"].fail(Text::tr("The maximum is below the minimum."));
}

void addCustom(const RuleNode& node, CustomCheck& check) {
    node.allowKeys(commonCheckKeys + QStringList{"match", "when", "severity", "title", "text", "remedy"});
    node.requireValues({"match", "severity", "title"});
    if (node["match"])
        readMatch(node["match"], check);
    const RuleNode when = node["when"];
    when.allowKeys({"count", "time_us", "share"});
    when.requireValues({"count", "time_us", "share"});
    if (when["count"])
        check.leastCount = when["count"].number();
    if (when["time_us"])
        check.leastTime = microseconds(when["time_us"]);
    if (when["share"])
        check.leastShare = readShare(when["share"]);
    if (node["severity"])
        check.severity = static_cast<Severity>(node["severity"].oneOf({"note", "low", "medium", "high"}));
}

Acceptance readAcceptance(const RuleNode& node) {
    node.allowKeys({"item", "line", "ranks", "reason"});
    node.requireValues({"item", "line", "ranks"});
    Acceptance acceptance{.reason = node.required("reason").string().trimmed()};
    if (acceptance.reason.isEmpty())
        node["reason"].fail(Text::tr("A value is empty."));
    if (node["item"])
        acceptance.item = node["item"].string();
    if (node["line"])
        acceptance.line = node["line"].string();
    if (const RuleNode ranks = node["ranks"]) {
        acceptance.ranks = parseRanges(ranks.strings().join(',').remove(' ')).value_or(std::set<std::int64_t>());
        if (acceptance.ranks.empty())
            ranks.fail(Text::tr("Ranks such as 0-3, 7 are expected."));
    }
    if (!acceptance.item && acceptance.line.value_or(QString()).isEmpty() && acceptance.ranks.empty())
        node.fail(Text::tr("A place needs an item, a line or ranks. To turn the check off, write mute: true."));
    return acceptance;
}

} // namespace

void addCheck(const QString& id, const RuleNode& node, bool isBuiltIn, Rules& rules) {
    if (!isBuiltIn && !rules.checks.contains(id)) {
        if (!node["match"] && !node["title"])
            node.fail(Text::sentences(
                {Text::tr("No check has this id, and a new one needs a match."), suggestion(id, rules.checks.keys())}));
        addCustom(node, rules.checks[id].custom.emplace());
        node.required("match");
        rules.checks[id].suitsGpus = true;
        rules.checks[id].category = rules.checks[id].custom->ofOperators ? Category::Host : Category::Computation;
    }
    // Format 1 keeps the limits of these in sections of their own.
    static const QStringList withOwnSections{"aicpu-operator", "slow-rank", "slow-link"};
    CheckInfo& check = rules.checks[id];
    if (check.custom)
        addCustom(node, *check.custom);
    else if (!withOwnSections.contains(id))
        addLimits(id, node, isBuiltIn, check.rules);
    node.requireValues({"mute", "category"});
    if (node["mute"])
        check.isMuted = readFlag(node["mute"]);
    for (const RuleNode& entry : node["accept"].items())
        if (Acceptance acceptance = readAcceptance(entry); std::ranges::count(check.accepted, acceptance) == 0)
            check.accepted.push_back(std::move(acceptance));
    if (node["category"])
        check.category = static_cast<Category>(node["category"].oneOf(categoryNames));
    if (node["code"])
        check.code = node["code"].string();
    if (node["url"])
        check.url = node["url"].url();
}

} // namespace npulens

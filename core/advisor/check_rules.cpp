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

/// Some entries of a check's tables and lists are more than text.
void checkEntry(const QString& key, const RuleNode& entry) {
    if (key == "at_least" || key == "dtype_bytes")
        entry.number();
    else if (key == "from_cann")
        entry.cannVersions();
    else if (key == "pipes")
        for (const RuleNode& pipe : entry.isList() ? entry.items() : std::vector{entry})
            pipe.oneOf({"vec", "mac", "scalar", "mte1", "mte2", "mte3", "fixpipe"});
}

void addLimits(const RuleNode& node, bool isBuiltIn, CheckRules& rules) {
    if (!isBuiltIn)
        node.allowKeys(commonCheckKeys + rules.numbers.keys() + rules.lists.keys() + rules.tables.keys());
    for (const auto& [key, value] : node.entries()) {
        if (commonCheckKeys.contains(key))
            continue;
        if (isBuiltIn ? value.isMap() : rules.tables.contains(key)) {
            for (const auto& [name, entry] : value.entries()) {
                checkEntry(key, entry);
                rules.tables[key][name] = entry.string();
            }
        } else if (isBuiltIn ? value.isList() : rules.lists.contains(key)) {
            checkEntry(key, value);
            rules.lists[key] = key == "pipes" ? value.lowerCaseStrings() : value.strings();
        } else {
            rules.numbers[key] = shareOrNumber(key, value);
        }
    }
}

/// A name that is not known but near to one is a typo. Any other may be new.
QString spelt(const QString& name, const QStringList& known, const RuleNode& node) {
    if (const Text near = suggestion(name, known);
        !known.contains(name) && !name.contains(QRegularExpression("[*?]")) && !near.isEmpty())
        node.fail(Text::sentences({Text::tr("\"%1\" is unknown. Add a * if you mean it.").arg(name), near}));
    return name;
}

QStringList patternsOf(const QString& key, const RuleNode& node) {
    static const QStringList coreNames{"AI_CPU",  "AI_CORE", "AI_VECTOR_CORE", "AI_CORE_OR_VECTOR", "MIX_AIC",
                                       "MIX_AIV", "DSA_SQE", "COMMUNICATION",  "HCCL_AI_CPU",       "DVPP"};
    static const QStringList dtypes{"FLOAT",      "FLOAT16",  "BF16",        "DOUBLE",        "BOOL",
                                    "INT4",       "INT8",     "INT16",       "INT32",         "INT64",
                                    "UINT8",      "UINT16",   "UINT32",      "UINT64",        "COMPLEX64",
                                    "COMPLEX128", "HIFLOAT8", "FLOAT8_E5M2", "FLOAT8_E4M3FN", "STRING"};
    QStringList patterns = node.strings();
    // Unquoted, the shape [4096,9216] is a list of two numbers.
    if (key == "shape" && patterns.size() > 1 && patterns.filter(QRegularExpression(R"(^\d+$)")) == patterns)
        patterns = QStringList{patterns.join(',')};
    for (QString& pattern : patterns) {
        if (key == "shape")
            pattern.remove(QRegularExpression(R"([\[\]() ])"));
        if (key == "core")
            pattern = spelt(QString::fromStdString(canonicalCore(pattern.toStdString())), coreNames, node);
        if (key == "dtype") {
            pattern = pattern.toUpper().remove(QRegularExpression(R"(^(TORCH\.|DT_))"));
            pattern = spelt(canonicalDtype(pattern).isEmpty() ? pattern : canonicalDtype(pattern), dtypes, node);
        }
    }
    return patterns;
}

Ns microseconds(const RuleNode& node) {
    return std::llround(node.number() * 1000);
}

void readMatch(const RuleNode& match, CustomCheck& check) {
    check.ofOperators = match["of"] && match["of"].oneOf({"kernels", "operators"}) == 1;
    match.allowKeys(QStringList{"of", "sequence", "min_duration_us", "max_duration_us"} +
                    (check.ofOperators ? QStringList{"name", "stack"} : patternKeys));
    const auto conditions = match.entries();
    if (std::ssize(conditions) == static_cast<int>(static_cast<bool>(match["of"])))
        match.fail(Text::tr("At least one condition is needed."));
    check.patterns.clear();
    for (const auto& [key, node] : conditions) {
        if (node.strings().isEmpty() || node.strings().contains(QString()))
            node.fail(Text::tr("The key \"%1\" is missing or has no value.").arg(key));
        if (patternKeys.contains(key))
            check.patterns[key] = patternsOf(key, node);
    }
    check.sequence = match["sequence"].strings().join(' ').replace(QRegularExpression(",|›|->"), " ");
    check.shortest = match["min_duration_us"] ? microseconds(match["min_duration_us"]) : 0;
    check.longest = match["max_duration_us"] ? std::optional(microseconds(match["max_duration_us"])) : std::nullopt;
    if (check.longest && *check.longest < check.shortest)
        match["max_duration_us"].fail(Text::tr("The maximum is below the minimum."));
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
        rules.checks[id].suitsGpus = true;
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

#include "core/advisor/rules.h"

#include "core/advisor/check_rules.h"
#include "core/advisor/rule_node.h"
#include "core/advisor/vendor_rules.h"
#include "core/model/diagnostic.h"

#include <QDirIterator>
#include <QSettings>

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

constexpr int formatVersion = 1;
const QString builtInFolder = ":/rules";

QSet<QString> placeholdersOf(const QString& text) {
    static const QRegularExpression placeholder(R"(\{(\w+)\})");
    QSet<QString> names;
    for (auto matches = placeholder.globalMatch(text); matches.hasNext();)
        names.insert(matches.next().captured(1));
    return names;
}

/// Lays files over one another, the built-in ones first.
class RuleLoader {
public:
    void addPath(const QString& path) {
        if (!QFileInfo::exists(path))
            throw Error("missing-path", path, Text::tr("There is no such file or folder."),
                        Text::tr("Check the path of the rules."));
        QStringList files;
        if (QFileInfo(path).isDir())
            for (QDirIterator entry(path, {"*.yaml", "*.yml"}, QDir::Files, QDirIterator::Subdirectories);
                 entry.hasNext();)
                files << entry.next();
        else
            files << path;
        files.removeIf([&path](const QString& file) { return file.startsWith(path + "/standards/"); });
        if (files.isEmpty())
            throw Error("bad-rules", path, Text::tr("The folder holds no .yaml file."),
                        Text::tr("Check the path of the rules."));
        files.sort();

        // Texts may stand in other files than the rewrites that they belong to, so they are read last.
        m_isBuiltIn = path == builtInFolder;
        std::vector<RuleNode> roots;
        for (const QString& file : files)
            addRules(roots.emplace_back(RuleNode::load(file)), files.size() > 1);
        for (const RuleNode& root : roots)
            if (!isVendorRuleFile(root))
                addTexts(root);
        for (const auto& [key, node] : m_rewritesAwaitingText)
            if (!m_rules.texts.contains(key))
                node.fail(Text::tr("The key \"%1\" is missing or has no value.").arg(QString("text")));
        if (m_isBuiltIn)
            m_builtInTexts = m_rules.texts;
    }

    Rules take() { return std::move(m_rules); }

private:
    static std::optional<Language> languageOfFolder(const RuleNode& root) {
        const QString folder = QFileInfo(root.file()).dir().dirName();
        return folder == "cn" ? Language::Chinese : folder.size() == 2 ? parseLanguage(folder) : std::nullopt;
    }

    void addRules(const RuleNode& root, bool isOneOfSeveral) {
        if (isVendorRuleFile(root)) {
            addVendorRules(root, isOneOfSeveral ? languageOfFolder(root) : std::nullopt, m_rules);
            return;
        }
        root.allowKeys({"version", "severity", "libraries", "checks", "also_on_gpus", "capture", "language", "texts"});
        if (const RuleNode version = root.required("version"); version.number() != formatVersion)
            version.fail(Text::tr("This program reads version %1 of the rule format.").arg(formatVersion));

        const RuleNode severity = root["severity"];
        severity.allowKeys({"high_share", "medium_share", "note_share"});
        readShare(severity["note_share"], m_rules.noteShare);
        if (root["capture"])
            m_rules.captureSnippet = root["capture"].string();
        readShare(severity["high_share"], m_rules.highShare);
        readShare(severity["medium_share"], m_rules.mediumShare);
        addLibraries(root["libraries"]);
        for (const auto& [id, check] : root["checks"].entries()) {
            addCheck(id, check, m_isBuiltIn, m_rules);
            if (m_rules.checks[id].custom)
                addCustomTexts(id, check);
        }
        for (const RuleNode& id : root["also_on_gpus"].items())
            m_rules.checks[m_rules.checks.keys()[id.oneOf(m_rules.checks.keys())]].suitsGpus = true;
        addClusterRules(root["checks"]["slow-rank"], root["checks"]["slow-link"]);
        addAiCpuRules(root["checks"]["aicpu-operator"]);
    }

    static void readShare(const RuleNode& node, double& share) {
        if (node && node.number() > 1)
            node.fail(Text::tr("A share lies between 0 and 1: write 0.05 for 5%."));
        if (node)
            share = node.number();
    }

    static void readMicroseconds(const RuleNode& node, Ns& time) {
        if (node)
            time = std::llround(node.number() * 1000);
    }

    static void readNumber(const RuleNode& node, double& number) {
        if (node)
            number = node.number();
    }

    void addClusterRules(const RuleNode& rank, const RuleNode& link) {
        rank.allowKeys(commonCheckKeys + QStringList{"step_share", "noise_factor"});
        readShare(rank["step_share"], m_rules.slowRank.stepShare);
        readNumber(rank["noise_factor"], m_rules.slowRank.noiseFactor);
        link.allowKeys(commonCheckKeys +
                       QStringList{"bandwidth_ratio", "noise_factor", "smallest_message_mb", "least_loss_us"});
        readShare(link["bandwidth_ratio"], m_rules.slowLink.bandwidthRatio);
        readNumber(link["noise_factor"], m_rules.slowLink.noiseFactor);
        readNumber(link["smallest_message_mb"], m_rules.slowLink.smallestMessage);
        readMicroseconds(link["least_loss_us"], m_rules.slowLink.leastLoss);
    }

    void addCustomTexts(const QString& id, const RuleNode& check) {
        for (const auto& [name, key] :
             {std::pair("title", id + ".title"), {"text", id + ".summary"}, {"remedy", id + ".remedy"}}) {
            m_builtInTexts[key] = {"{count} {time} {share}"};
            if (check[name])
                setText(key, check[name], std::nullopt);
        }
        if (!m_rules.texts.contains(id + ".title"))
            check.required("title");
    }

    void addLibraries(const RuleNode& node) {
        node.allowKeys({"packages", "standard_modules", "paths", "own_paths"});
        LibraryList& libraries = m_rules.libraries;
        for (const QString& name : node["packages"].strings())
            libraries.packages.insert(name);
        for (const QString& name : node["standard_modules"].strings())
            libraries.standardModules.insert(name);
        for (const QString& wildcard : node["paths"].strings())
            libraries.libraryPaths.push_back(LibraryList::pathPattern(wildcard));
        for (const QString& wildcard : node["own_paths"].strings())
            libraries.ownPaths.push_back(LibraryList::pathPattern(wildcard));
    }

    void addAiCpuRules(const RuleNode& node) {
        node.allowKeys(commonCheckKeys +
                       QStringList{"threshold_us", "short_kernels_total_us", "dtype_tables", "rewrites"});
        readMicroseconds(node["threshold_us"], m_rules.aiCpu.threshold);
        readMicroseconds(node["short_kernels_total_us"], m_rules.aiCpu.shortKernelsTotal);
        for (const RuleNode& table : node["dtype_tables"].items()) {
            table.allowKeys({"cann", "rules"});
            for (const CannVersion& version : table.required("cann").cannVersions())
                addDtypeRules(version, table.required("rules"));
        }
        for (const auto& [id, rewrite] : node["rewrites"].entries())
            addRewrite(id, rewrite);
    }

    void addDtypeRules(const CannVersion& version, const RuleNode& list) {
        auto& tables = m_rules.aiCpu.dtypeTables;
        // A user's table for a new version starts from the one that applied to it before.
        if (const auto newer = tables.upper_bound(version); !m_isBuiltIn && newer != tables.begin())
            tables.emplace(version, std::prev(newer)->second);
        std::vector<DtypeRule>& table = tables[version];
        for (const RuleNode& node : list.items()) {
            node.allowKeys({"types", "exempt_types", "inputs", "outputs"});
            DtypeRule rule{node["types"].lowerCaseStrings(), node["exempt_types"].lowerCaseStrings()};
            rule.inputs = node.required("inputs").dtypes();
            rule.outputs = node["outputs"] ? node["outputs"].dtypes() : rule.inputs;
            // The rule takes its types from earlier ones. A rule for any type covers those that no other names.
            std::vector<DtypeRule> kept{rule};
            for (DtypeRule earlier : table) {
                const bool wasForAnyType = earlier.types.isEmpty();
                earlier.types.removeIf([&](const QString& type) { return rule.types.contains(type); });
                if (wasForAnyType)
                    earlier.exemptTypes += rule.types;
                else if (rule.types.isEmpty())
                    kept.front().exemptTypes += earlier.types;
                if (wasForAnyType ? !rule.types.isEmpty() : !earlier.types.isEmpty())
                    kept.push_back(earlier);
            }
            table = kept;
        }
    }

    void addRewrite(const QString& id, const RuleNode& node) {
        node.allowKeys({"types", "dtypes", "cann_before", "before", "after", "url", "text", "caveat"});
        auto& rewrites = m_rules.aiCpu.rewrites;
        const auto known = std::ranges::find(rewrites, id, &Rewrite::id);
        Rewrite& rewrite = known != rewrites.end() ? *known : rewrites.emplace_back(Rewrite{id});
        if (node["types"])
            rewrite.types = node["types"].lowerCaseStrings();
        if (node["dtypes"])
            rewrite.dtypes = node["dtypes"].dtypes();
        for (const CannVersion& version : node["cann_before"].cannVersions())
            rewrite.cannBefore = version;
        if (node["before"])
            rewrite.before = node["before"].string();
        if (node["after"])
            rewrite.after = node["after"].string();
        if (node["url"])
            rewrite.url = node["url"].url();

        const QString key = rewriteTextKey(id);
        m_rewriteKeys << key << key + ".caveat";
        m_rewritesAwaitingText.emplace_back(key, node);
        if (node["text"])
            setText(key, node["text"], std::nullopt);
        if (node["caveat"])
            setText(key + ".caveat", node["caveat"], std::nullopt);
    }

    void addTexts(const RuleNode& root) {
        std::optional<Language> language = languageOfFolder(root);
        if (const RuleNode named = root["language"]) {
            language = parseLanguage(named.string());
            if (!language)
                named.fail(Text::tr("The language is en or zh."));
        }
        for (const auto& [key, node] : root["texts"].entries()) {
            if (!m_isBuiltIn && !m_rules.texts.contains(key) && !m_rewriteKeys.contains(key))
                node.fail(Text::sentences({Text::tr("No text has this key."), suggestion(key, m_rules.texts.keys())}));
            setText(key, node, language);
        }
    }

    /// A text in no stated language serves for both.
    void setText(const QString& key, const RuleNode& node, std::optional<Language> language) {
        if (node.isMap()) {
            node.allowKeys({"zh", "en", "cn"});
            for (const auto& [code, text] : node.entries())
                setText(key, text, code == "en" ? Language::English : Language::Chinese);
            return;
        }
        const QSet<QString> known = placeholdersOf(m_builtInTexts.value(key).english);
        if (m_builtInTexts.contains(key) && !m_rewriteKeys.contains(key) &&
            !known.contains(placeholdersOf(node.string()))) {
            QStringList names(known.begin(), known.end());
            names.sort();
            const QString unknown = *(placeholdersOf(node.string()) - known).cbegin();
            node.fail(Text::sentences({Text::tr("The placeholder %1 is unknown. This text may use: %2.")
                                           .arg('{' + unknown + '}')
                                           .arg(names.isEmpty() ? QString("–") : '{' + names.join("}, {") + '}'),
                                       suggestion(unknown, names)}));
        }
        setRuleText(m_rules, key, node.string(), language);
    }

    Rules m_rules;
    bool m_isBuiltIn = false;
    QMap<QString, Bilingual> m_builtInTexts;
    QSet<QString> m_rewriteKeys;
    std::vector<std::pair<QString, RuleNode>> m_rewritesAwaitingText;
};

} // namespace

QString rewriteTextKey(const QString& id) {
    return "aicpu-operator.rewrite." + id;
}

void setRuleText(Rules& rules, const QString& key, const QString& text, std::optional<Language> language) {
    if (language != Language::Chinese)
        rules.texts[key].english = text;
    if (language != Language::English)
        rules.texts[key].chinese = text;
}

Rules loadRules(const QStringList& paths) {
    RuleLoader loader;
    loader.addPath(builtInFolder);
    for (const QString& path : paths)
        loader.addPath(path);
    return loader.take();
}

QString userRuleFolder() {
    return QFileInfo(QSettings(QSettings::IniFormat, QSettings::UserScope, "npulens", "npulens").fileName()).path() +
           "/rules";
}

QStringList withUserRules(const QStringList& paths) {
    const bool hasRules =
        QDirIterator(userRuleFolder(), {"*.yaml", "*.yml"}, QDir::Files, QDirIterator::Subdirectories).hasNext();
    return QStringList(hasRules ? 1 : 0, userRuleFolder()) + paths;
}

QString canonicalDtype(const QString& spelling) {
    static const QHash<QString, QString> aliases{{"FLOAT32", "FLOAT"}, {"FP32", "FLOAT"},   {"FLOAT64", "DOUBLE"},
                                                 {"FP64", "DOUBLE"},   {"HALF", "FLOAT16"}, {"FP16", "FLOAT16"},
                                                 {"BFLOAT16", "BF16"}, {"BFP16", "BF16"},   {"UNDEFINED", ""},
                                                 {"UNKNOWN", ""},      {"NULL", ""},        {"NONE", ""}};
    static const QRegularExpression word("^[A-Z][A-Z0-9_]*$");
    QString name = spelling.trimmed().toUpper();
    if (name.startsWith("DT_"))
        name.remove(0, 3);
    return word.match(name).hasMatch() ? aliases.value(name, name) : QString();
}

} // namespace npulens

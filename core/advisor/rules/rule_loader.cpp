#include "core/advisor/rules/rule_loader.h"

#include "core/advisor/rules/check_rules.h"
#include "core/advisor/rules/remedy_rules.h"
#include "core/advisor/rules/rule_values.h"
#include "core/advisor/rules/vendor_rules.h"
#include "core/advisor/rules/work_rule_reader.h"
#include "core/base/parallel.h"
#include "core/io/files.h"

#include <QDirIterator>
#include <QSettings>

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

const QString builtInFolder = ":/rules";

QSet<QString> placeholdersOf(const QString& text) {
    static const QRegularExpression placeholder(R"(\{(\w+)\})");
    QSet<QString> names;
    for (auto matches = placeholder.globalMatch(text); matches.hasNext();)
        names.insert(matches.next().captured(1));
    return names;
}

/// Sorted. A link that leads nowhere is listed, so that reading it fails.
QStringList ruleFilesIn(const QString& folder) {
    QStringList files;
    for (QDirIterator entry(folder, {"*.yaml", "*.yml"}, QDir::Files | QDir::System,
                            QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         entry.hasNext();)
        if (const QFileInfo file = entry.nextFileInfo();
            (file.isFile() || !file.exists()) && !file.filePath().startsWith(QDir(folder).filePath("standards/")))
            files << file.filePath();
    files.sort();
    return files;
}

using RuleFileCache = std::map<QString, RuleNode>;

/// Lays files over one another, the built-in ones first.
class RuleLoader {
public:
    /// A copy of one that has read the built-in files, which are read only once.
    static RuleLoader afterBuiltInFiles() {
        static const RuleLoader loader = [] {
            RuleLoader first;
            RuleFileCache files;
            first.addPath(builtInFolder, files);
            return first;
        }();
        return loader;
    }

    Rules load(const QStringList& paths, const QStringList& leftOut, RuleFileCache& files) && {
        m_leftOut = leftOut;
        for (const QString& path : paths)
            if (!isLeftOut(path))
                addPath(path, files);
        m_rules.workRules = std::make_shared<const WorkRules>(std::move(m_work));
        return std::move(m_rules);
    }

private:
    bool isLeftOut(const QString& path) const {
        return std::ranges::any_of(m_leftOut, [&path](const QString& other) {
            return QFileInfo(other).absoluteFilePath() == QFileInfo(path).absoluteFilePath();
        });
    }

    /// Every command waits for the built-in rules before it reads a profile.
    static void parseTogether(const QStringList& files, RuleFileCache& parsed) {
        std::mutex mutex;
        parallelFor(files.size(), [&](std::size_t index, std::size_t) {
            const QString& file = files[static_cast<qsizetype>(index)];
            RuleNode root = RuleNode::load(file);
            const std::scoped_lock lock(mutex);
            parsed.emplace(file, std::move(root));
        });
    }

    void addPath(const QString& path, RuleFileCache& parsed) {
        if (!QFileInfo::exists(path))
            throw missingPath(path, Text::tr("Check the path of the rules."));
        const QStringList files = QFileInfo(path).isDir() ? ruleFilesIn(path) : QStringList{path};
        if (files.isEmpty())
            throw Error("bad-rules", path, Text::tr("The folder holds no .yaml file."),
                        Text::tr("Check the path of the rules."));

        // Texts may stand in other files than the rewrites that they belong to, so they are read last.
        m_isBuiltIn = path == builtInFolder;
        if (m_isBuiltIn)
            parseTogether(files, parsed);
        std::vector<RuleNode> roots;
        for (const QString& file : files) {
            if (isLeftOut(file))
                continue;
            if (!parsed.contains(file))
                parsed.emplace(file, RuleNode::load(file));
            addRules(roots.emplace_back(parsed.at(file)), files.size() > 1);
            if (!m_isBuiltIn) {
                // The window reads its own file again after the added ones. Twice in a row is the same as once.
                if (const QByteArray mark = QFileInfo(file).absoluteFilePath().toUtf8() + roots.back().digest();
                    !m_rules.digest.endsWith(mark))
                    m_rules.digest += mark;
                m_rules.usersFiles.removeAll(file);
                m_rules.usersFiles << file;
            }
        }
        // Likewise a remedy may be for a check of another file.
        std::erase_if(roots, isVendorRuleFile);
        for (const RuleNode& root : roots)
            addRemedies(root["remedies"]);
        for (const RuleNode& root : roots) {
            checkExclusions(root["remedies"], m_rules);
            addTexts(root);
        }
        for (const auto& [key, node] : m_remediesAwaitingText)
            if (!m_rules.texts.contains(key))
                node.required("text");
        for (const auto& [key, node] : m_rewritesAwaitingText)
            if (!m_rules.texts.contains(key))
                node.fail(Text::tr("The key \"%1\" is missing or has no value.").arg(QString("text")));
        if (m_isBuiltIn)
            m_builtInTexts = m_rules.texts;
    }

    static std::optional<Language> languageOfFolder(const RuleNode& root) {
        const QString folder = QFileInfo(root.file()).dir().dirName();
        return folder == "cn" ? Language::Chinese : folder.size() == 2 ? parseLanguage(folder) : std::nullopt;
    }

    void addRules(const RuleNode& root, bool isOneOfSeveral) {
        if (isVendorRuleFile(root)) {
            addVendorRules(root, isOneOfSeveral ? languageOfFolder(root) : std::nullopt, m_rules);
            return;
        }
        root.allowKeys({"version", "severity", "libraries", "kernels", "work", "checks", "remedies", "also_on_gpus",
                        "not_on_mindspore", "capture", "capture_mindspore", "language", "texts"});
        if (const RuleNode version = root.required("version"); version.number() != ruleFormatVersion)
            version.fail(Text::tr("This program reads version %1 of the rule format.").arg(ruleFormatVersion));

        root.requireValues({"language"});
        addSeverity(root["severity"]);
        if (root["capture"])
            m_rules.captureSnippet = m_rules.mindSporeCaptureSnippet = root["capture"].string();
        if (root["capture_mindspore"])
            m_rules.mindSporeCaptureSnippet = root["capture_mindspore"].string();
        addLibraries(root["libraries"]);
        addKernelNames(root["kernels"]);
        addWorkRules(root["work"], m_work);
        for (const auto& [id, check] : root["checks"].entries()) {
            if (check["optional"] && readFlag(check["optional"]) && !m_rules.checks.contains(id))
                continue;
            addCheck(id, check, m_isBuiltIn, m_rules);
            if (m_rules.checks[id].custom)
                addCustomTexts(id, check);
        }
        for (const RuleNode& id : root["also_on_gpus"].items())
            m_rules.checks[m_rules.checks.keys()[id.oneOf(m_rules.checks.keys())]].suitsGpus = true;
        for (const RuleNode& id : root["not_on_mindspore"].items())
            m_rules.checks[m_rules.checks.keys()[id.oneOf(m_rules.checks.keys())]].suitsMindSpore = false;
        addClusterRules(root["checks"]["slow-rank"], root["checks"]["slow-link"]);
        addAiCpuRules(root["checks"]["aicpu-operator"]);
    }

    /// Of keys that all need a value.
    static void allowSettings(const RuleNode& node, const QStringList& keys, const QStringList& others = {}) {
        node.allowKeys(others + keys);
        node.requireValues(keys);
    }

    void addSeverity(const RuleNode& node) {
        const QStringList keys{"high_share", "medium_share", "note_share"};
        allowSettings(node, keys);
        const std::array shares{&m_rules.highShare, &m_rules.mediumShare, &m_rules.noteShare};
        double higher = 1;
        for (qsizetype level = 0; level < keys.size(); ++level) {
            if (const RuleNode share = node[qPrintable(keys[level])]) {
                if (readShare(share) > higher)
                    share.fail(Text::tr("This share is above that of a higher severity."));
                higher = *shares[level] = share.number();
            }
        }
    }

    static void setShare(const RuleNode& node, double& share) {
        if (node)
            share = readShare(node);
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
        allowSettings(rank, {"step_share", "noise_factor"}, commonCheckKeys);
        setShare(rank["step_share"], m_rules.slowRank.stepShare);
        readNumber(rank["noise_factor"], m_rules.slowRank.noiseFactor);
        allowSettings(link, {"bandwidth_ratio", "noise_factor", "smallest_message_mb", "least_loss_us"},
                      commonCheckKeys);
        setShare(link["bandwidth_ratio"], m_rules.slowLink.bandwidthRatio);
        readNumber(link["noise_factor"], m_rules.slowLink.noiseFactor);
        readNumber(link["smallest_message_mb"], m_rules.slowLink.smallestMessage);
        readMicroseconds(link["least_loss_us"], m_rules.slowLink.leastLoss);
    }

    void addRemedies(const RuleNode& remedies) {
        for (const auto& [id, node] : remedies.entries()) {
            addRemedy(id, node, m_rules);
            RemedyRule& remedy = *std::ranges::find(m_rules.remedies, id, &RemedyRule::id);
            remedy.isBuiltIn = m_isBuiltIn;
            if (m_isBuiltIn && !remedy.holdsFor)
                remedy.holdsFor.emplace();
            if (remedy.code.isEmpty() && remedy.url.isEmpty())
                m_remediesAwaitingText.emplace_back(remedyTextKey(id), node);
            addTextAndCaveat(remedyTextKey(id), node);
        }
    }

    void addTextAndCaveat(const QString& key, const RuleNode& node) {
        m_rewriteKeys << key << key + ".caveat";
        if (node["text"])
            setText(key, node["text"], std::nullopt);
        if (node["caveat"])
            setText(key + ".caveat", node["caveat"], std::nullopt);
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
        for (const QString& name : readPlainNames(node["packages"]))
            libraries.packages.insert(name);
        for (const QString& name : readPlainNames(node["standard_modules"]))
            libraries.standardModules.insert(name);
        for (const auto& [key, patterns] :
             {std::pair("paths", &libraries.libraryPaths), {"own_paths", &libraries.ownPaths}})
            for (const QString& wildcard : readPatterns(node[key], NameKind::Path))
                if (!patterns->emplace_back(LibraryList::pathPattern(wildcard)).isValid())
                    node[key].fail(Text::tr("A pattern is too long."));
    }

    void addKernelNames(const RuleNode& node) {
        node.allowKeys({"communication", "schedulers", "compute", "classes"});
        KernelNames& names = m_rules.kernelNames;
        names.communication += readPatterns(node["communication"], NameKind::Kernel);
        names.schedulers += readPatterns(node["schedulers"], NameKind::Kernel);
        names.compute += readPatterns(node["compute"], NameKind::Kernel);
        // Each list goes before the earlier ones. Attention and convolution may have a product's name in their own.
        const QStringList classes{"matmul", "convolution", "attention", "vector", "other"};
        node["classes"].allowKeys(classes);
        for (const QString& name : classes)
            if (const RuleNode patterns = node["classes"][qPrintable(name)])
                names.classes.prepend({name, readPatterns(patterns, NameKind::Operator)});
    }

    void addAiCpuRules(const RuleNode& node) {
        allowSettings(node, {"threshold_us", "short_kernels_total_us"},
                      commonCheckKeys + QStringList{"dtype_tables", "rewrites"});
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
            allowSettings(node, {"types", "inputs", "outputs"}, {"exempt_types"});
            DtypeRule rule{readOperatorTypes(node["types"]), readOperatorTypes(node["exempt_types"])};
            rule.inputs = readDtypes(node.required("inputs"));
            rule.outputs = node["outputs"] ? readDtypes(node["outputs"]) : rule.inputs;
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
        allowSettings(node,
                      {"types", "dtypes", "first_dtypes", "unless_index_dtypes", "cann_before", "holds_for",
                       "text_holds_for_all"},
                      {"before", "after", "url", "text", "caveat", "cause"});
        auto& rewrites = m_rules.aiCpu.rewrites;
        const auto known = std::ranges::find(rewrites, id, &Rewrite::id);
        Rewrite& rewrite = known != rewrites.end() ? *known : rewrites.emplace_back(Rewrite{id});
        if (node["types"])
            rewrite.types = readOperatorTypes(node["types"]);
        if (node["dtypes"])
            rewrite.dtypes = readDtypes(node["dtypes"]);
        if (node["first_dtypes"])
            rewrite.firstDtypes = readDtypes(node["first_dtypes"]);
        if (node["unless_index_dtypes"])
            rewrite.unlessIndexDtypes = readDtypes(node["unless_index_dtypes"]);
        // What held for the built-in code says nothing of the code that replaces it.
        if (node["holds_for"] || node["after"])
            rewrite.holdsFor = node["holds_for"] ? std::optional(readValidity(node["holds_for"])) : std::nullopt;
        if (node["text_holds_for_all"])
            rewrite.textHoldsForAll = readFlag(node["text_holds_for_all"]);
        if (const RuleNode version = node["cann_before"]) {
            if (version.cannVersions().size() > 1)
                version.fail(Text::tr("A single value is expected."));
            rewrite.cannBefore = version.cannVersions().front();
        }
        if (node["before"])
            rewrite.before = node["before"].string();
        if (node["after"])
            rewrite.after = node["after"].string();
        if (node["url"])
            rewrite.url = node["url"].url();

        const QString key = rewriteTextKey(id);
        m_rewriteKeys << key + ".cause";
        m_rewritesAwaitingText.emplace_back(key, node);
        addTextAndCaveat(key, node);
        if (node["cause"])
            setText(key + ".cause", node["cause"], std::nullopt);
    }

    void addTexts(const RuleNode& root) {
        std::optional<Language> language = languageOfFolder(root);
        if (const RuleNode named = root["language"]) {
            language = parseLanguage(named.string());
            if (!language)
                named.fail(Text::tr("The language is en or zh."));
        }
        for (const auto& [key, node] : root["texts"].entries()) {
            if (!m_isBuiltIn && !m_rules.texts.contains(key) && !m_rewriteKeys.contains(key) &&
                !key.startsWith("comment."))
                node.fail(Text::sentences({Text::tr("No text has this key."), suggestion(key, m_rules.texts.keys())}));
            setText(key, node, language);
        }
    }

    /// A text in no stated language serves for both.
    void setText(const QString& key, const RuleNode& node, std::optional<Language> language) {
        if (!node || (node.isMap() && node.entries().empty()))
            node.fail(Text::tr("A value is empty."));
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
        if (!m_isBuiltIn)
            m_rules.usersTexts << key;
    }

    QStringList m_leftOut;
    Rules m_rules;
    WorkRules m_work;
    bool m_isBuiltIn = false;
    QMap<QString, Bilingual> m_builtInTexts;
    QSet<QString> m_rewriteKeys;
    std::vector<std::pair<QString, RuleNode>> m_rewritesAwaitingText;
    std::vector<std::pair<QString, RuleNode>> m_remediesAwaitingText;
};

} // namespace

Rules loadRules(const QStringList& paths, const QStringList& skipped) {
    RuleFileCache files;
    return RuleLoader::afterBuiltInFiles().load(paths, skipped, files);
}

Rules loadSoundRules(const QStringList& paths, Diagnostics& problems, const QStringList& skipped) {
    RuleFileCache files;
    // A file may be half applied when its mistake shows, so the others are laid anew.
    for (QStringList broken = skipped;;) {
        try {
            return RuleLoader::afterBuiltInFiles().load(paths, broken, files);
        } catch (const Error& error) {
            if (broken.contains(error.diagnostic().file))
                throw;
            broken << error.diagnostic().file;
            problems.push_back(error.diagnostic());
        }
    }
}

QString userRuleFolder() {
    return QFileInfo(QSettings(QSettings::IniFormat, QSettings::UserScope, "npulens", "npulens").fileName()).path() +
           "/rules";
}

QStringList withUserRules(const QStringList& paths) {
    return QStringList(ruleFilesIn(userRuleFolder()).isEmpty() ? 0 : 1, userRuleFolder()) + paths;
}

} // namespace npulens

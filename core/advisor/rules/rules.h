#pragma once

#include "core/advisor/rules/cann_version.h"
#include "core/base/text.h"
#include "core/base/wildcards.h"
#include "core/derive/cluster/slow_links.h"
#include "core/derive/cluster/slow_ranks.h"
#include "core/derive/library_list.h"
#include "core/model/dtype_names.h"
#include "core/model/kernel_names.h"
#include "core/model/kernel_table.h"
#include "core/result/finding.h"

#include <QMap>
#include <QSet>

#include <map>

namespace npulens {

/// Raise this only if an existing file would change its meaning. A new key needs no new version, because an older
/// program refuses an unknown key by name.
inline constexpr int ruleFormatVersion = 1;
/// For a limit that nothing reaches.
inline constexpr double outOfReach = 1e9;

/// The dtypes with which some operator types stay on the AI Core. Types are lower case, dtypes canonical.
struct DtypeRule {
    QStringList types; ///< Empty: any type.
    QStringList exemptTypes;
    QStringList inputs;
    QStringList outputs;
    QString suggestionKey; ///< Of a vendor file's own text, with {dtypes}, {type} and {allowed}.
};

/// A known way to keep an operator off the AI CPU. An empty condition always holds.
struct Rewrite {
    QString id;
    QStringList types;
    QStringList dtypes;
    std::optional<CannVersion> cannBefore;
    QString before;
    QString after;
    QString url;
    QStringList firstDtypes;       ///< Of the first input.
    QStringList unlessIndexDtypes; ///< Of the inputs after the first.
    std::optional<Validity> holdsFor;
    bool textHoldsForAll = false; ///< Where its code does not hold, its text is given alone.
};

/// What a capture or a check may show of a job, and a remedy may depend on. docs/rules.md says what each means.
inline const QStringList traitNames{
    "graphs",           "training",        "precompiled-kernels", "internal-formats",      "inner-layouts",
    "float32-products", "narrow-products", "task-queue-2",        "expandable-segments",   "loader-workers",
    "fused-optimizer",  "misaligned",      "only-moves-data",     "mixed-precision-casts", "bfloat16-parameters"};

/// Something to try for the findings of some checks. An empty condition always holds.
struct RemedyRule {
    QString id;
    QStringList checks;
    std::optional<Validity> holdsFor;
    QStringList evidence;   ///< Wildcards, of which one must fit a name in the finding's evidence.
    Wildcards fitsEvidence; ///< The same, compiled.
    QStringList when;       ///< Traits.
    QStringList unless;
    QStringList unlessKernels;            ///< Wildcards for the kernels that show it is in use.
    QMap<QString, QStringList> unlessSet; ///< Wildcards for the values of recorded variables.
    QStringList excludes;                 ///< Other remedies.
    QString code;
    QString url;
    bool isBuiltIn = false;
};

struct AiCpuRules {
    Ns threshold = 0;
    Ns shortKernelsTotal = 0;
    std::map<CannVersion, std::vector<DtypeRule>> dtypeTables;
    std::vector<Rewrite> rewrites;
};

/// The limits and tables of a built-in check. Its file in rules/ says which there are.
struct CheckRules {
    QMap<QString, double> numbers;
    QMap<QString, QStringList> lists;
    QMap<QString, QMap<QString, QString>> tables;
    QSet<QString> usersEntries; ///< The names that a user's file has set in any table.
};

/// A check that a user wrote. Every condition that is given must hold.
struct CustomCheck {
    bool ofOperators = false; ///< Host operators; otherwise kernels.
    QMap<QString, QStringList>
        patterns; ///< By type, name, core, dtype, shape and stack: wildcards, of which one must fit.
    QString sequence;
    Ns shortest = 0;
    std::optional<Ns> longest;
    double leastCount = 1;
    Ns leastTime = 0;
    double leastShare = 0;
    std::optional<Severity> severity;
    std::vector<Condition> conditions; ///< For kernels.
};

/// Which places of a check are known and not worth a finding. What is not given does not count.
struct Acceptance {
    std::optional<QString> item;
    std::optional<QString> line;
    std::set<std::int64_t> ranks;
    QString reason;

    bool operator==(const Acceptance&) const = default;
    /// Of a FindingPlace, with its item in English.
    bool covers(const QString& ownItem, const QString& ownLine, const std::set<std::int64_t>& ownRanks) const;
};

/// What every check has.
struct CheckInfo {
    Category category = Category::Computation;
    bool isMuted = false;
    bool suitsGpus = false;
    bool suitsMindSpore = true;
    std::optional<QString> code; ///< A user's code sample, which replaces those of the remedies.
    QString url;
    CheckRules rules;
    std::optional<CustomCheck> custom;
    std::vector<Acceptance> accepted;
};

struct Rules {
    double noteShare = 0;
    QMap<QString, CheckInfo> checks;
    std::vector<RemedyRule> remedies;
    QString captureSnippet;
    QString mindSporeCaptureSnippet;
    double highShare = 0;
    double mediumShare = 0;
    AiCpuRules aiCpu;
    SlowRankLimits slowRank;
    SlowLinkLimits slowLink;
    LibraryList libraries;
    KernelNames kernelNames;
    std::shared_ptr<const WorkRules> workRules;
    QMap<QString, Bilingual> texts;
    QSet<QString> usersTexts; ///< The keys of the texts that a user's file has set.
    QByteArray digest;        ///< A hash of all changes to the built-in rules, for cache keys.
    QStringList usersFiles;   ///< The user's files that were applied, in order.

    Severity severityOf(double share) const {
        return share >= highShare     ? Severity::High
               : share >= mediumShare ? Severity::Medium
               : share >= noteShare   ? Severity::Low
                                      : Severity::Note;
    }
    Text text(const QString& key) const { return Text::rule(texts.value(key)); }
    /// A code sample, with the text "comment.name" in place of each comment "# {name}".
    Text code(const QString& sample) const;
    /// Whether a check asks for a counter that only a profile with all its columns has.
    bool needAllColumns() const;
};

/// Loads the built-in rules, and applies each file or folder of `paths` on top of them, except the files in `skipped`.
/// Throws Error with the file, line and cause.
Rules loadRules(const QStringList& paths = {}, const QStringList& skipped = {});

/// Where the user keeps rules that always apply.
QString userRuleFolder();
/// That folder, if it holds any rules, and then `paths`.
QStringList withUserRules(const QStringList& paths);

/// The key of a rewrite's text. Its caveat has the same with ".caveat".
QString rewriteTextKey(const QString& id);
/// The key of the text of an entry of `remedies`.
QString remedyTextKey(const QString& id);
/// Sets a text in the given language or, without one, in both languages.
void setRuleText(Rules& rules, const QString& key, const QString& text, std::optional<Language> language);

} // namespace npulens

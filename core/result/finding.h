#pragma once

#include "core/derive/replay/edit.h"
#include "core/query/filter.h"
#include "core/query/grouping.h"
#include "core/result/finding_place.h"
#include "core/result/table.h"
#include "core/result/validity.h"

namespace npulens {

enum class Severity : std::uint8_t { Note, Low, Medium, High };

/// As in JSON and on the command line.
QString severityName(Severity severity);
Text severityTitle(Severity severity);

enum class Category : std::uint8_t { Computation, Host, Communication, Memory, Environment };
/// As in rule files and JSON, in the order of Category.
inline const QStringList categoryNames{"computation", "host", "communication", "memory", "environment"};
Text categoryTitle(Category category);

struct Remedy {
    Text text;
    Text before;
    Text after;
    Text caveat;
    QString url;                                   ///< http or https.
    Text code;                                     ///< Ready to copy.
    QString id;                                    ///< Of its rule.
    std::optional<Validity> holdsFor = Validity(); ///< Empty if its author did not say.
};

/// The remedy's caveat, and the frameworks and versions for which it holds.
Text describeLimits(const Remedy& remedy);

struct Explanation {
    std::vector<Text> causes;
    std::vector<Remedy> remedies;
};

/// Some kernels that a finding rests on.
struct Evidence {
    Filter filter; ///< Leads to them.
    KernelRef example;
    Statistics statistics;
    std::optional<Ns> lost;
};

/// Kernels of one type with the same stack and dtypes: one thing to fix.
struct Culprit : Evidence {
    Explanation explanation;
};

struct CulpritType : Evidence {
    std::vector<Culprit> culprits;
};

/// A row of a finding's evidence.
struct Clue {
    Text what;
    std::int64_t count = 1;
    std::optional<Ns> time;
    Text detail;
    StackId stack = StackId::None;
    std::optional<KernelRef> kernel;
    bool isMinor = false; ///< It does not count in the saving, and so is listed last.
    Occurrences where;    ///< If empty, `kernel` stands for it.
};

/// One rank's share of a finding.
struct RankPart {
    static constexpr std::size_t mostClues = 10;

    std::int64_t rank = 0;
    std::optional<Ns> lost; ///< Like the finding's.
    std::int64_t count = 0;
    std::vector<Clue> clues; ///< The largest, by falling time. Their places are all in `where`.
    std::shared_ptr<const Occurrences> where;
};

/// What a check judges.
enum class Subject : std::uint8_t { Work, Ranks, Links, Groups, Balance };

struct Finding {
    QString id;
    Severity severity = Severity::Note;
    Text title;
    std::vector<Text> summary;
    std::set<std::int64_t> ranks; ///< Those at fault.
    /// What a fix gains in step time. Savings overlap, so never add those of two findings. A check sets an upper bound,
    /// which the replay of `edit` then replaces.
    std::optional<Ns> lost;
    bool lostIsPerStep = false; ///< Otherwise for the whole capture.
    Filter filter;
    std::vector<CulpritType> types; ///< By falling total.
    /// Kernels that look alike but are not the model's, and get no remedy.
    std::vector<Evidence> setAside;
    Text whySetAside;
    std::vector<std::pair<std::int64_t, std::int64_t>> links; ///< Those at fault, from source to target.
    std::vector<Table> evidence;
    std::vector<Remedy> remedies;
    Category category = Category::Computation;
    StackId stack = StackId::None; ///< The stack behind the largest part of the finding.
    Subject subject = Subject::Work;
    std::vector<RankPart> occurrences; ///< By rank.
    std::set<std::int64_t> steps;      ///< Those in which it occurs.

    Edit edit;
    /// If `lost` comes from the replay, this keeps the check's own figure, such as the time of its kernels.
    std::optional<Ns> bound;
    double lostShare = 0;     ///< Of the step or the capture, where it is known.
    QStringList consequences; ///< The ids of the checks that became its evidence.
    /// The largest places of each rank, so the same place may occur many times. See mergedPlaces().
    std::vector<FindingPlace> places;
};

/// A place that a check found and the rules accept. It is no part of any finding.
struct AcceptedPlace {
    QString id;
    Text title; ///< Of the finding that it would be part of.
    Subject subject = Subject::Work;
    Category category = Category::Computation;
    FindingPlace place;
    QString reason;
    bool leavesNothing = false; ///< All places of that finding are accepted.
    QStringList consequences;   ///< The checks that are then accepted with it.
};

struct NotRun {
    QString id;
    Text reason;
    Subject subject = Subject::Work;
};

struct Passed {
    QString id;
    Text summary;
    Subject subject = Subject::Work;
};

/// Every check ends in one of the first three lists, unless all that it found is accepted.
struct Advice {
    std::vector<Finding> findings;
    std::vector<Passed> passed;
    std::vector<NotRun> notRun;
    QString captureSnippet; ///< Code for a capture with the data that the checks in `notRun` lack.
    std::vector<AcceptedPlace> accepted;
};

/// Which findings to show. An empty member lets all pass.
struct FindingFilter {
    Severity least = Severity::Note;
    std::optional<Category> category;
    std::optional<std::int64_t> rank;
};

Advice filtered(Advice advice, const FindingFilter& filter);
/// By falling saving, with the notes last.
void rankFindings(std::vector<Finding>& findings);
/// The check, the place and the reason, in a line.
Text describeAccepted(const AcceptedPlace& accepted);
/// The ids of the checks that did not run, under each reason.
std::vector<std::pair<Text, QStringList>> notRunByReason(const Advice& advice, Language language);
QStringList cleanIds(const Advice& advice);
/// Whether a check is part of the verdict on a cluster.
inline bool isOfVerdict(Subject subject) {
    return subject == Subject::Ranks || subject == Subject::Links || subject == Subject::Balance;
}
/// The part of `advice` that is about slow ranks and links.
Advice clusterVerdict(const Advice& advice);
/// Says that there is no outlier, that all outliers are accepted, or that nothing could be checked. Empty if the
/// verdict has findings.
Text verdictWithoutFindings(const Advice& verdict);
std::vector<std::pair<std::int64_t, std::int64_t>> slowLinksOf(const Advice& advice);
/// Over all types, by falling total.
std::vector<const Culprit*> costliestCulprits(const Finding& finding);
/// "replay" or "bound", as in JSON; missing if there is no estimate.
Cell lostBasis(const Finding& finding);
/// Empty if there is no estimate.
Text describeSaving(const Finding& finding);

} // namespace npulens

#include "core/runs/run_trend.h"

#include "core/base/statistics.h"
#include "core/compare/token_basis.h"

#include <QHash>

namespace npulens {
namespace {

QString folderAround(const QString& name) {
    return name.contains('/') ? name.section('/', 0, -2) : QString();
}

/// Both need a step.
TrendStep stepBetween(const RunFigures& before, const RunFigures& after) {
    const StepSpread earlier = before.step.value_or(StepSpread());
    const auto tokensOfDevice = [](const StepTokens& work) {
        return static_cast<double>(work.tokens) / static_cast<double>(std::max<std::int64_t>(work.devices, 1));
    };
    const bool isPerToken = before.tokens && after.tokens && before.tokens->tokens > 0 && after.tokens->tokens > 0 &&
                            differNoticeably(before.tokens->tokens, after.tokens->tokens);
    const StepSpread later =
        after.step.value_or(StepSpread())
            .scaled(isPerToken ? tokensOfDevice(*before.tokens) / tokensOfDevice(*after.tokens) : 1);
    const Difference difference = differenceOf(earlier, later);
    const double base = earlier.lacksTail || later.lacksTail ? earlier.withoutTail.mean : earlier.step.mean;
    TrendStep step{.change = base > 0 ? difference.change / base : 0,
                   .verdict = difference.verdict,
                   .isPerToken = isPerToken,
                   .hasOtherProfiler = before.differsInProfiler(after)};
    // A prefill's token and a decode's are not the same work.
    const bool mayMixPasses = isPerToken && (before.tokens->serves || after.tokens->serves);
    if (difference.isBeyondNoise() && (step.hasOtherProfiler || mayMixPasses))
        step.verdict = Difference::Verdict::Unsure;
    return step;
}

std::size_t middleOfLevel(const RunEntries& runs, const std::vector<std::size_t>& level) {
    std::vector<std::pair<double, std::size_t>> changes;
    changes.reserve(level.size());
    for (const std::size_t index : level)
        changes.emplace_back(stepBetween(runs[level.front()].figures, runs[index].figures).change, index);
    return lowerMedian(changes).second;
}

bool areOfOneKind(const RunEntry& one, const RunEntry& other) {
    return (one.isProfile() && other.isProfile()) || one.standing == other.standing;
}

/// Those that have not been read may be.
bool mayBeOneModel(const RunEntry& one, const RunEntry& other) {
    constexpr double leastCommonShare = 0.4;
    if (one.state == RunEntry::State::Pending || other.state == RunEntry::State::Pending)
        return true;
    const std::set<std::int64_t>& own = one.figures.kernelTypes;
    const std::set<std::int64_t>& theirs = other.figures.kernelTypes;
    if (own.empty() && theirs.empty())
        return one.ranks == other.ranks;
    const auto common =
        static_cast<double>(std::ranges::count_if(own, [&theirs](std::int64_t type) { return theirs.contains(type); }));
    return common >= leastCommonShare * (static_cast<double>(own.size() + theirs.size()) - common);
}

std::vector<QString> jobFoldersOf(const RunEntries& runs) {
    QHash<QString, int> runsBelow;
    for (const RunEntry& run : runs)
        for (QString folder = folderAround(run.name); !folder.isEmpty() && !run.id.isEmpty();
             folder = folderAround(folder))
            ++runsBelow[folder];
    std::vector<QString> jobs;
    jobs.reserve(runs.size());
    for (const RunEntry& run : runs) {
        QString folder = folderAround(run.name);
        while (!folder.isEmpty() && runsBelow.value(folder) < 2)
            folder = folderAround(folder);
        jobs.push_back(folder);
    }
    return jobs;
}

} // namespace

std::optional<std::size_t> previousRun(const RunEntries& runs, std::size_t index) {
    const std::vector<QString> jobs = jobFoldersOf(runs);
    for (const bool needsSameJob : {true, false})
        for (std::size_t earlier = index + 1; earlier < runs.size(); ++earlier)
            if (runs[earlier].canOpen() && runs[earlier].id != runs[index].id &&
                areOfOneKind(runs[earlier], runs[index]) &&
                (!needsSameJob || (jobs[earlier] == jobs[index] && mayBeOneModel(runs[earlier], runs[index]))))
                return earlier;
    return std::nullopt;
}

Trend trendOf(const RunEntries& runs) {
    const std::vector<QString> jobs = jobFoldersOf(runs);
    Trend trend{std::vector<std::optional<TrendStep>>(runs.size())};
    // Each job's present level.
    std::vector<std::size_t> open;
    for (std::size_t index = runs.size(); index-- > 0;) {
        if (runs[index].state != RunEntry::State::Read || !runs[index].figures.step)
            continue;
        const auto current = std::ranges::find_if(open, [&](std::size_t level) {
            const std::size_t last = trend.levels[level].back();
            return jobs[last] == jobs[index] && mayBeOneModel(runs[last], runs[index]);
        });
        if (current != open.end()) {
            std::vector<std::size_t>& level = trend.levels[*current];
            const std::size_t reference = middleOfLevel(runs, level);
            TrendStep step = stepBetween(runs[reference].figures, runs[index].figures);
            step.reference = reference;
            trend.steps[index] = step;
            if (step.verdict == Difference::Verdict::Noise) {
                level.push_back(index);
                continue;
            }
            open.erase(current);
        }
        open.insert(open.begin(), trend.levels.size());
        trend.levels.push_back({index});
    }
    return trend;
}

} // namespace npulens

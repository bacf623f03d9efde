#include "core/compare/compare.h"

#include "core/base/append.h"
#include "core/base/parallel.h"
#include "core/compare/call_changes.h"
#include "core/compare/cluster_changes.h"
#include "core/compare/finding_changes.h"
#include "core/compare/largest_changes.h"
#include "core/compare/memory_changes.h"
#include "core/compare/pass_changes.h"
#include "core/compare/step_changes.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/structure/structure.h"
#include "core/result/operator_tables.h"

#include <cmath>

namespace npulens {
namespace {

using Sides = std::array<Side, 2>;

class Comparer {
public:
    Comparer(const Sides& sides, const GivenTokens& tokens) : m_sides(sides), m_basis(sides, tokens) {}

    Comparison run(const std::vector<GroupKey>& keys, const AdviceSettings& settings, Progress& progress) {
        m_result.isPerStep = m_basis.perStep;
        m_result.diagnostics = diagnosticsOf(m_sides);
        m_result.notes = {describeUnits(keys), partialWarning(m_result.diagnostics)};
        compareSetups(settings.rules);
        compareSteps();
        progress.throwIfCancelled();
        FindingChanges findings;
        runTogether({[&] { compareTables(keys, progress); },
                     [&] { findings = findingChanges(m_basis, m_step, settings, progress); }});
        m_result.summary.push_back(findings.summary);
        take(&Comparison::findings, std::move(findings), false);
        std::erase_if(m_result.summary, std::mem_fn(&Text::isEmpty));
        return std::move(m_result);
    }

private:
    void compareTables(const std::vector<GroupKey>& keys, const Progress& progress) {
        // Kernels that are given for a whole step cannot be ranked with calls that are given for a pass.
        const bool isOfOneUnit = kernelsGoByPass(m_basis, keys) == m_basis.mixesPasses();
        take(&Comparison::kernels, kernelChanges(m_basis, keys, m_result.notes), isOfOneUnit);
        progress.throwIfCancelled();
        take(&Comparison::communication, communicationChanges(m_basis), true);
        take(&Comparison::hostOperators, hostOperatorChanges(m_basis, m_result.notes), false);
        take(&Comparison::copies, copyChanges(m_basis, m_result.notes), true);
        take(&Comparison::passes, passChanges(m_basis.passes), false);
        addLargestChanges(m_basis, std::move(m_large), m_result);
        m_result.memory = peakMemoryChanges(m_sides);
        m_result.memoryOperators = memoryChanges(m_sides, m_result.notes);
        ClusterChanges cluster = compareClusters(m_sides, m_basis.perStep, m_basis.tokens.scale);
        take(&Comparison::ranks, std::move(cluster.ranks), false);
        m_result.links = std::move(cluster.links);
        m_result.linkPicture = cluster.linkPicture;
        append(m_result.notes, cluster.notes);
    }

    Text describeUnits(const std::vector<GroupKey>& keys) const {
        Text usual =
            m_basis.perStep
                ? Text::tr("Times and calls are means per rank and step.")
                : Text::tr("One side has no steps, so calls are compared by their mean and their share. The change is "
                           "how much longer the candidate's calls take than they would at the baseline's mean.");
        if (!m_basis.mixesPasses())
            return usual;
        return Text::sentences(
            {Text::tr("Calls are per mean pass of their phase, counting only the pass sizes that both sides have."),
             kernelsGoByPass(m_basis, keys)
                 ? Text()
                 : Text::tr("Kernels grouped by rank, stage or step mix all kinds of passes.")});
    }

    /// Host operators lie inside each other and beside the device's work, so not every table counts among the largest.
    void take(Table Comparison::*table, ChangeList list, bool countsAmongLargest) {
        m_result.*table = std::move(list.table);
        m_result.subjects.emplace_back(table, std::move(list.subjectOf));
        if (countsAmongLargest)
            for (ChangeList::Entry& entry : list.largest)
                m_large.push_back({table, std::move(entry)});
    }

    void compareSetups(const Rules& rules) {
        m_result.setupChanges = setupChangesOf(m_sides, m_basis.tokens, rules);
        m_result.setup = setupTable(m_result.setupChanges);
        m_result.summary.push_back(describeSetup(m_result.setupChanges, m_basis.tokens));
        append(m_result.notes, m_basis.tokens.notes);
        m_result.notes.push_back(describeUnrecordedSetup(m_result.setupChanges));
    }

    void compareSteps() {
        StepChanges steps = stepChanges(m_basis, m_result.notes);
        append(m_result.summary, steps.summary);
        m_result.stepChart = std::move(steps.chart);
        m_result.isWithinNoise = steps.isWithinNoise;
        m_result.judgedBy = judgedBy(m_basis.passes, m_basis.tokens, m_basis.perStep);
        m_step = steps.step;
        if (m_step && m_step->judged && m_step->judged->noise)
            m_result.noise = std::llround(*m_step->judged->noise);
        for (std::size_t side = 0; m_step && side < 2; ++side)
            m_result.timesOfToken[side] =
                m_basis.tokens.timeOfToken(side, static_cast<double>(m_step->times[side].value_or(0)));
        take(&Comparison::step, std::move(steps), true);
    }

    const Sides& m_sides;
    const ComparisonBasis m_basis;
    std::optional<TimeChange> m_step;
    std::vector<LargeChange> m_large;
    Comparison m_result;
};

} // namespace

std::optional<RowSubject> Comparison::subjectOf(const Sides& sides, RowRef row) const {
    if (row.table == nullptr || row.row >= (this->*row.table).rows.size())
        return std::nullopt;
    if (row.table == &Comparison::largest)
        return subjectOf(sides, largestRows[row.row]);
    for (const auto& [table, find] : subjects)
        if (table == row.table)
            return find(sides, row.row);
    return std::nullopt;
}

Comparison compare(const Sides& sides, const std::vector<GroupKey>& keys, const AdviceSettings& settings,
                   Progress* progress, const GivenTokens& tokens) {
    const auto findStructure = [&sides](std::size_t side) { structureOf(sides[side].data.profile(), 0); };
    // That takes one core for each rank.
    if (std::ranges::all_of(sides, [](const Side& side) { return side.data.profile().wholeJob().ranks.size() == 1; }))
        runTogether({[&] { findStructure(0); }, [&] { findStructure(1); }});
    Progress unwatched;
    return Comparer(sides, tokens).run(keys, settings, progress != nullptr ? *progress : unwatched);
}

Diagnostics diagnosticsOf(const Sides& sides) {
    Diagnostics all = sides[0].data.profile().diagnostics;
    for (const Diagnostic& more : sides[1].data.profile().diagnostics)
        if (std::ranges::none_of(
                all, [&more](const Diagnostic& known) { return known.code == more.code && known.file == more.file; }))
            all.push_back(more);
    return all;
}

std::optional<std::pair<std::int64_t, std::int64_t>> extremeRanks(const Profile& profile, const Filter& scope,
                                                                  Ns StepTime::*part) {
    std::map<std::int64_t, std::set<std::pair<Ns, std::int64_t>>> ofStage;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        Ns sum = 0;
        std::int64_t count = 0;
        for (const StepTime& time : rank.stepTimes) {
            sum += scope.hasStep(time.step) ? time.*part : 0;
            count += static_cast<int>(scope.hasStep(time.step));
        }
        if (count > 0 && rank.kernels.size() > 0)
            ofStage[clusterOf(profile).places[index].stage].emplace(sum / count, rank.id);
    }
    std::optional<std::pair<std::int64_t, std::int64_t>> extremes;
    Ns widest = -1;
    for (const auto& [stage, times] : ofStage) {
        if (const Ns gap = times.rbegin()->first - times.begin()->first; times.size() > 1 && gap > widest) {
            widest = gap;
            extremes = {times.begin()->second, times.rbegin()->second};
        }
    }
    return extremes;
}

} // namespace npulens

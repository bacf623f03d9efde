#include "core/result/job_tables.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/query/grouping.h"
#include "core/query/rank_scope.h"
#include <QFileInfo>
#include <algorithm>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

/// Brackets keep a spreadsheet from reading "1-3" as a date.
Cell rangeCell(const std::set<std::int64_t>& ranks) {
    return ranks.empty() ? QString() : '[' + formatRanges(ranks) + ']';
}

bool isWholeCapture(const std::vector<RankStep>& steps) {
    return std::ranges::all_of(steps, [](const RankStep& row) { return row.time.step == noId; });
}

} // namespace

std::vector<RankStep> stepsIn(const Profile& profile, const Filter& scope) {
    std::vector<RankStep> steps;
    for (const Rank& rank : profile.ranks)
        for (const StepTime& time : rank.stepTimes)
            if (scope.hasRank(rank.id) && scope.hasStep(time.step))
                steps.push_back({rank.id, time, rank.activity != nullptr});
    std::ranges::stable_sort(steps, {}, [](const RankStep& row) { return row.time.step; });
    return steps;
}

Table stepTable(const std::vector<RankStep>& steps) {
    const Audience withSteps = isWholeCapture(steps) ? Audience::Programs : Audience::All;
    const bool hasCopies = std::ranges::any_of(steps, [](const RankStep& row) { return row.time.copies() > 0; });
    Table table{
        isWholeCapture(steps) ? Text::tr("Total time") : Text::tr("Time per step"),
        {{"step", Text::tr("Step"), Kind::Id, withSteps},
         {"rank", Text::tr("Rank"), Kind::Id},
         {"device", Text::tr("Device"), Kind::Id},
         {"compute_ns", Text::tr("Compute"), Kind::Duration},
         {"exposed_communication_ns", Text::tr("Exposed communication"), Kind::Duration},
         {"idle_ns", Text::tr("Idle"), Kind::Duration},
         {"total_ns", Text::tr("Total"), Kind::Duration},
         {"between_ns", Text::tr("Between steps"), Kind::Duration, withSteps},
         {"step_ns", Text::tr("Until the next step"), Kind::Duration, withSteps},
         {"copy_ns", Text::tr("Waiting for copies"), Kind::Duration, hasCopies ? Audience::All : Audience::Programs}}};
    for (const auto& [rank, time, recordsCopies] : steps) {
        const auto ifWhole = [isWhole = time.step != noId && !time.lacksTail](Ns value) {
            return isWhole ? Cell(value) : Cell();
        };
        table.rows.push_back({idCell(time.step), rank, idCell(time.device), time.compute, time.exposedCommunication,
                              time.idle, time.total(), ifWhole(time.between), ifWhole(time.length()),
                              recordsCopies ? Cell(time.copies()) : Cell()});
    }
    return table;
}

Table rankTable(const Dataset& data, const Filter& scope, KernelRefs kernels) {
    Table table{Text::tr("Ranks"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"devices", Text::tr("Devices")},
                 {"kernel_count", Text::tr("Kernels"), Kind::Count},
                 {"total_ns", Text::tr("Total"), Kind::Duration},
                 {"stack_count", Text::tr("With a stack"), Kind::Count},
                 {"files", Text::tr("Files read")},
                 {"folder", Text::tr("Folder"), Kind::Text, Audience::Programs},
                 {"peak_memory_bytes", Text::tr("Peak memory"), Kind::Memory}}};
    const std::vector<Rank>& ranks = data.profile().ranks;
    for (std::uint32_t index = 0; index < ranks.size(); ++index) {
        const Rank& rank = ranks[index];
        if (!scope.hasRank(rank.id))
            continue;
        const KernelRefs own(std::ranges::lower_bound(kernels, index, {}, &KernelRef::rank),
                             std::ranges::upper_bound(kernels, index, {}, &KernelRef::rank));
        const std::int64_t withStack =
            std::ranges::count_if(own, [&](KernelRef ref) { return rank.kernels.stack[ref.row] != StackId::None; });
        QStringList files;
        for (const QString& file : rank.files)
            files << QFileInfo(file).fileName();
        const auto known = [&rank](std::int64_t value) { return rank.hasKernelTable ? Cell(value) : Cell(); };
        table.rows.push_back({rank.id, formatRanges(rank.devices()), known(std::ssize(own)),
                              known(totalDuration(data, own)), known(withStack), files.join(", "), rank.folder,
                              optionalCell(peakMemory(rank, scope))});
    }
    return table;
}

Table communicationGroupTable(const Profile& profile, const Steps& steps) {
    Table table{Text::tr("Groups"),
                {{"role", Text::tr("Role")},
                 {"kind", Text::tr("Kind"), Kind::Text, Audience::Programs},
                 {"kind_label", Text::tr("Kind"), Kind::Text, Audience::Readers},
                 {"members", Text::tr("Members")},
                 {"missing", Text::tr("Without times")},
                 {"operator_count", Text::tr("Calls"), Kind::Count},
                 {"shortest_ns", Text::tr("Without waiting"), Kind::Duration},
                 {"longest_ns", Text::tr("With the longest waits"), Kind::Duration},
                 {"id", Text::tr("Name")},
                 {"hash", Text::tr("Hash")}}};
    for (const CommunicationGroup& group : clusterOf(profile).groups) {
        std::int64_t count = 0;
        Ns shortest = 0;
        Ns longest = 0;
        for (const Operation& operation : group.operations) {
            if (includes(steps, operation.step)) {
                ++count;
                shortest += operation.shortest;
                longest += operation.longest;
            }
        }
        std::set<std::int64_t> missing = membersOf(group);
        std::erase_if(missing, [&](std::int64_t id) {
            const Rank* rank = profile.findRank(id);
            return rank != nullptr && rank->calls;
        });
        // The "#" keeps a spreadsheet from rounding the hash.
        table.rows.push_back({group.role, QString(group.pointToPoint ? "p2p" : "collective"),
                              group.pointToPoint ? Text::tr("point-to-point") : Text::tr("collective"),
                              rangeCell(membersOf(group)), rangeCell(missing), count,
                              count > 0 ? Cell(shortest) : Cell(), count > 0 ? Cell(longest) : Cell(), group.id,
                              '#' + group.hash});
    }
    return table;
}

Cell idsCell(const std::set<std::int64_t>& ids) {
    QStringList numbers;
    for (const std::int64_t id : ids)
        numbers << QString::number(id);
    return numbers;
}

void addRowsOfRank(Table& table, std::int64_t rank, const Table& part) {
    table.title = part.title;
    table.columns = part.columns;
    table.columns.insert(table.columns.begin(), {"rank", Text::tr("Rank"), Kind::Id});
    for (Row row : part.rows) {
        row.emplace(row.begin(), rank);
        table.rows.push_back(std::move(row));
    }
}

} // namespace npulens

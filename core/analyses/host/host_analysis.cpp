#include "core/analyses/host/host_analysis.h"

#include "core/analyses/host/calls_across_ranks.h"
#include "core/analyses/host/host_time.h"
#include "core/analyses/host/runtime_totals.h"
#include "core/base/append.h"
#include "core/import/tables/call_totals.h"
#include "core/query/host_gap.h"

#include <QFileInfo>

namespace npulens {
namespace {

/// Reading a rank's events again takes as long as loading it did, which a report must not double.
bool isQuickToReadAgain(const Rank& rank) {
    constexpr qint64 mostBytes = 16 << 20;
    qint64 bytes = 0;
    for (const QString& file : rank.eventFiles)
        bytes += QFileInfo(file).size() * (file.endsWith(".gz") ? 10 : 1);
    return bytes <= mostBytes && !rank.digested;
}

/// Adds the first `most` rows of one rank. Readers get each column that they would get for any of the ranks.
void addRankRows(Table& all, const Table& own, std::size_t most) {
    if (all.rows.empty())
        all.columns = own.columns;
    for (std::size_t index = 0; index < own.columns.size(); ++index)
        if (own.columns[index].key == "rank" ||
            (!own.rows.empty() && own.columns[index].audience == Column::Audience::All))
            all.columns[index].audience = Column::Audience::All;
    for (std::size_t row = 0; row < std::min(most, own.rows.size()); ++row)
        all.rows.push_back(own.rows[row]);
}

Result runHost(const Context& context) {
    const Profile& profile = context.profile();
    Result result;
    Table operators{Text::tr("Host operators")};
    Table runtime{runtimeCallsTitle(profile)};
    CallsAcrossRanks across;
    Text ofTotals;
    const std::size_t most = context.arguments.count("top").value_or(SIZE_MAX);
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        if (!context.filter.hasRank(rank.id) ||
            (rank.eventFiles.isEmpty() && callTotalsFileOf(profile, rank).isEmpty()))
            continue;
        if (context.purpose == Purpose::Report && (!runtime.columns.empty() || !isQuickToReadAgain(rank))) {
            result.omissions = {runtime.columns.empty()
                                    ? Text::tr("Host time. See the window or the host command.")
                                    : Text::tr("Host time of the other ranks. See the window or the host command.")};
            break;
        }
        if (rank.eventFiles.isEmpty()) {
            const RuntimeTotals totals = runtimeTotalsOf(profile, rank, context.filter, context.progress);
            addRankRows(operators, hostCallTable({}, rank, LaneKind::Operators), most);
            addRankRows(runtime, totals.table, most);
            append(result.diagnostics, totals.diagnostics);
            ofTotals = totals.remark.isEmpty() ? ofTotals : totals.remark;
            continue;
        }
        const auto events = context.events(index);
        if (events->problem && events->problem->code == "raw-files-absent")
            throw Error(*events->problem);
        if (events->problem)
            result.diagnostics.push_back(*events->problem);
        addRankRows(operators, hostCallTable(*context.data, rank, *events, LaneKind::Operators, context.filter), most);
        const std::vector<HostCall> calls = hostCallsOf(*context.data, rank, *events, LaneKind::Cann, context.filter);
        across.add(rank.id, calls);
        addRankRows(runtime, hostCallTable(calls, rank, LaneKind::Cann), most);
    }
    Section section{
        Text::tr("Host time"),
        {Listing{"runtime_across", across.table(most)}, Listing{"operators", operators}, Listing{"runtime", runtime}}};
    if (result.omissions.empty() && section.isEmpty())
        result.notice = ofTotals.isEmpty() ? whyNoHostCalls(profile, context.filter, LaneKind::Operators) : ofTotals;
    else if (!ofTotals.isEmpty() && context.purpose == Purpose::Alone)
        // CSV and JSON have no place for a sentence, and the CSV is the table of operators, which is then empty.
        result.diagnostics.push_back({"only-call-totals", Diagnostic::Level::Note, profile.path, ofTotals,
                                      Text::tr("To export the totals, give --table runtime.")});
    else if (!ofTotals.isEmpty())
        section.blocks.emplace_back(ofTotals);
    if (!runtime.columns.empty()) {
        result.sections = {std::move(section)};
        result.csv = [operators] { return operators; };
    }
    return result;
}

} // namespace

Analysis hostAnalysis() {
    return {.id = "host",
            .title = Text::tr("Host time"),
            .help = Text::tr("List host operators and runtime calls by self time"),
            .scope = Analysis::Scope::Ranks,
            .parameters = {{"top", Parameter::Kind::Count, Text::tr("Only the first N rows of each rank")}},
            .examples = {"./profile --rank 0 --top 10", "./profile --table runtime -o calls.csv"},
            .run = runHost};
}

} // namespace npulens

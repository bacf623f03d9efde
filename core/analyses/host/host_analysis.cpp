#include "core/analyses/host/host_analysis.h"

#include "core/analyses/host/calls_across_ranks.h"
#include "core/analyses/host/host_time.h"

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

Result runHost(const Context& context) {
    const std::vector<Rank>& ranks = context.profile().ranks;
    Result result;
    std::array<Table, 2> tables;
    CallsAcrossRanks runtime;
    const std::size_t most = context.arguments.count("top").value_or(SIZE_MAX);
    for (std::uint32_t index = 0; index < ranks.size(); ++index) {
        const Rank& rank = ranks[index];
        if (!context.filter.hasRank(rank.id) || rank.eventFiles.isEmpty())
            continue;
        if (context.purpose == Purpose::Report && (!tables[0].columns.empty() || !isQuickToReadAgain(rank))) {
            result.omissions = {
                tables[0].columns.empty()
                    ? Text::tr("Host time. The window and the command host list it.")
                    : Text::tr("Host time of the other ranks. The window and the command host list it.")};
            break;
        }
        const auto events = context.events(index);
        if (events->problem && events->problem->code == "raw-files-absent")
            throw Error(*events->problem);
        if (events->problem)
            result.diagnostics.push_back(*events->problem);
        for (const LaneKind kind : {LaneKind::Operators, LaneKind::Cann}) {
            const std::vector<HostCall> calls = hostCallsOf(*context.data, rank, *events, kind, context.filter);
            if (kind == LaneKind::Cann)
                runtime.add(rank.id, calls);
            const Table own = hostCallTable(std::span(calls).first(std::min(most, calls.size())), rank.id, kind);
            Table& all = tables[kind == LaneKind::Cann ? 1 : 0];
            all.columns = own.columns;
            std::ranges::find(all.columns, "rank", &Column::key)->audience = Column::Audience::All;
            for (Row row : own.rows)
                all.rows.push_back(std::move(row));
        }
    }
    tables[0].title = Text::tr("Host operators");
    tables[1].title = context.profile().isGpu() ? Text::tr("Runtime calls") : Text::tr("CANN calls");
    result.sections = {{Text::tr("Host time"),
                        {Listing{"runtime_across", runtime.table(most)}, Listing{"operators", tables[0]},
                         Listing{"runtime", tables[1]}}}};
    result.csv = [operators = tables[0]] { return operators; };
    if (result.omissions.empty() && result.sections[0].isEmpty())
        result.notice = whatToCapture(Need::HostEvents);
    return result;
}

} // namespace

Analysis hostAnalysis() {
    return {.id = "host",
            .title = Text::tr("Host time"),
            .help = Text::tr("List the host's operators and runtime calls by their own time"),
            .needs = {Need::HostEvents},
            .scope = Analysis::Scope::Ranks,
            .parameters = {{"top", Parameter::Kind::Count, Text::tr("Only the first N rows of each rank")}},
            .examples = {"./profile --rank 0 --top 10", "./profile --table runtime -o calls.csv"},
            .run = runHost};
}

} // namespace npulens

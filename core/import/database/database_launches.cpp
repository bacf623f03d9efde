#include "core/import/database/database_launches.h"

#include "core/base/sorted.h"
#include "core/import/database/database_lanes.h"
#include "core/import/database/database_streams.h"
#include "core/io/database.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace npulens {
namespace {

class LaunchReader {
public:
    LaunchReader(const QString& path, const KernelTable& kernels, const TraceOptions& options, ReadContext context)
        : m_database(path, &context.progress), m_kernels(kernels), m_stepMarker(options.stepMarker.toStdString()),
          m_withLanes(options.withLanes), m_context(context), m_text(m_database, context.strings) {}

    LaunchEvents read() {
        readConnections();
        readCallChains();
        readFrameworkCalls();
        readLaunchCalls();
        readPieces();
        readMarkers();
        readCollectionsAndFrequencies();

        linkTasks();
        for (const RecordedRange& range : m_events.ranges)
            if (matchesStepMarker(m_context.strings.view(range.name), m_stepMarker))
                m_events.userMarkers.push_back({range.start, range.end, range.threadId, range.name});
        reportUnreadData(unreadTablesOf(m_database), m_database.path(), m_context.diagnostics);
        m_events.brokenLinks = m_text.dangling();
        if (m_badRows > 0)
            m_context.diagnostics.push_back(
                {"bad-events", Diagnostic::Level::Warning, m_database.path(),
                 Text::tr("Rows of %1 skipped because their times are missing or invalid: %2.")
                     .arg("PYTORCH_API, CANN_API")
                     .arg(m_badRows),
                 Text::tr("Copy it from the server again, or export the capture again."), 0, -1, m_badRows});
        return std::move(m_events);
    }

private:
    /// PYTORCH_API.connectionId is a key of this table, not a connection id, though the numbers overlap.
    void readConnections() {
        std::vector<IdMap<std::int64_t>::Entry> connections;
        m_database.forEachRow("CONNECTION_IDS", {"id", "connectionId"}, [&](const SqlRow& row) {
            if (const std::int64_t key = row.id(0), connection = row.id(1); key != noId && connection != noId)
                connections.emplace_back(key, connection);
        });
        m_connections = IdMap(std::move(connections));
    }

    void readFrameworkCalls() {
        enum Column { Name = 3, Type, Key, Sequence, ForwardThread, CallChain };
        const auto readRow = [this](const SqlRow& row) {
            auto slice = readSlice(row);
            if (!slice) {
                ++m_badRows;
                return;
            }
            slice->name = m_text(row, Name);
            const std::string_view name = m_context.strings.view(slice->name);
            if (matchesStepMarker(name, m_stepMarker))
                m_events.userMarkers.push_back(*slice);
            const std::int64_t type = row.integer(Type).value_or(OperatorApi);
            if (isProfilerStep(name)) {
                m_events.profilerSteps.push_back(*slice);
            } else if (type == MarkApi) {
                m_events.lanes.marks.push_back(*slice);
            } else if (type == FunctionApi) {
                m_events.functions.push_back(*slice);
            } else if (type == QueueApi || name.starts_with("Enqueue") || name.starts_with("Dequeue")) {
                (name.starts_with("Enqueue") ? m_events.enqueues : m_events.dequeues)
                    .push_back({*slice, m_connections.value(row.id(Key), noId)});
            } else if (type == OperatorApi) {
                for (const auto& [key, connection] : m_connections.all(row.id(Key)))
                    m_operatorsOfConnection.emplace_back(connection, m_events.operators.size());
                m_events.operators.push_back(
                    {*slice, m_stacks.value(row.id(CallChain)), row.id(Sequence), row.id(ForwardThread)});
            }
        };
        m_database.forEachRow("PYTORCH_API",
                              {"startNs", "endNs", "globalTid", "name", "type", "connectionId", "sequenceNumber",
                               "fwdThreadId", "callchainId"},
                              readRow);
    }

    void readCallChains() {
        struct Link {
            std::int64_t chain;
            std::int32_t depth;
            StringId frame;
        };
        // A deque grows without copying.
        std::deque<Link> links;
        m_database.forEachRow("PYTORCH_CALLCHAINS", {"id", "stackDepth", "stack"}, [&](const SqlRow& row) {
            links.push_back({row.id(0), static_cast<std::int32_t>(row.id(1)), m_text(row, 2)});
        });
        std::erase_if(links, [](const Link& link) { return link.chain == noId || link.frame == StringId::None; });
        // Rows have no promised order, and older SQLite cannot order an aggregate.
        const auto place = [](const Link& link) { return std::pair(link.chain, link.depth); };
        sortNearlySorted(links, place);
        std::vector<IdMap<StackId>::Entry> stacks;
        std::vector<StringId> frames;
        const auto hash = [](const std::vector<StringId>& all) {
            return qHashBits(all.data(), all.size() * sizeof(StringId));
        };
        std::unordered_map<std::vector<StringId>, StackId, decltype(hash)> known;
        for (std::size_t index = 0; index < links.size(); ++index) {
            frames.push_back(links[index].frame);
            if (index + 1 == links.size() || links[index + 1].chain != links[index].chain) {
                // Each call has a chain of its own, but most repeat a stack.
                StackId& stack = known[frames];
                stack = stack != StackId::None ? stack : m_context.stacks.intern(frames);
                stacks.emplace_back(links[index].chain, stack);
                frames.clear();
            }
        }
        m_stacks = IdMap(std::move(stacks));
    }

    /// Takes the connection id and the time of each launch.
    void findUnanswered(std::vector<std::pair<std::int64_t, Ns>> launches) {
        std::vector<std::int64_t> answered(m_kernels.connection.cbegin(), m_kernels.connection.cend());
        const auto dropAnswered = [&] {
            sortNearlySorted(answered, std::identity());
            std::erase_if(launches,
                          [&](const auto& launch) { return std::ranges::binary_search(answered, launch.first); });
        };
        if (m_kernels.connection.count(noId) * 2 > m_kernels.size())
            return;
        dropAnswered();
        if (launches.empty())
            return;
        // A launch may also lead to a task that is no kernel.
        m_database.forEachRow("TASK", {"connectionId"}, [&](const SqlRow& row) { answered.push_back(row.id(0)); });
        dropAnswered();
        for (const auto& [connection, time] : launches)
            m_events.unansweredLaunches.push_back(time);
    }

    void readLaunchCalls() {
        std::vector<std::pair<std::int64_t, Ns>> launches;
        std::vector<IdMap<HostPoint>::Entry> calls;
        m_database.forEachRow(
            "CANN_API", {"startNs", "endNs", "globalTid", "connectionId", "type", "name"}, [&](const SqlRow& row) {
                auto slice = readSlice(row);
                m_badRows += static_cast<int>(!slice);
                if (!slice)
                    return;
                if (row.id(3) != noId)
                    calls.push_back({row.id(3), {slice->thread, slice->start}});
                slice->name = m_text(row, 5);
                const std::int64_t type = row.id(4);
                const std::string_view name = m_context.strings.view(slice->name);
                const bool isLaunch = type == NodeApi && name == "launch";
                if (type == AclApi || isLaunch)
                    m_events.runtimeCalls.push_back(*slice);
                if (isLaunch && row.id(3) != noId)
                    launches.emplace_back(row.id(3), slice->start);
                if (const auto mark = name.starts_with("aclmdl") ? graphMarkOf(name, slice->start) : std::nullopt)
                    m_events.graphMarks.push_back(*mark);
            });
        findUnanswered(std::move(launches));
        m_launchCalls = IdMap(std::move(calls));
    }

    void readCollectionsAndFrequencies() {
        const StringId name = m_context.strings.intern("GC");
        m_database.forEachRow("GC_RECORD", {"startNs", "endNs", "globalTid"}, [&](const SqlRow& row) {
            if (const auto slice = readSlice(row))
                m_events.collections.push_back({slice->start, slice->end, slice->thread, name});
        });
        std::vector<DieFrequency> samples;
        m_database.forEachRow("AICORE_FREQ", {"timestampNs", "freq", "dieId"}, [&samples](const SqlRow& row) {
            if (row.integer(0) && row.real(1) > 0)
                samples.push_back({{*row.integer(0), *row.real(1)}, row.id(2)});
        });
        m_events.frequencies = slowestOfDies(std::move(samples));
    }

    void readPieces() {
        const auto codeOf = [this](const char* table, const char* name) {
            std::optional<std::int64_t> code;
            m_database.forEachRow(table, {"id", "name"},
                                  [&](const SqlRow& row) { code = row.text(1) == name ? row.integer(0) : code; });
            return code;
        };
        const auto sdma = codeOf("ENUM_HCCL_TRANSPORT_TYPE", "SDMA");
        const auto onChip = codeOf("ENUM_HCCL_LINK_TYPE", "ON_CHIP");
        QHash<qint64, TaskPiece> operators;
        m_database.forEachRow("COMMUNICATION_OP", {"opId", "opName", "startNs"}, [&](const SqlRow& row) {
            operators.insert(row.id(0), {{}, m_text(row, 1), row.id(2)});
        });
        QHash<qint64, TaskPiece> ofTask;
        m_database.forEachRow("COMMUNICATION_TASK_INFO",
                              {"globalTaskId", "opId", "taskType", "transportType", "size", "linkType"},
                              [&](const SqlRow& row) {
                                  const std::string_view type = m_context.strings.view(m_text(row, 2));
                                  if (sdma && row.integer(3) == sdma && isCopyOrReduction(type) && row.id(4) > 0)
                                      ofTask.insert(row.id(0), operators.value(row.id(1)))->piece = {
                                          0, 0, row.id(4), type == "Memcpy", row.integer(5) == onChip};
                              });
        if (ofTask.isEmpty())
            return;
        m_database.forEachRow("TASK", {"startNs", "endNs", "globalPid", "globalTaskId"}, [&](const SqlRow& row) {
            if (const auto piece = ofTask.constFind(row.id(3)); piece != ofTask.cend())
                if (const auto slice = readSlice(row))
                    m_events.pieces.emplace_back(*piece).piece.duration = slice->end - slice->start;
        });
    }

    void readMarkers() {
        std::vector<HostSlice> steps;
        m_database.forEachRow("STEP_TIME", {"startNs", "endNs", "globalTid", "id"}, [&](const SqlRow& row) {
            if (auto slice = readSlice(row); slice && row.id(3) != noId) {
                slice->name = m_context.strings.intern(std::string(profilerStepPrefix) + std::to_string(row.id(3)));
                steps.push_back(*slice);
            }
        });
        if (!steps.empty())
            m_events.profilerSteps = std::move(steps);
    }

    /// A connection that one operator has leads to its tasks. One that two share joins a forward and a backward one.
    void linkTasks() {
        const auto startOf = [](const HostOperator& op) { return HostPoint{op.thread, op.start}; };
        std::vector<IdMap<HostPoint>::Entry> alone;
        sortNearlySorted(m_operatorsOfConnection, &IdMap<std::size_t>::Entry::first);
        std::vector<const HostOperator*> sharing;
        for (auto link = m_operatorsOfConnection.cbegin(); link != m_operatorsOfConnection.cend();) {
            const qint64 connection = link->first;
            sharing.clear();
            for (; link != m_operatorsOfConnection.cend() && link->first == connection; ++link)
                sharing.push_back(&m_events.operators[link->second]);
            std::ranges::sort(sharing, {}, &HostOperator::start);
            const HostOperator& first = *sharing.front();
            const HostOperator& last = *sharing.back();
            if (sharing.size() == 1)
                alone.emplace_back(connection, startOf(first));
            else if (sharing.size() == 2 && last.isBackwardNode() && last.sequence == first.sequence)
                m_events.backwardLinks.push_back({startOf(last), startOf(first)});
        }
        const IdMap<HostPoint> launchers(std::move(alone));
        readStreamsAndRanges(m_database, m_text, launchers, m_launchCalls, m_context.strings, m_events);
        if (m_withLanes)
            readDatabaseLanes(m_database, m_text, launchers, m_context.strings, m_events.lanes);
        const KernelTable& kernels = m_kernels;
        m_events.tasks.reserve(kernels.size());
        for (qsizetype row = 0; row < kernels.size(); ++row)
            m_events.tasks.push_back({kernels.start[row], kernels.duration[row], kernels.name[row], kernels.core[row],
                                      kernels.device[row], kernels.stream[row], kernels.graph[row],
                                      launchers.value(kernels.connection[row]),
                                      m_launchCalls.value(kernels.connection[row])});
    }

    Database m_database;
    const KernelTable& m_kernels;
    std::string m_stepMarker;
    bool m_withLanes;
    ReadContext m_context;
    DatabaseStrings m_text;
    LaunchEvents m_events;
    IdMap<std::int64_t> m_connections;
    std::vector<IdMap<std::size_t>::Entry> m_operatorsOfConnection;
    IdMap<StackId> m_stacks;
    IdMap<HostPoint> m_launchCalls;
    std::int64_t m_badRows = 0;
};

} // namespace

LaunchEvents readDatabaseLaunches(const QString& path, const KernelTable& kernels, const TraceOptions& options,
                                  ReadContext context) {
    return LaunchReader(path, kernels, options, context).read();
}

} // namespace npulens

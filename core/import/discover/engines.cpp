#include "core/import/discover/engines.h"

#include <QRegularExpression>

#include <algorithm>

namespace npulens {
namespace {

/// The captures of one process, of which a schedule makes several.
struct EngineProcess {
    Ns start = 0;
    std::vector<Capture*> captures;
};
/// By worker's name and process id.
using EngineProcesses = std::map<std::pair<QString, qint64>, EngineProcess>;

void markThoseStartedTogether(const EngineProcesses& processes) {
    // No job starts again this soon.
    constexpr Ns together = 5'000'000'000;
    for (auto process = processes.begin(); process != processes.end(); ++process) {
        const auto engine = std::count_if(processes.begin(), process, [&](const auto& other) {
            return std::abs(other.second.start - process->second.start) <= together;
        });
        for (Capture* capture : process->second.captures)
            capture->engine = engine;
    }
}

} // namespace

void markEngines(const std::vector<Capture*>& siblings) {
    static const QRegularExpression label(
        R"(^(?|(?:dp|engine)[_-]?(\d{1,4})(?!\d)|.*_dp(\d{1,4})_pp\d+_tp\d+_.*rank))");
    static const QRegularExpression process(R"(^(.+)_(\d{1,9})_\d{14,17}_ascend_(?:pt|ms)$)");
    static const QRegularExpression digits(R"(\d+)");
    // Names that differ by more than numbers are of roles, such as an actor and a critic, which are separate runs.
    std::map<std::pair<QString, std::int64_t>, EngineProcesses> byNameAndRank;
    for (Capture* capture : siblings) {
        const QString name = QFileInfo(capture->folder).fileName();
        if (!capture->info.rank || !isPlausibleRank(*capture->info.rank))
            continue;
        if (const auto labelled = label.match(name); labelled.hasMatch()) {
            capture->engine = labelled.captured(1).toLongLong();
        } else if (const auto parts = process.match(name); parts.hasMatch() && capture->time.named) {
            EngineProcesses& alike = byNameAndRank[{parts.captured(1).remove(digits), *capture->info.rank}];
            EngineProcess& own = alike[{parts.captured(1), parts.captured(2).toLongLong()}];
            own.start = own.captures.empty() ? *capture->time.named : std::min(own.start, *capture->time.named);
            own.captures.push_back(capture);
        }
    }
    for (const auto& [nameAndRank, processes] : byNameAndRank)
        markThoseStartedTogether(processes);
}

void numberEngines(Run& run) {
    std::set<std::int64_t> ranks;
    for (const Capture& capture : run.captures)
        if (capture.info.rank && !ranks.insert(*capture.info.rank).second)
            run.hasEngines = true;
    if (!run.hasEngines)
        return;
    const std::int64_t ranksOfEngine = *ranks.rbegin() + 1;
    for (Capture& capture : run.captures) {
        const std::int64_t first = capture.engine * ranksOfEngine;
        capture.info.rank = first + capture.info.rank.value_or(0);
        for (ListedGroup& group : capture.info.layout.groups)
            for (std::int32_t& member : group.members)
                member = static_cast<std::int32_t>(member + first);
    }
}

} // namespace npulens

#include "core/runs/run_figures.h"

#include "core/analyses/efficiency/rank_efficiency.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/compare/setup_changes.h"
#include "core/derive/cluster/rank_grid.h"
#include "core/model/operator_names.h"
#include "core/query/rank_scope.h"
#include "core/runs/file_stamps.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDataStream>
#include <QFileInfo>
#include <QSet>
#include <QStandardPaths>

namespace npulens {
namespace {

std::optional<double> meanMfu(const Dataset& data, const Filter& scope, const Progress& progress) {
    std::vector<std::optional<double>> ofRank(data.profile().ranks.size());
    parallelFor(ofRank.size(), [&](std::size_t index, std::size_t) {
        progress.throwIfCancelled();
        if (scope.hasRank(data.profile().ranks[index].id))
            ofRank[index] = efficiencyOf(data, static_cast<std::uint32_t>(index), scope).mfu;
    });
    std::vector<double> known;
    for (const std::optional<double>& mfu : ofRank)
        if (mfu)
            known.push_back(*mfu);
    return known.empty() ? std::nullopt : std::optional(spreadOfValues(known).mean);
}

std::set<std::int64_t> kernelTypesOf(const Dataset& data, const Rank& rank) {
    const KernelTable& kernels = rank.kernels;
    QSet<StringId> types;
    // Level0 and GPU traces record no types.
    QSet<StringId> names;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (kernels.role[row] != KernelRole::Compute)
            continue;
        if (kernels.type[row] != StringId::None)
            types.insert(kernels.type[row]);
        else
            names.insert(kernels.name[row]);
    }
    std::set<std::int64_t> checksums;
    for (const StringId type : std::as_const(types))
        checksums.insert(qChecksum(data.text(type).toUtf8()));
    for (const StringId name : std::as_const(names))
        checksums.insert(qChecksum((rank.info.isGpu ? data.text(name) : typeInName(data.text(name))).toUtf8()));
    return checksums;
}

std::array<QString, 2> profilerOf(const CaptureInfo& info) {
    QString options(info.profilerOptions.isEmpty() ? "" : ";");
    for (auto option = info.profilerOptions.cbegin(); option != info.profilerOptions.cend(); ++option)
        if (affectsTimes(option.key()) && *option != "false")
            options += option.key() + '=' + *option + ';';
    return {info.level, options};
}

Text whyNoTopFinding(const Advice& advice) {
    if (advice.notRun.empty())
        return advice.accepted.empty() ? Text::tr("No finding") : Text::tr("Only accepted findings");
    return (advice.accepted.empty() ? Text::tr("None; checks not run: %1")
                                    : Text::tr("Only accepted findings; checks not run: %1"))
        .arg(std::ssize(advice.notRun));
}

/// Builds between two releases share a version. Both programs go by one file, and so share the cache.
QString stampOfProgram() {
    const QString beside = QStandardPaths::findExecutable("npulens-cli", {QCoreApplication::applicationDirPath()});
    return NPULENS_VERSION + stampOfFiles({beside.isEmpty() ? QCoreApplication::applicationFilePath() : beside});
}

/// As it was at the first list, and not after an upgrade while the window is open.
const QString& runningProgram() {
    static const QString stamp = stampOfProgram();
    return stamp;
}

} // namespace

std::optional<double> RunFigures::tokensPerSecond() const {
    return step && tokens ? std::optional(static_cast<double>(tokens->tokens) * 1e9 / step->step.mean) : std::nullopt;
}

bool RunFigures::differsInProfiler(const RunFigures& other) const {
    return !std::ranges::equal(profiler, other.profiler, [](const QString& own, const QString& theirs) {
        return own.isEmpty() || theirs.isEmpty() || own == theirs;
    });
}

RunFigures figuresOf(const Dataset& data, const RunReading& reading, Progress& progress) {
    const Filter& scope = reading.scope;
    RunFigures figures{stepSpreadOf(data, scope), stepTokensOf(data, scope.steps), meanMfu(data, scope, progress)};
    for (const Rank& rank : data.profile().ranks)
        if (scope.hasRank(rank.id))
            figures.peakMemory = std::max(figures.peakMemory, peakMemory(rank, scope));
    const std::vector<Rank>& ranks = data.profile().ranks;
    if (const auto first = std::ranges::find_if(ranks, [](const Rank& rank) { return rank.kernels.size() > 0; });
        first != ranks.end()) {
        figures.kernelTypes = kernelTypesOf(data, *first);
        figures.profiler = profilerOf(first->info);
    }
    const Advice advice = advise(data, scope, *reading.settings, &progress);
    const auto top = std::ranges::find_if(advice.findings,
                                          [](const Finding& finding) { return finding.severity != Severity::Note; });
    if (top != advice.findings.end()) {
        figures.findingId = top->id;
        figures.finding = top->title;
    } else {
        figures.finding = whyNoTopFinding(advice);
    }
    return figures;
}

QString methodOf(const RunReading& reading) {
    const LoadOptions& load = reading.load;
    const auto& version = reading.settings->cannVersion;
    const Progress uncancelled;
    QByteArray all;
    QDataStream stream(&all, QIODevice::WriteOnly);
    stream << runningProgram() << reading.settings->rules.digest << (version ? version->text() : QString())
           << static_cast<int>(load.source) << load.trace.stepMarker << load.givenPeak.chip
           << load.givenPeak.teraflops.value_or(0) << formatLayout(load.givenLayout)
           << (load.graphCapture.isEmpty() ? QString()
                                           : load.graphCapture + stampOfTree(load.graphCapture, uncancelled))
           << formatRanges(reading.scope.ranks) << formatRanges(reading.scope.steps);
    return QString::fromLatin1(QCryptographicHash::hash(all, QCryptographicHash::Sha256).first(12).toHex());
}

} // namespace npulens

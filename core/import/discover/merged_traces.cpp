#include "core/import/discover/merged_traces.h"

#include "core/import/discover/unpack.h"
#include "core/import/trace/exported_trace.h"
#include "core/import/trace/gpu_trace.h"

#include <QRegularExpression>

namespace npulens {
namespace {

/// Empty for the trace of one rank, which shows at its first events.
std::set<QString> rankLabelsOf(const QString& trace, const Progress& progress) {
    static const QRegularExpression labelled(R"re("pid"\s*:\s*"(\[[A-Z]+\d{1,6}(?:-[A-Z]+\d{1,6}){0,7}\] ))re");
    const qint64 firstEvents = traceHeaderSize(trace).value_or(0) + (64 << 10);
    std::set<QString> labels;
    scanFile(trace, [&](const QByteArray& block, qint64 offset) {
        progress.throwIfCancelled();
        if (block.contains("\"["))
            for (const QRegularExpressionMatch& match : labelled.globalMatch(QString::fromLatin1(block)))
                labels.insert(match.captured(1));
        return !labels.empty() || offset + block.size() < firstEvents;
    });
    return labels;
}

/// The tensor-parallel numbers are the ranks if they differ. Otherwise ranks count through them, then through the
/// stages, then through the replicas.
std::map<std::int64_t, QString> labelsByRank(const std::set<QString>& labels) {
    const auto numberIn = [](const QString& label, const char* kind) -> std::int64_t {
        return QRegularExpression(QString(kind) + R"((\d+))").match(label).captured(1).toLongLong();
    };
    std::map<std::int64_t, QString> ranks;
    std::set<std::tuple<std::int64_t, std::int64_t, std::int64_t, QString>> ordered;
    for (const QString& label : labels) {
        ranks.emplace(numberIn(label, "TP"), label);
        ordered.emplace(numberIn(label, "DP"), numberIn(label, "PP"), numberIn(label, "TP"), label);
    }
    if (ranks.size() == labels.size())
        return ranks;
    ranks.clear();
    for (const auto& place : ordered)
        ranks.emplace(std::ssize(ranks), std::get<QString>(place));
    return ranks;
}

/// Empty unless the capture is a trace that we exported.
std::vector<Capture> ranksOfExcerpt(const Capture& whole) {
    std::vector<Capture> parts;
    if (!whole.info.isForeignTrace)
        return parts;
    const QString path = whole.files.begin()->second.first();
    for (const auto& [rank, label] : exported_trace::labelsOfRanks(path)) {
        Capture& part = parts.emplace_back(whole);
        part.info.rank = rank;
        part.info.traceLabel = label;
    }
    if (!parts.empty())
        parts.front().diagnostics.push_back(
            {"excerpt", Diagnostic::Level::Warning, path,
             Text::tr("This trace is an exported excerpt. Kernels at its edges are truncated, and it has no steps, "
                      "shapes or communication tables."),
             Text::tr("For the job's figures, open the capture that it came from.")});
    return parts;
}

} // namespace

std::vector<Capture> splitMergedTraces(std::vector<Capture> neighbours, const Progress& progress) {
    std::vector<Capture> captures;
    std::vector<std::pair<Capture, std::set<QString>>> merged;
    std::vector<Capture> excerpts;
    for (Capture& capture : neighbours) {
        if (std::vector<Capture> parts = ranksOfExcerpt(capture); !parts.empty()) {
            std::ranges::move(parts, std::back_inserter(excerpts));
            continue;
        }
        std::set<QString> labels;
        if (capture.files.size() == 1 && capture.has(FileKind::FrameworkTrace))
            labels = rankLabelsOf(capture.files[FileKind::FrameworkTrace].first(), progress);
        if (labels.empty())
            captures.push_back(std::move(capture));
        else
            merged.emplace_back(std::move(capture), std::move(labels));
    }
    const std::ptrdiff_t ownTraces = std::ssize(captures);
    for (const auto& [whole, labels] : merged) {
        bool isNoted = false;
        for (const auto& [rank, label] : labelsByRank(labels)) {
            Capture part = whole;
            part.info.rank = rank;
            part.info.traceLabel = label;
            const auto last = captures.begin() + ownTraces;
            const auto own = std::find_if(captures.begin(), last, [&part](const Capture& other) {
                return other.info.rank == part.info.rank && other.has(FileKind::FrameworkTrace) &&
                       timeBetween(other.time, part.time).value_or(0) < gapBetweenRuns;
            });
            if (own == last)
                captures.push_back(std::move(part));
            else if (!std::exchange(isNoted, true))
                own->diagnostics.push_back(
                    {"merged-trace", Diagnostic::Level::Note, part.files[FileKind::FrameworkTrace].first(),
                     Text::tr("This trace merges several ranks. The per-rank traces beside it are read instead."),
                     Text::tr("To see another, open its file.")});
        }
    }
    std::ranges::move(excerpts, std::back_inserter(captures));
    return captures;
}

} // namespace npulens

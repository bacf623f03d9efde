#include "core/import/assemble/rank_loader.h"

#include "core/base/parallel.h"
#include "core/import/assemble/completeness.h"
#include "core/import/assemble/marked_communication.h"
#include "core/import/assemble/rank_tables.h"
#include "core/import/digest/column_file.h"
#include "core/import/digest/digest_folder.h"
#include "core/import/digest/rank_digest.h"
#include "core/model/device_use.h"

namespace npulens {

RankLoader::RankLoader(Capture capture, Rank rank, const LoadOptions& options, StringPool& strings, StackTree& stacks,
                       Progress& progress)
    : m_files(std::move(capture), options, strings, stacks, progress), m_rank(std::move(rank)) {}

qint64 RankLoader::digestBytes() const {
    return QFileInfo(m_files.pathsOf(FileKind::Digest).first()).size();
}

qint64 RankLoader::kernelBytes() const {
    // About what the kernels take as text.
    constexpr qint64 deflation = 8;
    return isDigest() ? digestBytes() * deflation : m_files.bytesOf(m_files.sourcesOf(&Reader::kernels));
}

qint64 RankLoader::tableBytes() const {
    if (isDigest())
        return digestBytes();
    const auto textOf = [this](auto data) {
        CaptureFiles::Readers sources = m_files.sourcesOf(data);
        std::erase_if(sources, std::mem_fn(&Reader::isDatabase));
        return m_files.bytesOf(sources);
    };
    return kernelBytes() + textOf(&Reader::calls) + textOf(&Reader::links);
}

qint64 RankLoader::launchBytes() const {
    CaptureFiles::Readers memory = m_files.sourcesOf(&Reader::memory);
    // A database counts once, for its launches.
    std::erase_if(memory, std::mem_fn(&Reader::isDatabase));
    return m_files.bytesOf(m_files.sourcesOf(&Reader::launches)) + m_files.bytesOf(memory) +
           m_files.bytesOf(m_files.sourcesOf(&Reader::memoryBlocks));
}

void RankLoader::loadDigest(bool savesMemory) {
    const QString path = m_files.pathsOf(FileKind::Digest).first();
    m_rank.launchData = LaunchData::NoTrace;
    try {
        StoredRank stored =
            readDigest(path, m_files.capture().digestStamps, m_files.options(), savesMemory, m_files.context());
        if (stored.rank.id != m_rank.id)
            throw outdatedDigest(path);
        m_rank = std::move(stored.rank);
        m_digestedMarks = std::move(stored.marks);
        std::ranges::move(stored.diagnostics, std::back_inserter(m_files.diagnostics()));
    } catch (const Error& error) {
        if (error.diagnostic().code == newerDigestCode)
            throw;
        m_files.report(error, path);
    }
    m_files.context().progress.advance(digestBytes());
}

void RankLoader::loadTables(bool savesMemory) {
    if (isDigest())
        return loadDigest(savesMemory);
    m_files.stampFiles();
    readStepsAndCommunication(m_files, m_rank);
    // Without calls, the kernels are what shows a pipeline.
    if (!savesMemory || m_rank.stepTimes.empty() || !m_rank.calls)
        m_kernelSource = readKernelTable(m_files, m_rank);
    m_rank.profilerSteps = !m_rank.stepTimes.empty() || !m_rank.startTimesUsable
                               ? m_rank.stepTimes
                               : deriveStepTimes(m_rank.kernels, m_files.context().strings);
    m_rank.files = m_files.filesRead();
}

void RankLoader::loadLaunches(const StepPlacer& placeInSteps) {
    if (isDigest()) {
        if (m_digestedMarks)
            loadSteps(*m_digestedMarks, placeInSteps);
        return;
    }
    m_rank.launchData = LaunchData::NoTrace;
    // At Level_none, the communication is among the host's ranges.
    if (!m_files.options().forClusterOutput || m_rank.stepTimes.empty() || m_rank.info.level == "Level_none") {
        const StepMarks marks =
            m_rank.startTimesUsable ? m_hostSide.read(m_files, m_kernelSource, m_rank) : StepMarks();
        if (!m_rank.hasKernelTable)
            readKernelsFromTaskList(m_files, m_rank);
        if (m_rank.kernels.size() == 0)
            readKernelTotals(m_files, m_rank);
        readMemoryTables(m_files, m_rank);
        loadSteps(marks, placeInSteps);
    }
    m_files.reportChangedFiles();
    m_rank.files = m_files.filesRead();
}

void RankLoader::loadSteps(const StepMarks& marks, const StepPlacer& placeInSteps) {
    const std::vector<StepTime> recorded = m_rank.stepTimes;
    Diagnostics ofSteps;
    placeInSteps(m_rank, marks, m_files.context().strings, ofSteps);
    if (!recorded.empty() && m_rank.markerSteps.empty())
        m_files.reportIfIncomplete(m_kernelSource, stepsWithoutKernels(m_rank.kernels, recorded));
    std::ranges::move(ofSteps, std::back_inserter(m_files.diagnostics()));
    if (const QString& marker = m_files.options().trace.stepMarker;
        !marker.isEmpty() && m_rank.markerSteps.empty() && m_rank.kernels.size() > 0)
        m_files.diagnostics().push_back(
            {"no-step-marker", Diagnostic::Level::Warning, m_rank.folder,
             Text::tr("No host operator, function or MSTX range named \"%1\" could be linked to kernels, so the steps "
                      "are those of the capture, if it has any.")
                 .arg(marker),
             Text::tr("Give its name, a prefix, or a pattern with * and ?. Names are case-sensitive.")});
    if (hasOnlyMarkedCommunication(m_rank, m_files.context().strings))
        m_rank.stepTimes = m_rank.profilerSteps = {};
}

void forEachWithinMemory(const std::vector<qint64>& bytes, const std::function<void(std::size_t)>& load) {
    // Bounds the events that are in memory at once. A larger trace is loaded alone, and keeps all cores busy by itself.
    constexpr qint64 bytesAtOnce = 128 << 20;
    for (std::size_t first = 0, last = 0; first < bytes.size(); first = last) {
        qint64 sum = bytes[last++];
        while (last < bytes.size() && (sum += bytes[last]) <= bytesAtOnce)
            ++last;
        parallelFor(last - first, [&](std::size_t index, std::size_t) { load(first + index); });
    }
}

} // namespace npulens

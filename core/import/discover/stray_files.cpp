#include "core/import/discover/stray_files.h"

#include "core/import/database/database_kernels.h"
#include "core/import/discover/file_choice.h"
#include "core/import/discover/first_times.h"

#include <algorithm>

namespace npulens {
namespace {

/// Another rank of the job has kernels at the same time, so their durations must agree too.
bool holdsOtherKernels(const Database& database, const std::vector<Kernel>& kernels) {
    // A spreadsheet rounds starts to 10 us, and older exports round durations to 1 us.
    constexpr Ns startTolerance = 10'000;
    constexpr Ns durationTolerance = 1000;
    const auto [earliest, latest] = std::ranges::minmax(kernels, {}, &Kernel::start);
    std::set<std::size_t> found;
    const auto match = [&](const SqlRow& row) {
        for (std::size_t index = 0; index < kernels.size(); ++index)
            if (row.id(1) != noId && std::abs(row.id(0) - kernels[index].start) <= startTolerance &&
                std::abs(row.id(1) - row.id(0) - kernels[index].duration) <= durationTolerance)
                found.insert(index);
    };
    const QString window =
        QString("startNs BETWEEN %1 AND %2").arg(earliest.start - startTolerance).arg(latest.start + startTolerance);
    for (const char* table : {"TASK", "COMMUNICATION_OP"})
        database.forEachRow(table, {"startNs", "endNs"}, match, window);
    if (found.size() * 2 >= kernels.size())
        return false;
    bool hasKernels = false;
    database.forEachRow("COMPUTE_TASK_INFO", {"globalTaskId"}, [&](const SqlRow&) { hasKernels = true; });
    return hasKernels;
}

/// The capture's own record of its end can show that the database is the visitor.
bool isFartherFromEnd(const Database& database, const Kernel& ofTable, std::optional<Ns> end) {
    constexpr Ns tolerance = 60'000'000'000;
    CaptureInfo info;
    readDatabaseInfo(database, info);
    return end && info.endTime && std::abs(*info.endTime - *end) > std::abs(ofTable.start - *end) + tolerance;
}

class StrayFiles {
public:
    StrayFiles(Capture& capture, QString chosen) : m_capture(capture), m_chosen(std::move(chosen)) {}

    void dropRenamedTable(FileKind table) {
        const auto isBetter = [&](FileKind other) {
            return m_capture.has(other) && (isDatabase(other) || isNamed(other));
        };
        if (!m_capture.has(table) || isNamed(table))
            return;
        const std::array sources{FileKind::KernelDetails, FileKind::OpSummary, FileKind::FrameworkDatabase,
                                 FileKind::MsprofDatabase};
        if (std::ranges::any_of(sources, isBetter) || isForeignToTrace(table, FileKind::FrameworkTrace) ||
            isForeignToTrace(table, FileKind::MsprofTrace))
            drop([table](FileKind kind) { return kind == table; });
    }

    void settle(FileKind table, FileKind database) {
        if (!m_capture.has(table) || !m_capture.has(database))
            return;
        try {
            const std::vector<Kernel> kernels = firstKernelsOf(pathOf(table));
            const Database opened(pathOf(database));
            if (kernels.empty() || !holdsOtherKernels(opened, kernels))
                return;
            const QString folder = QFileInfo(pathOf(table)).path();
            if (isChosen(table) || !isNamed(database) ||
                isFartherFromEnd(opened, kernels.front(), m_capture.time.ended))
                drop([database](FileKind kind) { return kind == database || kind == FileKind::AnalysisDatabase; });
            else
                // The text files beside the table may have come with it.
                drop([&](FileKind kind) {
                    return !isDatabase(kind) && !isDescription(kind) && QFileInfo(pathOf(kind)).path() == folder;
                });
        } catch (const Error&) {
            // The database's own reader reports it.
        }
    }

    /// A step table has no clock to check. A text export never consists of it alone.
    void dropLoneStepTable() {
        const auto isOfTextExport = [](const auto& entry) {
            return familyOf(entry.first) == FileKind::KernelDetails ||
                   familyOf(entry.first) == FileKind::FrameworkTrace;
        };
        if (m_capture.has(FileKind::AnalysisDatabase) && m_capture.has(FileKind::FrameworkDatabase) &&
            std::ranges::none_of(m_capture.files, isOfTextExport))
            drop([](FileKind kind) { return kind == FileKind::StepTimes; });
    }

private:
    QString pathOf(FileKind kind) const { return m_capture.files.at(kind).first(); }
    bool isNamed(FileKind kind) const { return recogniseByName(pathOf(kind)).has_value(); }
    bool isChosen(FileKind kind) const { return m_capture.files.at(kind).contains(m_chosen); }

    bool isForeignToTrace(FileKind table, FileKind trace) const {
        if (!m_capture.has(trace))
            return false;
        const std::vector<Kernel> kernels = firstKernelsOf(pathOf(table));
        const auto ofTable = kernels.empty() ? std::nullopt : ifCalendarTime(kernels.front().start);
        const auto ofTrace = timeOfTrace(pathOf(trace));
        return ofTable && ofTrace && std::abs(*ofTable - *ofTrace) > gapBetweenRuns;
    }

    void drop(const std::function<bool(FileKind)>& isStray) {
        std::erase_if(m_capture.files, [&](const auto& entry) {
            const bool goes = isStray(entry.first) && !isChosen(entry.first);
            if (goes)
                m_capture.diagnostics.push_back(strayFile(entry.second.first()));
            return goes;
        });
    }

    Capture& m_capture;
    QString m_chosen;
};

} // namespace

Diagnostic strayFile(const QString& path) {
    return {"stray-file", Diagnostic::Level::Warning, path,
            Text::tr("This file does not seem to belong to the capture, so the capture's own files are read instead."),
            Text::tr("To see it, open the file itself.")};
}

void dropStrayFiles(Capture& capture, const std::optional<ProfileFile>& chosenFile) {
    StrayFiles strays(capture, chosenFile ? chosenFile->path : QString());
    for (const FileKind table : {FileKind::KernelDetails, FileKind::OpSummary}) {
        strays.dropRenamedTable(table);
        strays.settle(table, FileKind::FrameworkDatabase);
        // The framework's own table is not checked against the msprof capture inside it.
        const bool isFrameworks =
            capture.has(table) && capture.files[table].first().contains("/ASCEND_PROFILER_OUTPUT/");
        if (!isFrameworks)
            strays.settle(table, FileKind::MsprofDatabase);
    }
    strays.dropLoneStepTable();
}

} // namespace npulens

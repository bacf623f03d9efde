#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/file_kind.h"
#include "core/import/tables/csv_readers.h"
#include "core/io/database.h"

namespace npulens {

/// What a read function is given. It throws Error if the files yield nothing.
struct ReadRequest {
    const QStringList& paths; ///< The slices of one export, unpacked.
    const LoadOptions& options;
    ReadContext context;
    CaptureInfo& info; ///< Receives what the file says about the capture itself.
    /// The kernel table, if it was read from these same files.
    const KernelTable* ownKernels = nullptr;
};

/// How a format gives one kind of data. Of a capture's files, that with the lowest `order` is tried first.
template <typename Data>
struct Supply {
    int order = 0;
    Data (*read)(const ReadRequest&) = nullptr;
};

/// One file format.
struct Reader {
    enum class Role : std::uint8_t {
        Measurements,
        Description, ///< Of the capture; it holds no measurement.
        Summary,     ///< Part of a cluster summary, which SummaryLoader reads.
    };

    FileKind kind{};
    /// The file's name in lower case, without slice number and time stamp. One that begins with "^" is a regular
    /// expression, whose first group captures the rank.
    const char* name = nullptr;
    Role role = Role::Measurements;
    /// Set if another format holds the same data. That format then represents both when files are chosen.
    std::optional<FileKind> family;

    // How to know a renamed file. The first entry of the table that accepts it wins.
    bool (*knowsHeader)(const CsvHeader&) = nullptr;
    bool (*knowsJson)(const QByteArray& head) = nullptr;
    bool (*knowsDatabase)(const Database&) = nullptr;

    Supply<RecordedKernels> kernels;
    Supply<std::vector<DeviceTask>> tasks; ///< They label the kernels, or stand in for them.
    Supply<KernelTable> totals;            ///< By type, for a capture that has no kernels.
    Supply<std::vector<StepTime>> stepTimes;
    Supply<CallTable> calls;
    Supply<LinkRecords> links;
    Supply<LaunchEvents> launches;
    Supply<MemoryUse> memory; ///< The allocator's levels, with the two below where the file has them.
    Supply<std::vector<MemoryBlock>> memoryBlocks;
    Supply<std::vector<ComponentMemory>> moduleMemory;
    Supply<CaptureInfo> info; ///< Only for a load that reads no kernels.

    bool isDatabase() const { return std::string_view(name).find(".db") != std::string_view::npos; }
};

/// Every format that can be read.
const std::vector<Reader>& readers();
const Reader& readerOf(FileKind kind);

} // namespace npulens

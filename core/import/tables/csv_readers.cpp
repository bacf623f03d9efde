#include "core/import/tables/csv_readers.h"

#include "core/import/tables/column_keys.h"
#include "core/import/tables/kernel_labels.h"
#include "core/io/slices.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace npulens {
namespace {

using Names = std::initializer_list<const char*>;
const Names nameTitles = {"name", "opname"};
const Names startTitles = {"starttime", "taskstarttime"};
const Names durationTitles = {"duration", "taskduration"};
const Names coreTitles = {"acceleratorcore", "tasktype"};
const Names typeTitles = {"type", "optype"};

/// Reads the rows of one kernel table into `m_result`.
class KernelRows {
public:
    KernelRows(const QString& path, RecordedKernels& result, ReadContext context)
        : m_csv(path, isKernelHeader, "Name, Type, Start Time(us), Duration(us)", context), m_result(result),
          m_intern(context.strings), m_labels(context.strings) {
        const auto addText = [this](StringId Kernel::*field, Names titles) {
            m_texts.emplace_back(field, m_csv.column(titles));
        };
        addText(&Kernel::name, nameTitles);
        addText(&Kernel::type, typeTitles);
        addText(&Kernel::core, coreTitles);
        addText(&Kernel::inputDtypes, {"inputdatatypes"});
        addText(&Kernel::outputDtypes, {"outputdatatypes"});
        addText(&Kernel::inputShapes, {"inputshapes"});
        addText(&Kernel::outputShapes, {"outputshapes"});
        addText(&Kernel::inputFormats, {"inputformats"});
        addText(&Kernel::outputFormats, {"outputformats"});
        m_ids = {{&Kernel::step, m_step},
                 {&Kernel::device, m_device},
                 {&Kernel::stream, m_csv.column({"streamid"})},
                 {&Kernel::graph, m_csv.column({"modelid"})},
                 {&Kernel::blocks, m_csv.column({"blocknum", "blockdim"})},
                 {&Kernel::mixBlocks, m_csv.column({"mixblocknum", "mixblockdim"})}};

        QHash<QString, int> pipes;
        for (int index = 0; index < m_csv.header().titles().size(); ++index)
            if (const QString pipe = pipeOfCounter(m_csv.header().titles()[index]); !pipe.isEmpty())
                pipes.insert(pipe, index);
        for (auto pipe = pipes.cbegin(); pipe != pipes.cend(); ++pipe) {
            QList<float>& values = result.kernels.pipeRatios[pipe.key()];
            values.resize(result.kernels.size(), missing);
            m_ratios.emplace_back(&values, CsvColumn{pipe.value()});
        }
    }

    void read(bool withAllColumns) {
        if (withAllColumns)
            findOtherColumns();
        m_csv.passOverTheRest();
        m_csv.forEachRow([this] { return readRow(); });
    }

private:
    struct OtherColumn {
        RecordedColumn* values;
        CsvColumn column;
        bool isId;
    };

    /// In thousandths of a percent. The profiler assumes a frequency, so a little over 100 % is no fault.
    static constexpr std::int64_t mostCubeUse = 200'000;
    static constexpr float missing = std::numeric_limits<float>::quiet_NaN();

    void findOtherColumns() {
        std::set<int> known{m_start.index, m_duration.index, m_shapeState.index};
        for (const auto& [field, column] : m_texts)
            known.insert(column.index);
        for (const auto& [field, column] : m_ids)
            known.insert(column.index);
        QHash<QString, int> uses;
        for (int index = 0; index < m_csv.header().titles().size(); ++index) {
            if (known.contains(index))
                continue;
            ColumnKey name = keyOfTitle(m_csv.header().titles()[index]);
            const bool isId = name.key.endsWith("_id");
            if (const int use = ++uses[name.key]; use > 1)
                name.key.insert(name.key.size() - (name.timeScale ? 3 : 0), '_' + QString::number(use));
            m_others.push_back({&m_result.kernels.recorded[name.key], {index, name.timeScale}, isId});
        }
    }

    RecordedValue valueOf(const OtherColumn& other) {
        const std::string_view cell = m_csv.text(other.column);
        if (cell.empty())
            return {};
        if (other.column.timeScale) {
            if (const auto time = m_csv.time(other.column))
                return *time;
        } else if (std::ranges::all_of(cell.substr(cell.front() == '-' ? 1 : 0), isDigit)) {
            // Digits that overflow are a hash, and stay text.
            if (const auto integer = parseInteger(cell))
                return other.isId && idOrNone(integer) == noId ? RecordedValue() : *integer;
        } else if (const auto real = m_csv.real(other.column); real && std::isfinite(*real)) {
            return *real;
        }
        return m_intern(unquoted(cell));
    }

    bool readRow() {
        const auto duration = m_csv.time(m_duration);
        const auto start = duration ? startTime() : std::nullopt;
        if (!start || !duration || !isPlausibleInterval(*start, *duration) || m_csv.isGarbled(m_step) ||
            m_csv.isGarbled(m_device))
            return false;
        Kernel kernel{.start = *start, .duration = *duration};
        for (const auto& [field, column] : m_texts)
            kernel.*field = m_intern(m_csv.text(column));
        for (const auto& [field, column] : m_ids)
            kernel.*field = m_csv.id(column);
        kernel.shapeState = shapeStateOf(m_csv.text(m_shapeState));
        kernel.hasSoundCounters =
            std::ranges::all_of(m_coreTimes,
                                [&](CsvColumn column) {
                                    return isPossibleCoreTime(static_cast<double>(m_csv.time(column).value_or(0)),
                                                              *duration);
                                }) &&
            m_csv.number(m_cubeUse, 3).value_or(0) <= mostCubeUse;
        kernel.cube = cubeCounters();
        m_labels.normalise(kernel);
        m_result.kernels.append(kernel);
        for (const auto& [values, column] : m_ratios) {
            const auto millionths = m_csv.number(column, 6);
            values->append(millionths ? static_cast<float>(*millionths) / 1e6F : missing);
        }
        for (const OtherColumn& other : m_others)
            other.values->set(m_result.kernels.size() - 1, valueOf(other));
        return true;
    }

    CubeCounters cubeCounters() const {
        const auto figure = [](std::optional<std::int64_t> value) { return static_cast<float>(value.value_or(0)); };
        CubeCounters counters{.cycles = figure(m_csv.number(m_cubeCycles)), .usesHf32 = m_csv.text(m_hf32) == "YES"};
        if (counters.cycles > 0) {
            counters.time = figure(m_csv.time(m_coreTimes[0]));
            counters.occupancy = figure(m_csv.number(m_cubeUse, 3)) / 1e5F;
            counters.flops = figure(m_csv.number(m_cubeFlops));
        }
        return counters;
    }

    std::optional<Ns> startTime() {
        if (!m_start) {
            m_result.startTimesUsable = false;
            return 0;
        }
        // A spreadsheet writes 1.73641E+15, which has lost everything below hours.
        constexpr std::size_t digitsOfMicroseconds = 16;
        if (m_csv.text(m_start).find_first_of("eE") <= digitsOfMicroseconds && m_csv.number(m_start))
            m_result.startTimesUsable = false;
        if (m_start.timeScale)
            return m_csv.time(m_start);

        // Old tables name no unit. An epoch time shows it by its size; any other could be either.
        const auto value = m_csv.number(m_start);
        if (value && *value >= 1'000'000'000'000'000 && *value < 4'000'000'000'000'000)
            return m_csv.time(m_start);
        if (value && *value < 1'000'000'000'000'000'000)
            m_result.startTimesUsable = false;
        return value;
    }

    CsvTable m_csv;
    RecordedKernels& m_result;
    StringInterner m_intern;
    KernelLabels m_labels;
    CsvColumn m_start = m_csv.column(startTitles);
    CsvColumn m_step = m_csv.column({"stepid"});
    CsvColumn m_device = m_csv.column({"deviceid"});
    CsvColumn m_duration = m_csv.column(durationTitles);
    CsvColumn m_shapeState = m_csv.column({"opstate"});
    std::array<CsvColumn, 2> m_coreTimes{m_csv.header().find({"aicoretime", "aictotaltime"}),
                                         m_csv.header().find({"aivtime", "aivtotaltime"})};
    CsvColumn m_cubeUse = m_csv.header().find({"cubeutilization"});
    CsvColumn m_cubeCycles = m_csv.header().find({"aictotalcycles", "totalcycles"});
    CsvColumn m_cubeFlops = m_csv.header().find({"aiccubefops", "cubefops"});
    CsvColumn m_hf32 = m_csv.header().find({"hf32eligible"});
    std::vector<std::pair<StringId Kernel::*, CsvColumn>> m_texts;
    std::vector<std::pair<std::int64_t Kernel::*, CsvColumn>> m_ids;
    std::vector<std::pair<QList<float>*, CsvColumn>> m_ratios;
    std::vector<OtherColumn> m_others;
};

/// A spreadsheet keeps 15 digits, which leaves steps of 10 us in an epoch time, and durations as they were.
bool startsWereRounded(const KernelTable& kernels) {
    constexpr qsizetype beyondChance = 10;
    constexpr Ns sixteenDigitsOfMicroseconds = 1'000'000'000'000'000'000;
    return kernels.size() >= beyondChance &&
           std::ranges::all_of(kernels.start,
                               [](Ns start) { return start >= sixteenDigitsOfMicroseconds && start % 10'000 == 0; }) &&
           std::ranges::any_of(kernels.duration, [](Ns duration) { return duration % 1000 != 0; });
}

/// As when two exports were pasted together.
void dropRepeatedKernels(KernelTable& kernels, const QString& file, Diagnostics& diagnostics) {
    if (std::adjacent_find(kernels.start.cbegin(), kernels.start.cend()) == kernels.start.cend())
        return;
    std::vector<qsizetype> kept;
    std::set<std::tuple<Ns, StringId, std::int32_t, std::int32_t>> atThisTime;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (row > 0 && kernels.start.at(row) != kernels.start.at(row - 1))
            atThisTime.clear();
        if (atThisTime
                .emplace(kernels.duration.at(row), kernels.name.at(row), kernels.device.at(row), kernels.stream.at(row))
                .second)
            kept.push_back(row);
    }
    const qsizetype repeats = kernels.size() - std::ssize(kept);
    if (repeats == 0)
        return;
    kernels = kernels.only(kept);
    diagnostics.push_back(
        {"repeated-rows", Diagnostic::Level::Warning, file,
         Text::tr("Duplicate rows left out (same name, stream, start and duration): %1.").arg(repeats),
         Text::tr("Use the file as the profiler wrote it."), 0, -1, repeats});
}

} // namespace

bool isKernelHeader(const CsvHeader& header) {
    // The memory and operator tables have a name and a duration too.
    return header.find(nameTitles) && header.find(durationTitles) &&
           (header.find(coreTitles) || (header.find(typeTitles) && header.find(startTitles)));
}

bool isTaskListHeader(const CsvHeader& header) {
    return header.find({"kerneltype"}) && header.find({"taskstart"}) && header.find({"tasktime"});
}

RecordedKernels readKernelCsv(const QStringList& paths, bool withAllColumns, ReadContext context) {
    RecordedKernels result;
    readSlices(paths, context.diagnostics,
               [&](const QString& path) { KernelRows(path, result, context).read(withAllColumns); });
    result.kernels.finish();
    result.startTimesUsable = result.startTimesUsable && !startsWereRounded(result.kernels);
    if (result.startTimesUsable)
        dropRepeatedKernels(result.kernels, paths.first(), context.diagnostics);
    else
        context.diagnostics.push_back(
            {"unusable-start-times", Diagnostic::Level::Warning, paths.first(),
             Text::tr("The start times are missing, have no unit, or were rounded by a spreadsheet. Counts and "
                      "durations are valid, but stacks, overlap and idle time cannot be derived."),
             Text::tr("Use the file as the profiler wrote it.")});
    return result;
}

std::vector<DeviceTask> readTaskListCsv(const QStringList& paths, ReadContext context) {
    std::vector<DeviceTask> tasks;
    StringInterner intern(context.strings);
    readSlices(paths, context.diagnostics, [&](const QString& path) {
        CsvTable csv(path, isTaskListHeader, "kernel_type, task_start(us), task_time(us)", context);
        const CsvColumn name = csv.column({"kernelname"});
        const CsvColumn type = csv.column({"kerneltype"});
        const CsvColumn startColumn = csv.column({"taskstart"});
        const CsvColumn durationColumn = csv.column({"tasktime"});
        const CsvColumn stream = csv.column({"streamid"});
        const CsvColumn device = csv.column({"deviceid"});
        csv.passOver({"taskid", "taskstop"});
        csv.forEachRow([&] {
            if (!isKernelTask(csv.text(name), csv.text(type)))
                return true;
            const auto start = csv.time(startColumn);
            const auto duration = csv.time(durationColumn);
            if (!start || !duration || !isPlausibleInterval(*start, *duration))
                return false;
            tasks.push_back({.start = *start,
                             .duration = *duration,
                             .name = intern(csv.text(name)),
                             .core = intern(csv.text(type)),
                             .device = csv.id(device),
                             .stream = csv.id(stream)});
            return true;
        });
    });
    return tasks;
}

} // namespace npulens

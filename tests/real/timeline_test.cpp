#include "core/analyses/flame/flame.h"
#include "core/analyses/host/host_time.h"
#include "core/analyses/memory/memory_tables.h"
#include "core/analyses/timeline/range_tables.h"
#include "core/query/rank_scope.h"
#include "tests/real/shared_data.h"

namespace npulens {

class RealTimelines : public WithSharedData {
protected:
    static QString folder() { return shared("profiles/torch-text-l2/rank0_ascend_pt"); }
    static auto rowsOf(const QString& name) { return parseCsv(readFile(folder() + "/ASCEND_PROFILER_OUTPUT/" + name)); }
};

TEST_F(RealTimelines, LanesAddUpToTheStepTableAndTheFlameToTheKernels) {
    const Dataset data = openProfile(folder());
    const ShownRank rank = shownRank(data);
    std::map<LaneKind, double> sums;
    for (const Lane& lane : rank.timeline->lanes)
        for (const SliceRow& row : lane.rows)
            for (const Slice& slice : row)
                sums[lane.key.kind] += static_cast<double>(slice.duration()) / 1000;
    const auto step = rowsOf("step_trace_time.csv").at(0);
    EXPECT_NEAR(sums[LaneKind::Compute], step["Computing"].toDouble(), 0.1);
    EXPECT_NEAR(sums[LaneKind::ExposedCommunication], step["Communication(Not Overlapped)"].toDouble(), 0.1);
    EXPECT_NEAR(sums[LaneKind::Idle], step["Free"].toDouble(), 0.1);

    Ns total = 0;
    for (const auto& kernel : rowsOf("kernel_details.csv"))
        total += std::llround(kernel["Duration(us)"].toDouble() * 1000);
    for (const FlameSource source : {FlameSource::Stack, FlameSource::Module})
        for (const bool bottomUp : {false, true})
            EXPECT_EQ(deviceFlame(data, selectKernels(data, {}), {source, bottomUp}).total(), total);
}

TEST_F(RealTimelines, EveryCounterSampleAndCopyIsInALane) {
    const char* script = R"(
import json, sqlite3, sys
events = json.load(open(sys.argv[1] + '/ASCEND_PROFILER_OUTPUT/trace_view.json'))
print(sum(e['ph'] == 'C' and e['name'] != 'AI Core Freq' for e in events))
file = sqlite3.connect(f'file:{sys.argv[2]}/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db?immutable=1', uri=True)
values = {'HBM': 1, 'LLC': 2, 'ACC_PMU': 4, 'SOC_BANDWIDTH_LEVEL': 2, 'NPU_MEM': 2}
print(sum(count * file.execute(f'SELECT count(*) FROM {table}').fetchone()[0] for table, count in values.items()))
print(sum(e.get('args', {}).get('data size(Byte)', 0) for e in events if e['name'] == 'MEMCPY_ASYNC'))
)";
    const QString database = shared("profiles/torch-db-l2/rank0_ascend_pt");
    const QByteArrayList expected = runProgram("python3", {"-c", script, folder(), database}).output.split('\n');
    const auto samplesOf = [](const Dataset& data) {
        const ShownRank rank = shownRank(data);
        std::int64_t count = 0;
        for (const Lane& lane : rank.timeline->lanes)
            if (lane.key.kind == LaneKind::Counter && data.text(lane.key.family) != "NPU MODULE MEM")
                count += std::ssize(lane.levels.samples());
        return count;
    };
    const Dataset text = openProfile(folder());
    EXPECT_EQ(samplesOf(text), expected.at(0).toLongLong());
    EXPECT_EQ(samplesOf(openProfile(database)), expected.at(1).toLongLong());
    std::int64_t bytes = 0;
    for (const std::vector<Cell>& row : rangeTables(text, {shownRank(text)}, {0, Ns{1} << 62}, Progress()).copies.rows)
        bytes += std::get<std::int64_t>(row[3]);
    EXPECT_EQ(bytes, expected.at(2).toLongLong());
}

TEST_F(RealTimelines, TheThreadOfTheStepsIsTheMainOne) {
    for (const QString& path : {folder(), shared("profiles/torch-db-l0/rank0_ascend_pt")}) {
        const Dataset data = openProfile(path);
        const ShownRank rank = shownRank(data);
        QStringList titles;
        for (const Lane& lane : rank.timeline->lanes)
            titles << english(laneTitle(data.profile(), lane));
        // Only the thread that started the profiler has Python's functions.
        for (const char* title : {"Python, main thread", "Operators, autograd thread", "Task queue, launch thread",
                                  "Compute stream", "Communication stream"})
            EXPECT_THAT(titles, Contains(title));
    }
}

TEST_F(RealTimelines, HostTablesAgreeWithTheProfilers) {
    const Dataset data = openProfile(folder());
    const auto figures = [&, rank = shownRank(data)](LaneKind kind, std::size_t column) {
        QMap<QString, double> byName;
        for (const auto& row : hostCallTable(data, data.profile().ranks[0], *rank.timeline, kind, {}).rows)
            byName[std::get<QString>(row[0]).section('@', -1)] +=
                static_cast<double>(std::get<std::int64_t>(row[column]));
        return byName;
    };
    for (const auto& [title, column] : {std::pair("Host Self Duration(us)", 2), {"Device Self Duration(us)", 6}}) {
        QMap<QString, double> expected;
        for (const auto& row : rowsOf("operator_details.csv"))
            expected[row["Name"]] += row[title].toDouble() * 1000;
        const auto found = figures(LaneKind::Operators, column);
        ASSERT_EQ(found.keys(), expected.keys());
        for (const QString& name : expected.keys())
            EXPECT_NEAR(found[name], expected[name], 100) << title << name.toStdString();
    }
    const auto counts = figures(LaneKind::Cann, 1);
    const auto totals = figures(LaneKind::Cann, 4);
    for (const auto& row : rowsOf("api_statistic.csv")) {
        EXPECT_EQ(counts[row["API Name"]], row["Count"].toDouble());
        EXPECT_NEAR(totals[row["API Name"]], row["Time(us)"].toDouble() * 1000, 100) << row["API Name"].toStdString();
    }
}

TEST_F(RealTimelines, TheMemoryPeakIsThatOfEachFile) {
    const char* script = R"(
import csv, glob, sqlite3, sys
for path in glob.glob(sys.argv[1] + '/*/*/*/memory_record.csv'):
    print(path, round(max(float(r['Total Allocated(MB)']) for r in csv.DictReader(open(path)) if r['Component'] == 'PTA+GE') * 2**20))
for path in glob.glob(sys.argv[1] + '/*/*/*/ascend_pytorch*.db'):
    print(path, *sqlite3.connect(f'file:{path}?immutable=1', uri=True).execute(
        "SELECT max(totalAllocated) FROM MEMORY_RECORD JOIN STRING_IDS ON id = component WHERE value = 'PTA+GE'").fetchone())
)";
    const QStringList lines =
        QString(runProgram("python3", {"-c", script, shared("profiles")}).output).split('\n', Qt::SkipEmptyParts);
    ASSERT_EQ(lines.size(), 14);
    for (const QString& line : lines)
        EXPECT_EQ(peakMemory(openProfile(QFileInfo(line.section(' ', 0, -2)).path()).profile().ranks.at(0), {}),
                  line.section(' ', -1).toLongLong())
            << line.toStdString();
}

} // namespace npulens

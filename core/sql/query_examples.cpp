#include "core/sql/query_examples.h"

#include "core/model/memory_snapshot.h"

namespace npulens {

QString openingQuery(const Profile& profile) {
    if (isMemorySnapshot(profile))
        return R"(SELECT line, sum("count") AS blocks, sum(bytes) AS total_bytes
FROM memory_lines
GROUP BY line
ORDER BY total_bytes DESC)";
    const auto anyRank = [&profile](const auto& has) { return std::ranges::any_of(profile.ranks, has); };
    if (anyRank([](const Rank& rank) { return rank.kernels.size() > 0; }))
        return queryExamples().front().sql;
    if (anyRank([](const Rank& rank) { return !rank.eventFiles.isEmpty(); }))
        return R"(SELECT name, count(*) AS calls, sum(self_ns) AS self_ns
FROM host_events
GROUP BY name
ORDER BY self_ns DESC)";
    if (anyRank([](const Rank& rank) { return !rank.stepTimes.empty(); }))
        return "SELECT rank, step, compute_ns, exposed_communication_ns, idle_ns\nFROM steps";
    return "SELECT *\nFROM ranks";
}

const std::vector<QueryExample>& queryExamples() {
    static const std::vector<QueryExample> examples{
        {Text::tr("Time by kernel type"),
         Text::tr("A p99 far above the median means that the type has several shapes, or that some calls are held up."),
         R"(SELECT type, count(*) AS calls, sum(duration_ns) AS total_ns,
       median(duration_ns) AS median_ns, percentile(duration_ns, 99) AS p99_ns
FROM kernels
GROUP BY type
ORDER BY total_ns DESC)"},

        {Text::tr("Kinds of work in each phase"),
         Text::tr("Backward usually takes twice as long as forward. If vector kernels take nearly as long as the "
                  "matmuls, look for fusion."),
         R"(SELECT phase, class, sum(duration_ns) AS total_ns,
       total(duration_ns) / (SELECT sum(duration_ns) FROM kernels) AS share
FROM kernels
GROUP BY phase, class
ORDER BY total_ns DESC)"},

        {Text::tr("Matmul shapes that lose the most time against peak"),
         Text::tr("Low utilisation on a large shape points to its alignment or layout. On a small one, try a larger "
                  "micro-batch or less tensor parallelism."),
         R"(SELECT type, input_shapes, count(*) AS calls,
       sum(duration_ns - at_peak_ns) AS above_peak_ns,
       sum(at_peak_ns) / sum(duration_ns) AS peak_share,
       round(sum(flops) / sum(duration_ns) / 1000, 1) AS tflop_per_s
FROM kernels
WHERE class IN ('matmul', 'attention') AND flops > 0
GROUP BY type, input_shapes
ORDER BY above_peak_ns DESC, sum(duration_ns) DESC
LIMIT 20)"},

        {Text::tr("Layers that are slower than their peers"),
         Text::tr("Identical layers should take the same time. A slower one has other shapes, more tokens for its "
                  "experts, or recomputation."),
         R"(WITH layers AS (
    SELECT rank, layer, sum(duration_ns) AS total_ns
    FROM kernels
    WHERE layer IS NOT NULL AND class != 'communication'
    GROUP BY rank, layer)
SELECT rank, layer, total_ns,
       total_ns / median(total_ns) OVER (PARTITION BY rank) AS over_median
FROM layers
ORDER BY over_median DESC
LIMIT 20)"},

        {Text::tr("Calls far slower than others of their shape"),
         Text::tr("The same work took longer here, for example because communication competed for memory bandwidth or "
                  "the clock dropped. A row links to the timeline."),
         R"(WITH usual AS (
    SELECT type, shape, median(duration_ns) AS median_ns
    FROM kernels
    WHERE class != 'communication' AND shape != ''
    GROUP BY type, shape
    HAVING count(*) >= 5)
SELECT kernel_id, rank, step, type, duration_ns - median_ns AS extra_ns, median_ns
FROM kernels JOIN usual USING (type, shape)
ORDER BY extra_ns DESC
LIMIT 20)"},

        {Text::tr("Short kernels that could be fused"),
         Text::tr("Launching such a kernel takes the host about as long as the kernel runs. Many of them in one place "
                  "are worth a fused operator or a graph."),
         R"(SELECT module, line, count(*) AS calls, sum(duration_ns) AS total_ns,
       group_concat(DISTINCT type) AS types
FROM kernels
WHERE class = 'vector' AND duration_ns < 20000
GROUP BY module, line
ORDER BY calls DESC
LIMIT 20)"},

        {Text::tr("The longest gaps between kernels"),
         Text::tr("The device was idle until this kernel. Its line shows where the host was late. A row links to the "
                  "timeline."),
         R"(SELECT kernel_id, rank, step, type, line,
       start_ns - max(end_ns) OVER earlier AS gap_ns
FROM kernels
WINDOW earlier AS (PARTITION BY rank, device ORDER BY start_ns
                   ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
ORDER BY gap_ns DESC
LIMIT 20)"},

        {Text::tr("Communication by role, with waiting and bandwidth"),
         Text::tr("To cut waiting, balance the ranks. To speed up transfers, use larger messages or better links."),
         R"(SELECT role, kind, count(*) AS calls, sum(duration_ns) AS total_ns,
       sum(wait_ns) AS wait_ns, median(bytes) AS bytes,
       round(median(1.0 * bytes / transit_ns), 1) AS gb_per_s
FROM communication
GROUP BY role, kind
ORDER BY total_ns DESC)"},

        {Text::tr("The ranks that the others wait for"),
         Text::tr("In a tp or dp group, a single rank at the top is a straggler. In pp, the top rank is on the "
                  "heaviest stage."),
         R"(SELECT last_rank, role, count(DISTINCT operation_id) AS times_last,
       sum(wait_ns) AS waited_ns
FROM communication
WHERE rank != last_rank
GROUP BY last_rank, role
ORDER BY waited_ns DESC
LIMIT 20)"},

        {Text::tr("Host operators that cost more than their kernels"),
         Text::tr("If the host takes longer than the device, the job is host-bound unless work is queued ahead. Calls "
                  "such as aten::item only wait for the device."),
         R"(SELECT name, count(*) AS calls, sum(self_ns) AS host_ns,
       sum(device_self_ns) AS device_ns
FROM host_events
WHERE kind = 'operator'
GROUP BY name
ORDER BY host_ns - device_ns DESC
LIMIT 20)"}};
    return examples;
}

} // namespace npulens

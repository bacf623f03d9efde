#include "core/result/column_meaning.h"

namespace npulens {
namespace {

/// By a column's key or, where one key has several meanings, by "key/English title".
const std::vector<std::pair<QStringList, Text>>& glossary() {
    static const std::vector<std::pair<QStringList, Text>> entries{
        {{"label"}, Text::tr("The group, by the key of its level. Single kernels are below the last level.")},
        {{"type"}, Text::tr("The kind of kernel or communication operator, such as MatMul.")},
        {{"name"}, Text::tr("The name that the profile or the file records.")},
        {{"name/Operator"}, Text::tr("The communication operator that the profiler kept as this example.")},
        {{"core"}, Text::tr("The part of the chip that ran the kernel.")},
        {{"headline", "line"}, Text::tr("The innermost frame of your Python code at the launch.")},
        {{"op"}, Text::tr("The framework operator that launched the kernel or allocated the block.")},
        {{"input_dtypes", "output_dtypes"}, Text::tr("The element type of each tensor.")},
        {{"input_shapes", "output_shapes"}, Text::tr("The dimensions of each tensor.")},
        {{"input_formats", "output_formats"}, Text::tr("The memory layout of each tensor, such as ND or NC1HWC0.")},
        {{"graph"}, Text::tr("The graph that replayed the kernel.")},
        {{"phase_label"}, Text::tr("The part of the training step, or the kind of serving pass.")},
        {{"class_label"}, Text::tr("What the kernel does, in terms that apply to both NPUs and GPUs.")},
        {{"layer"}, Text::tr("The layer's number on its rank, from 0 in forward order.")},
        {{"module"}, Text::tr("The module's path in the model.")},
        {{"range"}, Text::tr("The innermost MSTX or record_function range around the launch.")},
        {{"rank", "item/Rank"}, Text::tr("The process's number in the whole job.")},
        {{"ranks"}, Text::tr("The ranks that this row covers.")},
        {{"step"}, Text::tr("The training step, as the profiler or the marker numbers it.")},
        {{"start_offset_ns"}, Text::tr("From the start of the rank's first kernel to the start of this one.")},
        {{"stream"}, Text::tr("The device queue that ran the kernel.")},
        {{"stage"}, Text::tr("The pipeline stage. Ranks are compared only within their stage.")},
        {{"host", "source_host", "target_host"}, Text::tr("The machine that holds the rank.")},
        {{"device", "devices"}, Text::tr("The numbers of the devices on their host.")},
        {{"marks"}, Text::tr("How the stack was found: through the forward operator, or only at function level.")},
        {{"count"}, Text::tr("How many times it occurred.")},
        {{"count/Blocks"}, Text::tr("The number of allocations.")},
        {{"kernel_count"}, Text::tr("Kernels and communication operators, without copies.")},
        {{"stack_count"}, Text::tr("The kernels whose Python stack is known.")},
        {{"total_ns"},
         Text::tr("The sum of the durations; overlapping calls count in full. For a step, compute plus exposed "
                  "communication plus idle.")},
        {{"time_ns", "duration_ns"}, Text::tr("The time that it took.")},
        {{"share"}, Text::tr("Its share of the table's total.")},
        {{"mean_ns"}, Text::tr("The total divided by the count.")},
        {{"min_ns"}, Text::tr("The smallest value.")},
        {{"max_ns"}, Text::tr("The largest value.")},
        {{"median_ns"}, Text::tr("Half of the values are below this.")},
        {{"q1_ns"}, Text::tr("A quarter of the ranks are below this.")},
        {{"q3_ns"}, Text::tr("Three quarters of the ranks are below this.")},
        {{"p99_ns"}, Text::tr("99 % of the durations are below this.")},
        {{"self_ns"}, Text::tr("Time on the host, excluding nested calls.")},
        {{"device_self_ns"}, Text::tr("The time of the kernels and copies that it launched itself.")},
        {{"device_total_ns"}, Text::tr("The time of the kernels and copies launched by it or by its nested calls.")},
        {{"lane"}, Text::tr("The thread or queue in the timeline.")},
        {{"compute_ns"}, Text::tr("Time in which at least one compute kernel ran.")},
        {{"overlapped_ns"}, Text::tr("The part of compute that overlaps communication.")},
        {{"exposed_communication_ns"},
         Text::tr("Communication that no compute overlaps. It includes waiting for other ranks.")},
        {{"idle_ns"},
         Text::tr("In a step, time with neither compute nor communication. In a call, time in neither transit nor "
                  "waiting.")},
        {{"copy_ns"}, Text::tr("Time in which the device only copies. It is part of Idle or of Between steps.")},
        {{"between_ns"},
         Text::tr("From the step's last kernel to the next step's first. The profiler's Idle may include some or all "
                  "of it.")},
        {{"step_ns"},
         Text::tr("The whole step, until the next one begins. If the end of the last step was not captured, its time "
                  "is unknown and is left out of means.")},
        {{"preparing_ns"}, Text::tr("From the start of the step on the host to its first kernel.")},
        {{"outlier"}, Text::tr("Marks the ranks that the verdict points to.")},
        {{"lost_ns"}, Text::tr("The most time that a fix could save.")},
        {{"extra_ns", "extra_compute_ns", "extra_idle_ns", "slower"},
         Text::tr("The excess over the median of its peers.")},
        {{"cause"}, Text::tr("Where the extra time goes.")},
        {{"source"}, Text::tr("The rank that sends. ?3 is position 3 of a group whose members are unknown.")},
        {{"target"}, Text::tr("The rank that receives. ?3 is position 3 of a group whose members are unknown.")},
        {{"transport"},
         Text::tr("HCCS and PCIE are within a host, RDMA is between hosts, and LOCAL is within a device.")},
        {{"bandwidth_gb_s"}, Text::tr("Size divided by transit time, in 10^9 bytes per second.")},
        {{"expected_gb_s"}, Text::tr("The median bandwidth of links with the same transport and similar messages.")},
        {{"bytes"}, Text::tr("The amount of data.")},
        {{"bytes/At that moment"}, Text::tr("The memory that it holds at the moment chosen in the chart.")},
        {{"packet_bytes"}, Text::tr("The size of one packet.")},
        {{"row"}, Text::tr("Which of the profiler's records this is: the link's total, or an example by bandwidth.")},
        {{"group", "id/Name", "hash"}, Text::tr("The communication group.")},
        {{"role"}, Text::tr("The group's kind of parallelism, such as tp, dp, pp or ep.")},
        {{"kind_label"}, Text::tr("Collective or point-to-point.")},
        {{"members"}, Text::tr("The ranks of the group.")},
        {{"missing"}, Text::tr("The members that were not profiled. They never count as zero.")},
        {{"rank_count"}, Text::tr("How many ranks recorded it.")},
        {{"operator_count"}, Text::tr("How many communication operators the group ran.")},
        {{"shortest_ns"}, Text::tr("The time on the rank that arrived last, and so waited for nobody.")},
        {{"longest_ns"}, Text::tr("The time on the rank that waited longest.")},
        {{"last_rank"}, Text::tr("The rank with the shortest call, for which the others waited.")},
        {{"last_count"}, Text::tr("The number of calls in which this rank arrived last.")},
        {{"waited_ns"}, Text::tr("The time that the other members spent waiting for this rank.")},
        {{"elapsed_ns"}, Text::tr("From the start of the call to its end.")},
        {{"transit_ns"}, Text::tr("Time spent moving data.")},
        {{"wait_ns"}, Text::tr("Time spent waiting for other ranks.")},
        {{"slowest_rank"}, Text::tr("The rank that spends most time in this type.")},
        {{"fastest_rank"}, Text::tr("The rank that spends least time in this type.")},

        {{"peak_bytes"}, Text::tr("The most that it held in the chosen steps or range.")},
        {{"peak_memory_bytes"}, Text::tr("The peak of Total Allocated for PTA+GE, or for PTA if that is missing.")},
        {{"item", "part", "what"}, Text::tr("What this row is about.")},
        {{"note"}, Text::tr("Whether it is on both sides, or was added or removed.")},
        {{"change_ns"}, Text::tr("Candidate minus baseline. Above zero is slower.")},
        {{"baseline", "baseline_ns", "baseline_bytes"}, Text::tr("The value before the change.")},
        {{"candidate", "candidate_ns", "candidate_bytes"}, Text::tr("The value after the change.")},
        {{"baseline_mean_ns", "candidate_mean_ns"}, Text::tr("The mean time of one call on that side.")},
        {{"baseline_calls", "candidate_calls"},
         Text::tr("The calls on that side, per rank and step where there are steps.")},
        {{"baseline_share", "candidate_share"}, Text::tr("Its share of that side's total.")},
        {{"ratio"}, Text::tr("Above 1, the candidate takes more.")},
        {{"id"}, Text::tr("The check's name in rule files and in JSON.")},
        {{"result"}, Text::tr("Whether the value is within its limit.")},
        {{"kind"}, Text::tr("What is checked.")},
        {{"case"}, Text::tr("An operator type with its input shapes and dtypes, a rank, or an output file.")},
        {{"value"}, Text::tr("The measured value. For speed, baseline mean time / candidate mean time.")},
        {{"limit"}, Text::tr("What the standard allows.")},
        {{"detail"}, Text::tr("The figures behind this row.")},
        {{"where"}, Text::tr("The side that has it.")},
        {{"index"}, Text::tr("The element's position in the tensor.")},
        {{"error"}, Text::tr("How far the candidate's element is from the baseline's.")},
        {{"link", "task"}, Text::tr("The model and its tasks, as the suite names them.")},
        {{"level"}, Text::tr("A warning may mean that data is missing. A note does not.")},
        {{"code"}, Text::tr("The name under which the manual lists this notice.")},
        {{"message"}, Text::tr("What was found, and what to do.")},
        {{"file", "files", "folder"}, Text::tr("Where it was read from.")},
    };
    return entries;
}

} // namespace

Text columnMeaning(const Column& column) {
    if (!column.meaning.isEmpty())
        return column.meaning;
    for (const QString& wanted : {column.key + '/' + column.title.in(Language::English), column.key})
        for (const auto& [keys, meaning] : glossary())
            if (keys.contains(wanted))
                return meaning;
    return {};
}

} // namespace npulens

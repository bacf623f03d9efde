<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Text</name>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Low</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Medium</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>High</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A fix saves at most %1 per step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A fix saves at most %1 in the whole capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Correct the rule file, or leave it out. docs/rules.md describes the format.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is not UTF-8 text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save it as UTF-8.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file holds more than one YAML document.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is not valid YAML (%1).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keys with values are expected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This key is given twice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The key &quot;%1&quot; is missing or has no value.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This key is unknown. The keys here are %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A list is expected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A single value is expected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a dtype.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number of 0 or more, such as 20 or 0.05.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a CANN version such as 8.0.RC1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A link must begin with http:// or https://.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check the path of the rules.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The folder holds no .yaml file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This program reads version %1 of the rule format.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A share lies between 0 and 1: write 0.05 for 5%.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The language is en or zh.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No text has this key.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The text has a placeholder that is unknown. It may use: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The text has more {} than the %1 that it can be given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(no stack)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Line of code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host operator</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dtype</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shape</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Format</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(loading…)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(no line of your own)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(not in a graph)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(outside the steps)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>backward</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>forward and backward</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>function-level</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>partly function-level</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>graph replay</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>partly graph replay</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These ranks and steps have no kernels. Capture with ProfilerActivity.NPU, and copy kernel_details.csv or the profiler database.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No kernel matches the filter.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The core of some kernels is not recorded; capture with profiler_level=Level1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: the kernel table&apos;s start times cannot be matched with a trace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stacks are still loading.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: there is no readable trace_view.json or profiler database beside the kernel table. Open the whole profile folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: the capture has no framework events. Capture with torch_npu.profiler, ProfilerActivity.CPU and with_stack=True.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: the trace links none of these kernels to the host. It may be cut short or come from another capture.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: the capture recorded none. Capture with with_stack=True.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: the trace does not link this kernel to a host operator.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No stack: no Python call or forward operator stands behind the launch, as with gradient accumulation and bucket copies.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Backward kernels show the stack of their forward operator.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Function-level: the stack comes from function events, so a line marks the function, usually its def, and not the launch. Capture with with_stack=True for exact lines.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels replayed from a graph show the replay call, not the line that was captured.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rank and the versions that it records are taken from elsewhere, if possible.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is not a valid JSON object.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The start times are missing, have no unit, or were rounded by a spreadsheet. Counts and durations hold, but stacks, overlap and idle time cannot be worked out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the file as the profiler wrote it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file cannot be read (%1).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check that it exists and that you may read it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file has no header with the columns %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy it from the server again, or export the capture again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows skipped because they are cut short or a number in them is invalid or ambiguous: %1, the first on line %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The database has pending changes, and no temporary copy could be made to read them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Free some space in the temporary folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The database cannot be read (%1).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows of %1 skipped because their times are missing or invalid: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The database has no profiler tables.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a folder written by torch_npu.profiler, MindSpore or msprof, or one of its files: kernel_details.csv, op_summary*.csv, trace_view.json, msprof_*.json or a profiler database.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Single-operator profiles from msprof op are not supported.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MindSpore&apos;s older profile format is not supported.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is a cluster summary, which holds no kernels.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the folders of the ranks that it was made from.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file is compressed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unpack it and open the result.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The folder cannot be read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file is no kernel table, trace or profiler database.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No profiler results were found here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This capture is raw: it has not been parsed yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On a machine with CANN, run %1 and open the folder again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check the path, or copy the profile to this machine first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These slices of the export are missing: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy all the files of the export.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The capture was exported more than once. This export is shown and the others are not.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To see another, open its file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not name exactly one run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The runs are: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no rank %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ranks are: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are %1 runs here, which are never added up. The newest is shown.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose another in the toolbar or with --run: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These captures record no rank, so they are numbered from 0 in device order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These ranks of the job are not here: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Totals cover the ranks that are.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These ranks have no kernels, so operator totals leave them out: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy their kernel_details.csv or profiler database, or capture with ProfilerActivity.NPU.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This capture has no text export.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This capture has no database export.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave out --source.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The capture has several databases, and this one was left out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels that this file does not hold, and that so have no stack: %1 of %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check that it is whole and comes from the same capture as the kernel table.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The trace&apos;s clock differs from the kernel table&apos;s by a constant, which was allowed for.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No host operator, function or MSTX range named &quot;%1&quot; could be linked to kernels, so the steps are those of the capture, if it has any.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check the name, which is case-sensitive.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels that carry out communication operators: %1. They are listed beside those operators, whose time they share, and are not counted as computing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is not a list of trace events.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is a GPU trace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a profile made by torch_npu.profiler, MindSpore or msprof.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file holds no whole trace event.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The trace is cut short. Whole events that were kept: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events skipped because their JSON or their times are invalid: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events with control characters or invalid UTF-8 in their text: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Those characters were replaced; no time is affected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>AI CPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cube core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Vector core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mixed cores</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cube or vector</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Communication</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Core not recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is not enough memory. Open fewer ranks at a time.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading failed unexpectedly (%1).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calls by duration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file is part of the profile.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Summary</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Findings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Operators</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks and steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What this report leaves out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NPU Lens report</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: only the first %2 of %3 rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chart &quot;%1&quot;</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By type and stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cheaper places not shown: %1. The findings CSV has them all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ends of very long names and stacks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Single kernels. Totals cover all of them; the window and the CSV exports list them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Source code, which is included only on request.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 found nothing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 could not run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Operator, place and dtypes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Count</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Total</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Max</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exposed per step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exposed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dtypes: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shapes of the first call: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why, and what to try</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>before</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>after</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Caveat: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 library frame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 library frames</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Outer frames left out: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input dtypes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output dtypes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input formats</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Marks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Backward kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Function-level stacks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replayed kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Before: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>After: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving at most</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About the stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What to try</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mean</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Min</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Median</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>P99</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stream</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start after the rank&apos;s first kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Severity</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finding</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving per</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 from the forward pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 function-level</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What was captured</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Item</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Synthetic: generated, not measured on a device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profiler</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chip</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One, with no rank recorded; shown as 0</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No step markers: figures are for the whole capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, whose durations add up to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stacks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Devices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With a stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time in the whole capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time per step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Idle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (mean of the devices)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernel time by core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Top operators</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (synthetic)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Some data could not be read, so totals may be too low. See the notices.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Warning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Data lost</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Level</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is larger than %1 MB.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check that this is the file you meant.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file cannot be written (%1).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a folder that exists, that you may write to and that has free space.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>warning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no step %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The capture has no step markers; see --step-marker.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The steps are: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Standard output cannot be written.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A profile: a folder at any level, or one file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write to this file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By default table, or as the file&apos;s name ends</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Group by these, in order: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only kernels on these cores, such as AI_CPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only kernels with these words in a name, dtype, shape or stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only the first N rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a whole number from 1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show what a profile holds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List the operators by their time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Say what to change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exit with 1 if a finding is at least this severe</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write one HTML file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Include the lines of your Python files around each place</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where to look for Python files from another machine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>numbers such as 0,2-5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not understood.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A command is needed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is needed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 takes one value.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Options</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show this help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Language; by default that of the system</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A run&apos;s number (1 is the newest) or part of its name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read only the text export, or only the database</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only these ranks, such as 0,2-5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only these steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make steps from a host operator, Python function or MSTX range</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A rule file or folder that adds to or overrides the built-in rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The CANN version, in place of the one that the capture records</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a version such as 8.0.RC1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be &quot;%2&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Expected: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NPU Lens shows where an Ascend NPU job spends its time, and what to change.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Usage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(required)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Command</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See %1 --help.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>

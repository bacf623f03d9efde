<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Text</name>
    <message>
        <source>Note</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>A fix saves at most %1 per step</source>
        <translation>修复后每个 Step 最多节省 %1</translation>
    </message>
    <message>
        <source>A fix saves at most %1 in the whole capture</source>
        <translation>修复后整次采集最多节省 %1</translation>
    </message>
    <message>
        <source>Correct the rule file, or leave it out. docs/rules.md describes the format.</source>
        <translation>请修正规则文件或不再使用它。格式见 docs/rules.md。</translation>
    </message>
    <message>
        <source>The file is not UTF-8 text.</source>
        <translation>文件不是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>Save it as UTF-8.</source>
        <translation>请将其保存为 UTF-8。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>The file holds more than one YAML document.</source>
        <translation>文件包含多个 YAML 文档。</translation>
    </message>
    <message>
        <source>This is not valid YAML (%1).</source>
        <translation>不是有效的 YAML（%1）。</translation>
    </message>
    <message>
        <source>At %1: %2</source>
        <translation>%1 处：%2</translation>
    </message>
    <message>
        <source>This key is given twice.</source>
        <translation>此键重复出现。</translation>
    </message>
    <message>
        <source>The key &quot;%1&quot; is missing or has no value.</source>
        <translation>键“%1”缺失或没有值。</translation>
    </message>
    <message>
        <source>This key is unknown. The keys here are %1.</source>
        <translation>未知的键。此处可用的键有 %1。</translation>
    </message>
    <message>
        <source>A list is expected.</source>
        <translation>此处应为列表。</translation>
    </message>
    <message>
        <source>A single value is expected.</source>
        <translation>此处应为单个值。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number of 0 or more, such as 20 or 0.05.</source>
        <translation>“%1”不是大于或等于 0 的数（如 20 或 0.05）。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a CANN version such as 8.0.RC1.</source>
        <translation>“%1”不是 CANN 版本号（如 8.0.RC1）。</translation>
    </message>
    <message>
        <source>A link must begin with http:// or https://.</source>
        <translation>链接必须以 http:// 或 https:// 开头。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>文件或文件夹不存在。</translation>
    </message>
    <message>
        <source>Check the path of the rules.</source>
        <translation>请检查规则的路径。</translation>
    </message>
    <message>
        <source>The folder holds no .yaml file.</source>
        <translation>文件夹中没有 .yaml 文件。</translation>
    </message>
    <message>
        <source>This program reads version %1 of the rule format.</source>
        <translation>本程序支持的规则格式版本为 %1。</translation>
    </message>
    <message>
        <source>A share lies between 0 and 1: write 0.05 for 5%.</source>
        <translation>占比应在 0 到 1 之间：5% 请写作 0.05。</translation>
    </message>
    <message>
        <source>The language is en or zh.</source>
        <translation>语言应为 en 或 zh。</translation>
    </message>
    <message>
        <source>No text has this key.</source>
        <translation>不存在使用此键的文本。</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>(no stack)</source>
        <translation>（无调用栈）</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Line of code</source>
        <translation>代码行</translation>
    </message>
    <message>
        <source>Host operator</source>
        <translation>Host 算子</translation>
    </message>
    <message>
        <source>Dtype</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>(loading…)</source>
        <translation>（加载中…）</translation>
    </message>
    <message>
        <source>(no line of your own)</source>
        <translation>（无用户代码行）</translation>
    </message>
    <message>
        <source>(not in a graph)</source>
        <translation>（不在图中）</translation>
    </message>
    <message>
        <source>Graph %1</source>
        <translation>图 %1</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Step %1</translation>
    </message>
    <message>
        <source>(outside the steps)</source>
        <translation>（Step 之外）</translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation>整次采集</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>forward and backward</source>
        <translation>前向和反向</translation>
    </message>
    <message>
        <source>function-level</source>
        <translation>函数级</translation>
    </message>
    <message>
        <source>partly function-level</source>
        <translation>部分为函数级</translation>
    </message>
    <message>
        <source>graph replay</source>
        <translation>图重放</translation>
    </message>
    <message>
        <source>partly graph replay</source>
        <translation>部分为图重放</translation>
    </message>
    <message>
        <source>These ranks and steps have no kernels. Capture with ProfilerActivity.NPU, and copy kernel_details.csv or the profiler database.</source>
        <translation>这些 Rank 和 Step 中没有 Kernel。请在采集时启用 ProfilerActivity.NPU，并复制 kernel_details.csv 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>No kernel matches the filter.</source>
        <translation>没有符合筛选条件的 Kernel。</translation>
    </message>
    <message>
        <source>The core of some kernels is not recorded; capture with profiler_level=Level1.</source>
        <translation>部分 Kernel 未记录核类型；请使用 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>No stack: the kernel table&apos;s start times cannot be matched with a trace.</source>
        <translation>无调用栈：Kernel 表的开始时间无法与 trace 对应。</translation>
    </message>
    <message>
        <source>Stacks are still loading.</source>
        <translation>调用栈仍在加载。</translation>
    </message>
    <message>
        <source>No stack: there is no readable trace_view.json or profiler database beside the kernel table. Open the whole profile folder.</source>
        <translation>无调用栈：Kernel 表旁没有可读的 trace_view.json 或 Profiler 数据库。请打开完整的性能数据文件夹。</translation>
    </message>
    <message>
        <source>No stack: the capture recorded none. Capture with with_stack=True.</source>
        <translation>无调用栈：采集时未记录。请设置 with_stack=True 重新采集。</translation>
    </message>
    <message>
        <source>No stack: the trace does not link this kernel to a host operator.</source>
        <translation>无调用栈：trace 未将此 Kernel 关联到 Host 算子。</translation>
    </message>
    <message>
        <source>Backward kernels show the stack of their forward operator.</source>
        <translation>反向 Kernel 显示其前向算子的调用栈。</translation>
    </message>
    <message>
        <source>Function-level: the stack comes from function events, so a line marks the function, usually its def, and not the launch. Capture with with_stack=True for exact lines.</source>
        <translation>函数级：调用栈来自函数事件，行号指向函数（通常是 def 行），而非下发算子的那一行。采集时设置 with_stack=True 可得到准确行号。</translation>
    </message>
    <message>
        <source>The rank and the versions that it records are taken from elsewhere, if possible.</source>
        <translation>其中记录的 Rank 和版本将尽量从别处获取。</translation>
    </message>
    <message>
        <source>The file is not a valid JSON object.</source>
        <translation>文件不是有效的 JSON 对象。</translation>
    </message>
    <message>
        <source>Use the file as the profiler wrote it.</source>
        <translation>请使用 Profiler 生成的原始文件。</translation>
    </message>
    <message>
        <source>The file cannot be read (%1).</source>
        <translation>无法读取文件（%1）。</translation>
    </message>
    <message>
        <source>The file has no header with the columns %1.</source>
        <translation>文件中没有包含 %1 各列的表头。</translation>
    </message>
    <message>
        <source>Copy it from the server again, or export the capture again.</source>
        <translation>请从服务器重新复制，或重新导出采集数据。</translation>
    </message>
    <message>
        <source>The database has pending changes, and no temporary copy could be made to read them.</source>
        <translation>数据库有尚未合并的更改，但无法创建临时副本来读取。</translation>
    </message>
    <message>
        <source>The database cannot be read (%1).</source>
        <translation>无法读取数据库（%1）。</translation>
    </message>
    <message>
        <source>Rows of %1 skipped because their times are missing or invalid: %2.</source>
        <translation>%1 中有 %2 行因时间缺失或无效而被跳过。</translation>
    </message>
    <message>
        <source>The database has no profiler tables.</source>
        <translation>数据库中没有性能数据表。</translation>
    </message>
    <message>
        <source>Single-operator profiles from msprof op are not supported.</source>
        <translation>不支持 msprof op 的单算子性能数据。</translation>
    </message>
    <message>
        <source>MindSpore&apos;s older profile format is not supported.</source>
        <translation>不支持 MindSpore 的旧版性能数据格式。</translation>
    </message>
    <message>
        <source>Unpack it and open the result.</source>
        <translation>请解压后再打开。</translation>
    </message>
    <message>
        <source>No profiler results were found here.</source>
        <translation>此处未找到性能采集结果。</translation>
    </message>
    <message>
        <source>This capture is raw: it has not been parsed yet.</source>
        <translation>这是尚未解析的原始采集数据。</translation>
    </message>
    <message>
        <source>On a machine with CANN, run %1 and open the folder again.</source>
        <translation>请在装有 CANN 的机器上运行 %1，然后重新打开该文件夹。</translation>
    </message>
    <message>
        <source>Check the path, or copy the profile to this machine first.</source>
        <translation>请检查路径，或先将性能数据复制到本机。</translation>
    </message>
    <message>
        <source>These slices of the export are missing: %1.</source>
        <translation>缺少该次导出的以下分片：%1。</translation>
    </message>
    <message>
        <source>Copy all the files of the export.</source>
        <translation>请复制该次导出的全部文件。</translation>
    </message>
    <message>
        <source>The capture was exported more than once. This export is shown and the others are not.</source>
        <translation>该次采集被导出过多次。当前仅显示这一次导出。</translation>
    </message>
    <message>
        <source>To see another, open its file.</source>
        <translation>如需查看其他导出，请打开对应的文件。</translation>
    </message>
    <message>
        <source>The runs are: %1.</source>
        <translation>现有运行：%1。</translation>
    </message>
    <message>
        <source>There is no rank %1.</source>
        <translation>不存在 Rank %1。</translation>
    </message>
    <message>
        <source>The ranks are: %1.</source>
        <translation>现有 Rank：%1。</translation>
    </message>
    <message>
        <source>Choose another in the toolbar or with --run: %1.</source>
        <translation>可在工具栏或通过 --run 选择其他运行：%1。</translation>
    </message>
    <message>
        <source>These captures record no rank, so they are numbered from 0 in device order.</source>
        <translation>这些采集未记录 Rank，已按设备顺序从 0 编号。</translation>
    </message>
    <message>
        <source>These ranks have no kernels, so operator totals leave them out: %1.</source>
        <translation>以下 Rank 没有 Kernel，算子合计不包含它们：%1。</translation>
    </message>
    <message>
        <source>Copy their kernel_details.csv or profiler database, or capture with ProfilerActivity.NPU.</source>
        <translation>请复制它们的 kernel_details.csv 或 Profiler 数据库，或在采集时启用 ProfilerActivity.NPU。</translation>
    </message>
    <message>
        <source>This capture has no text export.</source>
        <translation>该次采集没有文本导出。</translation>
    </message>
    <message>
        <source>This capture has no database export.</source>
        <translation>该次采集没有数据库导出。</translation>
    </message>
    <message>
        <source>Leave out --source.</source>
        <translation>请去掉 --source。</translation>
    </message>
    <message>
        <source>The capture has several databases, and this one was left out.</source>
        <translation>该次采集有多个数据库，此数据库未被读取。</translation>
    </message>
    <message>
        <source>No host operator, function or MSTX range named &quot;%1&quot; could be linked to kernels, so the steps are those of the capture, if it has any.</source>
        <translation>没有名为“%1”且能关联到 Kernel 的 Host 算子、函数或 MSTX 区间，因此沿用采集自带的 Step（如有）。</translation>
    </message>
    <message>
        <source>The file is not a list of trace events.</source>
        <translation>文件不是 trace 事件列表。</translation>
    </message>
    <message>
        <source>Events skipped because their JSON or their times are invalid: %1.</source>
        <translation>有 %1 个事件因 JSON 或时间无效而被跳过。</translation>
    </message>
    <message>
        <source>AI CPU</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>Vector core</source>
        <translation>Vector 核</translation>
    </message>
    <message>
        <source>Mixed cores</source>
        <translation>混合核</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Other core</source>
        <translation>其他核</translation>
    </message>
    <message>
        <source>Core not recorded</source>
        <translation>未记录核类型</translation>
    </message>
    <message>
        <source>There is not enough memory. Open fewer ranks at a time.</source>
        <translation>内存不足。请减少一次打开的 Rank 数。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Calls by duration</source>
        <translation>调用耗时分布</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请换一个文件名。</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Ranks and steps</source>
        <translation>Rank 与 Step</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>What this report leaves out</source>
        <translation>本报告省略的内容</translation>
    </message>
    <message>
        <source>NPU Lens report</source>
        <translation>NPU Lens 报告</translation>
    </message>
    <message>
        <source>%1: only the first %2 of %3 rows.</source>
        <translation>%1：共 %3 行，仅保留前 %2 行。</translation>
    </message>
    <message>
        <source>Chart &quot;%1&quot;</source>
        <translation>图表“%1”</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By type and stack</source>
        <translation>按类型和调用栈</translation>
    </message>
    <message>
        <source>The ends of very long names and stacks.</source>
        <translation>过长的名称和调用栈的末尾部分。</translation>
    </message>
    <message>
        <source>Single kernels. Totals cover all of them; the window and the CSV exports list them.</source>
        <translation>单个 Kernel。合计值涵盖全部 Kernel，明细见窗口和 CSV 导出。</translation>
    </message>
    <message>
        <source>Source code, which is included only on request.</source>
        <translation>源代码（仅在要求时包含）。</translation>
    </message>
    <message>
        <source>%1 could not run.</source>
        <translation>%1 未能运行。</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Operator, place and dtypes</source>
        <translation>算子、位置和数据类型</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Exposed</source>
        <translation>未掩盖</translation>
    </message>
    <message>
        <source>Dtypes: %1</source>
        <translation>数据类型：%1</translation>
    </message>
    <message>
        <source>Shapes of the first call: %1</source>
        <translation>首次调用的 Shape：%1</translation>
    </message>
    <message>
        <source>Why, and what to try</source>
        <translation>原因与建议</translation>
    </message>
    <message>
        <source>Why:</source>
        <translation>原因：</translation>
    </message>
    <message>
        <source>Try:</source>
        <translation>建议：</translation>
    </message>
    <message>
        <source>before</source>
        <translation>修改前</translation>
    </message>
    <message>
        <source>after</source>
        <translation>修改后</translation>
    </message>
    <message>
        <source>Caveat: %1</source>
        <translation>注意：%1</translation>
    </message>
    <message>
        <source>%1 library frame</source>
        <translation>%1 个库栈帧</translation>
    </message>
    <message>
        <source>%1 library frames</source>
        <translation>%1 个库栈帧</translation>
    </message>
    <message>
        <source>Outer frames left out: %1</source>
        <translation>省略了 %1 个外层栈帧</translation>
    </message>
    <message>
        <source>Input dtypes</source>
        <translation>输入数据类型</translation>
    </message>
    <message>
        <source>Output dtypes</source>
        <translation>输出数据类型</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入 Shape</translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation>输出 Shape</translation>
    </message>
    <message>
        <source>Input formats</source>
        <translation>输入格式</translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation>输出格式</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Backward kernels</source>
        <translation>反向 Kernel 数</translation>
    </message>
    <message>
        <source>Function-level stacks</source>
        <translation>函数级调用栈数</translation>
    </message>
    <message>
        <source>Replayed kernels</source>
        <translation>重放 Kernel 数</translation>
    </message>
    <message>
        <source>Before: %1</source>
        <translation>修改前：%1</translation>
    </message>
    <message>
        <source>After: %1</source>
        <translation>修改后：%1</translation>
    </message>
    <message>
        <source>Saving at most</source>
        <translation>最多节省</translation>
    </message>
    <message>
        <source>About the stack</source>
        <translation>调用栈说明</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>What to try</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>P99</source>
        <translation>P99</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Start after the rank&apos;s first kernel</source>
        <translation>相对本 Rank 首个 Kernel 的开始时间</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>严重程度</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Saving per</source>
        <translation>节省的统计周期</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2 中的 %1 个</translation>
    </message>
    <message>
        <source>%1 function-level</source>
        <translation>%1 个为函数级</translation>
    </message>
    <message>
        <source>What was captured</source>
        <translation>采集内容</translation>
    </message>
    <message>
        <source>Item</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Synthetic: generated, not measured on a device</source>
        <translation>合成数据：由程序生成，并非在设备上实测</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1（第 %2 次，共 %3 次）</translation>
    </message>
    <message>
        <source>Profiler</source>
        <translation>Profiler</translation>
    </message>
    <message>
        <source>Chip</source>
        <translation>芯片</translation>
    </message>
    <message>
        <source>One, with no rank recorded; shown as 0</source>
        <translation>1 个，未记录 Rank 编号，显示为 0</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>No step markers: figures are for the whole capture</source>
        <translation>没有 Step 标记：数值针对整次采集</translation>
    </message>
    <message>
        <source>%1, whose durations add up to %2</source>
        <translation>%1 个，耗时合计 %2</translation>
    </message>
    <message>
        <source>Stacks</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>With a stack</source>
        <translation>有调用栈</translation>
    </message>
    <message>
        <source>Files read</source>
        <translation>已读取的文件</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Time per step</source>
        <translation>每 Step 耗时</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>%1 (mean of the devices)</source>
        <translation>%1（各设备平均）</translation>
    </message>
    <message>
        <source>Kernel time by core</source>
        <translation>各类核的 Kernel 耗时</translation>
    </message>
    <message>
        <source>Top operators</source>
        <translation>耗时最多的算子</translation>
    </message>
    <message>
        <source>%1 (synthetic)</source>
        <translation>%1（合成数据）</translation>
    </message>
    <message>
        <source>Some data could not be read, so totals may be too low. See the notices.</source>
        <translation>部分数据无法读取，合计值可能偏低。请查看提示。</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Data lost</source>
        <translation>数据丢失</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>信息</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>%1 kernel</source>
        <translation>%1 个 Kernel</translation>
    </message>
    <message>
        <source>%1 kernels</source>
        <translation>%1 个 Kernel</translation>
    </message>
    <message>
        <source>%1 call</source>
        <translation>%1 次调用</translation>
    </message>
    <message>
        <source>%1 calls</source>
        <translation>%1 次调用</translation>
    </message>
    <message>
        <source>The file is larger than %1 MB.</source>
        <translation>文件超过 %1 MB。</translation>
    </message>
    <message>
        <source>Check that this is the file you meant.</source>
        <translation>请确认所选文件是否正确。</translation>
    </message>
    <message>
        <source>The file cannot be written (%1).</source>
        <translation>无法写入文件（%1）。</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>There is no step %1.</source>
        <translation>不存在 Step %1。</translation>
    </message>
    <message>
        <source>The capture has no step markers; see --step-marker.</source>
        <translation>采集中没有 Step 标记，请参阅 --step-marker。</translation>
    </message>
    <message>
        <source>The steps are: %1.</source>
        <translation>现有 Step：%1。</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>note</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Write to this file</source>
        <translation>写入此文件</translation>
    </message>
    <message>
        <source>Group by these, in order: %1</source>
        <translation>依次按这些键分组：%1</translation>
    </message>
    <message>
        <source>Only kernels on these cores, such as AI_CPU</source>
        <translation>仅包含这些核上的 Kernel，如 AI_CPU</translation>
    </message>
    <message>
        <source>Only the first N rows</source>
        <translation>仅输出前 N 行</translation>
    </message>
    <message>
        <source>a whole number from 1</source>
        <translation>从 1 起的整数</translation>
    </message>
    <message>
        <source>List the operators by their time</source>
        <translation>按耗时列出算子</translation>
    </message>
    <message>
        <source>Exit with 1 if a finding is at least this severe</source>
        <translation>存在不低于此严重程度的诊断结果时，以状态 1 退出</translation>
    </message>
    <message>
        <source>Where to look for Python files from another machine</source>
        <translation>查找来自其他机器的 Python 文件的位置</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not understood.</source>
        <translation>无法识别“%1”。</translation>
    </message>
    <message>
        <source>A command is needed.</source>
        <translation>请指定命令。</translation>
    </message>
    <message>
        <source>%1 is needed.</source>
        <translation>缺少 %1。</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Show this help</source>
        <translation>显示此帮助</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Read only the text export, or only the database</source>
        <translation>仅读取文本导出，或仅读取数据库</translation>
    </message>
    <message>
        <source>Only these ranks, such as 0,2-5</source>
        <translation>仅包含这些 Rank，如 0,2-5</translation>
    </message>
    <message>
        <source>Only these steps</source>
        <translation>仅包含这些 Step</translation>
    </message>
    <message>
        <source>A rule file or folder that adds to or overrides the built-in rules</source>
        <translation>用于补充或覆盖内置规则的文件或文件夹</translation>
    </message>
    <message>
        <source>a version such as 8.0.RC1</source>
        <translation>版本号，如 8.0.RC1</translation>
    </message>
    <message>
        <source>%1 cannot be &quot;%2&quot;.</source>
        <translation>%1 不能为“%2”。</translation>
    </message>
    <message>
        <source>Expected: %1.</source>
        <translation>应为：%1。</translation>
    </message>
    <message>
        <source>NPU Lens shows where an Ascend NPU job spends its time, and what to change.</source>
        <translation>NPU Lens 显示昇腾 NPU 作业的时间花在哪里，以及该如何改进。</translation>
    </message>
    <message>
        <source>Usage</source>
        <translation>用法</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>(required)</source>
        <translation>（必填）</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Show the version</source>
        <translation>显示版本</translation>
    </message>
    <message>
        <source>See %1 --help.</source>
        <translation>请参阅 %1 --help。</translation>
    </message>
    <message>
        <source>Locate sources…</source>
        <translation>定位源代码…</translation>
    </message>
    <message>
        <source>Choose the folder that holds your Python files</source>
        <translation>选择 Python 文件所在的文件夹</translation>
    </message>
    <message>
        <source>For the costliest AI CPU calls here: %1.</source>
        <translation>针对此处耗时最多的 AI CPU 调用：%1。</translation>
    </message>
    <message>
        <source>The costliest of %1 stacks, with %2:</source>
        <translation>%1 个调用栈中耗时最多的一个（%2）：</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>impossible values, as read</source>
        <translation>数值不合理，按原样显示</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Pipe ratios</source>
        <translation>Pipe 占比</translation>
    </message>
    <message>
        <source>%1 types</source>
        <translation>%1 种类型</translation>
    </message>
    <message>
        <source>%1 kinds of core</source>
        <translation>%1 种核</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Change this level</source>
        <translation>更改此级</translation>
    </message>
    <message>
        <source>Add a level</source>
        <translation>添加一级</translation>
    </message>
    <message>
        <source>Remove this level</source>
        <translation>删除此级</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>AI CPU only</source>
        <translation>仅 AI CPU</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Only %1: %2</source>
        <translation>仅 %1：%2</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Include source lines in the report</source>
        <translation>在报告中包含源代码行</translation>
    </message>
    <message>
        <source>HTML report…</source>
        <translation>HTML 报告…</translation>
    </message>
    <message>
        <source>%1 as CSV…</source>
        <translation>%1（CSV）…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Open a profile</source>
        <translation>打开性能数据</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open the synthetic sample</source>
        <translation>打开合成示例</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Make steps from a marker…</source>
        <translation>按标记划分 Step…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>The host operator, Python function or MSTX range that marks a step:</source>
        <translation>用于标记 Step 的 Host 算子、Python 函数或 MSTX 区间：</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>全部 Rank</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>全部 Step</translation>
    </message>
    <message>
        <source>Choose one, or type several, such as 0,2-5</source>
        <translation>选择一个，或输入多个，如 0,2-5</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>加载中…</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Drop a profile folder or file here, or open one.</source>
        <translation>将性能数据文件夹或文件拖到此处，或点击打开。</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>About NPU Lens</source>
        <translation>关于 NPU Lens</translation>
    </message>
    <message>
        <source>%1 notice</source>
        <translation>%1 条提示</translation>
    </message>
    <message>
        <source>%1 notices</source>
        <translation>%1 条提示</translation>
    </message>
    <message>
        <source>The page to show first</source>
        <translation>首先显示的页面</translation>
    </message>
    <message>
        <source>Save the window once loading has finished, then exit</source>
        <translation>加载完成后保存窗口截图并退出</translation>
    </message>
    <message>
        <source>There is no display.</source>
        <translation>没有可用的显示器。</translation>
    </message>
    <message>
        <source>Write a report with: npulens-cli report PATH -o report.html</source>
        <translation>可用以下命令生成报告：npulens-cli report PATH -o report.html</translation>
    </message>
    <message>
        <source>No verdict</source>
        <translation>无法判断</translation>
    </message>
    <message>
        <source>No outlier</source>
        <translation>未发现异常</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源端</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目的端</translation>
    </message>
    <message>
        <source>Source host</source>
        <translation>源主机</translation>
    </message>
    <message>
        <source>Target host</source>
        <translation>目的主机</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输方式</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Extra time</source>
        <translation>多耗时间</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Extra compute</source>
        <translation>多出的计算</translation>
    </message>
    <message>
        <source>Extra idle</source>
        <translation>多出的空闲</translation>
    </message>
    <message>
        <source>Where the others wait</source>
        <translation>其他 Rank 在哪里等待</translation>
    </message>
    <message>
        <source>Arrived last</source>
        <translation>最后到达次数</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Slower by</source>
        <translation>慢出比例</translation>
    </message>
    <message>
        <source>point-to-point</source>
        <translation>点对点</translation>
    </message>
    <message>
        <source>Records skipped because a value in them is missing or invalid: %1.</source>
        <translation>因数值缺失或无效而跳过的记录数：%1。</translation>
    </message>
    <message>
        <source>The capture has no communication data, so there are only step times to write.</source>
        <translation>此次采集没有通信数据，因此只能写出 Step 耗时。</translation>
    </message>
    <message>
        <source>Capture a distributed job with profiler_level=Level1 or higher. With msprof, run msprof --analyze=on.</source>
        <translation>请以 profiler_level=Level1 或更高级别采集分布式作业。使用 msprof 时，请运行 msprof --analyze=on。</translation>
    </message>
    <message>
        <source>These ranks have no communication times, so the cluster&apos;s tables leave them out: %1.</source>
        <translation>以下 Rank 没有通信耗时，集群的各表格不包含它们：%1。</translation>
    </message>
    <message>
        <source>Copy their communication.json or analysis.db.</source>
        <translation>请复制它们的 communication.json 或 analysis.db。</translation>
    </message>
    <message>
        <source>To see it, open its folder.</source>
        <translation>如需查看，请打开它的文件夹。</translation>
    </message>
    <message>
        <source>This cluster summary supplies communication and step times. Operators come from the folders of ranks %1.</source>
        <translation>通信和 Step 耗时取自此集群汇总，算子取自 Rank %1 的文件夹。</translation>
    </message>
    <message>
        <source>Of which overlapped</source>
        <translation>其中与通信重叠</translation>
    </message>
    <message>
        <source>Overlapped</source>
        <translation>已掩盖通信</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Compute and idle</source>
        <translation>计算加空闲</translation>
    </message>
    <message>
        <source>mean of %1 steps</source>
        <translation>%1 个 Step 的平均值</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>Stage %1</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>并行方式</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Without times</source>
        <translation>缺少耗时</translation>
    </message>
    <message>
        <source>Without waiting</source>
        <translation>不含等待</translation>
    </message>
    <message>
        <source>With the longest waits</source>
        <translation>含最长等待</translation>
    </message>
    <message>
        <source>Hash</source>
        <translation>哈希</translation>
    </message>
    <message>
        <source>collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Communication operators</source>
        <translation>通信算子</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>最短</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>Last to arrive</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>Elapsed</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Synchronization</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Packet sizes</source>
        <translation>包大小分布</translation>
    </message>
    <message>
        <source>Packet</source>
        <translation>包大小</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Click a cell to see its operators</source>
        <translation>点击单元格可查看其算子</translation>
    </message>
    <message>
        <source>Operators on %1</source>
        <translation>链路 %1 上的算子</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Slowest rank</source>
        <translation>最慢的 Rank</translation>
    </message>
    <message>
        <source>Lower quartile</source>
        <translation>下四分位数</translation>
    </message>
    <message>
        <source>Upper quartile</source>
        <translation>上四分位数</translation>
    </message>
    <message>
        <source>Fastest rank</source>
        <translation>最快的 Rank</translation>
    </message>
    <message>
        <source>The worst of %1 links:</source>
        <translation>%1 条链路中最差的一条：</translation>
    </message>
    <message>
        <source>Within a device, or too little traffic to judge</source>
        <translation>设备内部，或流量太小无法判断</translation>
    </message>
    <message>
        <source>Within a device</source>
        <translation>设备内部</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>Evidence, and what to try</source>
        <translation>证据与建议</translation>
    </message>
    <message>
        <source>Missing ranks</source>
        <translation>缺失的 Rank</translation>
    </message>
    <message>
        <source>Blank: no traffic</source>
        <translation>空白：无流量</translation>
    </message>
    <message>
        <source>Ring: a slow link</source>
        <translation>圆圈：慢链路</translation>
    </message>
    <message>
        <source>Each cell shows its worst link</source>
        <translation>每格显示其中最差的链路</translation>
    </message>
    <message>
        <source>%1, from source (rows) to target (columns)</source>
        <translation>%1，从源端（行）到目的端（列）</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>通信矩阵</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>Step 耗时</translation>
    </message>
    <message>
        <source>Groups and operators</source>
        <translation>通信域与算子</translation>
    </message>
    <message>
        <source>Types across ranks</source>
        <translation>跨 Rank 类型对比</translation>
    </message>
    <message>
        <source>Operators on the chosen link</source>
        <translation>所选链路上的算子</translation>
    </message>
    <message>
        <source>Scroll or double-click to zoom</source>
        <translation>滚动或双击可缩放</translation>
    </message>
    <message>
        <source>No traffic recorded</source>
        <translation>未记录到流量</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>No link was recorded for this choice.</source>
        <translation>当前选择没有链路记录。</translation>
    </message>
    <message>
        <source>Show in the matrix</source>
        <translation>在矩阵中显示</translation>
    </message>
    <message>
        <source>sum of %1 operators</source>
        <translation>%1 个算子之和</translation>
    </message>
    <message>
        <source>All groups</source>
        <translation>全部通信域</translation>
    </message>
    <message>
        <source>All operators</source>
        <translation>全部算子</translation>
    </message>
    <message>
        <source>Click a rank to filter the other pages, and again to undo.</source>
        <translation>点击某个 Rank 可筛选其他页面，再次点击可取消。</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Sort by: %1</source>
        <translation>排序：%1</translation>
    </message>
    <message>
        <source>Click a type to see it on its slowest rank. In communication, the fastest rank is the one that the others wait for.</source>
        <translation>点击某个类型可查看它在最慢的 Rank 上的情况。对于通信，最快的 Rank 正是其他 Rank 所等待的。</translation>
    </message>
    <message>
        <source>Accepted for msprof-analyze&apos;s scripts; changes nothing</source>
        <translation>为兼容 msprof-analyze 的脚本而接受，不起作用</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Rank count</source>
        <translation>Rank 数</translation>
    </message>
    <message>
        <source>Source not profiled</source>
        <translation>源端未采集</translation>
    </message>
    <message>
        <source>Before the first kernel</source>
        <translation>首个 Kernel 之前</translation>
    </message>
    <message>
        <source>This cluster summary holds ranks that the new one would lack, or is itself an input.</source>
        <translation>此集群汇总包含新结果中将缺少的 Rank，或者它本身就是输入。</translation>
    </message>
    <message>
        <source>Write to another folder, or add --force.</source>
        <translation>请写入其他文件夹，或加上 --force。</translation>
    </message>
    <message>
        <source>No check has this id, and a new one needs a match.</source>
        <translation>没有这个 id 的检查项；新建检查项需要 match。</translation>
    </message>
    <message>
        <source>Computation</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Host and scheduling</source>
        <translation>Host 与调度</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>A fix saves no time here</source>
        <translation>此处修复不会节省时间</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Did you mean %1?</source>
        <translation>是否想写 %1？</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Other cube kernels</source>
        <translation>其他 Cube Kernel</translation>
    </message>
    <message>
        <source>Vector kernels</source>
        <translation>Vector Kernel</translation>
    </message>
    <message>
        <source>Tensor moves</source>
        <translation>张量搬运</translation>
    </message>
    <message>
        <source>Other kernels</source>
        <translation>其他 Kernel</translation>
    </message>
    <message>
        <source>Transferring</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Waiting for peers</source>
        <translation>等待对端</translation>
    </message>
    <message>
        <source>Where a mean step goes</source>
        <translation>平均每个 Step 的时间去向</translation>
    </message>
    <message>
        <source>No finding above a note.</source>
        <translation>没有高于“说明”级别的诊断结果。</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Could not run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>Found nothing</source>
        <translation>未发现问题</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>At least: %1</source>
        <translation>不低于：%1</translation>
    </message>
    <message>
        <source>Any severity</source>
        <translation>任意严重程度</translation>
    </message>
    <message>
        <source>Any category</source>
        <translation>任意类别</translation>
    </message>
    <message>
        <source>On any rank</source>
        <translation>任意 Rank</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Time by kind of work</source>
        <translation>按工作类型划分的时间</translation>
    </message>
    <message>
        <source>Rules…</source>
        <translation>规则…</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Loaded %1 checks.</source>
        <translation>已加载 %1 个检查项。</translation>
    </message>
    <message>
        <source>At least one condition is needed.</source>
        <translation>至少需要一个条件。</translation>
    </message>
    <message>
        <source>The maximum is below the minimum.</source>
        <translation>最大值小于最小值。</translation>
    </message>
    <message>
        <source>A value that begins with * needs quotes.</source>
        <translation>以 * 开头的值需要加引号。</translation>
    </message>
    <message>
        <source>The placeholder %1 is unknown. This text may use: %2.</source>
        <translation>占位符 %1 未知。此文本可以使用：%2。</translation>
    </message>
    <message>
        <source>A fix saves at most %1 in the chosen range</source>
        <translation>修复后在所选区间内最多节省 %1</translation>
    </message>
    <message>
        <source>Chosen range</source>
        <translation>所选区间</translation>
    </message>
    <message>
        <source>Device time by stack</source>
        <translation>按调用栈的设备耗时</translation>
    </message>
    <message>
        <source>Device time by module</source>
        <translation>按模块的设备耗时</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>Host 耗时</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>(in no module)</source>
        <translation>（不属于任何模块）</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>self %1</source>
        <translation>自身 %1</translation>
    </message>
    <message>
        <source>%1 on the AI CPU</source>
        <translation>其中 AI CPU %1</translation>
    </message>
    <message>
        <source>Your code</source>
        <translation>你的代码</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>The trace does not hold these kernels, so it is left out.</source>
        <translation>该 trace 不包含这些 Kernel，因此未显示。</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>时间去向</translation>
    </message>
    <message>
        <source>Flame</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块数</translation>
    </message>
    <message>
        <source>(allocated before the capture)</source>
        <translation>（采集前已分配）</translation>
    </message>
    <message>
        <source>Blocks never released</source>
        <translation>始终未释放的内存块</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>At that moment</source>
        <translation>该时刻</translation>
    </message>
    <message>
        <source>None: figures are for a chosen range of %1</source>
        <translation>无：数据针对所选的 %1 区间</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>Host operators of rank %1</source>
        <translation>Rank %1 的 Host 算子</translation>
    </message>
    <message>
        <source>CANN calls of rank %1</source>
        <translation>Rank %1 的 CANN 调用</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Device self</source>
        <translation>设备自身耗时</translation>
    </message>
    <message>
        <source>Device total</source>
        <translation>设备总耗时</translation>
    </message>
    <message>
        <source>What the host was doing</source>
        <translation>Host 当时在做什么</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Group %1</source>
        <translation>通信域 %1</translation>
    </message>
    <message>
        <source>Steps on the host</source>
        <translation>Host 上的 Step</translation>
    </message>
    <message>
        <source>Steps on the device</source>
        <translation>设备上的 Step</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>Plane %1</source>
        <translation>Plane %1</translation>
    </message>
    <message>
        <source>AI Core frequency</source>
        <translation>AI Core 频率</translation>
    </message>
    <message>
        <source>Allocated memory</source>
        <translation>已分配内存</translation>
    </message>
    <message>
        <source>Reserved memory</source>
        <translation>已保留内存</translation>
    </message>
    <message>
        <source>Device memory in use</source>
        <translation>设备已用内存</translation>
    </message>
    <message>
        <source>Show in timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>Fold library frames</source>
        <translation>折叠库函数帧</translation>
    </message>
    <message>
        <source>Find frames</source>
        <translation>查找栈帧</translation>
    </message>
    <message>
        <source>No nn.Module calls were recorded. Capture with with_stack=True or with_modules=True.</source>
        <translation>未记录 nn.Module 调用。请以 with_stack=True 或 with_modules=True 采集。</translation>
    </message>
    <message>
        <source>Reading the events…</source>
        <translation>正在读取事件…</translation>
    </message>
    <message>
        <source>Found: %1</source>
        <translation>找到：%1</translation>
    </message>
    <message>
        <source>Flame graph as SVG…</source>
        <translation>火焰图导出为 SVG…</translation>
    </message>
    <message>
        <source>Folded stacks…</source>
        <translation>折叠栈文本…</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已保留</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>活跃</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Peak %1</source>
        <translation>峰值 %1</translation>
    </message>
    <message>
        <source>PyTorch</source>
        <translation>PyTorch</translation>
    </message>
    <message>
        <source>graph engine</source>
        <translation>图引擎</translation>
    </message>
    <message>
        <source>both allocators</source>
        <translation>两个分配器合计</translation>
    </message>
    <message>
        <source>whole process</source>
        <translation>整个进程</translation>
    </message>
    <message>
        <source>For memory over time and its blocks, capture with profile_memory=True, and copy memory_record.csv and operator_memory.csv or the profiler database.</source>
        <translation>如需查看内存曲线和内存块，请以 profile_memory=True 采集，并复制 memory_record.csv 和 operator_memory.csv，或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>No operator with a stack could be found for these blocks. Stacks need with_stack=True.</source>
        <translation>未能为这些内存块找到带调用栈的算子。调用栈需要 with_stack=True。</translation>
    </message>
    <message>
        <source>Host operators</source>
        <translation>Host 算子</translation>
    </message>
    <message>
        <source>CANN calls</source>
        <translation>CANN 调用</translation>
    </message>
    <message>
        <source>Only a range of %1</source>
        <translation>仅限 %1 的区间</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>跟随系统主题</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Select a kernel to see what launched it, or idle time to see what the host was doing.</source>
        <translation>选中 Kernel 可查看它由谁下发；选中空闲时间可查看 Host 当时在做什么。</translation>
    </message>
    <message>
        <source>Show in Operators</source>
        <translation>在算子页中显示</translation>
    </message>
    <message>
        <source>%1 before</source>
        <translation>早 %1</translation>
    </message>
    <message>
        <source>The kernel that ends it</source>
        <translation>结束这段空闲的 Kernel</translation>
    </message>
    <message>
        <source>It was launched before the gap, so it waited on the device.</source>
        <translation>它在空闲开始前已被下发，因此是在设备上等待。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Align the ranks on this collective</source>
        <translation>按此集合通信对齐各 Rank</translation>
    </message>
    <message>
        <source>Filter by range</source>
        <translation>按区间筛选</translation>
    </message>
    <message>
        <source>Drag across the chart first. Every page then shows only that range.</source>
        <translation>请先在图上拖出一个区间，之后所有页面将只显示该区间。</translation>
    </message>
    <message>
        <source>Fit all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Fit selection</source>
        <translation>缩放到所选</translation>
    </message>
    <message>
        <source>These ranks have no events with usable times. Capture with ProfilerActivity.CPU and ProfilerActivity.NPU, and copy trace_view.json or the profiler database.</source>
        <translation>这些 Rank 没有时间可用的事件。请以 ProfilerActivity.CPU 和 ProfilerActivity.NPU 采集，并复制 trace_view.json 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>For the framework&apos;s lanes, capture with ProfilerActivity.CPU, and copy trace_view.json or the profiler database.</source>
        <translation>如需框架泳道，请以 ProfilerActivity.CPU 采集，并复制 trace_view.json 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>For Python&apos;s lanes, capture with with_stack=True.</source>
        <translation>如需 Python 泳道，请以 with_stack=True 采集。</translation>
    </message>
    <message>
        <source>Filter lanes</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Find events</source>
        <translation>查找事件</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配</translation>
    </message>
    <message>
        <source>Fit a step</source>
        <translation>缩放到 Step</translation>
    </message>
    <message>
        <source>Highlighted: %1.</source>
        <translation>已高亮：%1。</translation>
    </message>
    <message>
        <source>The ranks are aligned on the end of %1.</source>
        <translation>各 Rank 已按 %1 的结束时刻对齐。</translation>
    </message>
    <message>
        <source>Events nested too deep to show: %1</source>
        <translation>嵌套过深而未显示的事件：%1</translation>
    </message>
    <message>
        <source>Begin with the innermost frames</source>
        <translation>从最内层的栈帧开始</translation>
    </message>
    <message>
        <source>Do not fold library frames</source>
        <translation>不折叠库函数帧</translation>
    </message>
    <message>
        <source>By default as chosen in the View menu</source>
        <translation>默认为“视图”菜单中的选择</translation>
    </message>
    <message>
        <source>Correct the file. docs/compare.md describes the format.</source>
        <translation>请修改该文件。格式见 docs/compare.md。</translation>
    </message>
    <message>
        <source>Open the archive itself.</source>
        <translation>请直接打开该压缩包。</translation>
    </message>
    <message>
        <source>The archive holds more than %1 entries.</source>
        <translation>压缩包的条目超过 %1 个。</translation>
    </message>
    <message>
        <source>It unpacks to more than %1 times its size.</source>
        <translation>解压后超过自身大小的 %1 倍。</translation>
    </message>
    <message>
        <source>If you trust it, unpack it yourself and open the result.</source>
        <translation>如果信任该文件，请自行解压后再打开。</translation>
    </message>
    <message>
        <source>Pack the files themselves, with relative paths.</source>
        <translation>请用相对路径打包文件本身。</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Baseline mean</source>
        <translation>基线均值</translation>
    </message>
    <message>
        <source>Candidate mean</source>
        <translation>候选均值</translation>
    </message>
    <message>
        <source>Candidate / baseline</source>
        <translation>候选 / 基线</translation>
    </message>
    <message>
        <source>Baseline calls</source>
        <translation>基线调用次数</translation>
    </message>
    <message>
        <source>Candidate calls</source>
        <translation>候选调用次数</translation>
    </message>
    <message>
        <source>Baseline share</source>
        <translation>基线占比</translation>
    </message>
    <message>
        <source>Candidate share</source>
        <translation>候选占比</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>消失</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>Times and calls are means per rank and step.</source>
        <translation>时间和调用次数均为每个 Rank、每个 Step 的平均值。</translation>
    </message>
    <message>
        <source>Not compared, since the candidate records none: %1.</source>
        <translation>候选没有记录，未比较：%1。</translation>
    </message>
    <message>
        <source>Not compared, since the baseline records none: %1.</source>
        <translation>基线没有记录，未比较：%1。</translation>
    </message>
    <message>
        <source>The step</source>
        <translation>Step 整体</translation>
    </message>
    <message>
        <source>The step takes %1 longer (%2).</source>
        <translation>Step 变慢 %1（%2）。</translation>
    </message>
    <message>
        <source>The step takes %1 less (%2).</source>
        <translation>Step 变快 %1（%2）。</translation>
    </message>
    <message>
        <source>The step takes as long as before.</source>
        <translation>Step 耗时与之前相同。</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新出现</translation>
    </message>
    <message>
        <source>fixed</source>
        <translation>已解决</translation>
    </message>
    <message>
        <source>on both sides</source>
        <translation>两侧都有</translation>
    </message>
    <message>
        <source>not checked on one side</source>
        <translation>有一侧未检查</translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>Candidate: %1</source>
        <translation>候选：%1</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Section</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>The memory-leak check could not run on the candidate. It needs memory records of three steps.</source>
        <translation>memory-leak 检查无法在候选上运行。它需要三个 Step 的内存记录。</translation>
    </message>
    <message>
        <source>The standard has no limits for the dtype %1.</source>
        <translation>该标准没有数据类型 %1 的限值。</translation>
    </message>
    <message>
        <source>For bfloat16, give --dtype bfloat16. A standard of your own can add a dtype.</source>
        <translation>bfloat16 请加 --dtype bfloat16。自定义标准可以增加数据类型。</translation>
    </message>
    <message>
        <source>The shapes differ: %1 and %2.</source>
        <translation>Shape 不同：%1 与 %2。</translation>
    </message>
    <message>
        <source>A NaN or an infinity is on one side only.</source>
        <translation>NaN 或无穷大只出现在一侧。</translation>
    </message>
    <message>
        <source>%1: %2 of %3 elements are beyond the tolerance of %4.</source>
        <translation>%1：%3 个元素中有 %2 个超出容差 %4。</translation>
    </message>
    <message>
        <source>The worst elements</source>
        <translation>误差最大的元素</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>下标</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>The candidate lacks this file.</source>
        <translation>候选缺少此文件。</translation>
    </message>
    <message>
        <source>The baseline lacks this file.</source>
        <translation>基线缺少此文件。</translation>
    </message>
    <message>
        <source>Nothing could be checked against the standard %1.</source>
        <translation>没有任何内容可按标准 %1 检查。</translation>
    </message>
    <message>
        <source>Passed the standard %1. Checks: %3.</source>
        <translation>已通过标准 %1。检查项：%3。</translation>
    </message>
    <message>
        <source>Failed the standard %1 in %2 of %3 checks.</source>
        <translation>未通过标准 %1：%3 项检查中有 %2 项失败。</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>限值</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>是否通过</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>reported</source>
        <translation>仅报告</translation>
    </message>
    <message>
        <source>tolerated</source>
        <translation>已容许</translation>
    </message>
    <message>
        <source>On one side only</source>
        <translation>仅一侧存在</translation>
    </message>
    <message>
        <source>Only in</source>
        <translation>仅见于</translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>门禁</translation>
    </message>
    <message>
        <source>The standard does not know the device %1, so its default limits apply.</source>
        <translation>标准中没有设备 %1，因此使用默认限值。</translation>
    </message>
    <message>
        <source>Cases: %1</source>
        <translation>用例：%1</translation>
    </message>
    <message>
        <source>Kernels of an NPU and a GPU are matched by the framework operator that launched them.</source>
        <translation>NPU 与 GPU 的 Kernel 按下发它们的框架算子配对。</translation>
    </message>
    <message>
        <source>Where a capture records no types, they are read from the kernels&apos; names.</source>
        <translation>采集未记录类型时，类型取自 Kernel 名称。</translation>
    </message>
    <message>
        <source>Pickled arrays are refused, because reading them can run code.</source>
        <translation>拒绝读取 pickle 数组，因为读取它可能执行代码。</translation>
    </message>
    <message>
        <source>Version %1 of the .npy format is unknown.</source>
        <translation>无法识别 .npy 格式版本 %1。</translation>
    </message>
    <message>
        <source>Its shape needs %1 bytes of data, but it has %2.</source>
        <translation>按 Shape 需要 %1 字节数据，实际为 %2 字节。</translation>
    </message>
    <message>
        <source>Save a plain array of numbers with numpy.save(path, array, allow_pickle=False).</source>
        <translation>请用 numpy.save(path, array, allow_pickle=False) 保存纯数值数组。</translation>
    </message>
    <message>
        <source>The header has no valid &quot;%1&quot;.</source>
        <translation>文件头中没有有效的“%1”。</translation>
    </message>
    <message>
        <source>The dtype %1 is unknown.</source>
        <translation>无法识别数据类型 %1。</translation>
    </message>
    <message>
        <source>A list of these, or some of them as keys, is expected: %1.</source>
        <translation>应为由以下各项组成的列表，或以其中几项为键：%1。</translation>
    </message>
    <message>
        <source>The weighted method needs its ratios above 0. Begin with base: model.</source>
        <translation>weighted 方法的各比值须大于 0。请以 base: model 开头。</translation>
    </message>
    <message>
        <source>The built-in standards are: %1.</source>
        <translation>内置标准有：%1。</translation>
    </message>
    <message>
        <source>This program reads version %1 of the format.</source>
        <translation>本程序读取该格式的第 %1 版。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be the name of a model.</source>
        <translation>“%1”不能作为模型名称。</translation>
    </message>
    <message>
        <source>A suite has turbomind_model or pytorch_model, as for lmdeploy, or models, as for mmdeploy.</source>
        <translation>套件应含 turbomind_model 或 pytorch_model（lmdeploy），或含 models（mmdeploy）。</translation>
    </message>
    <message>
        <source>The suite has no backend &quot;%1&quot;.</source>
        <translation>套件中没有后端“%1”。</translation>
    </message>
    <message>
        <source>Cases</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>套件</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Wave</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>%1 needs %2 devices, but there are %3.</source>
        <translation>%1 需要 %2 个设备，但只有 %3 个。</translation>
    </message>
    <message>
        <source>Give more devices, or choose smaller cases with --tp.</source>
        <translation>请提供更多设备，或用 --tp 选择更小的用例。</translation>
    </message>
    <message>
        <source>missing baseline</source>
        <translation>缺少基线</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>partial data</source>
        <translation>数据不完整</translation>
    </message>
    <message>
        <source>There is no %1.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>This file is part of the input.</source>
        <translation>此文件是输入的一部分。</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Comparison as HTML…</source>
        <translation>对比结果（HTML）…</translation>
    </message>
    <message>
        <source>Comparison as Markdown…</source>
        <translation>对比结果（Markdown）…</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比结果</translation>
    </message>
    <message>
        <source>A profile&apos;s folder or file</source>
        <translation>性能数据的文件夹或文件</translation>
    </message>
    <message>
        <source>This profile</source>
        <translation>当前数据</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>The open profile, with the toolbar&apos;s ranks and steps, is the candidate. Choose a baseline: another profile, a GPU trace, or other ranks or steps of this one.</source>
        <translation>当前打开的性能数据（按工具栏所选的 Rank 和 Step）即为候选。请选择基线：另一份性能数据、GPU trace，或当前数据的其他 Rank 或 Step。</translation>
    </message>
    <message>
        <source>A standard of your own…</source>
        <translation>自定义标准…</translation>
    </message>
    <message>
        <source>Standard: %1</source>
        <translation>标准：%1</translation>
    </message>
    <message>
        <source>Dtypes as stored</source>
        <translation>按存储的数据类型</translation>
    </message>
    <message>
        <source>Only moves data</source>
        <translation>仅搬运数据</translation>
    </message>
    <message>
        <source>Gate as JUnit XML…</source>
        <translation>门禁结果（JUnit XML）…</translation>
    </message>
    <message>
        <source>Suite file</source>
        <translation>套件文件</translation>
    </message>
    <message>
        <source>Folder of baselines</source>
        <translation>基线文件夹</translation>
    </message>
    <message>
        <source>Folder of candidates</source>
        <translation>候选文件夹</translation>
    </message>
    <message>
        <source>Choose a test configuration of lmdeploy or mmdeploy. To gate it, add two folders that hold a profile at BACKEND/CASE for each case.</source>
        <translation>请选择 lmdeploy 或 mmdeploy 的测试配置。如需执行门禁，再提供两个文件夹，每个用例的性能数据放在其中的 BACKEND/CASE 下。</translation>
    </message>
    <message>
        <source>Compare or gate a suite…</source>
        <translation>对比或套件门禁…</translation>
    </message>
    <message>
        <source>There is no baseline.</source>
        <translation>尚无基线。</translation>
    </message>
    <message>
        <source>Choose one on the Compare page.</source>
        <translation>请在“对比”页面中选择。</translation>
    </message>
    <message>
        <source>%1 would get the devices %2, but there are %3.</source>
        <translation>%1 将分到设备 %2，但只有 %3 个设备。</translation>
    </message>
    <message>
        <source>--speed does not apply to a weighted standard.</source>
        <translation>--speed 不适用于加权标准。</translation>
    </message>
    <message>
        <source>Check that both sides hold the same kind of capture.</source>
        <translation>请确认两侧是同类采集。</translation>
    </message>
    <message>
        <source>operator (the default), model, or a file that changes some values</source>
        <translation>operator（默认）、model，或只修改部分取值的文件</translation>
    </message>
    <message>
        <source>Also write JUnit XML</source>
        <translation>同时写出 JUnit XML</translation>
    </message>
    <message>
        <source>A test configuration of lmdeploy or mmdeploy</source>
        <translation>lmdeploy 或 mmdeploy 的测试配置</translation>
    </message>
    <message>
        <source>Only this backend; merged is lmdeploy&apos;s combined list</source>
        <translation>仅此后端；merged 为 lmdeploy 的合并列表</translation>
    </message>
    <message>
        <source>The columns, such as tensorrt,ncnn</source>
        <translation>要显示的列，如 tensorrt,ncnn</translation>
    </message>
    <message>
        <source>List the cases</source>
        <translation>列出用例</translation>
    </message>
    <message>
        <source>Print only the devices of this worker, such as gw1, at --tp</source>
        <translation>只输出此工作进程（如 gw1）在 --tp 下的设备</translation>
    </message>
    <message>
        <source>Write the table of models and backends</source>
        <translation>写出模型与后端对照表</translation>
    </message>
    <message>
        <source>Gate the profile of each case</source>
        <translation>对每个用例的性能数据执行门禁</translation>
    </message>
    <message>
        <source>Show what changed between two profiles</source>
        <translation>显示两份性能数据之间的变化</translation>
    </message>
    <message>
        <source>Pass or fail a candidate against a baseline</source>
        <translation>对照基线判定候选是否通过</translation>
    </message>
    <message>
        <source>List, plan and gate the cases of a model suite</source>
        <translation>列出、规划模型套件的用例并执行门禁</translation>
    </message>
    <message>
        <source>%1 was given the wrong number of values.</source>
        <translation>%1 的取值个数不对。</translation>
    </message>
    <message>
        <source>Threads to use; by default one per core</source>
        <translation>使用的线程数；默认每核一个</translation>
    </message>
    <message>
        <source>A profile to compare it with</source>
        <translation>用于对比的性能数据</translation>
    </message>
    <message>
        <source>A line is longer than %1 MB or has more than %2 cells.</source>
        <translation>有一行超过 %1 MB 或超过 %2 个单元格。</translation>
    </message>
    <message>
        <source>The file changed while it was being read.</source>
        <translation>文件在读取过程中发生了变化。</translation>
    </message>
    <message>
        <source>Wait until it has been written or copied, and open it again.</source>
        <translation>请等它写入或复制完成后再打开。</translation>
    </message>
    <message>
        <source>An event is larger than %1 MB.</source>
        <translation>有事件超过 %1 MB。</translation>
    </message>
    <message>
        <source>Calls are nested more than %1 deep.</source>
        <translation>调用嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>The group, by the key of its level. Single kernels are below the last level.</source>
        <translation>按所在层级的键划分的分组。最后一级之下是单个 Kernel。</translation>
    </message>
    <message>
        <source>The kind of kernel or communication operator, such as MatMul.</source>
        <translation>Kernel 或通信算子的类型，例如 MatMul。</translation>
    </message>
    <message>
        <source>The name that the profile or the file records.</source>
        <translation>性能数据或文件中记录的名称。</translation>
    </message>
    <message>
        <source>The communication operator that the profiler kept as this example.</source>
        <translation>Profiler 作为该样例保留的通信算子。</translation>
    </message>
    <message>
        <source>The part of the chip that ran the kernel.</source>
        <translation>芯片上执行该 Kernel 的单元。</translation>
    </message>
    <message>
        <source>The framework operator that launched the kernel or allocated the block.</source>
        <translation>下发该 Kernel 或申请该内存块的框架算子。</translation>
    </message>
    <message>
        <source>The element type of each tensor.</source>
        <translation>各张量的元素类型。</translation>
    </message>
    <message>
        <source>The dimensions of each tensor.</source>
        <translation>各张量的维度。</translation>
    </message>
    <message>
        <source>The memory layout of each tensor, such as ND or NC1HWC0.</source>
        <translation>各张量的内存排布，例如 ND 或 NC1HWC0。</translation>
    </message>
    <message>
        <source>The graph that replayed the kernel.</source>
        <translation>重放该 Kernel 的图。</translation>
    </message>
    <message>
        <source>The process&apos;s number in the whole job.</source>
        <translation>进程在整个作业中的编号。</translation>
    </message>
    <message>
        <source>The ranks that this row covers.</source>
        <translation>本行涵盖的 Rank。</translation>
    </message>
    <message>
        <source>The training step, as the profiler or the marker numbers it.</source>
        <translation>训练 Step，编号来自 Profiler 或标记。</translation>
    </message>
    <message>
        <source>The device queue that ran the kernel.</source>
        <translation>执行该 Kernel 的设备队列。</translation>
    </message>
    <message>
        <source>The machine that holds the rank.</source>
        <translation>该 Rank 所在的机器。</translation>
    </message>
    <message>
        <source>The numbers of the devices on their host.</source>
        <translation>设备在所在主机上的编号。</translation>
    </message>
    <message>
        <source>How many times it occurred.</source>
        <translation>出现的次数。</translation>
    </message>
    <message>
        <source>Kernels and communication operators, without copies.</source>
        <translation>Kernel 和通信算子的数量，不含拷贝。</translation>
    </message>
    <message>
        <source>The kernels whose Python stack is known.</source>
        <translation>已知 Python 调用栈的 Kernel 数量。</translation>
    </message>
    <message>
        <source>The time that it took.</source>
        <translation>所花的时间。</translation>
    </message>
    <message>
        <source>The total divided by the count.</source>
        <translation>总耗时除以次数。</translation>
    </message>
    <message>
        <source>The smallest value.</source>
        <translation>最小值。</translation>
    </message>
    <message>
        <source>The largest value.</source>
        <translation>最大值。</translation>
    </message>
    <message>
        <source>Half of the values are below this.</source>
        <translation>一半的数值低于此值。</translation>
    </message>
    <message>
        <source>A quarter of the ranks are below this.</source>
        <translation>四分之一的 Rank 低于此值。</translation>
    </message>
    <message>
        <source>Three quarters of the ranks are below this.</source>
        <translation>四分之三的 Rank 低于此值。</translation>
    </message>
    <message>
        <source>99 % of the durations are below this.</source>
        <translation>99% 的耗时低于此值。</translation>
    </message>
    <message>
        <source>The time of the kernels and copies that it launched itself.</source>
        <translation>由它直接下发的 Kernel 和拷贝的耗时。</translation>
    </message>
    <message>
        <source>The thread or queue in the timeline.</source>
        <translation>时间线中的线程或队列。</translation>
    </message>
    <message>
        <source>Time in which at least one compute kernel ran.</source>
        <translation>至少有一个计算 Kernel 在运行的时间。</translation>
    </message>
    <message>
        <source>In a step, time with neither compute nor communication. In a call, time in neither transit nor waiting.</source>
        <translation>对 Step：既无计算也无通信的时间。对通信调用：既未传输也未等待的时间。</translation>
    </message>
    <message>
        <source>From the start of the step on the host to its first kernel.</source>
        <translation>从 Host 侧 Step 开始到其第一个 Kernel 的时间。</translation>
    </message>
    <message>
        <source>Where the extra time goes.</source>
        <translation>多出的时间花在何处。</translation>
    </message>
    <message>
        <source>The rank that sends. ?3 is position 3 of a group whose members are unknown.</source>
        <translation>发送方 Rank。?3 表示成员未知的通信域中的第 3 号位置。</translation>
    </message>
    <message>
        <source>The rank that receives. ?3 is position 3 of a group whose members are unknown.</source>
        <translation>接收方 Rank。?3 表示成员未知的通信域中的第 3 号位置。</translation>
    </message>
    <message>
        <source>HCCS and PCIE are within a host, RDMA is between hosts, and LOCAL is within a device.</source>
        <translation>HCCS 和 PCIE 用于主机内，RDMA 用于主机间，LOCAL 为设备内部。</translation>
    </message>
    <message>
        <source>The median bandwidth of links with the same transport and similar messages.</source>
        <translation>传输方式相同、消息大小相近的链路的带宽中位数。</translation>
    </message>
    <message>
        <source>The memory that it holds at the moment chosen in the chart.</source>
        <translation>在图中所选时刻占用的内存。</translation>
    </message>
    <message>
        <source>The size of one packet.</source>
        <translation>单个数据包的大小。</translation>
    </message>
    <message>
        <source>Which of the profiler&apos;s records this is: the link&apos;s total, or an example by bandwidth.</source>
        <translation>该行对应 Profiler 的哪条记录：链路合计，或按带宽选出的样例。</translation>
    </message>
    <message>
        <source>The communication group.</source>
        <translation>通信域。</translation>
    </message>
    <message>
        <source>The group&apos;s kind of parallelism, such as tp, dp, pp or ep.</source>
        <translation>通信域的并行方式，例如 tp、dp、pp 或 ep。</translation>
    </message>
    <message>
        <source>Collective or point-to-point.</source>
        <translation>集合通信或点对点通信。</translation>
    </message>
    <message>
        <source>The ranks of the group.</source>
        <translation>通信域包含的 Rank。</translation>
    </message>
    <message>
        <source>The members that were not profiled. They never count as zero.</source>
        <translation>未被采集的成员，不会按零计入。</translation>
    </message>
    <message>
        <source>How many ranks recorded it.</source>
        <translation>有此记录的 Rank 数。</translation>
    </message>
    <message>
        <source>How many communication operators the group ran.</source>
        <translation>该通信域执行的通信算子数。</translation>
    </message>
    <message>
        <source>The time on the rank that arrived last, and so waited for nobody.</source>
        <translation>最后到达、因而无需等待的 Rank 上的耗时。</translation>
    </message>
    <message>
        <source>The time on the rank that waited longest.</source>
        <translation>等待最久的 Rank 上的耗时。</translation>
    </message>
    <message>
        <source>The rank with the shortest call, for which the others waited.</source>
        <translation>调用最短的 Rank，即其他 Rank 所等待的那个。</translation>
    </message>
    <message>
        <source>The time that the other members spent waiting for this rank.</source>
        <translation>其他成员等待该 Rank 的时间。</translation>
    </message>
    <message>
        <source>From the start of the call to its end.</source>
        <translation>从调用开始到结束的时间。</translation>
    </message>
    <message>
        <source>Time spent moving data.</source>
        <translation>传输数据的时间。</translation>
    </message>
    <message>
        <source>Time spent waiting for other ranks.</source>
        <translation>等待其他 Rank 的时间。</translation>
    </message>
    <message>
        <source>The rank that spends most time in this type.</source>
        <translation>在该类型上耗时最多的 Rank。</translation>
    </message>
    <message>
        <source>The rank that spends least time in this type.</source>
        <translation>在该类型上耗时最少的 Rank。</translation>
    </message>
    <message>
        <source>The part of CANN or of the framework that holds the memory.</source>
        <translation>占用内存的 CANN 或框架模块。</translation>
    </message>
    <message>
        <source>The most that it held in the chosen steps or range.</source>
        <translation>在所选 Step 或区间内的最大占用。</translation>
    </message>
    <message>
        <source>What this row is about.</source>
        <translation>本行描述的对象。</translation>
    </message>
    <message>
        <source>Whether it is on both sides, or was added or removed.</source>
        <translation>两侧都有、新增还是已移除。</translation>
    </message>
    <message>
        <source>Candidate minus baseline. Above zero is slower.</source>
        <translation>候选减去基线，大于零表示变慢。</translation>
    </message>
    <message>
        <source>The mean time of one call on that side.</source>
        <translation>该侧单次调用的平均耗时。</translation>
    </message>
    <message>
        <source>The calls on that side, per rank and step where there are steps.</source>
        <translation>该侧的调用次数；有 Step 时为每个 Rank 每个 Step 的次数。</translation>
    </message>
    <message>
        <source>Above 1, the candidate takes more.</source>
        <translation>大于 1 表示候选更多。</translation>
    </message>
    <message>
        <source>The check&apos;s name in rule files and in JSON.</source>
        <translation>该检查在规则文件和 JSON 中的名称。</translation>
    </message>
    <message>
        <source>What is checked.</source>
        <translation>检查的内容。</translation>
    </message>
    <message>
        <source>An operator type with its input shapes and dtypes, a rank, or an output file.</source>
        <translation>算子类型及其输入 Shape 和数据类型、一个 Rank，或一个输出文件。</translation>
    </message>
    <message>
        <source>What the standard allows.</source>
        <translation>标准允许的范围。</translation>
    </message>
    <message>
        <source>The figures behind this row.</source>
        <translation>本行依据的数据。</translation>
    </message>
    <message>
        <source>The side that has it.</source>
        <translation>含有该项的一侧。</translation>
    </message>
    <message>
        <source>How far the candidate&apos;s element is from the baseline&apos;s.</source>
        <translation>候选元素与基线元素的偏差。</translation>
    </message>
    <message>
        <source>The model and its tasks, as the suite names them.</source>
        <translation>模型及其任务，名称取自套件。</translation>
    </message>
    <message>
        <source>A warning may mean that data is missing. A note does not.</source>
        <translation>警告可能意味着数据缺失，说明则不会。</translation>
    </message>
    <message>
        <source>The name under which the manual lists this notice.</source>
        <translation>手册中列出该提示所用的名称。</translation>
    </message>
    <message>
        <source>What was found, and what to do.</source>
        <translation>发现了什么，以及该怎么做。</translation>
    </message>
    <message>
        <source>Where it was read from.</source>
        <translation>数据的读取位置。</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Ranks or stages</source>
        <translation>按 Rank 或 Stage</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>排序依据</translation>
    </message>
    <message>
        <source>Save chart as PNG or PDF…</source>
        <translation>将图表保存为 PNG 或 PDF…</translation>
    </message>
    <message>
        <source>Open in the editor</source>
        <translation>在编辑器中打开</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>编辑器</translation>
    </message>
    <message>
        <source>The command that opens {file} at {line}:</source>
        <translation>用于打开文件 {file} 第 {line} 行的命令：</translation>
    </message>
    <message>
        <source>Choose another under File &gt; Editor.</source>
        <translation>请在“文件 &gt; 编辑器”中另选一个。</translation>
    </message>
    <message>
        <source>Copy table as text</source>
        <translation>将表格复制为文本</translation>
    </message>
    <message>
        <source>Copy table as Markdown</source>
        <translation>将表格复制为 Markdown</translation>
    </message>
    <message>
        <source>Copy row</source>
        <translation>复制此行</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Kind of flame graph</source>
        <translation>火焰图类型</translation>
    </message>
    <message>
        <source>Component</source>
        <translation>组件</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>Excel workbook…</source>
        <translation>Excel 工作簿…</translation>
    </message>
    <message>
        <source>Chart as PNG or PDF</source>
        <translation>图表（PNG 或 PDF）</translation>
    </message>
    <message>
        <source>Open file or archive…</source>
        <translation>打开文件或压缩包…</translation>
    </message>
    <message>
        <source>Close profile</source>
        <translation>关闭性能数据</translation>
    </message>
    <message>
        <source>Editor…</source>
        <translation>编辑器…</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Nothing was copied: the command line has no time range.</source>
        <translation>未复制：命令行不支持时间区间。</translation>
    </message>
    <message>
        <source>Copied: %1</source>
        <translation>已复制：%1</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Copy as command</source>
        <translation>复制为命令</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>按键说明</translation>
    </message>
    <message>
        <source>Charts: the arrow keys choose a bar or a frame, Enter opens a bar, and the Save key saves the chart.</source>
        <translation>图表：方向键选择条形或栈帧，Enter 打开条形，“保存”快捷键保存图表。</translation>
    </message>
    <message>
        <source>Timeline and memory: W and S zoom, A and D pan, the arrow keys select, F fits the selection, M measures it, and Home fits all. Space folds a lane and P pins it.</source>
        <translation>时间线和内存：W、S 缩放，A、D 平移，方向键选择，F 缩放到所选内容，M 测量，Home 显示全部。空格折叠泳道，P 置顶泳道。</translation>
    </message>
    <message>
        <source>It uses %1, and through QCustomPlot is under the GNU GPL, version 3.</source>
        <translation>本程序使用 %1，并因 QCustomPlot 而适用 GNU GPL 第 3 版。</translation>
    </message>
    <message>
        <source>Capture a profile</source>
        <translation>采集性能数据</translation>
    </message>
    <message>
        <source>Run a few steps of your job like this, then open ./profile here. A zip or tar of it opens too.</source>
        <translation>按下面的方式运行几个 Step，然后在此打开 ./profile。打包成 zip 或 tar 也可以。</translation>
    </message>
    <message>
        <source>Recent profiles</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>A profile: a folder at any level, an archive, or one file</source>
        <translation>性能数据：任意层级的文件夹、压缩包或单个文件</translation>
    </message>
    <message>
        <source>The table ends early. Blocks allocated after its last record: %1.</source>
        <translation>该表提前结束。在其最后一条记录之后分配的内存块数：%1。</translation>
    </message>
    <message>
        <source>The archive is protected by a password.</source>
        <translation>压缩包受密码保护。</translation>
    </message>
    <message>
        <source>Unpack it, and open the result.</source>
        <translation>请先解压，再打开解压结果。</translation>
    </message>
    <message>
        <source>This file is part of a capture.</source>
        <translation>此文件是某次采集的一部分。</translation>
    </message>
    <message>
        <source>Keep full paths in exports</source>
        <translation>导出时保留完整路径</translation>
    </message>
    <message>
        <source>Keep home folders and your own paths in HTML, workbooks, SVG and Markdown</source>
        <translation>在 HTML、工作簿、SVG 和 Markdown 中保留主目录和你自己的路径</translation>
    </message>
    <message>
        <source>-o and --junit name the same file.</source>
        <translation>-o 与 --junit 指向同一个文件。</translation>
    </message>
    <message>
        <source>A whole number from 1 to %1 is expected.</source>
        <translation>应为 1 到 %1 的整数。</translation>
    </message>
    <message>
        <source>The check has no entry &quot;%1&quot;.</source>
        <translation>此检查没有条目“%1”。</translation>
    </message>
    <message>
        <source>This share is above that of a higher severity.</source>
        <translation>此占比高于更高严重级别的占比。</translation>
    </message>
    <message>
        <source>A pattern is too long.</source>
        <translation>模式过长。</translation>
    </message>
    <message>
        <source>A value is empty.</source>
        <translation>有一个值为空。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; can never match.</source>
        <translation>“%1”永远无法匹配。</translation>
    </message>
    <message>
        <source>Write ? for a separator that is part of a name.</source>
        <translation>名称本身含有的分隔符请写成 ?。</translation>
    </message>
    <message>
        <source>It names an operator, which needs &quot;of: operators&quot;.</source>
        <translation>这是框架算子的名称，需要写 &quot;of: operators&quot;。</translation>
    </message>
    <message>
        <source>A whole frame must match, as in &quot;*model.py*&quot;.</source>
        <translation>必须匹配整个栈帧，例如 &quot;*model.py*&quot;。</translation>
    </message>
    <message>
        <source>A file&apos;s whole path must match, as in &quot;*/vllm/*&quot;.</source>
        <translation>必须匹配文件的完整路径，例如 &quot;*/vllm/*&quot;。</translation>
    </message>
    <message>
        <source>A sequence has at most %1 members, of which %2 may be optional.</source>
        <translation>一个序列最多有 %1 个成员，其中最多 %2 个为可选。</translation>
    </message>
    <message>
        <source>These were not read: %1.</source>
        <translation>以下内容未读取：%1。</translation>
    </message>
    <message>
        <source>The outputs hold no array that can be read.</source>
        <translation>输出中没有可读取的数组。</translation>
    </message>
    <message>
        <source>Save both in the same order, or as .npy files.</source>
        <translation>请以相同顺序保存两者，或保存为 .npy 文件。</translation>
    </message>
    <message>
        <source>Save it again with numpy.savez() or numpy.savez_compressed().</source>
        <translation>请用 numpy.savez() 或 numpy.savez_compressed() 重新保存。</translation>
    </message>
    <message>
        <source>Two of its members have the same name.</source>
        <translation>其中有两个成员同名。</translation>
    </message>
    <message>
        <source>The outputs hold more than %1 files and folders.</source>
        <translation>输出中的文件和文件夹超过 %1 个。</translation>
    </message>
    <message>
        <source>Check that this is the folder you meant.</source>
        <translation>请确认这是你要的文件夹。</translation>
    </message>
    <message>
        <source>It cannot be opened, or its name is not UTF-8.</source>
        <translation>无法打开，或其名称不是 UTF-8。</translation>
    </message>
    <message>
        <source>--outputs takes two folders of .npy or .npz files, or two such files.</source>
        <translation>--outputs 需要两个含 .npy 或 .npz 文件的文件夹，或两个这样的文件。</translation>
    </message>
    <message>
        <source>at most 100,000 numbers, such as 0,2-5</source>
        <translation>最多 100,000 个数字，例如 0,2-5</translation>
    </message>
    <message>
        <source>%1 rule file is not in use. Correct it, then reload it with File &gt; Rules.</source>
        <translation>有 %1 个规则文件未生效。请修正后通过“文件 &gt; 规则”重新加载。</translation>
    </message>
    <message>
        <source>%1 rule files are not in use. Correct them, then reload them with File &gt; Rules.</source>
        <translation>有 %1 个规则文件未生效。请修正后通过“文件 &gt; 规则”重新加载。</translation>
    </message>
    <message>
        <source>two paths</source>
        <translation>两个路径</translation>
    </message>
    <message>
        <source>Unpack it here, or open the archive itself.</source>
        <translation>请在此处解压，或直接打开该压缩包。</translation>
    </message>
    <message>
        <source>Move it up, or open a folder that is closer to it.</source>
        <translation>请将其移到上层，或打开离它更近的文件夹。</translation>
    </message>
    <message>
        <source>It is newer than the run that is shown.</source>
        <translation>它比当前显示的运行更新。</translation>
    </message>
    <message>
        <source>The path is not UTF-8, so it cannot be opened.</source>
        <translation>该路径不是 UTF-8 编码，因此无法打开。</translation>
    </message>
    <message>
        <source>Rename it, and open the folder again.</source>
        <translation>请重命名后重新打开该文件夹。</translation>
    </message>
    <message>
        <source>Its name is not UTF-8, so it was left out.</source>
        <translation>其名称不是 UTF-8 编码，因此未被读取。</translation>
    </message>
    <message>
        <source>To see it, open the file itself.</source>
        <translation>如需查看，请直接打开该文件。</translation>
    </message>
    <message>
        <source>Entries whose names cannot be read were ignored: %1.</source>
        <translation>已忽略名称无法读取的条目：%1 个。</translation>
    </message>
    <message>
        <source>Kernels left out because the profiler recorded no time for them: %1.</source>
        <translation>因 Profiler 未记录其时间而被排除的 Kernel：%1 个。</translation>
    </message>
    <message>
        <source>Launches whose kernel is missing from the capture: %1.</source>
        <translation>采集数据中缺少对应 Kernel 的下发：%1 次。</translation>
    </message>
    <message>
        <source>Events with control characters, invalid UTF-8 or stray quotes in their text: %1.</source>
        <translation>文本中含有控制字符、无效 UTF-8 或多余引号的事件：%1 个。</translation>
    </message>
    <message>
        <source>Some names and stacks may be changed or missing; no kernel&apos;s time is affected.</source>
        <translation>部分名称和调用栈可能有改动或缺失；Kernel 的时间不受影响。</translation>
    </message>
    <message>
        <source>Between steps</source>
        <translation>Step 间隔</translation>
    </message>
    <message>
        <source>A newer capture is not parsed yet: %1.</source>
        <translation>有一份更新的采集数据尚未解析：%1。</translation>
    </message>
    <message>
        <source>Part of the capture is lost, in %1.</source>
        <translation>%1 中有部分采集数据丢失。</translation>
    </message>
    <message>
        <source>Allowed: %1</source>
        <translation>已允许：%1</translation>
    </message>
    <message>
        <source>The candidate lacks these ranks of the baseline, or their kernels: %1.</source>
        <translation>候选缺少基线中的这些 Rank 或其 Kernel：%1。</translation>
    </message>
    <message>
        <source>No arrays were given with --outputs.</source>
        <translation>未通过 --outputs 提供数组。</translation>
    </message>
    <message>
        <source>Not checked: %1.</source>
        <translation>未检查：%1。</translation>
    </message>
    <message>
        <source>Cases on one side only, which have no check of their own: %1.</source>
        <translation>仅出现在一侧、因而没有单独检查的用例：%1 个。</translation>
    </message>
    <message>
        <source>%1 of the candidate&apos;s compute time is in cases that the baseline lacks.</source>
        <translation>候选的计算时间有 %1 属于基线中没有的用例。</translation>
    </message>
    <message>
        <source>%1 of the baseline&apos;s compute time is in cases that the candidate lacks.</source>
        <translation>基线的计算时间有 %1 属于候选中没有的用例。</translation>
    </message>
    <message>
        <source>%1 → %2, with %3 allowed for noise (%4)</source>
        <translation>%1 → %2，其中允许 %3 的噪声（%4）</translation>
    </message>
    <message>
        <source>a number above 0</source>
        <translation>大于 0 的数</translation>
    </message>
    <message>
        <source>not fully checked</source>
        <translation>未完整检查</translation>
    </message>
    <message>
        <source>Until the next step</source>
        <translation>至下一 Step</translation>
    </message>
    <message>
        <source>Baseline&apos;s output arrays</source>
        <translation>基线的输出数组</translation>
    </message>
    <message>
        <source>Candidate&apos;s output arrays</source>
        <translation>候选的输出数组</translation>
    </message>
    <message>
        <source>No check could run.</source>
        <translation>没有任何检查能够运行。</translation>
    </message>
    <message>
        <source>The gate did not finish.</source>
        <translation>门禁未运行完毕。</translation>
    </message>
    <message>
        <source>The baseline&apos;s and the candidate&apos;s folders of .npy and .npz files</source>
        <translation>基线和候选各自存放 .npy 和 .npz 文件的文件夹</translation>
    </message>
    <message>
        <source>The frames, from the root of the flame graph.</source>
        <translation>从火焰图根部起的各帧。</translation>
    </message>
    <message>
        <source>Runtime calls</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>Only the first N rows of each rank</source>
        <translation>每个 Rank 只列前 N 行</translation>
    </message>
    <message>
        <source>The longest kernels</source>
        <translation>耗时最长的 Kernel</translation>
    </message>
    <message>
        <source>List single kernels, with every column of the capture</source>
        <translation>逐个列出 Kernel，包含采集数据的所有列</translation>
    </message>
    <message>
        <source>Only the N longest, in that order</source>
        <translation>只列耗时最长的 N 个，并按此排序</translation>
    </message>
    <message>
        <source>PTA is PyTorch&apos;s allocator, GE the graph engine&apos;s, and APP the whole process.</source>
        <translation>PTA 是 PyTorch 的分配器，GE 是图引擎的分配器，APP 是整个进程。</translation>
    </message>
    <message>
        <source>List the time of each step on each rank</source>
        <translation>列出每个 Rank 上每个 Step 的耗时</translation>
    </message>
    <message>
        <source>a key, one of %1 and a value</source>
        <translation>键、运算符（%1 之一）和值</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>一个整数</translation>
    </message>
    <message>
        <source>This command cannot write a .%1 file.</source>
        <translation>此命令不能写出 .%1 文件。</translation>
    </message>
    <message>
        <source>The folder for cluster_analysis_output, or a file such as tables.xlsx</source>
        <translation>存放 cluster_analysis_output 的文件夹，或 tables.xlsx 这样的文件</translation>
    </message>
    <message>
        <source>The device that ran the kernel.</source>
        <translation>运行该 Kernel 的设备。</translation>
    </message>
    <message>
        <source>The start as the capture records it, in nanoseconds on the rank&apos;s clock.</source>
        <translation>采集数据中记录的开始时间，单位为纳秒，以该 Rank 的时钟为准。</translation>
    </message>
    <message>
        <source>Whether the kernel was compiled for static or dynamic shapes.</source>
        <translation>该 Kernel 是按静态还是动态 Shape 编译的。</translation>
    </message>
    <message>
        <source>From the start of the rank&apos;s first kernel to the start of this one.</source>
        <translation>从该 Rank 第一个 Kernel 开始到此 Kernel 开始的时间。</translation>
    </message>
    <message>
        <source>A version such as 2.7.1 is expected.</source>
        <translation>此处应为版本号，例如 2.7.1。</translation>
    </message>
    <message>
        <source>No remedy has this id.</source>
        <translation>没有使用此 id 的建议。</translation>
    </message>
    <message>
        <source>%1 backward, with the stack of their forward operator</source>
        <translation>其中 %1 个属于反向，显示其前向算子的调用栈</translation>
    </message>
    <message>
        <source>These ranks and steps have no kernels. Capture with ProfilerActivity.CUDA.</source>
        <translation>这些 Rank 和 Step 没有 Kernel。请以 ProfilerActivity.CUDA 采集。</translation>
    </message>
    <message>
        <source>No stack: the capture has no framework events. Capture with the framework&apos;s profiler, ProfilerActivity.CPU and with_stack=True.</source>
        <translation>没有调用栈：采集数据中没有框架事件。请使用框架的 Profiler，并设置 ProfilerActivity.CPU 和 with_stack=True。</translation>
    </message>
    <message>
        <source>%1 has changed since the capture, or is another version, so its line %2 may not be the one that ran.</source>
        <translation>%1 在采集之后已被修改，或是另一个版本，因此其第 %2 行未必是当时运行的那一行。</translation>
    </message>
    <message>
        <source>This file is newer than the capture, but its lines still fit the recorded stacks.</source>
        <translation>该文件比采集数据新，但其各行仍与记录的调用栈相符。</translation>
    </message>
    <message>
        <source>any framework</source>
        <translation>任何框架</translation>
    </message>
    <message>
        <source>any framework on Ascend</source>
        <translation>昇腾上的任何框架</translation>
    </message>
    <message>
        <source>%1 %2 to %3</source>
        <translation>%1 %2 至 %3</translation>
    </message>
    <message>
        <source>%1 %2 or later</source>
        <translation>%1 %2 及以上</translation>
    </message>
    <message>
        <source>%1 up to %2</source>
        <translation>%1 %2 及以下</translation>
    </message>
    <message>
        <source>Waiting for copies</source>
        <translation>等待拷贝</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Copy of unknown direction</source>
        <translation>方向未知的拷贝</translation>
    </message>
    <message>
        <source>Copy from the host</source>
        <translation>从 Host 拷入</translation>
    </message>
    <message>
        <source>Copy to the host</source>
        <translation>拷回 Host</translation>
    </message>
    <message>
        <source>Copy within the device</source>
        <translation>设备内拷贝</translation>
    </message>
    <message>
        <source>Copy between devices</source>
        <translation>设备间拷贝</translation>
    </message>
    <message>
        <source>Copy within the host</source>
        <translation>Host 内拷贝</translation>
    </message>
    <message>
        <source>Remove the lines with ```, which are Markdown and not YAML.</source>
        <translation>请删除含 ``` 的行，它们是 Markdown 而不是 YAML。</translation>
    </message>
    <message>
        <source>Copy their kernel_details.csv or profiler database.</source>
        <translation>请复制它们的 kernel_details.csv 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>The table counts more than %1 calls.</source>
        <translation>表中统计的调用超过 %1 次。</translation>
    </message>
    <message>
        <source>Open the kernel table of the capture instead.</source>
        <translation>请改为打开该次采集的 Kernel 表。</translation>
    </message>
    <message>
        <source>Copy kernel_details.csv or op_summary*.csv from the capture.</source>
        <translation>请从采集结果中复制 kernel_details.csv 或 op_summary*.csv。</translation>
    </message>
    <message>
        <source>These columns hold values that are not read: %1.</source>
        <translation>以下列含有未被读取的值：%1。</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Sorting…</source>
        <translation>正在排序…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Updating…</source>
        <translation>正在更新…</translation>
    </message>
    <message>
        <source>This view is out of date.</source>
        <translation>此视图已过期。</translation>
    </message>
    <message>
        <source>Gating the suite…</source>
        <translation>正在对套件执行门禁…</translation>
    </message>
    <message>
        <source>Not every case was gated.</source>
        <translation>部分用例未执行门禁。</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅限 %1</translation>
    </message>
    <message>
        <source>The table in view as CSV…</source>
        <translation>当前表格（CSV）…</translation>
    </message>
    <message>
        <source>The whole page…</source>
        <translation>整个页面…</translation>
    </message>
    <message>
        <source>The events were not read. Reload to read them.</source>
        <translation>事件未读取。重新加载可再次读取。</translation>
    </message>
    <message>
        <source>The export was cancelled.</source>
        <translation>导出已取消。</translation>
    </message>
    <message>
        <source>Running the checks…</source>
        <translation>正在运行检查…</translation>
    </message>
    <message>
        <source>The checks did not finish. Reload to run them again.</source>
        <translation>检查未完成。重新加载可再次运行。</translation>
    </message>
    <message>
        <source>It was cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Loading the baseline…</source>
        <translation>正在加载基线…</translation>
    </message>
    <message>
        <source>%1, found as repeating passes; the capture has no step markers</source>
        <translation>%1，按重复的执行轮次识别；采集数据没有 Step 标记</translation>
    </message>
    <message>
        <source>Outside the steps, as in a prefill, kernels take %1 in the baseline and %2 in the candidate. The tables leave them out.</source>
        <translation>在 Step 之外（例如 prefill），Kernel 在基线中耗时 %1，在候选中耗时 %2。各表不包含它们。</translation>
    </message>
    <message>
        <source>%1 of the candidate&apos;s compute time is in calls outside the steps that the baseline lacks.</source>
        <translation>候选的计算时间中有 %1 属于 Step 之外、且基线没有的调用。</translation>
    </message>
    <message>
        <source>The baseline has steps and the candidate has none, so a slower step would not show.</source>
        <translation>基线有 Step 而候选没有，因此看不出 Step 是否变慢。</translation>
    </message>
    <message>
        <source>This command has no tables for --table to choose from.</source>
        <translation>此命令没有可供 --table 选择的表。</translation>
    </message>
    <message>
        <source>A file of this name would be read as part of the capture.</source>
        <translation>此名称的文件会被当作采集数据的一部分读取。</translation>
    </message>
    <message>
        <source>The profile has changed since it was opened.</source>
        <translation>性能数据在打开之后已有改动。</translation>
    </message>
    <message>
        <source>Reload it first.</source>
        <translation>请先重新加载。</translation>
    </message>
    <message>
        <source>Matmul</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>Vector</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>(outside the layers)</source>
        <translation>（不属于任何层）</translation>
    </message>
    <message>
        <source>Layer %1</source>
        <translation>第 %1 层</translation>
    </message>
    <message>
        <source>Each cell shows the highest of several</source>
        <translation>每格显示多个值中的最大值</translation>
    </message>
    <message>
        <source>There are too many arrows to draw.</source>
        <translation>箭头过多，未绘制。</translation>
    </message>
    <message>
        <source>Scroll to zoom</source>
        <translation>滚动缩放</translation>
    </message>
    <message>
        <source>Put spaces between values, and double quotes around one that has a space.</source>
        <translation>多个值用空格分隔；含空格的值请加英文双引号。</translation>
    </message>
    <message>
        <source>Single kernels</source>
        <translation>单个 Kernel</translation>
    </message>
    <message>
        <source>(no phase)</source>
        <translation>（无阶段）</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Recompute</source>
        <translation>重计算</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>Prefill</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>Decode</translation>
    </message>
    <message>
        <source>Prefill and decode</source>
        <translation>Prefill 与 Decode 混合</translation>
    </message>
    <message>
        <source>Device time by stack, module or another key, or host time</source>
        <translation>按调用栈、模块或其他键统计设备耗时，或统计 Host 耗时</translation>
    </message>
    <message>
        <source>Layer by layer</source>
        <translation>逐层耗时</translation>
    </message>
    <message>
        <source>The layer&apos;s mean compute time in one pass of this phase.</source>
        <translation>该层在此阶段执行一遍的平均计算耗时。</translation>
    </message>
    <message>
        <source>Layers by rank</source>
        <translation>各 Rank 的层</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>How many repeated layers the rank runs.</source>
        <translation>该 Rank 运行的重复层的数量。</translation>
    </message>
    <message>
        <source>In the layers</source>
        <translation>层内</translation>
    </message>
    <message>
        <source>No repeated layers were found.</source>
        <translation>未发现重复的层。</translation>
    </message>
    <message>
        <source>Rank %1 runs %2, with %3 of its compute time.</source>
        <translation>Rank %1 运行 %2，占其计算耗时的 %3。</translation>
    </message>
    <message>
        <source>%1 layer</source>
        <translation>%1 层</translation>
    </message>
    <message>
        <source>%1 layers</source>
        <translation>%1 层</translation>
    </message>
    <message>
        <source>phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>From the host&apos;s events: %1.</source>
        <translation>取自 Host 事件：%1。</translation>
    </message>
    <message>
        <source>Inferred from the order of kernels: %1.</source>
        <translation>由 Kernel 的顺序推断：%1。</translation>
    </message>
    <message>
        <source>The host&apos;s events are still being read, and may change this.</source>
        <translation>Host 事件仍在读取中，结果可能还会变化。</translation>
    </message>
    <message>
        <source>Show the model&apos;s parts, a typical layer, and the time of each layer</source>
        <translation>显示模型的各部分、典型层和每层的耗时</translation>
    </message>
    <message>
        <source>Layers %1</source>
        <translation>第 %1 层</translation>
    </message>
    <message>
        <source>Memory traffic</source>
        <translation>访存速率</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>占峰值</translation>
    </message>
    <message>
        <source>Head and loss</source>
        <translation>输出头与损失</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Embedding</source>
        <translation>嵌入层</translation>
    </message>
    <message>
        <source>Output head</source>
        <translation>输出头</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失函数</translation>
    </message>
    <message>
        <source>Sampling</source>
        <translation>采样</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>模型结构</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Its mean time in the layer where it is fastest.</source>
        <translation>在其最快的那一层中的平均耗时。</translation>
    </message>
    <message>
        <source>Its mean time in the layer where it is slowest.</source>
        <translation>在其最慢的那一层中的平均耗时。</translation>
    </message>
    <message>
        <source>The layer where it is slowest.</source>
        <translation>其耗时最长的那一层。</translation>
    </message>
    <message>
        <source>With experts</source>
        <translation>含专家</translation>
    </message>
    <message>
        <source>A typical layer</source>
        <translation>典型层</translation>
    </message>
    <message>
        <source>(in no range)</source>
        <translation>（不在任何区间内）</translation>
    </message>
    <message>
        <source>%1 (loading…)</source>
        <translation>%1（加载中…）</translation>
    </message>
    <message>
        <source>The part of the training step, or the kind of serving pass.</source>
        <translation>训练 Step 中的阶段，或推理轮次的种类。</translation>
    </message>
    <message>
        <source>The layer&apos;s number on its rank, from 0 in forward order.</source>
        <translation>该层在其 Rank 上的编号，按前向顺序从 0 开始。</translation>
    </message>
    <message>
        <source>The innermost MSTX or record_function range around the launch.</source>
        <translation>下发时所在的最内层 MSTX 或 record_function 区间。</translation>
    </message>
    <message>
        <source>Device time by phase</source>
        <translation>按阶段的设备耗时</translation>
    </message>
    <message>
        <source>Device time by layer</source>
        <translation>按层的设备耗时</translation>
    </message>
    <message>
        <source>Device time by range</source>
        <translation>按区间的设备耗时</translation>
    </message>
    <message>
        <source>Device time by class</source>
        <translation>按类别的设备耗时</translation>
    </message>
    <message>
        <source>Device time by stage</source>
        <translation>按 Stage 的设备耗时</translation>
    </message>
    <message>
        <source>Device time by stream</source>
        <translation>按流的设备耗时</translation>
    </message>
    <message>
        <source>Blocked in send or receive</source>
        <translation>阻塞于发送或接收</translation>
    </message>
    <message>
        <source>Waiting for the other end of a send or a receive. In a pipeline, this is the bubble.</source>
        <translation>等待发送或接收的对端。在流水线中，这就是气泡。</translation>
    </message>
    <message>
        <source>Blocked in a collective</source>
        <translation>阻塞于集合通信</translation>
    </message>
    <message>
        <source>Waiting for the last member of a collective to arrive.</source>
        <translation>等待集合通信的最后一个成员到达。</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>From the arrival of the last member to the end of the operator.</source>
        <translation>从最后一个成员到达到算子结束。</translation>
    </message>
    <message>
        <source>Not split</source>
        <translation>未能区分</translation>
    </message>
    <message>
        <source>%1 blocked in send or receive</source>
        <translation>阻塞于发送或接收 %1</translation>
    </message>
    <message>
        <source>%1 blocked in collectives</source>
        <translation>阻塞于集合通信 %1</translation>
    </message>
    <message>
        <source>%1 of transfer</source>
        <translation>传输 %1</translation>
    </message>
    <message>
        <source>%1 that cannot be split</source>
        <translation>无法区分 %1</translation>
    </message>
    <message>
        <source>Exposed communication takes a further %1: %2.</source>
        <translation>未掩盖的通信另占 %1：%2。</translation>
    </message>
    <message>
        <source>These ranks and steps have no step times, so their idle time is unknown.</source>
        <translation>这些 Rank 和 Step 没有 Step 耗时，因此空闲时间未知。</translation>
    </message>
    <message>
        <source>The device is never idle between its first kernel and its last.</source>
        <translation>从第一个 Kernel 到最后一个，设备没有空闲。</translation>
    </message>
    <message>
        <source>The device idles for %1, or %2 of the capture.</source>
        <translation>设备空闲 %1，占采集时长的 %2。</translation>
    </message>
    <message>
        <source>Of that, %1 lies between steps.</source>
        <translation>其中 %1 位于 Step 之间。</translation>
    </message>
    <message>
        <source>Of that, %1 lies before the capture&apos;s first kernel or after its last.</source>
        <translation>其中 %1 位于采集的第一个 Kernel 之前或最后一个之后。</translation>
    </message>
    <message>
        <source>These ranks have no timed kernels, so their gaps cannot be found: %1. Copy their kernel_details.csv and trace_view.json, or the profiler database.</source>
        <translation>这些 Rank 没有带时间的 Kernel，无法找到其间隙：%1。请复制它们的 kernel_details.csv 和 trace_view.json，或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>To follow each kernel to its launch, capture with profiler_level=Level1.</source>
        <translation>要追踪每个 Kernel 的下发，请用 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>Show why the device idles, by cause and by line</source>
        <translation>按原因和代码行显示设备为何空闲</translation>
    </message>
    <message>
        <source>Only the first N lines and gaps</source>
        <translation>只显示前 N 个代码行和间隙</translation>
    </message>
    <message>
        <source>Task queue</source>
        <translation>任务队列</translation>
    </message>
    <message>
        <source>After the launch</source>
        <translation>下发之后</translation>
    </message>
    <message>
        <source>Not traced</source>
        <translation>无法追溯</translation>
    </message>
    <message>
        <source>Garbage collection</source>
        <translation>垃圾回收</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Compiling or looking up operators</source>
        <translation>编译或查找算子</translation>
    </message>
    <message>
        <source>Allocating and freeing memory</source>
        <translation>申请和释放内存</translation>
    </message>
    <message>
        <source>After a synchronisation</source>
        <translation>同步之后</translation>
    </message>
    <message>
        <source>Returning from a synchronisation</source>
        <translation>等待同步调用返回</translation>
    </message>
    <message>
        <source>Dispatching operators</source>
        <translation>算子分发</translation>
    </message>
    <message>
        <source>Python between operators</source>
        <translation>算子之间的 Python</translation>
    </message>
    <message>
        <source>Backlog in the queue</source>
        <translation>队列积压</translation>
    </message>
    <message>
        <source>Preparing the launch</source>
        <translation>准备下发</translation>
    </message>
    <message>
        <source>The host&apos;s launch call</source>
        <translation>Host 的下发调用</translation>
    </message>
    <message>
        <source>Waiting for an event</source>
        <translation>等待 Event</translation>
    </message>
    <message>
        <source>Launched, but not started</source>
        <translation>已下发但未启动</translation>
    </message>
    <message>
        <source>Task switches</source>
        <translation>任务切换</translation>
    </message>
    <message>
        <source>Called, with no launch recorded</source>
        <translation>已调用，但未记录下发</translation>
    </message>
    <message>
        <source>Known only from the step table</source>
        <translation>仅见于 Step 表</translation>
    </message>
    <message>
        <source>Gaps in forward</source>
        <translation>前向中的间隙</translation>
    </message>
    <message>
        <source>Gaps in backward</source>
        <translation>反向中的间隙</translation>
    </message>
    <message>
        <source>Gaps in recomputation</source>
        <translation>重计算中的间隙</translation>
    </message>
    <message>
        <source>Gaps in the optimizer</source>
        <translation>优化器中的间隙</translation>
    </message>
    <message>
        <source>Gaps in prefill</source>
        <translation>Prefill 中的间隙</translation>
    </message>
    <message>
        <source>Gaps in decode</source>
        <translation>Decode 中的间隙</translation>
    </message>
    <message>
        <source>Gaps in mixed passes</source>
        <translation>混合轮次中的间隙</translation>
    </message>
    <message>
        <source>Inside steps</source>
        <translation>Step 之内</translation>
    </message>
    <message>
        <source>%1, layer %2</source>
        <translation>%1，第 %2 层</translation>
    </message>
    <message>
        <source>How far the next kernel had come: not yet called, in the task queue, or launched.</source>
        <translation>下一个 Kernel 所处的环节：尚未调用、在任务队列中，或已下发。</translation>
    </message>
    <message>
        <source>What was going on while the device was idle.</source>
        <translation>设备空闲时正在发生的事。</translation>
    </message>
    <message>
        <source>From a step&apos;s first kernel to the end of its last.</source>
        <translation>从 Step 的第一个 Kernel 到最后一个结束。</translation>
    </message>
    <message>
        <source>On that rank</source>
        <translation>该 Rank 上</translation>
    </message>
    <message>
        <source>Its time on that rank.</source>
        <translation>此项在该 Rank 上的耗时。</translation>
    </message>
    <message>
        <source>In the step table</source>
        <translation>计入 Step 表</translation>
    </message>
    <message>
        <source>Idle time by cause</source>
        <translation>空闲时间（按原因）</translation>
    </message>
    <message>
        <source>Idle time by line</source>
        <translation>空闲时间（按代码行）</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>最长的间隙</translation>
    </message>
    <message>
        <source>From the start of the capture, as on the timeline&apos;s ruler.</source>
        <translation>从采集开始算起，与时间线的标尺一致。</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Next kernel</source>
        <translation>下一个 Kernel</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>Host 侧</translation>
    </message>
    <message>
        <source>From the range&apos;s start to its end on the host.</source>
        <translation>区间在 Host 上从开始到结束的时间。</translation>
    </message>
    <message>
        <source>On the device</source>
        <translation>设备侧</translation>
    </message>
    <message>
        <source>Its kernels</source>
        <translation>其 Kernel</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>The MSTX domain that it belongs to.</source>
        <translation>所属的 MSTX 域。</translation>
    </message>
    <message>
        <source>Ranges by name</source>
        <translation>标记区间（按名称）</translation>
    </message>
    <message>
        <source>Single ranges</source>
        <translation>单个标记区间</translation>
    </message>
    <message>
        <source>Ranges</source>
        <translation>标记区间</translation>
    </message>
    <message>
        <source>only in the baseline</source>
        <translation>仅基线有</translation>
    </message>
    <message>
        <source>only in the candidate</source>
        <translation>仅候选有</translation>
    </message>
    <message>
        <source>All communication</source>
        <translation>全部通信</translation>
    </message>
    <message>
        <source>Communication, overlapped</source>
        <translation>通信：被掩盖</translation>
    </message>
    <message>
        <source>Communication, in transit</source>
        <translation>通信：传输</translation>
    </message>
    <message>
        <source>Communication, waiting</source>
        <translation>通信：等待</translation>
    </message>
    <message>
        <source>Ranks that only the baseline has: %1.</source>
        <translation>仅基线有的 Rank：%1。</translation>
    </message>
    <message>
        <source>Ranks that only the candidate has: %1.</source>
        <translation>仅候选有的 Rank：%1。</translation>
    </message>
    <message>
        <source>Rank by rank</source>
        <translation>逐 Rank 对比</translation>
    </message>
    <message>
        <source>Links to members whose rank is unknown are not compared.</source>
        <translation>Rank 未知的成员的链路未作对比。</translation>
    </message>
    <message>
        <source>Links that only one side has: %1.</source>
        <translation>仅一侧有的链路：%1 条。</translation>
    </message>
    <message>
        <source>Link by link</source>
        <translation>逐链路对比</translation>
    </message>
    <message>
        <source>Slowdown</source>
        <translation>变慢倍数</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>%1 → %2: %3 in the baseline, %4 in the candidate</source>
        <translation>%1 → %2：基线 %3，候选 %4</translation>
    </message>
    <message>
        <source>Communication operators that were taken from MSTX ranges: %1. They have no transit times and no links.</source>
        <translation>取自 MSTX 区间的通信算子：%1 个。它们没有传输时间和链路信息。</translation>
    </message>
    <message>
        <source>No kernel was recorded, so compute and idle time are unknown.</source>
        <translation>未记录任何 Kernel，因此计算和空闲时间未知。</translation>
    </message>
    <message>
        <source>For more, capture with profiler_level=Level1.</source>
        <translation>如需更多信息，请用 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>Expert time</source>
        <translation>专家耗时</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>The time per step until the last rank has arrived.</source>
        <translation>每 Step 中最后一个 Rank 到达之前的时间。</translation>
    </message>
    <message>
        <source>The time per step after the last rank has arrived.</source>
        <translation>每 Step 中最后一个 Rank 到达之后的时间。</translation>
    </message>
    <message>
        <source>Dispatch waiting</source>
        <translation>Dispatch 等待</translation>
    </message>
    <message>
        <source>Dispatch transfer</source>
        <translation>Dispatch 传输</translation>
    </message>
    <message>
        <source>Combine waiting</source>
        <translation>Combine 等待</translation>
    </message>
    <message>
        <source>Combine transfer</source>
        <translation>Combine 传输</translation>
    </message>
    <message>
        <source>The time per step of the kernels that work on routed tokens.</source>
        <translation>处理已路由 Token 的 Kernel 在每 Step 中的耗时。</translation>
    </message>
    <message>
        <source>Busiest rank</source>
        <translation>最忙的 Rank</translation>
    </message>
    <message>
        <source>The rank with the most expert time.</source>
        <translation>专家耗时最长的 Rank。</translation>
    </message>
    <message>
        <source>Imbalance</source>
        <translation>不均衡度</translation>
    </message>
    <message>
        <source>Lost to routing</source>
        <translation>路由造成的损失</translation>
    </message>
    <message>
        <source>Token spread</source>
        <translation>Token 数极差</translation>
    </message>
    <message>
        <source>Each rank, per step</source>
        <translation>各 Rank（每 Step）</translation>
    </message>
    <message>
        <source>The capture shows no expert parallelism.</source>
        <translation>采集数据中没有专家并行。</translation>
    </message>
    <message>
        <source>No two ranks of an expert group have grouped matmuls here, so their load cannot be compared.</source>
        <translation>此处同一专家组中没有两个 Rank 具有分组矩阵乘，因此无法比较它们的负载。</translation>
    </message>
    <message>
        <source>Experts</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>any of tp, cp, dp and pp; or any of ep, dp and pp; or host</source>
        <translation>tp、cp、dp、pp 中的任意几个，或 ep、dp、pp 中的任意几个，或 host</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色依据</translation>
    </message>
    <message>
        <source>Arrange by</source>
        <translation>排列方式</translation>
    </message>
    <message>
        <source>Give the sizes with --layout or File &gt; Parallel layout.</source>
        <translation>请用 --layout 或“文件 &gt; 并行布局”指定各维并行度。</translation>
    </message>
    <message>
        <source>The layout is %1, from the job&apos;s metadata.</source>
        <translation>布局为 %1，来自作业的元数据。</translation>
    </message>
    <message>
        <source>The layout is %1, from the groups that the job declares.</source>
        <translation>布局为 %1，来自作业声明的通信域。</translation>
    </message>
    <message>
        <source>The layout is %1, inferred from the job&apos;s communication.</source>
        <translation>布局为 %1，根据作业的通信推断。</translation>
    </message>
    <message>
        <source>Experts are spread over groups of %1 ranks.</source>
        <translation>专家分布在每组 %1 个 Rank 上。</translation>
    </message>
    <message>
        <source>Parallel sizes</source>
        <translation>并行度</translation>
    </message>
    <message>
        <source>Dimension</source>
        <translation>维度</translation>
    </message>
    <message>
        <source>The kind of parallelism.</source>
        <translation>并行的类型。</translation>
    </message>
    <message>
        <source>The rank&apos;s index in this dimension, from 0.</source>
        <translation>该 Rank 在此维度上的序号，从 0 开始。</translation>
    </message>
    <message>
        <source>Parallel layout</source>
        <translation>并行布局</translation>
    </message>
    <message>
        <source>Map the ranks by tensor, pipeline, data, context and expert parallelism, or by host</source>
        <translation>按张量、流水线、数据、上下文和专家并行或按主机排列各 Rank</translation>
    </message>
    <message>
        <source>Fold along tp, cp, dp, pp, ep or host</source>
        <translation>沿 tp、cp、dp、pp、ep 或 host 折叠</translation>
    </message>
    <message>
        <source>Expert group</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>Ranks in order</source>
        <translation>按顺序排列的 Rank</translation>
    </message>
    <message>
        <source>From %1 on rank %2 to %3 on rank %4</source>
        <translation>从 %1（Rank %2）到 %3（Rank %4）</translation>
    </message>
    <message>
        <source>Exposed waiting</source>
        <translation>未掩盖的等待</translation>
    </message>
    <message>
        <source>Exposed %1 communication</source>
        <translation>未掩盖的 %1 通信</translation>
    </message>
    <message>
        <source>The kind of parallelism or, where that is not known, the group or the operator.</source>
        <translation>并行的类型；未知时为通信域或算子。</translation>
    </message>
    <message>
        <source>The time per step in which any of its operators runs.</source>
        <translation>每 Step 中它有任一算子在运行的时间。</translation>
    </message>
    <message>
        <source>The exposed time spent waiting for other ranks to arrive.</source>
        <translation>未掩盖时间中等待其他 Rank 到达的部分。</translation>
    </message>
    <message>
        <source>The exposed time after the last rank has arrived.</source>
        <translation>未掩盖时间中最后一个 Rank 到达之后的部分。</translation>
    </message>
    <message>
        <source>Inferred</source>
        <translation>推断所得</translation>
    </message>
    <message>
        <source>Communication per step</source>
        <translation>每 Step 的通信</translation>
    </message>
    <message>
        <source>Cannot be split</source>
        <translation>无法拆分</translation>
    </message>
    <message>
        <source>Bus bandwidth</source>
        <translation>总线带宽</translation>
    </message>
    <message>
        <source>Mean size</source>
        <translation>平均大小</translation>
    </message>
    <message>
        <source>Link rate</source>
        <translation>链路速率</translation>
    </message>
    <message>
        <source>These ranks and steps have no communication.</source>
        <translation>这些 Rank 和 Step 中没有通信。</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>通信掩盖</translation>
    </message>
    <message>
        <source>The job declares %1.</source>
        <translation>作业声明的是 %1。</translation>
    </message>
    <message>
        <source>The job declares the ranks %1 as one %2 group.</source>
        <translation>作业把 Rank %1 声明为一个 %2 通信域。</translation>
    </message>
    <message>
        <source>The ranks of a stage do not divide into expert groups of that size.</source>
        <translation>一个 Stage 的 Rank 无法均分为该大小的专家组。</translation>
    </message>
    <message>
        <source>The sizes %1 do not fit.</source>
        <translation>并行度 %1 与作业不符。</translation>
    </message>
    <message>
        <source>Give them innermost first. The product of tp, cp, dp and pp is the number of ranks.</source>
        <translation>请从最内层开始依次给出。tp、cp、dp 和 pp 的乘积即 Rank 数。</translation>
    </message>
    <message>
        <source>sizes of tp, cp, dp, pp or ep, each once and innermost first, such as %1</source>
        <translation>tp、cp、dp、pp 或 ep 的大小，每项一次，从最内层开始，例如 %1</translation>
    </message>
    <message>
        <source>Parallel layout…</source>
        <translation>并行布局…</translation>
    </message>
    <message>
        <source>A number from %1 to %2 is expected.</source>
        <translation>应为 %1 到 %2 之间的数。</translation>
    </message>
    <message>
        <source>A whole number is expected.</source>
        <translation>应为整数。</translation>
    </message>
    <message>
        <source>A chip needs tflops, or both cores and mhz.</source>
        <translation>芯片需要给出 tflops，或同时给出 cores 和 mhz。</translation>
    </message>
    <message>
        <source>A formula needs types or operators.</source>
        <translation>公式需要给出 types 或 operators。</translation>
    </message>
    <message>
        <source>A formula needs family, flops or bytes.</source>
        <translation>公式需要给出 family、flops 或 bytes。</translation>
    </message>
    <message>
        <source>Cube cores</source>
        <translation>Cube 核数</translation>
    </message>
    <message>
        <source>Where the peak comes from.</source>
        <translation>峰值的来源。</translation>
    </message>
    <message>
        <source>The mean time from one step to the next.</source>
        <translation>从一个 Step 到下一个 Step 的平均时间。</translation>
    </message>
    <message>
        <source>Matmul FLOPs</source>
        <translation>矩阵乘 FLOPs</translation>
    </message>
    <message>
        <source>MFU is %1.</source>
        <translation>MFU 为 %1。</translation>
    </message>
    <message>
        <source>While they run, matmuls reach %1 of peak.</source>
        <translation>矩阵乘运行时达到峰值的 %1。</translation>
    </message>
    <message>
        <source>Attention reaches %1.</source>
        <translation>Attention 达到 %1。</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>FLOPs per byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
    <message>
        <source>%1 of peak</source>
        <translation>峰值的 %1</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline 图</translation>
    </message>
    <message>
        <source>Matmuls below peak</source>
        <translation>矩阵乘未达峰值</translation>
    </message>
    <message>
        <source>Attention below peak</source>
        <translation>Attention 未达峰值</translation>
    </message>
    <message>
        <source>Convolutions below peak</source>
        <translation>卷积未达峰值</translation>
    </message>
    <message>
        <source>Other cube kernels below peak</source>
        <translation>其他 Cube Kernel 未达峰值</translation>
    </message>
    <message>
        <source>Compute, kernels not recorded</source>
        <translation>计算（未记录 Kernel）</translation>
    </message>
    <message>
        <source>Kernels outside the steps</source>
        <translation>Step 之外的 Kernel</translation>
    </message>
    <message>
        <source>Matrix kernels</source>
        <translation>矩阵类 Kernel</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>%1 cube cores at %2 MHz, from the kernels&apos; counters</source>
        <translation>%1 个 Cube 核、%2 MHz，由 Kernel 的计数器推算</translation>
    </message>
    <message>
        <source>%1 cube cores, the most that a kernel used, at the recorded %2 MHz</source>
        <translation>%1 个 Cube 核（Kernel 用到的最大核数），记录的频率为 %2 MHz</translation>
    </message>
    <message>
        <source>%1 cube cores at %2 MHz, as the capture states</source>
        <translation>%1 个 Cube 核、%2 MHz，取自采集数据</translation>
    </message>
    <message>
        <source>Use the file as the profiler wrote it, or give the type a formula in a rule file.</source>
        <translation>请使用 Profiler 写出的原始文件，或在规则文件中为该类型给出公式。</translation>
    </message>
    <message>
        <source>Give the type another formula in a rule file.</source>
        <translation>请在规则文件中为该类型另给公式。</translation>
    </message>
    <message>
        <source>Capture with record_shapes=True and ProfilerActivity.CPU, outside any replayed graph.</source>
        <translation>请开启 record_shapes=True 和 ProfilerActivity.CPU，并在图重放之外采集。</translation>
    </message>
    <message>
        <source>Capture with record_shapes=True and profiler_level=Level1, and copy kernel_details.csv or the profiler database.</source>
        <translation>请以 record_shapes=True 和 profiler_level=Level1 采集，并复制 kernel_details.csv 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>A rule file can give their operator a formula.</source>
        <translation>可在规则文件中为其算子给出公式。</translation>
    </message>
    <message>
        <source>Capture with aic_metrics=PipeUtilization, whose counters give the executed FLOPs, or give the type a formula in a rule file.</source>
        <translation>请以 aic_metrics=PipeUtilization 采集，其计数器可给出实际执行的 FLOPs；或在规则文件中为该类型给出公式。</translation>
    </message>
    <message>
        <source>Give --chip, such as 910B2 or H100, or --peak-tflops. In the window, choose File &gt; Chip and peak.</source>
        <translation>请指定 --chip（如 910B2 或 H100）或 --peak-tflops。在窗口中请选择“文件 &gt; 芯片与峰值”。</translation>
    </message>
    <message>
        <source>Kernels for whose dtype the chip has no known peak: %1, such as %2.</source>
        <translation>有 %1 个 Kernel 的数据类型在该芯片上没有已知的峰值，例如 %2。</translation>
    </message>
    <message>
        <source>A rule file can add it to the chip.</source>
        <translation>可在规则文件中为该芯片补充。</translation>
    </message>
    <message>
        <source>Matrix kernels without shapes, and so without FLOPs: %1, such as %2.</source>
        <translation>有 %1 个矩阵类 Kernel 没有 Shape，因而没有 FLOPs，例如 %2。</translation>
    </message>
    <message>
        <source>Matrix kernels whose FLOPs do not follow from their shapes: %1, such as %2.</source>
        <translation>有 %1 个矩阵类 Kernel 的 FLOPs 无法由 Shape 算出，例如 %2。</translation>
    </message>
    <message>
        <source>Kernels whose FLOPs come from their counters and not from shapes: %1, such as %2. These include padding, so they may be too high.</source>
        <translation>有 %1 个 Kernel 的 FLOPs 来自计数器而非 Shape，例如 %2。其中包含填充，因此可能偏高。</translation>
    </message>
    <message>
        <source>If shapes are missing, capture with record_shapes=True.</source>
        <translation>如果缺少 Shape，请以 record_shapes=True 采集。</translation>
    </message>
    <message>
        <source>The formula is too long.</source>
        <translation>公式过长。</translation>
    </message>
    <message>
        <source>It may hold numbers, + - * /, brackets, and these: %1.</source>
        <translation>公式可以包含数字、+ - * /、括号以及以下名称：%1。</translation>
    </message>
    <message>
        <source>Bytes moved</source>
        <translation>搬运字节数</translation>
    </message>
    <message>
        <source>Chip and peak…</source>
        <translation>芯片与峰值…</translation>
    </message>
    <message>
        <source>Chip and peak</source>
        <translation>芯片与峰值</translation>
    </message>
    <message>
        <source>a number of TFLOP/s from 0.001 to 1000000, such as 353.9</source>
        <translation>0.001 到 1000000 之间的 TFLOP/s 数值，例如 353.9</translation>
    </message>
    <message>
        <source>Consequence: %1</source>
        <translation>连带影响：%1</translation>
    </message>
    <message>
        <source>Left after this fix</source>
        <translation>修复后仍剩</translation>
    </message>
    <message>
        <source>What the consequence would still cost once its causes are fixed.</source>
        <translation>修复根因后，该连带影响仍会耗费的时间。</translation>
    </message>
    <message>
        <source>Longest waits</source>
        <translation>最长的等待</translation>
    </message>
    <message>
        <source>From this rank&apos;s arrival to the last member&apos;s.</source>
        <translation>从该 Rank 到达到最后一个成员到达的时间。</translation>
    </message>
    <message>
        <source>Late rank</source>
        <translation>晚到的 Rank</translation>
    </message>
    <message>
        <source>What the late rank&apos;s device did meanwhile.</source>
        <translation>晚到 Rank 的设备在此期间所做的事。</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>在关键路径上</translation>
    </message>
    <message>
        <source>Its share of the step.</source>
        <translation>它占 Step 的比例。</translation>
    </message>
    <message>
        <source>The kind of kernel or operator, or what else takes the time.</source>
        <translation>Kernel 或算子的类型，或其他占用时间的事项。</translation>
    </message>
    <message>
        <source>A step takes %1. Its critical path is %2 compute, %3 communication, %4 host work and %5 other time.</source>
        <translation>一个 Step 耗时 %1。其关键路径中计算占 %2，通信占 %3，Host 工作占 %4，其他占 %5。</translation>
    </message>
    <message>
        <source>The capture takes %1. Its critical path is %2 compute, %3 communication, %4 host work and %5 other time.</source>
        <translation>整次采集耗时 %1。其关键路径中计算占 %2，通信占 %3，Host 工作占 %4，其他占 %5。</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>The critical path of step %1</source>
        <translation>Step %1 的关键路径</translation>
    </message>
    <message>
        <source>Between the calls of a rank without kernels</source>
        <translation>无 Kernel 数据的 Rank 在两次通信之间</translation>
    </message>
    <message>
        <source>Waiting for ranks that were not captured</source>
        <translation>等待未采集的 Rank</translation>
    </message>
    <message>
        <source>Python and the framework</source>
        <translation>Python 和框架</translation>
    </message>
    <message>
        <source>The task queue&apos;s thread</source>
        <translation>任务队列线程</translation>
    </message>
    <message>
        <source>Return from a synchronisation</source>
        <translation>从同步返回</translation>
    </message>
    <message>
        <source>From a launch to its task</source>
        <translation>从下发到任务开始</translation>
    </message>
    <message>
        <source>Between tasks</source>
        <translation>任务之间</translation>
    </message>
    <message>
        <source>Idle for no recorded reason</source>
        <translation>空闲，原因未记录</translation>
    </message>
    <message>
        <source>Before the rank&apos;s first task</source>
        <translation>该 Rank 的首个任务之前</translation>
    </message>
    <message>
        <source>Host work</source>
        <translation>Host 工作</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>type=NAME:F, rank=N:F, comm:F or host:F, with a factor F from 0 to 1000</source>
        <translation>type=NAME:F、rank=N:F、comm:F 或 host:F，其中系数 F 为 0 到 1000</translation>
    </message>
    <message>
        <source>The replay has no rank %1.</source>
        <translation>回放中没有 Rank %1。</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>This profile has no finding %1 whose fix can be replayed.</source>
        <translation>此性能数据中没有可回放其修复的诊断结果 %1。</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Replayed</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>至少</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>至多</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>%1 or more</source>
        <translation>%1 或更长</translation>
    </message>
    <message>
        <source>%1 → %2 (%3), a change of %4.</source>
        <translation>%1 → %2（%3），变化 %4。</translation>
    </message>
    <message>
        <source>What each fix would gain</source>
        <translation>每项修复的收益</translation>
    </message>
    <message>
        <source>What was found.</source>
        <translation>发现的问题。</translation>
    </message>
    <message>
        <source>The gain of this fix and all above it, replayed together.</source>
        <translation>此项修复与以上各项一起回放得到的收益。</translation>
    </message>
    <message>
        <source>The top %1 fixes together: %2</source>
        <translation>前 %1 项修复一起：%2</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>The change that is replayed.</source>
        <translation>被回放的改动。</translation>
    </message>
    <message>
        <source>Option</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>The host took no time</source>
        <translation>Host 不耗时</translation>
    </message>
    <message>
        <source>Transfers took no time</source>
        <translation>传输不耗时</translation>
    </message>
    <message>
        <source>All ranks were equally fast</source>
        <translation>所有 Rank 一样快</translation>
    </message>
    <message>
        <source>Multiply durations: type=NAME:F, rank=N:F, comm:F or host:F</source>
        <translation>把耗时乘以系数：type=NAME:F、rank=N:F、comm:F 或 host:F</translation>
    </message>
    <message>
        <source>Make all ranks equally fast</source>
        <translation>让所有 Rank 一样快</translation>
    </message>
    <message>
        <source>Apply the fix of this finding</source>
        <translation>应用此诊断结果的修复</translation>
    </message>
    <message>
        <source>No rank has kernels or communication with start times. Capture with ProfilerActivity.NPU, and copy kernel_details.csv or the profiler database.</source>
        <translation>没有任何 Rank 含有带开始时间的 Kernel 或通信。请使用 ProfilerActivity.NPU 采集，并复制 kernel_details.csv 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>The device waits for something that the capture does not show. Capture all ranks with ProfilerActivity.CPU and profiler_level=Level1.</source>
        <translation>设备在等待采集数据中没有记录的事件。请使用 ProfilerActivity.CPU 和 profiler_level=Level1 采集所有 Rank。</translation>
    </message>
    <message>
        <source>These ranks have no kernel table, and are replayed with the kernels of a rank that makes the same calls: %1.</source>
        <translation>这些 Rank 没有 Kernel 表，回放时借用通信调用相同的 Rank 的 Kernel：%1。</translation>
    </message>
    <message>
        <source>Capture with ProfilerActivity.CPU for a narrower range.</source>
        <translation>使用 ProfilerActivity.CPU 采集可缩小预测范围。</translation>
    </message>
    <message>
        <source>On these ranks, some tasks start late for no recorded reason, as if events were missing: %1.</source>
        <translation>这些 Rank 上有任务开始得晚而原因未记录，可能缺少事件：%1。</translation>
    </message>
    <message>
        <source>A fix saves %1 per step</source>
        <translation>修复后每个 Step 节省 %1</translation>
    </message>
    <message>
        <source>A fix saves %1 in the whole capture</source>
        <translation>修复后整次采集节省 %1</translation>
    </message>
    <message>
        <source>Basis</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>Whether the saving is replayed or an upper bound.</source>
        <translation>该收益来自回放，还是一个上限。</translation>
    </message>
    <message>
        <source>not known without its kernel table</source>
        <translation>运行未知任务（缺少它的 Kernel 表）</translation>
    </message>
    <message>
        <source>in other communication</source>
        <translation>进行其他通信</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>With more micro-batches</source>
        <translation>增加微批次后</translation>
    </message>
    <message>
        <source>Micro-batches</source>
        <translation>微批次</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>气泡</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>How the step changes with that split.</source>
        <translation>采用该划分后 Step 耗时的变化。</translation>
    </message>
    <message>
        <source>The pipeline has %1 stages, and runs no backward passes.</source>
        <translation>流水线有 %1 个 Stage，没有反向过程。</translation>
    </message>
    <message>
        <source>The pipeline has %2 stages and %1 micro-batch.</source>
        <translation>流水线有 %2 个 Stage、%1 个微批次。</translation>
    </message>
    <message>
        <source>The pipeline has %2 stages and %1 micro-batches.</source>
        <translation>流水线有 %2 个 Stage、%1 个微批次。</translation>
    </message>
    <message>
        <source>The capture shows no pipeline parallelism.</source>
        <translation>采集数据中没有流水线并行。</translation>
    </message>
    <message>
        <source>Stage %1 has the most work, at %2 the mean of the others.</source>
        <translation>Stage %1 的工作量最多，是其他 Stage 均值的 %2。</translation>
    </message>
    <message>
        <source>These stages were not captured: %1.</source>
        <translation>以下 Stage 未被采集：%1。</translation>
    </message>
    <message>
        <source>Chunks</source>
        <translation>分块数</translation>
    </message>
    <message>
        <source>The time per step in which it waits for another stage and computes nothing.</source>
        <translation>每 Step 中它等待其他 Stage 且没有任何计算的时间。</translation>
    </message>
    <message>
        <source>The rest of the bubble: other stages take longer, or are held up.</source>
        <translation>气泡的其余部分：其他 Stage 耗时更长或被拖慢。</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Send or receive</source>
        <translation>发送或接收</translation>
    </message>
    <message>
        <source>%1, odd chunks</source>
        <translation>%1（奇数分块）</translation>
    </message>
    <message>
        <source>micro-batch %1</source>
        <translation>微批次 %1</translation>
    </message>
    <message>
        <source>chunk %1</source>
        <translation>分块 %1</translation>
    </message>
    <message>
        <source>Waiting for another stage</source>
        <translation>等待其他 Stage</translation>
    </message>
    <message>
        <source>%1, with rank %2</source>
        <translation>%1，对端为 Rank %2</translation>
    </message>
    <message>
        <source>Stage %1, rank %2</source>
        <translation>Stage %1，Rank %2</translation>
    </message>
    <message>
        <source>Micro-batches in step %1</source>
        <translation>Step %1 的微批次</translation>
    </message>
    <message>
        <source>Micro-batch</source>
        <translation>微批次</translation>
    </message>
    <message>
        <source>Its number in the step, from 0.</source>
        <translation>它在 Step 中的序号，从 0 开始。</translation>
    </message>
    <message>
        <source>Chunk</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>From the beginning of the chart.</source>
        <translation>从图的起点算起。</translation>
    </message>
    <message>
        <source>How many layers the stage holds.</source>
        <translation>该 Stage 持有的层数。</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>工作量</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>These ranks and steps have no communication operators.</source>
        <translation>这些 Rank 和 Step 没有通信算子。</translation>
    </message>
    <message>
        <source>Communication by type</source>
        <translation>按类型统计的通信</translation>
    </message>
    <message>
        <source>Communication by type and rank</source>
        <translation>按类型和 Rank 统计的通信</translation>
    </message>
    <message>
        <source>Longest operators</source>
        <translation>耗时最长的算子</translation>
    </message>
    <message>
        <source>Shortest on rank</source>
        <translation>最短所在 Rank</translation>
    </message>
    <message>
        <source>The rank that has the shortest call.</source>
        <translation>耗时最短的那次调用所在的 Rank。</translation>
    </message>
    <message>
        <source>Longest on rank</source>
        <translation>最长所在 Rank</translation>
    </message>
    <message>
        <source>The rank that has the longest call.</source>
        <translation>耗时最长的那次调用所在的 Rank。</translation>
    </message>
    <message>
        <source>Slow transfers</source>
        <translation>慢传输</translation>
    </message>
    <message>
        <source>How many transfers have this group, type and size.</source>
        <translation>通信域、类型和大小都相同的传输次数。</translation>
    </message>
    <message>
        <source>Late arrivals</source>
        <translation>晚到的 Rank</translation>
    </message>
    <message>
        <source>Times late</source>
        <translation>晚到次数</translation>
    </message>
    <message>
        <source>Others waited</source>
        <translation>其他成员等待</translation>
    </message>
    <message>
        <source>The operator in which the others waited longest for it.</source>
        <translation>其他成员等它最久的那个算子。</translation>
    </message>
    <message>
        <source>Standard deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Gaps in no known phase</source>
        <translation>阶段未知的间隙</translation>
    </message>
    <message>
        <source>Nothing was written. The capture has communication operators of its own, or no MSTX range of an HCCL call.</source>
        <translation>未写入任何内容。该采集本身已有通信算子，或没有 HCCL 调用的 MSTX 标记区间。</translation>
    </message>
    <message>
        <source>Nothing was written. No send has its receive in this profile.</source>
        <translation>未写入任何内容。此性能数据中没有能与接收配对的发送。</translation>
    </message>
    <message>
        <source>Rows of each rank</source>
        <translation>各 Rank 写入的行数</translation>
    </message>
    <message>
        <source>Forward and backward passes</source>
        <translation>前向和反向次数</translation>
    </message>
    <message>
        <source>Found in</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Paired</source>
        <translation>已配对</translation>
    </message>
    <message>
        <source>Not paired</source>
        <translation>未配对</translation>
    </message>
    <message>
        <source>Operators from ranges</source>
        <translation>取自标记区间的算子</translation>
    </message>
    <message>
        <source>These ranks have their rows only in the CSV files: %1. MindStudio Insight reads them from a profiler database, which a capture has if its export_type includes Db.</source>
        <translation>这些 Rank 的行只写入了 CSV 文件：%1。MindStudio Insight 从 Profiler 数据库读取它们；采集时 export_type 包含 Db 才会有该数据库。</translation>
    </message>
    <message>
        <source>On these ranks the ranges of a step do not fit the DualPipeV schedule that pp_info declares, so they are labelled only as forward or backward: %1.</source>
        <translation>这些 Rank 上某个 Step 的标记区间与 pp_info 声明的 DualPipeV 调度不符，因此只标为前向或反向：%1。</translation>
    </message>
    <message>
        <source>This folder is itself an input.</source>
        <translation>此文件夹本身就是输入。</translation>
    </message>
    <message>
        <source>Write to another folder.</source>
        <translation>请写入其他文件夹。</translation>
    </message>
    <message>
        <source>This is the copy of a rank that the new output would lack.</source>
        <translation>这是某个 Rank 的副本，而新的输出中没有该 Rank。</translation>
    </message>
    <message>
        <source>all, communication_time, communication_matrix, or a recipe of msprof-analyze, such as slow_rank or pp_chart</source>
        <translation>all、communication_time、communication_matrix，或 msprof-analyze 的分析能力（recipe），如 slow_rank 或 pp_chart</translation>
    </message>
    <message>
        <source>Capture the GPU with torch.profiler and with_stack=True, and give that trace.</source>
        <translation>请用 torch.profiler 并设置 with_stack=True 采集 GPU，再提供该 trace。</translation>
    </message>
    <message>
        <source>%1 writes no database here.</source>
        <translation>%1 在这里不写数据库。</translation>
    </message>
    <message>
        <source>Use --export_type text, --format json, or -o FILE.xlsx.</source>
        <translation>请使用 --export_type text、--format json 或 -o FILE.xlsx。</translation>
    </message>
    <message>
        <source>Add -o DIR to write its tables for MindStudio Insight.</source>
        <translation>加上 -o DIR 可写出供 MindStudio Insight 读取的表。</translation>
    </message>
    <message>
        <source>Work that was launched before the capture</source>
        <translation>采集开始前下发的工作</translation>
    </message>
    <message>
        <source>Transfers</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Capture all ranks, with profiler_level=Level1.</source>
        <translation>请使用 profiler_level=Level1 采集所有 Rank。</translation>
    </message>
    <message>
        <source>The part of the total that is on the critical path. Making the rest faster gains nothing.</source>
        <translation>总耗时中位于关键路径上的部分。加快其余部分没有收益。</translation>
    </message>
    <message>
        <source>Show the late rank</source>
        <translation>查看晚到的 Rank</translation>
    </message>
    <message>
        <source>No finding has a fix that can be replayed.</source>
        <translation>没有可回放其修复的诊断结果。</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Make faster or slower</source>
        <translation>加快或减慢</translation>
    </message>
    <message>
        <source>Undo all changes</source>
        <translation>撤销所有改动</translation>
    </message>
    <message>
        <source>Kernels of rank %1</source>
        <translation>Rank %1 的 Kernel</translation>
    </message>
    <message>
        <source>Its type, or the beginning of its name.</source>
        <translation>其类型，或其名称的开头部分。</translation>
    </message>
    <message>
        <source>%1 with experts</source>
        <translation>%1（含专家）</translation>
    </message>
    <message>
        <source>The output head and the loss take %1.</source>
        <translation>输出头和损失占 %1。</translation>
    </message>
    <message>
        <source>The output head takes %1.</source>
        <translation>输出头占 %1。</translation>
    </message>
    <message>
        <source>Compute time by part of the model</source>
        <translation>模型各部分的计算耗时</translation>
    </message>
    <message>
        <source>Max / median</source>
        <translation>最大值 / 中位数</translation>
    </message>
    <message>
        <source>How far its slowest layer stands out.</source>
        <translation>其最慢的一层偏离中位数的程度。</translation>
    </message>
    <message>
        <source>(only in some runs)</source>
        <translation>（仅部分轮次出现）</translation>
    </message>
    <message>
        <source>(on a side stream)</source>
        <translation>（在辅助流上）</translation>
    </message>
    <message>
        <source>Drop penalties, log-probabilities and grammars that requests do not need.</source>
        <translation>去掉请求并不需要的惩罚项、对数概率和语法约束。</translation>
    </message>
    <message>
        <source>Replay fewer and larger graphs.</source>
        <translation>使用更少、更大的图。</translation>
    </message>
    <message>
        <source>Launching kernels in eager mode</source>
        <translation>Eager 模式下逐个下发 Kernel</translation>
    </message>
    <message>
        <source>From one launched kernel to the next</source>
        <translation>已下发的 Kernel 之间的切换</translation>
    </message>
    <message>
        <source>Fuse small kernels.</source>
        <translation>融合小 Kernel。</translation>
    </message>
    <message>
        <source>Open the capture with its trace or database.</source>
        <translation>请连同 trace 或数据库一起打开。</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Pass %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Its number on that rank, from 1.</source>
        <translation>在该 Rank 上的序号，从 1 开始。</translation>
    </message>
    <message>
        <source>The tokens that go through the model in this pass.</source>
        <translation>本轮经过模型的 Token 数。</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>The requests that this pass works on.</source>
        <translation>本轮处理的请求数。</translation>
    </message>
    <message>
        <source>Idle before</source>
        <translation>轮前空闲</translation>
    </message>
    <message>
        <source>Idle within</source>
        <translation>轮内空闲</translation>
    </message>
    <message>
        <source>Idle time from a pass&apos;s first layer to its last.</source>
        <translation>一轮中从第一层到最后一层之间的空闲时间。</translation>
    </message>
    <message>
        <source>Launched as</source>
        <translation>下发方式</translation>
    </message>
    <message>
        <source>The layers that it runs through.</source>
        <translation>本轮经过的层数。</translation>
    </message>
    <message>
        <source>Passes by phase</source>
        <translation>各阶段的轮次</translation>
    </message>
    <message>
        <source>Passes by rank</source>
        <translation>各 Rank 的轮次</translation>
    </message>
    <message>
        <source>What the device was waiting for.</source>
        <translation>设备在等待什么。</translation>
    </message>
    <message>
        <source>Time with known bytes</source>
        <translation>字节数已知的耗时占比</translation>
    </message>
    <message>
        <source>The share of the compute time that those kernels take.</source>
        <translation>这些 Kernel 占计算耗时的比例。</translation>
    </message>
    <message>
        <source>A decode pass takes %1.</source>
        <translation>一轮 Decode 耗时 %1。</translation>
    </message>
    <message>
        <source>A decode pass takes %1 at the median, and %2 at p99.</source>
        <translation>一轮 Decode 耗时的中位数为 %1，p99 为 %2。</translation>
    </message>
    <message>
        <source>The capture does not show the idle time before it.</source>
        <translation>采集中看不到它之前的空闲时间。</translation>
    </message>
    <message>
        <source>A prefill pass takes %1 at the median.</source>
        <translation>一轮 Prefill 耗时的中位数为 %1。</translation>
    </message>
    <message>
        <source>No decode pass is replayed from a graph.</source>
        <translation>没有任何一轮 Decode 以图重放的方式执行。</translation>
    </message>
    <message>
        <source>Decode passes that fell back to eager mode: %1 of %2. They take %3 at the median, and the replayed ones %4.</source>
        <translation>%2 轮 Decode 中有 %1 轮回退到了 Eager 模式，其耗时中位数为 %3，而图重放的轮次为 %4。</translation>
    </message>
    <message>
        <source>No kernel of a decode pass has shapes, so its bytes are unknown.</source>
        <translation>Decode 的 Kernel 都没有 Shape，因此字节数未知。</translation>
    </message>
    <message>
        <source>Decode in eager mode</source>
        <translation>Eager 模式的 Decode</translation>
    </message>
    <message>
        <source>Tokens: %1</source>
        <translation>Token 数：%1</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>推理服务</translation>
    </message>
    <message>
        <source>Time the prefill and decode passes of a serving engine, and explain the gaps between them</source>
        <translation>统计推理引擎各轮 Prefill 和 Decode 的耗时，并解释其间的空闲</translation>
    </message>
    <message>
        <source>The mean time of a pass of that phase and size.</source>
        <translation>该阶段、该大小的轮次的平均耗时。</translation>
    </message>
    <message>
        <source>The 99th percentile of that time.</source>
        <translation>该耗时的第 99 百分位数。</translation>
    </message>
    <message>
        <source>Baseline p99</source>
        <translation>基线 p99</translation>
    </message>
    <message>
        <source>Candidate p99</source>
        <translation>候选 p99</translation>
    </message>
    <message>
        <source>Baseline passes</source>
        <translation>基线轮次</translation>
    </message>
    <message>
        <source>Candidate passes</source>
        <translation>候选轮次</translation>
    </message>
    <message>
        <source>%1: a pass takes %2 longer (%3).</source>
        <translation>%1：每轮耗时增加 %2（%3）。</translation>
    </message>
    <message>
        <source>%1: a pass takes %2 less (%3).</source>
        <translation>%1：每轮耗时减少 %2（%3）。</translation>
    </message>
    <message>
        <source>%1: a pass takes as long as before.</source>
        <translation>%1：每轮耗时不变。</translation>
    </message>
    <message>
        <source>Eager</source>
        <translation>Eager</translation>
    </message>
    <message>
        <source>%1 → %2, with %3 allowed for noise</source>
        <translation>%1 → %2，噪声容差为 %3</translation>
    </message>
    <message>
        <source>%1 of the candidate&apos;s device time is in passes of a phase and size that the baseline lacks.</source>
        <translation>候选有 %1 的设备耗时属于基线中没有相同阶段和大小的轮次。</translation>
    </message>
    <message>
        <source>%1 of the baseline&apos;s device time is in passes of a phase and size that the candidate lacks.</source>
        <translation>基线有 %1 的设备耗时属于候选中没有相同阶段和大小的轮次。</translation>
    </message>
    <message>
        <source>The candidate has no decode pass of a size that the baseline has.</source>
        <translation>候选中没有与基线大小相同的 Decode 轮次。</translation>
    </message>
    <message>
        <source>Replayed kernels that take their operators and stacks from this capture: %1 of %2.</source>
        <translation>%2 个图重放的 Kernel 中，有 %1 个从此采集获得了算子和调用栈。</translation>
    </message>
    <message>
        <source>Unknown kind</source>
        <translation>类型未知</translation>
    </message>
    <message>
        <source>Graph capture</source>
        <translation>建图采集</translation>
    </message>
    <message>
        <source>Use none</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>a path</source>
        <translation>一个路径</translation>
    </message>
    <message>
        <source>Nothing was written. No pass of a pipeline was found, and no send has its receive in this profile.</source>
        <translation>未写入任何内容。未找到流水线的前向或反向过程，此性能数据中也没有能与接收配对的发送。</translation>
    </message>
    <message>
        <source>Path by rank and type</source>
        <translation>路径（按 Rank 和类型）</translation>
    </message>
    <message>
        <source>Path by kind</source>
        <translation>路径（按类别）</translation>
    </message>
    <message>
        <source>Path by type</source>
        <translation>路径（按类型）</translation>
    </message>
    <message>
        <source>Path by rank</source>
        <translation>路径（按 Rank）</translation>
    </message>
    <message>
        <source>Path by layer</source>
        <translation>路径（按层）</translation>
    </message>
    <message>
        <source>Path by line</source>
        <translation>路径（按代码行）</translation>
    </message>
    <message>
        <source>A device idles for %1 of the step although its work was launched. The critical path and the predictions are uncertain, and the savings of findings are upper bounds.</source>
        <translation>有设备在任务已下发的情况下仍空闲了 Step 的 %1。关键路径和预测因此不可靠，诊断结果的收益只是上限。</translation>
    </message>
    <message>
        <source>Check that no kernels or events were dropped from the capture.</source>
        <translation>请检查采集数据中是否丢失了 Kernel 或事件。</translation>
    </message>
    <message>
        <source>Routing is not the cause, since its other kernels take longer too.</source>
        <translation>原因不在路由，因为它的其他 Kernel 也更耗时。</translation>
    </message>
    <message>
        <source>These ranks are missing or could not be compared, and may be busier: %1.</source>
        <translation>以下 Rank 缺失或无法比较，可能更繁忙：%1。</translation>
    </message>
    <message>
        <source>The size was inferred from a part of the job, and may be larger.</source>
        <translation>该大小由作业的一部分推断得出，实际可能更大。</translation>
    </message>
    <message>
        <source>Rank %1 decodes slowest: its median is %2, against %3 on the median rank.</source>
        <translation>Rank %1 的 Decode 最慢：其中位数为 %2，而中位 Rank 为 %3。</translation>
    </message>
    <message>
        <source>%1 is a consequence of %2, whose fix is replayed.</source>
        <translation>%1 是 %2 的连带影响，回放的是后者的修复。</translation>
    </message>
    <message>
        <source>Duration of %1</source>
        <translation>%1 的耗时</translation>
    </message>
    <message>
        <source>Saves at most, per step</source>
        <translation>每个 Step 至多节省</translation>
    </message>
    <message>
        <source>Saves at most</source>
        <translation>至多节省</translation>
    </message>
    <message>
        <source>The run %1 is no longer here.</source>
        <translation>运行 %1 已不在此处。</translation>
    </message>
    <message>
        <source>Open the folder again, or choose another run on the Runs page.</source>
        <translation>请重新打开文件夹，或在“运行记录”页面选择其他运行。</translation>
    </message>
    <message>
        <source>Use a newer NPU Lens for its labels and notes.</source>
        <translation>请使用更新的 NPU Lens 查看其中的标签和备注。</translation>
    </message>
    <message>
        <source>The notebook is damaged (%1).</source>
        <translation>笔记本已损坏（%1）。</translation>
    </message>
    <message>
        <source>Try again when it has finished.</source>
        <translation>请在该程序结束后重试。</translation>
    </message>
    <message>
        <source>The notebook cannot be read (%1).</source>
        <translation>无法读取笔记本（%1）。</translation>
    </message>
    <message>
        <source>The notebook cannot be written (%1), so nothing was saved.</source>
        <translation>无法写入笔记本（%1），因此未保存任何内容。</translation>
    </message>
    <message>
        <source>Check its permissions and the free space, or name another file in NPULENS_NOTEBOOK.</source>
        <translation>请检查其权限和剩余空间，或用 NPULENS_NOTEBOOK 指定另一个文件。</translation>
    </message>
    <message>
        <source>No finding</source>
        <translation>无诊断结果</translation>
    </message>
    <message>
        <source>None; checks not run: %1</source>
        <translation>无；未运行的检查：%1 项</translation>
    </message>
    <message>
        <source>It holds no results. The profiler may still be writing it.</source>
        <translation>其中没有结果。Profiler 可能仍在写入。</translation>
    </message>
    <message>
        <source>An archive within an archive is not opened.</source>
        <translation>压缩包内的压缩包不会被打开。</translation>
    </message>
    <message>
        <source>Within noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>When the capture ended or, if that is not recorded, began.</source>
        <translation>采集结束的时间；若未记录，则为开始的时间。</translation>
    </message>
    <message>
        <source>The finding that costs most.</source>
        <translation>损失最大的诊断结果。</translation>
    </message>
    <message>
        <source>Why it has no figures, or what to bear in mind about them.</source>
        <translation>没有数据的原因，或使用这些数据时的注意事项。</translation>
    </message>
    <message>
        <source>Whether it is pinned as the baseline, or is a side of the comparison.</source>
        <translation>是否被固定为基线，或是否为对比的一侧。</translation>
    </message>
    <message>
        <source>Its folder or file.</source>
        <translation>它的文件夹或文件。</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Your name for it.</source>
        <translation>你为它起的名称。</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Captured</source>
        <translation>采集时间</translation>
    </message>
    <message>
        <source>How many were captured.</source>
        <translation>采集到的 Rank 数。</translation>
    </message>
    <message>
        <source>The standard deviation from step to step.</source>
        <translation>各 Step 之间的标准差。</translation>
    </message>
    <message>
        <source>Trend</source>
        <translation>趋势</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>按 Token</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Token/秒</translation>
    </message>
    <message>
        <source>The mean MFU of its ranks.</source>
        <translation>各 Rank 的平均 MFU。</translation>
    </message>
    <message>
        <source>Top finding</source>
        <translation>首要诊断结果</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Your note</source>
        <translation>你的备注</translation>
    </message>
    <message>
        <source>What you wrote about it.</source>
        <translation>你为它写下的内容。</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>The folder or archive in which --run finds it.</source>
        <translation>--run 可在其中找到它的文件夹或压缩包。</translation>
    </message>
    <message>
        <source>Its figures may be wrong.</source>
        <translation>它的数据可能有误。</translation>
    </message>
    <message>
        <source>It holds %1 of the job&apos;s %2 ranks.</source>
        <translation>它包含作业 %2 个 Rank 中的 %1 个。</translation>
    </message>
    <message>
        <source>Not parsed</source>
        <translation>未解析</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>Step time, run by run</source>
        <translation>各次运行的 Step 耗时</translation>
    </message>
    <message>
        <source>No real change</source>
        <translation>无实质变化</translation>
    </message>
    <message>
        <source>The runs in %1</source>
        <translation>%1 中的运行</translation>
    </message>
    <message>
        <source>%1 has no results, so it cannot be told from other runs.</source>
        <translation>%1 没有结果，因此无法与其他运行区分。</translation>
    </message>
    <message>
        <source>Choose another run with --run.</source>
        <translation>请用 --run 选择其他运行。</translation>
    </message>
    <message>
        <source>This file is the notebook itself.</source>
        <translation>此文件就是笔记本本身。</translation>
    </message>
    <message>
        <source>Runs in the imported notebook: %1. With something new: %2.</source>
        <translation>导入的笔记本中有 %1 次运行，其中 %2 次带有新内容。</translation>
    </message>
    <message>
        <source>The baseline&apos;s run</source>
        <translation>基线的运行</translation>
    </message>
    <message>
        <source>A folder that holds captures</source>
        <translation>存放采集数据的文件夹</translation>
    </message>
    <message>
        <source>Reading the runs…</source>
        <translation>正在读取各次运行…</translation>
    </message>
    <message>
        <source>One level up</source>
        <translation>上一级</translation>
    </message>
    <message>
        <source>Export notes…</source>
        <translation>导出备注…</translation>
    </message>
    <message>
        <source>Import notes…</source>
        <translation>导入备注…</translation>
    </message>
    <message>
        <source>Open as candidate</source>
        <translation>作为候选打开</translation>
    </message>
    <message>
        <source>Use as baseline</source>
        <translation>用作基线</translation>
    </message>
    <message>
        <source>Compare with previous</source>
        <translation>与上一次对比</translation>
    </message>
    <message>
        <source>Pin as baseline</source>
        <translation>固定为基线</translation>
    </message>
    <message>
        <source>Choose the folder that your captures go into.</source>
        <translation>请选择存放采集数据的文件夹。</translation>
    </message>
    <message>
        <source>Choose a run in the list.</source>
        <translation>请在列表中选择一次运行。</translation>
    </message>
    <message>
        <source>Nothing was exported, since not all runs have been read yet.</source>
        <translation>尚未读完所有运行，因此未导出任何内容。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>A new capture has arrived: %1.</source>
        <translation>有新的采集数据到达：%1。</translation>
    </message>
    <message>
        <source>It has stopped changing, but may lack ranks or files.</source>
        <translation>它已不再变化，但可能缺少 Rank 或文件。</translation>
    </message>
    <message>
        <source>List a folder&apos;s runs…</source>
        <translation>列出文件夹中的运行…</translation>
    </message>
    <message>
        <source>List the runs in a folder, and label, note or pin them</source>
        <translation>列出文件夹中的运行，并为其添加标签、备注或固定为基线</translation>
    </message>
    <message>
        <source>Label the run that --run names, by default the newest</source>
        <translation>为 --run 指定的运行添加标签，默认为最新的一次</translation>
    </message>
    <message>
        <source>Replace its note</source>
        <translation>替换它的备注</translation>
    </message>
    <message>
        <source>Pin it as the folder&apos;s baseline</source>
        <translation>将它固定为该文件夹的基线</translation>
    </message>
    <message>
        <source>Merge an exported notebook into yours</source>
        <translation>将导出的笔记本合并到你的笔记本中</translation>
    </message>
    <message>
        <source>This leaves out the places that were accepted.</source>
        <translation>其中不含已接受的位置。</translation>
    </message>
    <message>
        <source>This capture has no values of %1.</source>
        <translation>此采集没有 %1 的值。</translation>
    </message>
    <message>
        <source>Ranks such as 0-3, 7 are expected.</source>
        <translation>应为 0-3, 7 这样的 Rank。</translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>未做任何更改。</translation>
    </message>
    <message>
        <source>This file was written or edited by hand, so it is not replaced.</source>
        <translation>此文件由手工编写或编辑过，因此不会被替换。</translation>
    </message>
    <message>
        <source>Another window is saving its rules.</source>
        <translation>另一个窗口正在保存规则。</translation>
    </message>
    <message>
        <source>Add a column for this counter, such as mte2_ratio or wait_time:max</source>
        <translation>为该计数器添加一列，例如 mte2_ratio 或 wait_time:max</translation>
    </message>
    <message>
        <source>There is no key &quot;%1&quot;.</source>
        <translation>没有“%1”这个键。</translation>
    </message>
    <message>
        <source>a time with its unit, which is ns, us, ms or s, as in 1.5ms</source>
        <translation>带单位（ns、us、ms 或 s）的时间，例如 1.5ms</translation>
    </message>
    <message>
        <source>a ratio such as 0.9 or 90%</source>
        <translation>0.9 或 90% 这样的比例</translation>
    </message>
    <message>
        <source>a number without a unit</source>
        <translation>不带单位的数字</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>总和</translation>
    </message>
    <message>
        <source>Level1 records the counters that aic_metrics chooses.</source>
        <translation>Level1 会记录 aic_metrics 所选的计数器。</translation>
    </message>
    <message>
        <source>These ranks have no values of %1: %2.</source>
        <translation>以下 Rank 没有 %1 的值：%2。</translation>
    </message>
    <message>
        <source>Conditions cannot be joined by &quot;or&quot;. All of them must hold.</source>
        <translation>条件不能用“or”连接，所有条件都必须满足。</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>已接受</translation>
    </message>
    <message>
        <source>Accepted places: %1</source>
        <translation>已接受的位置：%1</translation>
    </message>
    <message>
        <source>The sum of %1 over the kernels that have it.</source>
        <translation>%1 的总和，只计有该值的 Kernel。</translation>
    </message>
    <message>
        <source>with its consequences %1</source>
        <translation>连同其连带影响 %1</translation>
    </message>
    <message>
        <source>%1: %2. Reason: %3</source>
        <translation>%1：%2。理由：%3</translation>
    </message>
    <message>
        <source>Only accepted outliers</source>
        <translation>只有已接受的异常</translation>
    </message>
    <message>
        <source>Accept a place</source>
        <translation>接受位置</translation>
    </message>
    <message>
        <source>Only on the ranks where it occurs now</source>
        <translation>仅限当前出现该问题的 Rank</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Accept a place…</source>
        <translation>接受位置…</translation>
    </message>
    <message>
        <source>Change or mute</source>
        <translation>修改或屏蔽</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Conditions</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>It matches %1, which take %2.</source>
        <translation>匹配 %1，共耗时 %2。</translation>
    </message>
    <message>
        <source>{count} calls take {time}, {share} of the step.</source>
        <translation>{count} 次调用共耗时 {time}，占 Step 的 {share}。</translation>
    </message>
    <message>
        <source>New rule</source>
        <translation>新建规则</translation>
    </message>
    <message>
        <source>Edit the rule</source>
        <translation>编辑规则</translation>
    </message>
    <message>
        <source>New rule from this row…</source>
        <translation>根据此行新建规则…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Read the capture&apos;s other columns</source>
        <translation>读取采集的其他列</translation>
    </message>
    <message>
        <source>This capture has no counters.</source>
        <translation>此采集没有计数器。</translation>
    </message>
    <message>
        <source>Muted</source>
        <translation>已屏蔽</translation>
    </message>
    <message>
        <source>%1 accepted</source>
        <translation>已接受 %1 处</translation>
    </message>
    <message>
        <source>What the last change did:</source>
        <translation>上一次更改的效果：</translation>
    </message>
    <message>
        <source>Its id in rule files and in JSON.</source>
        <translation>它在规则文件和 JSON 中的 ID。</translation>
    </message>
    <message>
        <source>What a fix of its finding would gain.</source>
        <translation>修复其诊断结果可带来的收益。</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Whether you changed or added it on this page.</source>
        <translation>你是否在此页面修改或添加了它。</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>What it looks for.</source>
        <translation>它检查的内容。</translation>
    </message>
    <message>
        <source>A rule file can also change these tables: %1.</source>
        <translation>规则文件还可以修改这些表：%1。</translation>
    </message>
    <message>
        <source>Mute this check</source>
        <translation>屏蔽此检查</translation>
    </message>
    <message>
        <source>Stop accepting</source>
        <translation>取消接受</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>not found here</source>
        <translation>此处未出现</translation>
    </message>
    <message>
        <source>from another rule file</source>
        <translation>来自其他规则文件</translation>
    </message>
    <message>
        <source>Threshold %1</source>
        <translation>阈值 %1</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>built in: %1</source>
        <translation>内置：%1</translation>
    </message>
    <message>
        <source>Added rule files</source>
        <translation>已添加的规则文件</translation>
    </message>
    <message>
        <source>Save my changes as…</source>
        <translation>将我的更改另存为…</translation>
    </message>
    <message>
        <source>New rule…</source>
        <translation>新建规则…</translation>
    </message>
    <message>
        <source>Open a profile to see what the checks find.</source>
        <translation>打开性能数据即可查看各项检查的结果。</translation>
    </message>
    <message>
        <source>Search operators, dtypes, shapes and stacks, or write duration&gt;1ms</source>
        <translation>搜索算子、数据类型、Shape 和调用栈，或输入 duration&gt;1ms</translation>
    </message>
    <message>
        <source>A rule file to leave out, such as a personal one</source>
        <translation>要跳过的规则文件，例如某个个人规则文件</translation>
    </message>
    <message>
        <source>(allocated before the history)</source>
        <translation>（在历史记录之前分配）</translation>
    </message>
    <message>
        <source>(in no phase)</source>
        <translation>（不属于任何阶段）</translation>
    </message>
    <message>
        <source>(unknown without the host&apos;s trace)</source>
        <translation>（没有 Host 的 trace，无法得知）</translation>
    </message>
    <message>
        <source>Choose with --rank and --step.</source>
        <translation>请用 --rank 和 --step 选择。</translation>
    </message>
    <message>
        <source>Other lines</source>
        <translation>其他代码行</translation>
    </message>
    <message>
        <source>Free in the pool</source>
        <translation>内存池中的空闲内存</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Snapshot</source>
        <translation>快照时刻</translation>
    </message>
    <message>
        <source>Event %1</source>
        <translation>事件 %1</translation>
    </message>
    <message>
        <source>Free, or lost to rounding</source>
        <translation>空闲或对齐损耗</translation>
    </message>
    <message>
        <source>%1 requested, %2 reserved</source>
        <translation>申请 %1，保留 %2</translation>
    </message>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>From event %1 on</source>
        <translation>自事件 %1 起</translation>
    </message>
    <message>
        <source>From event %1 to %2</source>
        <translation>从事件 %1 到 %2</translation>
    </message>
    <message>
        <source>Free, or in blocks not shown</source>
        <translation>空闲或属于未显示的内存块</translation>
    </message>
    <message>
        <source>The %1 most visible of %2 blocks</source>
        <translation>%2 个内存块中最显著的 %1 个</translation>
    </message>
    <message>
        <source>Blocks over time</source>
        <translation>内存块随时间的变化</translation>
    </message>
    <message>
        <source>In a segment of %1, of which %2 is free</source>
        <translation>所在内存段为 %1，其中 %2 空闲</translation>
    </message>
    <message>
        <source>Requested</source>
        <translation>申请量</translation>
    </message>
    <message>
        <source>The event&apos;s place in the device&apos;s history, from 1.</source>
        <translation>该事件在此设备历史记录中的序号，从 1 开始。</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Fragmentation</source>
        <translation>碎片率</translation>
    </message>
    <message>
        <source>expandable</source>
        <translation>可扩展</translation>
    </message>
    <message>
        <source>private pools</source>
        <translation>私有内存池</translation>
    </message>
    <message>
        <source>small blocks</source>
        <translation>小块</translation>
    </message>
    <message>
        <source>large blocks</source>
        <translation>大块</translation>
    </message>
    <message>
        <source>workspace</source>
        <translation>算子 workspace</translation>
    </message>
    <message>
        <source>private pool %1</source>
        <translation>私有内存池 %1</translation>
    </message>
    <message>
        <source>The pool at that moment</source>
        <translation>该时刻的内存池</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Why the request failed.</source>
        <translation>申请失败的原因。</translation>
    </message>
    <message>
        <source>pending frees</source>
        <translation>待完成的释放</translation>
    </message>
    <message>
        <source>Largest blocks</source>
        <translation>最大的内存块</translation>
    </message>
    <message>
        <source>Allocated at</source>
        <translation>分配于</translation>
    </message>
    <message>
        <source>Freed at</source>
        <translation>释放于</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>内存段</translation>
    </message>
    <message>
        <source>Streams and pools</source>
        <translation>流与内存池</translation>
    </message>
    <message>
        <source>The size of the request that failed.</source>
        <translation>失败的那次申请的大小。</translation>
    </message>
    <message>
        <source>Free on the device</source>
        <translation>设备空闲</translation>
    </message>
    <message>
        <source>What the driver had left, outside the pool.</source>
        <translation>内存池之外，驱动剩余的内存。</translation>
    </message>
    <message>
        <source>Out of memory on %1: a request for %2 failed.</source>
        <translation>%1 内存不足：一次 %2 的申请失败。</translation>
    </message>
    <message>
        <source>The device had %1 free.</source>
        <translation>当时设备空闲 %1。</translation>
    </message>
    <message>
        <source>The cause is live tensors, which held %1.</source>
        <translation>原因是存活的张量，它们占用了 %1。</translation>
    </message>
    <message>
        <source>Of the free memory, %1 belonged to other streams.</source>
        <translation>空闲内存中有 %1 属于其他流。</translation>
    </message>
    <message>
        <source>The cause is private pools, such as those of captured graphs, which kept %1 free for themselves.</source>
        <translation>原因是私有内存池（例如捕获的图所用的），它们独占了 %1 空闲内存。</translation>
    </message>
    <message>
        <source>%1 (on a GPU, %2)</source>
        <translation>%1（GPU 上为 %2）</translation>
    </message>
    <message>
        <source>The request is larger than all live tensors together: check its shape, or work in chunks.</source>
        <translation>该申请比所有存活张量的总和还大：请检查其 Shape，或分块计算。</translation>
    </message>
    <message>
        <source>Let the graphs share one pool, capture fewer sizes, or delete graphs that you no longer replay.</source>
        <translation>请让各个图共用一个内存池，减少捕获的 Batch 规格，或删除不再重放的图。</translation>
    </message>
    <message>
        <source>Wait for that stream earlier, or use record_stream() on fewer tensors.</source>
        <translation>请更早地等待该流，或减少调用 record_stream() 的张量。</translation>
    </message>
    <message>
        <source>Raise or remove set_per_process_memory_fraction(), and see whether another process uses the device.</source>
        <translation>请调高或去掉 set_per_process_memory_fraction()，并检查是否有其他进程在使用该设备。</translation>
    </message>
    <message>
        <source>When the snapshot was taken, tensors on %1 held %2.</source>
        <translation>生成快照时，%1 上的张量占用了 %2。</translation>
    </message>
    <message>
        <source>At the peak, tensors on %1 held %2.</source>
        <translation>峰值时，%1 上的张量占用了 %2。</translation>
    </message>
    <message>
        <source>At that event, tensors on %1 held %2.</source>
        <translation>该事件发生时，%1 上的张量占用了 %2。</translation>
    </message>
    <message>
        <source>The device ran out of memory at event %1.</source>
        <translation>该设备在事件 %1 处内存不足。</translation>
    </message>
    <message>
        <source>%1 with %2 (%3)</source>
        <translation>%1 占 %2（%3）</translation>
    </message>
    <message>
        <source>The largest holders: %1.</source>
        <translation>占用最多的是：%1。</translation>
    </message>
    <message>
        <source>The history has %1 out-of-memory events.</source>
        <translation>历史记录中有 %1 次内存不足事件。</translation>
    </message>
    <message>
        <source>For the stacks of older blocks, start recording earlier or raise max_entries.</source>
        <translation>要得到更早内存块的调用栈，请更早开始记录或调大 max_entries。</translation>
    </message>
    <message>
        <source>live tensors</source>
        <translation>存活的张量</translation>
    </message>
    <message>
        <source>fragmentation</source>
        <translation>内存碎片</translation>
    </message>
    <message>
        <source>a limit</source>
        <translation>内存上限</translation>
    </message>
    <message>
        <source>Memory also ran out on %1.</source>
        <translation>以下设备也内存不足：%1。</translation>
    </message>
    <message>
        <source>There are %1 devices; --rank and --device choose another.</source>
        <translation>共有 %1 个设备；可用 --rank 和 --device 选择其他设备。</translation>
    </message>
    <message>
        <source>device %1 of rank %2</source>
        <translation>Rank %2 的设备 %1</translation>
    </message>
    <message>
        <source>device %1</source>
        <translation>设备 %1</translation>
    </message>
    <message>
        <source>The size of all segments when the snapshot was taken.</source>
        <translation>生成快照时所有内存段的大小。</translation>
    </message>
    <message>
        <source>The size of the blocks that the program held then.</source>
        <translation>当时程序持有的内存块的大小。</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件数</translation>
    </message>
    <message>
        <source>The length of the history.</source>
        <translation>历史记录的长度。</translation>
    </message>
    <message>
        <source>How many requests failed within the history.</source>
        <translation>历史记录中失败的申请次数。</translation>
    </message>
    <message>
        <source>Only this device of a memory snapshot</source>
        <translation>只看内存快照中的这个设备</translation>
    </message>
    <message>
        <source>The snapshot&apos;s history has no moment &quot;%1&quot;.</source>
        <translation>快照的历史记录中没有“%1”这一时刻。</translation>
    </message>
    <message>
        <source>Leave out --at.</source>
        <translation>请去掉 --at。</translation>
    </message>
    <message>
        <source>Memory by operator</source>
        <translation>各算子的内存</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Baseline, at the peak</source>
        <translation>基线（峰值时）</translation>
    </message>
    <message>
        <source>Candidate, at the peak</source>
        <translation>候选（峰值时）</translation>
    </message>
    <message>
        <source>Candidate minus baseline, at the peak.</source>
        <translation>峰值时候选减去基线。</translation>
    </message>
    <message>
        <source>Baseline, per step</source>
        <translation>基线（每 Step）</translation>
    </message>
    <message>
        <source>Candidate, per step</source>
        <translation>候选（每 Step）</translation>
    </message>
    <message>
        <source>Only one side is a memory snapshot. Its peak counts requested sizes, which are a little below allocated ones, and its blocks are not compared.</source>
        <translation>只有一侧是内存快照。其峰值按申请大小计算，略低于分配大小，且不比较其内存块。</translation>
    </message>
    <message>
        <source>Open the file itself, or choose it in the toolbar or with --run.</source>
        <translation>请直接打开该文件，或在工具栏中或用 --run 选择它。</translation>
    </message>
    <message>
        <source>Write one with torch_npu.npu.memory._dump_snapshot() or its CUDA equivalent.</source>
        <translation>请用 torch_npu.npu.memory._dump_snapshot() 或 CUDA 的对应函数生成。</translation>
    </message>
    <message>
        <source>Take it in the process that uses the device, after it has allocated memory.</source>
        <translation>请在使用设备的进程中、分配内存之后生成快照。</translation>
    </message>
    <message>
        <source>Segments, blocks and events without a valid address, size or state were skipped: %1.</source>
        <translation>已跳过地址、大小或状态无效的内存段、内存块和事件：%1。</translation>
    </message>
    <message>
        <source>Use the snapshot as PyTorch wrote it.</source>
        <translation>请使用 PyTorch 生成的原始快照。</translation>
    </message>
    <message>
        <source>The snapshot repeats its segments, blocks or events more often than its size allows.</source>
        <translation>快照中内存段、内存块或事件的重复次数超出了其文件大小所允许的范围。</translation>
    </message>
    <message>
        <source>The snapshot&apos;s sizes add up to more than 2 EB.</source>
        <translation>快照中的大小合计超过 2 EB。</translation>
    </message>
    <message>
        <source>Write each snapshot into a file of its own.</source>
        <translation>请把每个快照写入单独的文件。</translation>
    </message>
    <message>
        <source>Take the snapshot before you stop recording, and skip no actions.</source>
        <translation>请在停止记录之前生成快照，并且不要跳过任何操作类型。</translation>
    </message>
    <message>
        <source>The snapshot&apos;s frames have more than %1 MB of text.</source>
        <translation>快照中栈帧的文本超过 %1 MB。</translation>
    </message>
    <message>
        <source>The pickle is larger than %1 GB.</source>
        <translation>pickle 大于 %1 GB。</translation>
    </message>
    <message>
        <source>Copy it from the server again, or write it again.</source>
        <translation>请从服务器重新复制，或重新生成。</translation>
    </message>
    <message>
        <source>The pickle is damaged.</source>
        <translation>pickle 已损坏。</translation>
    </message>
    <message>
        <source>The pickle is nested more than %1 deep.</source>
        <translation>pickle 的嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>The pickle&apos;s values would take more than 8 times its size in memory.</source>
        <translation>pickle 的内容占用的内存将超过其文件大小的 8 倍。</translation>
    </message>
    <message>
        <source>A list in the pickle has more than 200,000,000 items.</source>
        <translation>pickle 中有列表超过 200,000,000 项。</translation>
    </message>
    <message>
        <source>The pickle names a class or a function, so it was refused. Nothing in it was run.</source>
        <translation>此 pickle 引用了类或函数，因此被拒绝。其中的内容均未执行。</translation>
    </message>
    <message>
        <source>A memory snapshot holds only plain data. Write it with _dump_snapshot(), and add no objects.</source>
        <translation>内存快照只包含纯数据。请用 _dump_snapshot() 生成，不要加入对象。</translation>
    </message>
    <message>
        <source>For times, capture with the profiler.</source>
        <translation>如需耗时，请用 Profiler 采集。</translation>
    </message>
    <message>
        <source>By phase</source>
        <translation>按阶段</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>按模块</translation>
    </message>
    <message>
        <source>This row</source>
        <translation>本行</translation>
    </message>
    <message>
        <source>in part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>%1 in the baseline (%2) and the candidate (%3)</source>
        <translation>%1：基线（%2）与候选（%3）</translation>
    </message>
    <message>
        <source>per call</source>
        <translation>每次调用</translation>
    </message>
    <message>
        <source>per rank and step</source>
        <translation>每 Rank 每 Step</translation>
    </message>
    <message>
        <source>per pass</source>
        <translation>每个轮次</translation>
    </message>
    <message>
        <source>Whether the prediction comes from the replay or is an upper bound.</source>
        <translation>该预测来自回放，还是一个上限。</translation>
    </message>
    <message>
        <source>New: %1.</source>
        <translation>新增：%1。</translation>
    </message>
    <message>
        <source>Fixed: %1, with a predicted gain of %2.</source>
        <translation>已修复：%1，预测收益为 %2。</translation>
    </message>
    <message>
        <source>Fixed: %1, with a predicted gain of at most %2.</source>
        <translation>已修复：%1，预测收益至多为 %2。</translation>
    </message>
    <message>
        <source>The table that this row is from.</source>
        <translation>本行来自哪张表。</translation>
    </message>
    <message>
        <source>Profiler level</source>
        <translation>采集级别</translation>
    </message>
    <message>
        <source>Framework</source>
        <translation>框架</translation>
    </message>
    <message>
        <source>Framework version</source>
        <translation>框架版本</translation>
    </message>
    <message>
        <source>CANN version</source>
        <translation>CANN 版本</translation>
    </message>
    <message>
        <source>World size</source>
        <translation>总卡数</translation>
    </message>
    <message>
        <source>Rated frequency (MHz)</source>
        <translation>额定频率（MHz）</translation>
    </message>
    <message>
        <source>Profiler options</source>
        <translation>采集选项</translation>
    </message>
    <message>
        <source>Profiler option %1</source>
        <translation>采集选项 %1</translation>
    </message>
    <message>
        <source>Environment variables</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Metadata %1</source>
        <translation>元数据 %1</translation>
    </message>
    <message>
        <source>(not set)</source>
        <translation>（未设置）</translation>
    </message>
    <message>
        <source>(another hidden value)</source>
        <translation>（另一个隐藏的值）</translation>
    </message>
    <message>
        <source>(hidden)</source>
        <translation>（已隐藏）</translation>
    </message>
    <message>
        <source>%1 (%2 → %3)</source>
        <translation>%1（%2 → %3）</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>The set-up differs, and the profiler&apos;s settings alone can change the times: %1.</source>
        <translation>两侧配置不同，仅采集设置的差异就可能改变耗时：%1。</translation>
    </message>
    <message>
        <source>The set-up differs: %1.</source>
        <translation>两侧配置不同：%1。</translation>
    </message>
    <message>
        <source>A token takes %1 more device time (%2 → %3), which is %4 less throughput per device.</source>
        <translation>每个 Token 的设备耗时增加 %1（%2 → %3），即每设备吞吐量下降 %4。</translation>
    </message>
    <message>
        <source>A token takes %1 less device time (%2 → %3), which is %4 more throughput per device.</source>
        <translation>每个 Token 的设备耗时减少 %1（%2 → %3），即每设备吞吐量提高 %4。</translation>
    </message>
    <message>
        <source>%1 within noise</source>
        <translation>%1在噪声范围内</translation>
    </message>
    <message>
        <source>At equal tokens: %1.</source>
        <translation>相同 Token 数下：%1。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>As captured, the step goes from %1 to %2.</source>
        <translation>按实际采集，Step 从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>may be noise</source>
        <translation>可能是噪声</translation>
    </message>
    <message>
        <source>Change at equal tokens</source>
        <translation>相同 Token 数下的变化</translation>
    </message>
    <message>
        <source>The candidate minus the baseline at equal tokens. Above zero is slower.</source>
        <translation>候选减去折算到相同 Token 数的基线。大于零表示变慢。</translation>
    </message>
    <message>
        <source>Noise (±)</source>
        <translation>噪声（±）</translation>
    </message>
    <message>
        <source>Baseline at equal tokens</source>
        <translation>相同 Token 数下的基线</translation>
    </message>
    <message>
        <source>Whether it was added or removed, or its change is within noise.</source>
        <translation>它是新增的、已移除的，还是变化在噪声范围内。</translation>
    </message>
    <message>
        <source>That is within noise, since two runs of one job differ by as much.</source>
        <translation>这在噪声范围内，因为同一作业的两次运行也会有这么大的差异。</translation>
    </message>
    <message>
        <source>That is beyond the noise of ±%1.</source>
        <translation>这超出了 ±%1 的噪声。</translation>
    </message>
    <message>
        <source>The measurements are too few or too uneven to tell that from the noise of ±%1.</source>
        <translation>测量次数太少或波动太大，无法将其与 ±%1 的噪声区分。</translation>
    </message>
    <message>
        <source>That is within the noise of ±%1.</source>
        <translation>这在 ±%1 的噪声范围内。</translation>
    </message>
    <message>
        <source>by time per token and device</source>
        <translation>按每 Token 每设备的耗时</translation>
    </message>
    <message>
        <source>%1 at equal tokens (%2 as captured)</source>
        <translation>相同 Token 数下为 %1（实际采集为 %2）</translation>
    </message>
    <message>
        <source>Both timelines</source>
        <translation>两侧时间线</translation>
    </message>
    <message>
        <source>Show hidden values in this table</source>
        <translation>在此表中显示隐藏的值</translation>
    </message>
    <message>
        <source>The costliest of %1 stacks:</source>
        <translation>%1 个调用栈中耗时最多的：</translation>
    </message>
    <message>
        <source>The same stack.</source>
        <translation>调用栈相同。</translation>
    </message>
    <message>
        <source>These ranks share no communication with others, and keep their own clocks: %1.</source>
        <translation>以下 Rank 与其他 Rank 没有共同的通信，仍使用各自的时钟：%1。</translation>
    </message>
    <message>
        <source>Counters: %1</source>
        <translation>计数器：%1</translation>
    </message>
    <message>
        <source>%1 others</source>
        <translation>其他 %1 项</translation>
    </message>
    <message>
        <source>Kernels by type</source>
        <translation>按类型统计的 Kernel</translation>
    </message>
    <message>
        <source>Events by name</source>
        <translation>按名称统计的事件</translation>
    </message>
    <message>
        <source>Busy and idle</source>
        <translation>忙碌与空闲</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Markers on the device</source>
        <translation>设备上的标记</translation>
    </message>
    <message>
        <source>%1 on the device</source>
        <translation>设备上的 %1</translation>
    </message>
    <message>
        <source>%1 (async)</source>
        <translation>%1（异步）</translation>
    </message>
    <message>
        <source>(no name)</source>
        <translation>（无名称）</translation>
    </message>
    <message>
        <source>launch thread</source>
        <translation>下发线程</translation>
    </message>
    <message>
        <source>main thread</source>
        <translation>主线程</translation>
    </message>
    <message>
        <source>autograd thread</source>
        <translation>autograd 线程</translation>
    </message>
    <message>
        <source>data thread</source>
        <translation>数据线程</translation>
    </message>
    <message>
        <source>Compute stream</source>
        <translation>计算流</translation>
    </message>
    <message>
        <source>Communication stream</source>
        <translation>通信流</translation>
    </message>
    <message>
        <source>Side stream</source>
        <translation>辅助流</translation>
    </message>
    <message>
        <source>Copy stream</source>
        <translation>拷贝流</translation>
    </message>
    <message>
        <source>%1 group</source>
        <translation>%1 通信域</translation>
    </message>
    <message>
        <source>thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>Open a folder written by torch_npu.profiler, MindSpore or msprof, or one of its files: kernel_details.csv, op_summary*.csv, trace_view.json, msprof_*.json or a profiler database. PyTorch&apos;s GPU traces and memory snapshots open too, and any Chrome trace as a timeline.</source>
        <translation>请打开 torch_npu.profiler、MindSpore 或 msprof 写出的文件夹，或其中的一个文件：kernel_details.csv、op_summary*.csv、trace_view.json、msprof_*.json 或 Profiler 数据库。也可以打开 PyTorch 的 GPU trace 和内存快照；任何 Chrome trace 都可以作为时间线打开。</translation>
    </message>
    <message>
        <source>These ranks have no events in that range.</source>
        <translation>这些 Rank 在该区间内没有事件。</translation>
    </message>
    <message>
        <source>Choose it by the timeline&apos;s ruler.</source>
        <translation>请按时间线的标尺选择区间。</translation>
    </message>
    <message>
        <source>A trace holds at most %1 ranks.</source>
        <translation>一个 trace 最多包含 %1 个 Rank。</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>旗标</translation>
    </message>
    <message>
        <source>Select an event to see its arguments and flows.</source>
        <translation>选中事件可查看它的参数和连线。</translation>
    </message>
    <message>
        <source>Drag over a range for its statistics.</source>
        <translation>拖选一个区间可查看其统计。</translation>
    </message>
    <message>
        <source>Flows</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>To %1</source>
        <translation>指向 %1</translation>
    </message>
    <message>
        <source>From %1</source>
        <translation>来自 %1</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>A range of %1</source>
        <translation>长度为 %1 的区间</translation>
    </message>
    <message>
        <source>Export as a trace</source>
        <translation>导出为 trace</translation>
    </message>
    <message>
        <source>Totals are sums over the ranks shown.</source>
        <translation>合计为所显示各 Rank 之和。</translation>
    </message>
    <message>
        <source>Time before a device&apos;s first kernel or after its last is neither busy nor idle.</source>
        <translation>设备首个 Kernel 之前和最后一个 Kernel 之后的时间既不算忙碌，也不算空闲。</translation>
    </message>
    <message>
        <source>The flag&apos;s name</source>
        <translation>旗标名称</translation>
    </message>
    <message>
        <source>Flag %1</source>
        <translation>旗标 %1</translation>
    </message>
    <message>
        <source>Rename the flag</source>
        <translation>重命名旗标</translation>
    </message>
    <message>
        <source>The profile lacks these ranks: %1.</source>
        <translation>性能数据中没有以下 Rank：%1。</translation>
    </message>
    <message>
        <source>These ranks have no events with usable times: %1.</source>
        <translation>以下 Rank 没有带可用时间的事件：%1。</translation>
    </message>
    <message>
        <source>At most %1 ranks are shown together, so these are left out: %2.</source>
        <translation>最多同时显示 %1 个 Rank，以下 Rank 未显示：%2。</translation>
    </message>
    <message>
        <source>The trace holds no event with a time.</source>
        <translation>trace 中没有带时间的事件。</translation>
    </message>
    <message>
        <source>Use the recorded clocks</source>
        <translation>使用记录的时钟</translation>
    </message>
    <message>
        <source>Use the estimated clock</source>
        <translation>使用估算的时钟</translation>
    </message>
    <message>
        <source>Each rank is on its own clock.</source>
        <translation>各 Rank 使用各自的时钟。</translation>
    </message>
    <message>
        <source>The range as a trace for Perfetto…</source>
        <translation>将区间导出为 Perfetto 可打开的 trace…</translation>
    </message>
    <message>
        <source>Only phases and kernels are shown; C shows every lane.</source>
        <translation>仅显示阶段和 Kernel；按 C 显示全部泳道。</translation>
    </message>
    <message>
        <source>Hidden lanes: %1; U shows them.</source>
        <translation>已隐藏 %1 条泳道；按 U 显示。</translation>
    </message>
    <message>
        <source>Click the title to fold the lane, and the circle to pin it. Drag it to move the lane.</source>
        <translation>点击标题可折叠泳道，点击圆圈可将其置顶，拖动标题可移动泳道。</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Choose the lane above</source>
        <translation>选择上一条泳道</translation>
    </message>
    <message>
        <source>Choose the lane below</source>
        <translation>选择下一条泳道</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Unfold</source>
        <translation>展开</translation>
    </message>
    <message>
        <source>Fold</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消置顶</translation>
    </message>
    <message>
        <source>Pin on all ranks</source>
        <translation>在所有 Rank 上置顶</translation>
    </message>
    <message>
        <source>Unpin on all ranks</source>
        <translation>在所有 Rank 上取消置顶</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Hide on all ranks</source>
        <translation>在所有 Rank 上隐藏</translation>
    </message>
    <message>
        <source>Show the hidden lanes</source>
        <translation>显示已隐藏的泳道</translation>
    </message>
    <message>
        <source>Show every lane</source>
        <translation>显示全部泳道</translation>
    </message>
    <message>
        <source>Show only phases and kernels</source>
        <translation>仅显示阶段和 Kernel</translation>
    </message>
    <message>
        <source>Reset the lanes</source>
        <translation>重置泳道</translation>
    </message>
    <message>
        <source>Add a flag</source>
        <translation>添加旗标</translation>
    </message>
    <message>
        <source>Previous flag</source>
        <translation>上一个旗标</translation>
    </message>
    <message>
        <source>Next flag</source>
        <translation>下一个旗标</translation>
    </message>
    <message>
        <source>Remove the flag</source>
        <translation>删除旗标</translation>
    </message>
    <message>
        <source>Show %1</source>
        <translation>显示 %1</translation>
    </message>
    <message>
        <source>a time with its unit, such as 250ms</source>
        <translation>带单位的时间，例如 250ms</translation>
    </message>
    <message>
        <source>--from must be before --to.</source>
        <translation>--from 必须早于 --to。</translation>
    </message>
    <message>
        <source>Where the range begins on the timeline&apos;s ruler, such as 250ms</source>
        <translation>区间在时间线标尺上的起点，例如 250ms</translation>
    </message>
    <message>
        <source>Leave each rank on its own clock</source>
        <translation>让各 Rank 保持各自的时钟</translation>
    </message>
    <message>
        <source>This digest has format %1, and this version of NPU Lens reads formats up to %2.</source>
        <translation>此摘要文件的格式版本为 %1，而当前 NPU Lens 最高只能读取格式 %2。</translation>
    </message>
    <message>
        <source>Update NPU Lens, or digest the capture into another folder with this version.</source>
        <translation>请升级 NPU Lens，或用当前版本把采集数据的摘要文件生成到另一个文件夹。</translation>
    </message>
    <message>
        <source>This digest is damaged (%1).</source>
        <translation>此摘要文件已损坏（%1）。</translation>
    </message>
    <message>
        <source>Copy it again, or run npulens-cli digest again, which redoes only what is needed.</source>
        <translation>请重新复制，或再次运行 npulens-cli digest；它只会重做需要的部分。</translation>
    </message>
    <message>
        <source>Copy the whole folder, or run npulens-cli digest again, which redoes only what is needed.</source>
        <translation>请复制整个文件夹，或再次运行 npulens-cli digest；它只会重做需要的部分。</translation>
    </message>
    <message>
        <source>The digests of these ranks are missing: %1.</source>
        <translation>缺少以下 Rank 的摘要文件：%1。</translation>
    </message>
    <message>
        <source>The index of these ranks is missing, so other digests may be missing too: %1.</source>
        <translation>缺少以下 Rank 的索引，因此可能还缺少其他摘要文件：%1。</translation>
    </message>
    <message>
        <source>The copy of the cluster summary is missing.</source>
        <translation>缺少集群汇总的副本。</translation>
    </message>
    <message>
        <source>A digest holds no Python functions, so only operators and ranges were searched for &quot;%1&quot;.</source>
        <translation>摘要文件不含 Python 函数，因此只在算子和区间中查找了“%1”。</translation>
    </message>
    <message>
        <source>For a function, give --step-marker to npulens-cli digest as well.</source>
        <translation>如果它是函数，请在运行 npulens-cli digest 时也指定 --step-marker。</translation>
    </message>
    <message>
        <source>This digest was made from another export.</source>
        <translation>此摘要文件由另一种导出格式生成。</translation>
    </message>
    <message>
        <source>Leave out --source, or give it to npulens-cli digest as well.</source>
        <translation>请去掉 --source，或在运行 npulens-cli digest 时也指定它。</translation>
    </message>
    <message>
        <source>Copy %1 into %2, and open it again.</source>
        <translation>请把 %1 复制到 %2，然后重新打开。</translation>
    </message>
    <message>
        <source>Qt does not use the SQLite %1 that this program uses.</source>
        <translation>Qt 使用的不是本程序所用的 SQLite %1。</translation>
    </message>
    <message>
        <source>Install a Qt SQLite driver that is built on the system&apos;s SQLite.</source>
        <translation>请安装基于系统 SQLite 构建的 Qt SQLite 驱动。</translation>
    </message>
    <message>
        <source>Choose another folder.</source>
        <translation>请选择另一个文件夹。</translation>
    </message>
    <message>
        <source>An archive cannot be digested.</source>
        <translation>无法为压缩包生成摘要文件。</translation>
    </message>
    <message>
        <source>Unpack it, and give the folder.</source>
        <translation>请先解压，再指定文件夹。</translation>
    </message>
    <message>
        <source>These are digests already.</source>
        <translation>这些已经是摘要文件。</translation>
    </message>
    <message>
        <source>Give the folder that the profiler wrote.</source>
        <translation>请指定 Profiler 写出的文件夹。</translation>
    </message>
    <message>
        <source>A memory snapshot has no digest.</source>
        <translation>内存快照无法生成摘要文件。</translation>
    </message>
    <message>
        <source>Copy it as it is.</source>
        <translation>请直接复制它。</translation>
    </message>
    <message>
        <source>These captures record no rank, so those of several nodes cannot be told apart.</source>
        <translation>这些采集数据没有记录 Rank，因此无法区分不同节点的数据。</translation>
    </message>
    <message>
        <source>Digest each node&apos;s captures into a folder of its own.</source>
        <translation>请把每个节点的摘要文件写入各自的文件夹。</translation>
    </message>
    <message>
        <source>Digests need a folder of their own.</source>
        <translation>摘要文件需要单独的文件夹。</translation>
    </message>
    <message>
        <source>Digests</source>
        <translation>摘要文件</translation>
    </message>
    <message>
        <source>Digest</source>
        <translation>摘要文件</translation>
    </message>
    <message>
        <source>The size of the rank&apos;s digest.</source>
        <translation>该 Rank 摘要文件的大小。</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>采集数据</translation>
    </message>
    <message>
        <source>Written</source>
        <translation>已写入</translation>
    </message>
    <message>
        <source>False if it was up to date.</source>
        <translation>已是最新时为否。</translation>
    </message>
    <message>
        <source>Digests written: %1. Up to date: %2. They take %3 in %4, for %5 of captures.</source>
        <translation>写入摘要文件 %1 个，已是最新的 %2 个。它们在 %4 中占用 %3，对应 %5 的采集数据。</translation>
    </message>
    <message>
        <source>There are no digests here.</source>
        <translation>这里没有摘要文件。</translation>
    </message>
    <message>
        <source>Give the folder that npulens-cli digest wrote.</source>
        <translation>请指定 npulens-cli digest 写出的文件夹。</translation>
    </message>
    <message>
        <source>The digests in %1 are complete. Ranks: %2.</source>
        <translation>%1 中的摘要文件完整。Rank 数：%2。</translation>
    </message>
    <message>
        <source>I/N with I from 0 to N-1, such as 0/8</source>
        <translation>I/N，其中 I 从 0 到 N-1，例如 0/8</translation>
    </message>
    <message>
        <source>Run this on a login node of the cluster, or leave out --slurm.</source>
        <translation>请在集群的登录节点上运行，或去掉 --slurm。</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 失败：%2</translation>
    </message>
    <message>
        <source>Check its options.</source>
        <translation>请检查它的选项。</translation>
    </message>
    <message>
        <source>The folder for the digests</source>
        <translation>存放摘要文件的文件夹</translation>
    </message>
    <message>
        <source>Take the ranks from the folder&apos;s index, as the tasks of --slurm do</source>
        <translation>从文件夹的索引获取 Rank 列表（--slurm 提交的任务会用此选项）</translation>
    </message>
    <message>
        <source>Check that the digests in PATH are complete, and write nothing</source>
        <translation>检查 PATH 中的摘要文件是否完整，不写入任何内容</translation>
    </message>
    <message>
        <source>Job %1 wrote no report.</source>
        <translation>作业 %1 没有写出报告。</translation>
    </message>
    <message>
        <source>See its log in %1.</source>
        <translation>请查看 %1 中的日志。</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Rows: %1 of %2</source>
        <translation>共 %2 行，匹配 %1 行</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Select the text and press Ctrl+C</source>
        <translation>请选中文本后按 Ctrl+C</translation>
    </message>
    <message>
        <source>Click a box to zoom in. Arrow keys move, Enter zooms, and Esc shows all.</source>
        <translation>单击方块可放大。方向键移动，Enter 放大，Esc 显示全部。</translation>
    </message>
    <message>
        <source>Found: %1, with %2 of the time</source>
        <translation>找到 %1 个，占总时间的 %2</translation>
    </message>
    <message>
        <source>Zoom further in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom further out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Host lanes</source>
        <translation>Host 泳道</translation>
    </message>
    <message>
        <source>Highlight the critical path</source>
        <translation>突出显示关键路径</translation>
    </message>
    <message>
        <source>On the critical path</source>
        <translation>在关键路径上</translation>
    </message>
    <message>
        <source>Nothing matches in this step on these ranks.</source>
        <translation>此 Step 的这些 Rank 上没有匹配项。</translation>
    </message>
    <message>
        <source>Back to the finding</source>
        <translation>返回诊断结果</translation>
    </message>
    <message>
        <source>%1 in view</source>
        <translation>当前视图 %1</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>Called by the host</source>
        <translation>Host 调用</translation>
    </message>
    <message>
        <source>Kernels launched</source>
        <translation>下发的 Kernel</translation>
    </message>
    <message>
        <source>Select an event to see what it is, and which line launched it.</source>
        <translation>选择一个事件，可查看它的详情以及下发它的代码行。</translation>
    </message>
    <message>
        <source>Keys: W and S zoom, A and D pan, arrows select, F fits the selection, Home shows all, / searches, N goes to the next match, H folds a rank&apos;s host lanes.</source>
        <translation>按键：W、S 缩放，A、D 平移，方向键选择，F 放大到所选内容，Home 显示全部，/ 搜索，N 跳到下一个匹配项，H 折叠或展开该 Rank 的 Host 泳道。</translation>
    </message>
    <message>
        <source>The end of a note of more than %1 characters.</source>
        <translation>备注中超过 %1 个字符的部分。</translation>
    </message>
    <message>
        <source>The author&apos;s notes</source>
        <translation>作者备注</translation>
    </message>
    <message>
        <source>See the comparison</source>
        <translation>查看对比</translation>
    </message>
    <message>
        <source>The timeline, which does not fit. Choose fewer ranks for it, or allow a larger file with --max-mb.</source>
        <translation>时间线，因为文件容纳不下。请为它选择较少的 Rank，或用 --max-mb 允许更大的文件。</translation>
    </message>
    <message>
        <source>The narrowest boxes of the flame graph are not shown: %1.</source>
        <translation>火焰图中最窄的 %1 个方块未显示。</translation>
    </message>
    <message>
        <source>Between devices</source>
        <translation>设备之间</translation>
    </message>
    <message>
        <source>Within the host</source>
        <translation>Host 内部</translation>
    </message>
    <message>
        <source>captured %1</source>
        <translation>采集于 %1</translation>
    </message>
    <message>
        <source>no date recorded</source>
        <translation>未记录采集日期</translation>
    </message>
    <message>
        <source>those built into NPU Lens %1</source>
        <translation>NPU Lens %1 的内置规则</translation>
    </message>
    <message>
        <source>These ranks have no kernels: %1.</source>
        <translation>这些 Rank 没有 Kernel 数据：%1。</translation>
    </message>
    <message>
        <source>The author left out findings: %1 of %2. The highest severity among them: %3.</source>
        <translation>作者略去了 %2 条诊断结果中的 %1 条，其中最高的严重程度为：%3。</translation>
    </message>
    <message>
        <source>Write the report as HTML.</source>
        <translation>请将报告写为 HTML。</translation>
    </message>
    <message>
        <source>the median of %1 steps</source>
        <translation>%1 个 Step 的中位数</translation>
    </message>
    <message>
        <source>shown for %1</source>
        <translation>用于查看 %1</translation>
    </message>
    <message>
        <source>Ranks shown: %1, which are %2 of %3.</source>
        <translation>显示的 Rank：%1（共 %3 个，显示 %2 个）。</translation>
    </message>
    <message>
        <source>The timeline of other steps and ranks. --timeline-step and --timeline-rank choose them.</source>
        <translation>其他 Step 和 Rank 的时间线。可用 --timeline-step 和 --timeline-rank 选择。</translation>
    </message>
    <message>
        <source>On the timeline: Python functions, the task queue, event waits and counters. The window shows them.</source>
        <translation>时间线上的 Python 函数、任务队列、事件等待和计数器。窗口中可以查看。</translation>
    </message>
    <message>
        <source>These findings lie outside the timeline&apos;s steps and ranks: %1.</source>
        <translation>这些诊断结果不在时间线所含的 Step 和 Rank 中：%1。</translation>
    </message>
    <message>
        <source>The timeline cannot show step %1.</source>
        <translation>时间线无法显示 Step %1。</translation>
    </message>
    <message>
        <source>These steps have start times: %1.</source>
        <translation>这些 Step 有开始时间：%1。</translation>
    </message>
    <message>
        <source>The capture has no steps.</source>
        <translation>该采集没有 Step。</translation>
    </message>
    <message>
        <source>HTML report</source>
        <translation>HTML 报告</translation>
    </message>
    <message>
        <source>Include the comparison with the baseline</source>
        <translation>包含与基线的对比</translation>
    </message>
    <message>
        <source>What you tried, and what the reader should do next</source>
        <translation>你做过哪些尝试，读者接下来该做什么</translation>
    </message>
    <message>
        <source>Both, with a switch</source>
        <translation>两种语言，可切换</translation>
    </message>
    <message>
        <source>The report says how many findings you left out.</source>
        <translation>报告会注明你略去了多少条诊断结果。</translation>
    </message>
    <message>
        <source>Name of this run</source>
        <translation>本次运行的名称</translation>
    </message>
    <message>
        <source>Name of the baseline</source>
        <translation>基线的名称</translation>
    </message>
    <message>
        <source>Your notes</source>
        <translation>你的备注</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>A name for this run</source>
        <translation>本次运行的名称</translation>
    </message>
    <message>
        <source>A name for the baseline</source>
        <translation>基线的名称</translation>
    </message>
    <message>
        <source>A paragraph of your own, at the top of the report</source>
        <translation>你自己的一段话，置于报告开头</translation>
    </message>
    <message>
        <source>Show only these findings, or none; the report counts the rest</source>
        <translation>只显示这些诊断结果，none 表示都不显示；报告会注明略去的数量</translation>
    </message>
    <message>
        <source>a whole number from 1 to 200</source>
        <translation>1 到 200 之间的整数</translation>
    </message>
    <message>
        <source>A column of the query&apos;s result.</source>
        <translation>查询结果中的一列。</translation>
    </message>
    <message>
        <source>A row of the query</source>
        <translation>查询结果中的一行</translation>
    </message>
    <message>
        <source>It has no communication operators with start times. Capture a distributed job, and open the folders of its ranks.</source>
        <translation>其中没有带开始时间的通信算子。请采集分布式作业，并打开各 Rank 的文件夹。</translation>
    </message>
    <message>
        <source>The rest of its duration.</source>
        <translation>耗时的其余部分。</translation>
    </message>
    <message>
        <source>The last to arrive of the members that were captured.</source>
        <translation>已采集的成员中最后到达的一个。</translation>
    </message>
    <message>
        <source>The time spent moving data, as the profiler records it.</source>
        <translation>Profiler 记录的数据传输时间。</translation>
    </message>
    <message>
        <source>Host events of rank %1 that are nested too deeply to be listed: %2.</source>
        <translation>Rank %1 中因嵌套过深而未列出的 Host 事件：%2 个。</translation>
    </message>
    <message>
        <source>The step in which it begins.</source>
        <translation>它开始时所在的 Step。</translation>
    </message>
    <message>
        <source>One of %1.</source>
        <translation>取值为 %1 之一。</translation>
    </message>
    <message>
        <source>The host thread&apos;s id.</source>
        <translation>Host 线程的 ID。</translation>
    </message>
    <message>
        <source>Copy step_trace_time.csv, a kernel table with start times, or the profiler database.</source>
        <translation>请复制 step_trace_time.csv、带开始时间的 Kernel 表或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>The start of its first kernel.</source>
        <translation>其第一个 Kernel 的开始时间。</translation>
    </message>
    <message>
        <source>The start of the next step&apos;s first kernel, or else the end of its own last.</source>
        <translation>下一个 Step 第一个 Kernel 的开始时间；没有则为自己最后一个 Kernel 的结束时间。</translation>
    </message>
    <message>
        <source>The device&apos;s name, as the capture records it.</source>
        <translation>采集数据中记录的设备名称。</translation>
    </message>
    <message>
        <source>What the check found, or why it could not run.</source>
        <translation>检查的发现，或无法运行的原因。</translation>
    </message>
    <message>
        <source>The finding in a few words.</source>
        <translation>诊断结果的简述。</translation>
    </message>
    <message>
        <source>What a fix would gain. These must not be added up.</source>
        <translation>修复后的收益。各项不能相加。</translation>
    </message>
    <message>
        <source>The ranks at fault, as a JSON list.</source>
        <translation>有问题的 Rank，格式为 JSON 列表。</translation>
    </message>
    <message>
        <source>When the runtime launched it, on the rank&apos;s own clock.</source>
        <translation>运行时下发它的时刻，按该 Rank 自己的时钟。</translation>
    </message>
    <message>
        <source>The micro-batch, from 0 in each step.</source>
        <translation>微批次的编号，每个 Step 从 0 开始。</translation>
    </message>
    <message>
        <source>The time that its FLOPs would take at the chip&apos;s peak.</source>
        <translation>按芯片峰值算力完成其 FLOPs 所需的时间。</translation>
    </message>
    <message>
        <source>The query was stopped at its memory limit of %1 MB.</source>
        <translation>查询达到 %1 MB 的内存上限，已停止。</translation>
    </message>
    <message>
        <source>Ask for fewer rows, columns, ranks or steps, or give npulens-cli sql a higher --memory-limit.</source>
        <translation>请减少行、列、Rank 或 Step，或为 npulens-cli sql 指定更大的 --memory-limit。</translation>
    </message>
    <message>
        <source>The device&apos;s number on its host.</source>
        <translation>设备在所在主机上的编号。</translation>
    </message>
    <message>
        <source>When it was allocated; NULL if that was before the capture.</source>
        <translation>分配的时刻；若早于采集则为 NULL。</translation>
    </message>
    <message>
        <source>When it was released; NULL if it outlives the capture.</source>
        <translation>释放的时刻；若采集结束时仍未释放则为 NULL。</translation>
    </message>
    <message>
        <source>Each kernel and communication operator, with every grouping key and counter.</source>
        <translation>每个 Kernel 和通信算子，含所有分组键和计数器。</translation>
    </message>
    <message>
        <source>Each rank&apos;s part in a collective, a send or a receive.</source>
        <translation>每个 Rank 在一次集合通信、发送或接收中的部分。</translation>
    </message>
    <message>
        <source>Where each device spent each step.</source>
        <translation>每个设备在每个 Step 中的耗时分解。</translation>
    </message>
    <message>
        <source>Each operator, runtime call, Python function and range on the host.</source>
        <translation>Host 上的每个算子、运行时调用、Python 函数和标记区间。</translation>
    </message>
    <message>
        <source>Allocated and reserved memory over time.</source>
        <translation>已分配和已保留内存随时间的变化。</translation>
    </message>
    <message>
        <source>Each block of device memory, from its allocation to its release.</source>
        <translation>每个设备内存块，从分配到释放。</translation>
    </message>
    <message>
        <source>Each rank&apos;s machine, stage and clock.</source>
        <translation>每个 Rank 的主机、Stage 和时钟。</translation>
    </message>
    <message>
        <source>Each finding, and each check that was clean or could not run.</source>
        <translation>每条诊断结果，以及未发现问题或无法运行的每项检查。</translation>
    </message>
    <message>
        <source>The second argument of percentile must be one number from 0 to 100, such as 99.</source>
        <translation>percentile 的第二个参数必须是 0 到 100 之间的一个固定数值，例如 99。</translation>
    </message>
    <message>
        <source>percentile counts from 0 to 100, so %1 is near the smallest value.</source>
        <translation>percentile 的范围是 0 到 100，因此 %1 接近最小值。</translation>
    </message>
    <message>
        <source>The query is empty.</source>
        <translation>查询为空。</translation>
    </message>
    <message>
        <source>A query takes no parameters, such as ? or :name.</source>
        <translation>查询不能带 ? 或 :name 之类的参数。</translation>
    </message>
    <message>
        <source>A query is one statement.</source>
        <translation>一次查询只能有一条语句。</translation>
    </message>
    <message>
        <source>Name its earlier parts with WITH, or run them one by one.</source>
        <translation>请用 WITH 为前面的部分命名，或逐条运行。</translation>
    </message>
    <message>
        <source>These columns have no value in any row: %1.</source>
        <translation>这些列在所有行中都没有值：%1。</translation>
    </message>
    <message>
        <source>%1, in units of %2</source>
        <translation>%1，以 %2 为单位</translation>
    </message>
    <message>
        <source>%1, from the first</source>
        <translation>%1，从最早的算起</translation>
    </message>
    <message>
        <source>Time by kernel type</source>
        <translation>各 Kernel 类型的耗时</translation>
    </message>
    <message>
        <source>A p99 far above the median means that the type has several shapes, or that some calls are held up.</source>
        <translation>p99 远高于中位数，说明该类型有多种 Shape，或部分调用被拖慢。</translation>
    </message>
    <message>
        <source>Kinds of work in each phase</source>
        <translation>各阶段中的各类计算</translation>
    </message>
    <message>
        <source>Layers that are slower than their peers</source>
        <translation>比其他层更慢的层</translation>
    </message>
    <message>
        <source>Calls far slower than others of their shape</source>
        <translation>远慢于同 Shape 其他调用的调用</translation>
    </message>
    <message>
        <source>Short kernels that could be fused</source>
        <translation>可以融合的短 Kernel</translation>
    </message>
    <message>
        <source>The longest gaps between kernels</source>
        <translation>Kernel 之间最长的间隙</translation>
    </message>
    <message>
        <source>The ranks that the others wait for</source>
        <translation>让其他 Rank 等待的 Rank</translation>
    </message>
    <message>
        <source>Host operators that cost more than their kernels</source>
        <translation>开销大于其 Kernel 的 Host 算子</translation>
    </message>
    <message>
        <source>The capture has no pipe ratios. Capture on an NPU with profiler_level=Level1 and aic_metrics=PipeUtilization.</source>
        <translation>采集数据中没有 Pipe 占比。请在 NPU 上用 profiler_level=Level1 和 aic_metrics=PipeUtilization 采集。</translation>
    </message>
    <message>
        <source>A query can only select. It cannot write, attach a file, set a pragma or load an extension.</source>
        <translation>查询只能读取，不能写入、附加文件、设置 PRAGMA 或加载扩展。</translation>
    </message>
    <message>
        <source>If %1 is meant as a column, put it in double quotes.</source>
        <translation>如果 %1 是列名，请加上双引号。</translation>
    </message>
    <message>
        <source>SQLite says: %1.</source>
        <translation>SQLite 报告：%1。</translation>
    </message>
    <message>
        <source>SQLite says: %1 (line %2, column %3).</source>
        <translation>SQLite 报告：%1（第 %2 行，第 %3 列）。</translation>
    </message>
    <message>
        <source>The saved queries are from a newer version of NPU Lens.</source>
        <translation>已保存的查询来自更新版本的 NPU Lens。</translation>
    </message>
    <message>
        <source>Use that version, or move the file away.</source>
        <translation>请使用该版本，或移走此文件。</translation>
    </message>
    <message>
        <source>The file of saved queries is damaged.</source>
        <translation>保存查询的文件已损坏。</translation>
    </message>
    <message>
        <source>Correct it, or move it away.</source>
        <translation>请修正或移走它。</translation>
    </message>
    <message>
        <source>Another window is writing the saved queries.</source>
        <translation>另一个窗口正在写入已保存的查询。</translation>
    </message>
    <message>
        <source>The table %1 has no rows.</source>
        <translation>表 %1 没有任何行。</translation>
    </message>
    <message>
        <source>SQLite cannot be opened (%1).</source>
        <translation>无法打开 SQLite（%1）。</translation>
    </message>
    <message>
        <source>Queries cannot run, because Qt does not use the SQLite %1 that this program uses.</source>
        <translation>无法运行查询，因为 Qt 使用的不是本程序所用的 SQLite %1。</translation>
    </message>
    <message>
        <source>The start, in nanoseconds on the rank&apos;s own clock.</source>
        <translation>开始时间，单位为纳秒，按该 Rank 自己的时钟。</translation>
    </message>
    <message>
        <source>The end, in nanoseconds on the rank&apos;s own clock.</source>
        <translation>结束时间，单位为纳秒，按该 Rank 自己的时钟。</translation>
    </message>
    <message>
        <source>The Python frames, innermost first, with &lt; between them.</source>
        <translation>Python 栈帧，由内向外，以 &lt; 分隔。</translation>
    </message>
    <message>
        <source>A bar for each row</source>
        <translation>每行一个条形</translation>
    </message>
    <message>
        <source>Chart of the result</source>
        <translation>结果图表</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Find a column</source>
        <translation>查找列</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>表结构</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Clear the history</source>
        <translation>清空历史</translation>
    </message>
    <message>
        <source>Save the query</source>
        <translation>保存查询</translation>
    </message>
    <message>
        <source>Rows: %1, in %2.</source>
        <translation>共 %1 行，用时 %2。</translation>
    </message>
    <message>
        <source>The query was cancelled.</source>
        <translation>查询已取消。</translation>
    </message>
    <message>
        <source>Running the query…</source>
        <translation>正在运行查询…</translation>
    </message>
    <message>
        <source>Run (Ctrl+Enter)</source>
        <translation>运行（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Save the query…</source>
        <translation>保存查询…</translation>
    </message>
    <message>
        <source>The query&apos;s rows as CSV…</source>
        <translation>查询结果导出为 CSV…</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>a table that --schema alone lists</source>
        <translation>单独使用 --schema 时列出的某个表</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>One SELECT, or - to read it from standard input</source>
        <translation>一条 SELECT 语句；为 - 时从标准输入读取</translation>
    </message>
    <message>
        <source>Read the query from this file</source>
        <translation>从此文件读取查询</translation>
    </message>
    <message>
        <source>Note on this run</source>
        <translation>本次运行的备注</translation>
    </message>
    <message>
        <source>Note on the baseline</source>
        <translation>基线的备注</translation>
    </message>
    <message>
        <source>Leave out the comparison with the run that is pinned in PATH</source>
        <translation>不包含与 PATH 中固定为基线的运行的对比</translation>
    </message>
    <message>
        <source>The baseline ran out of memory, so it needed more than its peak.</source>
        <translation>基线发生了内存不足，因此实际需要的内存高于其峰值。</translation>
    </message>
    <message>
        <source>The candidate ran out of memory, so it needed more than its peak.</source>
        <translation>候选发生了内存不足，因此实际需要的内存高于其峰值。</translation>
    </message>
    <message>
        <source>Digest each run into a folder of its own.</source>
        <translation>请把每次运行的摘要文件写入各自的文件夹。</translation>
    </message>
    <message>
        <source>The digests of these ranks were made from files that are now gone or unreadable: %1.</source>
        <translation>这些 Rank 的摘要文件所依据的文件现已不存在或无法读取：%1。</translation>
    </message>
    <message>
        <source>Choose another folder, or delete those digests to make them again.</source>
        <translation>请选择其他文件夹，或删除这些摘要文件后重新生成。</translation>
    </message>
    <message>
        <source>Only accepted findings</source>
        <translation>只有已接受的诊断结果</translation>
    </message>
    <message>
        <source>Only accepted findings; checks not run: %1</source>
        <translation>只有已接受的诊断结果；未运行的检查：%1 项</translation>
    </message>
    <message>
        <source>%1, profiled differently</source>
        <translation>%1，采集配置不同</translation>
    </message>
    <message>
        <source>Memory snapshot</source>
        <translation>内存快照</translation>
    </message>
    <message>
        <source>Another program&apos;s trace</source>
        <translation>其他程序的 trace</translation>
    </message>
    <message>
        <source>Profiled differently</source>
        <translation>采集配置不同</translation>
    </message>
    <message>
        <source>The SQL table kernels has it, in npulens-cli sql and on the Query page.</source>
        <translation>SQL 表 kernels 中有这一列，可在 npulens-cli sql 和“查询”页中使用。</translation>
    </message>
    <message>
        <source>The larger of the cube cores&apos; and the vector cores&apos; ratio.</source>
        <translation>Cube 核与 Vector 核两者比率中的较大值。</translation>
    </message>
    <message>
        <source>Only the first %1 of %2 findings have their evidence and remedies. --finding chooses others.</source>
        <translation>%2 条诊断结果中，只有前 %1 条附有证据和解决办法。可用 --finding 选择其他结果。</translation>
    </message>
    <message>
        <source>The timeline, which needs kernels or communication with start times. The window&apos;s timeline shows any other events.</source>
        <translation>时间线：它需要带开始时间的 Kernel 或通信。其他事件可在窗口的时间线中查看。</translation>
    </message>
    <message>
        <source>Number of layers</source>
        <translation>层数</translation>
    </message>
    <message>
        <source>Hidden size</source>
        <translation>隐藏层维度</translation>
    </message>
    <message>
        <source>The report holds no comparison with the pinned run.</source>
        <translation>报告不含与已固定运行的对比。</translation>
    </message>
    <message>
        <source>Pin another run, or give --baseline or --no-baseline.</source>
        <translation>请固定另一次运行，或指定 --baseline 或 --no-baseline。</translation>
    </message>
    <message>
        <source>AI CPU kernels</source>
        <translation>AI CPU Kernel</translation>
    </message>
    <message>
        <source>%1 step (number %2)</source>
        <translation>%1 个 Step（编号 %2）</translation>
    </message>
    <message>
        <source>%1 steps (numbers %2)</source>
        <translation>%1 个 Step（编号 %2）</translation>
    </message>
    <message>
        <source>%1 rank (number %2)</source>
        <translation>%1 个 Rank（编号 %2）</translation>
    </message>
    <message>
        <source>%1 ranks (numbers %2)</source>
        <translation>%1 个 Rank（编号 %2）</translation>
    </message>
    <message>
        <source>Say how long a step takes, why, and what to fix first</source>
        <translation>给出 Step 耗时、原因，以及应优先优化什么</translation>
    </message>
    <message>
        <source>%1. %2.</source>
        <translation>%1。%2。</translation>
    </message>
    <message>
        <source>Copy summary</source>
        <translation>复制摘要</translation>
    </message>
    <message>
        <source>Replay this fix: %1</source>
        <translation>回放此项优化：%1</translation>
    </message>
    <message>
        <source>Evidence: %1</source>
        <translation>证据：%1</translation>
    </message>
    <message>
        <source>What to fix first</source>
        <translation>优先优化项</translation>
    </message>
    <message>
        <source>%1. Gain: %2.</source>
        <translation>%1。收益：%2。</translation>
    </message>
    <message>
        <source>Where: %1.</source>
        <translation>位置：%1。</translation>
    </message>
    <message>
        <source>Behind these sentences</source>
        <translation>结论的依据</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Where the chosen range goes</source>
        <translation>所选区间的耗时构成</translation>
    </message>
    <message>
        <source>Where a step goes</source>
        <translation>Step 耗时构成</translation>
    </message>
    <message>
        <source>Where the whole capture goes</source>
        <translation>整次采集的耗时构成</translation>
    </message>
    <message>
        <source>%1: %2, as the mean of %3</source>
        <translation>%1：%2，取 %3 的平均值</translation>
    </message>
    <message>
        <source>%1: %2 on %3</source>
        <translation>%1：%2（%3）</translation>
    </message>
    <message>
        <source>not estimated</source>
        <translation>未估算</translation>
    </message>
    <message>
        <source>%1 per step</source>
        <translation>每个 Step %1</translation>
    </message>
    <message>
        <source>%1 in the range</source>
        <translation>所选区间内 %1</translation>
    </message>
    <message>
        <source>%1 in the capture</source>
        <translation>整次采集 %1</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>至多 %1</translation>
    </message>
    <message>
        <source>link %1</source>
        <translation>链路 %1</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>通信域 %1</translation>
    </message>
    <message>
        <source>There is %1 more finding.</source>
        <translation>另有 %1 条诊断结果。</translation>
    </message>
    <message>
        <source>There are %1 more findings.</source>
        <translation>另有 %1 条诊断结果。</translation>
    </message>
    <message>
        <source>The rules accept %1 place.</source>
        <translation>规则已接受 %1 处。</translation>
    </message>
    <message>
        <source>The rules accept %1 places.</source>
        <translation>规则已接受 %1 处。</translation>
    </message>
    <message>
        <source>%1 check could not run, so there may be more to gain.</source>
        <translation>有 %1 项检查未能运行，可能还有其他优化空间。</translation>
    </message>
    <message>
        <source>%1 checks could not run, so there may be more to gain.</source>
        <translation>有 %1 项检查未能运行，可能还有其他优化空间。</translation>
    </message>
    <message>
        <source>This is a memory snapshot, which has no steps or kernels to time.</source>
        <translation>这是内存快照，没有可计时的 Step 或 Kernel。</translation>
    </message>
    <message>
        <source>This trace has no steps or kernels of a profiler, so only its timeline can be shown.</source>
        <translation>此 trace 不含 Profiler 的 Step 或 Kernel，只能显示时间线。</translation>
    </message>
    <message>
        <source>Together: %1 per step, %2 less.</source>
        <translation>同时优化：每个 Step %1，缩短 %2。</translation>
    </message>
    <message>
        <source>Together: %1 for the capture, %2 less.</source>
        <translation>同时优化：整次采集 %1，缩短 %2。</translation>
    </message>
    <message>
        <source>Together: %1, which is slower.</source>
        <translation>同时优化：%1，反而更慢。</translation>
    </message>
    <message>
        <source>This leaves out the fix that cannot be replayed.</source>
        <translation>不含无法回放的那一项优化。</translation>
    </message>
    <message>
        <source>The critical path is %1 compute, %2 communication, %3 host work and %4 other time.</source>
        <translation>关键路径中，计算占 %1，通信占 %2，Host 占 %3，其他占 %4。</translation>
    </message>
    <message>
        <source>A device spends %1 of its time computing, %2 in exposed communication and %3 idle.</source>
        <translation>设备的时间中，计算占 %1，未掩盖通信占 %2，空闲占 %3。</translation>
    </message>
    <message>
        <source>The largest cause of idle time: %1.</source>
        <translation>空闲的最大原因：%1。</translation>
    </message>
    <message>
        <source>The device is busy for %1 of these passes.</source>
        <translation>这些推理轮次中，设备忙碌的时间占 %1。</translation>
    </message>
    <message>
        <source>%1 sets the pace: it has more work than the other stages.</source>
        <translation>瓶颈是%1：它的计算量比其他 Stage 大。</translation>
    </message>
    <message>
        <source>The last pipeline stage</source>
        <translation>流水线的最后一个 Stage</translation>
    </message>
    <message>
        <source>Pipeline stage %1</source>
        <translation>流水线 Stage %1</translation>
    </message>
    <message>
        <source>A straggler sets the pace: the others wait for %1.</source>
        <translation>瓶颈是慢卡：其他 Rank 都在等待 %1。</translation>
    </message>
    <message>
        <source>Stragglers set the pace: the others wait for %1.</source>
        <translation>瓶颈是慢卡：其他 Rank 都在等待 %1。</translation>
    </message>
    <message>
        <source>A slow link sets the pace: %1.</source>
        <translation>瓶颈是慢链路：%1。</translation>
    </message>
    <message>
        <source>%1 set the pace.</source>
        <translation>瓶颈是%1。</translation>
    </message>
    <message>
        <source>Slow links</source>
        <translation>多条慢链路</translation>
    </message>
    <message>
        <source>Uneven load sets the pace: the others wait for the extra work of %1.</source>
        <translation>瓶颈是负载不均：%1 的计算量更大，其他 Rank 都在等待。</translation>
    </message>
    <message>
        <source>Uneven routing sets the pace: the experts of %1 get too many tokens.</source>
        <translation>瓶颈是专家路由不均：%1 上的专家分到的 Token 过多。</translation>
    </message>
    <message>
        <source>%1 sets the pace: there are too few micro-batches to fill the stages.</source>
        <translation>瓶颈是%1：微批次太少，填不满各个 Stage。</translation>
    </message>
    <message>
        <source>The pipeline bubble</source>
        <translation>流水线气泡</translation>
    </message>
    <message>
        <source>%1 sets the pace: transfers do not overlap with compute.</source>
        <translation>瓶颈是%1：传输没有被计算掩盖。</translation>
    </message>
    <message>
        <source>Operators on the AI CPU</source>
        <translation>运行在 AI CPU 上的算子</translation>
    </message>
    <message>
        <source>The job is %1: devices wait for Python&apos;s garbage collector.</source>
        <translation>%1：设备在等待 Python 的垃圾回收。</translation>
    </message>
    <message>
        <source>The job is %1: devices wait for the data loader.</source>
        <translation>%1：设备在等待数据加载。</translation>
    </message>
    <message>
        <source>The job is %1: devices wait while operators are compiled.</source>
        <translation>%1：设备在等待算子编译。</translation>
    </message>
    <message>
        <source>The job is %1: devices wait for the host to launch kernels.</source>
        <translation>%1：设备在等待 Host 下发 Kernel。</translation>
    </message>
    <message>
        <source>host-bound</source>
        <translation>Host 瓶颈</translation>
    </message>
    <message>
        <source>%1 sets the pace.</source>
        <translation>瓶颈是%1。</translation>
    </message>
    <message>
        <source>Memory bandwidth</source>
        <translation>内存带宽</translation>
    </message>
    <message>
        <source>The compute kernels</source>
        <translation>计算类 Kernel</translation>
    </message>
    <message>
        <source>The replay does not explain this capture, so there is no reliable critical path and gains are only upper bounds.</source>
        <translation>回放无法解释这次采集，因此关键路径不可靠，收益只是上限。</translation>
    </message>
    <message>
        <source>The check for stragglers could not run.</source>
        <translation>慢卡检查未能运行。</translation>
    </message>
    <message>
        <source>The capture does not show what sets the pace.</source>
        <translation>采集数据不足以判断瓶颈。</translation>
    </message>
    <message>
        <source>The capture has only %1 of the job&apos;s %2 ranks.</source>
        <translation>作业共 %2 个 Rank，只采集到其中 %1 个。</translation>
    </message>
    <message>
        <source>This is a single step, number %1.</source>
        <translation>只有一个 Step，编号为 %1。</translation>
    </message>
    <message>
        <source>This is the mean of %1 steps (numbers %2), which take from %3 to %4.</source>
        <translation>这是 %1 个 Step（编号 %2）的平均值，最短 %3，最长 %4。</translation>
    </message>
    <message>
        <source>A prefill pass takes %1.</source>
        <translation>一轮 Prefill 耗时 %1。</translation>
    </message>
    <message>
        <source>A forward pass takes %1.</source>
        <translation>一次前向计算耗时 %1。</translation>
    </message>
    <message>
        <source>This is a single pass.</source>
        <translation>只有一轮推理。</translation>
    </message>
    <message>
        <source>This is the median of %1 passes, whose p99 is %2.</source>
        <translation>这是 %1 轮推理的中位数，p99 为 %2。</translation>
    </message>
    <message>
        <source>For times per step, call the profiler&apos;s step() after each step.</source>
        <translation>如需每个 Step 的耗时，请在每个 Step 之后调用 Profiler 的 step()。</translation>
    </message>
    <message>
        <source>A step takes %1.</source>
        <translation>一个 Step 耗时 %1。</translation>
    </message>
    <message>
        <source>The capture marks no steps, so they were found as repeating passes.</source>
        <translation>采集数据没有标记 Step，这些 Step 是按重复的执行轮次识别的。</translation>
    </message>
    <message>
        <source>It is the time of the whole job, whichever ranks are chosen.</source>
        <translation>这是整个作业的耗时，与所选的 Rank 无关。</translation>
    </message>
    <message>
        <source>The time of a step is unknown.</source>
        <translation>Step 耗时未知。</translation>
    </message>
    <message>
        <source>The chosen range takes %1.</source>
        <translation>所选区间耗时 %1。</translation>
    </message>
    <message>
        <source>While they run, matmuls reach %1 of the peak and attention %2.</source>
        <translation>运行期间，矩阵乘达到峰值算力的 %1，Attention 达到 %2。</translation>
    </message>
    <message>
        <source>While it runs, attention reaches %1 of the peak.</source>
        <translation>运行期间，Attention 达到峰值算力的 %1。</translation>
    </message>
    <message>
        <source>Only %1 of %2 ranks have the kernels and shapes to measure it.</source>
        <translation>%2 个 Rank 中只有 %1 个具备计算 MFU 所需的 Kernel 和 Shape。</translation>
    </message>
    <message>
        <source>It is too low, since matrix kernels with unknown FLOPs take %1 of the compute time.</source>
        <translation>该值偏低：FLOPs 未知的矩阵类 Kernel 占计算耗时的 %1。</translation>
    </message>
    <message>
        <source>No chip exceeds its peak, so the peak or a formula is wrong.</source>
        <translation>芯片不可能超过峰值算力，因此峰值或某个公式有误。</translation>
    </message>
    <message>
        <source>MFU is unknown, because no compute kernels were recorded.</source>
        <translation>MFU 未知：没有采集到计算类 Kernel。</translation>
    </message>
    <message>
        <source>Capture with ProfilerActivity.NPU, and open the folders of the ranks.</source>
        <translation>请使用 ProfilerActivity.NPU 采集，并打开各 Rank 的文件夹。</translation>
    </message>
    <message>
        <source>MFU is unknown, because the kernels were captured without shapes.</source>
        <translation>MFU 未知：采集时没有记录 Kernel 的 Shape。</translation>
    </message>
    <message>
        <source>MFU is unknown, because the capture does not show the chip&apos;s peak.</source>
        <translation>MFU 未知：采集数据未给出芯片的峰值算力。</translation>
    </message>
    <message>
        <source>MFU is unknown, because the kernels&apos; shapes do not give their FLOPs.</source>
        <translation>MFU 未知：无法由 Kernel 的 Shape 算出 FLOPs。</translation>
    </message>
    <message>
        <source>MFU is unknown, because the capture lacks the FLOPs or the time of a step.</source>
        <translation>MFU 未知：采集数据缺少 FLOPs 或 Step 耗时。</translation>
    </message>
    <message>
        <source>Decoding moves %1 through the chip&apos;s memory.</source>
        <translation>Decode 的访存速率为 %1。</translation>
    </message>
    <message>
        <source>Decoding uses %1 of the chip&apos;s memory bandwidth.</source>
        <translation>Decode 用到芯片内存带宽的 %1。</translation>
    </message>
    <message>
        <source>This covers only the kernels whose bytes are known, which take %1 of the compute time.</source>
        <translation>只统计了访存量已知的 Kernel，它们占计算耗时的 %1。</translation>
    </message>
    <message>
        <source>The model uses %1 of the chip&apos;s peak (MFU).</source>
        <translation>模型用到芯片峰值算力的 %1（MFU）。</translation>
    </message>
    <message>
        <source>The answer was not finished. Reload to try again.</source>
        <translation>结论未能算完。请重新加载后再试。</translation>
    </message>
    <message>
        <source>Working out how long a step takes, and what sets its pace…</source>
        <translation>正在分析 Step 耗时和瓶颈…</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>正在回放…</translation>
    </message>
    <message>
        <source>Copied the summary as Markdown.</source>
        <translation>已将摘要复制为 Markdown。</translation>
    </message>
    <message>
        <source>Nothing was copied. %1</source>
        <translation>未复制任何内容。%1</translation>
    </message>
    <message>
        <source>--summary writes only Markdown.</source>
        <translation>--summary 只能输出 Markdown。</translation>
    </message>
    <message>
        <source>Leave out --table and --format, and name the file .md or .txt.</source>
        <translation>请去掉 --table 和 --format，并使用 .md 或 .txt 作为文件扩展名。</translation>
    </message>
    <message>
        <source>Only a few lines of Markdown, for a ticket or a chat</source>
        <translation>只输出几行 Markdown，便于贴到工单或聊天中</translation>
    </message>
    <message>
        <source>partly host-bound</source>
        <translation>部分为 Host 瓶颈</translation>
    </message>
    <message>
        <source>The MFU and the waterfall use each rank&apos;s own step, which lasts until its next one begins: %1.</source>
        <translation>MFU 和瀑布图使用各 Rank 自己的 Step 耗时（算到下一个 Step 开始为止）：%1。</translation>
    </message>
    <message>
        <source>%1 and others</source>
        <translation>%1 等</translation>
    </message>
    <message>
        <source>the pipeline&apos;s schedule</source>
        <translation>流水线调度</translation>
    </message>
    <message>
        <source>The result may lie anywhere from %1 to %2.</source>
        <translation>实际结果可能在 %1 到 %2 之间。</translation>
    </message>
    <message>
        <source>The result may lie anywhere from %1 upwards.</source>
        <translation>实际结果不低于 %1。</translation>
    </message>
    <message>
        <source>The host was not recorded, so its work is other time.</source>
        <translation>未采集 Host，因此 Host 耗时计入“其他”。</translation>
    </message>
    <message>
        <source>That may be waiting for ranks that were not captured.</source>
        <translation>这也可能是在等待未采集的 Rank。</translation>
    </message>
    <message>
        <source>To see what the devices wait for, capture with ProfilerActivity.CPU.</source>
        <translation>如需查看设备在等待什么，请使用 ProfilerActivity.CPU 采集。</translation>
    </message>
    <message>
        <source>There is no MFU, because no matmul, attention or convolution was found.</source>
        <translation>没有 MFU：未找到矩阵乘、Attention 或卷积。</translation>
    </message>
    <message>
        <source>none by itself</source>
        <translation>单独优化无收益</translation>
    </message>
    <message>
        <source>A step lasts as long as on its slowest rank.</source>
        <translation>Step 耗时取最慢的 Rank。</translation>
    </message>
    <message>
        <source>It counts the time outside the passes too, when the engine may have had no request.</source>
        <translation>其中也算入了轮次之外的时间，那时引擎可能没有请求。</translation>
    </message>
    <message>
        <source>Bandwidth use is unknown, because most decode kernels have no shapes.</source>
        <translation>内存带宽利用率未知：Decode 的大部分 Kernel 没有 Shape。</translation>
    </message>
    <message>
        <source>For memory over time and its blocks, capture with profile_memory=True.</source>
        <translation>要查看内存随时间的变化和内存块，请用 profile_memory=True 采集。</translation>
    </message>
    <message>
        <source>Runtime calls of rank %1</source>
        <translation>Rank %1 的运行时调用</translation>
    </message>
    <message>
        <source>API level</source>
        <translation>API 层级</translation>
    </message>
    <message>
        <source>The layer of CANN that the function belongs to, such as acl or runtime.</source>
        <translation>该函数所属的 CANN 层级，如 acl 或 runtime。</translation>
    </message>
    <message>
        <source>Only api_statistic.csv is here, and its totals cannot be split by step or time. Choose all steps to see them.</source>
        <translation>这里只有 api_statistic.csv，其中的汇总值无法按 Step 或时间拆分。请选择全部 Step 后查看。</translation>
    </message>
    <message>
        <source>These are the totals of api_statistic.csv, for the whole capture. Calls of one level contain those of another, so the rows do not add up. Self time and single calls need trace_view.json or the profiler database.</source>
        <translation>这些是 api_statistic.csv 中整次采集的汇总值。不同层级的调用相互包含，因此各行不能相加。自身耗时和单次调用需要 trace_view.json 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>The host&apos;s events are not here. They need a capture with ProfilerActivity.CPU, and its trace or profiler database.</source>
        <translation>这里没有 Host 事件。需要用 ProfilerActivity.CPU 采集，并保留其 trace 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>Total sums all chosen ranks and steps. Per step is the %1.</source>
        <translation>总耗时是所选全部 Rank 和 Step 之和。每 Step 耗时是 %1。</translation>
    </message>
    <message>
        <source>AI Core (Cube)</source>
        <translation>AI Core（Cube）</translation>
    </message>
    <message>
        <source>Cube or Vector</source>
        <translation>Cube 或 Vector</translation>
    </message>
    <message>
        <source>Mixed (Cube-led)</source>
        <translation>混合核（Cube 为主）</translation>
    </message>
    <message>
        <source>Mixed (Vector-led)</source>
        <translation>混合核（Vector 为主）</translation>
    </message>
    <message>
        <source>Communication (AI CPU)</source>
        <translation>通信（AI CPU）</translation>
    </message>
    <message>
        <source>Communication is hidden. It is %1 of all kernel time here.</source>
        <translation>已隐藏通信，它占此处全部 Kernel 耗时的 %1。</translation>
    </message>
    <message>
        <source>Communication is %1 of the kernel time, which includes waiting for other ranks.</source>
        <translation>通信占 Kernel 耗时的 %1，其中包含等待其他 Rank 的时间。</translation>
    </message>
    <message>
        <source>The trace has no host operators. Capture with ProfilerActivity.CPU.</source>
        <translation>trace 中没有 Host 算子。请用 ProfilerActivity.CPU 采集。</translation>
    </message>
    <message>
        <source>The trace has no runtime calls. Capture with ProfilerActivity.CUDA.</source>
        <translation>trace 中没有运行时调用。请用 ProfilerActivity.CUDA 采集。</translation>
    </message>
    <message>
        <source>Capture with the framework&apos;s profiler and ProfilerActivity.CPU.</source>
        <translation>请用框架的 Profiler 并开启 ProfilerActivity.CPU 采集。</translation>
    </message>
    <message>
        <source>Capture with profiler_level=Level1.</source>
        <translation>请用 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>No host operators were recorded.</source>
        <translation>未记录 Host 算子。</translation>
    </message>
    <message>
        <source>No CANN calls were recorded.</source>
        <translation>未记录 CANN 调用。</translation>
    </message>
    <message>
        <source>Keep trace_view.json or the profiler database.</source>
        <translation>请保留 trace_view.json 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>The profiler recorded the host&apos;s calls, but no readable trace_view.json or profiler database is here. Copy one from the capture.</source>
        <translation>Profiler 记录了 Host 调用，但这里没有可读的 trace_view.json 或 Profiler 数据库。请从采集结果中复制其中之一。</translation>
    </message>
    <message>
        <source>The host&apos;s calls are in trace_view.json or the profiler database, and neither is here. Open the whole profile folder.</source>
        <translation>Host 调用保存在 trace_view.json 或 Profiler 数据库中，但这里两者都没有。请打开完整的性能数据文件夹。</translation>
    </message>
    <message>
        <source>No stack: this capture ran with with_stack=False. Capture with with_stack=True, and keep trace_view.json or the profiler database.</source>
        <translation>没有调用栈：本次采集使用了 with_stack=False。请用 with_stack=True 采集，并保留 trace_view.json 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>No stack: the profiler recorded stacks, but no readable trace_view.json or profiler database is here. Copy one from the capture.</source>
        <translation>没有调用栈：Profiler 记录了调用栈，但这里没有可读的 trace_view.json 或 Profiler 数据库。请从采集结果中复制其中之一。</translation>
    </message>
    <message>
        <source>Hide communication (%1)</source>
        <translation>隐藏通信（%1）</translation>
    </message>
    <message>
        <source>mean of %1 on %2</source>
        <translation>%2、%1 的平均值</translation>
    </message>
    <message>
        <source>%1 step</source>
        <translation>%1 个 Step</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 个 Step</translation>
    </message>
    <message>
        <source>%1 to %2 steps</source>
        <translation>%1 至 %2 个 Step</translation>
    </message>
    <message>
        <source>%1 rank</source>
        <translation>%1 个 Rank</translation>
    </message>
    <message>
        <source>%1 ranks</source>
        <translation>%1 个 Rank</translation>
    </message>
    <message>
        <source>Kernels outside the steps count in Total but not in Per step.</source>
        <translation>Step 之外的 Kernel 计入总耗时，但不计入每 Step 耗时。</translation>
    </message>
    <message>
        <source>Per step</source>
        <translation>每 Step</translation>
    </message>
    <message>
        <source>Its time in one step of one rank, as a mean of the chosen ranks and steps. Kernels that overlap count in full, and those outside the steps are left out.</source>
        <translation>它在一个 Rank 的一个 Step 中的耗时，取所选 Rank 和 Step 的平均值。相互重叠的 Kernel 按完整耗时计，Step 之外的 Kernel 不计。</translation>
    </message>
    <message>
        <source>Move a column</source>
        <translation>移动列</translation>
    </message>
    <message>
        <source>Reset the columns</source>
        <translation>重置列</translation>
    </message>
    <message>
        <source>To the left</source>
        <translation>左移</translation>
    </message>
    <message>
        <source>To the right</source>
        <translation>右移</translation>
    </message>
    <message>
        <source>To the start</source>
        <translation>移到最前</translation>
    </message>
    <message>
        <source>To the end</source>
        <translation>移到最后</translation>
    </message>
    <message>
        <source>Hide communication</source>
        <translation>隐藏通信</translation>
    </message>
    <message>
        <source>No host operators or Python functions ran in the chosen steps or range.</source>
        <translation>所选 Step 或时间范围内没有运行 Host 算子或 Python 函数。</translation>
    </message>
    <message>
        <source>%1 per step (%2)</source>
        <translation>每 Step %1（%2）</translation>
    </message>
    <message>
        <source>Total time, grouped by %1</source>
        <translation>总耗时（分组：%1）</translation>
    </message>
    <message>
        <source>Capture all ranks.</source>
        <translation>请采集所有 Rank。</translation>
    </message>
    <message>
        <source>If the job has experts, capture all ranks of an expert group, and open the folder that holds them all.</source>
        <translation>如果作业使用了专家，请采集一个专家组的全部 Rank，并打开包含它们的文件夹。</translation>
    </message>
    <message>
        <source>If the job has a pipeline, capture a rank of every stage, and open the folder that holds them all.</source>
        <translation>如果作业使用了流水线，请在每个 Stage 至少采集一个 Rank，并打开包含它们的文件夹。</translation>
    </message>
    <message>
        <source>Checks that found nothing: %1.</source>
        <translation>未发现问题的检查：%1 项。</translation>
    </message>
    <message>
        <source>Checks that could not run: %1.</source>
        <translation>未能运行的检查：%1 项。</translation>
    </message>
    <message>
        <source>The profile does not have %1. It has %2.</source>
        <translation>性能数据中没有 %1，只有 %2。</translation>
    </message>
    <message>
        <source>No communication operator was recorded for this choice.</source>
        <translation>当前选择下没有记录到通信算子。</translation>
    </message>
    <message>
        <source>The capture has no records of communication. Capture a distributed job with profiler_level=Level1, and copy communication.json or the profiler database.</source>
        <translation>采集数据中没有通信记录。请以 profiler_level=Level1 采集分布式作业，并拷贝 communication.json 或采集数据库。</translation>
    </message>
    <message>
        <source>The capture records no packet sizes for this choice.</source>
        <translation>当前选择下没有记录到包大小。</translation>
    </message>
    <message>
        <source>To compare host operators, capture both sides with ProfilerActivity.CPU.</source>
        <translation>如需对比 Host 算子，基线和候选都要以 ProfilerActivity.CPU 采集。</translation>
    </message>
    <message>
        <source>To compare memory, capture both sides with profile_memory=True.</source>
        <translation>如需对比内存，基线和候选都要以 profile_memory=True 采集。</translation>
    </message>
    <message>
        <source>Neither side has a finding.</source>
        <translation>基线和候选都没有诊断结果。</translation>
    </message>
    <message>
        <source>No run here has steps. To record them, call the profiler&apos;s step() in your loop.</source>
        <translation>这里的运行都没有 Step。如需记录，请在循环中调用 profiler 的 step()。</translation>
    </message>
    <message>
        <source>Next tab</source>
        <translation>下一个标签页</translation>
    </message>
    <message>
        <source>Previous tab</source>
        <translation>上一个标签页</translation>
    </message>
    <message>
        <source>Tab goes to the next control or link, and F6 skips the links. Enter presses a button. Ctrl with Page Up or Page Down changes the tab, and Shift+F10 stands in for the Menu key.</source>
        <translation>Tab 移到下一个控件或链接，F6 跳过链接。Enter 按下按钮。Ctrl 加 Page Up 或 Page Down 切换标签页，Shift+F10 相当于菜单键。</translation>
    </message>
    <message>
        <source>Time by duration</source>
        <translation>按调用时长</translation>
    </message>
    <message>
        <source>There is no change to list.</source>
        <translation>没有可列出的变化。</translation>
    </message>
    <message>
        <source>The folder cannot be written (%1).</source>
        <translation>无法写入该文件夹（%1）。</translation>
    </message>
    <message>
        <source>%1 cannot be used (%2).</source>
        <translation>无法使用 %1（%2）。</translation>
    </message>
    <message>
        <source>NPU Lens met an internal error (%1).</source>
        <translation>NPU Lens 发生内部错误（%1）。</translation>
    </message>
    <message>
        <source>permission is denied</source>
        <translation>没有权限</translation>
    </message>
    <message>
        <source>it is not open for that</source>
        <translation>文件未以所需方式打开</translation>
    </message>
    <message>
        <source>the disk quota is used up</source>
        <translation>磁盘配额已用完</translation>
    </message>
    <message>
        <source>something else has that name</source>
        <translation>已有同名的其他文件</translation>
    </message>
    <message>
        <source>the file would be larger than the system allows</source>
        <translation>文件大小将超过系统限制</translation>
    </message>
    <message>
        <source>the disk or the network reported an I/O error</source>
        <translation>磁盘或网络报告了 I/O 错误</translation>
    </message>
    <message>
        <source>it is a folder</source>
        <translation>这是一个文件夹</translation>
    </message>
    <message>
        <source>its links form a loop</source>
        <translation>符号链接形成了循环</translation>
    </message>
    <message>
        <source>too many files are open</source>
        <translation>打开的文件过多</translation>
    </message>
    <message>
        <source>the name is too long</source>
        <translation>名称过长</translation>
    </message>
    <message>
        <source>there is no such file or folder</source>
        <translation>文件或文件夹不存在</translation>
    </message>
    <message>
        <source>it is no program for this machine</source>
        <translation>不是本机可执行的程序</translation>
    </message>
    <message>
        <source>there is not enough memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>the disk is full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>a part of the path is not a folder</source>
        <translation>路径中有一级不是文件夹</translation>
    </message>
    <message>
        <source>the system does not permit it</source>
        <translation>系统不允许此操作</translation>
    </message>
    <message>
        <source>the program that read it has ended</source>
        <translation>读取它的程序已退出</translation>
    </message>
    <message>
        <source>the file system is read-only</source>
        <translation>文件系统为只读</translation>
    </message>
    <message>
        <source>it was removed or replaced on the file server</source>
        <translation>已在文件服务器上被删除或替换</translation>
    </message>
    <message>
        <source>the system gave no reason</source>
        <translation>系统未给出原因</translation>
    </message>
    <message>
        <source>the database is read-only</source>
        <translation>数据库为只读</translation>
    </message>
    <message>
        <source>its pages are damaged or cut short</source>
        <translation>数据页已损坏或被截断</translation>
    </message>
    <message>
        <source>it is not an SQLite file</source>
        <translation>不是 SQLite 文件</translation>
    </message>
    <message>
        <source>SQLite cannot open it</source>
        <translation>SQLite 无法打开它</translation>
    </message>
    <message>
        <source>it ends early</source>
        <translation>文件不完整</translation>
    </message>
    <message>
        <source>The folder cannot be read (%1).</source>
        <translation>无法读取该文件夹（%1）。</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>Free some space there, or set TMPDIR to another folder.</source>
        <translation>请清理该处的空间，或将 TMPDIR 设为其他文件夹。</translation>
    </message>
    <message>
        <source>The path cannot be opened (%1).</source>
        <translation>无法打开该路径（%1）。</translation>
    </message>
    <message>
        <source>The temporary folder %1 cannot be written (%2).</source>
        <translation>无法写入临时文件夹 %1（%2）。</translation>
    </message>
    <message>
        <source>Outer frames not shown: %1.</source>
        <translation>另有 %1 个外层栈帧未显示。</translation>
    </message>
    <message>
        <source>Remedies not shown: %1.</source>
        <translation>另有 %1 条优化建议未显示。</translation>
    </message>
    <message>
        <source>Not shown: %1 more.</source>
        <translation>另有 %1 项未显示。</translation>
    </message>
    <message>
        <source>Kernel groups whose stacks and remedies are not shown: %1.</source>
        <translation>另有 %1 组 Kernel 的调用栈和优化建议未显示。</translation>
    </message>
    <message>
        <source>Further findings</source>
        <translation>其他诊断结果</translation>
    </message>
    <message>
        <source>Findings not shown: %1 (%2).</source>
        <translation>另有 %1 条诊断结果未显示（%2）。</translation>
    </message>
    <message>
        <source>Long cells are cut at &quot;…&quot;. Add --width 0 to see them whole.</source>
        <translation>过长的单元格已在“…”处省略。加上 --width 0 可查看完整内容。</translation>
    </message>
    <message>
        <source>Some of this is left out. Add --all to see everything, or use --format json.</source>
        <translation>部分内容未显示。加上 --all 可查看全部，也可使用 --format json。</translation>
    </message>
    <message>
        <source>The workbook cannot be made (%1).</source>
        <translation>无法生成工作簿（%1）。</translation>
    </message>
    <message>
        <source>Write CSV or JSON instead.</source>
        <translation>请改为输出 CSV 或 JSON。</translation>
    </message>
    <message>
        <source>%1 cannot be started (%2).</source>
        <translation>无法启动 %1（%2）。</translation>
    </message>
    <message>
        <source>it ended with status %1 and no message.</source>
        <translation>退出码为 %1，且没有输出错误信息。</translation>
    </message>
    <message>
        <source>it crashed or was killed.</source>
        <translation>进程崩溃或被终止。</translation>
    </message>
    <message>
        <source>the desktop names no browser</source>
        <translation>桌面环境未设置浏览器</translation>
    </message>
    <message>
        <source>The browser could not be started with xdg-open (%1).</source>
        <translation>无法通过 xdg-open 启动浏览器（%1）。</translation>
    </message>
    <message>
        <source>Copy the address into your browser.</source>
        <translation>请将该地址复制到浏览器中打开。</translation>
    </message>
    <message>
        <source>The editor could not be started (%1).</source>
        <translation>无法启动编辑器（%1）。</translation>
    </message>
    <message>
        <source>Standard output cannot be written (%1).</source>
        <translation>无法写入标准输出（%1）。</translation>
    </message>
    <message>
        <source>Fit text into N columns, or 0 for no limit; by default the terminal&apos;s</source>
        <translation>文本宽度不超过 N 列，0 表示不限；默认为终端宽度</translation>
    </message>
    <message>
        <source>0, or a whole number from %1</source>
        <translation>0，或不小于 %1 的整数</translation>
    </message>
    <message>
        <source>In text, show every finding and all its details</source>
        <translation>在文本输出中显示全部诊断结果及其细节</translation>
    </message>
    <message>
        <source>Qt&apos;s SQLite plugin is not installed</source>
        <translation>未安装 Qt 的 SQLite 插件</translation>
    </message>
    <message>
        <source>Key-value pairs are expected.</source>
        <translation>此处应为键值对。</translation>
    </message>
    <message>
        <source>The text has more {} placeholders than the %1 available.</source>
        <translation>文本中的 {} 多于可提供的 %1 个。</translation>
    </message>
    <message>
        <source>No stack: the trace links none of these kernels to the host. It may be truncated or come from another capture.</source>
        <translation>无调用栈：trace 未将这些 Kernel 关联到 Host。它可能被截断，或来自另一次采集。</translation>
    </message>
    <message>
        <source>No stack: the launch has no Python call or forward operator, as with gradient accumulation and bucket copies.</source>
        <translation>无调用栈：此次下发没有对应的 Python 调用或前向算子，常见于梯度累加和分桶拷贝。</translation>
    </message>
    <message>
        <source>The start times are missing, have no unit, or were rounded by a spreadsheet. Counts and durations are valid, but stacks, overlap and idle time cannot be derived.</source>
        <translation>开始时间缺失、没有单位，或被电子表格舍入。次数和耗时仍然正确，但无法得出调用栈、通信掩盖和空闲时间。</translation>
    </message>
    <message>
        <source>Check that it exists and that you have permission to read it.</source>
        <translation>请确认它存在且有读取权限。</translation>
    </message>
    <message>
        <source>Rows skipped because they are truncated or have an invalid or ambiguous number: %1, the first on line %2.</source>
        <translation>有 %1 行因被截断或数值无效、有歧义而被跳过，首次出现在第 %2 行。</translation>
    </message>
    <message>
        <source>This file is not a kernel table, trace or profiler database.</source>
        <translation>此文件不是 Kernel 表、trace 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not match exactly one run.</source>
        <translation>“%1”不能唯一确定一次运行。</translation>
    </message>
    <message>
        <source>There are %1 runs here. They are never merged, and the newest is shown.</source>
        <translation>此处有 %1 次运行，不会合并统计。当前显示最新的一次。</translation>
    </message>
    <message>
        <source>These ranks of the job are missing: %1.</source>
        <translation>缺少该作业的以下 Rank：%1。</translation>
    </message>
    <message>
        <source>Totals cover only the ranks that are present.</source>
        <translation>合计值仅涵盖现有的 Rank。</translation>
    </message>
    <message>
        <source>Kernels that have no stack because this file lacks them: %1 of %2.</source>
        <translation>%2 个 Kernel 中有 %1 个不在此文件中，因此没有调用栈。</translation>
    </message>
    <message>
        <source>Check that it is complete and comes from the same capture as the kernel table.</source>
        <translation>请确认该文件完整，且与 Kernel 表来自同一次采集。</translation>
    </message>
    <message>
        <source>The trace&apos;s clock has a constant offset from the kernel table&apos;s, which was corrected.</source>
        <translation>trace 与 Kernel 表的时钟相差一个常量，已作校正。</translation>
    </message>
    <message>
        <source>The file holds no complete trace event.</source>
        <translation>文件中没有完整的 trace 事件。</translation>
    </message>
    <message>
        <source>The trace is truncated. Complete events that were kept: %1.</source>
        <translation>trace 被截断，已保留 %1 个完整事件。</translation>
    </message>
    <message>
        <source>Smaller places not shown: %1. The findings CSV has them all.</source>
        <translation>另有 %1 处耗时较少的位置未显示，可在诊断结果 CSV 中查看。</translation>
    </message>
    <message>
        <source>Choose a folder that exists, is writable and has free space.</source>
        <translation>请选择已存在、可写入且有剩余空间的文件夹。</translation>
    </message>
    <message>
        <source>Suggest what to optimise</source>
        <translation>给出优化建议</translation>
    </message>
    <message>
        <source>Include the source lines of your Python files around each place</source>
        <translation>包含各位置附近的 Python 源代码行</translation>
    </message>
    <message>
        <source>Language; by default the system&apos;s</source>
        <translation>语言，默认跟随系统</translation>
    </message>
    <message>
        <source>The CANN version, instead of the one that the capture records</source>
        <translation>指定 CANN 版本，代替采集中记录的版本</translation>
    </message>
    <message>
        <source>Advice appears once the stacks have loaded.</source>
        <translation>调用栈加载完成后给出建议。</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Compared with links of the same transport and traffic</source>
        <translation>与传输方式和流量相同的链路对比</translation>
    </message>
    <message>
        <source>Peer links</source>
        <translation>同类链路</translation>
    </message>
    <message>
        <source>Compared with the stage&apos;s other ranks</source>
        <translation>与同一 Stage 的其他 Rank 对比</translation>
    </message>
    <message>
        <source>Cost to peers</source>
        <translation>拖慢同类 Rank</translation>
    </message>
    <message>
        <source>Total peer wait</source>
        <translation>其他 Rank 累计等待</translation>
    </message>
    <message>
        <source>Kernels that are slower on this rank</source>
        <translation>在该 Rank 上更慢的 Kernel</translation>
    </message>
    <message>
        <source>Extra over peers</source>
        <translation>比同类 Rank 多</translation>
    </message>
    <message>
        <source>The file holds no complete communication record.</source>
        <translation>文件中没有完整的通信记录。</translation>
    </message>
    <message>
        <source>The file is truncated or damaged. Records that were kept: %1.</source>
        <translation>文件被截断或已损坏。已保留的记录数：%1。</translation>
    </message>
    <message>
        <source>This cluster summary was left out: its step times for rank %1 belong to another run.</source>
        <translation>未使用此集群汇总：其中 Rank %1 的 Step 耗时属于另一次运行。</translation>
    </message>
    <message>
        <source>Compute only</source>
        <translation>纯计算</translation>
    </message>
    <message>
        <source>Time by rank</source>
        <translation>各 Rank 耗时</translation>
    </message>
    <message>
        <source>Mean rank time by stage</source>
        <translation>各 Stage 内 Rank 的平均耗时</translation>
    </message>
    <message>
        <source>Time by type across a stage&apos;s ranks</source>
        <translation>各类型在同一 Stage 各 Rank 上的耗时</translation>
    </message>
    <message>
        <source>?n means position n in the group, whose rank was not profiled.</source>
        <translation>?n 表示通信域内的第 n 个位置，对应的 Rank 未被采集。</translation>
    </message>
    <message>
        <source>A folder with this file&apos;s name already exists.</source>
        <translation>存在与此文件同名的文件夹。</translation>
    </message>
    <message>
        <source>Step time by rank</source>
        <translation>各 Rank 的 Step 耗时</translation>
    </message>
    <message>
        <source>Step time by stage</source>
        <translation>各 Stage 的 Step 耗时</translation>
    </message>
    <message>
        <source>The profiler keeps each link&apos;s total, and its top, middle and bottom operators by bandwidth.</source>
        <translation>Profiler 只保留每条链路的合计，以及按带宽排序最高、居中和最低的算子。</translation>
    </message>
    <message>
        <source>The cluster output always includes every step that the profiler recorded.</source>
        <translation>集群输出始终包含 Profiler 记录的全部 Step。</translation>
    </message>
    <message>
        <source>By default the same as the input</source>
        <translation>默认与输入相同</translation>
    </message>
    <message>
        <source>The communication files do not name their groups, so all are treated as one group.</source>
        <translation>通信文件未标明通信域，因此全部被视为同一个通信域。</translation>
    </message>
    <message>
        <source>Top %1 of %2</source>
        <translation>共 %2 项中最大的 %1 项</translation>
    </message>
    <message>
        <source>These capture settings record everything that they need:</source>
        <translation>以下采集方式可记录它们所需的全部数据：</translation>
    </message>
    <message>
        <source>Indent with ordinary spaces, not tabs or full-width spaces.</source>
        <translation>请用普通空格缩进，不要用制表符或全角空格。</translation>
    </message>
    <message>
        <source>Figures are for a chosen range of %1, as if it were the whole capture. Kernels that cross its edges count only with the part inside, and ranks and links are compared over the steps that it touches.</source>
        <translation>数据仅针对所选的 %1 区间，并将其视为整个采集。跨越边界的 Kernel 只计区间内的部分；Rank 与链路按区间涉及的 Step 进行比较。</translation>
    </message>
    <message>
        <source>Live blocks</source>
        <translation>存活的内存块</translation>
    </message>
    <message>
        <source>Memory reserved by CANN modules</source>
        <translation>CANN 各模块保留的内存</translation>
    </message>
    <message>
        <source>Total time</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>%1, shifted by %2 (its estimated clock offset)</source>
        <translation>%1，已平移 %2（时钟偏差的估计值）</translation>
    </message>
    <message>
        <source>Click the chart for the live blocks at that moment, and a row for its stack.</source>
        <translation>点击图表查看该时刻存活的内存块，点击某一行查看其调用栈。</translation>
    </message>
    <message>
        <source>The wheel, W and S zoom. A, D and right-drag pan.</source>
        <translation>滚轮、W 和 S 缩放；A、D 和鼠标右键平移。</translation>
    </message>
    <message>
        <source>F fits the selection, and Home fits all. Arrow keys move the selection.</source>
        <translation>F 缩放到所选内容，Home 显示全部。方向键移动选择。</translation>
    </message>
    <message>
        <source>Shift+wheel scrolls the lanes.</source>
        <translation>Shift 加滚轮可上下滚动泳道。</translation>
    </message>
    <message>
        <source>Launch path</source>
        <translation>下发路径</translation>
    </message>
    <message>
        <source>Nothing recorded: no operator, function or CANN call covers much of this time.</source>
        <translation>没有相关记录：没有哪个算子、函数或 CANN 调用占据其中较多时间。</translation>
    </message>
    <message>
        <source>It was launched %1 into the gap, so the gap is host-bound.</source>
        <translation>它在空闲开始 %1 后才下发，因此这段空闲属于 Host 瓶颈。</translation>
    </message>
    <message>
        <source>This has no position in time on the ranks shown: %1.</source>
        <translation>所显示的 Rank 上没有可在时间线上标出的位置：%1。</translation>
    </message>
    <message>
        <source>These ranks are not part of it, and keep their clocks: %1.</source>
        <translation>以下 Rank 未参与该通信，仍使用各自的时钟：%1。</translation>
    </message>
    <message>
        <source>Host time is shown for one rank. Choose it with --rank.</source>
        <translation>Host 耗时只针对一个 Rank，请用 --rank 选择。</translation>
    </message>
    <message>
        <source>Write folded stacks, or a flame graph with -o FILE.svg</source>
        <translation>输出折叠栈文本；指定 -o FILE.svg 则输出火焰图</translation>
    </message>
    <message>
        <source>With its aliases expanded, the file has over a million values or 100 levels.</source>
        <translation>展开别名后，文件超过一百万个值或 100 层。</translation>
    </message>
    <message>
        <source>This archive is in a folder with other files.</source>
        <translation>此压缩包与其他文件放在一起。</translation>
    </message>
    <message>
        <source>One side has no steps, so calls are compared by their mean and their share. The change is how much longer the candidate&apos;s calls take than they would at the baseline&apos;s mean.</source>
        <translation>有一侧没有 Step，因此按单次调用的均值和占比来比较。“变化”是候选的调用比按基线均值计算多用的时间。</translation>
    </message>
    <message>
        <source>Change in step time</source>
        <translation>Step 耗时的变化</translation>
    </message>
    <message>
        <source>Largest changes</source>
        <translation>最大的变化</translation>
    </message>
    <message>
        <source>Baseline saving</source>
        <translation>基线可节省</translation>
    </message>
    <message>
        <source>Candidate saving</source>
        <translation>候选可节省</translation>
    </message>
    <message>
        <source>%1 vs %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>No kernel case is on both sides.</source>
        <translation>没有两侧都有的 Kernel 用例。</translation>
    </message>
    <message>
        <source>No rank has memory records on both sides. Capture with profile_memory=True.</source>
        <translation>没有哪个 Rank 两侧都有内存记录；设置 profile_memory=True 即可采集。</translation>
    </message>
    <message>
        <source>The largest error, %1, exceeds the cap of %2.</source>
        <translation>最大误差 %1 超过上限 %2。</translation>
    </message>
    <message>
        <source>Some data could not be read, so this verdict is based on partial data.</source>
        <translation>部分数据无法读取，此结论基于不完整的数据。</translation>
    </message>
    <message>
        <source>Affects verdict</source>
        <translation>是否计入结论</translation>
    </message>
    <message>
        <source>Known devices: %1.</source>
        <translation>已知的设备：%1。</translation>
    </message>
    <message>
        <source>New cases take %1, and removed ones took %2</source>
        <translation>新增用例耗时 %1，消失的用例原耗时 %2</translation>
    </message>
    <message>
        <source>Only one side records these, so they are not used to match kernels: %1.</source>
        <translation>以下信息只有一侧记录，因此不用于匹配 Kernel：%1。</translation>
    </message>
    <message>
        <source>This is not a .npy file.</source>
        <translation>这不是 .npy 文件。</translation>
    </message>
    <message>
        <source>The header is truncated, or over 1 MB long.</source>
        <translation>文件头被截断，或长度超过 1 MB。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; contains no backend&apos;s name. The backends are: %2.</source>
        <translation>“%1”中没有表示后端的词。后端有：%2。</translation>
    </message>
    <message>
        <source>Slowest vs fastest rank</source>
        <translation>最慢与最快的 Rank</translation>
    </message>
    <message>
        <source>Idlest vs busiest rank</source>
        <translation>最闲与最忙的 Rank</translation>
    </message>
    <message>
        <source>Gated: %1 of %2. Failing: %3. Each cell shows baseline time / candidate time, and opens its comparison.</source>
        <translation>已检查 %1 个，共 %2 个，失败 %3 个。点击单元格可打开对比；数字为基线耗时 / 候选耗时。</translation>
    </message>
    <message>
        <source>The profile from before the change</source>
        <translation>修改前的性能数据</translation>
    </message>
    <message>
        <source>The profile from after the change</source>
        <translation>修改后的性能数据</translation>
    </message>
    <message>
        <source>The device whose speed limits apply</source>
        <translation>采用哪种设备的速度限值</translation>
    </message>
    <message>
        <source>The minimum ratio for each case and for their mean, overriding the standard</source>
        <translation>单个用例及其均值的最低比值，用于取代标准中的取值</translation>
    </message>
    <message>
        <source>The dtype in which the floating-point outputs were computed</source>
        <translation>浮点输出计算时所用的数据类型</translation>
    </message>
    <message>
        <source>The kind of operator; with move, outputs must be exactly equal</source>
        <translation>算子类别；取 move 时，输出必须完全相等</translation>
    </message>
    <message>
        <source>Only cases with this tensor-parallel size</source>
        <translation>仅此张量并行度的用例</translation>
    </message>
    <message>
        <source>Assign the cases to workers and devices, without running them</source>
        <translation>把用例分配给工作进程和设备，但不运行</translation>
    </message>
    <message>
        <source>The number of devices</source>
        <translation>设备数量</translation>
    </message>
    <message>
        <source>The platform whose environment variable selects the devices</source>
        <translation>用哪个平台的环境变量指定设备</translation>
    </message>
    <message>
        <source>The folder with a profile at BACKEND/CASE for each case</source>
        <translation>每个用例的性能数据位于其中的 BACKEND/CASE 下</translation>
    </message>
    <message>
        <source>Dangling or circular ids and flows: %1. Times are valid, but some names or stacks may be missing.</source>
        <translation>无指向或形成环路的 ID 和 flow：%1 个。时间不受影响，但部分名称或调用栈可能缺失。</translation>
    </message>
    <message>
        <source>Events left out because their timestamps are decades before the others: %1. The first is &quot;%2&quot;.</source>
        <translation>因时间比其他事件早数十年而略去的事件：%1 个。第一个是“%2”。</translation>
    </message>
    <message>
        <source>Whether the model runs on this backend or, after the gate, the outcome and baseline time / candidate time.</source>
        <translation>该模型是否在此后端上运行；执行门禁后为结果及“基线耗时 / 候选耗时”。</translation>
    </message>
    <message>
        <source>The innermost frame of your Python code at the launch.</source>
        <translation>下发时最内层的用户代码栈帧。</translation>
    </message>
    <message>
        <source>The pipeline stage. Ranks are compared only within their stage.</source>
        <translation>流水线 Stage。Rank 只与同一 Stage 的 Rank 比较。</translation>
    </message>
    <message>
        <source>How the stack was found: through the forward operator, or only at function level.</source>
        <translation>调用栈的来源：经由前向算子得到，或只精确到函数。</translation>
    </message>
    <message>
        <source>The number of allocations.</source>
        <translation>包含的内存申请次数。</translation>
    </message>
    <message>
        <source>The sum of the durations; overlapping calls count in full. For a step, compute plus exposed communication plus idle.</source>
        <translation>各次耗时之和，相互重叠的调用全额计入。对 Step 而言，为计算、未掩盖通信与空闲之和。</translation>
    </message>
    <message>
        <source>Its share of the table&apos;s total.</source>
        <translation>在本表所涵盖总量中的占比。</translation>
    </message>
    <message>
        <source>Time on the host, excluding nested calls.</source>
        <translation>Host 侧耗时，不含其内部的调用。</translation>
    </message>
    <message>
        <source>The time of the kernels and copies launched by it or by its nested calls.</source>
        <translation>由它及其内部调用下发的 Kernel 和拷贝的耗时。</translation>
    </message>
    <message>
        <source>The part of compute that overlaps communication.</source>
        <translation>计算时间中同时有通信在进行的部分。</translation>
    </message>
    <message>
        <source>Communication that no compute overlaps. It includes waiting for other ranks.</source>
        <translation>未被计算掩盖的通信时间，包含等待其他 Rank 的时间。</translation>
    </message>
    <message>
        <source>Marks the ranks that the verdict points to.</source>
        <translation>标出结论所指向的 Rank。</translation>
    </message>
    <message>
        <source>The most time that a fix could save.</source>
        <translation>修复后最多可节省的时间。</translation>
    </message>
    <message>
        <source>The excess over the median of its peers.</source>
        <translation>超出同类 Rank 中位数的部分。</translation>
    </message>
    <message>
        <source>Size divided by transit time, in 10^9 bytes per second.</source>
        <translation>数据量除以传输时间，单位为每秒 10^9 字节。</translation>
    </message>
    <message>
        <source>The amount of data.</source>
        <translation>数据量。</translation>
    </message>
    <message>
        <source>The number of calls in which this rank arrived last.</source>
        <translation>该 Rank 最后到达的调用次数。</translation>
    </message>
    <message>
        <source>The peak of Total Allocated for PTA+GE, or for PTA if that is missing.</source>
        <translation>PTA+GE（没有则取 PTA）的 Total Allocated 最大值。</translation>
    </message>
    <message>
        <source>The value before the change.</source>
        <translation>改动前那次运行中的数值。</translation>
    </message>
    <message>
        <source>The value after the change.</source>
        <translation>改动后那次运行中的数值。</translation>
    </message>
    <message>
        <source>Its share of that side&apos;s total.</source>
        <translation>在该侧总量中的占比。</translation>
    </message>
    <message>
        <source>Whether the value is within its limit.</source>
        <translation>数值是否满足限值。</translation>
    </message>
    <message>
        <source>The measured value. For speed, baseline mean time / candidate mean time.</source>
        <translation>得到的数值。对速度而言，为基线平均耗时 / 候选平均耗时。</translation>
    </message>
    <message>
        <source>The element&apos;s position in the tensor.</source>
        <translation>元素在张量中的位置。</translation>
    </message>
    <message>
        <source>Nothing was copied: the command line has no equivalent of this view.</source>
        <translation>未复制：命令行没有与此视图对应的命令。</translation>
    </message>
    <message>
        <source>Tables: right-click or press the Menu key to copy, sort and choose columns. Enter opens a row.</source>
        <translation>表格：按菜单键或单击右键可复制、排序和选择列；按 Enter 打开一行。</translation>
    </message>
    <message>
        <source>Write the report as one HTML file, or as a workbook with -o FILE.xlsx</source>
        <translation>将报告写为单个 HTML 文件；指定 -o FILE.xlsx 则写为工作簿</translation>
    </message>
    <message>
        <source>The table ends early. Kernels in the trace after its last row: %1.</source>
        <translation>该表提前结束。trace 中位于其最后一个 Kernel 之后的 Kernel 数：%1。</translation>
    </message>
    <message>
        <source>Steps that have compute time but no kernels in this table: %1.</source>
        <translation>有计算时间、但在此表中没有 Kernel 的 Step：%1。</translation>
    </message>
    <message>
        <source>Duplicate rows left out (same name, stream, start and duration): %1.</source>
        <translation>因名称、流、开始时间和耗时与另一行重复而略去的行数：%1。</translation>
    </message>
    <message>
        <source>Kernels that ran but are missing from COMPUTE_TASK_INFO: %1.</source>
        <translation>已运行但 COMPUTE_TASK_INFO 中没有描述的 Kernel 数：%1。</translation>
    </message>
    <message>
        <source>Steps missing from the step table, whose times were derived from their kernels: %1.</source>
        <translation>Step 表中缺少、其时间由 Kernel 推算得出的 Step：%1。</translation>
    </message>
    <message>
        <source>Judging by its step times, this cluster summary belongs to another job or other ranks.</source>
        <translation>从 Step 耗时来看，此集群汇总属于另一个作业或其他 Rank。</translation>
    </message>
    <message>
        <source>Replace an existing summary even if it covers more ranks or another job</source>
        <translation>即使已有的汇总包含更多 Rank 或属于另一个作业，也将其替换</translation>
    </message>
    <message>
        <source>With an empty list the check can never find anything. To turn it off, write mute: true.</source>
        <translation>列表为空时，此检查无法发现任何问题。如需关闭，请写 mute: true。</translation>
    </message>
    <message>
        <source>This is not a single environment variable&apos;s name.</source>
        <translation>这不是单个环境变量的名称。</translation>
    </message>
    <message>
        <source>With its aliases expanded, the file is larger than 16 MB.</source>
        <translation>展开别名后，文件超过 16 MB。</translation>
    </message>
    <message>
        <source>Write several values as a list, such as [Add, Mul].</source>
        <translation>多个值请写成列表，例如 [Add, Mul]。</translation>
    </message>
    <message>
        <source>Regular expressions are not supported; the wildcards are * and ?.</source>
        <translation>这里不支持正则表达式；通配符为 * 和 ?。</translation>
    </message>
    <message>
        <source>If this is intended, add a *.</source>
        <translation>如果确实是此值，请加上 *。</translation>
    </message>
    <message>
        <source>A sequence is a space-separated list of names, such as &quot;Cast Add/Mul Relu?&quot;.</source>
        <translation>序列是以空格分隔的名称，例如 &quot;Cast Add/Mul Relu?&quot;。</translation>
    </message>
    <message>
        <source>A sequence of operators can hold only aten:: operators.</source>
        <translation>算子序列只能包含 aten:: 算子。</translation>
    </message>
    <message>
        <source>A name here cannot contain a wildcard, dot or space.</source>
        <translation>此处的名称不能含通配符、点或空格。</translation>
    </message>
    <message>
        <source>Write a shape as &quot;4096,*&quot;, and several shapes as a list.</source>
        <translation>Shape 请写成 &quot;4096,*&quot;，多个 Shape 请写成列表。</translation>
    </message>
    <message>
        <source>The array is over %1 MB, and its storage order differs from the baseline&apos;s.</source>
        <translation>该数组超过 %1 MB，且存储顺序与基线不同。</translation>
    </message>
    <message>
        <source>This is not a complete .npz file: it is damaged, truncated or of another format.</source>
        <translation>这不是完整的 .npz 文件：它已损坏、被截断或属于其他格式。</translation>
    </message>
    <message>
        <source>The member %1 is damaged, or uses an unsupported compression method.</source>
        <translation>成员 %1 已损坏，或使用了无法读取的压缩方法。</translation>
    </message>
    <message>
        <source>The symbolic link points to no file or folder.</source>
        <translation>该符号链接未指向任何文件或文件夹。</translation>
    </message>
    <message>
        <source>This folder is more than %1 levels deep, and was not searched.</source>
        <translation>此文件夹的深度超过 %1 层，未被搜索。</translation>
    </message>
    <message>
        <source>This symbolic link is broken.</source>
        <translation>此符号链接的目标不存在。</translation>
    </message>
    <message>
        <source>Copy the link&apos;s target.</source>
        <translation>请复制链接所指向的内容。</translation>
    </message>
    <message>
        <source>These captures come from engines that ran together and each number their ranks from 0, so the ranks are renumbered engine by engine.</source>
        <translation>这些采集来自同时运行且各自从 0 开始编号 Rank 的多个引擎，因此 Rank 按引擎顺序重新编号。</translation>
    </message>
    <message>
        <source>It uses an unsupported compression method.</source>
        <translation>它使用了不受支持的压缩方法。</translation>
    </message>
    <message>
        <source>The compressed data is damaged or truncated.</source>
        <translation>压缩数据已损坏或不完整。</translation>
    </message>
    <message>
        <source>This file does not seem to belong to the capture, so the capture&apos;s own files are read instead.</source>
        <translation>此文件似乎不属于本次采集，因此读取的是采集自身的文件。</translation>
    </message>
    <message>
        <source>Files with an unsupported compression method: %1. The first is %2.</source>
        <translation>使用了不受支持的压缩方法的文件：%1 个。第一个是 %2。</translation>
    </message>
    <message>
        <source>Entries that point outside the archive, or to nothing, were ignored: %1. The first is %2.</source>
        <translation>已忽略指向压缩包之外或目标不存在的条目：%1 个。第一个是 %2。</translation>
    </message>
    <message>
        <source>Capture again with fewer steps, so that the profiler&apos;s buffers do not overflow.</source>
        <translation>请减少 Step 数后重新采集，以免 Profiler 的缓冲区不足。</translation>
    </message>
    <message>
        <source>The trace ends after a complete event, without its closing bracket. The format allows that.</source>
        <translation>trace 在一个完整事件之后结束，缺少最后的方括号。该格式允许这样。</translation>
    </message>
    <message>
        <source>Further losses listed in the notices: %1.</source>
        <translation>提示中还列出了其他丢失：%1 处。</translation>
    </message>
    <message>
        <source>Further blind spots: %1.</source>
        <translation>其他盲区：%1 处。</translation>
    </message>
    <message>
        <source>Fix the cause, or accept it with --allow %1.</source>
        <translation>请消除该原因，或用 --allow %1 接受它。</translation>
    </message>
    <message>
        <source>One side does not show when its next step begins, so the time between steps is left out on both.</source>
        <translation>有一侧看不出下一个 Step 何时开始，因此两侧均不计 Step 间隔。</translation>
    </message>
    <message>
        <source>Not passed: no check of the standard %1 failed, but the checks could not see all the data.</source>
        <translation>未通过：标准 %1 的检查均未失败，但有部分数据未能检查。</translation>
    </message>
    <message>
        <source>The standard turns this check off.</source>
        <translation>该标准关闭了此项检查。</translation>
    </message>
    <message>
        <source>One side has no timed steps; see --step-marker.</source>
        <translation>有一侧没有可计时的 Step；参见 --step-marker。</translation>
    </message>
    <message>
        <source>The candidate&apos;s steps cannot be timed, since its start times are missing.</source>
        <translation>候选丢失了开始时间，无法为其 Step 计时。</translation>
    </message>
    <message>
        <source>From the step&apos;s last kernel to the next step&apos;s first. The profiler&apos;s Idle may include some or all of it.</source>
        <translation>从本 Step 最后一个 Kernel 到下一个 Step 第一个 Kernel 的时间。Profiler 的空闲时间可能已包含其中一部分或全部。</translation>
    </message>
    <message>
        <source>The whole step, until the next one begins. If the end of the last step was not captured, its time is unknown and is left out of means.</source>
        <translation>整个 Step，直到下一个 Step 开始。若未采集到最后一个 Step 的结尾，则其耗时未知，也不计入平均值。</translation>
    </message>
    <message>
        <source>No finding is that severe, but the checks could not see all the data.</source>
        <translation>没有达到该严重程度的诊断结果，但有部分数据未能检查。</translation>
    </message>
    <message>
        <source>The command line is invalid.</source>
        <translation>命令行有误。</translation>
    </message>
    <message>
        <source>Pass despite these blind spots: %1</source>
        <translation>即使存在这些盲区也判为通过：%1</translation>
    </message>
    <message>
        <source>Compare ranks and links, or write cluster_analysis_output for MindStudio Insight with -o</source>
        <translation>比较各 Rank 和链路；加 -o 则写出供 MindStudio Insight 使用的 cluster_analysis_output</translation>
    </message>
    <message>
        <source>Host time. See the window or the host command.</source>
        <translation>Host 耗时。可在窗口中或用 host 命令查看。</translation>
    </message>
    <message>
        <source>Host time of the other ranks. See the window or the host command.</source>
        <translation>其他 Rank 的 Host 耗时。可在窗口中或用 host 命令查看。</translation>
    </message>
    <message>
        <source>List host operators and runtime calls by self time</source>
        <translation>按自身耗时列出 Host 算子和运行时调用</translation>
    </message>
    <message>
        <source>Live blocks at the peak</source>
        <translation>峰值时存活的内存块</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a condition.</source>
        <translation>“%1”不是有效的条件。</translation>
    </message>
    <message>
        <source>By default %1, or chosen by the file extension</source>
        <translation>默认为 %1，或由文件扩展名决定</translation>
    </message>
    <message>
        <source>Only this table. CSV holds one table, by default the first</source>
        <translation>只输出这张表。CSV 只含一张表，默认为第一张</translation>
    </message>
    <message>
        <source>The number of blocks that the kernel was launched with.</source>
        <translation>下发该 Kernel 时使用的 Block 数。</translation>
    </message>
    <message>
        <source>The number of blocks on the second kind of core.</source>
        <translation>第二类核上的 Block 数。</translation>
    </message>
    <message>
        <source>The capture&apos;s column of the same name.</source>
        <translation>采集数据中的同名列。</translation>
    </message>
    <message>
        <source>Versions need a named framework. For a CANN version, write cann_from.</source>
        <translation>指定版本时须指明框架。CANN 的版本请写在 cann_from 中。</translation>
    </message>
    <message>
        <source>Applies to %1.</source>
        <translation>适用范围：%1。</translation>
    </message>
    <message>
        <source>Applies to %1, with CANN %2 or later.</source>
        <translation>适用范围：%1，CANN %2 及以上。</translation>
    </message>
    <message>
        <source>If that is device work, its time counts as idle here.</source>
        <translation>如果这些是设备上的工作，其耗时在此计为空闲。</translation>
    </message>
    <message>
        <source>This trace merges several ranks. The per-rank traces beside it are read instead.</source>
        <translation>该 trace 合并了多个 Rank。已改为读取它旁边各 Rank 自己的 trace。</translation>
    </message>
    <message>
        <source>Time in which the device only copies. It is part of Idle or of Between steps.</source>
        <translation>设备只在执行拷贝的时间。它是“空闲”或“Step 间隔”的一部分。</translation>
    </message>
    <message>
        <source>Put an ordinary space after the colon, not a no-break or full-width one.</source>
        <translation>冒号后请使用普通空格，不要使用不换行空格或全角空格。</translation>
    </message>
    <message>
        <source>The profiler&apos;s step times count communication and scheduling kernels as compute, which can hide a straggler. They were not corrected, because these ranks have no kernels with steps: %1.</source>
        <translation>Profiler 的 Step 耗时把通信或调度类 Kernel 计为计算，可能掩盖慢卡。由于以下 Rank 没有带 Step 的 Kernel，未作修正：%1。</translation>
    </message>
    <message>
        <source>Kernels left out because their duration runs past later kernels on the same stream: %1. The first is &quot;%2&quot;, with %3.</source>
        <translation>因记录的耗时超过同一流上的后续 Kernel 而被略去的 Kernel：%1。第一个是“%2”，耗时 %3。</translation>
    </message>
    <message>
        <source>Capture again for complete totals.</source>
        <translation>请重新采集以得到完整的总计。</translation>
    </message>
    <message>
        <source>Kernels with impossible counters, such as a core time far above the duration: %1. The first is &quot;%2&quot;. Their durations count, but their counters are left out of means and advice.</source>
        <translation>计数器数值不可能成立（如核上时间远超耗时）的 Kernel：%1。第一个是“%2”。其耗时照常计入，计数器不参与均值和建议。</translation>
    </message>
    <message>
        <source>Rows that duplicate a communication operator: %1. The timeline shows them, and totals count the operator once.</source>
        <translation>重复记录通信算子的行：%1。时间线会显示它们，总计中该算子只计一次。</translation>
    </message>
    <message>
        <source>Scheduler tasks that span the kernel they schedule: %1. The timeline shows them, and totals and advice leave them out.</source>
        <translation>覆盖其所调度 Kernel 的调度任务：%1。时间线会显示它们，总计和建议不包含它们。</translation>
    </message>
    <message>
        <source>There are only totals by type, without communication. Counts and totals are valid, but single calls, steps and stacks are unknown.</source>
        <translation>只有按类型的汇总，且不含通信。次数和总计有效，但单次调用的耗时、Step 和调用栈未知。</translation>
    </message>
    <message>
        <source>Compared with its peers</source>
        <translation>与同类 Rank 对比</translation>
    </message>
    <message>
        <source>The window will close when the export has finished.</source>
        <translation>导出结束后窗口将关闭。</translation>
    </message>
    <message>
        <source>Applying the range…</source>
        <translation>正在应用所选区间…</translation>
    </message>
    <message>
        <source>The capture has no step markers, but its kernels repeat. Its %1 passes are treated as steps.</source>
        <translation>采集数据没有 Step 标记，但其 Kernel 重复出现。已将其中的 %1 轮执行视为 Step。</translation>
    </message>
    <message>
        <source>The capture has no step markers, but its kernels repeat. Its %1 complete passes are treated as steps. Kernels outside them, such as warm-up, prefill or a truncated pass: %2 of %3.</source>
        <translation>采集数据没有 Step 标记，但其 Kernel 重复出现。已将其中完整的 %1 轮执行视为 Step。不属于任何 Step 的 Kernel（如预热、Prefill 或被截断的一轮）：%2 个，共 %3 个。</translation>
    </message>
    <message>
        <source>To define steps differently, name their range with --step-marker.</source>
        <translation>如需按其他方式划分 Step，请用 --step-marker 指定区间。</translation>
    </message>
    <message>
        <source>Give its name, a prefix, or a pattern with * and ?. Names are case-sensitive.</source>
        <translation>请给出名称、名称前缀，或含 * 和 ? 的通配模式。区分大小写。</translation>
    </message>
    <message>
        <source>Mark steps by a host operator, Python function or MSTX range: its name, a prefix or a pattern</source>
        <translation>按 Host 算子、Python 函数或 MSTX 区间划分 Step：可给出名称、名称前缀或通配模式</translation>
    </message>
    <message>
        <source>The step table leaves out a last step whose end is unknown; the other tables include it.</source>
        <translation>Step 表不包含结束时间未知的最后一个 Step，其他表包含它。</translation>
    </message>
    <message>
        <source>The largest of several items here.</source>
        <translation>此处有多项，显示的是最大的一项。</translation>
    </message>
    <message>
        <source>Where boxes overlap, the longest is shown.</source>
        <translation>方块密集处只显示最长的一个。</translation>
    </message>
    <message>
        <source>Points outside the axes: %1</source>
        <translation>无法落在坐标轴上的点：%1</translation>
    </message>
    <message>
        <source>Scroll to zoom; hold Shift to zoom the rows</source>
        <translation>滚动缩放，按住 Shift 缩放行</translation>
    </message>
    <message>
        <source>Charts of points, lanes and cells: W and S zoom, or only the rows with Shift. A, D, Page Up and Page Down pan, and Home fits all.</source>
        <translation>散点图、泳道图和网格图：W 和 S 缩放，按住 Shift 只缩放行。A、D、Page Up 和 Page Down 平移，Home 显示全部。</translation>
    </message>
    <message>
        <source>Relative to peers</source>
        <translation>相对同类层</translation>
    </message>
    <message>
        <source>Its time divided by the median of the rank&apos;s layers of the same kind.</source>
        <translation>其耗时与同一 Rank 上同类层耗时中位数之比。</translation>
    </message>
    <message>
        <source>Time per pass by layer</source>
        <translation>各层执行一遍的耗时</translation>
    </message>
    <message>
        <source>The time per step of the compute kernels inside the layers.</source>
        <translation>一个 Step 中，各层之内的计算 Kernel 的耗时。</translation>
    </message>
    <message>
        <source>Outside the layers</source>
        <translation>层外</translation>
    </message>
    <message>
        <source>The time per step of all other compute kernels, such as those of the output head and the optimizer.</source>
        <translation>一个 Step 中其余计算 Kernel 的耗时，例如输出头和优化器。</translation>
    </message>
    <message>
        <source>Layer %1 of rank %2 is an outlier: it takes %3 per pass, against a median of %4 for layers of its kind.</source>
        <translation>Rank %2 的第 %1 层明显偏慢：执行一遍需 %3，而同类层的中位数为 %4。</translation>
    </message>
    <message>
        <source>The capture has no steps, so times are for the whole capture.</source>
        <translation>采集数据中没有 Step，因此耗时为整次采集的总和。</translation>
    </message>
    <message>
        <source>The model trees of all stages but the first, the busiest and the last.</source>
        <translation>除第一个、最忙的和最后一个 Stage 之外，其余 Stage 的模型结构树。</translation>
    </message>
    <message>
        <source>Its matrix FLOPs divided by the time of all its kernels.</source>
        <translation>其矩阵 FLOPs 除以其全部 Kernel 的耗时。</translation>
    </message>
    <message>
        <source>The bytes that its kernels read and write, divided by their time. Cache hits are included.</source>
        <translation>其 Kernel 读写的字节数除以耗时。命中缓存的部分也计算在内。</translation>
    </message>
    <message>
        <source>The time that its matrix FLOPs would take at peak, divided by the time of all its kernels.</source>
        <translation>其矩阵 FLOPs 按芯片峰值算力所需的时间，除以其全部 Kernel 的耗时。</translation>
    </message>
    <message>
        <source>Its share of the stage&apos;s compute time.</source>
        <translation>占该 Stage 计算耗时的比例。</translation>
    </message>
    <message>
        <source>The share of its time spent in this phase.</source>
        <translation>其耗时中属于此阶段的部分。</translation>
    </message>
    <message>
        <source>The innermost module that contains it.</source>
        <translation>其所在的最内层模块。</translation>
    </message>
    <message>
        <source>Its time per pass, as the median across layers.</source>
        <translation>执行一遍的耗时，取各层的中位数。</translation>
    </message>
    <message>
        <source>Slowest layer</source>
        <translation>最慢的层</translation>
    </message>
    <message>
        <source>Its share of the layer&apos;s time.</source>
        <translation>占该层耗时的比例。</translation>
    </message>
    <message>
        <source>The two sides name their modules differently, so the model parts inferred from their kernels are compared.</source>
        <translation>两侧的模块命名不同，因此按由 Kernel 推断出的各部分进行对比。</translation>
    </message>
    <message>
        <source>What the kernel does, in terms that apply to both NPUs and GPUs.</source>
        <translation>Kernel 的用途，对 NPU 和 GPU 同样适用。</translation>
    </message>
    <message>
        <source>The module&apos;s path in the model.</source>
        <translation>模块在模型中的路径。</translation>
    </message>
    <message>
        <source>Waiting or transfer, which cannot be told apart: the capture lacks other members, the groups, or this rank&apos;s kernels.</source>
        <translation>无法区分是等待还是传输：采集数据缺少其他成员、通信域或该 Rank 的 Kernel。</translation>
    </message>
    <message>
        <source>The device idles for %1 per step, or %2 of the step.</source>
        <translation>设备每个 Step 空闲 %1，占 %2。</translation>
    </message>
    <message>
        <source>That is the mean across %1 ranks.</source>
        <translation>这是 %1 个 Rank 的平均值。</translation>
    </message>
    <message>
        <source>These ranks have no host events, so their gaps are grouped by phase and layer: %1. To see the causes, capture with ProfilerActivity.CPU, and copy trace_view.json or the profiler database.</source>
        <translation>这些 Rank 没有 Host 事件，其间隙按阶段和层归类：%1。要得到原因，请用 ProfilerActivity.CPU 采集，并复制 trace_view.json 或 Profiler 数据库。</translation>
    </message>
    <message>
        <source>On these ranks the gaps between kernels exceed the step table&apos;s idle time, so the causes were scaled down to match: %1.</source>
        <translation>在这些 Rank 上，Kernel 之间的空闲多于 Step 表中的空闲，各原因已按比例缩小：%1。</translation>
    </message>
    <message>
        <source>If a launched kernel does not start, the device may be running work that was not captured, such as earlier work or that of another process.</source>
        <translation>已下发的 Kernel 迟迟不启动时，设备可能在运行未被采集的任务，例如采集开始前下发的或其他进程的任务。</translation>
    </message>
    <message>
        <source>Profiling slows the host, especially with stacks, so the host&apos;s share is overstated.</source>
        <translation>采集会拖慢 Host（记录调用栈时尤为明显），因此 Host 的占比偏高。</translation>
    </message>
    <message>
        <source>Host-bound</source>
        <translation>Host 瓶颈</translation>
    </message>
    <message>
        <source>Start-up after idle time</source>
        <translation>空闲后的启动</translation>
    </message>
    <message>
        <source>At the capture&apos;s start or end</source>
        <translation>采集的首尾</translation>
    </message>
    <message>
        <source>From a step&apos;s last kernel to the next step&apos;s first, averaged over the steps that are followed by another.</source>
        <translation>从 Step 的最后一个 Kernel 到下一个 Step 的第一个，按有后继的 Step 取平均。</translation>
    </message>
    <message>
        <source>Before the capture&apos;s first kernel or after its last. It may include the profiler&apos;s own start and stop.</source>
        <translation>采集的第一个 Kernel 之前或最后一个之后，可能包含 Profiler 自身的启动和停止。</translation>
    </message>
    <message>
        <source>Idle time per step, including that between steps, averaged across ranks.</source>
        <translation>每个 Step 的空闲时间（含 Step 之间），取各 Rank 的平均值。</translation>
    </message>
    <message>
        <source>Its share of all idle time.</source>
        <translation>在全部空闲时间中的占比。</translation>
    </message>
    <message>
        <source>Top rank</source>
        <translation>耗时最多的 Rank</translation>
    </message>
    <message>
        <source>The rank that spends the most time in it.</source>
        <translation>此项耗时最多的 Rank。</translation>
    </message>
    <message>
        <source>Idle time by rank</source>
        <translation>各 Rank 的空闲时间</translation>
    </message>
    <message>
        <source>Per step. A rank&apos;s rows add up to Idle in its step table, which may leave out the time between steps.</source>
        <translation>按每个 Step 计。一个 Rank 的各行之和等于其 Step 表中的空闲，后者可能不含 Step 之间的时间。</translation>
    </message>
    <message>
        <source>The line of your code that the host was running, or that launched the next kernel.</source>
        <translation>Host 当时正在执行的用户代码行，或下发下一个 Kernel 的代码行。</translation>
    </message>
    <message>
        <source>The operator or call, if the line of your code is unknown.</source>
        <translation>用户代码行未知时，给出算子或调用。</translation>
    </message>
    <message>
        <source>Main cause</source>
        <translation>主要原因</translation>
    </message>
    <message>
        <source>Marks a gap between steps, or at the start or end of the capture.</source>
        <translation>标出位于 Step 之间或采集首尾的间隙。</translation>
    </message>
    <message>
        <source>The kernel that ends the gap. It is not necessarily the cause.</source>
        <translation>结束该间隙的 Kernel，它不一定是空闲的原因。</translation>
    </message>
    <message>
        <source>Ranks with the most idle time</source>
        <translation>最空闲的 Rank</translation>
    </message>
    <message>
        <source>From the range&apos;s start to its end on its stream. Unknown if the range was given no stream.</source>
        <translation>区间在其流上从开始到结束的时间。未指定流时未知。</translation>
    </message>
    <message>
        <source>The total time of the compute kernels launched inside the range.</source>
        <translation>区间内调用的计算 Kernel 的耗时之和。</translation>
    </message>
    <message>
        <source>Ranges by rank</source>
        <translation>各 Rank 的标记区间</translation>
    </message>
    <message>
        <source>The time of one occurrence on the host.</source>
        <translation>单次出现在 Host 上的耗时。</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>上层区间</translation>
    </message>
    <message>
        <source>The enclosing range on the same thread.</source>
        <translation>同一线程上包含它的区间。</translation>
    </message>
    <message>
        <source>Times are per step, and a range belongs to the step in which it begins. Nested ranges also count in their parents.</source>
        <translation>时间按每个 Step 计，区间计入它开始时所在的 Step。嵌套的区间在内外两层都计入。</translation>
    </message>
    <message>
        <source>Times are for the whole capture. Nested ranges also count in their parents.</source>
        <translation>时间为整次采集的总和。嵌套的区间在内外两层都计入。</translation>
    </message>
    <message>
        <source>The change in compute ranges from %1 on rank %2 to %3 on rank %4.</source>
        <translation>计算时间的变化从 Rank %2 的 %1 到 Rank %4 的 %3 不等。</translation>
    </message>
    <message>
        <source>The baseline&apos;s bandwidth divided by the candidate&apos;s. Above 1, the link has become slower.</source>
        <translation>基线带宽除以候选带宽。大于 1 表示链路变慢。</translation>
    </message>
    <message>
        <source>Baseline traffic</source>
        <translation>基线流量</translation>
    </message>
    <message>
        <source>The bytes that the link carried in the chosen steps.</source>
        <translation>该链路在全部所选 Step 中传输的数据量。</translation>
    </message>
    <message>
        <source>Candidate traffic</source>
        <translation>候选流量</translation>
    </message>
    <message>
        <source>Link slowdown</source>
        <translation>链路的变慢倍数</translation>
    </message>
    <message>
        <source>Compared with the expert group</source>
        <translation>与所在专家组相比</translation>
    </message>
    <message>
        <source>The mean number of rows that its experts get per layer, including padding.</source>
        <translation>其专家在一层中平均分到的行数，含填充。</translation>
    </message>
    <message>
        <source>Group mean</source>
        <translation>组内均值</translation>
    </message>
    <message>
        <source>Transfers, excluding waiting</source>
        <translation>传输（不含等待）</translation>
    </message>
    <message>
        <source>The part that no compute overlaps.</source>
        <translation>其中未被计算掩盖的部分。</translation>
    </message>
    <message>
        <source>Could overlap</source>
        <translation>可掩盖</translation>
    </message>
    <message>
        <source>The part of the exposed time that independent compute could overlap.</source>
        <translation>未掩盖时间中可用无依赖的计算来掩盖的部分。</translation>
    </message>
    <message>
        <source>The kernels that differ most from the least loaded rank</source>
        <translation>与负载最轻的 Rank 差异最大的 Kernel</translation>
    </message>
    <message>
        <source>Expert groups (mean across ranks)</source>
        <translation>专家组（各 Rank 的均值）</translation>
    </message>
    <message>
        <source>Its expert time divided by the group&apos;s mean.</source>
        <translation>它的专家耗时与组内均值之比。</translation>
    </message>
    <message>
        <source>How much longer each layer&apos;s busiest rank takes per step than it would with evenly routed tokens.</source>
        <translation>每层最忙的 Rank 比均分 Token 时多用的时间，按每 Step 计。</translation>
    </message>
    <message>
        <source>The largest token count of a rank minus the smallest.</source>
        <translation>各 Rank 中最多的 Token 数减去最少的。</translation>
    </message>
    <message>
        <source>Relative to group</source>
        <translation>相对组内均值</translation>
    </message>
    <message>
        <source>Rank %1 has the busiest experts, at %2 the group mean.</source>
        <translation>Rank %1 的专家最忙，耗时是组内均值的 %2。</translation>
    </message>
    <message>
        <source>Compare expert load by layer and rank, and break down dispatch and combine</source>
        <translation>按层和 Rank 比较专家负载，并拆解 Dispatch 与 Combine 的耗时</translation>
    </message>
    <message>
        <source>The capture does not show the job&apos;s parallel layout.</source>
        <translation>从采集数据中看不出作业的并行方式。</translation>
    </message>
    <message>
        <source>The layout is %1, as you specified.</source>
        <translation>布局为 %1，由你指定。</translation>
    </message>
    <message>
        <source>The number of ranks in each of its groups.</source>
        <translation>该维度每个组的 Rank 数。</translation>
    </message>
    <message>
        <source>Position of each rank</source>
        <translation>各 Rank 的位置</translation>
    </message>
    <message>
        <source>There is only one rank, so there is no parallel layout.</source>
        <translation>只有一个 Rank，因此没有并行布局。</translation>
    </message>
    <message>
        <source>No rank has this metric: %1.</source>
        <translation>没有任何 Rank 具有该指标：%1。</translation>
    </message>
    <message>
        <source>Exposed transfer</source>
        <translation>未掩盖的传输</translation>
    </message>
    <message>
        <source>The part that compute overlaps.</source>
        <translation>其中被计算掩盖的部分。</translation>
    </message>
    <message>
        <source>Mean across ranks, per step</source>
        <translation>各 Rank 的均值（每 Step）</translation>
    </message>
    <message>
        <source>The number of ranks averaged.</source>
        <translation>参与求均值的 Rank 数。</translation>
    </message>
    <message>
        <source>Most exposed rank</source>
        <translation>未掩盖最多的 Rank</translation>
    </message>
    <message>
        <source>The rank with the most exposed time. A long wait means that a rank is early, not slow.</source>
        <translation>未掩盖时间最长的 Rank。等得久说明它到得早，而不是慢。</translation>
    </message>
    <message>
        <source>The bytes that one rank moves per call.</source>
        <translation>一个 Rank 在一次调用中传输的数据量。</translation>
    </message>
    <message>
        <source>The one-way rate of the links that the group can use, from the rule files.</source>
        <translation>该通信域可用链路的单向速率，取自规则文件。</translation>
    </message>
    <message>
        <source>The bus bandwidth divided by the link rate.</source>
        <translation>总线带宽与链路速率之比。</translation>
    </message>
    <message>
        <source>The job communicates, but the times of its operators are missing. Copy kernel_details.csv and communication.json.</source>
        <translation>作业有通信，但缺少通信算子的时间。请复制 kernel_details.csv 和 communication.json。</translation>
    </message>
    <message>
        <source>%1 has the most exposed communication: %2 of its %3.</source>
        <translation>未掩盖最多的是 %1：共 %3，其中 %2 未掩盖。</translation>
    </message>
    <message>
        <source>Most of that is waiting for other ranks, so faster links would not shorten it.</source>
        <translation>其中大部分是在等待其他 Rank，链路再快也无法缩短。</translation>
    </message>
    <message>
        <source>These roles were inferred, since the job does not declare them: %1.</source>
        <translation>作业未声明以下并行方式，它们由推断得出：%1。</translation>
    </message>
    <message>
        <source>Rank %1 has no kernels, so its overlap is unknown.</source>
        <translation>Rank %1 没有 Kernel 数据，无法得知有多少通信被掩盖。</translation>
    </message>
    <message>
        <source>If members of a group were not captured and no transit time was recorded, waiting cannot be separated from transfer.</source>
        <translation>通信域的成员未被采集且没有记录传输时间时，无法区分等待与传输。</translation>
    </message>
    <message>
        <source>Split each role&apos;s communication into overlapped time, exposed waiting and exposed transfer</source>
        <translation>把各并行方式的通信拆解为已掩盖时间、未掩盖的等待和未掩盖的传输</translation>
    </message>
    <message>
        <source>They multiply to more than %1 ranks.</source>
        <translation>它们对应的 Rank 数超过 %1。</translation>
    </message>
    <message>
        <source>They multiply to %1 ranks, but the job has %2.</source>
        <translation>它们对应 %1 个 Rank，但作业有 %2 个。</translation>
    </message>
    <message>
        <source>They multiply to %1 ranks, but the job has at least %2.</source>
        <translation>它们对应 %1 个 Rank，但作业至少有 %2 个。</translation>
    </message>
    <message>
        <source>Ranks %1 communicate as one group, which contradicts these sizes.</source>
        <translation>Rank %1 作为一个通信域进行通信，与这种划分不符。</translation>
    </message>
    <message>
        <source>Parallel sizes, if the job does not declare them, innermost first: tp=2,dp=4,pp=2</source>
        <translation>作业未声明时的各维并行度，从最内层开始：tp=2,dp=4,pp=2</translation>
    </message>
    <message>
        <source>The number of cube cores on the chip.</source>
        <translation>芯片的 Cube 核数量。</translation>
    </message>
    <message>
        <source>The clock frequency of the cube cores.</source>
        <translation>Cube 核的频率。</translation>
    </message>
    <message>
        <source>The peak FLOP/s at 16-bit precision.</source>
        <translation>16 位精度下的峰值算力（FLOP/s）。</translation>
    </message>
    <message>
        <source>Peak source</source>
        <translation>峰值来源</translation>
    </message>
    <message>
        <source>Per step, including recomputation.</source>
        <translation>每 Step 的计算量，含重计算。</translation>
    </message>
    <message>
        <source>Matmul utilisation</source>
        <translation>矩阵乘利用率</translation>
    </message>
    <message>
        <source>The matmuls&apos; time at the peak for their dtype, divided by their actual time.</source>
        <translation>矩阵乘按其数据类型的峰值算力所需的时间，除以实际耗时。</translation>
    </message>
    <message>
        <source>Attention utilisation</source>
        <translation>Attention 利用率</translation>
    </message>
    <message>
        <source>MFU upper bound</source>
        <translation>MFU 上限</translation>
    </message>
    <message>
        <source>The MFU in the best case for the sequence lengths and masks that were not recorded.</source>
        <translation>未记录的序列长度和掩码按最大计算量计时的 MFU。</translation>
    </message>
    <message>
        <source>HFU</source>
        <translation>HFU</translation>
    </message>
    <message>
        <source>Hardware FLOPs utilisation: the time that all matrix kernels would take at peak, divided by the step time. Recomputation is included.</source>
        <translation>硬件算力利用率：全部矩阵类 Kernel 按峰值算力所需的时间，除以 Step 耗时。含重计算。</translation>
    </message>
    <message>
        <source>Unknown FLOPs</source>
        <translation>FLOPs 未知</translation>
    </message>
    <message>
        <source>The share of compute time spent in matrix kernels whose FLOPs are unknown.</source>
        <translation>FLOPs 未知的矩阵类 Kernel 占计算 Kernel 耗时的比例。</translation>
    </message>
    <message>
        <source>Executed / nominal</source>
        <translation>实际 / 理论 FLOPs</translation>
    </message>
    <message>
        <source>The FLOPs that matmuls executed according to their counters, divided by the FLOPs from their shapes.</source>
        <translation>计数器显示的矩阵乘实际执行的 FLOPs，除以由 Shape 算出的 FLOPs。</translation>
    </message>
    <message>
        <source>Mean MFU across %1 ranks is %2.</source>
        <translation>%1 个 Rank 的平均 MFU 为 %2。</translation>
    </message>
    <message>
        <source>It may be as high as %1, depending on sequence lengths or masks that were not recorded.</source>
        <translation>视未记录的长度或掩码而定，最高可达 %1。</translation>
    </message>
    <message>
        <source>At peak, all matrix kernels would take %1 of the step.</source>
        <translation>若以峰值算力运行，全部矩阵类 Kernel 只需 Step 耗时的 %1。</translation>
    </message>
    <message>
        <source>Matrix kernels with unknown FLOPs take %1 of the compute time, and are left out of these figures.</source>
        <translation>FLOPs 未知的矩阵类 Kernel 占计算耗时的 %1，未计入以上比例。</translation>
    </message>
    <message>
        <source>The 16-bit peak is %1/s: %2.</source>
        <translation>16 位峰值算力为 %1/s：%2。</translation>
    </message>
    <message>
        <source>The peak is unknown, so utilisation cannot be computed.</source>
        <translation>峰值算力未知，因此无法计算利用率。</translation>
    </message>
    <message>
        <source>Show MFU, and where the step loses time against the chip&apos;s peak</source>
        <translation>显示 MFU（算力利用率），以及 Step 相对峰值算力损失在何处</translation>
    </message>
    <message>
        <source>Top matrix kernels</source>
        <translation>最耗时的矩阵类 Kernel</translation>
    </message>
    <message>
        <source>Per step, on a rank that runs it.</source>
        <translation>在运行它的 Rank 上，按每 Step 计。</translation>
    </message>
    <message>
        <source>Its FLOPs divided by its time.</source>
        <translation>其 FLOPs 除以耗时。</translation>
    </message>
    <message>
        <source>The bytes of its tensors divided by its time, including L2 cache hits.</source>
        <translation>其张量的字节数除以耗时。L2 缓存中的部分也计算在内。</translation>
    </message>
    <message>
        <source>Matrix kernels at peak</source>
        <translation>矩阵类 Kernel 理论耗时</translation>
    </message>
    <message>
        <source>Matmuls, utilisation unknown</source>
        <translation>矩阵乘（利用率未知）</translation>
    </message>
    <message>
        <source>Attention, utilisation unknown</source>
        <translation>Attention（利用率未知）</translation>
    </message>
    <message>
        <source>Convolutions, utilisation unknown</source>
        <translation>卷积（利用率未知）</translation>
    </message>
    <message>
        <source>Pipeline bubble</source>
        <translation>流水线气泡</translation>
    </message>
    <message>
        <source>A part of the step. The parts start with the matrix kernels&apos; time at peak, and add up to the step time.</source>
        <translation>Step 的一个组成部分。从矩阵类 Kernel 的理论耗时起，各部分相加即为 Step 耗时。</translation>
    </message>
    <message>
        <source>From peak to step time, mean across ranks</source>
        <translation>从理论耗时到 Step 耗时（各 Rank 平均）</translation>
    </message>
    <message>
        <source>From peak to step time</source>
        <translation>从理论耗时到 Step 耗时</translation>
    </message>
    <message>
        <source>The largest remaining part is &quot;%1&quot;, at %2.</source>
        <translation>其余时间中最大的一项是“%1”，占 %2。</translation>
    </message>
    <message>
        <source>%1 in the chip table, matched by device name</source>
        <translation>按设备名称取自芯片表中的 %1</translation>
    </message>
    <message>
        <source>%1 in the chip table, as specified</source>
        <translation>按指定取自芯片表中的 %1</translation>
    </message>
    <message>
        <source>as specified</source>
        <translation>由用户指定</translation>
    </message>
    <message>
        <source>Kernels with no FLOPs or bytes, because their shapes are malformed or do not fit their type: %1, such as %2.</source>
        <translation>有 %1 个 Kernel 的 Shape 格式有误或与其类型不符，因而没有 FLOPs 和字节数，例如 %2。</translation>
    </message>
    <message>
        <source>Kernels that seem faster than the chip&apos;s peak: %1, such as %2. Their formula or the peak is wrong, and utilisation is shown uncorrected.</source>
        <translation>有 %1 个 Kernel 看起来超过了芯片的峰值算力，例如 %2。其公式或峰值有误，利用率按计算结果原样显示。</translation>
    </message>
    <message>
        <source>Check where the peak comes from, and --chip or --peak-tflops.</source>
        <translation>请检查峰值的来源，以及 --chip 或 --peak-tflops。</translation>
    </message>
    <message>
        <source>Kernels whose counters show fewer FLOPs than their formula: %1, such as %2. Their utilisation may be overstated.</source>
        <translation>有 %1 个 Kernel 的计数器显示其执行的 FLOPs 少于公式的结果，例如 %2。其利用率可能偏高。</translation>
    </message>
    <message>
        <source>The capture does not show the chip&apos;s peak, so these ranks have no utilisation figures: %1.</source>
        <translation>无法从采集数据确定芯片的峰值算力，因此这些 Rank 没有利用率：%1。</translation>
    </message>
    <message>
        <source>Kernels whose FLOPs depend on lengths or a mask that was not recorded: %1, such as %2. The minimum is assumed: equal lengths, a causal mask and nothing cached.</source>
        <translation>有 %1 个 Kernel 的 FLOPs 取决于未记录的长度或掩码，例如 %2。它们按最小值计：长度相等、因果掩码、没有缓存。</translation>
    </message>
    <message>
        <source>The formula has an unexpected &quot;%1&quot;.</source>
        <translation>公式在“%1”处无法继续解析。</translation>
    </message>
    <message>
        <source>The formula is incomplete.</source>
        <translation>公式不完整。</translation>
    </message>
    <message>
        <source>The FLOPs on the cube or tensor cores, from the shapes or else from the counters.</source>
        <translation>Cube 核或 Tensor Core 的计算量，由 Shape 算出，否则取自计数器。</translation>
    </message>
    <message>
        <source>The bytes that the compute kernels read and write, from their shapes.</source>
        <translation>计算 Kernel 读写的数据量，由 Shape 算出。</translation>
    </message>
    <message>
        <source>The time that the FLOPs would take at the chip&apos;s peak, divided by the compute kernels&apos; time. If the capture does not show the peak, give --chip or --peak-tflops.</source>
        <translation>这些 FLOPs 按芯片峰值算力所需的时间，除以计算 Kernel 的耗时。若采集数据无法确定峰值，请指定 --chip 或 --peak-tflops。</translation>
    </message>
    <message>
        <source>Detect from the capture</source>
        <translation>从采集数据中识别</translation>
    </message>
    <message>
        <source>Choose the chip, or type one rank&apos;s 16-bit peak in TFLOP/s:</source>
        <translation>请选择芯片，或输入单个 Rank 的 16 位峰值算力（TFLOP/s）：</translation>
    </message>
    <message>
        <source>Use the peak of this chip, such as 910B2 or H100, instead of the detected one</source>
        <translation>按此芯片（如 910B2 或 H100）的峰值算力计算，不用自动识别的值</translation>
    </message>
    <message>
        <source>The 16-bit peak of one rank in TFLOP/s, instead of the detected one</source>
        <translation>单个 Rank 的 16 位峰值算力（TFLOP/s），用于代替自动识别的值</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>等待时长</translation>
    </message>
    <message>
        <source>The member that arrived last.</source>
        <translation>最后到达的成员。</translation>
    </message>
    <message>
        <source>Late rank&apos;s activity</source>
        <translation>晚到 Rank 在做什么</translation>
    </message>
    <message>
        <source>The kind of work on this part of the path.</source>
        <translation>关键路径在此经过的工作类别。</translation>
    </message>
    <message>
        <source>The layer&apos;s number on its rank. Empty for work outside the layers.</source>
        <translation>它在所在 Rank 上的编号。层以外的部分没有编号。</translation>
    </message>
    <message>
        <source>Rank %1 has the largest share, %2.</source>
        <translation>Rank %1 所占的部分最大，为 %2。</translation>
    </message>
    <message>
        <source>Show the chain of work that sets the step time</source>
        <translation>显示决定 Step 耗时的工作链</translation>
    </message>
    <message>
        <source>No kernel matches --scale %1.</source>
        <translation>没有 Kernel 符合 --scale %1。</translation>
    </message>
    <message>
        <source>The ops command lists the kernel types.</source>
        <translation>ops 命令可列出 Kernel 的类型。</translation>
    </message>
    <message>
        <source>The replayed step time after the changes.</source>
        <translation>改动之后回放得到的 Step 时长。</translation>
    </message>
    <message>
        <source>How much shorter the step gets. Gains cannot be added up.</source>
        <translation>Step 缩短的时间。各项收益不能相加。</translation>
    </message>
    <message>
        <source>The range of the prediction, given what the capture leaves uncertain.</source>
        <translation>考虑采集数据未能确定的因素后，预测值的范围。</translation>
    </message>
    <message>
        <source>From when the last rank ends one step to when it ends the next.</source>
        <translation>从最后一个 Rank 结束一个 Step，到结束下一个 Step 的时间。</translation>
    </message>
    <message>
        <source>The step time that the replay gives with no changes.</source>
        <translation>不做任何改动时，回放得到的 Step 耗时。</translation>
    </message>
    <message>
        <source>With median delays</source>
        <translation>采用延迟中位数</translation>
    </message>
    <message>
        <source>The replay with median delays and without unexplained ones. It must be within 5 % of the measured step.</source>
        <translation>采用延迟的中位数、并去掉原因不明的延迟后的回放结果。它与实测 Step 的偏差须在 5 % 以内。</translation>
    </message>
    <message>
        <source>Cumulative gain</source>
        <translation>累计收益</translation>
    </message>
    <message>
        <source>Upper bounds</source>
        <translation>收益上限</translation>
    </message>
    <message>
        <source>The whatif option that gives it.</source>
        <translation>whatif 命令中对应的选项。</translation>
    </message>
    <message>
        <source>Replay the step with changes, and predict its time</source>
        <translation>应用改动后回放 Step，并预测其耗时</translation>
    </message>
    <message>
        <source>The replay differs from the measured step by %1, so no predictions are made.</source>
        <translation>回放与实测 Step 相差 %1，因此不做预测。</translation>
    </message>
    <message>
        <source>The replay has no data for these ranks, so waiting for them is a fixed delay: %1.</source>
        <translation>回放中没有这些 Rank 的数据，等待它们的时间按固定延迟处理：%1。</translation>
    </message>
    <message>
        <source>These ranks have no host events, so the replay treats their idle gaps as host work: %1.</source>
        <translation>这些 Rank 没有 Host 事件，回放把它们的空闲间隙视为 Host 工作：%1。</translation>
    </message>
    <message>
        <source>Idle gaps that end at the same time across a group, and are treated as unrecorded communication: %1.</source>
        <translation>在通信域内同时结束、因而视为文件中未记录的通信的空闲间隙：%1 处。</translation>
    </message>
    <message>
        <source>Communication operators with no counterpart on another rank: %1.</source>
        <translation>在其他 Rank 上找不到对应项的通信算子：%1 个。</translation>
    </message>
    <message>
        <source>The replay treats them as fixed delays, which widens the range of its predictions.</source>
        <translation>它们在回放中按固定延迟处理，预测范围因此更宽。</translation>
    </message>
    <message>
        <source>Communication operators that would form a circular wait: %1.</source>
        <translation>会形成循环等待的通信算子：%1 个。</translation>
    </message>
    <message>
        <source>computing, mostly %1</source>
        <translation>计算，主要是 %1</translation>
    </message>
    <message>
        <source>Rank %1 arrives late at %2</source>
        <translation>Rank %1 在 %2 中晚到</translation>
    </message>
    <message>
        <source>The number of micro-batches that go through the stage per step.</source>
        <translation>一个 Step 中通过该 Stage 的微批次数。</translation>
    </message>
    <message>
        <source>The share of the pipeline&apos;s time spent filling and draining, if all stages are equal.</source>
        <translation>各 Stage 相同时，填充和排空占流水线时间的比例。</translation>
    </message>
    <message>
        <source>The largest saving for the same number of samples as a step has now.</source>
        <translation>样本数与当前一个 Step 相同时，最多可节省的时间。</translation>
    </message>
    <message>
        <source>Replayed layer splits</source>
        <translation>已回放的分层方案</translation>
    </message>
    <message>
        <source>Estimated layer splits</source>
        <translation>已估算的分层方案</translation>
    </message>
    <message>
        <source>The number of layers on each stage, in order.</source>
        <translation>各 Stage 的层数，按顺序排列。</translation>
    </message>
    <message>
        <source>Perfectly balanced stages</source>
        <translation>各 Stage 完全均衡</translation>
    </message>
    <message>
        <source>The pipeline has %1 stages. Identifying its micro-batches needs kernels with start times.</source>
        <translation>流水线有 %1 个 Stage。只有带开始时间的 Kernel 才能用来识别微批次。</translation>
    </message>
    <message>
        <source>It is interleaved, with %1 chunks per stage.</source>
        <translation>它采用交错式调度，每个 Stage 有 %1 个分块。</translation>
    </message>
    <message>
        <source>The mean bubble of a stage is %1: %2 from the schedule, and %3 from imbalance.</source>
        <translation>各 Stage 的平均气泡为 %1，其中 %2 来自调度，%3 来自负载不均。</translation>
    </message>
    <message>
        <source>Stages (mean across ranks)</source>
        <translation>Stage（各 Rank 的均值）</translation>
    </message>
    <message>
        <source>The number of separate model chunks (virtual stages) on the stage.</source>
        <translation>该 Stage 持有的模型分块（虚拟 Stage）数。</translation>
    </message>
    <message>
        <source>From the schedule</source>
        <translation>调度造成</translation>
    </message>
    <message>
        <source>The part of the bubble that filling and draining would take even with equal stages.</source>
        <translation>气泡中即使各 Stage 相同，填充和排空也要占用的部分。</translation>
    </message>
    <message>
        <source>From imbalance</source>
        <translation>不均衡造成</translation>
    </message>
    <message>
        <source>Chart each pipeline stage&apos;s micro-batches, and break down its bubble</source>
        <translation>绘制流水线各 Stage 的微批次，并拆分其气泡</translation>
    </message>
    <message>
        <source>Estimated from its own communication calls and the kernels of rank %1.</source>
        <translation>根据它自己的通信调用和 Rank %1 的 Kernel 估算。</translation>
    </message>
    <message>
        <source>Passes in the chart</source>
        <translation>图中的前向与反向过程</translation>
    </message>
    <message>
        <source>Forward or backward. Recomputation counts as backward.</source>
        <translation>前向或反向。重计算计入反向。</translation>
    </message>
    <message>
        <source>The stage&apos;s model chunk that it goes through, from 0.</source>
        <translation>它经过的是该 Stage 的第几个模型分块，从 0 开始。</translation>
    </message>
    <message>
        <source>Work by stage, on its median rank</source>
        <translation>各 Stage 的工作量（取中位 Rank）</translation>
    </message>
    <message>
        <source>This part of the stage&apos;s work.</source>
        <translation>工作量中的这一部分。</translation>
    </message>
    <message>
        <source>The time per step of its kernels in forward and backward passes and of the exposed transfers between them, without waiting.</source>
        <translation>其前向与反向过程的 Kernel 及其间未掩盖的传输，按每 Step 计，不含等待。</translation>
    </message>
    <message>
        <source>Times are totals over the chosen steps, and include waiting.</source>
        <translation>时间为所选 Step 的总和，每次调用都包含其等待时间。</translation>
    </message>
    <message>
        <source>List communication by type and rank, late ranks, and slow transfers</source>
        <translation>按类型和 Rank 列出通信，以及晚到的 Rank 和慢传输</translation>
    </message>
    <message>
        <source>The bytes that the lowest rank moved or, if those were not recorded, the call&apos;s element count.</source>
        <translation>编号最小的 Rank 传输的数据量；若未记录，则为其调用的元素个数。</translation>
    </message>
    <message>
        <source>Typical</source>
        <translation>典型耗时</translation>
    </message>
    <message>
        <source>The median of the transfers with the same group, type and size.</source>
        <translation>通信域、类型和大小都相同的传输的中位数。</translation>
    </message>
    <message>
        <source>Its time divided by the typical time.</source>
        <translation>其耗时与典型耗时之比。</translation>
    </message>
    <message>
        <source>Similar transfers</source>
        <translation>同类传输数</translation>
    </message>
    <message>
        <source>How often it arrived last and kept the others waiting for at least 0.1 ms and 5 % of their call.</source>
        <translation>它最后到达，且使其他成员的等待达到 0.1 ms 和调用耗时 5 % 的次数。</translation>
    </message>
    <message>
        <source>The number of collectives that it shares with another rank of the profile.</source>
        <translation>它与性能数据中其他 Rank 共同参与的集合通信次数。</translation>
    </message>
    <message>
        <source>The other members&apos; median wait, summed over its late arrivals.</source>
        <translation>它每次晚到时其他成员等待时间的中位数之和。</translation>
    </message>
    <message>
        <source>Worst operator</source>
        <translation>晚到最久的算子</translation>
    </message>
    <message>
        <source>No collective was recorded on two ranks, so late ranks cannot be identified.</source>
        <translation>没有任何集合通信同时记录在两个 Rank 上，因此无法判断哪个 Rank 晚到。</translation>
    </message>
    <message>
        <source>No rank is clearly late. Collectives compared: %1.</source>
        <translation>没有明显晚到的 Rank。已比较的集合通信：%1 次。</translation>
    </message>
    <message>
        <source>Rank %1 arrives late at %2 of its %3 collectives, and the others wait %4 for it. It may not be the cause, since it may have waited elsewhere.</source>
        <translation>Rank %1 在 %3 次集合通信中晚到 %2 次，其他成员为此等待 %4。问题未必在它，因为它可能在别处等待过。</translation>
    </message>
    <message>
        <source>No transfer can be judged, since that needs five with the same group, type and known size.</source>
        <translation>无法判断传输是否偏慢：至少需要五次通信域、类型和大小（须已知）都相同的传输。</translation>
    </message>
    <message>
        <source>Transfers at least twice as slow as is typical for their group, type and size: %1. Of %2 operators, %3 had enough similar ones to compare with.</source>
        <translation>耗时达到同类（通信域、类型、大小相同）典型值两倍的传输：%1 次。%2 个算子中，有 %3 个具备足够的同类可供比较。</translation>
    </message>
    <message>
        <source>Runtime calls across all ranks</source>
        <translation>所有 Rank 的运行时调用合计</translation>
    </message>
    <message>
        <source>The largest part is &quot;%2&quot;, at %1.</source>
        <translation>最大的部分是“%2”，为 %1。</translation>
    </message>
    <message>
        <source>The time that its communication spent moving data, overlapped or not, as the profiler records it.</source>
        <translation>Profiler 记录的通信传输数据的时间，无论是否被掩盖。</translation>
    </message>
    <message>
        <source>The rest of its communication, overlapped or not. Most of it is waiting for other ranks.</source>
        <translation>通信的其余时间，无论是否被掩盖。其中大部分是在等待其他 Rank。</translation>
    </message>
    <message>
        <source>Nsight Systems exports are not supported.</source>
        <translation>不支持读取 Nsight Systems 的导出文件。</translation>
    </message>
    <message>
        <source>For %1, NPU Lens runs &quot;%2&quot;.</source>
        <translation>对于 %1，NPU Lens 运行的是“%2”。</translation>
    </message>
    <message>
        <source>These options have no effect here: %1.</source>
        <translation>这些选项在这里不起作用：%1。</translation>
    </message>
    <message>
        <source>Combine fixes</source>
        <translation>任选修复组合</translation>
    </message>
    <message>
        <source>Speed up or slow down one part</source>
        <translation>加快或减慢某一部分</translation>
    </message>
    <message>
        <source>Time factor</source>
        <translation>耗时系数</translation>
    </message>
    <message>
        <source>The factor by which its durations are multiplied.</source>
        <translation>其耗时所乘的系数。</translation>
    </message>
    <message>
        <source>On these ranks some transfers may include waiting for ranks that were not captured, so faster transfers may gain less than predicted: %1.</source>
        <translation>这些 Rank 的部分传输可能包含对未采集 Rank 的等待，加快传输的收益可能低于预测：%1。</translation>
    </message>
    <message>
        <source>waiting for its host: %1</source>
        <translation>等待 Host：%1</translation>
    </message>
    <message>
        <source>Rank %1 arrived last, %2 after rank %3. Meanwhile it was %4.</source>
        <translation>Rank %1 最后到达，比 Rank %3 晚 %2。在此期间它在%4。</translation>
    </message>
    <message>
        <source>Time per pass by layer (stage:layer)</source>
        <translation>各层执行一遍的耗时（Stage:层）</translation>
    </message>
    <message>
        <source>There are %1 kinds of layer.</source>
        <translation>这些层分为 %1 种。</translation>
    </message>
    <message>
        <source>There are %1 kinds of layer: %2.</source>
        <translation>这些层分为 %1 种：%2。</translation>
    </message>
    <message>
        <source>%1 accounts for the largest part, %2.</source>
        <translation>多出的耗时主要来自 %1，为 %2。</translation>
    </message>
    <message>
        <source>For these groups of kernels, one call means one pass through the model.</source>
        <translation>对这些 Kernel 分组而言，一次调用指模型执行一遍。</translation>
    </message>
    <message>
        <source>Sampling and output processing</source>
        <translation>采样及其结果处理</translation>
    </message>
    <message>
        <source>Scheduling and input preparation</source>
        <translation>调度与输入准备</translation>
    </message>
    <message>
        <source>Overlap scheduling with the device&apos;s work: --async-scheduling in vLLM, or the overlap scheduler in SGLang.</source>
        <translation>在设备运行的同时调度：vLLM 用 --async-scheduling，SGLang 用重叠调度器。</translation>
    </message>
    <message>
        <source>Updating graph parameters</source>
        <translation>更新图的参数</translation>
    </message>
    <message>
        <source>Decode is host-bound. Give the process dedicated CPU cores, or decode more requests at once.</source>
        <translation>Decode 存在 Host 瓶颈。请为进程绑定专用的 CPU 核，或增大 Decode 的并发请求数。</translation>
    </message>
    <message>
        <source>Launching a graph</source>
        <translation>下发图</translation>
    </message>
    <message>
        <source>Between piecewise graphs</source>
        <translation>分段图之间</translation>
    </message>
    <message>
        <source>Decode with a full graph: cudagraph_mode FULL_DECODE_ONLY in vLLM.</source>
        <translation>用整图执行 Decode：在 vLLM 中将 cudagraph_mode 设为 FULL_DECODE_ONLY。</translation>
    </message>
    <message>
        <source>Turn graph mode on, and capture a graph for the largest batch.</source>
        <translation>开启图模式，并为最大的 Batch 捕获一张图。</translation>
    </message>
    <message>
        <source>Within the layers, cause not recorded</source>
        <translation>各层之间，原因未记录</translation>
    </message>
    <message>
        <source>The time in which a pass&apos;s kernels run, including communication and sampling.</source>
        <translation>一轮推理中 Kernel 运行的时间，含通信和采样。</translation>
    </message>
    <message>
        <source>A pass&apos;s time is its device time plus the idle time within it. For decode, the idle time before it counts too.</source>
        <translation>一轮的耗时是设备耗时加轮内空闲。含 Decode 的轮次还计入轮前空闲。</translation>
    </message>
    <message>
        <source>The number of complete passes.</source>
        <translation>完整轮次的数量。</translation>
    </message>
    <message>
        <source>The mean number of tokens per pass.</source>
        <translation>每轮的平均 Token 数。</translation>
    </message>
    <message>
        <source>Tokens per second</source>
        <translation>每秒 Token 数</translation>
    </message>
    <message>
        <source>The tokens of these passes divided by their time, on one rank.</source>
        <translation>这些轮次的 Token 数除以其耗时，按单个 Rank 计。</translation>
    </message>
    <message>
        <source>Whether its layers ran as a full graph, as piecewise graphs, or in eager mode.</source>
        <translation>各层是以整图、分段图还是 Eager 模式执行。</translation>
    </message>
    <message>
        <source>Idle time from the previous pass&apos;s last layer to this pass&apos;s first.</source>
        <translation>从上一轮最后一层到本轮第一层之间的空闲时间。</translation>
    </message>
    <message>
        <source>Whether its phase and tokens come from the engine&apos;s range or from the kernels.</source>
        <translation>其阶段和 Token 数来自引擎的标记区间还是来自 Kernel。</translation>
    </message>
    <message>
        <source>Truncated</source>
        <translation>被截断</translation>
    </message>
    <message>
        <source>Only part of the pass was captured, so the other figures leave it out.</source>
        <translation>采集只包含它的一部分，因此不计入其他数据。</translation>
    </message>
    <message>
        <source>Mean idle time per pass</source>
        <translation>平均每轮的空闲时间</translation>
    </message>
    <message>
        <source>Its share of that phase&apos;s device time plus idle time.</source>
        <translation>占该阶段设备耗时与空闲时间之和的比例。</translation>
    </message>
    <message>
        <source>The number of passes with this kind of idle time.</source>
        <translation>出现这类空闲的轮次数。</translation>
    </message>
    <message>
        <source>How to reduce this kind of idle time.</source>
        <translation>针对这类空闲可以尝试的办法。</translation>
    </message>
    <message>
        <source>Decode against peak memory bandwidth</source>
        <translation>Decode 的内存带宽利用率</translation>
    </message>
    <message>
        <source>Bytes per pass</source>
        <translation>每轮字节数</translation>
    </message>
    <message>
        <source>The mean bytes that a decode pass reads and writes, in the kernels whose shapes are known.</source>
        <translation>平均每轮 Decode 读写的数据量，只计能由 Shape 推算的 Kernel。</translation>
    </message>
    <message>
        <source>Those bytes divided by the time of those kernels.</source>
        <translation>这些字节数除以这些 Kernel 的耗时。</translation>
    </message>
    <message>
        <source>Peak bandwidth</source>
        <translation>峰值带宽</translation>
    </message>
    <message>
        <source>The chip&apos;s peak memory bandwidth.</source>
        <translation>芯片的峰值内存带宽。</translation>
    </message>
    <message>
        <source>Bandwidth utilisation</source>
        <translation>带宽利用率</translation>
    </message>
    <message>
        <source>The bandwidth divided by the peak. Cache hits can push it above 100 %.</source>
        <translation>实际带宽与峰值带宽之比。命中缓存时可能超过 100%。</translation>
    </message>
    <message>
        <source>That is %1 tokens per second.</source>
        <translation>即每秒 %1 个 Token。</translation>
    </message>
    <message>
        <source>Neither ranges nor shapes give the number of tokens.</source>
        <translation>标记区间和 Shape 都未给出 Token 数。</translation>
    </message>
    <message>
        <source>A mixed prefill and decode pass takes %1 at the median.</source>
        <translation>Prefill 与 Decode 混合的轮次耗时中位数为 %1。</translation>
    </message>
    <message>
        <source>A pass of unknown phase takes %1 at the median.</source>
        <translation>阶段未知的轮次，耗时中位数为 %1。</translation>
    </message>
    <message>
        <source>Passes that were only partly captured, and are left out: %1.</source>
        <translation>被采集截断而未计入的轮次：%1。</translation>
    </message>
    <message>
        <source>The device idles for %1 of decode time. The largest cause, at %2 per pass: %3.</source>
        <translation>Decode 期间设备有 %1 的时间空闲。最主要的原因（每轮 %2）：%3。</translation>
    </message>
    <message>
        <source>Each has more tokens than the largest replayed pass (%1), so capture graphs for larger batches.</source>
        <translation>图重放的轮次最多有 %1 个 Token，它们都超过了这个数，请为更大的 Batch 捕获图。</translation>
    </message>
    <message>
        <source>To get the shapes of replayed kernels, profile the graph capture and give it with --graph-capture or File &gt; Graph capture.</source>
        <translation>图重放的 Kernel 可从建图过程的采集中获得 Shape：请指定 --graph-capture，或选择“文件 &gt; 建图采集”。</translation>
    </message>
    <message>
        <source>On rank %1, kernels with known bytes take %2 of decode&apos;s compute time. They move %3 per pass, at %4.</source>
        <translation>在 Rank %1 上，字节数已知的 Kernel 占 Decode 计算耗时的 %2，每轮读写 %3，速率为 %4。</translation>
    </message>
    <message>
        <source>That is %1 of peak memory bandwidth.</source>
        <translation>这是峰值内存带宽的 %1。</translation>
    </message>
    <message>
        <source>This chip&apos;s memory bandwidth is unknown; give --chip.</source>
        <translation>此芯片的内存带宽未知，请指定 --chip。</translation>
    </message>
    <message>
        <source>Mean decode pass</source>
        <translation>平均一轮 Decode</translation>
    </message>
    <message>
        <source>Time of each pass on rank %1</source>
        <translation>Rank %1 上每一轮的耗时</translation>
    </message>
    <message>
        <source>The capture shows no serving: no pass has a vLLM or SGLang range, or uses a KV cache.</source>
        <translation>此采集不是推理服务：既没有 vLLM 或 SGLang 的标记区间，也没有用到 KV 缓存。</translation>
    </message>
    <message>
        <source>The chosen ranks, steps and time range hold no serving pass.</source>
        <translation>所选的 Rank、Step 和时间范围内没有推理轮次。</translation>
    </message>
    <message>
        <source>Change in pass time</source>
        <translation>各类轮次耗时的变化</translation>
    </message>
    <message>
        <source>Passes with no match in phase and size on the other side: %1 in the baseline and %2 in the candidate.</source>
        <translation>在另一侧找不到相同阶段和大小的轮次：基线 %1 轮，候选 %2 轮。</translation>
    </message>
    <message>
        <source>One side has no token counts, so passes are matched regardless of size.</source>
        <translation>有一侧没有 Token 数，因此不区分轮次的大小。</translation>
    </message>
    <message>
        <source>Piecewise graph</source>
        <translation>分段图</translation>
    </message>
    <message>
        <source>Full graph</source>
        <translation>整图</translation>
    </message>
    <message>
        <source>The passes differ in phase or size, so the &quot;pass&quot; check compares matching passes instead.</source>
        <translation>各轮的阶段或大小不同，因此改由 pass 检查对比同类轮次。</translation>
    </message>
    <message>
        <source>Profile the capture of the same graphs: the same model, settings and batch sizes.</source>
        <translation>请采集相同的图的建图过程：模型、设置和 Batch 大小都要相同。</translation>
    </message>
    <message>
        <source>Kernels that match graphs of several sizes, and get only the shapes that those share: %1.</source>
        <translation>与多种大小的图都吻合、因而只获得其共有 Shape 的 Kernel：%1 个。</translation>
    </message>
    <message>
        <source>Profile the graph capture for one size, or keep the engine&apos;s ranges in both profiles.</source>
        <translation>请只采集一种大小的建图过程，或在两份采集中都保留引擎的标记区间。</translation>
    </message>
    <message>
        <source>This profile does not contain a graph capture.</source>
        <translation>此采集不含建图过程。</translation>
    </message>
    <message>
        <source>Profile the host during the whole graph capture.</source>
        <translation>请在捕获图的全过程中采集 Host 侧数据。</translation>
    </message>
    <message>
        <source>Open a profile of the graph capture</source>
        <translation>打开建图过程的性能数据</translation>
    </message>
    <message>
        <source>A profile of the graph capture, which supplies operators, shapes and stacks for replayed kernels</source>
        <translation>建图过程的性能数据，用于给图重放的 Kernel 补上算子、Shape 和调用栈</translation>
    </message>
    <message>
        <source>Add the verdict on stragglers and slow links</source>
        <translation>同时给出慢卡和慢链路的结论</translation>
    </message>
    <message>
        <source>Some members are not in this profile, and may have arrived even later.</source>
        <translation>部分成员不在此性能数据中，它们可能到得更晚。</translation>
    </message>
    <message>
        <source>The time that the model&apos;s FLOPs would take at peak, divided by the step time. Recomputation and the optimizer are excluded.</source>
        <translation>算力利用率：模型的 FLOPs 按峰值算力所需的时间，除以 Step 耗时。不含重计算和优化器。</translation>
    </message>
    <message>
        <source>Its time on the critical path, averaged over the steps if there are any.</source>
        <translation>它位于关键路径上的时间。有 Step 时取各 Step 的平均值。</translation>
    </message>
    <message>
        <source>Summed over the layers, uneven routing costs ranks %1 the most: %2.</source>
        <translation>逐层累计，路由不均使 Rank %1 损失最多：%2。</translation>
    </message>
    <message>
        <source>The captured ranks communicate like %1, but the job has more ranks.</source>
        <translation>已采集的 Rank 按 %1 通信，但作业的规模更大。</translation>
    </message>
    <message>
        <source>The capture holds %1 stages, but some sends have no matching receive, so the pipeline seems to have more. To number the stages and break down the bubble, open all ranks or give the sizes with --layout.</source>
        <translation>采集中有 %1 个 Stage，但部分发送没有对端，流水线似乎还有更多 Stage。请打开所有 Rank 或用 --layout 指定并行度，才能为 Stage 编号并拆分气泡。</translation>
    </message>
    <message>
        <source>Rank %1 takes %2 the compute time of its stage&apos;s median rank, and waiting for it also counts as imbalance.</source>
        <translation>Rank %1 的计算耗时是所在 Stage 中位 Rank 的 %2，等待它的时间也计入不均衡。</translation>
    </message>
    <message>
        <source>These ranks send to ranks that were not captured, so they may be one stage of a pipeline. Open all ranks, or give the sizes with --layout.</source>
        <translation>这些 Rank 向不在采集中的 Rank 发送数据，可能是流水线的一个 Stage。请打开所有 Rank，或用 --layout 指定并行度。</translation>
    </message>
    <message>
        <source>The passes of %1 ranks are counted together. Tokens per second is the mean per rank, since ranks may work on the same tokens.</source>
        <translation>%1 个 Rank 的轮次合并统计。每秒 Token 数是单个 Rank 的均值，因为多个 Rank 可能处理相同的 Token。</translation>
    </message>
    <message>
        <source>The other time includes %1 of idle time on ranks without host events, which usually means that they are host-bound.</source>
        <translation>其他时间中有 %1 是没有 Host 事件的 Rank 上的空闲，通常是 Host 瓶颈所致。</translation>
    </message>
    <message>
        <source>These ranks have no kernel table, so changes to kernels or to the host do not affect them: %1.</source>
        <translation>这些 Rank 没有 Kernel 表，对 Kernel 或 Host 的改动不会影响它们：%1。</translation>
    </message>
    <message>
        <source>The run that you call &quot;%1&quot; is called &quot;%2&quot; in the imported notebook. Your label stays, and the other is added to its note.</source>
        <translation>你标为“%1”的运行在导入的笔记本中名为“%2”。你的标签保留，对方的标签已写入备注。</translation>
    </message>
    <message>
        <source>This file is not an NPU Lens notebook.</source>
        <translation>此文件不是 NPU Lens 的笔记本。</translation>
    </message>
    <message>
        <source>The notebook has version %1, and this program supports only version %2. It was not changed.</source>
        <translation>笔记本的版本是 %1，而本程序只支持版本 %2。文件保持原样。</translation>
    </message>
    <message>
        <source>Another program has locked the notebook.</source>
        <translation>笔记本被另一个程序锁定。</translation>
    </message>
    <message>
        <source>Ask for a new export.</source>
        <translation>请对方重新导出。</translation>
    </message>
    <message>
        <source>It was not changed. Replace it with a backup, or move it away to start a new one.</source>
        <translation>文件保持原样。请用备份替换它，或将其移走以新建笔记本。</translation>
    </message>
    <message>
        <source>%1 per token</source>
        <translation>每 Token %1</translation>
    </message>
    <message>
        <source>Same per token</source>
        <translation>每 Token 不变</translation>
    </message>
    <message>
        <source>%1, uncertain</source>
        <translation>%1，不确定</translation>
    </message>
    <message>
        <source>The value for --run. It stays the same when the run is moved or others are added.</source>
        <translation>--run 接受的值。移动运行或有新的运行到达时保持不变。</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Per step, for the whole job.</source>
        <translation>整个作业在一个 Step 中的数量。</translation>
    </message>
    <message>
        <source>For the whole job.</source>
        <translation>按整个作业计。</translation>
    </message>
    <message>
        <source>On the rank with the highest peak.</source>
        <translation>取占用最多的 Rank。</translation>
    </message>
    <message>
        <source>Ids and notes</source>
        <translation>ID 和备注</translation>
    </message>
    <message>
        <source>Runs, oldest first</source>
        <translation>各次运行，从最早的开始</translation>
    </message>
    <message>
        <source>Compared with %1: %2</source>
        <translation>相对于 %1：%2</translation>
    </message>
    <message>
        <source>Uncertain</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>Note: what you changed, and the result</source>
        <translation>备注：改了什么，效果如何</translation>
    </message>
    <message>
        <source>There is no capture here yet. New ones are listed as they arrive.</source>
        <translation>这里还没有采集数据。新到达的会自动列出。</translation>
    </message>
    <message>
        <source>This folder holds one run. If the others are beside it, go one level up.</source>
        <translation>此文件夹只有一次运行。如果其他运行与它并列，请转到上一级。</translation>
    </message>
    <message>
        <source>The previous one is %1.</source>
        <translation>上一次是 %1。</translation>
    </message>
    <message>
        <source>--pin and --unpin cannot be used together.</source>
        <translation>--pin 和 --unpin 不能同时使用。</translation>
    </message>
    <message>
        <source>Unpin the folder&apos;s baseline</source>
        <translation>取消该文件夹固定的基线</translation>
    </message>
    <message>
        <source>Export the labels, notes and pins of these runs, or of all runs without PATH</source>
        <translation>导出这些运行的标签、备注和固定状态；不指定 PATH 则导出全部</translation>
    </message>
    <message>
        <source>A run&apos;s id, label, number (1 is the newest) or part of its name</source>
        <translation>运行的 ID、标签、编号（1 为最新）或名称的一部分</translation>
    </message>
    <message>
        <source>The baseline&apos;s run; without --baseline, a run in PATH</source>
        <translation>基线的运行；不给 --baseline 则为 PATH 中的一次运行</translation>
    </message>
    <message>
        <source>Together with those, it also explains %1.</source>
        <translation>连同这些位置，它也解释了 %1。</translation>
    </message>
    <message>
        <source>A place needs an item, a line or ranks. To turn the check off, write mute: true.</source>
        <translation>位置需要 item、line 或 ranks。要关闭该检查，请写 mute: true。</translation>
    </message>
    <message>
        <source>If this is intended, write ~ instead of =.</source>
        <translation>如确有此意，请用 ~ 代替 =。</translation>
    </message>
    <message>
        <source>Conditions have no wildcards; ~ matches part of a value.</source>
        <translation>条件不支持通配符；~ 可查找值的一部分。</translation>
    </message>
    <message>
        <source>a counter&apos;s name, optionally followed by a colon and one of %1</source>
        <translation>计数器的名称，其后可加冒号和 %1 之一</translation>
    </message>
    <message>
        <source>Duration-weighted mean</source>
        <translation>按耗时加权平均</translation>
    </message>
    <message>
        <source>%1 is available once all columns of the capture have been read.</source>
        <translation>读取完采集的所有列后才能使用 %1。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is neither a key nor a column of this capture.</source>
        <translation>“%1”既不是键，也不是此采集的列。</translation>
    </message>
    <message>
        <source>The keys are %1, and the columns of the kernels command.</source>
        <translation>可用的键为 %1，以及 kernels 命令的各列。</translation>
    </message>
    <message>
        <source>A GPU trace has no counters.</source>
        <translation>GPU 的 trace 没有计数器。</translation>
    </message>
    <message>
        <source>No kernel has %1.</source>
        <translation>没有 Kernel 满足 %1。</translation>
    </message>
    <message>
        <source>The duration-weighted mean of %1 over the kernels that have it.</source>
        <translation>%1 按耗时加权的平均值，只计有该值的 Kernel。</translation>
    </message>
    <message>
        <source>The unweighted mean of %1 over the kernels that have it.</source>
        <translation>%1 的算术平均值，只计有该值的 Kernel。</translation>
    </message>
    <message>
        <source>The smallest %1 of any kernel.</source>
        <translation>各 Kernel 中最小的 %1。</translation>
    </message>
    <message>
        <source>The largest %1 of any kernel.</source>
        <translation>各 Kernel 中最大的 %1。</translation>
    </message>
    <message>
        <source>%1 is not a counter that can be summed or averaged.</source>
        <translation>%1 不是可以求和或求平均的计数器。</translation>
    </message>
    <message>
        <source>An accepted place is collapsed and does not trigger --fail-on. The check still reports all other places.</source>
        <translation>已接受的位置会被折叠，也不会触发 --fail-on。该检查仍会报告其他所有位置。</translation>
    </message>
    <message>
        <source>By saving</source>
        <translation>按可节省的时间</translation>
    </message>
    <message>
        <source>The check needs a unique id, made of letters, digits and dashes.</source>
        <translation>该检查需要一个独有的 ID，由字母、数字和连字符组成。</translation>
    </message>
    <message>
        <source>Caused by %1</source>
        <translation>由 %1 引起</translation>
    </message>
    <message>
        <source>The last change did not affect the findings.</source>
        <translation>上一次更改没有改变诊断结果。</translation>
    </message>
    <message>
        <source>Its outcome on the chosen ranks and steps.</source>
        <translation>它在所选 Rank 和 Step 上的结果。</translation>
    </message>
    <message>
        <source>The current values that decide when it fires.</source>
        <translation>当前生效的、决定它何时触发的数值。</translation>
    </message>
    <message>
        <source>Restore the thresholds</source>
        <translation>恢复阈值</translation>
    </message>
    <message>
        <source>Rules in %1 always apply, and this page saves its changes there immediately. Files that you add apply too, even after a restart.</source>
        <translation>%1 中的规则始终生效，此页面的更改会立即保存到那里。你添加的文件同样生效，重启后依然保留。</translation>
    </message>
    <message>
        <source>Severity thresholds</source>
        <translation>严重程度阈值</translation>
    </message>
    <message>
        <source>Only kernels that meet these conditions and have these words in a name, dtype, shape or stack</source>
        <translation>只包含满足这些条件，且名称、数据类型、Shape 或调用栈中含有这些词的 Kernel</translation>
    </message>
    <message>
        <source>Only kernels that meet this condition, such as type=MatMul or &quot;duration&gt;1ms&quot;</source>
        <translation>只包含满足该条件的 Kernel，例如 type=MatMul 或 &quot;duration&gt;1ms&quot;</translation>
    </message>
    <message>
        <source>Live, by module</source>
        <translation>存活内存（按模块）</translation>
    </message>
    <message>
        <source>Live, by phase</source>
        <translation>存活内存（按阶段）</translation>
    </message>
    <message>
        <source>--at and --device apply to memory snapshots, not to a profiler capture.</source>
        <translation>--at 和 --device 仅适用于内存快照，不适用于 Profiler 的采集数据。</translation>
    </message>
    <message>
        <source>Peak by phase</source>
        <translation>峰值（按阶段）</translation>
    </message>
    <message>
        <source>Peak by module</source>
        <translation>峰值（按模块）</translation>
    </message>
    <message>
        <source>Show what is live at peak memory, or why a snapshot ran out of memory</source>
        <translation>显示内存峰值时存活的内存块，或快照中内存不足的原因</translation>
    </message>
    <message>
        <source>Allocator events</source>
        <translation>分配器事件</translation>
    </message>
    <message>
        <source>Requested and reserved</source>
        <translation>申请量与保留量</translation>
    </message>
    <message>
        <source>Offset in the pool</source>
        <translation>在内存池中的偏移</translation>
    </message>
    <message>
        <source>Segments in address order. A line marks the start of each.</source>
        <translation>内存段按地址排列，竖线表示每段的起点。</translation>
    </message>
    <message>
        <source>Pool segments</source>
        <translation>内存池的内存段</translation>
    </message>
    <message>
        <source>The size that the program requested, before rounding.</source>
        <translation>程序申请的大小，不含对齐。</translation>
    </message>
    <message>
        <source>Its start address on the device.</source>
        <translation>它在设备上的起始地址。</translation>
    </message>
    <message>
        <source>The innermost frame of your Python code at the allocation or, if there is none, a library&apos;s.</source>
        <translation>分配时最内层的用户代码栈帧；若没有，则为库的栈帧。</translation>
    </message>
    <message>
        <source>The memory that the allocator took from the device.</source>
        <translation>分配器从设备取得的内存。</translation>
    </message>
    <message>
        <source>Reserved, but not allocated.</source>
        <translation>已保留但未分配的内存。</translation>
    </message>
    <message>
        <source>Largest free block</source>
        <translation>最大空闲块</translation>
    </message>
    <message>
        <source>The largest contiguous free block.</source>
        <translation>最大的一块连续空闲内存。</translation>
    </message>
    <message>
        <source>The share of free memory outside the largest free block.</source>
        <translation>空闲内存中最大空闲块以外部分的占比。</translation>
    </message>
    <message>
        <source>The handle of the stream that owns its free memory.</source>
        <translation>其空闲内存所属流的句柄。</translation>
    </message>
    <message>
        <source>Requests of up to 1 MiB use separate segments, and so do captured graphs.</source>
        <translation>不超过 1 MiB 的申请有单独的内存段，捕获的图也是如此。</translation>
    </message>
    <message>
        <source>Via</source>
        <translation>经由</translation>
    </message>
    <message>
        <source>The innermost Python frame, if it belongs to a library.</source>
        <translation>Python 的最内层栈帧（当它属于库时）。</translation>
    </message>
    <message>
        <source>Failed request</source>
        <translation>失败的申请</translation>
    </message>
    <message>
        <source>The number of segments that the allocator took from the device.</source>
        <translation>分配器从设备取得的内存段数量。</translation>
    </message>
    <message>
        <source>Live, by line</source>
        <translation>存活内存（按代码行）</translation>
    </message>
    <message>
        <source>Live, by stack</source>
        <translation>存活内存（按调用栈）</translation>
    </message>
    <message>
        <source>Out of memory on %1: %2 requested %3.</source>
        <translation>%1 内存不足：%2 申请了 %3。</translation>
    </message>
    <message>
        <source>The device&apos;s free memory was not recorded.</source>
        <translation>未记录设备当时的空闲内存。</translation>
    </message>
    <message>
        <source>The pool had %1 free of %2 reserved, and the largest free block that the request could use was %3.</source>
        <translation>内存池保留 %2，其中空闲 %1，该申请可用的最大空闲块为 %3。</translation>
    </message>
    <message>
        <source>Even without fragmentation, it would be %1 short.</source>
        <translation>即使没有碎片，也还差 %1。</translation>
    </message>
    <message>
        <source>So little was free that less fragmentation would only delay the failure.</source>
        <translation>空闲内存太少，即使减少碎片也只能推迟失败。</translation>
    </message>
    <message>
        <source>The cause is fragmentation: enough was free in total, but not in one block that the request could use. Live tensors held %1.</source>
        <translation>原因是内存碎片：空闲总量足够，但没有一块该申请可用的连续内存。存活的张量占用了 %1。</translation>
    </message>
    <message>
        <source>One free block was large enough, so either max_split_size_mb forbade splitting it, or a graph was being captured.</source>
        <translation>有一块空闲内存足够大，因此要么是 max_split_size_mb 禁止切分它，要么当时正在捕获图。</translation>
    </message>
    <message>
        <source>The cause is %1 of tensors that were deleted but still in use on another stream.</source>
        <translation>原因是有 %1 的张量已被删除，但仍被其他流使用。</translation>
    </message>
    <message>
        <source>The device had enough free memory, so either the process hit a limit or the driver refused. Live tensors held %1.</source>
        <translation>设备的空闲内存足够，因此原因是进程的内存上限，或驱动拒绝分配。存活的张量占用了 %1。</translation>
    </message>
    <message>
        <source>Keep less memory live at those lines: use a smaller micro-batch or sequence, recompute activations, shard weights and optimizer state, or delete tensors that you keep by mistake.</source>
        <translation>请减少这些代码行占用的内存：减小微批次或序列长度，重计算激活值，切分权重和优化器状态，或删除误留的张量。</translation>
    </message>
    <message>
        <source>Any device memory beyond %1 was held outside this pool, by communication buffers, the runtime or other processes.</source>
        <translation>设备上超出 %1 的内存都在此内存池之外，被通信缓冲区、运行时或其他进程占用。</translation>
    </message>
    <message>
        <source>Allocate large tensors on one stream, since streams do not share free memory.</source>
        <translation>请在同一个流上分配大张量，因为各个流的空闲内存互不共用。</translation>
    </message>
    <message>
        <source>Expandable segments are already on. Allocate long-lived tensors before short-lived ones, and pad varying shapes to a few sizes.</source>
        <translation>内存段已是可扩展的。请先分配生命周期长的张量，再分配生命周期短的，并把多变的 Shape 填充到少数几种大小。</translation>
    </message>
    <message>
        <source>Set %1, and allocate long-lived tensors before short-lived ones.</source>
        <translation>请设置 %1，并先分配生命周期长的张量，再分配生命周期短的。</translation>
    </message>
    <message>
        <source>The pool had %1 free of %2 reserved, and %3 of that was in partly used segments.</source>
        <translation>内存池保留 %2，空闲 %1，其中 %3 位于部分被占用的内存段中。</translation>
    </message>
    <message>
        <source>The history has no out-of-memory event. Failures outside this allocator are not recorded.</source>
        <translation>历史记录中没有内存不足事件；此分配器之外的失败不会留下这类事件。</translation>
    </message>
    <message>
        <source>The program kept running after this one, so it may have handled the error.</source>
        <translation>此后程序继续运行，因此它可能已处理了该错误。</translation>
    </message>
    <message>
        <source>The snapshot has no history, so its peak is unknown, and it may lack an out-of-memory event. Call _record_memory_history() before building the model.</source>
        <translation>快照没有历史记录，因此峰值未知，也可能缺少内存不足事件。请在创建模型之前调用 _record_memory_history()。</translation>
    </message>
    <message>
        <source>The history begins with %1 already allocated, so an earlier peak may have been higher.</source>
        <translation>历史记录开始时已分配了 %1，更早的峰值可能更高。</translation>
    </message>
    <message>
        <source>Blocks have no stack if none was recorded or no Python was running, as in the backward pass. Record with stacks=&quot;all&quot; to identify those.</source>
        <translation>未记录调用栈，或当时没有 Python 在运行（如反向传播）时，内存块没有调用栈；stacks=&quot;all&quot; 可以标明后者。</translation>
    </message>
    <message>
        <source>Some blocks were freed before the snapshot and may have been rounded up further, so free memory may be slightly overstated.</source>
        <translation>部分内存块在快照之前已释放，其实际大小可能更大，因此空闲内存可能略少。</translation>
    </message>
    <message>
        <source>The peak of requested memory within the history.</source>
        <translation>历史记录范围内同时申请的内存的最大值。</translation>
    </message>
    <message>
        <source>The moment to show in a memory snapshot: oom, peak, end, or an event number</source>
        <translation>内存快照中的时刻：oom、peak、end 或事件序号</translation>
    </message>
    <message>
        <source>The memory that it holds at that side&apos;s peak, averaged across ranks.</source>
        <translation>它在该侧峰值时占用的内存，取各 Rank 的平均值。</translation>
    </message>
    <message>
        <source>The memory that it allocates per step on that side, averaged across ranks.</source>
        <translation>它在该侧一个 Step 中分配的内存，取各 Rank 的平均值。</translation>
    </message>
    <message>
        <source>The numbers in the snapshots&apos; names are used as their ranks.</source>
        <translation>快照文件名中的数字被视为其 Rank。</translation>
    </message>
    <message>
        <source>This memory snapshot is not part of the run that is shown.</source>
        <translation>此内存快照不属于当前显示的运行。</translation>
    </message>
    <message>
        <source>This pickle is not a memory snapshot.</source>
        <translation>此 pickle 不是内存快照。</translation>
    </message>
    <message>
        <source>The snapshot has no segments and no events.</source>
        <translation>快照中既没有内存段，也没有事件。</translation>
    </message>
    <message>
        <source>The file has more data after its first pickle, which was not read.</source>
        <translation>文件在第一个 pickle 之后还有内容，这部分未被读取。</translation>
    </message>
    <message>
        <source>Events that contradict the snapshot&apos;s final state: %1. Figures for earlier moments, including the peak, may be wrong.</source>
        <translation>与快照最终状态不符的事件：%1。较早时刻的数字（包括峰值）可能有误。</translation>
    </message>
    <message>
        <source>This is not a pickle of protocol 2 to 5.</source>
        <translation>这不是协议 2 到 5 的 pickle。</translation>
    </message>
    <message>
        <source>The pickle is truncated, perhaps because its process was killed while writing it.</source>
        <translation>pickle 不完整，可能是进程在写入时被终止。</translation>
    </message>
    <message>
        <source>A string or number in the pickle is larger than %1 MB.</source>
        <translation>pickle 中有文本或数字大于 %1 MB。</translation>
    </message>
    <message>
        <source>With its references expanded, the pickle has more than 2,000 values per byte.</source>
        <translation>展开引用之后，pickle 的每个字节对应超过 2,000 个值。</translation>
    </message>
    <message>
        <source>A list or dict in the pickle contains itself.</source>
        <translation>pickle 中有列表或字典包含其自身。</translation>
    </message>
    <message>
        <source>A memory snapshot has no kernels or steps, so only the Memory page and the memory command have results.</source>
        <translation>内存快照没有 Kernel 和 Step，因此只有“内存”页面和 memory 命令有结果。</translation>
    </message>
    <message>
        <source>CANN modules</source>
        <translation>CANN 的模块</translation>
    </message>
    <message>
        <source>Calls are per mean pass of their phase, counting only the pass sizes that both sides have.</source>
        <translation>各调用按其阶段的平均轮次给出，只计两侧都有的规模。</translation>
    </message>
    <message>
        <source>Kernels grouped by rank, stage or step mix all kinds of passes.</source>
        <translation>按 Rank、Stage 或 Step 分组的 Kernel 混合了各种轮次。</translation>
    </message>
    <message>
        <source>Time by call duration</source>
        <translation>按单次调用时长划分的耗时</translation>
    </message>
    <message>
        <source>Points to</source>
        <translation>问题所在</translation>
    </message>
    <message>
        <source>The ranks, links, kernels or functions by which findings are matched between the two sides.</source>
        <translation>用来匹配两侧诊断结果的 Rank、链路、Kernel 或函数。</translation>
    </message>
    <message>
        <source>The gain per step that the baseline&apos;s finding predicted for this fix.</source>
        <translation>基线的诊断结果预测这项修复在每个 Step 中的收益。</translation>
    </message>
    <message>
        <source>Actual gain</source>
        <translation>实际收益</translation>
    </message>
    <message>
        <source>How much shorter the step became, from all changes together.</source>
        <translation>所有改动合在一起使 Step 缩短了多少。</translation>
    </message>
    <message>
        <source>The step got %1 shorter.</source>
        <translation>Step 实际缩短了 %1。</translation>
    </message>
    <message>
        <source>The step did not get shorter.</source>
        <translation>Step 未见缩短。</translation>
    </message>
    <message>
        <source>Other findings were fixed too.</source>
        <translation>另有诊断结果也已修复。</translation>
    </message>
    <message>
        <source>Largest changes at equal tokens</source>
        <translation>相同 Token 数下的最大变化</translation>
    </message>
    <message>
        <source>%1: no passes match, and a token takes %2 in the baseline and %3 in the candidate.</source>
        <translation>%1：没有可对应的同类轮次；每个 Token 在基线中耗时 %2，在候选中耗时 %3。</translation>
    </message>
    <message>
        <source>Tokens per step</source>
        <translation>每 Step 的 Token 数</translation>
    </message>
    <message>
        <source>Tokens per step on one rank</source>
        <translation>单个 Rank 每 Step 的 Token 数</translation>
    </message>
    <message>
        <source>Device type</source>
        <translation>设备类型</translation>
    </message>
    <message>
        <source>The set-up differs, so the verdict uses time per token and device, which the profiler&apos;s settings alone can change: %1.</source>
        <translation>两侧配置不同，因此按每 Token 每设备的耗时评判，而仅采集设置的差异就可能改变该耗时：%1。</translation>
    </message>
    <message>
        <source>The set-up differs, so the verdict uses time per token and device: %1.</source>
        <translation>两侧配置不同，因此按每 Token 每设备的耗时评判：%1。</translation>
    </message>
    <message>
        <source>Only one side records these, so they may differ too: %1.</source>
        <translation>以下各项只有一侧有记录，因此也可能不同：%1。</translation>
    </message>
    <message>
        <source>Mean pass</source>
        <translation>平均轮次</translation>
    </message>
    <message>
        <source>Change in step time at equal tokens</source>
        <translation>相同 Token 数下 Step 耗时的变化</translation>
    </message>
    <message>
        <source>Random variation exceeds this only 1 % of the time, judging by the spread from step to step.</source>
        <translation>根据 Step 间的波动估计，随机变化超过此值的概率只有 1%。</translation>
    </message>
    <message>
        <source>Whether the change is too small to tell from noise.</source>
        <translation>变化是否小到无法与噪声区分。</translation>
    </message>
    <message>
        <source>The baseline&apos;s time, scaled to the candidate&apos;s tokens per device.</source>
        <translation>基线的耗时，按候选每个设备处理的 Token 数等比例折算。</translation>
    </message>
    <message>
        <source>Each side has only one measurement, so part of that may be noise.</source>
        <translation>两侧各只有一次测量，因此其中一部分可能是噪声。</translation>
    </message>
    <message>
        <source>A longer capture would resolve smaller changes.</source>
        <translation>采集更长时间可以看出更小的变化。</translation>
    </message>
    <message>
        <source>The given tokens are not used, since there are no comparable steps.</source>
        <translation>没有可比较的同类 Step，因此未使用给定的 Token 数。</translation>
    </message>
    <message>
        <source>The steps may differ in their work, but one side has no token count for the whole job. Give --tokens to compare time per token.</source>
        <translation>两侧 Step 的工作量可能不同，但有一侧缺少整个作业的 Token 数。请用 --tokens 给出，以便比较每 Token 的耗时。</translation>
    </message>
    <message>
        <source>One side does not record its number of devices, so both are assumed to have %1.</source>
        <translation>有一侧无法得知设备数，因此两侧都按 %1 个计算。</translation>
    </message>
    <message>
        <source>Replicas that were not captured are assumed to have the mean tokens of the others.</source>
        <translation>未采集的副本按其余副本的平均 Token 数计算。</translation>
    </message>
    <message>
        <source>for models of different sizes</source>
        <translation>两侧模型规模不同</translation>
    </message>
    <message>
        <source>Kernels on the critical path have no stacks. Capture with with_stack=True.</source>
        <translation>关键路径上的 Kernel 没有调用栈。请使用 with_stack=True 采集。</translation>
    </message>
    <message>
        <source>No model layers were found on the critical path.</source>
        <translation>关键路径上没有识别出模型层。</translation>
    </message>
    <message>
        <source>with different profiler settings</source>
        <translation>两侧采集设置不同</translation>
    </message>
    <message>
        <source>Baseline tokens per step</source>
        <translation>基线每 Step 的 Token 数</translation>
    </message>
    <message>
        <source>Candidate tokens per step</source>
        <translation>候选每 Step 的 Token 数</translation>
    </message>
    <message>
        <source>For the whole job. Leave it empty to use the capture&apos;s count.</source>
        <translation>指整个作业。留空则取自采集数据。</translation>
    </message>
    <message>
        <source>Tokens per step for the whole job: one number for both sides, or the baseline&apos;s and the candidate&apos;s</source>
        <translation>整个作业每 Step 的 Token 数：两侧共用一个值，或分别给出基线和候选的值</translation>
    </message>
    <message>
        <source>The ranks&apos; clocks are aligned, with offsets estimated from when their communication ends.</source>
        <translation>各 Rank 已对齐到同一时钟，偏移由通信的结束时刻估算。</translation>
    </message>
    <message>
        <source>This trace is not from an NPU or GPU profiler, so only the window&apos;s timeline can show it.</source>
        <translation>此 trace 不是 NPU 或 GPU 的 Profiler 写出的，只能在窗口的时间线中查看。</translation>
    </message>
    <message>
        <source>The file holds kinds of data that no total includes: %1.</source>
        <translation>文件中有不计入任何合计的数据种类：%1。</translation>
    </message>
    <message>
        <source>This trace is an exported excerpt. Kernels at its edges are truncated, and it has no steps, shapes or communication tables.</source>
        <translation>此 trace 是导出的片段。两端的 Kernel 已被截断，且不含 Step、Shape 和通信表。</translation>
    </message>
    <message>
        <source>For the job&apos;s figures, open the capture that it came from.</source>
        <translation>如需整个作业的数据，请打开它所来自的采集。</translation>
    </message>
    <message>
        <source>Right-click a lane&apos;s title to hide, pin or move it.</source>
        <translation>右键点击泳道标题可隐藏、置顶或移动泳道。</translation>
    </message>
    <message>
        <source>Press B or double-click the ruler to set a flag.</source>
        <translation>按 B 或双击标尺可插入旗标。</translation>
    </message>
    <message>
        <source>Events that cross an edge count only with the part inside.</source>
        <translation>跨越边界的事件只计区间内的部分。</translation>
    </message>
    <message>
        <source>Exposed is the communication that no compute overlaps.</source>
        <translation>未掩盖指没有被计算掩盖的通信。</translation>
    </message>
    <message>
        <source>Timeline: Ctrl+Up and Ctrl+Down choose a lane, and with Shift they move it. H hides it, and U shows the hidden ones. B sets a flag, and [ and ] jump between flags.</source>
        <translation>时间线：Ctrl 加上下方向键选择泳道，再加 Shift 可移动它。H 隐藏泳道，U 显示已隐藏的泳道。B 插入旗标，方括号键在旗标之间跳转。</translation>
    </message>
    <message>
        <source>Export a time range of some ranks as a small trace for Perfetto</source>
        <translation>将部分 Rank 的一个区间写成 Perfetto 可打开的小型 trace</translation>
    </message>
    <message>
        <source>Where the range ends</source>
        <translation>区间的终点</translation>
    </message>
    <message>
        <source>The nodes of these tasks wrote nothing: %1.</source>
        <translation>以下任务所在的节点没有写出任何内容：%1。</translation>
    </message>
    <message>
        <source>This digest does not match the files that the index lists for its rank.</source>
        <translation>此摘要文件与索引中该 Rank 的文件不符。</translation>
    </message>
    <message>
        <source>A digest does not hold the host&apos;s raw events, and the original files of rank %1 are unavailable or have changed.</source>
        <translation>摘要文件不含 Host 的原始事件，而 Rank %1 的原始文件无法访问或已改变。</translation>
    </message>
    <message>
        <source>This folder holds the digests of another run, from %1.</source>
        <translation>这里已有另一次运行的摘要文件，来自 %1。</translation>
    </message>
    <message>
        <source>The size of the original files.</source>
        <translation>原始文件的大小。</translation>
    </message>
    <message>
        <source>The digests in %1 are not complete. Valid digests: %2.</source>
        <translation>%1 中的摘要文件不完整。完好的摘要文件：%2 个。</translation>
    </message>
    <message>
        <source>%1 does not give this task&apos;s shard and the number of shards.</source>
        <translation>无法从 %1 得知任务总数以及本任务的分片。</translation>
    </message>
    <message>
        <source>Give the number of tasks with --shards N, or the shard itself with --shard I/N.</source>
        <translation>请用 --shards N 指定任务数，或用 --shard I/N 直接指定分片。</translation>
    </message>
    <message>
        <source>sbatch returned no job id.</source>
        <translation>sbatch 没有返回作业号。</translation>
    </message>
    <message>
        <source>Store each rank&apos;s data in a small file that opens anywhere</source>
        <translation>把每个 Rank 的数据存为一个可在任何地方打开的小文件</translation>
    </message>
    <message>
        <source>Process only shard I of N, from 0; by default taken from Slurm, Open MPI or Kubernetes</source>
        <translation>只处理 N 个分片中的第 I 个（从 0 起）；默认取自 Slurm、Open MPI 或 Kubernetes</translation>
    </message>
    <message>
        <source>The number of tasks, if the environment gives only an index</source>
        <translation>任务总数，用于环境变量只给出序号的情况</translation>
    </message>
    <message>
        <source>PATH is on each node&apos;s local disk, with one task per node</source>
        <translation>PATH 位于各节点的本地磁盘，每个节点一个任务</translation>
    </message>
    <message>
        <source>Submit N tasks and a report job to Slurm. Further options go to sbatch</source>
        <translation>向 Slurm 提交 N 个任务和一个报告作业。其余选项传给 sbatch</translation>
    </message>
    <message>
        <source>With --slurm, exit as soon as the jobs are submitted</source>
        <translation>与 --slurm 同用：提交作业后立即退出</translation>
    </message>
    <message>
        <source>Digests hold every rank and step. Choose among them when you open the digests.</source>
        <translation>摘要文件包含所有 Rank 和 Step。请在打开时再选择。</translation>
    </message>
    <message>
        <source>--slurm assigns the shards and checks the digests by itself.</source>
        <translation>--slurm 会自行分配分片并检查摘要文件。</translation>
    </message>
    <message>
        <source>Submitted job %1 with %2 tasks, and job %3 for the report. They keep running if you stop this command. Their logs are in %4.</source>
        <translation>已提交含 %2 个任务的作业 %1，以及生成报告的作业 %3。停止本命令不会中止它们。日志位于 %4。</translation>
    </message>
    <message>
        <source>Tasks finished: %1 of %2</source>
        <translation>已结束的任务：%1/%2</translation>
    </message>
    <message>
        <source>Words that a row must contain, or conditions such as rank=3 and total&gt;1ms</source>
        <translation>行中须包含的词，或 rank=3、total&gt;1ms 这样的条件</translation>
    </message>
    <message>
        <source>On the device: %1, %2 in total.</source>
        <translation>设备上 %1 个，合计 %2。</translation>
    </message>
    <message>
        <source>On the host: %1, %2 in total.</source>
        <translation>Host 上 %1 个，合计 %2。</translation>
    </message>
    <message>
        <source>Time spans: %1, %2 in total.</source>
        <translation>时间段 %1 个，合计 %2。</translation>
    </message>
    <message>
        <source>Only the longest of %1 spans are marked.</source>
        <translation>%1 个时间段中只标出了最长的一部分。</translation>
    </message>
    <message>
        <source>Found: %1. Merged events count as one, and only the longest of them is searched.</source>
        <translation>找到 %1 个。合并的事件计为一个，搜索只匹配其中最长的事件。</translation>
    </message>
    <message>
        <source>It has no specific moment, so its ranks are marked.</source>
        <translation>它没有具体的发生时刻，因此标出的是相关的 Rank。</translation>
    </message>
    <message>
        <source>Short events are merged here to keep the file small. The details are those of the longest.</source>
        <translation>为控制文件大小，此处合并了多个短事件。以下是其中最长事件的详情。</translation>
    </message>
    <message>
        <source>Excluding gaps</source>
        <translation>不含间隙</translation>
    </message>
    <message>
        <source>%1; rank %2 arrived last</source>
        <translation>%1；Rank %2 最后到达</translation>
    </message>
    <message>
        <source>Drag to pan, and Shift+drag to measure. Ctrl+wheel or pinch to zoom. Double-click to fit an event.</source>
        <translation>拖动可平移，按住 Shift 拖动可测量。Ctrl 加滚轮或双指可缩放。双击可放大到该事件。</translation>
    </message>
    <message>
        <source>If the page may run scripts, this timeline can zoom, search and show event names.</source>
        <translation>在允许页面运行脚本的浏览器中，此时间线可以缩放、搜索并显示事件名称。</translation>
    </message>
    <message>
        <source>The timeline merges device events that lie within %1.</source>
        <translation>时间线合并了设备上位于 %1 之内的事件。</translation>
    </message>
    <message>
        <source>The timeline merges host events that lie within %1.</source>
        <translation>时间线合并了 Host 上位于 %1 之内的事件。</translation>
    </message>
    <message>
        <source>To merge fewer, choose fewer ranks or allow a larger file with --max-mb.</source>
        <translation>减少 Rank，或用 --max-mb 允许更大的文件，可保留更多单独的事件。</translation>
    </message>
    <message>
        <source>Host to device</source>
        <translation>Host 到设备</translation>
    </message>
    <message>
        <source>Device to host</source>
        <translation>设备到 Host</translation>
    </message>
    <message>
        <source>Kernel totals cover only %1 of %2 ranks.</source>
        <translation>Kernel 的合计只涵盖 %2 个 Rank 中的 %1 个。</translation>
    </message>
    <message>
        <source>A workbook cannot include a baseline, notes, a choice of findings, a second language or a timeline.</source>
        <translation>工作簿不支持基线、备注、挑选诊断结果、第二种语言和时间线。</translation>
    </message>
    <message>
        <source>No kernels were recorded, so a gap here is not necessarily idle time.</source>
        <translation>未记录 Kernel，因此这里的空白不一定是空闲。</translation>
    </message>
    <message>
        <source>An earlier profile to compare with</source>
        <translation>用于对比的较早的性能数据</translation>
    </message>
    <message>
        <source>A note on this run</source>
        <translation>本次运行的备注</translation>
    </message>
    <message>
        <source>A note on the baseline</source>
        <translation>基线的备注</translation>
    </message>
    <message>
        <source>Include English and Chinese, with a switch</source>
        <translation>同时包含英文和中文，可切换</translation>
    </message>
    <message>
        <source>The ranks for the timeline; by default the most relevant</source>
        <translation>时间线显示的 Rank；默认选最能说明问题的几个</translation>
    </message>
    <message>
        <source>The step for the timeline; by default a typical one</source>
        <translation>时间线显示的 Step；默认选一个典型的 Step</translation>
    </message>
    <message>
        <source>a step number</source>
        <translation>Step 的编号</translation>
    </message>
    <message>
        <source>The report&apos;s size limit in MB; by default 10</source>
        <translation>报告的大小上限（MB）；默认为 10</translation>
    </message>
    <message>
        <source>What it does, in terms that apply to both HCCL and NCCL.</source>
        <translation>通信的种类，对 HCCL 和 NCCL 都适用。</translation>
    </message>
    <message>
        <source>The time until the last member arrived. Unknown if members were not captured and no transit time was recorded.</source>
        <translation>等到最后一个成员到达的时间。若有成员未被采集且没有记录传输时间，则未知。</translation>
    </message>
    <message>
        <source>The bytes that the rank sent or fetched over its links.</source>
        <translation>该 Rank 经链路发送或读取的数据量。</translation>
    </message>
    <message>
        <source>An id that one operator shares across all its ranks.</source>
        <translation>同一个通信算子在各 Rank 上的编号相同。</translation>
    </message>
    <message>
        <source>The kernel&apos;s number in the whole job. A row with this column links to the timeline.</source>
        <translation>Kernel 在整个作业中的编号。含有此列的行可以跳转到时间线。</translation>
    </message>
    <message>
        <source>Its nesting depth among events of the same kind on its thread, from 0.</source>
        <translation>在本线程同类事件中的层级，从 0 开始。</translation>
    </message>
    <message>
        <source>Its duration, excluding nested events of the same kind.</source>
        <translation>扣除内部同类事件后的耗时。</translation>
    </message>
    <message>
        <source>The device queue. A blocking CANN copy has none.</source>
        <translation>设备上的队列。CANN 的阻塞式拷贝没有队列。</translation>
    </message>
    <message>
        <source>Add this to the rank&apos;s times to align them with the ranks that it communicates with.</source>
        <translation>把该 Rank 的时间加上此值，即可与同它通信的 Rank 对齐到同一时钟。</translation>
    </message>
    <message>
        <source>The inputs, then -&gt;, then the outputs.</source>
        <translation>格式为：输入 -&gt; 输出。</translation>
    </message>
    <message>
        <source>When the framework dispatched it, on the rank&apos;s own clock.</source>
        <translation>框架分发它的时刻，按该 Rank 自己的时钟。</translation>
    </message>
    <message>
        <source>These ranks record only totals by type, so counts and sums are valid, but single durations, medians and percentiles are not: %1.</source>
        <translation>这些 Rank 只记录了各类型的总量，因此次数和总和有效，而单次耗时、中位数和百分位数无效：%1。</translation>
    </message>
    <message>
        <source>Its memory data is in the tables whose names begin with memory_.</source>
        <translation>它记录的内存数据在名称以 memory_ 开头的各表中。</translation>
    </message>
    <message>
        <source>The moment from which these figures apply, until the next row.</source>
        <translation>这些数值开始生效的时刻，持续到下一行。</translation>
    </message>
    <message>
        <source>The memory that tensors hold.</source>
        <translation>张量占用的内存。</translation>
    </message>
    <message>
        <source>The memory that has been taken from the device.</source>
        <translation>已从设备申请的内存。</translation>
    </message>
    <message>
        <source>The memory that tensors hold, plus what was released but is still in use on a stream.</source>
        <translation>张量占用的内存，加上已释放但仍被流使用的部分。</translation>
    </message>
    <message>
        <source>Each memory copy and memset.</source>
        <translation>每次内存拷贝和 memset。</translation>
    </message>
    <message>
        <source>median and percentile take numbers, but were given text.</source>
        <translation>median 和 percentile 只接受数值，却收到了文本。</translation>
    </message>
    <message>
        <source>The query is not text.</source>
        <translation>查询不是文本。</translation>
    </message>
    <message>
        <source>Backward usually takes twice as long as forward. If vector kernels take nearly as long as the matmuls, look for fusion.</source>
        <translation>反向耗时通常是前向的两倍。若 Vector Kernel 的耗时与矩阵乘相当，应考虑融合。</translation>
    </message>
    <message>
        <source>Matmul shapes that lose the most time against peak</source>
        <translation>相对峰值损失最大的矩阵乘 Shape</translation>
    </message>
    <message>
        <source>Low utilisation on a large shape points to its alignment or layout. On a small one, try a larger micro-batch or less tensor parallelism.</source>
        <translation>大 Shape 的利用率低，多与对齐或数据排布有关；小 Shape 则可尝试增大微批次或减小张量并行度。</translation>
    </message>
    <message>
        <source>Identical layers should take the same time. A slower one has other shapes, more tokens for its experts, or recomputation.</source>
        <translation>结构相同的层耗时应当相同。否则该层的 Shape 不同、专家分到的 Token 更多，或做了重计算。</translation>
    </message>
    <message>
        <source>The same work took longer here, for example because communication competed for memory bandwidth or the clock dropped. A row links to the timeline.</source>
        <translation>同样的计算在这里用时更长，例如通信争用内存带宽或发生降频。点击一行可跳转到时间线。</translation>
    </message>
    <message>
        <source>Launching such a kernel takes the host about as long as the kernel runs. Many of them in one place are worth a fused operator or a graph.</source>
        <translation>Host 每次下发的开销与这类 Kernel 的运行时间相当，因此同一处有很多时，值得改用融合算子或图模式。</translation>
    </message>
    <message>
        <source>The device was idle until this kernel. Its line shows where the host was late. A row links to the timeline.</source>
        <translation>此 Kernel 之前设备处于空闲，其代码行就是 Host 下发不及时的位置。点击一行可跳转到时间线。</translation>
    </message>
    <message>
        <source>Communication by role, with waiting and bandwidth</source>
        <translation>各并行方式的通信、等待和带宽</translation>
    </message>
    <message>
        <source>To cut waiting, balance the ranks. To speed up transfers, use larger messages or better links.</source>
        <translation>等待要靠均衡各 Rank 的负载来解决，传输慢则要靠更大的消息或更好的链路。</translation>
    </message>
    <message>
        <source>In a tp or dp group, a single rank at the top is a straggler. In pp, the top rank is on the heaviest stage.</source>
        <translation>在 tp 或 dp 组中独居首位的 Rank 是慢卡；在 pp 中居首的则是负载最重的 Stage。</translation>
    </message>
    <message>
        <source>If the host takes longer than the device, the job is host-bound unless work is queued ahead. Calls such as aten::item only wait for the device.</source>
        <translation>Host 比设备用时更长时，除非已有任务排队，否则就是 Host 瓶颈。aten::item 之类的调用只是在等待设备。</translation>
    </message>
    <message>
        <source>%1 is a column of %2, which cannot be referred to by that name here.</source>
        <translation>%1 是 %2 的列，但此处不能用这个名称引用该表。</translation>
    </message>
    <message>
        <source>Put strings in single quotes.</source>
        <translation>字符串应使用单引号。</translation>
    </message>
    <message>
        <source>The table %1 has no rows for these ranks, whose captures lack the data: %2.</source>
        <translation>表 %1 不含以下 Rank，因为它们的采集数据缺少这部分内容：%2。</translation>
    </message>
    <message>
        <source>This capture has no data for the table %1.</source>
        <translation>此采集数据无法提供表 %1。</translation>
    </message>
    <message>
        <source>The column to plot</source>
        <translation>要绘制的列</translation>
    </message>
    <message>
        <source>The x axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>By %1</source>
        <translation>以 %1 为横轴</translation>
    </message>
    <message>
        <source>Click a row to show it in the timeline.</source>
        <translation>点击一行可在时间线中查看。</translation>
    </message>
    <message>
        <source>The kernels table lacks the capture&apos;s counters.</source>
        <translation>表 kernels 缺少采集数据中的计数器。</translation>
    </message>
    <message>
        <source>Query kernels, communication, the host or any analysis in SQL</source>
        <translation>用 SQL 查询 Kernel、通信、Host 或任何分析的结果</translation>
    </message>
    <message>
        <source>--file cannot be used with QUERY or --schema.</source>
        <translation>--file 不能与 QUERY 或 --schema 同时使用。</translation>
    </message>
    <message>
        <source>List the tables, or explain a table&apos;s columns if QUERY is its name</source>
        <translation>列出所有表；若 QUERY 为表名，则说明该表的各列</translation>
    </message>
    <message>
        <source>Print example queries</source>
        <translation>输出查询示例</translation>
    </message>
    <message>
        <source>Stop the query when it uses N MB; by default %1</source>
        <translation>查询的内存占用达到 N MB 时停止；默认为 %1</translation>
    </message>
    <message>
        <source>These digests come from runs that ended more than an hour apart.</source>
        <translation>这些摘要文件来自结束时间相差超过一小时的不同运行。</translation>
    </message>
    <message>
        <source>This was shard %1/%2. Ranks left to other tasks: %3.</source>
        <translation>本次处理的是分片 %1/%2。留给其他任务的 Rank 数：%3。</translation>
    </message>
    <message>
        <source>The digests in %1 are valid, but part of their capture could not be read. Ranks: %2.</source>
        <translation>%1 中的摘要文件完好，但其采集数据有一部分无法读取。Rank 数：%2。</translation>
    </message>
    <message>
        <source>Compared with the job&apos;s runs since the last real change. If token counts differ, time per token and device is compared.</source>
        <translation>相对于同一作业自上次真实变化以来的各次运行。Token 数不同时，比较每 Token 每设备的时间。</translation>
    </message>
    <message>
        <source>Click a row to show it in the timeline, if its columns match only one place.</source>
        <translation>若某行的各列只对应一个位置，点击该行即可在时间线中查看。</translation>
    </message>
    <message>
        <source>Only the first %1 findings link to the timeline. --finding chooses others.</source>
        <translation>只有前 %1 条诊断结果可跳转到时间线。可用 --finding 选择其他结果。</translation>
    </message>
    <message>
        <source>At equal tokens per device, a step takes %1 longer.</source>
        <translation>每卡 Token 数相同时，每个 Step 多用 %1。</translation>
    </message>
    <message>
        <source>At equal tokens per device, a step takes %1 less.</source>
        <translation>每卡 Token 数相同时，每个 Step 少用 %1。</translation>
    </message>
    <message>
        <source>At equal tokens per device, a step takes as long as before.</source>
        <translation>每卡 Token 数相同时，Step 耗时不变。</translation>
    </message>
    <message>
        <source>Derived from</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Host side</source>
        <translation>Host 侧</translation>
    </message>
    <message>
        <source>Go forward</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>The job is %1: devices idle after each synchronisation.</source>
        <translation>%1：每次同步之后，设备都没有任务可执行。</translation>
    </message>
    <message>
        <source>A mixed prefill and decode pass takes %1.</source>
        <translation>一轮 Prefill 与 Decode 混合的推理耗时 %1。</translation>
    </message>
    <message>
        <source>The capture has no steps, and takes %1 in total.</source>
        <translation>这次采集没有 Step，总耗时 %1。</translation>
    </message>
    <message>
        <source>The time of a step is unknown, and the kernels take %1 in total.</source>
        <translation>Step 耗时未知，Kernel 总耗时 %1。</translation>
    </message>
    <message>
        <source>The 16-bit peak is %1/s.</source>
        <translation>16 位峰值算力为 %1/s。</translation>
    </message>
    <message>
        <source>Its kernels move %1 per pass, at %2.</source>
        <translation>每轮推理中 Kernel 读写 %1，速率为 %2。</translation>
    </message>
    <message>
        <source>The time of its compute kernels in a step, averaged across ranks.</source>
        <translation>其计算 Kernel 在一个 Step 中的耗时，取各 Rank 的平均值。</translation>
    </message>
    <message>
        <source>Its time in a mean step.</source>
        <translation>每 Step 的平均耗时。</translation>
    </message>
    <message>
        <source>other types</source>
        <translation>其他类型</translation>
    </message>
    <message>
        <source>These ranks and steps have no MSTX ranges.</source>
        <translation>这些 Rank 和 Step 中没有 MSTX 区间。</translation>
    </message>
    <message>
        <source>To time your own code, wrap it in mstx.range_start and range_end, and capture with mstx=True.</source>
        <translation>要为自己的代码计时，请用 mstx.range_start 和 range_end 包住它，并以 mstx=True 采集。</translation>
    </message>
    <message>
        <source>For the kernel time of record_function ranges, group the operators by range (ops --by range).</source>
        <translation>要查看 record_function 区间的 Kernel 耗时，请按区间对算子分组（ops --by range）。</translation>
    </message>
    <message>
        <source>List the time of MSTX ranges, by name and rank</source>
        <translation>按名称和 Rank 列出 MSTX 区间的耗时</translation>
    </message>
    <message>
        <source>Efficiency by rank</source>
        <translation>各 Rank 的效率</translation>
    </message>
    <message>
        <source>Waterfall by rank</source>
        <translation>各 Rank 的耗时分解</translation>
    </message>
    <message>
        <source>Total sums the ranks and steps of a row, and Per step is their mean.</source>
        <translation>总耗时是该行各 Rank 和 Step 之和，每 Step 耗时是它们的平均值。</translation>
    </message>
    <message>
        <source>Matmuls</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>The capture ends in the middle of step %1, so that is not counted as a step. Its kernels count in totals, but not in times per step.</source>
        <translation>采集在 Step %1 中途结束，因此不把它算作一个 Step。它的 Kernel 计入总耗时，但不计入每 Step 耗时。</translation>
    </message>
    <message>
        <source>If the capture should have all of it, check that the files were copied whole.</source>
        <translation>如果这个 Step 本应是完整的，请检查文件是否复制完整。</translation>
    </message>
    <message>
        <source>the symbolic link is broken</source>
        <translation>符号链接的目标不存在</translation>
    </message>
    <message>
        <source>Choose a folder that is writable and has free space.</source>
        <translation>请选择可写且有剩余空间的文件夹。</translation>
    </message>
    <message>
        <source>If it has neither, capture again.</source>
        <translation>如果其中两者都没有，请重新采集。</translation>
    </message>
    <message>
        <source>Kernels replayed from a graph show the replay call, unless a capture of that graph gives their own lines.</source>
        <translation>图重放的 Kernel 显示的是重放调用；若提供了该图的捕获数据，则显示它们各自的代码行。</translation>
    </message>
    <message>
        <source>The capture leaves much open: the result is at most %1.</source>
        <translation>这次采集留下的不确定性较大：结果至多为 %1。</translation>
    </message>
    <message>
        <source>A rank that was not captured may be slower.</source>
        <translation>未采集的 Rank 可能更慢。</translation>
    </message>
    <message>
        <source>%1 in total</source>
        <translation>共 %1</translation>
    </message>
    <message>
        <source>There is only one rank. Open the folder that holds the traces of all ranks.</source>
        <translation>只有一个 Rank。请打开包含所有 Rank 的 trace 的文件夹。</translation>
    </message>
    <message>
        <source>To export the totals, give --table runtime.</source>
        <translation>要导出这些汇总值，请加上 --table runtime。</translation>
    </message>
    <message>
        <source>There is one rank and no communication file. Open the folder that holds all the ranks, and capture with profiler_level=Level1.</source>
        <translation>只有一个 Rank，且没有通信文件。请打开包含所有 Rank 的文件夹，并以 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>%1 → %2, a change of %3.</source>
        <translation>%1 → %2，变化 %3。</translation>
    </message>
    <message>
        <source>The replay differs by %1 from the measured %2.</source>
        <translation>回放与实测的 %2 相差 %1。</translation>
    </message>
</context>
</TS>

#include "app/cli/analysis_command.h"
#include "core/base/append.h"
#include "core/query/counter_column.h"
#include "core/query/kernel_query.h"

namespace npulens {

void declareParameter(const Options& options, const Parameter& parameter, Arguments& arguments) {
    using Kind = Parameter::Kind;
    const QByteArray name = "--" + parameter.name.toUtf8();
    const auto take = [parameter, &arguments](const QString& value) { arguments.set(parameter, value); };
    if (parameter.kind == Kind::Flag)
        options.flag(name, parameter.help, [take] { take({}); });
    else if (parameter.kind == Kind::List)
        options.repeatable(name, qPrintable(parameter.valueName), parameter.help, take);
    else
        options.value(name,
                      parameter.kind == Kind::Choice  ? parameter.choices.join('|')
                      : parameter.kind == Kind::Count ? "N"
                      : parameter.kind == Kind::Keys  ? "KEYS"
                                                      : parameter.valueName,
                      parameter.help, take);
}

void AnalysisCommand::declare(const Options& options) {
    options.profile("PATH", m_open);
    m_output.declareFile(options);
    m_output.declareFormat(options);
    m_output.declareTable(options);
    options.openOptions(m_open);
    for (const Parameter& parameter : m_analysis.parameters)
        declareParameter(options, parameter, m_arguments);
    if (m_analysis.scope == Analysis::Scope::Kernels)
        declareKernelFilter(options);
}

void AnalysisCommand::declareKernelFilter(const Options& options) {
    options.repeatable("--core", "CORE", Text::tr("Only kernels on these cores, such as AI_CPU"),
                       [this](const QString& text) {
                           for (const QString& core : text.split(','))
                               m_filter.cores.insert(canonicalCore(core.toStdString()));
                       });
    options.value(
        "--search", "WORDS",
        Text::tr("Only kernels that meet these conditions and have these words in a name, dtype, shape or stack"),
        [this](const QString& text) { m_filter.text = text; });
    options.repeatable("--where", "CONDITION",
                       Text::tr("Only kernels that meet this condition, such as type=MatMul or \"duration>1ms\""),
                       [this](const QString& text) { append(m_filter.conditions, Condition::parseAll(text)); });
}

ExitStatus AnalysisCommand::run() {
    const std::vector<Condition> conditions = possibleConditions(m_filter);
    m_open.load.withAllColumns =
        m_analysis.needsAllColumns || needsAllColumns(conditions) ||
        std::ranges::any_of(CounterColumn::parse(m_arguments.texts("counter")),
                            [](const CounterColumn& column) { return needsAllColumns(column.counter); });
    std::vector<GroupKey> keys;
    for (const QString& name : m_arguments.texts("by").join(',').split(','))
        if (const auto key = parseGroupKey(name))
            keys.push_back(*key);
    for (const Condition& condition : conditions)
        keys.push_back(condition.key);
    const bool readsAll = m_analysis.scope == Analysis::Scope::Job || std::ranges::any_of(keys, needsAllRanks);
    Context context = open(readsAll ? Reading::AllRanks : Reading::ChosenRanks, m_filter);
    context.arguments = m_arguments;
    Result result = runAnalysis(m_analysis, context);
    printDiagnostics(std::span(result.diagnostics).subspan(context.profile().diagnostics.size()), m_language);
    if (result.sections.empty())
        throw Error("not-run", context.profile().path, Text::tr("%1 could not run.").arg(m_analysis.id), result.notice);
    if (!result.notice.isEmpty())
        printDiagnostic({.cause = result.notice}, Text::tr("note"), m_language);
    complete(context, result);
    if (m_output.format() == Format::Html)
        result.listNotices();
    m_output.write(result);
    return conclude(context);
}

} // namespace npulens

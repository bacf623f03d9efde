#include "app/cli/commands.h"

#include "app/cli/examples.h"
#include "app/cli/junit_file.h"
#include "app/cli/output.h"
#include "app/cli/regression_commands.h"
#include "app/stop_signals.h"

#include <QCoreApplication>

namespace npulens {
namespace {

std::vector<GroupKey> parseKeys(const QString& text) {
    QStringList names;
    for (const GroupKey key : allGroupKeys)
        names << keyName(key);
    std::vector<GroupKey> keys;
    for (const QString& name : text.split(',')) {
        const auto key = parseGroupKey(name);
        if (!key)
            rejectValue("--by", name, Text::literal(names.join(", ")));
        if (std::ranges::find(keys, *key) == keys.end())
            keys.push_back(*key);
    }
    return keys;
}

void choose(Request& request, Command command) {
    request.command = command;
    if (request.open.path.isEmpty())
        lack("PATH");
}

Options addCommand(const Options& program, Request& request, Command command, const char* name, const Text& help) {
    const Options options = program.command(name, help, [&request, command] { choose(request, command); });
    options.examples(examplesOf(name));
    options.profile("PATH", request.open);
    options.value(
        "-o,--output", "FILE", Text::tr("Write to this file"),
        [&request](const QString& path) { request.output = path; }, command == Command::Report);
    if (command != Command::Report && command != Command::Flame)
        options.choice("--format", formatNames, Text::tr("By default table, or as the file's name ends"),
                       [&request](int index) { request.format = static_cast<Format>(index); });
    declareFullPaths(options, request);
    options.openOptions(request.open);
    return options;
}

void declareOps(const Options& ops, Request& request) {
    declareKeys(ops, request);
    ops.repeatable("--core", "CORE", Text::tr("Only kernels on these cores, such as AI_CPU"),
                   [&request](const QString& text) {
                       for (const QString& core : text.split(','))
                           request.cores.insert(canonicalCore(core.toStdString()));
                   });
    ops.value("--search", "WORDS", Text::tr("Only kernels with these words in a name, dtype, shape or stack"),
              [&request](const QString& text) { request.search = text; });
    ops.count("--top", Text::tr("Only the first N rows"), [&request](std::int64_t count) { request.top = count; });
}

void declareCluster(const Options& program, Request& request) {
    const Options options =
        program.command("cluster", Text::tr("Write cluster_analysis_output for MindStudio Insight"), [&request] {
            choose(request, Command::Cluster);
            request.open.load.forClusterOutput = true;
            if (!request.open.steps.empty() || !request.open.load.trace.stepMarker.isEmpty())
                throw UsageError("wrong-usage", {},
                                 Text::tr("The cluster output always holds all of the profiler's steps."), {});
        });
    options.examples(examplesOf("cluster"));
    options.profile("PATH,-d,--profiling_path", request.open);
    options.value(
        "-o,--output,--output_path", "DIR", Text::tr("The folder in which to write it"),
        [&request](const QString& path) { request.clusterFolder = path; }, true);
    options.choice("-m,--mode", {"all", "communication_time", "communication_matrix"},
                   Text::tr("What to write besides groups and step times"),
                   [&request](int index) { request.mode = static_cast<vendor::Mode>(index); });
    options.choice("--write", {"text", "db", "both"}, Text::tr("By default as the input"),
                   [&request](int index) { request.form = static_cast<vendor::Form>(index); });
    options.choice("--format", formatNames, Text::tr("Of the verdict"),
                   [&request](int index) { request.format = static_cast<Format>(index); });
    options.flag("--force", Text::tr("Replace a summary even if it is of more ranks or of another job"),
                 [&request] { request.force = true; });
    options.flag("--data_simplification", Text::tr("Accepted for msprof-analyze's scripts; changes nothing"), [] {});
    declareFullPaths(options, request);
    options.openOptions(request.open);
}

void declare(const Options& program, Request& request) {
    program.examples(examplesOf({}));
    addCommand(program, request, Command::Info, "info", Text::tr("Show what a profile holds"));
    declareOps(addCommand(program, request, Command::Ops, "ops", Text::tr("List the operators by their time")),
               request);

    const Options advise = addCommand(program, request, Command::Advise, "advise", Text::tr("Say what to change"));
    declareAllow(advise, request);
    advise.choice("--fail-on", {"note", "low", "medium", "high"},
                  Text::tr("Exit with 1 if a finding is at least this severe"),
                  [&request](int index) { request.failOn = static_cast<Severity>(index); });

    const Options report = addCommand(program, request, Command::Report, "report",
                                      Text::tr("Write one HTML file or, to FILE.xlsx, a workbook"));
    report.flag("--include-source", Text::tr("Include the lines of your Python files around each place"),
                [&request] { request.includeSource = true; });
    report.repeatable("--source-root", "DIR", Text::tr("Where to look for Python files from another machine"),
                      [&request](const QString& folder) { request.sourceFolders << folder; });
    declareCluster(program, request);
    const Options flame = addCommand(program, request, Command::Flame, "flame",
                                     Text::tr("Write folded stacks or, to FILE.svg, a flame graph"));
    flame.choice("--by", flameSourceNames, Text::tr("Device time by stack or by module, or host time"),
                 [&request](int index) { request.flame.source = static_cast<FlameSource>(index); });
    flame.flag("--bottom-up", Text::tr("Begin with the innermost frames"),
               [&request] { request.flame.bottomUp = true; });
    flame.flag("--all-frames", Text::tr("Do not fold library frames"),
               [&request] { request.flame.foldsLibraries = false; });
    declareRegressionCommands(program, request);
}

} // namespace

void lack(const QString& argument) {
    throw UsageError("wrong-usage", {}, Text::tr("%1 is needed.").arg(argument),
                     Text::tr("See %1 --help.").arg(QString("npulens-cli")));
}

void declareFullPaths(const Options& options, Request& request) {
    options.flag("--full-paths", Text::tr("Keep home folders and your own paths in HTML, workbooks, SVG and Markdown"),
                 [&request] { request.fullPaths = true; });
}

void declareKeys(const Options& options, Request& request) {
    options.value("--by", "KEYS",
                  Text::tr("Group by these, in order: %1")
                      .arg(QString("type,name,core,stack,line,op,dtype,shape,format,graph,rank,step")),
                  [&request](const QString& text) { request.keys = parseKeys(text); });
}

} // namespace npulens

int main(int argc, char** argv) {
    using namespace npulens;
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    Request request{.language = requestedLanguage(arguments).value_or(systemLanguage())};
    const auto fail = [&](const Diagnostic& reason, ExitStatus status) {
        printDiagnostic(reason, Text::tr("error"), request.language);
        replaceJunitByError(requestedJunit(arguments), reason, request.language);
        return status;
    };
    try {
        const auto status = parseCommandLine("npulens-cli", arguments, request.language,
                                             [&request](const Options& program) { declare(program, request); });
        if (status == WrongUsage)
            replaceJunitByError(requestedJunit(arguments),
                                {.code = "wrong-usage", .cause = Text::tr("The command line is wrong.")},
                                request.language);
        if (status)
            return *status;
        stopOnSignals([] { progress().cancel(); });
        checkOutputs(request);
        return request.command >= Command::Compare ? runRegression(request) : run(request);
    } catch (const Cancelled&) {
        return interruptedStatus;
    } catch (const UsageError& error) {
        return fail(error.diagnostic(), WrongUsage);
    } catch (const Error& error) {
        return fail(error.diagnostic(), BadInputOrOutput);
    } catch (const std::exception& error) {
        return fail({.file = request.open.path, .cause = unexpectedFailure(error)}, BadInputOrOutput);
    }
}

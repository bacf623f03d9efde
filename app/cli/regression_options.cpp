#include "app/cli/examples.h"
#include "app/cli/regression_commands.h"

#include <cmath>

namespace npulens {
namespace {

Options addRegressionCommand(const Options& parent, Request& request, Command command, const char* name,
                             const Text& help) {
    const Options options = parent.command(name, help, [&request, command] { request.command = command; });
    options.examples(examplesOf(command >= Command::SuiteList ? QString("suite ") + name : name));
    options.value("-o,--output", "FILE", Text::tr("Write to this file"),
                  [&request](const QString& path) { request.output = path; });
    options.choice("--format", formatNames + QStringList{"html"},
                   Text::tr("By default table, or as the file's name ends"),
                   [&request](int index) { request.format = static_cast<Format>(index); });
    declareFullPaths(options, request);
    return options;
}

void declareSides(const Options& options, Request& request, bool required) {
    for (const std::size_t side : {0, 1}) {
        OpenArguments& own = request.regression.sides[side];
        options.value(
            side == 0 ? "BASELINE" : "CANDIDATE", {},
            side == 0 ? Text::tr("The profile from before") : Text::tr("The profile from after"),
            [&own](const QString& path) { own.path = path; }, required);
        options.scopeOptions(side == 0 ? "--baseline-" : "--candidate-", own);
    }
    options.openOptions(request.open);
    options.count("--top", Text::tr("Only the first N rows"), [&request](std::int64_t count) { request.top = count; });
}

void declareStandard(const Options& options, RegressionRequest& request) {
    options.value("--standard", "NAME|FILE",
                  Text::tr("operator (the default), model, or a file that changes some values"),
                  [&request](const QString& name) { request.standard = name; });
    options.value("--device", "NAME", Text::tr("Whose speed limits apply"),
                  [&request](const QString& name) { request.device = name; });
    options.value("--speed", "CASE,MEAN",
                  Text::tr("The least ratio for any case and for their mean, in place of the standard's"),
                  [&request](const QString& text) {
                      const QStringList parts = text.split(',');
                      request.speed = {parts[0].toDouble(), parts.value(1).toDouble()};
                      if (parts.size() != 2 || !(request.speed->eachCase > 0 && request.speed->mean > 0) ||
                          !std::isfinite(request.speed->eachCase + request.speed->mean))
                          rejectValue("--speed", text, Text::literal("0.98,0.95"));
                  });
    options.value("--junit", "FILE", Text::tr("Also write JUnit XML"),
                  [&request](const QString& path) { request.junit = path; });
}

void declareGate(const Options& gate, Request& request) {
    declareSides(gate, request, false);
    declareStandard(gate, request.regression);
    declareAllow(gate, request);
    OutputOptions& outputs = request.regression.outputs;
    gate.pair("--outputs", "DIR", Text::tr("The baseline's and the candidate's folders of .npy and .npz files"),
              [&outputs](const QString& first, const QString& second) {
                  outputs.folders = {first, second};
              });
    static const QStringList dtypes{"bfloat16", "hfloat32", "float16", "float32", "float64"};
    gate.choice("--dtype", dtypes, Text::tr("What the floating-point outputs were computed in"),
                [&outputs](int index) { outputs.dtype = dtypes[index]; });
    gate.choice("--op-kind", {"compute", "move"}, Text::tr("With move, outputs must be equal"),
                [&outputs](int index) { outputs.onlyMoves = index == 1; });
}

void declareSuite(const Options& suite, Request& request) {
    suite.examples(examplesOf("suite"));
    RegressionRequest& own = request.regression;
    const auto add = [&](Command command, const char* name, const Text& help) {
        const Options options = addRegressionCommand(suite, request, command, name, help);
        options.value(
            "FILE", {}, Text::tr("A test configuration of lmdeploy or mmdeploy"),
            [&own](const QString& path) { own.suite = path; }, command != Command::SuitePlan);
        if (command != Command::SuiteTable) {
            options.value("--backend", "NAME", Text::tr("Only this backend; merged is lmdeploy's combined list"),
                          [&own](const QString& backend) { own.backend = backend; });
            options.count("--tp", Text::tr("Only cases of this tensor parallelism"),
                          [&own](std::int64_t tp) { own.tp = tp; });
        }
        if (command == Command::SuiteTable || command == Command::SuiteGate)
            options.list("--backends", Text::tr("The columns, such as tensorrt,ncnn"),
                         [&own](const QStringList& names) { own.backends = names; });
        return options;
    };
    add(Command::SuiteList, "list", Text::tr("List the cases"));
    const Options plan =
        add(Command::SuitePlan, "plan", Text::tr("Deal the cases to workers and devices, without running them"));
    plan.count("--devices", Text::tr("How many devices there are"),
               [&own](std::int64_t count) { own.devices = count; });
    plan.value("--worker", "ID", Text::tr("Print only the devices of this worker, such as gw1, at --tp"),
               [&own](const QString& id) { own.worker = id; });
    plan.choice("--platform", {"ascend", "cuda"}, Text::tr("Whose variable names the devices"),
                [&own](int index) { own.isCuda = index == 1; });
    add(Command::SuiteTable, "table", Text::tr("Write the table of models and backends"));
    const Options gate = add(Command::SuiteGate, "gate", Text::tr("Gate the profile of each case"));
    for (const std::size_t side : {0, 1})
        gate.value(
            side == 0 ? "--baseline" : "--candidate", "DIR", Text::tr("Holds a profile at BACKEND/CASE for each case"),
            [&own, side](const QString& path) { own.sides[side].path = path; }, true);
    declareStandard(gate, own);
    declareAllow(gate, request);
    gate.openOptions(request.open);
}

} // namespace

void declareAllow(const Options& options, Request& request) {
    options.repeatable(
        "--allow", "GAPS", Text::tr("Pass although these were not seen: %1").arg(blindSpotNames.join(',')),
        [&request](const QString& text) {
            for (const QString& name : text.toLower().split(',')) {
                if (!blindSpotNames.contains(name.trimmed()))
                    rejectValue("--allow", name, Text::literal(blindSpotNames.join(", ")));
                request.allowed.insert(static_cast<BlindSpot::Kind>(blindSpotNames.indexOf(name.trimmed())));
            }
        });
}

void declareRegressionCommands(const Options& program, Request& request) {
    const Options compare = addRegressionCommand(program, request, Command::Compare, "compare",
                                                 Text::tr("Show what changed between two profiles"));
    declareSides(compare, request, true);
    declareKeys(compare, request);
    declareGate(addRegressionCommand(program, request, Command::Gate, "gate",
                                     Text::tr("Pass or fail a candidate against a baseline")),
                request);
    declareSuite(program.command("suite", Text::tr("List, plan and gate the cases of a model suite"), [] {}), request);
}

} // namespace npulens

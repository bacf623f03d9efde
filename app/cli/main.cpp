#include "app/cli/analysis_command.h"

#include "app/cli/junit_file.h"
#include "app/cli/recipes.h"
#include "app/stop_signals.h"
#include "core/catalog/catalog.h"
#include "core/io/files.h"
#include <QCoreApplication>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace npulens {
namespace {

std::vector<std::unique_ptr<Command>> allCommands(Language language) {
    std::vector<std::unique_ptr<Command>> commands;
    for (const Analysis& analysis : catalog())
        commands.push_back(analysis.id == "info"      ? infoCommand(language)
                           : analysis.id == "advise"  ? adviseCommand(language)
                           : analysis.id == "cluster" ? clusterCommand(language)
                                                      : std::make_unique<AnalysisCommand>(language, analysis));
    for (const auto make : {sqlCommand, reportCommand, traceCommand, runsCommand, compareCommand, gateCommand,
                            suiteCommand, digestCommand})
        commands.push_back(make(language));
    return commands;
}

int runCommandLine(const QStringList& arguments, Language language) {
    const std::vector<std::unique_ptr<Command>> commands = allCommands(language);
    const OwnCommandLine line = resolveRecipe(arguments);
    const auto status = parseCommandLine("npulens-cli", line.arguments, language, [&commands](const Options& program) {
        QStringList examples;
        for (const auto& command : commands) {
            command->addTo(program);
            examples << command->examples().front();
        }
        program.examples(examples);
    });
    if (status == WrongUsage)
        replaceJunitByError(requestedJunit(arguments),
                            {.code = "wrong-usage", .cause = Text::tr("The command line is invalid.")}, language);
    if (status)
        return *status;
    printDiagnostics(line.notes, language);
    if (!line.folder.isEmpty())
        createFolder(line.folder);
    stopOnSignals([] { progress().cancel(); });
    return (*std::ranges::find_if(commands, &Command::isChosen))->run();
}

} // namespace

} // namespace npulens

int main(int argc, char** argv) {
    using namespace npulens;
#ifdef __GLIBC__
    // By default, freed blocks of up to 32 MB stay with the thread that had them, which raises the peak by up to a
    // tenth.
    mallopt(M_MMAP_THRESHOLD, 2'000'000);
    mallopt(M_TRIM_THRESHOLD, 16'000'000);
#endif
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const Language language = requestedLanguage(arguments).value_or(systemLanguage());
    const auto fail = [&](const Diagnostic& reason, ExitStatus status) {
        printDiagnostic(reason, Text::tr("error"), language);
        replaceJunitByError(requestedJunit(arguments), reason, language);
        return status;
    };
    try {
        return runCommandLine(arguments, language);
    } catch (const Cancelled&) {
        return interruptedStatus;
    } catch (const UsageError& error) {
        return fail(error.diagnostic(), WrongUsage);
    } catch (const Error& error) {
        return fail(error.diagnostic(), BadInputOrOutput);
    } catch (const std::exception& error) {
        return fail({.cause = unexpectedFailure(error)}, BadInputOrOutput);
    }
}

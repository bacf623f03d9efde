#include "app/cli/output.h"

#include "core/base/format.h"
#include "core/io/files.h"
#include "core/render/table_writers.h"
#include "core/render/workbook.h"
#include "core/workflows/export.h"

#include <QFileInfo>

#include <cerrno>
#include <iostream>

namespace npulens {
namespace {

QStringList inputPaths(const Request& request) {
    const RegressionRequest& own = request.regression;
    QStringList paths{request.open.path,      own.sides[0].path, own.sides[1].path, own.outputs.folders[0],
                      own.outputs.folders[1], own.suite,         userRuleFolder()};
    if (!builtInStandards.contains(own.standard))
        paths << own.standard;
    paths.removeAll(QString());
    return paths + request.open.rules;
}

} // namespace

Format formatOf(const Request& request) {
    static const QHash<QString, Format> bySuffix{{"csv", Format::Csv},
                                                 {"xlsx", Format::Csv},
                                                 {"json", Format::Json},
                                                 {"md", Format::Markdown},
                                                 {"html", Format::Html}};
    return request.format.value_or(bySuffix.value(QFileInfo(request.output).suffix().toLower(), Format::Table));
}

bool wantsWorkbook(const Request& request) {
    return !request.format && request.output.endsWith(".xlsx", Qt::CaseInsensitive);
}

QByteArray spreadsheet(const Request& request, const Table& table) {
    return wantsWorkbook(request) ? toXlsx(table, request.language, maskOf(request)) : toCsv(table, request.language);
}

PathMask maskOf(const Request& request) {
    return request.fullPaths ? PathMask::none() : PathMask(inputPaths(request));
}

void checkOutputs(const Request& request) {
    const QString& junit = request.regression.junit;
    for (const QString& path : {request.output, junit})
        refuseToReplaceInput(path, inputPaths(request));
    if (!request.output.isEmpty() && !junit.isEmpty() && replaceEachOther(request.output, junit))
        throw UsageError("wrong-usage", junit, Text::tr("-o and --junit name the same file."),
                         Text::tr("Choose another name."));
}

void writeResult(const Request& request, const QByteArray& content, const QStringList& inputs) {
    progress().throwIfCancelled();
    if (!request.output.isEmpty()) {
        exportFile(request.output, content, inputs);
        announceFile(request.output, request.language);
    } else if (const QByteArray bytes = forStandardOutput(content);
               !std::cout.write(bytes.constData(), bytes.size()).flush() && errno != EPIPE) {
        throw Error("unwritable-output", {}, Text::tr("Standard output cannot be written."), {});
    }
}

QByteArray rendered(const Request& request, const Document& document) {
    const Format format = formatOf(request);
    return format == Format::Html
               ? documentHtml(document, request.language, maskOf(request))
               : documentText(
                     document, format == Format::Markdown ? TextDocument::Style::Markdown : TextDocument::Style::Plain,
                     request.language, request.top.value_or(std::numeric_limits<std::size_t>::max()), maskOf(request));
}

void announceFile(const QString& file, Language language) {
    std::cerr << printable(Text::tr("Wrote %1").arg(file).in(language)).toStdString() << '\n';
}

void printDiagnostics(const Diagnostics& diagnostics, Language language) {
    for (const Diagnostic& diagnostic : diagnostics)
        printDiagnostic(diagnostic,
                        diagnostic.level == Diagnostic::Level::Note ? Text::tr("note") : Text::tr("warning"), language);
}

Progress& progress() {
    // It is never destroyed, because a signal may arrive while the program exits.
    static auto* const shared = new Progress;
    return *shared;
}

ProfilePtr loadShowingProgress(const QString& path, const LoadOptions& options, Language language) {
    progress().restart();
    const ProgressBar bar(progress(), language);
    return loadProfile(path, options, progress());
}

void requireSteps(const Profile& profile, const std::set<std::int64_t>& steps) {
    const std::set<std::int64_t> present = steps.empty() ? steps : profile.steps();
    for (const std::int64_t step : steps)
        if (!present.contains(step))
            throw UsageError("no-such-step", profile.path, Text::tr("There is no step %1.").arg(step),
                             present.empty() ? Text::tr("The capture has no step markers; see --step-marker.")
                                             : Text::tr("The steps are: %1.").arg(formatRanges(present)));
}

} // namespace npulens

#pragma once

#include "app/cli/commands.h"
#include "core/import/assemble/loader.h"
#include "core/render/document.h"

namespace npulens {

/// That of --format or, without it, of the output's name.
Format formatOf(const Request& request);
bool wantsWorkbook(const Request& request);
/// For Format::Csv: that, or a workbook.
QByteArray spreadsheet(const Request& request, const Table& table);

/// For what is made to be sent.
PathMask maskOf(const Request& request);

/// Before the work: throws Error if -o or --junit would replace an input, a file of a capture, or each other.
void checkOutputs(const Request& request);
/// To the file of -o, which must be none of `inputs`, or to standard output. Throws Error.
void writeResult(const Request& request, const QByteArray& content, const QStringList& inputs);
/// As a terminal's text, Markdown or HTML.
QByteArray rendered(const Request& request, const Document& document);

/// These go to standard error.
void announceFile(const QString& file, Language language);
void printDiagnostics(const Diagnostics& diagnostics, Language language);

/// Ctrl-C cancels it, so that temporary files are removed on the way out.
Progress& progress();
ProfilePtr loadShowingProgress(const QString& path, const LoadOptions& options, Language language);
/// Throws UsageError if the profile lacks one of the steps.
void requireSteps(const Profile& profile, const std::set<std::int64_t>& steps);

} // namespace npulens

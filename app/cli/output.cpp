#include "app/cli/output.h"

#include "app/cli/profiles.h"
#include "core/import/digest/digest_folder.h"
#include "core/io/files.h"
#include "core/render/table_writers.h"
#include "core/workflows/export.h"
#include <cerrno>
#include <iostream>

namespace npulens {
namespace {

void writeToStandardOutput(const Writing& writing) {
    struct ReaderHasLeft : std::exception {};
    QByteArray pending;
    const auto flush = [&pending] {
        const QByteArray bytes = forStandardOutput(std::exchange(pending, {}));
        if (std::cout.write(bytes.constData(), bytes.size()).flush())
            return;
        if (errno == EPIPE)
            throw ReaderHasLeft();
        const Text cause = systemCause(errno);
        throw Error("unwritable-output", {}, Text::tr("Standard output cannot be written (%1).").arg(cause), {});
    };
    try {
        writing([&](const QByteArray& piece) {
            constexpr qsizetype bytesAtOnce = 1 << 16;
            progress().throwIfCancelled();
            if (pending.append(piece).size() >= bytesAtOnce)
                flush();
        });
        flush();
    } catch (const ReaderHasLeft&) {
        // As `head` does. The exit status still tells of the checks.
    }
}

} // namespace

void Output::declareFile(const Options& options, bool required) {
    options.value(
        "-o,--output", "FILE", Text::tr("Write to this file"), [this](const QString& path) { m_path = path; },
        required);
}

void Output::declareFormat(const Options& options) {
    // A workbook is no text, so only a file's name asks for one.
    QStringList names;
    for (const Format format : m_writable)
        if (format != Format::Xlsx)
            names << formatNames[static_cast<int>(format)];
    if (names.size() > 1)
        options.choice("--format", names, Text::tr("By default %1, or chosen by the file extension").arg(names.front()),
                       [this, names](int index) { m_format = static_cast<Format>(formatNames.indexOf(names[index])); });
    options.flag("--full-paths", Text::tr("Keep home folders and your own paths in HTML, workbooks, SVG and Markdown"),
                 [this] { m_keepsPaths = true; });
    if (std::ranges::find(m_writable, Format::Table) == m_writable.end())
        return;
    options.value("--width", "N", Text::tr("Fit text into N columns, or 0 for no limit; by default the terminal's"),
                  [this](const QString& text) {
                      bool isNumber = false;
                      const int width = text.toInt(&isNumber);
                      if (!isNumber || (width != 0 && width < narrowestText))
                          rejectValue("--width", text, Text::tr("0, or a whole number from %1").arg(narrowestText));
                      m_width = width;
                  });
    options.flag("--all", Text::tr("In text, show every finding and all its details"), [this] { m_showsAll = true; });
}

void Output::declareTable(const Options& options) {
    options.value("--table", "NAME", Text::tr("Only this table. CSV holds one table, by default the first"),
                  [this](const QString& name) { m_table = name; });
}

void Output::declareTop(const Options& options) {
    options.count("--top", Text::tr("Only the first N rows"), [this](std::int64_t count) { m_mostRows = count; });
}

void Output::setDefault(Format format) {
    std::erase(m_writable, format);
    m_writable.insert(m_writable.begin(), format);
}

void Output::prepare(const QStringList& named) {
    m_named = named + QStringList{userRuleFolder()};
    m_named.removeAll(QString());
    refuseToReplaceInput(m_path, m_named);
    m_format = format();
    if (!m_table.isEmpty() && (m_format == Format::Svg || m_format == Format::Folded))
        m_format = formatForFile(m_path, tableFormats);
}

void Output::checkBeside(const QString& path) const {
    refuseToReplaceInput(path, m_named);
    if (!m_path.isEmpty() && !path.isEmpty() && replaceEachOther(m_path, path))
        throw UsageError("wrong-usage", path, Text::tr("-o and --junit name the same file."),
                         Text::tr("Choose another name."));
}

PathMask Output::mask() const {
    return m_keepsPaths ? PathMask::none() : PathMask(m_named + sourcesOfDigests(m_read));
}

RenderOptions Output::renderOptions(const SourceLocator* sources) const {
    return {m_language, mask(), m_mostRows, sources, m_width.value_or(textWidth(m_path.isEmpty())), m_showsAll};
}

void Output::write(const Result& result, const SourceLocator* sources) const {
    const Result shown = m_table.isEmpty() ? result : result.onlyTable(m_table);
    const RenderOptions options = renderOptions(sources);
    write([&](const Sink& sink) { render(shown, format(), options, sink); });
}

void Output::write(const Writing& writing) const {
    progress().throwIfCancelled();
    if (m_path.isEmpty()) {
        writeToStandardOutput(writing);
        return;
    }
    exportFile(m_path, writing, m_read, progress());
    announceFile(m_path, m_language);
}

void Output::writeBeside(const QString& path, const QByteArray& content) const {
    exportFile(path, content, m_read);
    announceFile(path, m_language);
}

void announceFile(const QString& file, Language language) {
    std::cerr << printable(Text::tr("Wrote %1").arg(file).in(language)).toStdString() << '\n';
}

void printDiagnostics(std::span<const Diagnostic> diagnostics, Language language) {
    for (const Diagnostic& diagnostic : diagnostics)
        printDiagnostic(diagnostic,
                        diagnostic.level == Diagnostic::Level::Note ? Text::tr("note") : Text::tr("warning"), language);
}

} // namespace npulens

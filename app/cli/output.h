#pragma once

#include "app/command_line.h"
#include "core/workflows/output_format.h"

namespace npulens {

/// Where a command's result goes, and in which format.
class Output {
public:
    Output(Language language, Formats writable) : m_language(language), m_writable(std::move(writable)) {}

    void declareFile(const Options& options, bool required = false);
    /// --format, --full-paths and, where the result can be text, --width and --all.
    void declareFormat(const Options& options);
    void declareTable(const Options& options);
    void declareTop(const Options& options);

    /// Empty for standard output.
    const QString& path() const { return m_path; }
    void setPath(const QString& path) { m_path = path; }
    bool choosesTable() const { return !m_table.isEmpty(); }
    /// Empty unless --table was given.
    const QString& table() const { return m_table; }
    void setDefault(Format format);
    /// Throws UsageError.
    Format format() const { return m_format ? *m_format : formatForFile(m_path, m_writable); }

    /// Before the work: throws Error if the file cannot be of its format, or would replace a file of a capture or one
    /// of `named`. Those are the paths that the user gave.
    void prepare(const QStringList& named);
    /// Files that were read, which no output may replace.
    void protect(const QStringList& files) { m_read += files; }

    /// For what is made to be sent.
    PathMask mask() const;
    RenderOptions renderOptions(const SourceLocator* sources = nullptr) const;

    /// These throw Error and Cancelled.
    void write(const Result& result, const SourceLocator* sources = nullptr) const;
    void write(const Writing& writing) const;
    /// A second output, such as JUnit XML.
    void writeBeside(const QString& path, const QByteArray& content) const;
    /// As prepare() does for the first.
    void checkBeside(const QString& path) const;

private:
    Language m_language;
    Formats m_writable;
    QString m_path;
    std::optional<Format> m_format;
    QString m_table;
    std::size_t m_mostRows = std::numeric_limits<std::size_t>::max();
    std::optional<int> m_width;
    bool m_showsAll = false;
    bool m_keepsPaths = false;
    QStringList m_named;
    QStringList m_read;
};

/// These go to standard error.
void announceFile(const QString& file, Language language);
void printDiagnostics(std::span<const Diagnostic> diagnostics, Language language);

} // namespace npulens

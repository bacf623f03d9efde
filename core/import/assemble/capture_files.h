#pragma once

#include "core/import/discover/capture.h"
#include "core/import/readers.h"

#include <functional>

namespace npulens {

/// Takes each kind of data from the best of a capture's files that can be read, and notes what went wrong.
class CaptureFiles {
public:
    using Readers = std::vector<const Reader*>;

    CaptureFiles(Capture capture, const LoadOptions& options, StringPool& strings, StackTree& stacks,
                 Progress& progress);

    /// The formats in this capture that have such data, the best first.
    template <typename Data>
    Readers sourcesOf(Supply<Data> Reader::*data) const {
        Readers sources;
        for (const Reader& reader : readers())
            if ((reader.*data).read != nullptr && m_capture.has(reader.kind))
                sources.push_back(&reader);
        std::ranges::sort(sources, {}, [data](const Reader* reader) { return (reader->*data).order; });
        return sources;
    }

    /// Tries the sources in order until `read` returns true. A source that fails becomes a diagnostic and is not tried
    /// again.
    void tryEach(const Readers& sources, const std::function<bool(const Reader&, const QStringList&)>& read);

    /// The data of the first source that has any.
    template <typename Data, typename IsEmpty>
    Data readBest(Supply<Data> Reader::*data, const Readers& sources, CaptureInfo& info, const IsEmpty& isEmpty) {
        Data best{};
        tryEach(sources, [&](const Reader& reader, const QStringList& paths) {
            best = (reader.*data).read({paths, m_options, context(), info});
            return !isEmpty(best);
        });
        return best;
    }

    /// The size of the first of these sources.
    qint64 bytesOf(const Readers& sources) const;
    const QStringList& pathsOf(FileKind kind) const { return m_capture.files.at(kind); }
    const QStringList& filesRead() const { return m_read; }
    const Capture& capture() const { return m_capture; }
    const CaptureInfo& info() const { return m_capture.info; }
    const LoadOptions& options() const { return m_options; }
    ReadContext context() { return {m_strings, m_stacks, m_progress, m_diagnostics}; }
    Diagnostics& diagnostics() { return m_diagnostics; }
    const Diagnostics& diagnostics() const { return m_diagnostics; }

    void report(const Error& error, const QString& file);
    /// Reports that the table is incomplete, unless `evidence` is empty or a loss in that file has already been
    /// reported.
    void reportIfIncomplete(std::optional<FileKind> table, const Text& evidence);
    /// Notes each file's size and time, for reportChangedFiles().
    void stampFiles();
    void reportChangedFiles();

private:
    Capture m_capture;
    const LoadOptions& m_options;
    StringPool& m_strings;
    StackTree& m_stacks;
    Progress& m_progress;
    Diagnostics m_diagnostics;
    QStringList m_read;
    QHash<QString, std::pair<qint64, qint64>> m_stamps;
};

} // namespace npulens

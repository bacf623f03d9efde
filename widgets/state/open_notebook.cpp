#include "widgets/state/open_notebook.h"

namespace npulens {

OpenNotebook::OpenNotebook() : m_file(notebookPath(), std::chrono::seconds(2)) {
    reload();
}

void OpenNotebook::reload() {
    RunNotes notes = *m_notes;
    useQuietly([&notes](const Notebook& file) { notes = file.notes(); });
    if (notes != *m_notes) {
        m_notes = std::make_shared<const RunNotes>(std::move(notes));
        Q_EMIT changed();
    }
}

bool OpenNotebook::change(const std::function<void(const Notebook&)>& write) {
    m_problem = {};
    try {
        write(m_file);
    } catch (const Error& error) {
        noteProblem(error.diagnostic());
        return false;
    }
    Q_EMIT problemChanged();
    reload();
    return true;
}

void OpenNotebook::useQuietly(const std::function<void(const Notebook&)>& use) {
    try {
        use(m_file);
    } catch (const Error& error) {
        noteProblem(error.diagnostic());
    }
}

void OpenNotebook::noteProblem(const Diagnostic& reason) {
    if (std::exchange(m_problem, reason).code != reason.code)
        Q_EMIT problemChanged();
}

} // namespace npulens

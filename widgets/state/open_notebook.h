#pragma once

#include "core/runs/notebook.h"

#include <QObject>

#include <functional>

namespace npulens {

/// The window's hold on the notebook. A change is on disk before the call returns, so that neither closing nor a crash
/// can lose it. Nothing here throws.
class OpenNotebook : public QObject {
    Q_OBJECT

public:
    OpenNotebook();

    const Notebook& file() const { return m_file; }
    const std::shared_ptr<const RunNotes>& notes() const { return m_notes; }
    /// The last thing that went wrong. Its code is empty if nothing has.
    const Diagnostic& problem() const { return m_problem; }

    /// Takes up what other windows have written.
    void reload();
    /// For what the user asked for. It says whether that worked, and a failure is told each time.
    bool change(const std::function<void(const Notebook&)>& write);
    /// For what the window does by itself. The same failure is told once.
    void useQuietly(const std::function<void(const Notebook&)>& use);
    void noteProblem(const Diagnostic& reason);

Q_SIGNALS:
    void changed();
    void problemChanged();

private:
    Notebook m_file;
    std::shared_ptr<const RunNotes> m_notes = std::make_shared<const RunNotes>();
    Diagnostic m_problem;
};

} // namespace npulens

#pragma once

#include "widgets/state/open_notebook.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace npulens {

/// The label and the note of one run. What is typed is saved after a short pause, and before the run changes.
class RunNoteEditor : public QWidget {
public:
    explicit RunNoteEditor(OpenNotebook& notebook);

    /// An empty identity disables it.
    void setRun(const QString& id);

protected:
    void hideEvent(QHideEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void save();
    /// Leaves alone what is being typed.
    void showNote();

    OpenNotebook& m_notebook;
    QLineEdit* m_label;
    QPlainTextEdit* m_note;
    QTimer m_pause;
    QString m_id;
    bool m_hasNewLabel = false;
    bool m_hasNewNote = false;
};

} // namespace npulens

#include "widgets/pages/runs/run_note_editor.h"

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace npulens {

RunNoteEditor::RunNoteEditor(OpenNotebook& notebook)
    : m_notebook(notebook), m_label(named(new QLineEdit, "runLabel", Text::tr("Label"))),
      m_note(named(new QPlainTextEdit, "runNote", Text::tr("Your note"))) {
    keepTranslated(this, [this] {
        m_label->setPlaceholderText(shown(Text::tr("Label")));
        m_note->setPlaceholderText(shown(Text::tr("Note: what you changed, and the result")));
    });
    m_note->setTabChangesFocus(true);
    m_note->setMinimumHeight(40);
    m_note->installEventFilter(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_label);
    column->addWidget(m_note, 1);

    m_pause.setSingleShot(true);
    m_pause.setInterval(700);
    connect(&m_pause, &QTimer::timeout, this, &RunNoteEditor::save);
    connect(m_label, &QLineEdit::editingFinished, this, &RunNoteEditor::save);
    connect(m_label, &QLineEdit::textEdited, this, [this] {
        m_hasNewLabel = true;
        m_pause.start();
    });
    connect(m_note, &QPlainTextEdit::textChanged, this, [this] {
        m_hasNewNote = true;
        m_pause.start();
    });
    connect(&notebook, &OpenNotebook::changed, this, &RunNoteEditor::showNote);
    setEnabled(false);
}

void RunNoteEditor::setRun(const QString& id) {
    if (id == m_id)
        return;
    save();
    m_id = id;
    m_hasNewLabel = m_hasNewNote = false;
    setEnabled(!id.isEmpty());
    showNote();
}

void RunNoteEditor::save() {
    m_pause.stop();
    if (m_id.isEmpty() || (!m_hasNewLabel && !m_hasNewNote))
        return;
    const auto label = std::exchange(m_hasNewLabel, false) ? std::optional(m_label->text()) : std::nullopt;
    const auto note = std::exchange(m_hasNewNote, false) ? std::optional(m_note->toPlainText()) : std::nullopt;
    if (!m_notebook.change([&](const Notebook& file) { file.annotate(m_id, label, note); })) {
        m_hasNewLabel = label.has_value();
        m_hasNewNote = note.has_value();
    }
}

void RunNoteEditor::showNote() {
    const RunNote note = m_notebook.notes()->of(m_id);
    if (!m_hasNewLabel && m_label->text().simplified() != note.label)
        m_label->setText(note.label);
    if (!m_hasNewNote && m_note->toPlainText().trimmed() != note.note) {
        const QSignalBlocker blocker(m_note);
        m_note->setPlainText(note.note);
    }
}

void RunNoteEditor::hideEvent(QHideEvent* event) {
    save();
    QWidget::hideEvent(event);
}

bool RunNoteEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut)
        save();
    return QWidget::eventFilter(watched, event);
}

} // namespace npulens

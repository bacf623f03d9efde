#include "widgets/common/path_field.h"

#include "widgets/state/ui_language.h"

#include <QAction>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QStyle>

namespace npulens {
namespace {

/// Empty unless one file or folder, or one line of text, is being dragged.
QString draggedPath(const QDropEvent& event) {
    const QMimeData& data = *event.mimeData();
    if (data.hasUrls())
        return data.urls().size() == 1 ? data.urls().first().toLocalFile() : QString();
    const QString text = data.text().trimmed();
    return text.contains('\n') ? QString() : text;
}

} // namespace

PathField::PathField(const char* name, const Text& placeholder, Target target) {
    setObjectName(name);
    QAction* browse = addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
    browse->setShortcut(Qt::ALT | Qt::Key_Down);
    browse->setShortcutContext(Qt::WidgetShortcut);
    keepTranslated(this, [this, browse, placeholder] {
        setPlaceholderText(shown(placeholder));
        setMinimumWidth(fontMetrics().horizontalAdvance(placeholderText()) + 44);
        setToolTip(shown(placeholder));
        setAccessibleName(shown(placeholder));
        browse->setText(shown(
            Text::tr("%1 (%2)").arg(Text::tr("Browse…")).arg(browse->shortcut().toString(QKeySequence::NativeText))));
    });
    connect(browse, &QAction::triggered, this, [this, target] {
        const QString path = target == Target::Folder
                                 ? QFileDialog::getExistingDirectory(this, placeholderText(), text())
                                 : QFileDialog::getOpenFileName(this, placeholderText(), text(), "YAML (*.yaml *.yml)");
        takePath(path);
    });
}

void PathField::takePath(const QString& path) {
    if (path.isEmpty())
        return;
    setText(path);
    Q_EMIT editingFinished();
}

void PathField::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void PathField::dragMoveEvent(QDragMoveEvent* event) {
    // After a move, the source would delete the folder.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(event->source() != this && !draggedPath(*event).isEmpty());
}

void PathField::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    takePath(draggedPath(*event));
}

} // namespace npulens

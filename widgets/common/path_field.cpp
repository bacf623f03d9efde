#include "widgets/common/path_field.h"

#include "widgets/state/ui_language.h"

#include <QAction>
#include <QFileDialog>
#include <QStyle>

namespace npulens {

PathField::PathField(const char* name, const Text& placeholder, Target target) {
    setObjectName(name);
    setMinimumWidth(120);
    QAction* browse = addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
    keepTranslated(this, [this, browse, placeholder] {
        setPlaceholderText(shown(placeholder));
        setToolTip(shown(placeholder));
        setAccessibleName(shown(placeholder));
        browse->setText(shown(Text::tr("Browse…")));
    });
    connect(browse, &QAction::triggered, this, [this, target] {
        const QString path = target == Target::Folder
                                 ? QFileDialog::getExistingDirectory(this, placeholderText(), text())
                                 : QFileDialog::getOpenFileName(this, placeholderText(), text(), "YAML (*.yaml *.yml)");
        if (!path.isEmpty()) {
            setText(path);
            Q_EMIT editingFinished();
        }
    });
}

} // namespace npulens

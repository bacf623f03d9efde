#include "widgets/common/dialogs.h"

#include "widgets/state/ui_language.h"

#include <QFileDialog>
#include <QMessageBox>

namespace npulens {

QString askWhereToSave(QWidget* parent, const QString& name, const QStringList& suffixes) {
    static QString folder = QDir::homePath();
    QStringList filters;
    for (const QString& suffix : suffixes)
        filters << suffix.toUpper() + " (*." + suffix + ')';
    QFileDialog dialog(parent, shown(Text::tr("Export")), folder, filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffixes.first());
    dialog.selectFile(name + '.' + suffixes.first());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    folder = QFileInfo(dialog.selectedFiles().first()).path();
    return dialog.selectedFiles().first();
}

void showProblem(QWidget* parent, const Diagnostic& problem) {
    auto* box = new QMessageBox(QMessageBox::Warning, "NPU Lens",
                                shown(Text::lines({Text::literal(problem.place()), problem.message()})),
                                QMessageBox::Close, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace npulens

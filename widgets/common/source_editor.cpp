#include "widgets/common/source_editor.h"

#include "widgets/common/dialogs.h"
#include "widgets/common/other_programs.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QProcess>
#include <QStandardPaths>

namespace npulens {
namespace {

const QStringList knownEditors{"code --goto {file}:{line}",
                               "pycharm --line {line} {file}",
                               "subl {file}:{line}",
                               "kate --line {line} {file}",
                               "gnome-text-editor +{line} {file}",
                               "gedit +{line} {file}",
                               "gvim +{line} {file}",
                               "emacs +{line} {file}"};

QString editorCommand() {
    if (QString chosen = preferences::editor(); !chosen.isEmpty())
        return chosen;
    for (const QString& command : knownEditors)
        if (!QStandardPaths::findExecutable(command.section(' ', 0, 0)).isEmpty())
            return command;
    return {};
}

} // namespace

void askForEditor(QWidget* parent) {
    QStringList choices = QStringList{editorCommand()} + knownEditors;
    choices.removeAll(QString());
    choices.removeDuplicates();
    bool accepted = false;
    const QString command =
        QInputDialog::getItem(parent, shown(Text::tr("Editor")),
                              shown(Text::tr("The command that opens {file} at {line}:")), choices, 0, true, &accepted);
    if (accepted)
        preferences::setEditor(command.trimmed());
}

void openInEditor(QWidget* parent, const QString& file, int line) {
    if (editorCommand().isEmpty())
        askForEditor(parent);
    const QString command = editorCommand();
    // Split first and run without a shell, so that a file's name stays one argument whatever it holds.
    QStringList words =
        QProcess::splitCommand(command.isEmpty() || command.contains("{file}") ? command : command + " {file}");
    if (words.isEmpty())
        return;
    const QString program = words.takeFirst();
    words.replaceInStrings("{line}", QString::number(line))
        .replaceInStrings("{file}", QFileInfo(file).absoluteFilePath());
    if (const Text failure = startOtherProgram(program, words); !failure.isEmpty())
        showProblem(parent, {.file = program,
                             .cause = Text::tr("The editor could not be started (%1).").arg(failure),
                             .nextStep = Text::tr("Choose another under File > Editor.")});
}

} // namespace npulens

#include "widgets/common/other_programs.h"

#include "core/base/system_cause.h"
#include "core/io/outer_environment.h"
#include "widgets/common/dialogs.h"

#include <QDesktopServices>
#include <QProcess>
#include <QUrl>

namespace npulens {

Text startOtherProgram(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setProgram(program);
    process.setArguments(arguments);
    process.setProcessEnvironment(outerEnvironment());
    return process.startDetached() ? Text() : systemCause(process);
}

void openInBrowser(QWidget* parent, const QUrl& url) {
    Text failure;
    // Qt would start the browser in this program's environment.
    if (outerEnvironment() != QProcessEnvironment::systemEnvironment())
        failure = startOtherProgram("xdg-open", {url.toString(QUrl::FullyEncoded)});
    else if (!QDesktopServices::openUrl(url))
        failure = Text::tr("the desktop names no browser");
    if (!failure.isEmpty())
        showProblem(parent, {.file = url.toDisplayString(),
                             .cause = Text::tr("The browser could not be started with xdg-open (%1).").arg(failure),
                             .nextStep = Text::tr("Copy the address into your browser.")});
}

} // namespace npulens

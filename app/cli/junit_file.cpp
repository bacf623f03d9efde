#include "app/cli/junit_file.h"

#include "app/terminal.h"
#include "core/io/files.h"
#include "core/render/junit.h"

#include <QFileInfo>

namespace npulens {

QString requestedJunit(const QStringList& arguments) {
    for (qsizetype index = 1; index < arguments.size(); ++index) {
        if (arguments[index].startsWith("--junit="))
            return arguments[index].section('=', 1);
        if (arguments[index] == "--junit" && !arguments.value(index + 1).startsWith('-'))
            return arguments.value(index + 1);
    }
    return {};
}

void replaceJunitByError(const QString& path, const Diagnostic& error, Language language) {
    const QFileInfo target(path);
    QFile earlier(path);
    const bool isJunit = target.isFile() && earlier.open(QIODevice::ReadOnly) &&
                         earlier.peek(1024).trimmed().startsWith('<') && earlier.peek(1024).contains("<testsuite");
    earlier.close();
    if (path.isEmpty() || (target.exists() ? !isJunit : !target.dir().exists() || error.code == "wrong-usage"))
        return;
    try {
        writeAtomically(path, errorJunit(error, language));
    } catch (const Error& failure) {
        // A full disk must not leave the earlier verdict either.
        if (isJunit && !earlier.remove())
            printDiagnostic(failure.diagnostic(), Text::tr("error"), language);
    }
}

} // namespace npulens

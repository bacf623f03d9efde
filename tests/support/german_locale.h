#pragma once

#include "tests/support/harness.h"

#include <QDir>

namespace npulens {

/// Compiles de_DE in that encoding into `folder`, and returns the variables that choose it. Without it the test fails.
inline QStringList germanLocale(const QString& folder, const QString& encoding) {
    const QString name = "de_DE." + encoding;
    QDir().mkpath(folder);
    runProgram("localedef", {"-i", "de_DE", "-f", encoding, folder + '/' + name});
    QStringList variables{"LOCPATH=" + folder, "LC_ALL=" + name};
    EXPECT_EQ(runProgram("env", variables + QStringList{"locale", "decimal_point"}).output, ",\n")
        << "The locale could not be made. Run: scripts/install-packages test";
    return variables;
}

} // namespace npulens

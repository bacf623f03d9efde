#pragma once

#include "tests/support/harness.h"

namespace npulens {

/// A test on the real profiles and generators, which live outside the repository.
class WithSharedData : public InFolder {
protected:
    void SetUp() override {
        if (QDir(shared("profiles")).exists())
            return;
        ASSERT_FALSE(qEnvironmentVariableIsSet("NPULENS_REQUIRE_SHARED")) << NPULENS_SHARED_DIR " is missing";
        GTEST_SKIP() << NPULENS_SHARED_DIR " is missing";
    }

    static QString shared(const QString& name) { return QDir::cleanPath(NPULENS_SHARED_DIR "/" + name); }

    /// A copy of a profile's folder in the test's own, without the files called `without`.
    QString copyOf(const QString& profile, const QString& without = {}) const {
        const QString from = shared("profiles/" + profile);
        for (const QString& file : snapshotOf(from).keys())
            if (QFileInfo(file).fileName() != without)
                write(profile + '/' + file, readFile(from + '/' + file));
        return path(profile);
    }

    /// Runs a generator of the shared tools.
    static void generate(const QString& tool, const QStringList& arguments) {
        const Outcome outcome = runProgram("python3", QStringList{shared("tools/" + tool)} + arguments);
        ASSERT_EQ(outcome.status, 0) << outcome.errors.toStdString();
    }
};

} // namespace npulens

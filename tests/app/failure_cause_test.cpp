#include "core/io/outer_environment.h"
#include "tests/support/harness.h"

#include <QRegularExpression>

namespace npulens {
namespace {

class FailureCause : public InFolder {
protected:
    /// `before` is a line for the shell that then starts the program.
    static void expectCause(const QStringList& arguments, const QString& file, const QString& cause,
                            const QString& before = ":") {
        SCOPED_TRACE(arguments.join(' ').toStdString());
        const auto errorsIn = [&](const char* language) {
            const Outcome outcome = runProgram("sh", QStringList{"-c", before + R"(; exec "$@")", "sh", cliProgram()} +
                                                         arguments + QStringList{"--lang", language});
            EXPECT_EQ(outcome.status, 3);
            EXPECT_THAT(outcome.errors, mentions(file));
            return outcome.errors;
        };
        EXPECT_THAT(errorsIn("en"), mentions(cause));
        // In Chinese, no two English words follow each other.
        static const QRegularExpression english("[A-Za-z]{2} [a-z]{2}");
        const QString chinese = errorsIn("zh").section("错误", -1);
        EXPECT_FALSE(chinese.contains(english)) << chinese.toStdString();
    }

    QString link(const QString& name, const QString& target) const {
        EXPECT_TRUE(QFile::link(path(target), path(name)));
        return path(name);
    }

    /// Past 512 bytes a write fails, as it does on a full disk.
    static inline const QString smallFiles = "trap '' XFSZ; ulimit -f 1";
};

} // namespace

TEST_F(FailureCause, OfAnInput) {
    expectCause({"info", link("dangling", "gone")}, path("dangling"), "This symbolic link is broken");
    expectCause({"info", link("loop", "loop")}, path("loop"), "its links form a loop");
    expectCause({"info", path(QString(300, 'n'))}, QString(300, 'n'), "the name is too long");
    expectCause({"info", write("file", "") + "/below"}, path("file/below"), "a part of the path is not a folder");
    expectCause({"sql", "--sample", "--file", path()}, path(), "it is a folder");
    expectCause({"sql", "--sample", "--file", path("dangling")}, path("dangling"), "the symbolic link is broken");
    expectCause({"info", write("ascend_pytorch_profiler.db", "")}, "ascend_pytorch_profiler.db", "the file is empty");
}

TEST_F(FailureCause, OfAnOutput) {
    const auto ops = [](const QString& file) { return QStringList{"ops", "--sample", "--format", "csv", "-o", file}; };
    expectCause(ops(path()), path(), "it is a folder");
    expectCause(ops(path("no/ops.csv")), path("no/ops.csv"), "there is no such file or folder");
    expectCause(ops(path(QString(300, 'n'))), QString(300, 'n'), "the name is too long");
    expectCause(ops("/dev/full"), "/dev/full", "the disk is full");
    expectCause({"ops", "--sample"}, {}, "the disk is full", "exec >/dev/full");
    expectCause({"cluster", "--sample", "-o", write("file", "") + "/out"}, path("file/out"), "not a folder");
    expectCause({"digest", "--sample", "-o", path("file")}, path("file"), "something else has that name");
}

TEST_F(FailureCause, AShortWriteIsAnErrorAndLeavesTheEarlierFile) {
    QByteArray table = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
    for (int kernel = 0; kernel < 20; ++kernel)
        table += QString("k,Type%1,AI_CORE,1760000000000%1.125,1\n").arg(kernel + 100).toUtf8();
    const QString profile = write("job/kernel_details.csv", table);
    // The first fits into Qt's buffer, so only its last write fails.
    for (const QString name : {"ops.csv", "report.html"}) {
        expectCause({name.section('.', 0, 0), profile, "-o", write(name, "earlier")}, path(name),
                    "larger than the system allows", smallFiles);
        EXPECT_EQ(readFile(path(name)), "earlier");
    }
}

TEST_F(FailureCause, OfTheTemporaryFolder) {
    const QStringList workbook{"ops", "--sample", "-o", path("ops.xlsx")};
    expectCause(workbook, path("gone"), "there is no such file or folder", "export TMPDIR=" + path("gone"));
    expectCause(workbook, path(), "larger than the system allows", smallFiles + "; export TMPDIR=" + path());
    EXPECT_FALSE(QFile::exists(path("ops.xlsx")));
}

TEST_F(FailureCause, AWorkbookIsWholeOrNotWritten) {
    const QStringList workbook{"kernels", "--sample", "-o", path("kernels.xlsx")};
    ASSERT_EQ(runCli(workbook).status, 0);
    const QString sizeOfSheet = "import sys, zipfile\n"
                                "print(zipfile.ZipFile(sys.argv[1]).getinfo('xl/worksheets/sheet1.xml').file_size)";
    const QByteArray size = runProgram(NPULENS_PYTHON, {"-c", sizeOfSheet, workbook.last()}).output.trimmed();
    // The rows alone fit into this, but not the sheet that the library builds around them.
    const QString limit = QString("trap '' XFSZ; set -- prlimit --fsize=%1 \"$@\"").arg(size.toInt() - 1);
    expectCause(workbook, {}, "The temporary folder", limit);
}

TEST_F(FailureCause, OfAnotherProgram) {
    const QStringList slurm{"digest", NPULENS_SOURCE_DIR "/resources/sample", "-o", path("digests"), "--slurm", "1"};
    const QString onlyOwnPrograms = "PATH=" + path();
    expectCause(slurm, "sbatch", "there is no such file or folder", onlyOwnPrograms);
    ASSERT_TRUE(QFile::setPermissions(write("sbatch", "#!/bin/sh\nexit 7\n"), QFile::ReadOwner | QFile::ExeOwner));
    expectCause(slurm, "sbatch", "status 7", onlyOwnPrograms);
}

TEST(OuterEnvironment, UndoesWhatTheLauncherChanged) {
    QProcessEnvironment own;
    for (const QString line :
         {"HOME=/home/a", "LOCPATH=/tarball", "NPULENS_OUTER_LOCPATH=", "FONTCONFIG_FILE=/tarball",
          "NPULENS_OUTER_FONTCONFIG_FILE==/mine", "NPULENS_OUTER_LD_PRELOAD==", "NPULENS_LAUNCHER=x"})
        own.insert(line.section('=', 0, 0), line.section('=', 1));
    EXPECT_THAT(outerEnvironment(own).toStringList(),
                UnorderedElementsAre("HOME=/home/a", "FONTCONFIG_FILE=/mine", "LD_PRELOAD="));
}

} // namespace npulens

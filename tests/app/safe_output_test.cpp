#include "tests/support/harness.h"

#include <QDir>

#include <filesystem>

namespace npulens {
namespace {

class SafeOutput : public InFolder {
protected:
    void SetUp() override {
        const QStringList stack{"/home/ann_lee/train.py(7): step", path("own-home/lib.py(2): run"),
                                R"(C:\Users\Bob\main.py(1): main)"};
        for (const QString& folder : {capture(), other()})
            fixture::writeText({.steps = {{{"IndexPut", 50'000, "AI_CPU", stack}}}}, folder);
    }
    QString capture() const { return path("secret/a_ascend_pt"); }
    QString other() const { return path("elsewhere/b_ascend_pt"); }
    Outcome run(const QStringList& arguments) const {
        return runCapped(arguments,
                         {"HOME=" + path("own-home"), "XDG_CONFIG_HOME=" + path("config"), "TMPDIR=" + path()});
    }
    void expectRefused(const QStringList& arguments, const QString& file) const {
        SCOPED_TRACE(file.toStdString());
        const QByteArray before = readFile(file);
        EXPECT_EQ(run(arguments + QStringList{file}).status, 3);
        EXPECT_EQ(readFile(file), before);
    }
    /// What a command writes to a file of that suffix; of a workbook, all its parts.
    QString written(const QStringList& arguments, const QString& suffix) const {
        const QString file = path("result." + suffix);
        QFile::remove(file);
        EXPECT_LE(run(arguments + QStringList{"-o", file}).status, 1);
        const QString unzip = "import sys, zipfile\nbook = zipfile.ZipFile(sys.argv[1])\n"
                              "for name in book.namelist(): sys.stdout.buffer.write(book.read(name))";
        return suffix == "xlsx" ? runProgram(NPULENS_PYTHON, {"-c", unzip, file}).output : readFile(file);
    }
};

} // namespace

TEST_F(SafeOutput, NoFileOfACaptureIsReplaced) {
    const QStringList ops{"ops", capture(), "-o"};
    for (const QString folder : {"secret/a_ascend_pt/", "elsewhere/b_ascend_pt/"})
        for (const QString name :
             {"FRAMEWORK/torch.op_range", "PROF_1/device_0/data/stars_soc.data.0.slice_0", "logs/parse.log",
              "ASCEND_PROFILER_OUTPUT/nic.csv", "ASCEND_PROFILER_OUTPUT/analysis.db-wal"})
            expectRefused(ops, write(folder + name, "Device_id,Name\n"));
    const QString trace = other() + "/ASCEND_PROFILER_OUTPUT/trace_view.json";
    expectRefused(ops, trace);
    expectRefused(ops, write("renamed.json", readFile(trace)));
    expectRefused({"gate", capture(), capture(), "--junit"}, trace);
    ASSERT_TRUE(QFile::link(trace, path("link.html")));
    expectRefused(ops, path("link.html"));
    ASSERT_TRUE(QFile::link(other() + "/FRAMEWORK", path("raw")));
    expectRefused(ops, path("raw/../logs/parse.log"));
    ASSERT_TRUE(QFile::link(write("store/blob", "raw"), capture() + "/FRAMEWORK/torch.op_mark"));
    expectRefused(ops, path("store/blob"));
#if NPULENS_GUI
    EXPECT_EQ(runProgram(cliProgram().chopped(4), {capture(), "--screenshot", trace}).status, 3);
    EXPECT_EQ(readFile(trace), readFile(path("renamed.json")));
#endif
}

TEST_F(SafeOutput, NoRuleOrStandardInUseIsReplaced) {
    const QStringList ops{"ops", capture(), "-o"};
    expectRefused(ops, write("config/npulens/rules/mine.yaml", "version: 1\n"));
    expectRefused({"ops", capture(), "--rules", path("rules"), "-o"}, write("rules/deep/a.yml", "version: 1\n"));
    const QString standard = write("standard.yaml", "version: 1\n");
    expectRefused({"gate", capture(), capture(), "--standard", standard, "-o"}, standard);
}

TEST_F(SafeOutput, AResultInAProfilesFolderIsReplacedTheNextTime) {
    for (const QString name :
         {"ops.log", "ops.json", "ASCEND_PROFILER_OUTPUT/ops.csv", "ASCEND_PROFILER_OUTPUT/ops.md", "ops.xlsx"})
        for (const QString language : {"zh", "en", "en"})
            EXPECT_EQ(run({"ops", capture(), "--lang", language, "-o", capture() + '/' + name}).status, 0)
                << name.toStdString();
    for (int round = 0; round < 2; ++round)
        EXPECT_EQ(run({"report", capture(), "-o", capture() + "/ASCEND_PROFILER_OUTPUT/report.html"}).status, 0);
}

TEST_F(SafeOutput, TheResultAndTheJunitFileAreTwoFiles) {
    std::filesystem::create_symlink("gate.xml", path("link").toStdString());
    for (const QString& junit : {path("gate.xml"), path("secret/../gate.xml"), path("link")})
        EXPECT_EQ(run({"gate", capture(), capture(), "-o", path("gate.xml"), "--junit", junit}).status, 2);
    EXPECT_FALSE(QFile::exists(path("gate.xml")));
    EXPECT_EQ(run({"gate", capture(), capture(), "-o", "/dev/null", "--junit", "/dev/null"}).status, 0);
}

TEST_F(SafeOutput, AnOpenFileIsAppendedTo) {
    const QByteArray table = run({"ops", capture()}).output;
    for (const QString redirected : {"/dev/stdout >>", "/dev/fd/1 >>", "/proc/self/fd/3 3>>", "\"$0\" >>"}) {
        const QString log = write("log", "earlier\n");
        runProgram("sh", {"-c", "\"$@\" -o " + redirected + "\"$0\"", log, cliProgram(), "ops", capture()});
        EXPECT_EQ(readFile(log), "earlier\n" + table) << redirected.toStdString();
    }
}

TEST_F(SafeOutput, WhatIsMadeToBeSentHoldsNoPersonalPath) {
    // A broken row brings a notice that names its file.
    const QString table = "secret/a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv";
    write(table, readFile(path(table)) + "1,2");
    ASSERT_EQ(runProgram("tar", {"-C", path("secret"), "-cf", path("secret/a.tar"), "a_ascend_pt"}).status, 0);
    const std::vector<std::pair<QStringList, QString>> results{
        {{"report", capture()}, "html"},
        {{"report", capture()}, "xlsx"},
        {{"report", path(table)}, "xlsx"},
        {{"report", path("secret/a.tar")}, "xlsx"},
        {{"flame", capture()}, "svg"},
        {{"advise", capture()}, "md"},
        {{"ops", capture(), "--by", "stack"}, "xlsx"},
        {{"compare", other(), capture(), "--by", "stack"}, "html"},
        {{"compare", other(), capture(), "--by", "stack"}, "md"}};
    for (const auto& [command, suffix] : results) {
        SCOPED_TRACE((command.join(' ') + ' ' + suffix).toStdString());
        const QString text = written(command, suffix);
        for (const QString& leak : QStringList{"/home/", "Bob", "own-home", "secret", "npulens-", path()})
            EXPECT_FALSE(text.contains(leak)) << leak.toStdString();
        const QString full = written(command + QStringList{"--full-paths"}, suffix);
        EXPECT_TRUE(full.contains("/home/ann") || full.contains("secret"));
        EXPECT_EQ(text.count("~/train.py"), QString(full).remove('\\').count("/home/ann_lee/train.py"));
    }
    for (const char* suffix : {"json", "csv"})
        EXPECT_THAT(written({"ops", capture(), "--by", "stack"}, suffix), mentions("/home/ann_lee/train.py(7): step"));
}

} // namespace npulens

#include "tests/support/harness.h"

#include "tests/support/folder_watch.h"

#include <QXmlStreamReader>

namespace npulens {
namespace {

const QString hostile = "=<script>&\x1b[2J|`$(x)";

class Exports : public InFolder {
protected:
    void SetUp() override {
        fixture::writeText({.steps = {{{hostile, 50'000, "AI_CPU", {hostile + ".py(1): f"}}}}}, path("a_ascend_pt"));
    }
};

} // namespace

TEST_F(Exports, AFailureLeavesTheEarlierFileWhole) {
    const QString target = write("out/report.html", "earlier");
    // To the writer, a limit on file sizes looks like a full disk.
    const Outcome full =
        runProgram("sh", {"-c", R"(ulimit -f 4; exec "$@")", "sh", cliProgram(), "report", path(), "-o", target});
    EXPECT_EQ(full.status, 3);
    EXPECT_THAT(full.errors, mentions(target));
    EXPECT_EQ(readFile(target), "earlier");
    EXPECT_EQ(snapshotOf(path("out")).size(), 1);
    EXPECT_EQ(runCli({"report", path(), "-o", target + "/below.html"}).status, 3);
}

#ifdef Q_OS_LINUX
TEST_F(Exports, TheEarlierFileStaysUntilTheNewOneIsWhole) {
    const QString target = write("out/report.html", "earlier");
    const FolderWatch watch(path("out"));
    ASSERT_EQ(runCli({"report", path(), "-o", target}).status, 0);
    const QStringList changes = watch.changes();
    EXPECT_THAT(changes.filter(QRegularExpression(" report\\.html$")), ElementsAre("renamed to report.html"));
    EXPECT_EQ(changes.value(changes.size() - 1), "renamed to report.html");
    EXPECT_TRUE(readFile(target).trimmed().endsWith("</html>"));
}
#endif

TEST_F(Exports, ProfileAndSuiteTextStaysText) {
    const QString suite = write("suite.yaml", R"yaml(pytorch_model: ["=<script>&\e[2J|`$(x)"])yaml");
    const std::vector<QStringList> commands{{"ops", path(), "--by", "type,stack"},
                                            {"advise", path()},
                                            {"compare", path(), path()},
                                            {"gate", path(), path()},
                                            {"suite", "table", suite},
                                            {"suite", "plan", suite, "--devices", "1"}};
    for (const QStringList& command : commands) {
        SCOPED_TRACE(command.join(' ').toStdString());
        const auto output = [&command](const char* format) {
            return runCli(command + QStringList{"--format", format}).output;
        };
        EXPECT_THAT(output("table"), testing::AllOf(mentions("<script>"), Not(mentions("\x1b"))));
        EXPECT_THAT(output("csv"), testing::AllOf(mentions("'=<script>"), Not(mentions(",=")), Not(mentions("\n="))));
        EXPECT_THAT(output("md"), mentions(R"(\<script\>\&)"));
    }
    for (const QStringList& command : {QStringList{"report", path()}, QStringList{"compare", path(), path()}}) {
        const QString page = path(command[0] + ".html");
        ASSERT_EQ(runCli(command + QStringList{"-o", page}).status, 0);
        EXPECT_THAT(readFile(page), testing::AllOf(mentions("=&lt;script&gt;&amp;"), Not(mentions("=<script>"))));
    }
    EXPECT_THAT(runCli({"flame", path()}).output, testing::AllOf(mentions("<script>"), Not(mentions("\x1b"))));
    runCli({"flame", path(), "-o", path("flame.svg")});
    runCli({"gate", path(), path(), "--junit", path("gate.xml")});
    for (const char* file : {"flame.svg", "gate.xml"}) {
        EXPECT_THAT(readFile(path(file)), mentions("=&lt;script&gt;&amp;"));
        QXmlStreamReader xml(readFile(path(file)));
        while (!xml.atEnd())
            xml.readNext();
        EXPECT_FALSE(xml.hasError()) << file;
    }
}

} // namespace npulens

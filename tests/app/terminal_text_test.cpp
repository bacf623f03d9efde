#include "core/base/format.h"
#include "tests/support/harness.h"

#include <QRegularExpression>

namespace npulens {
namespace {

class TerminalText : public InFolder {
protected:
    /// Every check finds the one kernel, and only the last is severe.
    QStringList adviceWithChecks(int count) const {
        QByteArray rules = "version: 1\nchecks:\n";
        for (int number = 1; number <= count; ++number)
            rules += QString("  own-%1: {match: {type: Relu}, title: Own %1, severity: %2}\n")
                         .arg(number)
                         .arg(number == count ? "high" : "low")
                         .toUtf8();
        return {"advise", write("kernel_details.csv", header + "a,Relu,AI_CORE,1,1\n"), "--rules",
                write("rules.yaml", rules)};
    }

    static inline const QByteArray header = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
};

} // namespace

TEST_F(TerminalText, EveryLineButCodeFitsTheWidth) {
    for (const char* language : {"en", "zh"}) {
        for (const QString command : {"info", "kernels", "advise", "cluster", "advise --help"}) {
            const Outcome outcome = runCapped(command.split(' ') << "--sample"
                                                                 << "--lang" << language,
                                              {"COLUMNS=80"});
            ASSERT_EQ(outcome.status, 0);
            ASSERT_GT(outcome.output.count('\n'), 10);
            static const QRegularExpression code("^    [^ \\d]|^     *[\\w.]+[=(]|^  npulens|^https?:");
            for (const QString& line : QString(outcome.output).split('\n'))
                EXPECT_TRUE(terminalWidth(line) <= 80 || ((command.startsWith("advise")) && line.contains(code)))
                    << line.toStdString();
        }
    }
}

TEST_F(TerminalText, OnlyTextIsCutAndAPipeGetsAFixedWidth) {
    const QByteArray name(3000, 'k');
    const QStringList ops{"ops", write("kernel_details.csv", header + name + ",Relu,AI_CORE,1,1\n"), "--by", "name"};
    const QByteArrayList lines = runCapped(ops, {"COLUMNS="}).output.split('\n');
    EXPECT_EQ(std::ranges::max(lines, {}, &QByteArray::size).left(120).size(), 120);
    for (const QByteArray& line : lines)
        EXPECT_LE(terminalWidth(line), 120);
    for (const char* option : {"--width=0", "--format=json", "--format=csv", "--format=md"})
        EXPECT_TRUE(runCapped(ops + QStringList{option}, {"COLUMNS=80"}).output.contains(name)) << option;
    EXPECT_EQ(runCli(ops + QStringList{"--width", "3"}).status, 2);
}

TEST_F(TerminalText, AdviceIsBoundedAndSaysWhatItLeftOut) {
    const QStringList advise = adviceWithChecks(200);
    const QString brief = runCli(advise).output;
    EXPECT_EQ(brief.count("own-"), 30);
    EXPECT_THAT(brief, mentions("Findings not shown: 170 ("));
    EXPECT_THAT(brief, mentions("--all"));

    const QString whole = runCli(advise + QStringList{"--all"}).output;
    EXPECT_EQ(whole.count("own-"), 200);
    EXPECT_THAT(whole, Not(mentions("--all")));
    EXPECT_EQ(runCli(advise + QStringList{"--format", "json"}).json()["findings"].toArray().size(), 200);
    EXPECT_EQ(runCli(advise + QStringList{"--fail-on", "high"}).status, 1);
}

} // namespace npulens

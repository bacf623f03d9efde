#include "core/query/source_locator.h"
#include "tests/support/harness.h"

#include <QDateTime>
#include <QFile>

namespace npulens {
namespace {

using ExcerptState = SourceExcerpt::State;

const QByteArray capturedScript = R"py(import torch

class Net(torch.nn.Module):
    @torch.no_grad()
    def forward(self, x,
                mask):
        """Ends here? No:
def other():
        """
        y = self.layer(x)  # it's (open
        y = torch.cumsum(y,
0)
        y[mask] = 0
        y = y + 1
        return y

def train(net):
    loss = net.forward(1, 2)
    print(loss)

train(Net())
)py";

class ChangedSource : public InFolder {
protected:
    void SetUp() override {
        const auto at = [](const char* type, int line) {
            return fixture::Kernel{
                type,
                50'000,
                "AI_CPU",
                {QString("/far/net.py(%1): forward").arg(line), "/far/net.py(18): train", "/far/net.py(21): <module>"}};
        };
        fixture::writeText({.steps = {{at("Cumsum", 11), at("IndexPut", 13)}}}, path("a_ascend_pt"));
    }

    /// The capture is of October 2025.
    SourceExcerpt excerptOf(const QByteArray& script, const Frame& frame = {"/far/net.py", 13, "forward"},
                            int year = 2026) const {
        QFile file(write("net.py", script));
        EXPECT_TRUE(file.open(QIODevice::Append));
        EXPECT_TRUE(file.setFileTime(QDate(year, 1, 1).startOfDay(), QFileDevice::FileModificationTime));
        file.close();
        return SourceLocator(openProfile(path()).profile(), {}).excerpt(frame).value();
    }

    static QByteArray edited(const char* from, const char* to) { return QByteArray(capturedScript).replace(from, to); }
};

} // namespace

TEST_F(ChangedSource, ACopyKeepsItsLine) {
    EXPECT_EQ(excerptOf(capturedScript, {"/far/net.py", 13, "forward"}, 2025).state, ExcerptState::AsCaptured);
    for (const QByteArray& script :
         {capturedScript, edited("\n", "\r\n"), edited("    ", "\t"), capturedScript + "more()\n"}) {
        const SourceExcerpt excerpt = excerptOf(script);
        EXPECT_EQ(excerpt.state, ExcerptState::Newer);
        EXPECT_EQ(excerpt.lines.value(13 - excerpt.firstLine).trimmed(), "y[mask] = 0");
    }
}

TEST_F(ChangedSource, NoShiftOfTheLinesGoesUnseen) {
    for (int added = 1; added < 30; ++added) {
        const SourceExcerpt excerpt = excerptOf(QByteArray("import os\n").repeated(added) + capturedScript);
        EXPECT_EQ(excerpt.state, ExcerptState::Changed) << added;
        EXPECT_EQ(excerpt.firstLine, 5 + added);
    }
    EXPECT_EQ(excerptOf(edited("import torch\n", "")).state, ExcerptState::Changed);
    EXPECT_EQ(excerptOf(edited("        y[mask]", "        y = y * 2\n        y[mask]")).state, ExcerptState::Changed);
    EXPECT_EQ(excerptOf("pass\n").state, ExcerptState::Changed);
}

TEST_F(ChangedSource, ALineAboveTheChangeIsTrustedIfItMakesItsCall) {
    const QByteArray script = edited("\ntrain(Net())", "\n\n\ntrain(Net())");
    EXPECT_EQ(excerptOf(script).state, ExcerptState::Newer);
    EXPECT_EQ(excerptOf(script, {"/far/net.py", 21, "<module>"}).state, ExcerptState::Changed);
}

TEST_F(ChangedSource, AnOlderFileMustHaveTheFunctionThereToo) {
    EXPECT_EQ(excerptOf(edited("def forward", "def backward"), {"/far/net.py", 13, "forward"}, 2025).state,
              ExcerptState::Changed);
    for (const int line : {4, 5})
        EXPECT_EQ(excerptOf(capturedScript, {"/far/net.py", line, "Net.forward"}, 2025).state,
                  ExcerptState::AsCaptured);
}

TEST_F(ChangedSource, TheReportMarksOnlyATrustedLine) {
    const auto report = [this](const QByteArray& script) {
        excerptOf(script);
        const QTemporaryDir output;
        EXPECT_EQ(runCli({"report", path(), "--include-source", "-o", output.filePath("r.html")}).status, 0);
        return readFile(output.filePath("r.html"));
    };
    EXPECT_THAT(report(capturedScript), testing::AllOf(mentions("▸  13"), Not(mentions("has changed"))));
    EXPECT_THAT(report("import os\n" + capturedScript),
                testing::AllOf(Not(mentions("▸  13")), mentions("net.py has changed")));
}

} // namespace npulens

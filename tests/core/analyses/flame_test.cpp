#include "core/analyses/flame/flame.h"
#include "core/render/flame_writers.h"
#include "core/result/flame_layout.h"
#include "tests/support/harness.h"

#include <QXmlStreamReader>

namespace npulens {

class Flames : public InFolder {
protected:
    void SetUp() override {
        const QStringList stack{"/site-packages/torch/b.py(2): inner", "/site-packages/torch/a.py(1): outer",
                                "/x/m.py(7): f<&>"};
        fixture::writeText(
            {.steps = {{{.type = "Mul", .duration = 500, .stack = stack, .modules = {"Net_0", "Linear_1"}},
                        {"Sort", 300, "AI_CPU", {"/x/m.py(8): g"}},
                        {.type = "MulGrad", .duration = 150, .forward = 0},
                        {.type = "A;B", .duration = 50}}}},
            path());
        m_data = openProfile(path());
    }

    const Dataset& data() const { return *m_data; }
    Flame flame(const FlameOptions& options = {}) const {
        return deviceFlame(data(), selectKernels(data(), {}), options);
    }
    QStringList lines(const Flame& flame) const {
        return QString(foldedStacks(data(), flame)).split('\n', Qt::SkipEmptyParts);
    }

private:
    std::optional<Dataset> m_data;
};

TEST_F(Flames, ShowBackwardTimeUnderItsLineAndTimeWithoutAStackApart) {
    EXPECT_THAT(lines(flame()), UnorderedElementsAre("m.py:7 f<&>;b.py:2 inner;forward;Mul 500",
                                                     "m.py:7 f<&>;b.py:2 inner;backward;MulGrad 150",
                                                     "m.py:8 g;Sort (AI CPU) 300", "(no stack);aclnnA,B;A,B 50"));
    EXPECT_EQ(flame().total(), 1000);
    EXPECT_EQ(flame().nodes[0].aiCpu, 300);
    EXPECT_THAT(lines(flame({.bottomUp = true, .foldsLibraries = false})),
                Contains("Mul;forward;b.py:2 inner;a.py:1 outer;m.py:7 f<&> 500"));
    EXPECT_THAT(
        lines(flame({FlameSource::Module})),
        testing::IsSupersetOf({"Net_0;Linear_1;backward;MulGrad 150", "(in no module);aclnnSort;Sort (AI CPU) 300"}));
}

TEST_F(Flames, ZoomSearchAndLeadToTheirKernels) {
    const Flame all = flame();
    const std::uint32_t line = all.nodes[0].children.front();
    std::vector<double> widths;
    for (const FlameBox& box : layOutFlame(all, line, 130, 31))
        widths.push_back(std::round(box.width));
    EXPECT_THAT(widths, ElementsAre(130, 130, 130, 100, 100));
    EXPECT_EQ(searchFlame(data(), all, ".PY", Language::English).total, 950);
    EXPECT_THAT(kernelsOfNode(data(), selectKernels(data(), {}), all, line),
                ElementsAre(KernelRef{0, 0}, KernelRef{0, 2}));
}

TEST_F(Flames, HostTimeNestsOperatorsInFunctions) {
    const Flame host =
        hostFlame(data(), data().profile().ranks[0], *shownRank(data()).timeline, {}, {FlameSource::Host});
    EXPECT_THAT(lines(host), testing::IsSupersetOf({"Thread 4100;m.py:8 g 20", "Thread 4100;m.py:8 g;aten::sort 4000",
                                                    "Thread 4100;m.py:8 g;aten::sort;aclnnSort 11000"}));
}

TEST_F(Flames, TheCommandWritesWellFormedSvgAndTheReportHasOne) {
    const QTemporaryDir out;
    ASSERT_EQ(runCli({"flame", path(), "-o", out.filePath("a.svg")}).status, 0);
    QXmlStreamReader svg(readFile(out.filePath("a.svg")));
    QString text;
    while (!svg.atEnd())
        text += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : QString();
    EXPECT_FALSE(svg.hasError());
    EXPECT_THAT(text, mentions("m.py:7 f<&>"));
    EXPECT_THAT(runCli({"flame", path(), "--by", "host"}).output, mentions("aten::sort 4000"));
    ASSERT_EQ(runCli({"report", path(), "-o", out.filePath("a.html")}).status, 0);
    EXPECT_THAT(readFile(out.filePath("a.html")), mentions("Device time by stack"));
}

} // namespace npulens

#include "tests/support/json_tables.h"

namespace npulens {
namespace {

class CaptureMemory : public InFolder {
protected:
    /// Each of two steps holds the outputs of a Linear, of a Gelu and of the Gelu's gradient at its peak, above 100 MB
    /// of weights.
    QString capture(const QString& name, int geluMegabytes) const {
        const std::vector<fixture::Kernel> step{
            {.stack = {"net.py(3): f"}, .modules = {"Net_0", "Linear_0"}, .outputMegabytes = 30},
            {.type = "Gelu",
             .stack = {"net.py(4): f"},
             .modules = {"Net_0", "GELU_0"},
             .outputMegabytes = geluMegabytes},
            {.type = "GeluGrad", .forward = 1, .outputMegabytes = 7},
            {.forward = 0}};
        fixture::writeText({.steps = {step, step}}, path(name));
        return path(name);
    }
};

} // namespace

TEST_F(CaptureMemory, ThePeakIsSplitByPhaseAndModule) {
    const QJsonObject tables = cliTables({"memory", capture("a_ascend_pt", 20)});
    EXPECT_EQ(sumsBy(tables["by_phase"].toArray(), "phase", "bytes"),
              (QMap<QString, qint64>{{"", 100 << 20}, {"forward", 50 << 20}, {"backward", 7 << 20}}));
    QMap<QString, qint64> byClass;
    const QMap<QString, qint64> byPath = sumsBy(tables["by_module"].toArray(), "module", "bytes");
    for (auto each = byPath.begin(); each != byPath.end(); ++each)
        byClass[each.key().section('/', -1)] += each.value();
    EXPECT_EQ(byClass, (QMap<QString, qint64>{{"", 100 << 20}, {"Linear", 30 << 20}, {"GELU", 27 << 20}}));
}

TEST_F(CaptureMemory, TwoRunsAreComparedByOperator) {
    const QJsonArray rows =
        runCli({"compare", capture("a_ascend_pt", 20), capture("b_ascend_pt", 65), "--format", "json", "--lang", "en"})
            .json()["memory_operators"]
            .toArray();
    const QJsonObject first = rows.at(0).toObject();
    EXPECT_THAT(first["item"].toString().toLower(), mentions("gelu"));
    for (const auto& [key, megabytes] : {std::pair("baseline_bytes", 20),
                                         {"candidate_bytes", 65},
                                         {"change_bytes", 45},
                                         {"baseline_step_bytes", 20},
                                         {"candidate_step_bytes", 65}})
        EXPECT_EQ(first[key].toInteger(), megabytes << 20) << key;
    EXPECT_EQ(sumsBy(rows, {}, "candidate_bytes").first(), (100 + 30 + 65 + 7) << 20);
}

TEST_F(CaptureMemory, ASideWithoutBlocksHasNotFreedThem) {
    fixture::writeText({.steps = {{{}}, {{}}}}, path("b_ascend_pt"));
    const QJsonObject result =
        runCli({"compare", capture("a_ascend_pt", 20), path("b_ascend_pt"), "--format", "json", "--lang", "en"}).json();
    EXPECT_TRUE(result["memory_operators"].toArray().isEmpty());
    EXPECT_THAT(result["notes"].toString(), mentions("the candidate records none: Memory by operator"));
}

} // namespace npulens

#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

namespace npulens {
namespace {

class RealServing : public WithSharedData {
protected:
    /// The trace as it is, and a copy in which no range has an engine's name.
    QStringList withAndWithoutRanges(const QString& name) const {
        const QString trace = shared("profiles/" + name + "/trace.json.gz");
        QByteArray text = runProgram("gzip", {"-dc", trace}).output;
        text.replace("\"execute_", "\"unnamed_").replace("\"step[", "\"unnamed[");
        return {trace, write(name + "/trace.json", text)};
    }
};

} // namespace

TEST_F(RealServing, PassesAreTheSameWithoutTheirRanges) {
    for (const auto& [name, phase, tokens, requests, layers] :
         {std::tuple("gpu-prefill", "prefill", 15'360, 15, 36), std::tuple("gpu-decode-graph", "decode", 32, 32, 24)}) {
        QStringList sources;
        for (const QString& trace : withAndWithoutRanges(name)) {
            const QJsonArray passes = cliTables({"serving", trace})["passes"].toArray();
            EXPECT_EQ(passes.size(), 1) << trace.toStdString();
            const QJsonObject pass =
                rowWith(passes, {{"phase", phase}, {"tokens", tokens}, {"requests", requests}, {"layers", layers}});
            sources << pass["source"].toString();
        }
        EXPECT_THAT(sources, ElementsAre("range", "kernels")) << name;
    }
}

TEST_F(RealServing, TheConstructionOfAGraphExplainsItsKernels) {
    const QString job = shared("profiles/gpu-decode-graph");
    const QString built = shared("profiles/gpu-decode-graph-capture");
    const Dataset data = openProfile(job, {.graphCapture = built});
    QMap<QString, int> products;
    int replayed = 0;
    for (const KernelRef ref : selectKernels(data, {})) {
        if (data.at(&KernelTable::graph, ref) == noId)
            continue;
        ++replayed;
        EXPECT_NE(data.at(&KernelTable::stack, ref), StackId::None);
        if (data.text(data.at(&KernelTable::name, ref)).startsWith("Cijk_"))
            ++products[data.text(data.at(&KernelTable::hostOperator, ref)) + ' ' +
                       data.text(data.at(&KernelTable::inputShapes, ref))];
    }
    EXPECT_EQ(replayed, 421);
    // Each of the 24 layers has its two projections and its router.
    EXPECT_EQ(products, (QMap<QString, int>{{"aten::addmm 5120;32,2880;2880,5120;;", 24},
                                            {"aten::addmm 2880;32,4096;4096,2880;;", 24},
                                            {"aten::addmm 32;32,2880;2880,32;;", 24}}));
    const QJsonArray passes = cliTables({"serving", job, "--graph-capture", built})["passes"].toArray();
    EXPECT_EQ(passes.size(), 1);
    EXPECT_EQ(rowWith(passes, {{"phase", "decode"}, {"tokens", 32}, {"layers", 24}})["mode"], "graph");
}

TEST_F(RealServing, TrainingIsNotTakenForServing) {
    for (const char* name : {"four-ranks", "lone-csv", "gpu-recompute", "torch-cann9"})
        EXPECT_THAT(cliTables({"serving", shared(QString("profiles/") + name)})["passes"].toArray(), IsEmpty()) << name;
}

} // namespace npulens

#include "core/catalog/catalog.h"
#include "core/compare/compare.h"
#include "core/result/column_meaning.h"
#include "core/workflows/output_format.h"
#include "core/workflows/run_analysis.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace npulens {
namespace {

QStringList analysisIds() {
    QStringList ids;
    for (const Analysis& analysis : catalog())
        ids << analysis.id;
    return ids;
}

class EachAnalysis : public InFolder, public testing::WithParamInterface<QString> {};

class Analyses : public InFolder {
protected:
    /// Two steps, each with a MatMul of 50 us and a Cast of 7 us; 10 MB and then 30 MB are allocated.
    QString capture() const {
        const std::vector<fixture::Kernel> step{{}, {"Cast", 7'000, "AI_CPU", {"net.py(3): f"}}};
        fixture::writeText({.steps = {step, step},
                            .hostEvents = {{fixture::HostEvent::Runtime, "aclrtMalloc", 1'000, 900}},
                            .memory = {{10, 20}, {30, 40}}},
                           path("a_ascend_pt"));
        return path("a_ascend_pt");
    }

    static QJsonArray rowsOf(const QStringList& arguments, const char* table) {
        const Outcome outcome = runCli(arguments + QStringList{"--format", "json"});
        EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
        return outcome.json()["tables"].toObject()[table].toArray();
    }
};

} // namespace

INSTANTIATE_TEST_SUITE_P(Catalog, EachAnalysis, testing::ValuesIn(analysisIds()),
                         [](const auto& info) { return info.param.toStdString(); });

TEST_P(EachAnalysis, RendersInEveryFormatAndExplainsItsColumns) {
    const Analysis& analysis = analysisCalled(GetParam());
    Progress progress;
    const Result result = runAnalysis(
        analysis, makeContext(std::make_shared<const Dataset>(openProfile(samplePath)), {}, {loadRules()}, progress));
    ASSERT_THAT(result.sections, Not(IsEmpty())) << english(result.notice).toStdString();
    for (const Format format : formatsOf(analysis))
        EXPECT_GT(rendered(result, format).size(), 50) << formatNames[static_cast<int>(format)].toStdString();
    EXPECT_EQ(QJsonDocument::fromJson(rendered(result, Format::Json))["partial"], QJsonValue(false));
    EXPECT_NE(analysis.title.in(Language::Chinese), english(analysis.title));
    for (const Listing* listing : result.listings()) {
        for (const std::size_t index : listing->table.columnsFor(Column::Audience::Readers))
            EXPECT_FALSE(columnMeaning(listing->table.columns[index]).isEmpty())
                << listing->table.columns[index].key.toStdString();
        EXPECT_EQ(parseCsv(rendered(result.onlyTable(listing->name), Format::Csv)).size(), listing->table.rows.size());
    }
}

TEST_P(EachAnalysis, IsACommandWithHelp) {
    const Outcome help = runCli({GetParam(), "--help", "--lang", "en"});
    EXPECT_THAT(help.output, mentions(english(analysisCalled(GetParam()).help)));
    for (const Parameter& parameter : analysisCalled(GetParam()).parameters)
        EXPECT_THAT(help.output, mentions("--" + parameter.name));
    EXPECT_EQ(runCli({GetParam(), "--sample", "-o", path("a.html")}).status, 0);
    EXPECT_TRUE(readFile(path("a.html")).toLower().startsWith("<!doctype html>"));
}

TEST_F(Analyses, MemoryGivesThePeakOfTheChosenSteps) {
    const auto peak = [](const QJsonArray& rows) {
        qint64 most = 0;
        for (const auto row : rows)
            most = std::max(most, row.toObject()["allocated_bytes"].toInteger());
        return most;
    };
    EXPECT_EQ(peak(rowsOf({"memory", capture()}, "peaks")), 30 << 20);
    EXPECT_EQ(peak(rowsOf({"memory", capture(), "--step", "5"}, "peaks")), 10 << 20);
}

TEST_F(Analyses, HostListsRuntimeCalls) {
    const auto rows =
        parseCsv(runCli({"host", capture(), "--table", "runtime", "--format", "csv", "--lang", "en"}).output);
    const auto call = std::ranges::find_if(rows, [](const auto& row) { return row["name"].endsWith("aclrtMalloc"); });
    ASSERT_NE(call, rows.end());
    EXPECT_EQ((*call)["self_ns"], "900");
}

TEST_F(Analyses, KernelsMeetEveryCondition) {
    const QString profile = capture();
    const auto count = [&](const QStringList& conditions) {
        QStringList words{"kernels", profile};
        for (const QString& condition : conditions)
            words << "--where" << condition;
        return rowsOf(words, "kernels").size();
    };
    EXPECT_EQ(count({}), 4);
    EXPECT_EQ(count({"type=Cast"}), 2);
    EXPECT_EQ(count({" Type != Cast "}), 2);
    EXPECT_EQ(count({"type~mul", "step>5"}), 1);
    EXPECT_EQ(count({"step>=5", "step<6"}), 2);
    EXPECT_EQ(count({"line=net.py(3): f"}), 2);
    EXPECT_EQ(count({"type=Absent"}), 0);
    for (const char* wrong : {"type", "colour=red", "type>3", "step=first"})
        EXPECT_EQ(runCli({"kernels", profile, "--where", wrong}).status, 2) << wrong;
}

TEST_F(Analyses, WhatCannotRunSaysWhatToCapture) {
    fixture::writeText({.steps = {{{}}}}, path("a_ascend_pt"));
    const Outcome outcome = runCli({"memory", path("a_ascend_pt"), "--lang", "en", "-o", path("memory.csv")});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.errors, mentions("profile_memory=True"));
    EXPECT_FALSE(QFileInfo::exists(path("memory.csv")));
    EXPECT_THAT(htmlReport(openProfile(path("a_ascend_pt"))), mentions("profile_memory=True"));
}

TEST_F(Analyses, ChoosingARankKeepsItsPeersForTheVerdict) {
    fixture::writeJob({.compute = [](int rank, int) { return rank == 1 ? 3.0 : 2.0; }}, path());
    const QJsonArray findings =
        runCli({"advise", path(), "--rank", "1", "--format", "json"}).json()["findings"].toArray();
    const auto slow =
        std::ranges::find_if(findings, [](const QJsonValue& finding) { return finding["id"] == "slow-rank"; });
    ASSERT_NE(slow, findings.end());
    EXPECT_EQ(slow->toObject()["ranks"], QJsonArray{1});
    EXPECT_EQ(runCli({"advise", path(), "--rank", "99"}).status, 2);
}

TEST_F(Analyses, ChecksAndCompareShowProgressAndStop) {
    const Dataset data = openProfile(capture());
    const AdviceSettings settings{loadRules()};
    Progress progress;
    advise(data, {}, settings, &progress);
    EXPECT_EQ(progress.fraction(), 1);
    progress.cancel();
    EXPECT_THROW(advise(data, {}, settings, &progress), Cancelled);
    EXPECT_THROW(compare({Side{data}, Side{data}}, {GroupKey::Type}, settings, &progress), Cancelled);
}

TEST_F(Analyses, AnEndingThatACommandCannotWriteIsRefused) {
    for (const auto& [command, name] : {std::pair("report", "a.pdf"),
                                        {"report", "a.csv"},
                                        {"report", "a.txt"},
                                        {"ops", "a.svg"},
                                        {"flame", "a.png"},
                                        {"cluster", "a.pdf"}}) {
        EXPECT_EQ(runCli({command, "--sample", "-o", path(name)}).status, 2) << name;
        EXPECT_FALSE(QFileInfo::exists(path(name)));
    }
    for (const char* name : {"ops", "ops.TXT", "ops.log", "ops-1.2"})
        EXPECT_EQ(formatForFile(name, tableFormats), Format::Table) << name;
    EXPECT_EQ(formatForFile("a.b/OPS.Json", tableFormats), Format::Json);
    EXPECT_EQ(runCli({"ops", "--sample", "--table", "absent"}).status, 2);
}

TEST_F(Analyses, NoResultTakesANameOfTheProfilers) {
    const QString table = capture() + "/ASCEND_PROFILER_OUTPUT/step_trace_time.csv";
    QFile::remove(table);
    EXPECT_EQ(runCli({"steps", path("a_ascend_pt"), "-o", table}).status, 3);
    EXPECT_FALSE(QFileInfo::exists(table));
}

TEST_F(Analyses, AFindingKeepsEveryRanksPartAndSaysWhatAFixChanges) {
    for (const int rank : {0, 1})
        fixture::writeText({.steps = {{{}, {"Cast", (rank + 1) * 100'000LL, "AI_CPU"}}}, .rank = rank},
                           path(QString("r%1_ascend_pt").arg(rank)));
    const Advice advice = adviceOf("aicpu-operator", openProfile(path()));
    ASSERT_EQ(advice.findings.size(), 1);
    for (const int rank : {0, 1}) {
        EXPECT_EQ(advice.findings[0].occurrences.at(rank).lost, (rank + 1) * 100'000);
        EXPECT_THAT(advice.findings[0].occurrences[rank].where->kernels, ElementsAre(1));
        EXPECT_EQ(english(advice.findings[0].occurrences[rank].clues.at(0).what), "Cast");
    }
}

} // namespace npulens

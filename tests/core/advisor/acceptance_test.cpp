#include "core/advisor/rules/check_limits.h"
#include "core/advisor/rules/window_rules.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"

#include <QSettings>

namespace npulens {
namespace {

fixture::Kernel launchedAt(const QString& type, Ns duration, const QString& core, const QString& frame) {
    return {type, duration, core, {frame}, "INT64", "INT64"};
}

QStringList findingIds(const Advice& advice) {
    QStringList ids;
    for (const Finding& finding : advice.findings)
        ids << finding.id;
    return ids;
}

class AcceptedPlaces : public InFolder {
protected:
    QString accepting(const QString& id, const QString& entries) const {
        return write("accept.yaml",
                     QString("version: 1\nchecks:\n  %1:\n    accept: [%2]\n").arg(id, entries).toUtf8());
    }

    /// The same kernel at two lines of two files with one name.
    Dataset twoLines(const QString& type, const QString& core) const {
        const std::vector<fixture::Kernel> step{{.duration = 2'000'000},
                                                launchedAt(type, 900'000, core, "/job/a/net.py(3): f"),
                                                launchedAt(type, 500'000, core, "/job/b/net.py(3): f")};
        fixture::writeText({.steps = {step, step}}, path("p_ascend_pt"));
        return openProfile(path("p_ascend_pt"));
    }
};

/// With a configuration folder of its own.
class WindowRuleFile : public InFolder {
protected:
    WindowRuleFile() { QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings")); }

    static void set(const QStringList& keys, const QVariant& value, const QStringList& added = {}) {
        changeWindowRules(added, [&](RuleDraft& draft) { draft.set(keys, value); });
    }
    static Rules inForce(const QStringList& added = {}) { return loadRules(withUserRules(added + windowRuleFiles())); }
};

} // namespace

TEST_F(AcceptedPlaces, LeaveTheSameCheckAtOtherPlaces) {
    for (const auto& [id, type, core] :
         {std::tuple("aicpu-operator", "Sort", "AI_CPU"), {"layout-churn", "Cast", "AI_VECTOR_CORE"}}) {
        SCOPED_TRACE(id);
        const Dataset data = twoLines(type, core);
        EXPECT_EQ(ownFigureOf(adviceOf(id, data).findings.at(0)), 1'400'000);
        const Advice advice = advise(data, {}, {loadRules({accepting(id, "{line: 'a/net.py:3', reason: Known}")})});
        const auto rest = std::ranges::find(advice.findings, id, &Finding::id);
        ASSERT_NE(rest, advice.findings.end());
        EXPECT_EQ(ownFigureOf(*rest), 500'000);
        EXPECT_LE(rest->lost, 500'000);
        EXPECT_EQ(rest->severity, Severity::High);
        ASSERT_EQ(rest->places.size(), 1);
        EXPECT_EQ(rest->places[0].line, "/job/b/net.py(3): f");
        ASSERT_EQ(advice.accepted.size(), 1);
        EXPECT_EQ(advice.accepted[0].place.time, 2 * 900'000);
        EXPECT_FALSE(advice.accepted[0].leavesNothing);
        for (const char* elsewhere :
             {"{line: 'net.py:4', reason: r}", "{line: 'et.py:3', reason: r}", "{item: Other, reason: r}",
              "{line: 'net.py(3): f', reason: r}", "{line: 'net.py:3', ranks: 1-2, reason: r}"})
            EXPECT_THAT(advise(data, {}, {loadRules({accepting(id, elsewhere)})}).accepted, IsEmpty()) << elsewhere;
    }
}

TEST_F(AcceptedPlaces, FailNothingAndAreListedInEveryFormat) {
    twoLines("Sort", "AI_CPU");
    const auto run = [&](const QString& entries, const QString& format) {
        return runCli({"advise", path("p_ascend_pt"), "--fail-on", "high", "--lang", "en", "--format", format,
                       "--rules", accepting("aicpu-operator", entries)});
    };
    EXPECT_EQ(run("{line: 'a/net.py:3', reason: r}", "json").status, 1);
    const QString all = "{item: 'Sort, INT64 → INT64', reason: '<b>No faster way'}";
    const Outcome outcome = run(all, "json");
    EXPECT_EQ(outcome.status, 0);
    const QJsonArray accepted = outcome.json()["accepted"].toArray();
    ASSERT_EQ(accepted.size(), 2);
    EXPECT_EQ(accepted[0]["id"], "aicpu-operator");
    EXPECT_EQ(accepted[0]["line"], "/job/a/net.py(3): f");
    EXPECT_EQ(accepted[0]["whole_finding"], true);
    for (const char* list : {"findings", "clean"})
        for (const auto& entry : outcome.json()[list].toArray())
            EXPECT_NE(entry.toObject()["id"], "aicpu-operator");
    EXPECT_THAT(run(all, "table").output, mentions("Reason: <b>No faster way"));
    EXPECT_THAT(run(all, "csv").output, mentions("aicpu-operator,accepted"));
    EXPECT_THAT(run(all, "html").output,
                testing::AllOf(mentions("Accepted places: 2"), mentions("&lt;b&gt;No faster way")));
}

TEST_F(AcceptedPlaces, OneSlowRankHidesNoOtherAndTakesItsConsequencesAlong) {
    fixture::writeJob({.compute = [](int rank, int) { return rank == 1 || rank == 6 ? 3.0 : 2.0; }}, path("job"));
    const Dataset data = openProfile(path("job"));
    const Advice before = advise(data, {}, {loadRules()});
    const Advice one = advise(data, {}, {loadRules({accepting("slow-rank", "{item: Rank 1, reason: Old card}")})});
    EXPECT_THAT(clusterVerdict(one).findings.at(0).ranks, ElementsAre(6));
    EXPECT_THAT(findingIds(one), testing::UnorderedElementsAreArray(findingIds(before)));

    const Advice both = advise(data, {}, {loadRules({accepting("slow-rank", "{ranks: [1, 6], reason: Old cards}")})});
    QStringList others = findingIds(before);
    others.removeAll("slow-rank");
    EXPECT_EQ(findingIds(both), others);
    EXPECT_THAT(both.accepted.at(0).consequences, Contains("slow-parallel-group"));
    EXPECT_EQ(english(verdictWithoutFindings(clusterVerdict(both))), "Only accepted outliers");
}

TEST_F(AcceptedPlaces, OneSlowLinkHidesNoOther) {
    fixture::writeJob({.gigabytesPerSecond =
                           [](int from, int to) { return (from == 1 || from == 9) && to == from + 1 ? 4.0 : 20.0; }},
                      path("job"));
    const Advice advice =
        advise(openProfile(path("job")), {}, {loadRules({accepting("slow-link", "{item: 1 → 2, reason: Cable}")})});
    EXPECT_THAT(slowLinksOf(advice), ElementsAre(testing::Pair(9, 10)));
}

TEST_F(AcceptedPlaces, NeedAPlaceAndAReason) {
    for (const char* entry : {"{item: Sort}", "{item: Sort, reason: ' '}", "{reason: All}", "{line: '', reason: r}",
                              "{itme: Sort, reason: r}", "{ranks: first, reason: r}", "Sort"})
        EXPECT_EQ(failureOf([&] { loadRules({accepting("aicpu-operator", entry)}); }).line, 4) << entry;
}

TEST_F(WindowRuleFile, IsAnOrdinaryOneOfFormatOneThatKeepsAnyText) {
    const Acceptance odd{"a: \"b\" # {c} *\\ → 排序", "", {0, 1, 2, 7}, "null"};
    changeWindowRules({}, [&](RuleDraft& draft) { draft.accept("block-dim", odd); });
    set({"checks", "layout-churn", "types"}, QStringList{"Cast", "*Data"});
    set({"checks", "aicpu-operator", "threshold_us"}, "50");
    const QString file = userRuleFolder() + "/window.yaml";
    EXPECT_THAT(readFile(file), mentions("\nversion: 1\n"));
    const Rules rules = loadRules({file});
    EXPECT_THAT(rules.checks["block-dim"].accepted, ElementsAre(odd));
    EXPECT_THAT(rules.checks["layout-churn"].rules.lists["types"], ElementsAre("Cast", "*Data"));
    EXPECT_EQ(rules.aiCpu.threshold, 50'000);

    set({"checks", "layout-churn"}, {});
    set({"checks", "aicpu-operator", "threshold_us"}, {});
    changeWindowRules({}, [&](RuleDraft& draft) { draft.withdraw("block-dim", odd); });
    EXPECT_THAT(snapshotOf(userRuleFolder()), IsEmpty());
}

TEST_F(WindowRuleFile, TakesEveryLimitThatIsListed) {
    changeWindowRules({}, [](RuleDraft& draft) {
        for (const QString& id : builtInRules().checks.keys())
            for (const CheckLimit& limit : limitsOfCheck(builtInRules(), id))
                draft.set(limit.path, limit.isList ? QVariant(limit.value.split(", ")) : QVariant("1"));
    });
    const Rules rules = inForce();
    for (const QString& id : rules.checks.keys())
        for (const CheckLimit& limit : limitsOfCheck(rules, id))
            EXPECT_TRUE(limit.isList || limit.value == "1") << limit.path.join('.').toStdString();
}

TEST_F(WindowRuleFile, NeverReplacesWhatTheUserWroteOrEdited) {
    const QByteArray written = "version: 1\nchecks: {gc-pause: {mute: true}}\n";
    writeFile(userRuleFolder() + "/window.yaml", written);
    set({"checks", "slow-rank", "step_share"}, "0.2");
    const QString second = currentWindowRuleFile();
    const QByteArray edited = readFile(second).replace("0.2", "0.3");
    writeFile(second, edited);
    set({"checks", "block-dim", "mute"}, "true");
    EXPECT_EQ(inForce().slowRank.stepShare, 0.3);
    set({"checks", "slow-rank", "step_share"}, "0.4");

    EXPECT_EQ(readFile(userRuleFolder() + "/window.yaml"), written);
    EXPECT_EQ(readFile(second), edited);
    const Rules rules = loadRules(withUserRules({}));
    EXPECT_TRUE(rules.checks["gc-pause"].isMuted && rules.checks["block-dim"].isMuted);
    EXPECT_EQ(rules.slowRank.stepShare, 0.4);
    EXPECT_EQ(failureOf([&] { saveCopyOfWindowRules(second); }).file, second);
    saveCopyOfWindowRules(path("copy.yaml"));
    EXPECT_EQ(loadRules({path("copy.yaml")}).slowRank.stepShare, 0.4);
}

TEST_F(WindowRuleFile, RefusesAChangeThatWouldNotLoad) {
    set({"checks", "slow-rank", "step_share"}, "0.2");
    const auto before = snapshotOf(userRuleFolder());
    EXPECT_THAT(english(failureOf([] {
                            set({"checks", "slow-rank", "step_share"}, "much");
                        }).cause),
                mentions("\"much\""));
    EXPECT_EQ(snapshotOf(userRuleFolder()), before);

    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, write("a-file", ""));
    EXPECT_EQ(failureOf([] { set({"checks", "gc-pause", "mute"}, "true"); }).code, "unwritable-output");
}

TEST_F(WindowRuleFile, WinsOverAnAddedFileAndLoadsWithoutIt) {
    const QStringList team{write("team.yaml", "version: 1\nchecks:\n  ours: {title: a, match: {type: Sort}}\n"
                                              "  slow-rank: {step_share: 0.5}\n")};
    set({"checks", "ours", "mute"}, "true", team);
    set({"checks", "slow-rank", "step_share"}, "0.2", team);
    EXPECT_TRUE(inForce(team).checks["ours"].isMuted);
    EXPECT_EQ(inForce(team).slowRank.stepShare, 0.2);
    EXPECT_FALSE(inForce().checks.contains("ours"));
}

TEST_F(WindowRuleFile, LeavesAFileOfTheFirstReleaseWhole) {
    const QByteArray released = R"(version: 1
severity: {high_share: 0.1}
checks:
  frequent-aclnn: {mute: yes}
  slow-dataloader: {threshold_ms: 25}
  accept:
    match: {type: Sort, dtype: int64, stack: "*model.py*", min_duration_us: 10}
    when: {count: 2, share: 0.01}
    title: {en: Sorting int64, zh: 对 int64 排序}
)";
    writeFile(userRuleFolder() + "/mine.yaml", released);
    set({"checks", "accept", "when", "count"}, "3");
    const Rules rules = inForce();
    EXPECT_EQ(rules.highShare, 0.1);
    EXPECT_TRUE(rules.checks["frequent-aclnn"].isMuted);
    EXPECT_EQ(rules.checks["slow-dataloader"].rules.numbers["threshold_ms"], 25);
    const CustomCheck own = rules.checks["accept"].custom.value();
    EXPECT_EQ(std::tuple(own.leastCount, own.leastShare, own.shortest), std::tuple(3.0, 0.01, Ns{10'000}));
    EXPECT_THAT(own.patterns["dtype"], ElementsAre("INT64"));
    EXPECT_EQ(readFile(userRuleFolder() + "/mine.yaml"), released);
}

} // namespace npulens

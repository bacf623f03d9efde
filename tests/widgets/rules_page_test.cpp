#include "tests/support/harness.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/state/preferences.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QTableView>
#include <QToolButton>
#include <QTreeView>

namespace npulens {

class RulesPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_home.emplace();
        const auto sort = [](qint64 duration, const char* frame) {
            return fixture::Kernel{"Sort", duration, "AI_CPU", {frame}, "INT64", "INT64"};
        };
        const std::vector<fixture::Kernel> step{{.duration = 2'000'000, .busyRatio = 0.75},
                                                sort(900'000, "/job/net.py(3): f"),
                                                sort(500'000, "/job/net.py(9): g")};
        fixture::writeText({.steps = {step, step}}, home("p_ascend_pt"));
        restart();
    }

    void cleanup() { m_ui.reset(); }

    void listsEveryCheckAndShowsWhatAChangeDoes() {
        showCheck("aicpu-operator");
        QCOMPARE(m_ui->find<QTableView>("checks")->model()->rowCount(), loadRules().checks.size());
        QCOMPARE(m_ui->find<QLineEdit>("limit-threshold_us")->text(), "20");
        type("limit-short_kernels_total_us", "5000");
        QVERIFY(label("ruleEffect").contains("did not affect the findings"));
        type("limit-threshold_us", "1000");
        QVERIFY2(label("ruleEffect").contains("aicpu-operator: High (1.40 ms) → Note"),
                 qPrintable(label("ruleEffect")));
        type("limit-threshold_us", "soon");
        QVERIFY(label("limitProblem").contains("\"soon\" is not a number"));
        QCOMPARE(m_ui->find<QLineEdit>("limit-threshold_us")->text(), "1000");
        click("restoreLimits");
        QCOMPARE(outcomeOf("aicpu-operator"), "High");
        click("muteCheck");
        QCOMPARE(outcomeOf("aicpu-operator"), "Muted");
        compareWithCommand();
        restart();
        showCheck("aicpu-operator");
        QVERIFY(m_ui->find<QCheckBox>("muteCheck")->isChecked());
        click("muteCheck");
        QCOMPARE(outcomeOf("aicpu-operator"), "High");
    }

    void acceptsOnePlaceWithAReason() {
        m_ui->showPage(Page::Advice);
        QVERIFY(m_ui->followLink("advice", "Accept a place"));
        QCOMPARE(m_ui->find<QListWidget>("acceptPlaces")->count(), 2);
        QVERIFY(!m_ui->find<QPushButton>("saveRuleForm")->isEnabled());
        m_ui->find<QLineEdit>("acceptReason")->setText("<i>Once an epoch");
        click("saveRuleForm");
        restart();
        m_ui->showPage(Page::Advice);
        QVERIFY(m_ui->text("advice").contains("net.py:9") && !m_ui->text("advice").contains("net.py:3"));
        QVERIFY(m_ui->followLink("advice", "Accepted places: 1"));
        QVERIFY(m_ui->text("advice").contains("<i>Once an epoch"));
        QCOMPARE(compareWithCommand()["accepted"].toArray().size(), 1);
        showCheck("aicpu-operator");
        click("withdrawPlace");
        QVERIFY(m_ui->session.advice()->accepted.empty());
    }

    void makesARuleFromARow() {
        m_ui->go(Page::Operators, {.text = "duration>600us"});
        m_ui->find<GroupByBar>("operatorKeys")->setKeys({GroupKey::Type, GroupKey::Stack});
        m_ui->settle();
        auto* tree = m_ui->find<QTreeView>("operatorTree");
        tree->setCurrentIndex(tree->model()->index(0, 0, tree->model()->index(1, 0)));
        m_ui->trigger("operatorTreeNewRule");
        auto* match = m_ui->find<QLineEdit>("ruleMatch");
        QCOMPARE(match->text(), "duration>600us type=Sort line=\"/job/net.py(3): f\"");
        QCOMPARE(label("rulePreview"), "It matches 2 kernels, which take 1.80 ms.");
        match->setText("durtion>1ms");
        click("saveRuleForm");
        QVERIFY(label("ruleFormProblem").contains("Did you mean duration?"));
        match->setText("type=Sort task_id>=0");
        click("saveRuleForm");
        QCOMPARE(m_ui->session.page(), Page::Rules);
        QCOMPARE(outcomeOf("my-sort"), "High");
        compareWithCommand();
        click("editRule");
        m_ui->find<QLineEdit>("ruleMatch")->setText("l2_hit_rate<0.5");
        click("saveRuleForm");
        QCOMPARE(outcomeOf("my-sort"), "Could not run");
        click("deleteRule");
        QVERIFY(!m_ui->session.settings().rules.checks.contains("my-sort"));
    }

    void keepsAddedFilesAndOpensWithoutThem() {
        const QString settings = home("settings/npulens/npulens.ini");
        writeFile(settings, "[General]\nversion=1\ntheme=dark\nrecent_profiles=/a, /b\n");
        const QString team = home("a, team.yaml");
        writeFile(team, "version: 1\nchecks: {ours: {title: Ours, match: {type: Sort}}}");
        m_ui->trigger("rules");
        WindowDriver::answerWithPath(team);
        click("addRules");
        showCheck("ours");
        type("limit-count", "3");
        restart();
        showCheck("ours");
        QCOMPARE(outcomeOf("ours"), "High");
        QCOMPARE(m_ui->find<QLineEdit>("limit-count")->text(), "3");
        QVERIFY(preferences::theme() == Theme::Dark && preferences::recentProfiles().contains("/b"));
        QVERIFY(readFile(settings).contains("version=1"));
        compareWithCommand();

        QVERIFY(QFile::remove(team));
        writeFile(userRuleFolder() + "/broken.yaml", "version: 1\ncheks: {}");
        restart();
        QVERIFY(label("ruleProblems").contains("team.yaml: There is no such file"));
        QVERIFY(label("ruleProblems").contains("broken.yaml:2"));
        m_ui->trigger("rules");
        compareWithCommand();
        m_ui->find<QListWidget>("rulePaths")->setCurrentRow(0);
        click("removeRules");
        QVERIFY(preferences::ruleFiles().isEmpty());
    }

    void worksWithoutAProfile() {
        m_ui->trigger("closeProfile");
        m_ui->trigger("rules");
        showCheck("gc-pause");
        click("muteCheck");
        QCOMPARE(outcomeOf("gc-pause"), "Muted");
    }

    void searchesByConditionsAndShowsCounters() {
        const auto search = [this](const QString& text) {
            type("search", text);
            return label("selectionSummary").section(" in total", 0, 0);
        };
        QCOMPARE(search("long duration<0.6ms"), "2 kernels, 1.00 ms");
        QVERIFY(search("durtion<1ms").contains("Did you mean duration?"));
        QVERIFY(search("l2_hit_rate>0").contains("no values of l2_hit_rate"));
        restart();
        QCOMPARE(search("task_id>=0 type=MatMul"), "2 kernels, 4.00 ms");
        search("t");

        QMenu* menu = m_ui->find<QToolButton>("counters")->menu();
        Q_EMIT menu->aboutToShow();
        const QList<QAction*> actions = menu->actions();
        (*std::ranges::find(actions, "aic_mac_ratio", &QAction::text))->trigger();
        QVERIFY(m_ui->settle());
        QCOMPARE(preferences::layout("counters/operators").toStringList(), QStringList{"aic_mac_ratio:weighted"});
        auto* tree = m_ui->find<QTreeView>("operatorTree");
        const int last = tree->model()->columnCount() - 1;
        QCOMPARE(tree->model()->headerData(last, Qt::Horizontal), "aic_mac_ratio (Duration-weighted mean)");
        QVERIFY(tree->model()->index(0, last).data().toString().startsWith("75"));
        QCOMPARE(copiedJson()["rows"].toArray().at(0)["weighted_aic_mac_ratio"].toDouble(), 0.75);
        QCOMPARE(tree->header()->visualIndex(last), 5);
        tree->sortByColumn(last, Qt::AscendingOrder);
        QVERIFY(tree->model()->index(0, 0).data().toString().startsWith("Sort"));

        Q_EMIT menu->aboutToShow();
        menu->findChild<QMenu*>()->actions().last()->trigger();
        QVERIFY(m_ui->settle());
        QCOMPARE(tree->model()->columnCount(), last);
        QCOMPARE(tree->header()->visualIndex(last - 1), last - 1);
        QCOMPARE(tree->header()->sortIndicatorSection(), 2);
        QCOMPARE(tree->model()->index(0, 0).data(), "MatMul");
    }

private:
    QString home(const QString& name) const { return m_home->filePath(name); }

    void restart() {
        m_ui.reset();
        m_ui.emplace();
        // Unlike the driver's own, these outlast the window.
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home("settings"));
        m_ui->session.opened().useStoredRules();
        QVERIFY(m_ui->drop(home("p_ascend_pt")));
    }

    /// Of those with that name, the one in view.
    QString label(const char* name) const {
        for (const QLabel* each : m_ui->window.findChildren<QLabel*>(name))
            if (each->isVisible())
                return each->text();
        return {};
    }

    void click(const char* button) const {
        QVERIFY2(m_ui->find<QAbstractButton>(button)->isVisible(), button);
        m_ui->find<QAbstractButton>(button)->click();
        QVERIFY(m_ui->settle());
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void type(const char* name, const QString& text) const {
        auto* field = m_ui->find<QLineEdit>(name);
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        QVERIFY(m_ui->settle());
    }

    QModelIndex rowOf(const QString& id) const {
        const QAbstractItemModel* model = m_ui->find<QTableView>("checks")->model();
        return model->match(model->index(0, 0), Qt::DisplayRole, id, 1, Qt::MatchExactly).value(0);
    }

    QString outcomeOf(const QString& id) const { return rowOf(id).siblingAtColumn(1).data().toString(); }

    void showCheck(const QString& id) {
        m_ui->go(Page::Rules, {});
        m_ui->find<QTableView>("checks")->setCurrentIndex(rowOf(id));
        QVERIFY(label("checkTitle").startsWith(id));
    }

    QJsonObject copiedJson() const {
        m_ui->trigger("copyCommand");
        const QString line = QApplication::clipboard()->text() + " --format json";
        return runProgram("bash", {"-c", "export XDG_CONFIG_HOME=$1 PATH=$0:$PATH; " + line,
                                   QFileInfo(cliProgram()).path(), home("settings")})
            .json();
    }

    QJsonObject compareWithCommand() const {
        QJsonObject json = copiedJson();
        QStringList inWindow;
        QStringList ofCommand;
        for (const Finding& finding : m_ui->session.advice()->findings)
            inWindow << finding.id + severityName(finding.severity) + QString::number(finding.lost.value_or(0));
        for (const QJsonValue finding : json["findings"].toArray())
            ofCommand << finding["id"].toString() + finding["severity"].toString() +
                             QString::number(finding["lost_ns"].toInteger());
        [&] {
            QVERIFY(json.contains("findings"));
            QCOMPARE(ofCommand, inWindow);
        }();
        return json;
    }

    std::optional<QTemporaryDir> m_home;
    std::optional<WindowDriver> m_ui;
};

const WidgetTest<RulesPageTest> rulesPageTests("rules_page");

} // namespace npulens

#include "rules_page_test.moc"

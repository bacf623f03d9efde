#include "tests/support/fixture.h"
#include "tests/support/serving_engine.h"
#include "tests/support/transformer_kernels.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/shell/page_list.h"

#include <QLabel>
#include <QTableView>
#include <QTreeView>

namespace npulens {

class ModelPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGraphCaptureServesBothSidesAndAWrongOneClosesNothing() {
        using fixture::ServingEngine;
        WindowDriver ui;
        OpenProfile& opened = ui.session.opened();
        QVERIFY(ui.drop(ServingEngine().run({}, 3).write(ui.path("job"))));
        opened.openBaseline(ServingEngine().run({}, 2).write(ui.path("before")));
        QVERIFY(ui.settle());
        const auto sidesWithGraphs = [&] {
            int sides = 0;
            for (const auto& data : {ui.session.data(), opened.baseline()})
                if (data && std::ranges::count(data->profile().diagnostics, "graph-capture", &Diagnostic::code) > 0)
                    ++sides;
            return sides;
        };

        ui.triggerWithPath("graphCaptureFolder", ui.path("before"));
        QVERIFY(ui.settle());
        QVERIFY(ui.find<QLabel>("bannerText")->text().contains("does not contain a graph capture"));
        QVERIFY(opened.canCompare());
        QCOMPARE(sidesWithGraphs(), 0);

        ui.triggerWithPath("graphCaptureFolder", ServingEngine().build(8).write(ui.path("start")));
        QVERIFY(ui.settle());
        QCOMPARE(sidesWithGraphs(), 2);
        ui.trigger("noGraphCapture");
        QVERIFY(ui.settle());
        QVERIFY(opened.canCompare());
        QCOMPARE(sidesWithGraphs(), 0);
    }

    void aPartLeadsToItsKernelsWhichGroupAndFoldByTheirPlace() {
        WindowDriver ui;
        const auto step = fixture::TransformerStep(std::vector(2, fixture::blocks::dense)).microbatch().update();
        fixture::writeFile(ui.path("job/kernel_details.csv"), fixture::shapedKernelTable(step.kernels));
        QVERIFY(ui.drop(ui.path("job")));
        ui.showPage(pageCalled("model"));
        const auto* parts = ui.find<QTableView>("layers-model");
        const QModelIndex layers = parts->model()->index(2, 0);
        QCOMPARE(layers.data().toString(), "2 layers");
        QTest::mouseClick(parts->viewport(), Qt::LeftButton, {}, parts->visualRect(layers).center() + QPoint(10, 0));
        QVERIFY(ui.settle());

        const auto* tree = ui.find<QTreeView>("operatorTree");
        QVERIFY(tree->isVisible());
        const auto groupsBy = [&](GroupKey key) {
            ui.find<GroupByBar>("operatorKeys")->setKeys({key});
            ui.settle();
            QStringList labels;
            for (int row = 0; row < tree->model()->rowCount(); ++row)
                labels << tree->model()->index(row, 0).data().toString();
            return labels.join(", ");
        };
        QCOMPARE(groupsBy(GroupKey::Phase), "Backward, Forward");
        QCOMPARE(groupsBy(GroupKey::Layer), "Layer 0, Layer 1");
        QCOMPARE(groupsBy(GroupKey::Module), "layer/attention, layer/mlp");
        QCOMPARE(groupsBy(GroupKey::Class), "Matmul, Attention, Vector");
        QCOMPARE(groupsBy(GroupKey::Stream), "Stream 0");

        ui.showPage(Page::Flame);
        ui.choose("flameSource", static_cast<int>(FlameSource::Layer));
        const Flame& flame = ui.find<FlameView>("flame")->flame();
        QCOMPARE(flame.nodes.front().children.size(), 2);
        // Each layer has twelve products of 100 us, two attentions of 200 us and ten small kernels.
        QCOMPARE(flame.total(), 2 * 1'700'000);
    }
};

const WidgetTest<ModelPageTest> modelPageTests("model_page");

} // namespace npulens

#include "model_page_test.moc"

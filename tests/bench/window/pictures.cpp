// Opens a profile in the real window. For each page that has points, lanes or cells, prints its name and the longest
// time in seconds from a zoom or a pan until the window has been painted.
#include "tests/bench/window/window_bench.h"
#include "widgets/common/picture_view.h"
#include "widgets/shell/page_list.h"

#include <QStackedWidget>
#include <QTest>

#include <iostream>

namespace npulens {

bool benchPictures(const QString& profile, const QStringList& /*more*/) {
    WindowDriver ui(WindowDriver::Models::Untested);
    if (!ui.drop(profile))
        return false;
    for (const QString& name : pageNames()) {
        ui.go(pageCalled(name), {});
        std::vector<double> seconds;
        for (PictureView* view : ui.window.findChildren<PictureView*>()) {
            auto* stack = qobject_cast<QStackedWidget*>(view->parentWidget());
            if (stack == nullptr || !stack->isVisible())
                continue;
            stack->setCurrentWidget(view);
            ui.settle();
            for (const Qt::Key key : {Qt::Key_W, Qt::Key_W, Qt::Key_D, Qt::Key_S, Qt::Key_S})
                seconds.push_back(secondsToSettle(ui, [view, key] { QTest::keyClick(view, key); }));
        }
        if (!seconds.empty())
            std::cout << name.toStdString() << ' ' << std::ranges::max(seconds) << '\n';
    }
    return true;
}

} // namespace npulens

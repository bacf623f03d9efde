#include "widgets/shell/load_status.h"

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace npulens {
namespace {

/// The task that the user started last or, without one, the oldest job that takes long. Null if there is none.
const Jobs::Run* jobToShow(const Jobs& jobs) {
    constexpr qint64 longMilliseconds = 300;
    const Jobs::Run* found = nullptr;
    for (const Jobs::RunPtr& run : jobs.running())
        if (run->kind == JobKind::Task ||
            (found == nullptr && !run->title.isEmpty() && run->age.hasExpired(longMilliseconds)))
            found = run.get();
    return found;
}

} // namespace

LoadStatus::LoadStatus(Jobs& jobs) {
    auto* title = new QLabel;
    title->setObjectName("jobTitle");
    title->setTextFormat(Qt::PlainText);
    auto* bar = new QProgressBar;
    bar->setFixedWidth(220);
    auto* cancel = withText(new QPushButton, Text::tr("Cancel"));
    cancel->setObjectName("cancel");
    cancel->setShortcut(QKeySequence::Cancel);
    connect(cancel, &QPushButton::clicked, this, [&jobs] {
        if (const Jobs::Run* run = jobToShow(jobs))
            jobs.cancel(*run);
    });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addStretch();
    layout->addWidget(title);
    layout->addWidget(bar);
    layout->addWidget(cancel);

    auto* timer = new QTimer(this);
    timer->setInterval(50);
    const auto update = [this, &jobs, title, bar, timer] {
        const Jobs::Run* run = jobToShow(jobs);
        if (run != nullptr) {
            const double fraction = run->progress.fraction();
            title->setText(shown(run->title));
            bar->setMaximum(fraction < 0 ? 0 : 100);
            bar->setValue(static_cast<int>(fraction * 100));
        }
        setVisible(run != nullptr);
        if (jobs.running().empty())
            timer->stop();
        else
            timer->start();
    };
    connect(timer, &QTimer::timeout, this, update);
    connect(&jobs, &Jobs::changed, this, update);
    hide();
}

} // namespace npulens

#include "widgets/shell/load_status.h"

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace npulens {

LoadStatus::LoadStatus(Session& session) {
    auto* bar = new QProgressBar;
    bar->setFixedWidth(220);
    auto* cancel = withText(new QPushButton, Text::tr("Cancel"));
    cancel->setObjectName("cancel");
    cancel->setShortcut(QKeySequence::Cancel);
    connect(cancel, &QPushButton::clicked, &session, &Session::cancel);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addStretch();
    layout->addWidget(withText(new QLabel, Text::tr("Loading…")));
    layout->addWidget(bar);
    layout->addWidget(cancel);

    auto* timer = new QTimer(this);
    timer->setInterval(50);
    const auto update = [this, &session, bar, timer] {
        const double fraction = session.load().fraction();
        bar->setMaximum(fraction < 0 ? 0 : 100);
        bar->setValue(static_cast<int>(fraction * 100));
        setVisible(session.load().isRunning());
        if (session.load().isRunning())
            timer->start();
        else
            timer->stop();
    };
    connect(timer, &QTimer::timeout, this, update);
    connect(&session, &Session::loadStateChanged, this, update);
    hide();
}

} // namespace npulens

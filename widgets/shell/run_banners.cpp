#include "widgets/shell/run_banners.h"

#include "core/runs/runs_result.h"
#include "widgets/common/controls.h"
#include "widgets/shell/banner.h"
#include "widgets/state/session.h"
#include "widgets/state/ui_language.h"

#include <QPushButton>

namespace npulens {

QWidget* makeNotebookBanner(Session& session) {
    auto* banner = new Banner("notebookProblem");
    const auto show = [banner, &session] {
        const Diagnostic& problem = session.notebook().problem();
        banner->setMessage(Text::lines({Text::literal(problem.place()), problem.message()}));
    };
    QObject::connect(&session.notebook(), &OpenNotebook::problemChanged, banner, show);
    show();
    return banner;
}

QWidget* makeArrivalBanner(Session& session) {
    auto* banner = new Banner("arrivalText");
    banner->setStyleSheet("#banner { background: rgba(0, 114, 178, 0.18); border-left: 4px solid #0072b2; }");
    const auto latest = std::make_shared<Arrival>();
    QPushButton* compare = makeButton("compareArrival", Text::tr("Compare with previous"), [&session, latest, banner] {
        banner->hide();
        if (latest->previous)
            session.runFolder().compare(*latest->previous, latest->run);
        session.go(Page::Compare, {});
    });
    banner->addButton(compare);
    banner->addButton(makeButton("openArrival", Text::tr("Open"), [&session, latest, banner] {
        banner->hide();
        session.runFolder().open(latest->run);
    }));
    QObject::connect(
        &session.runFolder(), &RunFolder::arrived, banner, [&session, latest, banner, compare](const Arrival& arrival) {
            const ProfilePtr& open = session.opened().stage().profile;
            if (open && open->runs[open->run].id == arrival.run.id)
                return;
            *latest = arrival;
            const RunNotes& notes = *session.notebook().notes();
            compare->setVisible(arrival.previous.has_value());
            banner->setMessage(Text::sentences(
                {Text::tr("A new capture has arrived: %1.").arg(titleOfRun(arrival.run, notes)),
                 arrival.seemsWhole ? Text() : Text::tr("It has stopped changing, but may lack ranks or files."),
                 arrival.previous ? Text::tr("The previous one is %1.").arg(titleOfRun(*arrival.previous, notes))
                                  : Text()}));
        });
    QObject::connect(&session.runFolder(), &RunFolder::pathChanged, banner, &QWidget::hide);
    QObject::connect(&session.opened(), &OpenProfile::finished, banner, [&session, latest, banner] {
        if (const Profile& open = *session.opened().stage().profile; open.runs[open.run].id == latest->run.id)
            banner->hide();
    });
    return banner;
}

} // namespace npulens

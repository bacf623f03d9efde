#include "widgets/pages/operators/counter_button.h"

#include "core/query/counter_gap.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QMenu>

namespace npulens {
namespace {

const QString counterSetting = "counters/operators";

std::vector<CounterColumn> storedCounters() {
    try {
        return CounterColumn::parse(preferences::layout(counterSetting).toStringList());
    } catch (const UsageError&) {
        return {};
    }
}

} // namespace

CounterButton::CounterButton(Session& session, std::function<void()> changed)
    : m_session(session), m_changed(std::move(changed)), m_columns(storedCounters()) {
    named(withText(this, Text::tr("Counters")), "counters", Text::tr("Counters"));
    setPopupMode(QToolButton::InstantPopup);
    setMenu(new QMenu(this));
    menu()->setStyleSheet("QMenu { menu-scrollable: 1; }");
    connect(menu(), &QMenu::aboutToShow, this, &CounterButton::fillMenu);
}

void CounterButton::fillMenu() {
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    const auto data = m_session.data();
    if (!data)
        return;
    for (const CounterColumn& column : m_columns)
        offerChanges(column);
    menu()->addSeparator();
    const Profile& profile = data->profile();
    if (!hasAllColumns(profile))
        menu()->addAction(shown(Text::tr("Read the capture's other columns")), this,
                          [this] { m_session.opened().requireAllColumns(); });
    for (const QString& name : counterNames(profile))
        if (!name.endsWith("_id") && !CounterReader(profile, name).isText() &&
            !gapInCounter(profile, m_session.filter(), name).problem)
            menu()->addAction(name, this, [this, name] { replace({}, CounterColumn::usual(name)); });
    if (menu()->isEmpty())
        menu()->addAction(shown(Text::tr("This capture has no counters.")))->setEnabled(false);
}

void CounterButton::offerChanges(const CounterColumn& column) {
    QMenu* own = menu()->addMenu(shown(Text::tr("%1 (%2)").arg(column.counter).arg(aggregateTitle(column.aggregate))));
    for (int index = 0; index < aggregateNames.size(); ++index) {
        const CounterColumn other{column.counter, static_cast<CounterColumn::Aggregate>(index)};
        QAction* action = own->addAction(shown(aggregateTitle(other.aggregate)), this,
                                         [this, column, other] { replace(column, other); });
        action->setCheckable(other == column);
        action->setChecked(other == column);
    }
    own->addSeparator();
    own->addAction(shown(Text::tr("Remove")), this, [this, column] { replace(column, {}); });
}

void CounterButton::replace(const std::optional<CounterColumn>& old, const std::optional<CounterColumn>& with) {
    QStringList texts;
    for (const CounterColumn& column : m_columns)
        if (column != old || with)
            texts << (column == old ? *with : column).text();
    if (!old && with)
        texts << with->text();
    preferences::setLayout(counterSetting, texts);
    m_columns = CounterColumn::parse(texts);
    m_changed();
}

} // namespace npulens

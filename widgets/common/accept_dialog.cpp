#include "widgets/common/accept_dialog.h"

#include "core/base/format.h"
#include "widgets/common/rule_form.h"
#include "widgets/state/ui_language.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace npulens {
namespace {

class AcceptDialog : public RuleForm {
public:
    AcceptDialog(Session& session, QWidget* parent, const Finding& finding)
        : RuleForm(session, parent, "acceptDialog", Text::tr("Accept a place")), m_id(finding.id),
          m_places(mergedPlaces(finding.places)), m_rankCount(session.data()->profile().ranks.size()),
          m_list(new QListWidget), m_reason(new QLineEdit),
          m_onlyTheseRanks(withText(new QCheckBox, Text::tr("Only on the ranks where it occurs now"))) {
        auto* about = new QLabel(
            shown(Text::lines({finding.title, Text::tr("An accepted place is collapsed and does not trigger --fail-on. "
                                                       "The check still reports all other places.")})));
        about->setTextFormat(Qt::PlainText);
        about->setWordWrap(true);
        m_form->addRow(about);
        for (const FindingPlace& place : m_places)
            addPlace(place);
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setTextElideMode(Qt::ElideMiddle);
        addRow("acceptPlaces", Text::tr("Place"), m_list);
        m_onlyTheseRanks->setObjectName("acceptRanks");
        m_form->addRow(QString(), m_onlyTheseRanks);
        addRow("acceptReason", Text::tr("Reason"), m_reason);
        connect(m_list, &QListWidget::itemSelectionChanged, this, [this] { followChoice(); });
        connect(m_reason, &QLineEdit::textChanged, this, [this] { allowSaving(); });
        m_list->setCurrentRow(0);
        m_reason->setFocus();
    }

private:
    void addPlace(const FindingPlace& place) {
        const Text ranks = nameRanks(place.ranks);
        const Text figures = Text::list({place.time ? Text::literal(formatDuration(*place.time)) : Text(), ranks});
        auto* item = new QListWidgetItem(
            shown(figures.isEmpty() ? place.label() : Text::tr("%1 (%2)").arg(place.label()).arg(figures)), m_list);
        item->setToolTip(plainTooltip(shown(Text::lines({place.item, Text::literal(place.line)}))));
    }

    std::vector<const FindingPlace*> chosen() const {
        std::vector<const FindingPlace*> places;
        for (int row = 0; row < m_list->count(); ++row)
            if (m_list->item(row)->isSelected())
                places.push_back(&m_places[row]);
        return places;
    }

    /// What is wrong with some ranks only may be their hardware, and would be news on another.
    void followChoice() {
        m_onlyTheseRanks->setChecked(std::ranges::any_of(chosen(), [this](const FindingPlace* place) {
            return !place->ranks.empty() && place->ranks.size() < m_rankCount;
        }));
        allowSaving();
    }

    void allowSaving() { m_save->setEnabled(!chosen().empty() && !m_reason->text().trimmed().isEmpty()); }

    void write(RuleDraft& draft) const override {
        for (const FindingPlace* place : chosen())
            draft.accept(m_id, {place->item.in(Language::English), place->line,
                                m_onlyTheseRanks->isChecked() ? place->ranks : std::set<std::int64_t>(),
                                m_reason->text().trimmed()});
    }

    QString m_id;
    std::vector<FindingPlace> m_places;
    std::size_t m_rankCount;
    QListWidget* m_list;
    QLineEdit* m_reason;
    QCheckBox* m_onlyTheseRanks;
};

} // namespace

void askToAccept(Session& session, QWidget* parent, const Finding& finding) {
    (new AcceptDialog(session, parent, finding))->open();
}

} // namespace npulens

#include "widgets/pages/rules/check_panel.h"

#include "core/base/format.h"
#include "widgets/common/accept_dialog.h"
#include "widgets/common/controls.h"
#include "widgets/common/own_rule_dialog.h"
#include "widgets/common/rule_form.h"
#include "widgets/pages/rules/limit_form.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QListWidget>
#include <QPushButton>

namespace npulens {
namespace {

Text describeAcceptance(const Acceptance& acceptance) {
    const Text place = Text::list({Text::literal(acceptance.item.value_or(QString())),
                                   Text::literal(Frame::parse(acceptance.line.value_or(QString())).brief()),
                                   nameRanks(acceptance.ranks)});
    return Text::tr("%1: %2").arg(place).arg(acceptance.reason);
}

/// A slip in a rule file, or code that has moved, would otherwise go unnoticed.
bool acceptsNothing(const Acceptance& acceptance, const QString& id, const Advice& advice) {
    return std::ranges::none_of(advice.accepted, [&](const AcceptedPlace& each) {
        return each.id == id && each.reason == acceptance.reason &&
               acceptance.covers(each.place.item.in(Language::English), each.place.line, acceptance.ranks);
    });
}

/// What a check has besides its limits.
Text describeRest(const QString& id, const CheckInfo& check) {
    if (check.custom && !check.custom->conditions.empty())
        return Text::literal(conditionLine(check.custom->conditions));
    QStringList tables = id == "aicpu-operator" ? QStringList{"dtype_tables", "rewrites"} : check.rules.tables.keys();
    tables.removeAll("examples");
    return tables.isEmpty() ? Text() : Text::tr("A rule file can also change these tables: %1.").arg(tables.join(", "));
}

} // namespace

CheckPanel::CheckPanel(Session& session)
    : m_session(session), m_title(new QLabel), m_muted(withText(new QCheckBox, Text::tr("Mute this check"))),
      m_limits(new LimitForm(session)), m_tables(new Hint("checkTables")), m_problem(new Hint("checkProblem")),
      m_accepted(named(new QListWidget, "acceptedPlaces", Text::tr("Accepted"))),
      m_accept(makeButton("acceptPlace", Text::tr("Accept a place…"),
                          [this] {
                              if (const Finding* found = finding())
                                  askToAccept(m_session, window(), *found);
                          })),
      m_withdraw(makeButton("withdrawPlace", Text::tr("Stop accepting"), [this] { withdraw(); })),
      m_restore(makeButton("restoreLimits", Text::tr("Restore the thresholds"), [this] { restoreLimits(); })),
      m_edit(makeButton("editRule", Text::tr("Edit…"), [this] { askToEditRule(m_session, window(), m_id); })),
      m_delete(makeButton("deleteRule", Text::tr("Delete"), [this] {
          changeRules(m_session, *m_problem, [this](RuleDraft& draft) { draft.set({"checks", m_id}, {}); });
      })) {
    m_title->setObjectName("checkTitle");
    m_title->setTextFormat(Qt::PlainText);
    m_title->setWordWrap(true);
    m_title->setStyleSheet("font-weight: bold;");
    m_muted->setObjectName("muteCheck");
    m_accepted->setMaximumHeight(fontMetrics().height() * 6);
    m_accepted->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_accepted->setTextElideMode(Qt::ElideMiddle);
    connect(m_muted, &QCheckBox::clicked, this, &CheckPanel::setMuted);
    connect(m_accepted, &QListWidget::currentRowChanged, this, [this](int row) {
        m_withdraw->setEnabled(row >= 0 && m_session.opened().windowRules().accepts(m_id, m_acceptances[row]));
    });
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_accept, m_withdraw, m_restore, m_edit, m_delete})
        buttons->addWidget(button);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_muted, m_limits, m_tables, m_accepted})
        layout->addWidget(part);
    layout->addLayout(buttons);
    layout->addWidget(m_problem);
    layout->addStretch();
}

const Finding* CheckPanel::finding() const {
    const Advice* advice = m_session.advice();
    if (advice == nullptr)
        return nullptr;
    const auto found = std::ranges::find(advice->findings, m_id, &Finding::id);
    return found != advice->findings.end() ? &*found : nullptr;
}

void CheckPanel::refresh() {
    const Rules& rules = m_session.settings().rules;
    if (std::exchange(m_id, m_session.selection().check()) != m_session.selection().check())
        m_problem->setHint({});
    const CheckInfo check = rules.checks.value(m_id);
    const RuleDraft& changes = m_session.opened().windowRules();
    const std::vector<CheckLimit> limits = limitsOfCheck(rules, m_id);
    m_title->setText(shown(Text::tr("%1: %2").arg(m_id).arg(titleOfCheck(rules, m_id))));
    m_muted->setChecked(check.isMuted);
    m_limits->setLimits(limits, limitsOfCheck(builtInRules(), m_id));
    m_tables->setHint(describeRest(m_id, check));
    m_accept->setEnabled(finding() != nullptr);
    m_restore->setVisible(
        std::ranges::any_of(limits, [&changes](const CheckLimit& limit) { return changes.at(limit.path).isValid(); }));
    for (QPushButton* button : {m_edit, m_delete})
        button->setVisible(changes.at({"checks", m_id, "match"}).isValid());
    showAcceptances(check);
}

void CheckPanel::showAcceptances(const CheckInfo& check) {
    const int chosen = check.accepted == m_acceptances ? std::max(0, m_accepted->currentRow()) : 0;
    m_accepted->clear();
    m_acceptances = check.accepted;
    for (const Acceptance& acceptance : m_acceptances) {
        const Text text = describeAcceptance(acceptance);
        const Advice* advice = m_session.advice();
        const Text remarks = Text::list(
            {advice != nullptr && acceptsNothing(acceptance, m_id, *advice) ? Text::tr("not found here") : Text(),
             m_session.opened().windowRules().accepts(m_id, acceptance) ? Text() : Text::tr("from another rule file")});
        auto* item = new QListWidgetItem(shown(remarks.isEmpty() ? text : Text::tr("%1 (%2)").arg(text).arg(remarks)),
                                         m_accepted);
        item->setToolTip(plainTooltip(item->text()));
    }
    m_accepted->setCurrentRow(chosen);
    m_accepted->setVisible(!m_acceptances.empty());
    m_withdraw->setVisible(!m_acceptances.empty());
}

void CheckPanel::setMuted(bool isMuted) {
    const auto save = [this, id = m_id](const QVariant& value) {
        return changeRules(m_session, *m_problem, [&](RuleDraft& draft) { draft.set({"checks", id, "mute"}, value); });
    };
    const auto isMutedNow = [this] { return m_session.settings().rules.checks.value(m_id).isMuted; };
    // Only against another file's word does it take one of its own to switch a check on.
    if (save(isMuted ? QVariant("true") : QVariant()) && isMutedNow() != isMuted)
        save("false");
    m_muted->setChecked(isMutedNow());
}

void CheckPanel::restoreLimits() {
    changeRules(m_session, *m_problem, [this](RuleDraft& draft) {
        for (const CheckLimit& limit : limitsOfCheck(m_session.settings().rules, m_id))
            draft.set(limit.path, {});
    });
}

void CheckPanel::withdraw() {
    if (const int row = m_accepted->currentRow(); row >= 0)
        changeRules(m_session, *m_problem, [this, row](RuleDraft& draft) { draft.withdraw(m_id, m_acceptances[row]); });
}

} // namespace npulens

#include "widgets/common/own_rule_dialog.h"

#include "core/base/format.h"
#include "core/query/kernel_details.h"
#include "core/query/kernel_query.h"
#include "widgets/common/controls.h"
#include "widgets/common/rule_form.h"
#include "widgets/state/ui_language.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace npulens {
namespace {

QString unusedCheckId(const Rules& rules, const QString& subject) {
    static const QRegularExpression others("[^a-z0-9]+");
    const QString words = subject.toLower().split(others, Qt::SkipEmptyParts).mid(0, 3).join('-').left(40);
    const QString stem = "my-" + (words.isEmpty() ? "rule" : words);
    QString id = stem;
    for (int number = 2; rules.checks.contains(id); ++number)
        id = stem + '-' + QString::number(number);
    return id;
}

class OwnRuleDialog : public RuleForm {
public:
    OwnRuleDialog(Session& session, QWidget* parent, bool isOfOperators, const Text& title)
        : RuleForm(session, parent, "ownRuleDialog", title), m_isOfOperators(isOfOperators), m_id(new QLineEdit),
          m_title(new QLineEdit), m_match(new QLineEdit), m_remedy(new QLineEdit), m_severity(new QComboBox),
          m_preview(new Hint("rulePreview")), m_counting(session.jobs(), JobKind::Background, {}) {
        addRow("ruleId", Text::tr("Check"), m_id);
        addRow("ruleTitle", Text::tr("Title"), m_title);
        addRow("ruleMatch", isOfOperators ? Text::tr("Host operator") : Text::tr("Conditions"), m_match);
        m_form->addRow(QString(), m_preview);
        addRow("ruleRemedy", Text::tr("What to try"), m_remedy);
        addRow("ruleSeverity", Text::tr("Severity"), m_severity);
        m_match->setPlaceholderText(isOfOperators ? "aten::item" : "type=MatMul duration>1ms mte2_ratio>0.9");
        m_severity->addItem(shown(Text::tr("By saving")));
        for (const Severity severity : {Severity::Note, Severity::Low, Severity::Medium, Severity::High})
            m_severity->addItem(shown(severityTitle(severity)), severityName(severity));
        connect(m_match, &QLineEdit::textChanged, this, [this] { preview(); });
        connect(&session, &Session::changed, this, [this] { preview(); });
        connect(this, &QDialog::accepted, this, [this] {
            m_session.selection().setCheck(m_id->text().trimmed());
            m_session.go(Page::Rules, m_session.filter());
        });
    }

    void start(const RuleSeed& seed) {
        m_id->setText(unusedCheckId(m_session.settings().rules, seed.subject));
        m_title->setText(elided(seed.subject, 80));
        m_match->setText(seed.match);
        open();
    }

    void edit(const QString& id, const QVariantMap& check) {
        m_id->setText(id);
        m_id->setReadOnly(true);
        m_title->setText(check["title"].toString());
        m_match->setText(check["match"].toMap().value(matchKey()).toString());
        m_remedy->setText(check["remedy"].toString());
        m_severity->setCurrentIndex(std::max(0, m_severity->findData(check["severity"])));
        open();
    }

private:
    QString matchKey() const { return m_isOfOperators ? "name" : "where"; }

    void preview() {
        m_counting.drop();
        m_preview->setHint({});
        if (m_isOfOperators || m_match->text().trimmed().isEmpty())
            return;
        try {
            Filter filter = m_session.filter().scope();
            filter.conditions = Condition::parseAll(m_match->text());
            if (m_session.data())
                count(filter);
        } catch (const UsageError& mistake) {
            m_preview->setHint(mistake.diagnostic().message());
        }
    }

    void count(const Filter& filter) {
        if (needsAllColumns(filter.conditions))
            m_session.opened().requireAllColumns();
        m_counting.start(
            [filter, data = m_session.data()](Progress&) {
                const std::vector<KernelRef> kernels = selectKernels(*data, filter);
                return kernels.empty() ? whyNoKernels(*data, filter)
                                       : Text::tr("It matches %1, which take %2.")
                                             .arg(kernelCount(std::ssize(kernels)))
                                             .arg(formatDuration(totalDuration(*data, kernels)));
            },
            [this](const Text& outcome) { m_preview->setHint(outcome); },
            [this](const Diagnostic& reason) { m_preview->setHint(reason.message()); });
    }

    void write(RuleDraft& draft) const override {
        static const QRegularExpression wellFormed(R"(^[\w-]+$)");
        const QString id = m_id->text().trimmed();
        const bool isTaken =
            m_session.settings().rules.checks.contains(id) || draft.at({"checks", id, "match"}).isValid();
        if (!id.contains(wellFormed) || (isTaken && !m_id->isReadOnly()))
            throw Error("bad-rules", {}, Text::tr("The check needs a unique id, made of letters, digits and dashes."),
                        {});
        const auto set = [&](const char* key, const QVariant& value) { draft.set({"checks", id, key}, value); };
        const auto unlessEmpty = [](const QLineEdit* field) {
            return field->text().trimmed().isEmpty() ? QVariant() : QVariant(field->text().trimmed());
        };
        const Text summary = Text::tr("{count} calls take {time}, {share} of the step.");
        set("match",
            QVariantMap{{"of", m_isOfOperators ? "operators" : "kernels"}, {matchKey(), m_match->text().trimmed()}});
        set("title", unlessEmpty(m_title));
        set("text", QVariantMap{{"en", summary.in(Language::English)}, {"zh", summary.in(Language::Chinese)}});
        set("remedy", unlessEmpty(m_remedy));
        set("severity", m_severity->currentData());
    }

    bool m_isOfOperators;
    QLineEdit* m_id;
    QLineEdit* m_title;
    QLineEdit* m_match;
    QLineEdit* m_remedy;
    QComboBox* m_severity;
    Hint* m_preview;
    Job<Text> m_counting;
};

} // namespace

void askForNewRule(Session& session, QWidget* parent, const RuleSeed& seed) {
    (new OwnRuleDialog(session, parent, seed.isOfOperators, Text::tr("New rule")))->start(seed);
}

void askToEditRule(Session& session, QWidget* parent, const QString& id) {
    const RuleDraft& draft = session.opened().windowRules();
    (new OwnRuleDialog(session, parent, draft.at({"checks", id, "match", "of"}) == "operators",
                       Text::tr("Edit the rule")))
        ->edit(id, draft.at({"checks", id}).toMap());
}

void addNewRuleAction(Session& session, QAbstractItemView* view, const std::function<RuleSeed()>& seed) {
    QAction* action = withText(view->addAction(QString(), QKeySequence("Ctrl+Shift+N"), view,
                                               [&session, view, seed] {
                                                   if (view->currentIndex().isValid())
                                                       askForNewRule(session, view->window(), seed());
                                               }),
                               Text::tr("New rule from this row…"));
    action->setObjectName(view->objectName() + "NewRule");
    action->setShortcutContext(Qt::WidgetShortcut);
}

} // namespace npulens

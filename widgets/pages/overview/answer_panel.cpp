#include "widgets/pages/overview/answer_panel.h"

#include "core/base/format.h"
#include "core/render/answer_markdown.h"
#include "core/render/html_answer.h"
#include "core/workflows/answer/make_answer.h"
#include "widgets/common/controls.h"
#include "widgets/common/paths_in_use.h"
#include "widgets/pages/overview/link_button.h"
#include "widgets/pages/overview/waterfall_bar.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace npulens {
namespace {

QFont scaledFont(double scale, bool isBold) {
    QFont font = QApplication::font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
    font.setBold(isBold);
    return font;
}

/// It takes only markup that was made by Html, so profile text stays text.
QLabel* makeAnswerLabel(const QString& name, double scale = 1, bool isBold = false) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    label->setForegroundRole(QPalette::Text);
    label->setFont(scaledFont(scale, isBold));
    // A long name without a space must not widen the page.
    label->setMinimumWidth(1);
    return label;
}

void setMarkup(QLabel* label, const Html& markup) {
    label->setText(markup.toString());
    label->setVisible(!markup.isEmpty());
}

Html tinted(const Text& text, const QColor& colour) {
    constexpr qsizetype mostCharacters = 600;
    return text.isEmpty() ? Html()
                          : Html::element("font", Html::text(elided(shown(text), mostCharacters) + ' '),
                                          {{"color", colour.name()}});
}

QString linkLabelOf(const EvidencePage& page) {
    return page.analysis.isEmpty() ? QString() : shown(page.title) + " ›";
}

QWidget* makeHairline() {
    auto* line = new QWidget;
    line->setFixedHeight(1);
    line->setAutoFillBackground(true);
    line->setBackgroundRole(QPalette::Window);
    return line;
}

} // namespace

AnswerPanel::AnswerPanel(Session& session, PageFinder pageOf)
    : m_session(session), m_pageOf(pageOf), m_answering(session.jobs(), JobKind::Background, Text::tr("Updating…")),
      m_replaying(session.jobs(), JobKind::Background, Text::tr("Updating…")),
      m_status(makeAnswerLabel("answerStatus", 1.25)), m_body(new QWidget),
      m_waterfallTitle(makeAnswerLabel("waterfallTitle", 1, true)),
      m_waterfall(new WaterfallBar([&session](const Lead& lead) { session.followLead(lead); })) {
    setObjectName("answer");
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    named(m_waterfall, "waterfall", Text::tr("From peak to step time"));

    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins(0, 0, 0, 0);
    body->setSpacing(6);
    body->addLayout(makeStatements());
    m_waterfallTitle->setContentsMargins(0, 6, 0, 0);
    body->addWidget(m_waterfallTitle);
    body->addWidget(m_waterfall);
    body->addSpacing(6);
    body->addLayout(makeFixes());
    body->addLayout(makeFooter());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 14, 18, 10);
    column->addWidget(m_status);
    column->addWidget(m_body);

    connect(&session, &Session::changed, this, &AnswerPanel::followSession);
    connect(&session, &Session::adviceChanged, this, &AnswerPanel::followSession);
    keepTranslated(this, [this] { showAnswer(); });
}

QLayout* AnswerPanel::makeStatements() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(0, 1);
    for (int index = 0; index < std::ssize(m_statements); ++index) {
        const QString number = QString::number(index + 1);
        StatementRow& row = m_statements[index];
        row = {makeAnswerLabel("sentence" + number, 1.45), makeAnswerLabel("sentenceDetail" + number),
               new LinkButton("sentenceEvidence" + number, LinkButton::Wrap::Never,
                              [this, index] { openEvidence(m_answer->statements()[index]->evidence); })};
        row.detail->setContentsMargins(0, 0, 0, 6);
        grid->addWidget(row.sentence, 2 * index, 0);
        grid->addWidget(row.detail, 2 * index + 1, 0);
        grid->addWidget(row.evidence, 2 * index, 1, Qt::AlignRight | Qt::AlignVCenter);
    }
    return grid;
}

QLayout* AnswerPanel::makeFixes() {
    enum { Tick, Title, Gain, Evidence };
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(Title, 1);
    QLabel* heading = withText(makeAnswerLabel("fixesTitle", 1, true), fixesTitle());
    heading->setContentsMargins(0, 0, 0, 4);
    m_gainTitle = withText(makeAnswerLabel("gainTitle", 1, true), Text::tr("Gain"));
    m_gainTitle->setAlignment(Qt::AlignTop | Qt::AlignRight);
    grid->addWidget(heading, 0, Tick, 1, 2);
    grid->addWidget(m_gainTitle, 0, Gain);
    for (int index = 0; index < std::ssize(m_fixes); ++index) {
        const QString number = QString::number(index + 1);
        FixRow& row = m_fixes[index];
        row = {makeHairline(),
               new QCheckBox,
               new LinkButton("fixTitle" + number, LinkButton::Wrap::AtWords,
                              [this, index] { openFinding(m_answer->fixes[index]); }),
               makeAnswerLabel("fixPlace" + number),
               makeAnswerLabel("fixGain" + number, 1.1),
               new LinkButton("fixEvidence" + number, LinkButton::Wrap::Never,
                              [this, index] { openEvidence(m_answer->fixes[index].evidence); })};
        row.tick->setObjectName("fixTick" + number);
        connect(row.tick, &QCheckBox::clicked, this, &AnswerPanel::replayTicked);
        row.title->setFont(scaledFont(1.1, true));
        row.place->setContentsMargins(0, 1, 0, 5);
        row.gain->setWordWrap(false);
        row.gain->setMinimumWidth(0);
        row.gain->setAlignment(Qt::AlignTop | Qt::AlignRight);
        const int top = 1 + 4 * index;
        grid->addWidget(row.line, top, Tick, 1, 4);
        grid->addWidget(row.tick, top + 2, Tick, Qt::AlignTop);
        grid->addWidget(row.title, top + 2, Title);
        grid->addWidget(row.place, top + 3, Title);
        grid->addWidget(row.gain, top + 2, Gain, 2, 1);
        grid->addWidget(row.evidence, top + 2, Evidence, Qt::AlignRight | Qt::AlignTop);
    }
    m_fixGrid = grid;
    return grid;
}

QLayout* AnswerPanel::makeFooter() {
    m_togetherLabel = makeAnswerLabel("together", 1.1);
    m_togetherLabel->setAutoFillBackground(true);
    m_togetherLabel->setBackgroundRole(QPalette::AlternateBase);
    m_togetherLabel->setContentsMargins(10, 6, 10, 6);
    m_checks = makeAnswerLabel("answerChecks");
    m_checks->setAlignment(Qt::AlignVCenter | Qt::AlignLeft);
    m_allFindings = new LinkButton("allFindings", LinkButton::Wrap::Never,
                                   [this] { m_session.go(Page::Advice, m_session.filter()); });
    m_copy = makeButton("copySummaryButton", Text::tr("Copy summary"), [this] { copySummary(); });
    m_copy->setAutoDefault(true);
    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    row->addWidget(m_checks, 1);
    row->addStretch();
    row->addWidget(m_allFindings, 0, Qt::AlignVCenter);
    row->addWidget(m_copy, 0, Qt::AlignVCenter);
    auto* footer = new QVBoxLayout;
    footer->addWidget(m_togetherLabel);
    footer->addLayout(row);
    return footer;
}

void AnswerPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    followSession();
}

void AnswerPanel::followSession() {
    // The session has new advice whenever the data, the rules, the ranks, the steps or the time change.
    const JobInputs inputs = m_session.inputs();
    if (inputs.advice && inputs.advice == m_advice)
        return;
    m_answering.drop();
    m_replaying.drop();
    m_answer.reset();
    m_problem = {};
    m_advice = isVisible() && !m_session.isPending() ? inputs.advice : nullptr;
    if (m_advice)
        m_answering.start(
            inputs.bind([](const JobInputs& in) { return makeAnswer(in.context()); }),
            [this](std::shared_ptr<const Answer> answer) {
                m_answer = std::move(answer);
                m_together = m_answer->together;
                for (const FixRow& row : m_fixes)
                    row.tick->setChecked(true);
                showAnswer();
            },
            [this](const Diagnostic& reason) {
                m_advice.reset();
                m_problem = Text::sentences({Text::tr("The answer was not finished. Reload to try again."),
                                             isCancellation(reason) ? Text() : reason.message()});
                showAnswer();
            });
    showAnswer();
}

void AnswerPanel::showAnswer() {
    m_body->setVisible(m_answer != nullptr);
    const Text problem = m_problem.isEmpty() ? m_session.checksProblem() : m_problem;
    setMarkup(m_status, m_answer ? Html()
                                 : tinted(problem.isEmpty()
                                              ? Text::tr("Working out how long a step takes, and what sets its pace…")
                                              : problem,
                                          mutedColour(palette())));
    if (!m_answer)
        return;
    const std::vector<const Statement*> statements = m_answer->statements();
    for (std::size_t index = 0; index < m_statements.size(); ++index)
        showStatement(m_statements[index], index < statements.size() ? statements[index] : nullptr);
    const bool hasWaterfall = !m_answer->waterfall.empty();
    setMarkup(m_waterfallTitle, hasWaterfall ? Html::text(shown(m_answer->waterfallTitle)) : Html());
    m_waterfall->setSlices(m_answer->waterfall);
    m_waterfall->setVisible(hasWaterfall);
    m_gainTitle->setVisible(!m_answer->fixes.empty());
    for (std::size_t index = 0; index < m_fixes.size(); ++index) {
        const bool isUsed = index < m_answer->fixes.size();
        showFix(m_fixes[index], isUsed ? &m_answer->fixes[index] : nullptr);
        m_fixGrid->setRowMinimumHeight(2 + 4 * static_cast<int>(index), isUsed ? 5 : 0);
    }
    showTogether();
    setMarkup(m_checks,
              tinted(m_answer->checks, m_answer->fixes.empty() ? palette().text().color() : mutedColour(palette())));
    m_allFindings->setLabel(linkLabelOf({"advise", Text::tr("Advice")}));
}

void AnswerPanel::showStatement(const StatementRow& row, const Statement* statement) {
    const Statement& said = statement != nullptr ? *statement : Statement();
    setMarkup(row.sentence, emphasised(shown(said.sentence), shown(said.emphasis)));
    setMarkup(row.detail, tinted(said.detail, mutedColour(palette())) + tinted(said.caveat, caveatColour(palette())));
    row.evidence->setLabel(linkLabelOf(said.evidence));
}

void AnswerPanel::showFix(const FixRow& row, const Fix* fix) {
    row.line->setVisible(fix != nullptr);
    row.tick->setVisible(fix != nullptr && fix->isReplayed() && !m_answer->together.sentence.isEmpty());
    row.title->setLabel(fix != nullptr ? shown(fix->finding->title) : QString());
    // The title already leads to the Advice page.
    row.evidence->setLabel(fix != nullptr && fix->evidence.analysis != "advise" ? linkLabelOf(fix->evidence)
                                                                                : QString());
    setMarkup(row.gain, fix != nullptr ? Html::text(shown(fix->gain)) : Html());
    setMarkup(row.place, fix != nullptr ? tinted(fix->place, mutedColour(palette())) : Html());
    if (fix != nullptr) {
        row.tick->setAccessibleName(shown(Text::tr("Replay this fix: %1").arg(fix->finding->title)));
        row.tick->setToolTip(plainTooltip(row.tick->accessibleName()));
    }
}

void AnswerPanel::replayTicked() {
    unsigned ticked = 0;
    for (std::size_t index = 0; index < m_fixes.size(); ++index)
        ticked |= m_fixes[index].tick->isChecked() ? 1U << index : 0;
    const auto take = [this](JointGain gain) {
        m_together = std::move(gain);
        showTogether();
    };
    take({.sentence = Text::tr("Replaying…")});
    m_replaying.start(m_session.inputs().bind([answer = m_answer, ticked](const JobInputs& in) {
        return replayFixes(in.profile(), in.filter, *answer, ticked);
    }),
                      take, [take](const Diagnostic& reason) { take({.sentence = reason.message()}); });
}

void AnswerPanel::showTogether() {
    setMarkup(m_togetherLabel, m_together.sentence.isEmpty()
                                   ? Html()
                                   : emphasised(shown(m_together.sentence), shown(m_together.emphasis)) +
                                         Html::markup(" ") + tinted(m_together.range, mutedColour(palette())));
}

void AnswerPanel::openFinding(const Fix& fix) {
    const QString id = fix.finding->id;
    m_session.go(Page::Advice, m_session.filter());
    Q_EMIT m_session.findingWanted(id);
}

void AnswerPanel::openEvidence(const EvidencePage& page) {
    m_session.go(m_pageOf(page.analysis), page.filter.value_or(m_session.filter().scope()));
}

void AnswerPanel::copySummary() {
    QGuiApplication::clipboard()->setText(answerAsMarkdown(*m_answer, UiLanguage::current(), exportMask(*this)));
    m_copy->setMinimumWidth(m_copy->width());
    m_copy->setText(shown(Text::tr("Copied")));
    QTimer::singleShot(2500, m_copy, [this] { m_copy->setText(shown(Text::tr("Copy summary"))); });
}

} // namespace npulens

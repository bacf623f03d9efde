#include "widgets/pages/overview/overview_page.h"

#include "core/analyses/overview/overview.h"
#include "core/base/format.h"
#include "core/model/memory_snapshot.h"
#include "core/result/no_findings.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/document_view.h"
#include "widgets/state/ui_language.h"

#include <QGridLayout>

namespace npulens {
namespace {

Html facts(DocumentView::Writer& out, const Table& table) {
    Html rows;
    for (const std::vector<Cell>& row : table.rows)
        rows +=
            Html::element("tr", Html::element("td", "muted", Html::element("nobr", out.words(std::get<Text>(row[0])))) +
                                    Html::element("td", "place", out.words(std::get<Text>(row[1]))));
    return Html::element("b", out.words(table.title)) + Html::element("table", rows, {{"cellpadding", "2"}});
}

Html topFindings(DocumentView::Writer& out, Session& session) {
    constexpr std::size_t mostCulprits = 3;
    Html html = Html::element("b", out.words(Text::tr("Top findings")));
    const Advice* advice = session.advice();
    if (advice == nullptr)
        return html + Html::element("p", "muted", out.words(session.whyNoAdvice()));
    if (isMemorySnapshot(out.data().profile()))
        return html + Html::element("p", out.words(onlyMemoryNotice(out.data().profile()).message()));
    constexpr std::size_t mostFindings = 3;
    const std::vector<Finding> findings = filtered(*advice, {Severity::Low}).findings;
    if (findings.empty())
        html += Html::element("p", out.words(describeNoFindings(*advice)));
    for (const Finding& finding : std::span(findings).first(std::min(findings.size(), mostFindings))) {
        html += Html::element("p", Html::element("b", out.headline(finding)) + Html::markup("<br>") +
                                       out.words(describeSaving(finding)));
        if (isOfVerdict(finding.subject))
            html += Html::element("div", "muted", out.words(finding.summary.front()));
        const std::vector<const Culprit*> culprits = costliestCulprits(finding);
        for (const Culprit* culprit : std::span(culprits).first(std::min(culprits.size(), mostCulprits))) {
            const auto label = [&](GroupKey key) { return keyLabel(out.data(), key, culprit->example); };
            const Text details = Text::list({label(GroupKey::Line), label(GroupKey::Dtype),
                                             Text::literal(formatDuration(culprit->statistics.total))});
            html += Html::element("div", out.link(out.words(label(GroupKey::Type)), culprit->filter) +
                                             Html::markup(" ") + Html::element("span", "muted", out.words(details)));
        }
    }
    const Text counts = Text::tr("Findings: %1. Notes: %2. Checks that could not run: %3.")
                            .arg(std::ssize(findings))
                            .arg(std::ssize(advice->findings) - std::ssize(findings))
                            .arg(std::ssize(advice->notRun));
    return html + Html::element("p", out.action(out.words(Text::tr("Read the advice")), [&session] {
               session.go(Page::Advice, session.filter());
           }) + Html::markup(" ") + Html::element("span", "muted", out.words(counts)));
}

} // namespace

OverviewPage::OverviewPage(Session& session)
    : PageWidget(session), m_facts(new DocumentView(session)), m_findings(new DocumentView(session)),
      m_steps(addChart("stepChart")), m_cores(addChart("coreChart")), m_operators(addChart("operatorChart")),
      m_breakdown(addChart("breakdownChart")) {
    named(m_facts, "facts", Text::tr("What was captured"));
    named(m_findings, "topFindings", Text::tr("Top findings"));
    connect(&session, &Session::adviceChanged, this, &OverviewPage::showFindings);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(8);
    grid->addWidget(m_findings, 0, 0);
    grid->addWidget(m_facts, 0, 1);
    grid->addWidget(m_breakdown, 1, 0);
    grid->addWidget(m_operators, 2, 0);
    grid->addWidget(m_steps, 1, 1);
    grid->addWidget(m_cores, 2, 1);
    for (int panel = 0; panel < grid->count(); ++panel)
        grid->itemAt(panel)->widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (const int index : {0, 1, 2})
        grid->setRowStretch(index, 1);
}

BarChartView* OverviewPage::addChart(const char* name) {
    auto* view = new BarChartView;
    view->setObjectName(name);
    connect(view, &BarChartView::barClicked, this, [this, view](std::size_t bar) {
        session().go(Page::Operators, view->chart().bars[bar].filter.value_or(Filter()));
    });
    return view;
}

void OverviewPage::refresh() {
    showFindings();
    job().start([](const JobInputs& in) { return makeOverview(*in.data, in.filter); },
                [this](const Overview& overview) {
                    m_facts->setContent(
                        [table = overview.facts](DocumentView::Writer& out) { return facts(out, table); });
                    m_breakdown->setChart(overview.breakdownChart);
                    m_steps->setChart(overview.stepChart);
                    m_cores->setChart(overview.coreChart);
                    m_operators->setChart(overview.operatorChart);
                });
}

void OverviewPage::showFindings() {
    m_findings->setContent([this](DocumentView::Writer& out) { return topFindings(out, session()); });
}

std::vector<PageWidget::Export> OverviewPage::exports() {
    const auto of = [](Table Overview::*table) {
        return [table](const JobInputs& in) { return makeOverview(*in.data, in.filter).*table; };
    };
    return {csvExport(Text::tr("Steps"), "steps", of(&Overview::steps)),
            csvExport(Text::tr("Ranks"), "ranks", of(&Overview::ranks)),
            csvExport(Text::tr("Kernel time by core"), "cores", of(&Overview::cores)),
            csvExport(Text::tr("Time by kind of work"), "breakdown", of(&Overview::breakdown))};
}

QStringList OverviewPage::command() const {
    return profileCommand("info", session());
}

} // namespace npulens

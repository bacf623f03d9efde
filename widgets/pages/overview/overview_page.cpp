#include "widgets/pages/overview/overview_page.h"

#include "core/analyses/overview/overview.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/document_view.h"
#include "widgets/state/ui_language.h"

#include <QGridLayout>
#include <QScrollArea>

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

} // namespace

OverviewPage::OverviewPage(Session& session, PageFinder pageOf)
    : PageWidget(session), m_cards(new QGridLayout), m_facts(new DocumentView(session)), m_steps(addChart("stepChart")),
      m_breakdown(addChart("breakdownChart")), m_operators(addChart("operatorChart")), m_cores(addChart("coreChart")) {
    named(m_facts, "facts", Text::tr("What was captured"));
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(8, 8, 8, 8);
    column->setSpacing(8);
    column->addWidget(new AnswerPanel(session, pageOf));
    column->addLayout(m_cards);
    column->addStretch(1);
    for (QWidget* card : std::initializer_list<QWidget*>{m_facts, m_steps, m_breakdown, m_operators, m_cores}) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        card->setFixedHeight(fontMetrics().height() * 18);
        card->setParent(content);
        card->hide();
    }
    m_cards->setColumnStretch(0, 1);
    m_cards->setColumnStretch(1, 1);

    auto* scroll = named(new QScrollArea, "overview", Text::tr("Overview"));
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    auto* frame = new QVBoxLayout(this);
    frame->setContentsMargins(0, 0, 0, 0);
    frame->addWidget(scroll);
    setFocusProxy(scroll);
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
    job().start([](const JobInputs& in) { return makeOverview(*in.data, in.filter); },
                [this](const Overview& overview) { showOverview(overview); });
}

void OverviewPage::showOverview(const Overview& overview) {
    m_facts->setContent([table = overview.facts](DocumentView::Writer& out) { return facts(out, table); });
    m_steps->setChart(overview.stepChart);
    m_breakdown->setChart(overview.breakdownChart);
    m_operators->setChart(overview.operatorChart);
    m_cores->setChart(overview.coreChart);
    // A capture without kernels leaves some charts empty. The facts say why, and the other cards move up.
    std::vector<QWidget*> cards{m_facts};
    m_cards->removeWidget(m_facts);
    m_facts->show();
    for (BarChartView* view : {m_steps, m_breakdown, m_operators, m_cores}) {
        m_cards->removeWidget(view);
        view->setVisible(!view->chart().bars.empty());
        if (!view->chart().bars.empty())
            cards.push_back(view);
    }
    for (int index = 0; index < std::ssize(cards); ++index) {
        const bool isAloneInRow = index % 2 == 0 && index + 1 == std::ssize(cards);
        m_cards->addWidget(cards[index], index / 2, index % 2, 1, isAloneInRow ? 2 : 1);
    }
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

#include "widgets/pages/query/answer_view.h"

#include "core/result/picture.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/table_pane.h"

#include <QComboBox>
#include <QScrollArea>
#include <QStackedWidget>

namespace npulens {

AnswerView::AnswerView(Session& session)
    : m_session(session), m_rows(new TablePane("queryRows")), m_chartPane(new QWidget),
      m_value(named(new QComboBox, "queryValue", Text::tr("The column to plot"))),
      m_across(named(new QComboBox, "queryAcross", Text::tr("The x axis"))), m_charts(new QStackedWidget),
      m_bars(new BarChartView), m_points(new PictureView) {
    m_rows->expectLongTables(session.jobs());
    m_rows->setTitleVisible(false);
    m_rows->keepFiguresInSight();
    m_bars->setObjectName("queryBars");
    auto* barArea = named(new QScrollArea, "queryBarArea", Text::tr("Chart of the result"));
    barArea->setWidget(m_bars);
    barArea->setWidgetResizable(true);
    barArea->setFrameShape(QFrame::NoFrame);
    barArea->setFocusPolicy(Qt::NoFocus);
    barArea->setMinimumWidth(200);
    m_points->setObjectName("queryPoints");
    m_charts->addWidget(barArea);
    m_charts->addWidget(m_points);
    for (QComboBox* box : {m_value, m_across}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(14);
        connect(box, &QComboBox::activated, this, &AnswerView::drawChart);
    }
    layOutWithControls(m_chartPane, {m_value, m_across}, m_charts);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    m_parts = split("queryRowsAndChart", Qt::Horizontal, m_rows, m_chartPane, {5600, 4400});
    layout->addWidget(m_parts);

    connect(m_rows, &TablePane::rowOpened, this, &AnswerView::openRow);
    connect(m_bars, &BarChartView::barClicked, this, [this](std::size_t bar) {
        m_rows->selectRow(bar);
        openRow(bar);
    });
    connect(m_points, &PictureView::leadChosen, &session, &Session::followLead);
    setAnswer(nullptr);
}

/// Side by side in a small window, neither the rows nor the chart would have room for their names.
void AnswerView::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int widthForBoth = 800;
    m_parts->setOrientation(width() < widthForBoth ? Qt::Vertical : Qt::Horizontal);
}

void AnswerView::setAnswer(std::shared_ptr<const Result> answer) {
    m_answer = std::move(answer);
    // The query has its own order.
    m_rows->sortBy(-1, Qt::AscendingOrder);
    m_rows->shareTable(m_answer ? std::shared_ptr<const Table>(m_answer, &rowsOfAnswer(*m_answer))
                                : std::make_shared<const Table>(Table{Text::tr("Result")}));
    offerColumns();
    drawChart();
}

void AnswerView::offerColumns() {
    const Table& table = m_rows->table();
    m_value->clear();
    m_across->clear();
    const std::optional<ChartAxes> usual = usualAxes(table);
    if (!usual)
        return;
    m_across->addItem(shown(Text::tr("A bar for each row")), -1);
    for (int index = 0; index < std::ssize(table.columns); ++index) {
        const Column& column = table.columns[index];
        if (isChartable(column))
            m_value->addItem(column.key, index);
        if (column.isNumeric())
            m_across->addItem(shown(Text::tr("By %1").arg(column.key)), index);
    }
    m_value->setCurrentIndex(m_value->findData(static_cast<int>(usual->value)));
    m_across->setCurrentIndex(usual->across ? m_across->findData(static_cast<int>(*usual->across)) : 0);
}

std::optional<ChartAxes> AnswerView::axes() const {
    if (m_value->currentIndex() < 0)
        return std::nullopt;
    ChartAxes chosen{.value = m_value->currentData().toUInt()};
    if (m_across->currentIndex() > 0)
        chosen.across = m_across->currentData().toUInt();
    return chosen;
}

void AnswerView::drawChart() {
    const std::optional<ChartAxes> chosen = axes();
    m_chartPane->setVisible(chosen.has_value());
    if (!chosen)
        return;
    const Table& table = m_rows->table();
    ResultBlock chart = chartOfAnswer(table, *chosen);
    if (auto* bars = std::get_if<BarChart>(&chart)) {
        // Only a bar with a filter takes clicks.
        for (std::size_t bar = 0; table.leadOf && bar < bars->bars.size(); ++bar)
            if (table.leadOf(bar))
                bars->bars[bar].filter = Filter();
        m_bars->setChart(*bars);
        // Each bar keeps room for its name and its number.
        m_bars->plot()->setMinimumHeight(fontMetrics().height() * (static_cast<int>(bars->bars.size()) + 3));
        m_charts->setCurrentIndex(0);
    } else {
        // Otherwise the zoom of other columns would stay.
        m_points->setPicture(std::make_shared<const Picture>());
        m_points->setPicture(std::get<std::shared_ptr<const Picture>>(chart));
        m_charts->setCurrentWidget(m_points);
    }
    for (QWidget* view : std::initializer_list<QWidget*>{m_bars, m_points})
        view->setAccessibleName(shown(Text::tr("Chart of the result")));
}

void AnswerView::openRow(std::size_t row) {
    if (const auto lead = m_rows->table().leadOf ? m_rows->table().leadOf(row) : nullptr)
        m_session.followLead(*lead);
}

} // namespace npulens

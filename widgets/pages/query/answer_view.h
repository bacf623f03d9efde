#pragma once

#include "core/sql/query_chart.h"
#include "widgets/state/session.h"

#include <QWidget>

class QComboBox;
class QSplitter;
class QStackedWidget;

namespace npulens {

class BarChartView;
class PictureView;
class TablePane;

/// A query's rows, and beside them a chart of the columns that the user chooses.
class AnswerView : public QWidget {
public:
    explicit AnswerView(Session& session);

    /// Null clears it.
    void setAnswer(std::shared_ptr<const Result> answer);
    const std::shared_ptr<const Result>& answer() const { return m_answer; }
    /// Empty if there is no chart.
    std::optional<ChartAxes> axes() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void offerColumns();
    void drawChart();
    void openRow(std::size_t row);

    Session& m_session;
    std::shared_ptr<const Result> m_answer;
    TablePane* m_rows;
    QWidget* m_chartPane;
    QComboBox* m_value;
    QComboBox* m_across;
    QStackedWidget* m_charts;
    BarChartView* m_bars;
    PictureView* m_points;
    QSplitter* m_parts = nullptr;
};

} // namespace npulens

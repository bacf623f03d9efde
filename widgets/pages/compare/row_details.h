#pragma once

#include "core/compare/compare.h"
#include "widgets/state/session.h"

#include <QWidget>

class QTabWidget;

namespace npulens {

class BarChartView;
class DocumentView;
class PictureView;
class ViewJob;

/// What lies behind a row of a comparison: its stack and its calls on each side, and both timelines.
class RowDetails : public QWidget {
public:
    explicit RowDetails(Session& session);

    /// It needs the page's whole width, so the page places it.
    QWidget* timelines() const { return m_timelinesFrame; }
    void showRow(const std::shared_ptr<const Comparison>& comparison, Comparison::RowRef row);

private:
    struct Facts;

    void showFacts(const Facts& facts);

    std::array<BarChartView*, 2> m_histograms;
    DocumentView* m_stacks;
    PictureView* m_timelines;
    QWidget* m_timelinesFrame;
    QTabWidget* m_tabs = nullptr;
    ViewJob* m_job;
    ViewJob* m_timelinesJob;
};

} // namespace npulens

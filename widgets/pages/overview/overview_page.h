#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/pages/overview/answer_panel.h"
#include "widgets/state/command_words.h"

namespace npulens {

class BarChartView;
class DocumentView;
struct Overview;

/// The answer and, below it, what was captured and the charts of its time.
class OverviewPage : public PageWidget, public HasCommand {
public:
    OverviewPage(Session& session, PageFinder pageOf);
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    BarChartView* addChart(const char* name);
    void showOverview(const Overview& overview);

    QGridLayout* m_cards;
    DocumentView* m_facts;
    BarChartView* m_steps;
    BarChartView* m_breakdown;
    BarChartView* m_operators;
    BarChartView* m_cores;
};

} // namespace npulens

#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

namespace npulens {

class BarChartView;
class DocumentView;

class OverviewPage : public PageWidget, public HasCommand {
public:
    explicit OverviewPage(Session& session);
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    BarChartView* addChart(const char* name);
    void showFindings();

    DocumentView* m_facts;
    DocumentView* m_findings;
    BarChartView* m_steps;
    BarChartView* m_cores;
    BarChartView* m_operators;
    BarChartView* m_breakdown;
};

} // namespace npulens

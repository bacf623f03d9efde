#pragma once

#include "core/compare/compare.h"
#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QLabel;
class QTabWidget;

namespace npulens {

class BarChartView;
class GroupByBar;
class Hint;
class PictureView;
class TablePane;

/// What changed between the session's baseline and the open profile.
class ChangesTab : public PageWidget, public HasCommand {
public:
    explicit ChangesTab(Session& session);
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    /// The work throws Error if there is no baseline.
    Work<Comparison> prepare() const;
    void showComparison(Comparison comparison);
    void showDistributions(std::size_t row);

    QLabel* m_summary;
    Hint* m_notes;
    GroupByBar* m_groupBy;
    BarChartView* m_stepChart;
    BarChartView* m_kernelChart;
    std::array<BarChartView*, 2> m_histograms;
    std::vector<std::pair<TablePane*, Table Comparison::*>> m_tables;
    PictureView* m_linkPicture;
    QTabWidget* m_tabs = nullptr;
    QWidget* m_passesTab = nullptr;
    QWidget* m_ranksTab = nullptr;
    QWidget* m_linksTab = nullptr;
    ViewJob* m_histogramsJob = nullptr;
    std::vector<GroupPair> m_pairs;
};

} // namespace npulens

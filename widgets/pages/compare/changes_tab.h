#pragma once

#include "core/compare/compare.h"
#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QCheckBox;
class QLabel;
class QStackedWidget;
class QTabBar;
class QTabWidget;

namespace npulens {

class BarChartView;
class GroupByBar;
class PictureView;
class RowDetails;
class SummaryArea;
class TablePane;

/// What changed between the session's baseline and the open profile.
class ChangesTab : public PageWidget, public HasCommand {
public:
    explicit ChangesTab(Session& session);
    std::vector<Export> exports() override;
    QStringList command() const override;
    void setTokens(const GivenTokens& tokens);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The work throws Error if there is no baseline.
    Work<Comparison> prepare() const;
    TablePane* addPane(const char* name, Table Comparison::*table);
    QWidget* makeSetupTab();
    void addTableTabs();
    void showTableTab(int tab);
    void showComparison(Comparison comparison);
    void showSetup();
    void fitNotes();
    /// Brings up its table, and selects it there.
    void goToRow(Comparison::RowRef row);
    void showDetails(Comparison::RowRef row);

    QLabel* m_summary;
    SummaryArea* m_notes;
    GroupByBar* m_groupBy;
    BarChartView* m_stepChart;
    BarChartView* m_largestChart;
    PictureView* m_linkPicture;
    RowDetails* m_details;
    TablePane* m_setup;
    QCheckBox* m_showsPrivateValues;
    std::vector<std::pair<TablePane*, Table Comparison::*>> m_tables;
    QTabWidget* m_pictureTabs = nullptr;
    /// Apart from its tables, so that it also has the width of the details beside them.
    QTabBar* m_tabs;
    QStackedWidget* m_tabPages;
    /// The first table of each tab.
    std::vector<Table Comparison::*> m_tableOfTab;
    GivenTokens m_tokens;
    std::shared_ptr<const Comparison> m_comparison; ///< Null while it is out of date.
};

} // namespace npulens

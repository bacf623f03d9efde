#pragma once

#include "core/compare/compare.h"
#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QCheckBox;
class QLabel;
class QTabWidget;

namespace npulens {

class BarChartView;
class GroupByBar;
class Hint;
class PictureView;
class RowDetails;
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

private:
    /// The work throws Error if there is no baseline.
    Work<Comparison> prepare() const;
    TablePane* addPane(const char* name, Table Comparison::*table);
    QWidget* makeSetupTab();
    void showComparison(Comparison comparison);
    void showSetup();
    /// Brings up its table, and selects it there.
    void goToRow(Comparison::RowRef row);
    void showDetails(Comparison::RowRef row);

    QLabel* m_summary;
    Hint* m_notes;
    GroupByBar* m_groupBy;
    BarChartView* m_stepChart;
    BarChartView* m_largestChart;
    PictureView* m_linkPicture;
    RowDetails* m_details;
    TablePane* m_setup;
    QCheckBox* m_showsPrivateValues;
    std::vector<std::pair<TablePane*, Table Comparison::*>> m_tables;
    QTabWidget* m_pictureTabs = nullptr;
    QTabWidget* m_tabs = nullptr;
    /// Tabs that show only while their table has rows.
    std::vector<std::pair<QWidget*, Table Comparison::*>> m_optionalTabs;
    GivenTokens m_tokens;
    std::shared_ptr<const Comparison> m_comparison; ///< Null while it is out of date.
};

} // namespace npulens

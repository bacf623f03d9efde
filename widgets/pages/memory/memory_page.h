#pragma once

#include "core/analyses/memory/memory_tables.h"
#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QComboBox;
class QLabel;

namespace npulens {

class DocumentView;
class Hint;
class MemoryChart;
class RankBox;
class SnapshotView;
class TablePane;

class MemoryPage : public PageWidget, public HasCommand {
public:
    explicit MemoryPage(Session& session);
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    struct Tables;

    bool showsSnapshot() const;
    /// Brings the rank, the component and the chart up to date.
    void followChoices();
    void fillComponents();
    /// For the chart's moment and range.
    Work<Tables> prepare(bool withKept) const;
    void showMoment();
    void showStack(const std::vector<StackId>& stacks, std::optional<std::size_t> row);

    RankBox* m_rankBox;
    QComboBox* m_components;
    QLabel* m_legend;
    Hint* m_hint;
    MemoryChart* m_chart;
    QWidget* m_body = nullptr;
    TablePane* m_alive;
    TablePane* m_byPhase;
    TablePane* m_byModule;
    TablePane* m_kept;
    TablePane* m_modules;
    DocumentView* m_stack;
    SnapshotView* m_snapshot;
    std::shared_ptr<const Dataset> m_data; ///< What the next three refer to.
    const Rank* m_rank = nullptr;
    const ComponentMemory* m_component = nullptr;
    std::shared_ptr<const MemoryBlocks> m_blocks; ///< Null until a job has made them.
    bool m_keptIsCurrent = false;
    std::vector<StackId> m_aliveStacks;
    std::vector<StackId> m_keptStacks;
};

} // namespace npulens

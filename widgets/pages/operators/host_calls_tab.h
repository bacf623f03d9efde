#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QPushButton;

namespace npulens {

class Hint;
class RankBox;
class TablePane;

/// One rank's host operators, or its calls of CANN or of a GPU's runtime.
class HostCallsTab : public PageWidget, public HasCommand {
public:
    HostCallsTab(Session& session, LaneKind kind);
    /// It depends on the kind of device.
    Text title() const;
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    std::optional<std::uint32_t> chooseRank();
    void showCalls(Table table, const Text& hint);
    void showInTimeline();

    LaneKind m_kind;
    RankBox* m_rank;
    QPushButton* m_showInTimeline;
    Hint* m_hint;
    TablePane* m_table;
    QString m_selected;
};

} // namespace npulens

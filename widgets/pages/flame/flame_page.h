#pragma once

#include "core/analyses/flame/flame.h"
#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace npulens {

class CommunicationBox;
class FlameView;
class Hint;
class RankBox;

class FlamePage : public PageWidget, public HasCommand {
public:
    explicit FlamePage(Session& session);

    QLineEdit* searchBox() const override { return m_search; }
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    FlameOptions options() const;
    /// For the choices in force.
    Work<Flame> prepare();
    void showFlame(Flame flame, const Text& hint);
    void search();
    void describe();

    FlameView* m_view;
    QComboBox* m_source;
    RankBox* m_rank;
    QCheckBox* m_bottomUp;
    QCheckBox* m_foldsLibraries;
    CommunicationBox* m_communication;
    QLineEdit* m_search;
    QLabel* m_matched;
    Hint* m_hint;
    QLabel* m_legend;
    QLabel* m_description;
    QPushButton* m_showInTimeline;
};

} // namespace npulens

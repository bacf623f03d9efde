#include "widgets/pages/cluster/selection_bar.h"

#include "core/derive/cluster/resolve.h"
#include "core/query/link_matrix.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QComboBox>

namespace npulens {

SelectionBar::SelectionBar(ClusterState& state) : ClusterTab(state), m_groups(new QComboBox), m_names(new QComboBox) {
    named(m_groups, "clusterGroups", Text::tr("Group"));
    named(m_names, "clusterNames", Text::tr("Operator"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    for (QComboBox* box : {m_groups, m_names}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(22);
        // Otherwise the list is as tall as the screen.
        box->setStyleSheet("QComboBox { combobox-popup: 0; }");
        box->setMaxVisibleItems(24);
        layout->addWidget(box);
    }
    connect(m_groups, &QComboBox::activated, this, [&state](int index) {
        state.choose(index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt, StringId::None);
    });
    connect(m_names, &QComboBox::activated, this,
            [this, &state] { state.choose(state.selection().group, StringId{m_names->currentData().toUInt()}); });
}

void SelectionBar::refresh() {
    const ClusterSelection selection = state().selection();
    QStringList groups{shown(Text::tr("All groups"))};
    for (const CommunicationGroup& group : clusterOf(profile()).groups)
        groups << shown(groupLabel(group));
    m_groups->clear();
    m_groups->addItems(groups);
    m_groups->setCurrentIndex(selection.group ? static_cast<int>(*selection.group) + 1 : 0);

    std::vector<StringId> names = matrixRowNames(profile(), selection);
    if (selection.name != StringId::None && std::ranges::find(names, selection.name) == names.end())
        names.push_back(selection.name);
    m_names->clear();
    m_names->addItem(shown(Text::tr("All operators")), 0U);
    for (const StringId name : names)
        m_names->addItem(profile().strings->text(name), static_cast<uint>(name));
    m_names->setCurrentIndex(m_names->findData(static_cast<uint>(selection.name)));
    m_names->setToolTip(shown(
        Text::tr("The profiler keeps each link's total, and its top, middle and bottom operators by bandwidth.")));
}

} // namespace npulens

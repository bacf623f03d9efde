#include "widgets/common/group_by_bar.h"

#include "widgets/state/command_words.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace npulens {

GroupByBar::GroupByBar(const char* name, std::vector<GroupKey> keys) : m_layout(new QHBoxLayout(this)) {
    setObjectName(name);
    for (const QString& word : preferences::layout("groupings/" + objectName()).toStringList())
        if (const auto key = parseGroupKey(word); key && std::ranges::find(m_keys, *key) == m_keys.end())
            m_keys.push_back(*key);
    if (m_keys.empty())
        m_keys = std::move(keys);
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setSpacing(4);
    keepTranslated(this, [this] { rebuild(); });
}

void GroupByBar::setKeys(std::vector<GroupKey> keys) {
    m_keys = std::move(keys);
    preferences::setLayout("groupings/" + objectName(), keyNames(m_keys));
    rebuild();
    Q_EMIT changed();
}

void GroupByBar::rebuild() {
    const int focused = m_layout->indexOf(window()->focusWidget());
    while (const std::unique_ptr<QLayoutItem> item{m_layout->takeAt(0)}) {
        // Later, because one of these menus may be the caller.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    m_layout->addWidget(new QLabel(shown(Text::tr("Group by"))));
    for (std::size_t level = 0; level < std::min(m_keys.size() + 1, allGroupKeys.size()); ++level) {
        auto* button = new QToolButton;
        button->setText(level < m_keys.size() ? shown(keyTitle(m_keys[level])) : "+");
        button->setToolTip(shown(level < m_keys.size() ? Text::tr("Change this level") : Text::tr("Add a level")));
        button->setAccessibleDescription(button->toolTip());
        if (level == m_keys.size())
            button->setAccessibleName(button->toolTip());
        button->setPopupMode(QToolButton::InstantPopup);
        button->setMenu(new QMenu(button));
        fillMenu(button->menu(), level);
        m_layout->addWidget(button);
    }
    if (focused >= 0)
        m_layout->itemAt(std::min(focused, m_layout->count() - 1))->widget()->setFocus();
}

void GroupByBar::fillMenu(QMenu* menu, std::size_t level) {
    const auto offer = [&](const Text& text, const std::vector<GroupKey>& keys) {
        return menu->addAction(shown(text), this, [this, keys] { setKeys(keys); });
    };
    for (const GroupKey key : allGroupKeys) {
        std::vector<GroupKey> keys = m_keys;
        const auto used = std::ranges::find(keys, key);
        if (level == keys.size() && used != keys.end())
            continue;
        // Choosing the key of another level swaps the two.
        if (level == keys.size())
            keys.push_back(key);
        else if (used != keys.end())
            std::swap(*used, keys[level]);
        else
            keys[level] = key;
        QAction* action = offer(keyTitle(key), keys);
        action->setCheckable(keys == m_keys);
        action->setChecked(keys == m_keys);
    }
    if (level < m_keys.size() && m_keys.size() > 1) {
        std::vector<GroupKey> keys = m_keys;
        std::erase(keys, m_keys[level]);
        menu->addSeparator();
        offer(Text::tr("Remove this level"), keys);
    }
}

} // namespace npulens

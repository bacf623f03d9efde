#pragma once

#include "core/query/group_key.h"

#include <QWidget>

class QHBoxLayout;
class QMenu;

namespace npulens {

/// A button per level of the tree, each with a menu to change, move or remove it, and one to add a level.
class GroupByBar : public QWidget {
    Q_OBJECT

public:
    /// The user's choice is remembered under `name`; until then, `keys` hold.
    GroupByBar(const char* name, std::vector<GroupKey> keys);

    const std::vector<GroupKey>& keys() const { return m_keys; }
    void setKeys(std::vector<GroupKey> keys);

Q_SIGNALS:
    void changed();

private:
    void rebuild();
    void fillMenu(QMenu* menu, std::size_t level);

    std::vector<GroupKey> m_keys;
    QHBoxLayout* m_layout;
};

} // namespace npulens

#pragma once

#include <deque>
#include <functional>

class QWidget;

namespace npulens {

using Restore = std::function<void()>;

/// A widget with a selection that Back, Forward and Reload bring back.
class Restorable {
public:
    virtual ~Restorable() = default;

    /// The result may be empty. It is called under the same filter and with the same kernels, but perhaps after another
    /// load of them, so it holds no string id and no pointer into the profile.
    virtual Restore snapshot() = 0;
};

/// Of the tabs, choices and selections that `page` has in view, in the order in which to restore them.
std::deque<Restore> snapshotOf(QWidget& page);

} // namespace npulens

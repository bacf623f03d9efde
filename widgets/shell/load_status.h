#pragma once

#include "widgets/state/session.h"

#include <QWidget>

namespace npulens {

/// Progress and Cancel, visible while a profile loads.
class LoadStatus : public QWidget {
public:
    explicit LoadStatus(Session& session);
};

} // namespace npulens

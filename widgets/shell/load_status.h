#pragma once

#include "widgets/state/job.h"

#include <QWidget>

namespace npulens {

/// Progress and Cancel, visible while a job runs that the user asked for or that takes long.
class LoadStatus : public QWidget {
public:
    explicit LoadStatus(Jobs& jobs);
};

} // namespace npulens

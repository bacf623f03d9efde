#pragma once

#include "widgets/state/session.h"

#include <QWidget>

class QLabel;

namespace npulens {

class BarChartView;
class DocumentView;

/// All about the selected kernels: durations, advice, stack, tensors and pipes.
class DetailPane : public QWidget {
public:
    explicit DetailPane(Session& session);

    /// `group` may be empty.
    void showGroup(const Group& group);

private:
    struct Facts;

    void showFacts(const std::shared_ptr<const Facts>& facts);

    Session& m_session;
    QLabel* m_heading;
    BarChartView* m_histogram;
    DocumentView* m_document;
    Job<std::shared_ptr<const Facts>> m_job; ///< For large groups.
};

} // namespace npulens

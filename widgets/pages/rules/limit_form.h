#pragma once

#include "core/advisor/rules/check_limits.h"
#include "widgets/state/session.h"

#include <QWidget>

class QFormLayout;
class QLineEdit;

namespace npulens {

class Hint;

/// A field for each limit. Enter, or leaving a field, saves it; an empty one takes the change back.
class LimitForm : public QWidget {
public:
    explicit LimitForm(Session& session);

    /// `builtIn` may lack some.
    void setLimits(const std::vector<CheckLimit>& limits, const std::vector<CheckLimit>& builtIn);

private:
    void save(std::size_t index);

    Session& m_session;
    QFormLayout* m_form;
    Hint* m_problem;
    std::vector<CheckLimit> m_limits;
    std::vector<QLineEdit*> m_fields;
    std::vector<Hint*> m_notes;
};

} // namespace npulens

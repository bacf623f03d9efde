#pragma once

#include "widgets/state/session.h"

class QAbstractItemView;
class QWidget;

namespace npulens {

/// What a new rule starts from.
struct RuleSeed {
    QString subject; ///< For its id and title.
    QString match;   ///< Conditions on kernels, or the name of a host operator.
    bool isOfOperators = false;
};

void askForNewRule(Session& session, QWidget* parent, const RuleSeed& seed);
/// For a rule in the window's own file.
void askToEditRule(Session& session, QWidget* parent, const QString& id);
/// Gives `view` the action "New rule from this row". `seed` is asked while it has a current row.
void addNewRuleAction(Session& session, QAbstractItemView* view, const std::function<RuleSeed()>& seed);

} // namespace npulens

#pragma once

#include "core/query/communication_switch.h"

#include <QCheckBox>

namespace npulens {

class Session;

/// The switch that takes communication out of the filter, and so out of every page that lists kernels.
class CommunicationBox : public QCheckBox {
public:
    CommunicationBox(const char* name, Session& session);
    /// It hides where there is nothing to hide.
    void follow(const Filter& filter, const CommunicationShare& share);
};

} // namespace npulens

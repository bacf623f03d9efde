#include "widgets/common/communication_box.h"

#include "widgets/state/session.h"
#include "widgets/state/ui_language.h"

namespace npulens {

CommunicationBox::CommunicationBox(const char* name, Session& session) {
    setObjectName(name);
    withText(this, Text::tr("Hide communication"));
    connect(this, &QCheckBox::clicked, this, [&session](bool isHidden) {
        session.go(session.page(), withCommunicationHidden(session.filter(), isHidden));
    });
}

void CommunicationBox::follow(const Filter& filter, const CommunicationShare& share) {
    setChecked(hidesCommunication(filter));
    setVisible(share.exists || isChecked());
}

} // namespace npulens

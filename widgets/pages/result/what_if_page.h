#pragma once

#include "widgets/pages/result/result_page.h"

#include <QTimer>

namespace npulens {

class WhatIfControls;

/// The page of `whatif`, whose options are also tick boxes and sliders.
class WhatIfPage : public ResultPage {
public:
    WhatIfPage(Session& session, const Analysis& analysis);

protected:
    void refresh() override;

private:
    void offerFixes();
    /// A replay that is under way may finish first, or a moving slider would show nothing until it stops.
    void takeControls();

    WhatIfControls* m_controls;
    QTimer m_retry;
    std::weak_ptr<const Dataset> m_offered;
    std::weak_ptr<const StringPool> m_profile;
    Job<QStringList> m_types;
};

} // namespace npulens

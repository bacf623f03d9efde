#include "widgets/pages/result/what_if_page.h"

#include "core/derive/replay/critical_path.h"
#include "widgets/common/view_job.h"
#include "widgets/pages/result/parameter_bar.h"
#include "widgets/pages/result/what_if_controls.h"

#include <QScrollArea>

namespace npulens {

WhatIfPage::WhatIfPage(Session& session, const Analysis& analysis)
    : ResultPage(session, analysis), m_controls(new WhatIfControls),
      m_types(session.jobs(), JobKind::Background, Text::tr("Updating…")) {
    auto* area = named(new QScrollArea, "whatif-controls", Text::tr("Changes"));
    area->setWidget(m_controls);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFixedWidth(380);
    addPanel(area);

    m_retry.setSingleShot(true);
    m_retry.setInterval(15);
    connect(&m_retry, &QTimer::timeout, this, &WhatIfPage::takeControls);
    connect(m_controls, &WhatIfControls::changed, this, &WhatIfPage::takeControls);
    connect(&parameters(), &ParameterBar::changed, this, [this] { m_controls->setValues(parameters().values()); });
    connect(&session, &Session::adviceChanged, this, &WhatIfPage::offerFixes);
}

void WhatIfPage::takeControls() {
    if (job().isRunning() && m_controls->isDragged())
        m_retry.start();
    else
        parameters().setValues(m_controls->values());
}

void WhatIfPage::offerFixes() {
    // While the checks run again, the boxes stay where they are.
    if (session().advice() != nullptr)
        m_controls->offerFixes(session().advice()->findings);
}

void WhatIfPage::refresh() {
    const auto data = session().wholeData();
    // Kernels, ranks and findings that were chosen in another profile mean nothing here.
    if (std::exchange(m_profile, data->profile().strings).lock() != data->profile().strings) {
        m_controls->offerFixes({});
        parameters().setValues(ParameterBar::Values(parameters().values().size(), QString()));
    }
    offerFixes();
    if (session().isComplete() && std::exchange(m_offered, data).lock() != data) {
        constexpr std::size_t mostTypes = 5;
        m_types.start([data](Progress&) { return typesOnPath(data->profile(), mostTypes); },
                      [this, ranks = data->profile().rankIds()](const QStringList& types) {
                          m_controls->offerParts(types, ranks);
                      },
                      [this](const Diagnostic&) { m_offered.reset(); });
    }
    ResultPage::refresh();
}

} // namespace npulens

#include "widgets/advice/advice_page.h"

#include "widgets/common/document_view.h"

#include <QBoxLayout>

namespace npulens {

AdvicePage::AdvicePage(Session& session) : PageWidget(session), m_document(new DocumentView(session)) {
    m_document->setObjectName("advice");
    m_document->document()->setDocumentMargin(20);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_document);
}

void AdvicePage::refresh() {
    // Coming back from the operators of a finding, the reader is where they left off.
    const bool sameAdvice = m_shownData.lock() == session().data() && m_shownScope == session().filter().scope();
    m_shownData = session().data();
    m_shownScope = session().filter().scope();
    m_document->setContent(
        [this](DocumentView::Writer& out) {
            const Advice* advice = session().advice();
            return advice != nullptr ? out.advice(*advice)
                                     : out.words(Text::tr("Advice follows when the stacks have loaded."));
        },
        sameAdvice);
}

} // namespace npulens

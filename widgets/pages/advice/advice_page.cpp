#include "widgets/pages/advice/advice_page.h"

#include "widgets/common/document_view.h"
#include "widgets/common/layouts.h"
#include "widgets/state/ui_language.h"

#include <QComboBox>

namespace npulens {

AdvicePage::AdvicePage(Session& session)
    : PageWidget(session), m_document(new DocumentView(session)), m_severity(new QComboBox), m_category(new QComboBox),
      m_rank(new QComboBox) {
    named(m_document, "advice", Text::tr("Advice"));
    m_document->document()->setDocumentMargin(20);
    setFocusProxy(m_document);
    named(m_severity, "adviceSeverity", Text::tr("Severity"));
    named(m_category, "adviceCategory", Text::tr("Category"));
    named(m_rank, "adviceRank", Text::tr("Rank"));
    for (QComboBox* box : {m_severity, m_category, m_rank}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(box, &QComboBox::activated, this, [this] { showAdvice(false); });
    }
    connect(&session, &Session::adviceChanged, this, &PageWidget::outdate);
    connect(&session, &Session::findingWanted, this, [this](const QString& id) {
        // The page's own filters might hide it.
        for (QComboBox* box : {m_severity, m_category, m_rank})
            box->setCurrentIndex(0);
        showAdvice(true);
        m_document->scrollToAnchor(id);
        m_document->setFocus();
    });
    layOutWithControls(this, {m_severity, m_category, m_rank}, m_document);
}

void AdvicePage::fillFilters() {
    const auto refill = [](QComboBox* box, const Text& everything,
                           const std::vector<std::pair<Text, qint64>>& choices) {
        const QVariant chosen = box->currentData();
        box->clear();
        box->addItem(shown(everything));
        for (const auto& [label, value] : choices)
            box->addItem(shown(label), value);
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
    };
    std::vector<std::pair<Text, qint64>> choices;
    for (const Severity severity : {Severity::Low, Severity::Medium, Severity::High})
        choices.emplace_back(Text::tr("At least: %1").arg(severityTitle(severity)), static_cast<int>(severity));
    refill(m_severity, Text::tr("Any severity"), std::exchange(choices, {}));
    for (int category = 0; category < categoryNames.size(); ++category)
        choices.emplace_back(categoryTitle(static_cast<Category>(category)), category);
    refill(m_category, Text::tr("Any category"), std::exchange(choices, {}));
    for (const std::int64_t rank : session().data()->profile().rankIds())
        choices.emplace_back(Text::tr("Rank %1").arg(rank), rank);
    refill(m_rank, Text::tr("On any rank"), choices);
}

void AdvicePage::refresh() {
    // Coming back from the operators of a finding, the reader is where they left off.
    const bool sameAdvice = m_shownData.lock() == session().data() && m_shownScope == session().filter().scope();
    m_shownData = session().data();
    m_shownScope = session().filter().scope();
    fillFilters();
    showAdvice(sameAdvice);
}

void AdvicePage::showAdvice(bool keepPlace) {
    FindingFilter filter{static_cast<Severity>(m_severity->currentData().toInt())};
    if (m_category->currentIndex() > 0)
        filter.category = static_cast<Category>(m_category->currentData().toInt());
    if (m_rank->currentIndex() > 0)
        filter.rank = m_rank->currentData().toLongLong();
    m_document->setContent(
        [this, filter](DocumentView::Writer& out) {
            const Advice* advice = session().advice();
            return advice != nullptr ? out.advice(filtered(*advice, filter)) : out.words(session().whyNoAdvice());
        },
        keepPlace);
}

QStringList AdvicePage::command() const {
    return profileCommand("advise", session());
}

} // namespace npulens

#include "widgets/common/summary_area.h"

#include "widgets/common/controls.h"
#include "widgets/state/ui_language.h"

namespace npulens {

SummaryArea::SummaryArea(const char* name, const char* wordsName) : m_words(new Hint(wordsName)) {
    named(this, name, Text::tr("Summary"));
    m_words->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    setWidget(m_words);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
}

void SummaryArea::setWords(const Text& words) {
    m_words->setHint(words);
    setVisible(!isEmpty());
}

bool SummaryArea::isEmpty() const {
    return m_words->text().isEmpty();
}

void SummaryArea::fitInto(QSize room) {
    const int needed = m_words->heightForWidth(room.width());
    // A scroll bar that has once appeared narrows the text, which then needs it for good.
    setVerticalScrollBarPolicy(needed <= room.height() ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    setFixedHeight(std::clamp(needed, 0, room.height()));
}

} // namespace npulens

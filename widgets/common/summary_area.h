#pragma once

#include "core/base/text.h"

#include <QScrollArea>

namespace npulens {

class Hint;

/// The sentences above a page's charts. They take the height that they need, and scroll only beyond a limit.
class SummaryArea : public QScrollArea {
public:
    /// `wordsName` is the name of its label.
    SummaryArea(const char* name, const char* wordsName);

    /// It hides while there are none.
    void setWords(const Text& words);
    bool isEmpty() const;
    void fitInto(QSize room);

private:
    Hint* m_words;
};

} // namespace npulens

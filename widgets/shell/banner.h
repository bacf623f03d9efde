#pragma once

#include "core/base/text.h"

#include <QFrame>

class QLabel;

namespace npulens {

/// A message above the pages. Unlike a dialog it blocks nothing, and it follows the language.
class Banner : public QFrame {
public:
    Banner();

    /// An empty text hides it.
    void setMessage(const Text& message);

private:
    Text m_message;
    QLabel* m_label;
};

} // namespace npulens

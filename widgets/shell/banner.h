#pragma once

#include "core/base/text.h"

#include <QFrame>

class QLabel;

namespace npulens {

/// A message above the pages. Unlike a dialog it blocks nothing, and it follows the language.
class Banner : public QFrame {
public:
    /// `name` is that of its text.
    explicit Banner(const char* name = "bannerText");

    /// Before Close.
    void addButton(QWidget* button);

    /// An empty text hides it.
    void setMessage(const Text& message);

private:
    Text m_message;
    QLabel* m_label;
};

} // namespace npulens

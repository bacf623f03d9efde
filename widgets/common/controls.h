#pragma once

#include "core/base/text.h"

#include <QLabel>

#include <functional>

class QLineEdit;
class QPushButton;

namespace npulens {

/// A line of plain text above a page, such as what to capture. It hides while it is empty.
class Hint : public QLabel {
public:
    explicit Hint(const char* name);
    void setHint(const Text& text);
};

QPushButton* makeButton(const char* name, const Text& text, const std::function<void()>& act);
/// A sentence in a row of controls, which wraps.
QLabel* makeCaption(const Text& text);
QLineEdit* makeSearchBox(const char* name, const Text& placeholder);
/// Rich text: a coloured square before each name.
QString legendMarkup(const std::vector<std::pair<Text, std::uint32_t>>& entries);

} // namespace npulens

#pragma once

#include "core/compare/token_basis.h"
#include "widgets/state/session.h"

#include <QWidget>

class QLineEdit;

namespace npulens {

/// Takes the tokens of a step for each side. A figure is forgotten when its side becomes another capture.
class TokensBar : public QWidget {
public:
    TokensBar(Session& session, std::function<void(const GivenTokens&)> whenChanged);

private:
    void announce();

    std::function<void(const GivenTokens&)> m_whenChanged;
    std::array<QLineEdit*, 2> m_fields{};
    std::array<QString, 2> m_captures;
    GivenTokens m_tokens;
};

} // namespace npulens

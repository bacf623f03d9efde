#pragma once

#include <QString>

#include <array>
#include <compare>
#include <optional>

namespace npulens {

/// Ordered as released: 7.0.RC1 < 7.0.0 < 8.0.RC1 < 8.0.0.
class CannVersion {
public:
    /// Also takes builds such as "8.3.RC1.alpha002", which count as their release.
    static std::optional<CannVersion> parse(const QString& text);

    const QString& text() const { return m_text; }
    std::strong_ordering operator<=>(const CannVersion& other) const { return m_order <=> other.m_order; }
    bool operator==(const CannVersion& other) const { return m_order == other.m_order; }

private:
    QString m_text;
    std::array<int, 4> m_order{};
};

} // namespace npulens

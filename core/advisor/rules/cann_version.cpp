#include "core/advisor/rules/cann_version.h"

#include <QRegularExpression>

namespace npulens {

std::optional<CannVersion> CannVersion::parse(const QString& text) {
    static const QRegularExpression form(R"(^V?(\d{1,4})\.(\d{1,4})(?:[.-](T|RC)?(\d{1,4}))?(?:[._-][\w.-]*)?$)");
    const auto match = form.match(text.trimmed().toUpper());
    if (!match.hasMatch())
        return std::nullopt;
    const int maturity = static_cast<int>(QStringList{"T", "RC", ""}.indexOf(match.captured(3)));
    CannVersion version;
    version.m_text = text.trimmed();
    version.m_order = {match.captured(1).toInt(), match.captured(2).toInt(), maturity, match.captured(4).toInt()};
    return version;
}

} // namespace npulens

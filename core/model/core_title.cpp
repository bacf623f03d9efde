#include "core/model/core_title.h"

#include "core/model/core_kind.h"
#include "core/model/string_pool.h"

#include <QRegularExpression>

#include <map>

namespace npulens {

Text coreTitle(std::string_view canonicalName) {
    static const std::map<std::string_view, Text> particular{{"MIX_AIC", Text::tr("Mixed (Cube-led)")},
                                                             {"MIX_AIV", Text::tr("Mixed (Vector-led)")},
                                                             {"HCCL_AI_CPU", Text::tr("Communication (AI CPU)")},
                                                             {"DSA_SQE", Text::literal("DSA")}};
    if (const auto title = particular.find(canonicalName); title != particular.end())
        return title->second;
    const CoreKind kind = coreKindOf(canonicalName);
    return kind == CoreKind::Other || kind == CoreKind::Mixed ? Text::literal(QString::fromUtf8(bytesOf(canonicalName)))
                                                              : coreKindName(kind);
}

bool coreTitleHas(std::string_view canonicalName, const QString& word) {
    // A part of a word would let a search for "cat" find all communication.
    const QRegularExpression whole("(?<![a-z])" + QRegularExpression::escape(word) + "(?![a-z])",
                                   QRegularExpression::CaseInsensitiveOption);
    const Text title = coreTitle(canonicalName);
    return !canonicalName.empty() &&
           (title.in(Language::English).contains(whole) || title.in(Language::Chinese).contains(whole));
}

} // namespace npulens

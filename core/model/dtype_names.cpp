#include "core/model/dtype_names.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace npulens {
namespace {

QHash<QString, QString> dtypeAliases() {
    const std::initializer_list<std::pair<const char*, const char*>> spellings{
        {"FLOAT", "FLOAT32 FP32 F32"},
        {"DOUBLE", "FLOAT64 FP64 F64"},
        {"FLOAT16", "HALF FP16 F16"},
        {"BF16", "BFLOAT16 BFP16"},
        {"INT64", "LONG I64"},
        {"INT32", "INT I32"},
        {"INT16", "SHORT I16"},
        {"INT8", "CHAR I8"},
        {"UINT8", "BYTE U8"},
        {"BOOL", "BOOLEAN BOOL_"},
        {"COMPLEX32", "CHALF"},
        {"COMPLEX64", "CFLOAT"},
        {"COMPLEX128", "CDOUBLE"},
        {"FLOAT8_E4M3FN", "FLOAT8_E4M3 FP8_E4M3 FP8_E4M3FN E4M3"},
        {"FLOAT8_E5M2", "FP8_E5M2 E5M2"},
        {"HIFLOAT8", "HIF8"},
        {"", "UNDEFINED UNKNOWN NULL NONE"}};
    QHash<QString, QString> aliases;
    for (const auto& [canonical, others] : spellings)
        for (const QString& other : QString(others).split(' '))
            aliases.insert(other, canonical);
    return aliases;
}

} // namespace

QString canonicalDtype(const QString& spelling) {
    static const QHash<QString, QString> aliases = dtypeAliases();
    static const QRegularExpression word(
        R"(^(?:DT_|C10::|(?:TORCH|NP|NUMPY|MS|MINDSPORE|MSTYPE)\.)?([A-Z][A-Z0-9_]*)$)");
    const QString name = word.match(spelling.trimmed().toUpper()).captured(1);
    return aliases.value(name, name);
}

bool hasDtype(const QString& cell, const QString& canonical) {
    return !canonical.isEmpty() && std::ranges::any_of(cell.split(';'), [&canonical](const QString& tensor) {
        return canonicalDtype(tensor) == canonical;
    });
}

} // namespace npulens

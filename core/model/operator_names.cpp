#include "core/model/operator_names.h"

#include "core/base/decimal.h"

#include <algorithm>

#include <QRegularExpression>

namespace npulens {
namespace {

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

} // namespace

QString groupHash(const QString& id) {
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const char32_t code : id.toUcs4()) {
        high = high * 29 + code;
        low = low * 131 + code;
    }
    return QString::number(quint64{high} << 32 | low);
}

std::int64_t groupNumberOf(std::string_view operatorName) {
    const std::size_t at = operatorName.find("__");
    return at == std::string_view::npos
               ? noId
               : idOrNone(parseInteger(operatorName.substr(at + 2, operatorName.find('_', at + 2) - at - 2)));
}

bool isPointToPoint(std::string_view operatorName) {
    const std::string name = lowerCase(operatorName);
    return std::ranges::any_of(std::array{"send", "recv", "receive"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

std::string familyOfOperator(std::string_view name) {
    // The earliest word in the name wins, which files reduceScatter under "reduce" and alltoallv under "alltoall".
    const std::string lower = lowerCase(name);
    std::string family(name.substr(0, name.find("__")));
    std::size_t earliest = std::string::npos;
    for (const char* word : {"allreduce", "allgather", "alltoall", "batchsendrecv", "broadcast", "invalid", "receive",
                             "reduce", "scatter", "send"}) {
        if (const std::size_t at = lower.find(word); at < earliest) {
            earliest = at;
            family = word;
        }
    }
    return family;
}

std::string_view typeOfOperator(std::string_view name) {
    const std::size_t end = name.find("__");
    return end == std::string_view::npos ? name : name.substr(0, end + 1);
}

QString typeInName(const QString& name) {
    static const QRegularExpression numbered(R"(([^_]*V\d|[^_]*[^_\d])_?\d*$)");
    const QString type = name.startsWith("aclnn") ? name.section('_', -1) : numbered.match(name).captured(1);
    return type.isEmpty() ? name : type;
}

MatrixRow kindOfMatrixRow(std::string_view name) {
    if (name.ends_with("-total"))
        return MatrixRow::Total;
    while (!name.empty() && isDigit(name.back()))
        name.remove_suffix(1);
    return name.ends_with("-top") || name.ends_with("-middle") || name.ends_with("-bottom") ? MatrixRow::Example
                                                                                            : MatrixRow::Operator;
}

std::int32_t stepOfName(std::string_view name) {
    const std::int64_t step = idOrNone(parseInteger(name.starts_with("step") ? name.substr(4) : name));
    return static_cast<std::int32_t>(step <= std::numeric_limits<std::int32_t>::max() ? step : noId);
}

} // namespace npulens

#include "core/import/tables/column_keys.h"

#include <QRegularExpression>

namespace npulens {

ColumnKey keyOfTitle(const QString& title) {
    static const QRegularExpression hump("(?<=[a-z])(?=[A-Z])|(?<=[0-9])(?=[A-Z][a-z])");
    static const QRegularExpression unit(R"([(\[]\s*([numμ]?s)\s*[)\]]$|[_ ]([numμ]s)$)");
    static const QRegularExpression separator(R"([^\p{L}\p{N}]+)");
    static const QHash<QString, int> scales{{"ns", 0}, {"us", 3}, {"μs", 3}, {"ms", 6}, {"s", 9}};
    static const QHash<QString, QString> sameAs{
        {"task_wait_time", "wait_time"}, {"aic_total_time", "aicore_time"}, {"aiv_total_time", "aiv_time"}};

    QString name = title.normalized(QString::NormalizationForm_KC).trimmed().replace(hump, "_").toLower();
    const auto match = unit.match(name);
    ColumnKey result;
    if (match.hasMatch())
        result.timeScale = scales.value(match.captured(1) + match.captured(2));
    name.chop(match.capturedLength());
    name = name.replace('%', " percent").split(separator, Qt::SkipEmptyParts).join('_');
    result.key = (name.isEmpty() ? "unnamed" : sameAs.value(name, name)) + (result.timeScale ? "_ns" : "");
    return result;
}

ColumnKey keyOfCounter(const QString& name) {
    return keyOfTitle(name.endsWith("_time") ? name + "(ns)" : name);
}

} // namespace npulens

#include "core/import/trace/exported_trace.h"

#include "core/import/discover/unpack.h"
#include "core/model/communication.h"

namespace npulens::exported_trace {

std::map<std::int64_t, QString> labelsOfRanks(const QString& path) {
    std::map<std::int64_t, QString> labels;
    if (readHead(path, std::ssize(opening)) != bytesOf(opening))
        return labels;
    const QByteArray rest = readHead(path, mostRanks * 8 + opening.size()).mid(std::ssize(opening));
    std::size_t place = 0;
    for (const QByteArray& number : rest.left(rest.indexOf(']')).split(',')) {
        bool isNumber = false;
        if (const qint64 rank = number.toLongLong(&isNumber); isNumber && isPlausibleRank(rank) && place < mostRanks)
            labels[rank] = QString::number(processPrefix(place));
        ++place;
    }
    return labels;
}

} // namespace npulens::exported_trace

#include "core/import/tables/call_totals.h"

#include "core/import/discover/capture.h"
#include "core/io/csv_table.h"
#include "core/io/files.h"

#include <QFileInfo>

namespace npulens {

QString callTotalsFileOf(const Profile& profile, const Rank& rank) {
    std::set<QString> folders;
    for (const QString& file : rank.isOnlySummarised ? QStringList() : rank.files)
        folders.insert(QFileInfo(file).path());
    for (const QString& folder : folders) {
        // Where the tables of several ranks lie in one folder, the file could be any rank's.
        if (profile.ranks.size() > 1 && !isResultFolder(folder))
            continue;
        QStringList files = entriesStartingWith(folder, "api_statistic", QDir::Files);
        files.removeIf([](const QString& file) { return !file.endsWith(".csv") && !file.endsWith(".csv.gz"); });
        // Each export by msprof has its time in the name, so the last is the newest.
        if (!files.isEmpty())
            return files.last();
    }
    return {};
}

std::vector<CallTotal> readCallTotals(const QString& path, Progress& progress, Diagnostics& diagnostics) {
    StringPool strings;
    StackTree stacks;
    const auto isHeader = [](const CsvHeader& header) {
        return header.find({"apiname"}) && header.find({"count"}) && header.find({"time"});
    };
    CsvTable csv(path, isHeader, "API Name, Time(us), Count", {strings, stacks, progress, diagnostics});
    const CsvColumn name = csv.column({"apiname"});
    const CsvColumn level = csv.column({"level"});
    const CsvColumn calls = csv.column({"count"});
    const CsvColumn time = csv.column({"time"});
    const CsvColumn least = csv.column({"min"});
    const CsvColumn greatest = csv.column({"max"});
    const CsvColumn variance = csv.column({"variance"});
    csv.passOverTheRest();
    const double squareUnit = std::pow(100.0, time.timeScale.value_or(3));
    std::vector<CallTotal> totals;
    csv.forEachRow([&] {
        const auto text = [&csv](CsvColumn column) { return QString::fromUtf8(bytesOf(csv.text(column))); };
        CallTotal call{text(name),      text(level),       csv.number(calls).value_or(0), csv.time(time).value_or(-1),
                       csv.time(least), csv.time(greatest)};
        if (call.name.isEmpty() || call.count < 1 || !isPlausibleInterval(call.count, call.total))
            return false;
        if (const double spread = csv.real(variance).value_or(-1) * squareUnit; spread >= 0 && spread < 1e30)
            call.variance = spread;
        totals.push_back(std::move(call));
        return true;
    });
    return totals;
}

} // namespace npulens

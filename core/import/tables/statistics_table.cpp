#include "core/import/tables/statistics_table.h"

#include "core/import/tables/kernel_labels.h"
#include "core/io/slices.h"

namespace npulens {
namespace {

constexpr std::int64_t mostSummedCalls = 5'000'000;

void appendEvenCalls(KernelTable& kernels, Kernel kernel, std::int64_t count, Ns total) {
    for (std::int64_t call = 0; call < count; ++call) {
        kernel.duration = total / count + (call < total % count ? 1 : 0);
        kernels.append(kernel);
    }
}

void appendCalls(KernelTable& kernels, const Kernel& kernel, std::int64_t count, Ns total, Ns least, Ns greatest) {
    if (count > 1 && least >= 0 && least <= total / count && greatest >= total / count && greatest <= total - least) {
        appendEvenCalls(kernels, kernel, 1, least);
        total -= least;
        --count;
        if (count > 1) {
            appendEvenCalls(kernels, kernel, 1, greatest);
            total -= greatest;
            --count;
        }
    }
    appendEvenCalls(kernels, kernel, count, total);
}

} // namespace

bool isStatisticsHeader(const CsvHeader& header) {
    return header.find({"optype"}) && header.find({"count"}) && header.find({"totaltime"});
}

KernelTable readStatisticsCsv(const QStringList& paths, ReadContext context) {
    KernelTable kernels;
    KernelLabels labels(context.strings);
    readSlices(paths, context.diagnostics, [&](const QString& path) {
        CsvTable csv(path, isStatisticsHeader, "OP Type, Count, Total Time(us)", context);
        const CsvColumn type = csv.column({"optype"});
        const CsvColumn core = csv.column({"coretype"});
        const CsvColumn device = csv.column({"deviceid"});
        const CsvColumn calls = csv.column({"count"});
        const CsvColumn sum = csv.column({"totaltime"});
        const CsvColumn least = csv.column({"mintime"});
        const CsvColumn greatest = csv.column({"maxtime"});
        csv.passOver({"avgtime", "ratio"});
        csv.forEachRow([&] {
            const std::int64_t count = csv.number(calls).value_or(0);
            const Ns total = csv.time(sum).value_or(-1);
            // A row without a core that counts as much as all before it is someone's sum.
            const bool isSum =
                csv.text(core).empty() && count == kernels.size() && kernels.core.count(StringId::None) < count;
            if (count < 1 || !isPlausibleInterval(0, total) || csv.isGarbled(device) || isSum)
                return false;
            if (count > mostSummedCalls - kernels.size())
                throw Error("limit-exceeded", path,
                            Text::tr("The table counts more than %1 calls.").arg(mostSummedCalls),
                            Text::tr("Open the kernel table of the capture instead."));
            const StringId name = context.strings.intern(csv.text(type));
            Kernel kernel{
                .name = name, .type = name, .core = context.strings.intern(csv.text(core)), .device = csv.id(device)};
            labels.normalise(kernel);
            appendCalls(kernels, kernel, count, total, csv.time(least).value_or(-1), csv.time(greatest).value_or(-1));
            return true;
        });
    });
    kernels.finish();
    context.diagnostics.push_back({"only-statistics", Diagnostic::Level::Warning, paths.first(),
                                   Text::tr("There are only totals by type, without communication. Counts and totals "
                                            "are valid, but single calls, steps and stacks are unknown."),
                                   Text::tr("Copy kernel_details.csv or op_summary*.csv from the capture.")});
    return kernels;
}

} // namespace npulens

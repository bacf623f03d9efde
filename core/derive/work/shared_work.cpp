#include "core/derive/work/shared_work.h"

#include <algorithm>

namespace npulens {
namespace {

/// By duration, in whole numbers that add up to `total`.
void shareOut(double total, double KernelWork::*figure, const std::vector<qsizetype>& rows, const KernelTable& kernels,
              std::vector<KernelWork>& work) {
    Ns timeLeft = 0;
    for (const qsizetype row : rows)
        timeLeft += kernels.duration[row] + 1;
    for (const qsizetype row : rows) {
        const Ns time = kernels.duration[row] + 1;
        work[row].*figure = std::round(total * (static_cast<double>(time) / static_cast<double>(timeLeft)));
        total -= work[row].*figure;
        timeLeft -= time;
    }
}

} // namespace

void shareOperatorWork(const KernelTable& kernels, std::vector<KernelWork>& work) {
    for (std::vector<qsizetype>& rows : kernelsOfOperatorCalls(kernels)) {
        const KernelWork whole = work[rows.front()];
        // The transposes and fills around a product do none of its work.
        const auto helps = [&work](qsizetype row) { return !work[row].isMatrixWork; };
        if (!std::ranges::all_of(rows, helps)) {
            for (const qsizetype row : rows)
                if (helps(row))
                    work[row] = {.isCompute = true};
            std::erase_if(rows, helps);
        }
        // Only the main kernel's name says TF32, and not that of the one that sums its parts.
        if (std::ranges::any_of(rows, [&work](qsizetype row) { return work[row].precision == Precision::Hf32; }))
            for (const qsizetype row : rows)
                work[row].precision = Precision::Hf32;
        shareOut(whole.flops, &KernelWork::flops, rows, kernels, work);
        shareOut(whole.bytes, &KernelWork::bytes, rows, kernels, work);
    }
}

void takeMarkedFlops(const StringPool& strings, const Rank& rank, std::vector<KernelWork>& work) {
    const StringId domain = strings.find("mfu_flops");
    if (!rank.activity || domain == StringId::None)
        return;
    std::vector<const MarkedRange*> ranges;
    for (const MarkedRange& range : rank.activity->ranges)
        if (range.domain == domain)
            ranges.push_back(&range);
    std::vector<std::vector<qsizetype>> rows(ranges.size());
    for (qsizetype row = 0; row < rank.kernels.size(); ++row) {
        const Ns call = rank.kernels.callTime[row];
        const auto after = std::ranges::upper_bound(ranges, call, {}, &MarkedRange::start);
        if (work[row].isMatrixWork && after != ranges.begin() && call <= (*std::prev(after))->end)
            rows[after - ranges.begin() - 1].push_back(row);
    }
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        bool isNumber = false;
        const qint64 flops = strings.text(ranges[index]->name).section('-', 0, 0).toLongLong(&isNumber);
        if (!isNumber || flops <= 0)
            continue;
        shareOut(static_cast<double>(flops), &KernelWork::flops, rows[index], rank.kernels, work);
        for (const qsizetype row : rows[index]) {
            work[row].basis = WorkBasis::Marks;
            work[row].mostFactor = 1;
        }
    }
}

} // namespace npulens

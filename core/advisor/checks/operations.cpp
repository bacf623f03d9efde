#include "core/advisor/checks/operations.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/base/append.h"
#include "core/base/first_wildcard.h"
#include "core/base/statistics.h"
#include "core/derive/work/tensors.h"
#include "core/derive/work/work.h"

namespace npulens {
namespace {

quint64 keyOfPair(StringId first, StringId second) {
    return static_cast<quint64>(first) << 32 | static_cast<quint64>(second);
}

/// The table `operations`. Of several wildcards that fit a name, the longest counts.
class OperationNames {
public:
    OperationNames(const Dataset& data, const QMap<QString, QString>& table) : m_data(data) {
        std::vector<std::pair<QString, StringId>> entries;
        for (auto entry = table.cbegin(); entry != table.cend(); ++entry) {
            const StringId operation = data.profile().strings->intern(entry.key().toStdString());
            const QStringList patterns = entry->simplified().split(' ', Qt::SkipEmptyParts) << entry.key();
            for (const QString& pattern : patterns)
                entries.emplace_back(pattern, operation);
        }
        std::ranges::stable_sort(entries, std::greater(), [](const auto& entry) { return entry.first.size(); });
        m_operations.reserve(entries.size());
        for (const auto& [pattern, operation] : entries) {
            m_patterns.add({pattern});
            m_operations.push_back(operation);
        }
    }

    /// None if the table lacks it.
    StringId of(StringId name) {
        auto known = m_known.find(name);
        if (known == m_known.end()) {
            const std::optional<std::size_t> entry = m_patterns.of(m_data.text(name));
            known = m_known.insert(name, entry ? m_operations[*entry] : StringId::None);
        }
        return *known;
    }

private:
    const Dataset& m_data;
    FirstWildcard m_patterns;
    std::vector<StringId> m_operations; ///< By pattern.
    QHash<StringId, StringId> m_known;
};

} // namespace

Operations::Operations(const RankView& rank, const Limits& limits)
    : structure(structureOf(rank.data.profile(), rank.index)), m_rank(rank),
      m_classes(classesOf(rank.data.profile(), rank.index)) {
    auto& table = limits.compiled<OperationNames>(rank, limits.table("operations"));
    const StringId product = named(QString("Product"));
    for (const std::uint32_t row : rank.compute) {
        if (!placeOf(row).isInLine)
            continue;
        StringId name = rank.rank.info.isGpu ? table.of(rank.kernels.hostOperator[row]) : StringId::None;
        if (classOf(row) == KernelClass::Matmul || classOf(row) == KernelClass::Convolution)
            name = product;
        else if (name == StringId::None)
            name = table.of(rank.rank.info.isGpu ? rank.kernels.name[row] : rank.typeOf(row));
        rows.push_back(row);
        names.push_back(name != StringId::None ? name : rank.typeOf(row));
    }
}

StringId Operations::named(const QString& name) const {
    return m_rank.data.profile().strings->intern(name.toStdString());
}

QSet<StringId> Operations::named(const QStringList& list) const {
    const Wildcards fits(list);
    QSet<StringId> seen(names.begin(), names.end());
    seen.removeIf([&](StringId name) { return !fits(m_rank.data.text(name)); });
    return seen;
}

TensorSize Operations::sizeOf(std::uint32_t row) {
    const StringId shapes = m_rank.kernels.inputShapes[row];
    const StringId dtypes = m_rank.kernels.inputDtypes[row];
    if (const auto known = m_sizes.constFind(keyOfPair(shapes, dtypes)); known != m_sizes.cend())
        return *known;
    TensorSize largest;
    const Tensors inputs = Tensors::parse(m_rank.data.text(shapes), m_rank.data.text(dtypes), {}).value_or(Tensors());
    for (const Tensor& tensor : inputs.all)
        if (tensor.elements() > largest.elements && tensor.width() > 0)
            largest = {tensor.elements(), tensor.width()};
    return m_sizes[keyOfPair(shapes, dtypes)] = largest;
}

double Operations::streamingRate(const Rows& kernels) const {
    std::vector<double> rates;
    for (const std::uint32_t row : kernels)
        if (const double bytes = workWithin(m_rank.data, {m_rank.index, row}).bytes;
            bytes > 0 && m_rank.kernels.duration[row] > 0)
            rates.push_back(bytes / static_cast<double>(m_rank.kernels.duration[row]));
    // A kernel that picks a few elements lists the whole tensor, so a mean would be too high.
    return rates.empty() ? 0 : lowerMedian(rates);
}

void Fusion::add(const RankView& rank, const Rows& kernels, std::size_t count, double needed) {
    Ns own = 0;
    for (const std::uint32_t row : kernels)
        own += rank.kernels.duration[row];
    time += own;
    fusedTime += std::llround(std::min(needed, static_cast<double>(own)));
    append(rows, kernels);
    unlaunched.insert(unlaunched.end(), kernels.begin() + static_cast<std::ptrdiff_t>(std::min(count, kernels.size())),
                      kernels.end());
}

void Fusion::add(const Fusion& other) {
    time += other.time;
    fusedTime += other.fusedTime;
    append(rows, other.rows);
    append(unlaunched, other.unlaunched);
}

Ns Fusion::savingWithLaunches(const RankView& rank) const {
    // A longer gap has another cause.
    constexpr Ns longestLaunch = 500'000;
    Ns saved = saving();
    for (const std::uint32_t row : unlaunched)
        if (const Ns start = rank.kernels.start[row]; row > 0 && rank.kernels.end(row - 1) < start)
            saved += rank.idleWithin(std::max(rank.kernels.end(row - 1), start - longestLaunch), start);
    return saved;
}

Edit Fusion::edit(const RankView& rank) const {
    Edit changes = shorterKernels(rank, rows, saving());
    changes.push_back(changeOn(rank, Change::Target::Host, {unlaunched}));
    return changes;
}

} // namespace npulens

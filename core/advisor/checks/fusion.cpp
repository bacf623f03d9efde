#include "core/advisor/checks/sequences.h"

#include "core/advisor/checks/claims.h"
#include "core/advisor/checks/rank_edits.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/structure/structure.h"
#include "core/derive/work/tensors.h"

namespace npulens {
namespace {

/// Adds up runs that have the same key and stack.
class Runs {
public:
    template <typename Describe>
    Occurrences& add(quint64 key, StackId stack, Ns time, const Describe& describe) {
        const auto [place, isNew] = m_places.try_emplace({key, stack}, clues.size());
        if (isNew)
            clues.push_back(describe());
        Clue& clue = clues[place->second];
        clue.count += static_cast<int>(!isNew);
        clue.time = clue.time.value_or(0) + time;
        clue.stack = stack;
        return clue.where;
    }

    /// The patterns found, which are the clues' details.
    RemedyHints patterns() const {
        RemedyHints hints;
        for (const Clue& clue : clues)
            hints.evidence << clue.detail.in(Language::English);
        hints.evidence.removeDuplicates();
        return hints;
    }

    std::vector<Clue> clues;

private:
    std::map<std::pair<quint64, StackId>, std::size_t> m_places;
};

Text namesOf(const Dataset& data, std::span<const StringId> names) {
    QStringList texts;
    for (const StringId name : names)
        texts << data.text(name);
    return Text::literal(texts.join(" › "));
}

/// When the framework handed over the kernels that another check would fuse, in order.
std::vector<Ns> callsOfClaimedKernels(const RankView& rank) {
    const std::vector<bool>& claimed = rank.fusions().claimed;
    std::vector<Ns> times;
    for (const std::uint32_t row : rank.compute)
        if (claimed[row])
            times.push_back(rank.kernels.callTime[row]);
    std::ranges::sort(times);
    return times;
}

RankOutcome affinityApi(const RankView& rank, const Limits& limits) {
    if (!rank.hasOperators())
        return lacking("operators");
    const auto version =
        rank.settings.cannVersion ? rank.settings.cannVersion : CannVersion::parse(rank.rank.info.cannVersion);
    QMap<QString, QString> patterns = limits.table("sequences");
    RemedyChoice remedies = limits.remediesOn(rank);
    patterns.removeIf([&, since = limits.table("from_cann")](QMap<QString, QString>::iterator api) {
        return (version && version < CannVersion::parse(since.value(api.key()))) || remedies.rulesOut(api.key());
    });
    std::vector<StringId> names;
    const Events events = calledOperators(rank, names);
    Runs runs;
    const std::vector<Ns> claimed = callsOfClaimedKernels(rank);
    for (const Sequences::Match& match : limits.compiled<Sequences>(rank, patterns).find(names)) {
        if (const auto call = std::ranges::lower_bound(claimed, events[match.first]->start);
            call != claimed.end() && *call < events[match.first + match.count - 1]->end)
            continue;
        Occurrences& where =
            runs.add(qHash(match.pattern), events[match.first]->stack,
                     events[match.first + match.count - 1]->end - events[match.first]->start, [&] {
                         return Clue{.what = namesOf(rank.data, std::span(names).subspan(match.first, match.count)),
                                     .detail = Text::literal(match.pattern)};
                     });
        for (const HostEvent* event : std::span(events).subspan(match.first, match.count))
            where.hostEvents.push_back({event->start, event->end});
    }
    return {.clues = runs.clues, .hints = runs.patterns()};
}

/// Whether each kernel reads a tensor of the size that the one before wrote, as far as shapes are recorded.
bool feedOneAnother(const RankView& rank, std::span<const std::uint32_t> rows) {
    const auto tensors = [&rank](StringId shapes) {
        return Tensors::parse(rank.data.text(shapes), {}, {}).value_or(Tensors());
    };
    const auto isUnfed = [&](std::uint32_t writer, std::uint32_t reader) {
        const double written = tensors(rank.kernels.outputShapes[writer])[0].elements();
        const Tensors read = tensors(rank.kernels.inputShapes[reader]);
        return written > 0 && read[0].elements() > 0 && std::ranges::count(read.all, written, &Tensor::elements) == 0;
    };
    return std::ranges::adjacent_find(rows, isUnfed) == rows.end();
}

/// The kernels that fusing a chain does away with: all but its matrix work or, if it has none, but its longest.
Rows absorbedOf(const RankView& rank, std::span<const std::uint32_t> chain) {
    const std::vector<KernelClass>& classes = classesOf(rank.data.profile(), rank.index);
    Rows rows(chain.begin(), chain.end());
    if (std::erase_if(rows, [&](std::uint32_t row) { return isMatrixWork(classes[rank.rank.wholeRow(row)]); }) == 0)
        rows.erase(
            std::ranges::max_element(rows, {}, [&rank](std::uint32_t row) { return rank.kernels.duration[row]; }));
    return rows;
}

/// Whether one of its inputs is a bias or a scale: a row of numbers that is spread over a larger tensor.
bool readsVector(const RankView& rank, std::uint32_t row) {
    const Tensors read = Tensors::parse(rank.data.text(rank.kernels.inputShapes[row]), {}, {}).value_or(Tensors());
    const auto isSpread = [&read](int slot) {
        return std::ranges::count_if(read[slot].dimensions, [](double size) { return size > 1; }) == 1 &&
               read[slot].elements() < read[1 - slot].elements();
    };
    return isSpread(0) || isSpread(1);
}

using ChainMatches = std::vector<Sequences::Match>;

/// Short chains of common types also come about by chance. They count only where shapes agree, and if they are worth a
/// share of the step.
void dropChanceMatches(const RankView& rank, const Limits& limits, bool needsVector, ChainMatches& matches) {
    const auto rowsOf = [&rank](const Sequences::Match& match) {
        return std::span(rank.compute).subspan(match.first, match.count);
    };
    std::erase_if(matches, [&](const Sequences::Match& match) {
        return (needsVector && !readsVector(rank, rowsOf(match).back())) || !feedOneAnother(rank, rowsOf(match));
    });
    QHash<QString, Ns> savings;
    for (const Sequences::Match& match : matches)
        for (const std::uint32_t row : absorbedOf(rank, rowsOf(match)))
            savings[match.pattern] += rank.kernels.duration[row];
    const double least = limits["common_share"];
    std::erase_if(matches,
                  [&](const Sequences::Match& match) { return rank.shareOfPeriod(savings[match.pattern]) < least; });
}

/// The surer chains choose first, so that a match which is dropped hides none of them.
ChainMatches chainsAmong(std::vector<StringId> types, const RankView& rank, const Limits& limits) {
    const QStringList common = limits.list("common");
    const QStringList withVector = limits.list("with_vector");
    const QMap<QString, QString> chains = limits.table("chains");
    RemedyChoice remedies = limits.remediesOn(rank);
    QMap<QString, QString> sure;
    QMap<QString, QString> ofShapes;
    QMap<QString, QString> ofVectors;
    for (auto chain = chains.cbegin(); chain != chains.cend(); ++chain) {
        // A rule file's own chain may happen to have the name of a common one.
        if ((!common.contains(chain.key()) && !withVector.contains(chain.key())) ||
            limits.check().rules.usersEntries.contains(chain.key()))
            sure.insert(chain.key(), *chain);
        else if (!remedies.rulesOut(chain.key()))
            (withVector.contains(chain.key()) ? ofVectors : ofShapes).insert(chain.key(), *chain);
    }
    ChainMatches all;
    for (const QMap<QString, QString>* group : {&sure, &ofShapes, &ofVectors}) {
        ChainMatches matches = limits.compiled<Sequences>(rank, *group).find(types);
        if (group != &sure)
            dropChanceMatches(rank, limits, group == &ofVectors, matches);
        for (const Sequences::Match& match : matches)
            std::ranges::fill(std::span(types).subspan(match.first, match.count), StringId::None);
        append(all, matches);
    }
    return all;
}

RankOutcome frequentAclnn(const RankView& rank, const Limits& limits) {
    if (rank.compute.empty())
        return lacking("kernels");
    Rows launched;
    QHash<StringId, std::int64_t> counts;
    for (const std::uint32_t row : rank.compute) {
        if (!rank.isReplayed(row) && rank.view(rank.kernels.name[row]).starts_with("aclnn")) {
            launched.push_back(row);
            ++counts[rank.kernels.name[row]];
        }
    }
    const double least = limits["count_per_step"] * static_cast<double>(rank.stepCount());
    std::erase_if(launched,
                  [&](std::uint32_t row) { return static_cast<double>(counts.value(rank.kernels.name[row])) < least; });
    return {rank.clues(launched, {GroupKey::Name})};
}

/// Windows of neighbouring kernels that mostly wait for the host, or mostly move data.
class Windows {
public:
    struct Window {
        quint64 key = 0;
        std::uint32_t first = 0;
        std::uint32_t last = 0;
        bool isHostBound = false;
    };

    Windows(const RankView& rank, const Limits& limits)
        : m_kernels(rank.kernels), m_shortest(std::llround(limits["shortest"])),
          m_longest(std::llround(limits["longest"])), m_busyShare(limits["busy_share"]),
          m_transferShare(limits["transfer_share"]), m_transfer(m_kernels.size(), -1) {
        const auto counter = [this](const char* name) {
            return m_kernels.pipeRatios.value(name, QList<float>(m_kernels.size()));
        };
        const std::array pipes{counter("aic_mte2"), counter("aiv_mte2"), counter("aic_fixpipe"), counter("aiv_mte3")};
        const QList<float> multiplying = counter("aic_mac");
        const double busyCube = limits["mac_share"];
        const StringId aiCpu = rank.find(cores::aiCpu);
        const std::vector<bool>& claimed = rank.fusions().claimed;
        const std::vector<KernelPlace>& places = structureOf(rank.data.profile(), rank.index).places;
        // A window recurs no more often than its rarest name, and one that cannot recur enough need not be counted.
        QHash<StringId, double> calls;
        for (const std::uint32_t row : rank.compute)
            ++calls[m_kernels.name[row]];
        const double often = limits["repeats"];
        for (const std::uint32_t row : rank.compute) {
            if (calls.value(m_kernels.name[row]) <= often)
                continue;
            // Everything in a layer recurs, so windows there would only cut it into pieces.
            if (claimed[row] || places[rank.rank.wholeRow(row)].layer != noId)
                continue;
            const auto larger = [&](int first) {
                return std::fmax(0.0F, std::fmax(pipes[first][row], pipes[first + 1][row]));
            };
            if (!rank.isReplayed(row) && (aiCpu == StringId::None || m_kernels.core[row] != aiCpu))
                m_transfer[row] = multiplying[row] > busyCube || !m_kernels.hasSoundCounters[row]
                                      ? 0
                                      : (larger(0) + larger(2)) * static_cast<double>(m_kernels.duration[row]);
        }
    }

    /// Those that begin at `first`, shortest first.
    template <typename Visit>
    void visit(std::uint32_t first, const Visit& take) const {
        quint64 key = 0;
        double busy = 0;
        double transfer = 0;
        for (std::uint32_t row = first; row < std::min<std::int64_t>(first + m_longest, m_kernels.size()) &&
                                        m_transfer[row] >= 0 && m_kernels.step[row] == m_kernels.step[first];
             ++row) {
            key = qHash(static_cast<quint64>(m_kernels.name[row]) << 32 |
                            static_cast<quint64>(m_kernels.inputShapes[row]),
                        key);
            busy += static_cast<double>(m_kernels.duration[row]);
            transfer += m_transfer[row];
            const bool isHostBound =
                busy < m_busyShare * static_cast<double>(m_kernels.end(row) - m_kernels.start[first]);
            if (row - first + 1 >= m_shortest && (isHostBound || transfer > m_transferShare * busy))
                take(Window{key, first, row, isHostBound});
        }
    }

private:
    const KernelTable& m_kernels;
    std::int64_t m_shortest;
    std::int64_t m_longest;
    double m_busyShare;
    double m_transferShare;
    std::vector<double> m_transfer; ///< Negative for a kernel that no window may hold.
};

RankOutcome fusibleSequence(const RankView& rank, const Limits& limits) {
    if (!rank.hasTimedKernels())
        return lacking("kernels");
    const KernelTable& kernels = rank.kernels;
    const auto spanOf = [&kernels](const Windows::Window& window) {
        return kernels.end(window.last) - kernels.start[window.first];
    };
    struct Repeats {
        double count = 0;
        Ns span = 0;
        std::uint32_t next = 0;
    };
    const Windows windows(rank, limits);
    QHash<quint64, Repeats> repeats;
    for (const std::uint32_t row : rank.compute)
        windows.visit(row, [&](const Windows::Window& window) {
            if (Repeats& seen = repeats[window.key]; window.first >= seen.next)
                seen = {seen.count + 1, seen.span + spanOf(window), window.last + 1};
        });

    const double often = limits["repeats"];
    const double noticeable = limits["capture_share"];
    Runs runs;
    std::optional<Ns> lost;
    Rows unlaunched;
    for (std::uint32_t row = 0; row < kernels.size(); ++row) {
        std::optional<Windows::Window> longest;
        windows.visit(row, [&](const Windows::Window& window) {
            if (const Repeats seen = repeats.value(window.key);
                seen.count > often && (!window.isHostBound || shareOf(seen.span, rank.period) > noticeable))
                longest = window;
        });
        if (!longest)
            continue;
        if (longest->isHostBound)
            lost = lost.value_or(0) + rank.idleWithin(kernels.start[row], kernels.end(longest->last));
        Occurrences& where =
            runs.add(longest->key + static_cast<int>(longest->isHostBound), kernels.stack[row], spanOf(*longest), [&] {
                std::vector<StringId> types;
                for (std::uint32_t each = row; each <= longest->last; ++each)
                    types.push_back(rank.typeOf(each));
                return Clue{.what = namesOf(rank.data, types),
                            .detail = limits.text(longest->isHostBound ? "host" : "transfer"),
                            .kernel = KernelRef{rank.index, row},
                            .isMinor = !longest->isHostBound};
            });
        for (std::uint32_t each = row; each <= longest->last; ++each) {
            where.kernels.push_back(each);
            if (longest->isHostBound && each > row)
                unlaunched.push_back(each);
        }
        row = longest->last;
    }
    return {.clues = runs.clues,
            .lost = lost,
            .hints = {.traits = lost ? QStringList() : QStringList{"only-moves-data"}},
            .edit = {changeOn(rank, Change::Target::Host, {unlaunched})}};
}

} // namespace

RankOutcome findKernelChains(const RankView& rank, const Limits& limits, const std::vector<bool>& claimed) {
    const KernelTable& kernels = rank.kernels;
    std::vector<StringId> types(rank.compute.size());
    std::ranges::transform(rank.compute, types.begin(),
                           [&](std::uint32_t row) { return claimed[row] ? StringId::None : rank.typeOf(row); });
    Runs runs;
    Rows absorbed;
    Ns lost = 0;
    for (const Sequences::Match& match : chainsAmong(types, rank, limits)) {
        const auto rows = std::span(rank.compute).subspan(match.first, match.count);
        const Ns span = kernels.end(rows.back()) - kernels.start[rows.front()];
        const Rows own = absorbedOf(rank, rows);
        Ns kept = 0;
        for (const std::uint32_t row : rows)
            kept += std::ranges::binary_search(own, row) ? 0 : kernels.duration[row];
        lost += std::max<Ns>(0, span - kept);
        append(absorbed, own);
        Occurrences& where = runs.add(qHash(match.pattern), kernels.stack[rows.front()], span, [&] {
            return Clue{.what = namesOf(rank.data, std::span(types).subspan(match.first, match.count)),
                        .detail = Text::literal(match.pattern),
                        .kernel = KernelRef{rank.index, rows.front()}};
        });
        where.kernels.insert(where.kernels.end(), rows.begin(), rows.end());
    }
    return {.clues = runs.clues,
            .lost = lost,
            .hints = runs.patterns(),
            .edit = {changeOn(rank, Change::Target::Kernels, {absorbed}),
                     changeOn(rank, Change::Target::Host, {absorbed})}};
}

RankChecks fusionChecks() {
    return {{"unfused-loss", [](const RankView& rank, const Limits&) { return rank.fusions().loss; }},
            {"unfused-block", [](const RankView& rank, const Limits&) { return rank.fusions().blocks; }},
            {"fusible-sequence", fusibleSequence},
            {"affinity-api", affinityApi},
            {"fusible-kernel-chain", [](const RankView& rank, const Limits&) { return rank.fusions().chains; }},
            {"frequent-aclnn", frequentAclnn}};
}

} // namespace npulens

#include "core/compare/blame.h"

#include "core/base/format.h"
#include "core/model/operator_names.h"

#include <QRegularExpression>

namespace npulens {
namespace {

/// A capture without types has them in its names.
QString typeToBlame(const Dataset& data, KernelRef ref) {
    const StringId type = data.at(&KernelTable::type, ref);
    return type != StringId::None ? data.text(type) : typeInName(data.text(data.at(&KernelTable::name, ref)));
}

/// Keys begin with their sort, so that a side with stacks is not set against one without.
Blames blamesOfClues(const Dataset& data, const Finding& finding) {
    std::array<Blames, 3> found;
    for (const RankPart& part : finding.occurrences) {
        const auto add = [&](std::size_t sort, Blame::Kind kind, const QString& name) {
            found[sort]
                .try_emplace(QString::number(sort) + name, Blame{kind, name})
                .first->second.ranks.insert(part.rank);
        };
        for (const Clue& clue : part.clues) {
            if (finding.category == Category::Environment) {
                static const QRegularExpression variable("[A-Z][A-Z0-9_]{2,}");
                if (const QString name = variable.match(clue.what.in(Language::English)).captured(); !name.isEmpty())
                    add(0, Blame::Kind::Thing, name);
            } else if (const StringId own = data.ownFrame(clue.stack); own != StringId::None) {
                const Frame frame = data.frame(own);
                add(1, Blame::Kind::Sample, frame.file.section('/', -1) + ' ' + frame.function);
            } else if (clue.kernel && finding.category == Category::Computation) {
                add(2, Blame::Kind::Sample, typeToBlame(data, *clue.kernel));
            }
        }
    }
    const auto best = std::ranges::find_if(found, [](const Blames& blames) { return !blames.empty(); });
    return best != found.end() ? std::move(*best) : blameOfAll(finding.ranks);
}

} // namespace

bool blamesRanks(const Finding& finding) {
    // A pause of the host that became the cause of a slow rank is still about the host's code.
    const bool isOfHost = finding.consequences.contains("slow-rank");
    return !finding.ranks.empty() && finding.links.empty() && !isOfHost &&
           (finding.subject != Subject::Work || finding.id == "stage-imbalance");
}

Blames blamesOfRanks(const std::set<std::int64_t>& ranks) {
    Blames blames;
    for (const std::int64_t rank : ranks)
        blames['r' + QString::number(rank)] = {Blame::Kind::Rank, {}, {rank}};
    return blames.empty() ? blameOfAll() : blames;
}

Blames blameOfAll(std::set<std::int64_t> ranks) {
    return {{"all", {Blame::Kind::All, {}, std::move(ranks)}}};
}

Blames blamesOf(const Dataset& data, const Finding& finding) {
    Blames blames;
    for (const auto& [source, target] : finding.links) {
        const QString name = QString::number(source) + " → " + QString::number(target);
        blames['l' + name] = {Blame::Kind::Link, name, {source, target}};
    }
    for (const CulpritType& type : finding.types) {
        const QString name = typeToBlame(data, type.example);
        Blame& blame = blames.try_emplace('t' + name, Blame{Blame::Kind::Thing, name}).first->second;
        blame.ranks.insert(data.rank(type.example).id);
        if (type.lost)
            blame.lost = blame.lost.value_or(0) + *type.lost;
    }
    if (!blames.empty())
        return blames;
    if (!blamesRanks(finding))
        return blamesOfClues(data, finding);
    blames = blamesOfRanks(finding.ranks);
    for (const RankPart& part : finding.occurrences)
        if (const auto own = blames.find('r' + QString::number(part.rank)); own != blames.end())
            own->second.lost = part.lost;
    return blames;
}

std::array<Blames, 2> madeComparable(std::array<Blames, 2> sides) {
    const auto isSample = [](const Blames& blames) {
        return !blames.empty() && blames.begin()->second.kind == Blame::Kind::Sample;
    };
    const bool isOnBoth = !sides[0].empty() && !sides[1].empty();
    const bool areUnlike = isOnBoth && sides[0].begin()->first.front() != sides[1].begin()->first.front();
    const bool shareSome =
        std::ranges::any_of(sides[0], [&](const auto& entry) { return sides[1].contains(entry.first); });
    for (std::size_t side = 0; side < 2; ++side) {
        if (!areUnlike && !isSample(sides[side]))
            continue;
        Blame all{.name = describeBlames(sides[side]).in(Language::English)};
        if (sides[side].begin()->second.kind == Blame::Kind::Rank)
            all.name.clear();
        for (const auto& [key, blame] : sides[side])
            all.ranks.insert(blame.ranks.begin(), blame.ranks.end());
        sides[side] = {{areUnlike || shareSome ? "all" : QString::number(side), std::move(all)}};
    }
    return sides;
}

std::optional<Ns> savingOfBlames(const Blames& blames) {
    std::optional<Ns> saving;
    // Ranks lose their time side by side, and kernels one after the other.
    for (const auto& [key, blame] : blames)
        if (blame.lost)
            saving = blame.kind == Blame::Kind::Rank ? std::max(saving.value_or(0), *blame.lost)
                                                     : saving.value_or(0) + *blame.lost;
    return saving;
}

Text describeBlames(const Blames& blames) {
    constexpr qsizetype mostNamed = 3;
    std::set<std::int64_t> ranks;
    QStringList names;
    for (const auto& [key, blame] : blames) {
        if (blame.kind == Blame::Kind::Rank)
            ranks.insert(*blame.ranks.begin());
        else if (!blame.name.isEmpty())
            names << blame.name;
    }
    if (!ranks.empty())
        return Text::tr("Rank %1").arg(formatRangesBriefly(ranks));
    return Text::literal(names.mid(0, mostNamed).join(", ") + (names.size() > mostNamed ? ", …" : ""));
}

} // namespace npulens

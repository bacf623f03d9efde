#include "core/derive/structure/typical_layer.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/model/operator_names.h"

namespace npulens {
namespace {

class TypicalLayerFinder {
public:
    TypicalLayerFinder(const Profile& profile, std::uint32_t rank)
        : m_profile(profile), m_table(profile.ranks[rank].kernels), m_structure(structureOf(profile, rank)),
          m_classes(classesOf(profile, rank)) {}

    TypicalLayers find() {
        std::vector<std::size_t> kindOfLayer(static_cast<std::size_t>(m_structure.layers));
        for (std::size_t kind = 0; kind < m_structure.kinds.size(); ++kind)
            for (const std::int16_t layer : m_structure.kinds[kind].layers)
                kindOfLayer[layer] = kind;
        std::map<std::pair<std::size_t, Phase>, std::vector<std::uint32_t>> alike;
        for (std::uint32_t run = 0; run < m_structure.runs.size(); ++run)
            alike[{kindOfLayer[m_structure.runs[run].layer], m_structure.runs[run].phase}].push_back(run);
        TypicalLayers typical{{}, std::vector<std::int32_t>(m_structure.places.size(), noId)};
        for (auto& [key, runs] : alike) {
            typical.layers.push_back({key.first, key.second, rowsOf(commonestOf(runs)), std::move(runs)});
            findPositions(typical.layers.back(), typical.positions);
        }
        return typical;
    }

private:
    std::vector<std::uint32_t> rowsOf(std::uint32_t run) const {
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = m_structure.runs[run].firstRow; row <= m_structure.runs[run].lastRow; ++row)
            if (m_structure.places[row].isInLine)
                rows.push_back(row);
        return rows;
    }

    /// Libraries choose among kernels for a product by its size, which varies from pass to pass.
    quint64 tokenOf(std::uint32_t row) {
        if (isMatrixWork(m_classes[row]))
            return quint64{1} << 32 | static_cast<quint64>(m_classes[row]);
        if (m_table.type[row] != StringId::None || m_profile.isGpu())
            return static_cast<quint64>(m_table.typeOrName(row));
        // A graph numbers the names of its kernels.
        StringId& type = m_typesInNames[m_table.name[row]];
        if (type == StringId::None)
            type = m_profile.strings->intern(typeInName(m_profile.strings->text(m_table.name[row])).toStdString());
        return static_cast<quint64>(type);
    }

    std::vector<quint64> tokensOf(const std::vector<std::uint32_t>& rows) {
        std::vector<quint64> tokens;
        tokens.reserve(rows.size());
        for (const std::uint32_t row : rows)
            tokens.push_back(tokenOf(row));
        return tokens;
    }

    std::uint32_t commonestOf(const std::vector<std::uint32_t>& runs) {
        QHash<std::size_t, std::int64_t> counts;
        std::pair<std::int64_t, std::uint32_t> best;
        for (const std::uint32_t run : runs) {
            const std::vector<quint64> tokens = tokensOf(rowsOf(run));
            if (const std::int64_t count = ++counts[qHashRange(tokens.begin(), tokens.end())]; count > best.first)
                best = {count, run};
        }
        return best.second;
    }

    /// Runs are matched from both ends, and between those by the count of each type.
    void findPositions(const TypicalLayer& layer, std::vector<std::int32_t>& positions) {
        const std::vector<quint64> usual = tokensOf(layer.rows);
        for (const std::uint32_t run : layer.runs) {
            const std::vector<std::uint32_t> rows = rowsOf(run);
            const std::vector<quint64> own = tokensOf(rows);
            std::size_t first = 0;
            std::size_t end = own.size();
            std::size_t usualEnd = usual.size();
            for (; first < std::min(end, usualEnd) && own[first] == usual[first]; ++first)
                positions[rows[first]] = static_cast<std::int32_t>(first);
            while (first < std::min(end, usualEnd) && own[end - 1] == usual[usualEnd - 1])
                positions[rows[--end]] = static_cast<std::int32_t>(--usualEnd);
            std::multimap<quint64, std::int32_t> open;
            for (std::size_t position = first; position < usualEnd; ++position)
                open.emplace(usual[position], static_cast<std::int32_t>(position));
            for (; first < end; ++first)
                if (const auto match = open.lower_bound(own[first]); match != open.end() && match->first == own[first])
                    positions[rows[first]] = open.extract(match).mapped();
        }
    }

    const Profile& m_profile;
    const KernelTable& m_table;
    const RankStructure& m_structure;
    const std::vector<KernelClass>& m_classes;
    QHash<StringId, StringId> m_typesInNames;
};

std::vector<TypicalLayers> findTypicalLayers(const Profile& profile) {
    std::vector<TypicalLayers> typical(profile.ranks.size());
    // The structure is made in parallel too, which a worker should not have to wait for.
    if (!typical.empty())
        structureOf(profile, 0);
    parallelFor(typical.size(), [&](std::size_t rank, std::size_t) {
        typical[rank] = TypicalLayerFinder(profile, static_cast<std::uint32_t>(rank)).find();
    });
    return typical;
}

} // namespace

const TypicalLayers& typicalLayersOf(const Profile& profile, std::uint32_t rank) {
    return derived<findTypicalLayers>(profile)[rank];
}

} // namespace npulens

#include "core/query/counter.h"

#include <QRegularExpression>

#include <cmath>

namespace npulens {
namespace {

/// In the order of CounterReader::Field.
const QStringList modelFields{"duration_ns", "start_ns",   "start_offset_ns", "device",
                              "blocks",      "mix_blocks", "op_state"};
const QString ratioEnding = "_ratio";

RecordedValue unlessNoId(std::int64_t id) {
    return id == noId ? RecordedValue() : RecordedValue(id);
}

} // namespace

CounterReader::CounterReader(const Profile& profile, const QString& name, std::optional<std::uint32_t> onlyRank)
    : m_profile(&profile), m_field(Field::Other), m_firstRank(onlyRank.value_or(0)) {
    QString full = fullCounterName(name);
    if (modelFields.contains(full)) {
        m_field = static_cast<Field>(modelFields.indexOf(full));
        m_isText = m_field == Field::State;
        if (m_isText)
            m_states = {StringId::None, profile.strings->intern("dynamic"), profile.strings->intern("static")};
        return;
    }
    // The command kernels puts this before a column that is named like one of its own.
    static const QRegularExpression clash("^recorded_");
    full.remove(clash);
    m_isOfCores = isCountedByCores(full);
    // Ratios come from the columns that every load reads, so that no answer depends on how the profile was read.
    const bool isRatio = full.endsWith(ratioEnding);
    const QString key = isRatio ? full.chopped(ratioEnding.size()) : full;
    const QStringList keys{key, "aic_" + key, "aiv_" + key};
    m_sources.resize(onlyRank ? 1 : profile.ranks.size());
    for (std::size_t index = 0; index < m_sources.size(); ++index) {
        const KernelTable& kernels = profile.ranks[m_firstRank + index].kernels;
        for (const QString& each : keys) {
            if (const auto ratios = kernels.pipeRatios.constFind(each); isRatio && ratios != kernels.pipeRatios.cend())
                m_sources[index].ratios.push_back(&*ratios);
            if (const auto column = kernels.recorded.constFind(each); !isRatio && column != kernels.recorded.cend()) {
                m_sources[index].columns.push_back(&*column);
                m_isText = m_isText || (column->kind() == RecordedColumn::Kind::Text && !isMeasure(full));
            }
        }
    }
}

RecordedValue CounterReader::at(KernelRef ref) const {
    const Rank& rank = m_profile->ranks[ref.rank];
    const KernelTable& kernels = rank.kernels;
    switch (m_field) {
    case Field::Duration:
        return rank.hasOnlyTotals ? RecordedValue() : RecordedValue(kernels.duration[ref.row]);
    case Field::Start:
        // A time range cuts the start off a kernel that crosses its edge.
        return unlessNoId(
            rank.startTimesUsable ? m_profile->wholeJob().ranks[ref.rank].kernels.start[rank.wholeRow(ref.row)] : noId);
    case Field::StartOffset:
        return unlessNoId(rank.startTimesUsable ? kernels.start[ref.row] - kernels.start[0] : noId);
    case Field::Device:
        return unlessNoId(kernels.device[ref.row]);
    case Field::Blocks:
        return unlessNoId(kernels.blocks[ref.row]);
    case Field::MixBlocks:
        return unlessNoId(kernels.mixBlocks[ref.row]);
    case Field::State: {
        const StringId state = m_states[static_cast<std::size_t>(kernels.shapeState[ref.row])];
        return state == StringId::None ? RecordedValue() : RecordedValue(state);
    }
    default:
        return m_isOfCores && !kernels.hasSoundCounters[ref.row] ? RecordedValue() : ofCapture(ref);
    }
}

RecordedValue CounterReader::ofCapture(KernelRef ref) const {
    const Sources& sources = m_sources[ref.rank - m_firstRank];
    float ratio = -1;
    for (const QList<float>* ratios : sources.ratios)
        ratio = (*ratios)[ref.row] > ratio ? (*ratios)[ref.row] : ratio;
    // As a float, 0.9 is a little less.
    if (ratio >= 0)
        return std::floor(ratio * 1e6 + 0.5) / 1e6;
    RecordedValue largest;
    for (const RecordedColumn* column : sources.columns) {
        const RecordedValue value = column->at(ref.row);
        if (numberIn(value) ? numberIn(value) > numberIn(largest) : m_isText && largest.index() == 0)
            largest = value;
    }
    return largest;
}

bool CounterReader::isOn(std::uint32_t rank) const {
    if (m_field == Field::Other && m_sources[rank - m_firstRank].ratios.empty() &&
        m_sources[rank - m_firstRank].columns.empty())
        return false;
    for (std::uint32_t row = 0; row < m_profile->ranks[rank].kernels.size(); ++row)
        if (!std::holds_alternative<std::monostate>(at({rank, row})))
            return true;
    return false;
}

QString fullCounterName(const QString& name) {
    return name.endsWith("_time") || name == "wait" || modelFields.contains(name + "_ns") ? name + "_ns" : name;
}

bool isMeasure(const QString& name) {
    static const QRegularExpression form("^ai[cv]_|_(ns|ratio|rate|cycles|fops|percent)$|^(device|blocks|mix_blocks)$");
    return fullCounterName(name).contains(form);
}

bool isCountedByCores(const QString& column) {
    static const QRegularExpression form(
        R"(^(ai[cv]|aicore|cube|mac|vec|scalar|mte\d|icache)_|_(ratio|cycles|fops)$|(?<!wait)_time_ns$)");
    return column.contains(form);
}

bool needsAllColumns(const QString& counter) {
    return !counter.isEmpty() && !counter.endsWith(ratioEnding) && !modelFields.contains(fullCounterName(counter));
}

QStringList counterNames(const Profile& profile) {
    std::set<QString> names{"blocks", "mix_blocks"};
    for (const Rank& rank : profile.ranks) {
        for (auto pipe = rank.kernels.pipeRatios.keyBegin(); pipe != rank.kernels.pipeRatios.keyEnd(); ++pipe)
            names.insert(*pipe + ratioEnding);
        if (hasAllColumns(profile))
            names.insert(rank.kernels.recorded.keyBegin(), rank.kernels.recorded.keyEnd());
    }
    return {names.begin(), names.end()};
}

QStringList usualCounterNames() {
    QStringList names = modelFields + QStringList{"duration", "start_offset", "wait_time", "cube_utilization_percent"};
    for (const char* pipe : {"mac", "vec", "scalar", "mte1", "mte2", "mte3", "fixpipe"})
        names << pipe + ratioEnding;
    return names;
}

} // namespace npulens

#include "core/derive/cluster/rank_grid.h"

#include "core/base/diagnostic.h"
#include "core/model/communication.h"

#include <QRegularExpression>

#include <algorithm>

namespace npulens {

ParallelSizes parseLayout(const QString& text) {
    static const QRegularExpression entry(R"([\s,;、]*([a-z]+)\s*[=:]?\s*([0-9]{1,7})(?![0-9])[\s,;、]*)");
    // This also makes plain the full-width signs and digits of a Chinese keyboard.
    const QString plain = text.normalized(QString::NormalizationForm_KC).toLower().trimmed();
    ParallelSizes sizes;
    for (qsizetype at = 0; at < plain.size();) {
        const auto match =
            entry.match(plain, at, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        const QString name = match.captured(1);
        const std::int64_t size = match.captured(2).toLongLong();
        if (!dimensionNames.contains(name) || size < 1 ||
            std::ranges::count(sizes, name, &ParallelSizes::value_type::first) > 0)
            rejectValue("--layout", text,
                        Text::tr("sizes of tp, cp, dp, pp or ep, each once and innermost first, such as %1")
                            .arg(QString("tp=2,dp=4,pp=2")));
        sizes.emplace_back(name, size);
        at = match.capturedEnd();
    }
    return sizes;
}

QString formatLayout(const ParallelSizes& sizes) {
    QStringList parts;
    for (const auto& [name, size] : sizes)
        parts << name + '=' + QString::number(size);
    return parts.join(',');
}

RankGrid::RankGrid(const ParallelSizes& sizes) {
    for (const auto& [name, size] : sizes) {
        const auto dimension = static_cast<Dimension>(dimensionNames.indexOf(name));
        m_sizes[dimension] = size;
        if (dimension == Dimension::Expert) {
            m_expertsSpanTensor = std::ranges::count(m_order, Dimension::Tensor) == 0;
            continue;
        }
        m_order.push_back(dimension);
        m_strides[dimension] = m_ranks;
        m_ranks = std::min(m_ranks * size, largestJob + 1);
    }
    m_expertsSpanTensor =
        m_expertsSpanTensor || size(Dimension::Data) * size(Dimension::Context) % size(Dimension::Expert) != 0;
}

bool RankGrid::fitsExperts() const {
    return m_ranks / size(Dimension::Pipeline) % size(Dimension::Expert) == 0;
}

std::int64_t RankGrid::indexOf(std::int64_t rank, Dimension dimension) const {
    return (dimension == Dimension::Expert ? placeForExperts(rank) : rank / m_strides[dimension]) % size(dimension);
}

std::int64_t RankGrid::firstOfGroup(std::int64_t rank, Dimension dimension) const {
    return rank - indexOf(rank, dimension) * m_strides[dimension];
}

std::int64_t RankGrid::expertGroupOf(std::int64_t rank) const {
    const std::int64_t shard = m_expertsSpanTensor ? 0 : indexOf(rank, Dimension::Tensor);
    return (indexOf(rank, Dimension::Pipeline) * m_ranks + placeForExperts(rank) / size(Dimension::Expert)) *
               size(Dimension::Tensor) +
           shard;
}

std::int64_t RankGrid::placeForExperts(std::int64_t rank) const {
    std::int64_t place = 0;
    for (auto dimension = m_order.rbegin(); dimension != m_order.rend(); ++dimension)
        if (*dimension != Dimension::Pipeline && (*dimension != Dimension::Tensor || m_expertsSpanTensor))
            place = place * size(*dimension) + rank / m_strides[*dimension] % size(*dimension);
    return place;
}

} // namespace npulens

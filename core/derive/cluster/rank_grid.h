#pragma once

#include <QStringList>

#include <array>
#include <cstdint>
#include <vector>

namespace npulens {

/// Experts come last, since they are spread over the ranks of the other dimensions and add none.
enum class Dimension : std::uint8_t { Tensor, Context, Data, Pipeline, Expert };
inline constexpr std::array allDimensions{Dimension::Tensor, Dimension::Context, Dimension::Data, Dimension::Pipeline,
                                          Dimension::Expert};
inline const QStringList dimensionNames{"tp", "cp", "dp", "pp", "ep"};

inline const QString& nameOf(Dimension dimension) {
    return dimensionNames[static_cast<int>(dimension)];
}

/// A number for each dimension.
struct PerDimension {
    std::array<std::int64_t, allDimensions.size()> values{};

    std::int64_t& operator[](Dimension dimension) { return values[static_cast<std::size_t>(dimension)]; }
    std::int64_t operator[](Dimension dimension) const { return values[static_cast<std::size_t>(dimension)]; }
};

/// Sizes by the names of their dimensions, innermost first.
using ParallelSizes = std::vector<std::pair<QString, std::int64_t>>;

/// Reads "tp=2,dp=4,pp=2". Blank text gives no sizes. Throws UsageError.
ParallelSizes parseLayout(const QString& text);
QString formatLayout(const ParallelSizes& sizes);

/// How a job numbers its ranks.
class RankGrid {
public:
    /// Every size must be at least 1.
    explicit RankGrid(const ParallelSizes& sizes);

    std::int64_t size(Dimension dimension) const { return m_sizes[dimension]; }
    /// The product of the sizes. It is capped at one more than the largest supported job.
    std::int64_t ranks() const { return m_ranks; }
    /// Whether a stage divides into whole expert groups.
    bool fitsExperts() const;

    std::int64_t indexOf(std::int64_t rank, Dimension dimension) const;
    /// The first rank of the group that `rank` belongs to in that dimension. The dimension must not be Expert.
    std::int64_t firstOfGroup(std::int64_t rank, Dimension dimension) const;
    /// A number that the ranks of one expert group share.
    std::int64_t expertGroupOf(std::int64_t rank) const;

private:
    /// The rank's place among those over which the experts are spread.
    std::int64_t placeForExperts(std::int64_t rank) const;

    std::vector<Dimension> m_order;
    PerDimension m_sizes{{1, 1, 1, 1, 1}};
    PerDimension m_strides{{1, 1, 1, 1, 1}};
    std::int64_t m_ranks = 1;
    bool m_expertsSpanTensor = false;
};

} // namespace npulens

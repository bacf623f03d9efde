#pragma once

#include <QString>

#include <cstdint>
#include <map>
#include <string_view>

// What the writer of our own traces and their reader agree on.
namespace npulens::exported_trace {

/// The file begins so, and goes on with the list of its ranks.
inline constexpr std::string_view opening = R"({"otherData":{"exportedBy":"NPU Lens","ranks":[)";
/// Of slices that only a timeline shows, and of those among them that follow from the kernels.
inline constexpr std::string_view laneCategory = "npulens";
inline constexpr std::string_view derivedCategory = "npulens_derived";

/// Of an NPU's kernels. A kernel table may name cores that a trace does not take for a kernel's.
inline constexpr std::string_view kernelCategory = "npu_kernel";

inline constexpr std::int64_t processesOfRank = 1000;
inline constexpr std::size_t mostRanks = 9000;

/// The first digits of the process ids of the rank at that place in the list. All have as many.
inline std::int64_t processPrefix(std::size_t place) {
    return 1000 + static_cast<std::int64_t>(place);
}

/// Those digits, by rank. Empty for any other file.
std::map<std::int64_t, QString> labelsOfRanks(const QString& path);

} // namespace npulens::exported_trace

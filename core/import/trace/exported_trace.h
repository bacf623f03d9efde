#pragma once

#include <QString>

#include <cstdint>
#include <map>
#include <string_view>

// What the writer of our own traces and their reader agree on.
namespace npulens::exported_trace {

/// The file begins with this text, followed by the list of its ranks.
inline constexpr std::string_view opening = R"({"otherData":{"exportedBy":"NPU Lens","ranks":[)";
/// The categories of slices that only the timeline shows, and of those among them that are derived from the kernels.
inline constexpr std::string_view laneCategory = "npulens";
inline constexpr std::string_view derivedCategory = "npulens_derived";

/// The category of an NPU's kernels. It is needed because a kernel table may name cores that the trace reader would not
/// take for a kernel's.
inline constexpr std::string_view kernelCategory = "npu_kernel";

inline constexpr std::int64_t processesOfRank = 1000;
inline constexpr std::size_t mostRanks = 9000;

/// The leading digits of the process ids of the rank at that position in the list. All ranks have equally many digits.
inline std::int64_t processPrefix(std::size_t place) {
    return 1000 + static_cast<std::int64_t>(place);
}

/// Those leading digits for each rank. Empty if we did not export the file.
std::map<std::int64_t, QString> labelsOfRanks(const QString& path);

} // namespace npulens::exported_trace

#include "core/regression/gate.h"

#include "core/regression/npy_file.h"
#include "core/text/format.h"

#include <QDirIterator>

#include <cmath>

namespace npulens {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr std::size_t mostWorst = 5;

QString tupleText(const std::vector<std::int64_t>& numbers) {
    QStringList parts;
    for (const std::int64_t number : numbers)
        parts << QString::number(number);
    return '[' + parts.join(", ") + ']';
}

QStringList arraysIn(const QString& folder) {
    if (!QFileInfo(folder).isDir())
        throw Error("missing-path", folder, Text::tr("There is no such file or folder."),
                    Text::tr("--outputs takes two folders of .npy files."));
    QStringList names;
    for (QDirIterator entry(folder, {"*.npy"}, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
        names << QDir(folder).relativeFilePath(entry.next());
    return names;
}

/// The name under which the standard has limits for an array. --dtype counts only for those that can hold it.
QString dtypeOf(NpyFile& file, const QString& asked) {
    const bool isFloat = file.dtype().startsWith("float");
    if (asked == "bfloat16" && !isFloat && file.dtype().endsWith("16"))
        file.takeAsBfloat16();
    return !asked.isEmpty() && isFloat ? asked : file.dtype();
}

struct Difference {
    double error = 0;
    std::int64_t place = 0;
    std::array<double, 2> values{};
};

/// Infinite for a NaN or an infinity that the other side does not have.
double errorOf(NpyFile::Value one, NpyFile::Value other, bool areIntegers, double tolerance) {
    if (!std::isfinite(one.real) || !std::isfinite(other.real))
        return one.real == other.real || (std::isnan(one.real) && std::isnan(other.real)) ? 0 : infinite;
    double gap = std::abs(one.real - other.real);
    // Neighbours beyond 2^53 are one double.
    if (areIntegers && gap < 1e15)
        gap = static_cast<double>(std::min(one.bits - other.bits, other.bits - one.bits));
    if (tolerance == 0 || (areIntegers && tolerance >= 1))
        return gap;
    return gap / std::max({std::abs(one.real), std::abs(other.real), std::ldexp(1.0, -14) / tolerance});
}

GateCheck compareArrays(const QString& name, const GateOptions& options, Table& worstElements) {
    NpyFile before(options.outputs.folders[0] + '/' + name);
    NpyFile after(options.outputs.folders[1] + '/' + name);
    const auto limitsOf = [&](NpyFile& file) {
        const QString dtype = dtypeOf(file, options.outputs.dtype);
        if (!options.standard.accuracy.contains(dtype) && (!options.outputs.onlyMoves || dtype == "void16"))
            throw Error("bad-array", file.path(), Text::tr("The standard has no limits for the dtype %1.").arg(dtype),
                        Text::tr("For bfloat16, give --dtype bfloat16. A standard of your own can add a dtype."));
        return std::pair(options.standard.accuracy[options.outputs.onlyMoves ? "move" : dtype], dtype);
    };
    // A candidate must not loosen its limits by changing its dtype.
    const auto [limits, dtype] =
        std::ranges::min(limitsOf(before), limitsOf(after), {}, [](const auto& each) { return each.first.tolerance; });
    if (before.shape() != after.shape())
        return {"accuracy",
                name,
                std::nullopt,
                limits.shareBeyond,
                false,
                true,
                Text::tr("The shapes differ: %1 and %2.").arg(tupleText(before.shape())).arg(tupleText(after.shape()))};

    const bool areIntegers = before.isInteger() && after.isInteger();
    std::int64_t beyond = 0;
    std::vector<Difference> worst;
    std::array<std::vector<NpyFile::Value>, 2> blocks;
    for (std::int64_t first = 0; first < before.size(); first += std::ssize(blocks[0])) {
        blocks.fill(std::vector<NpyFile::Value>(std::min<std::int64_t>(1 << 16, before.size() - first)));
        before.read(first, before, blocks[0]);
        after.read(first, before, blocks[1]);
        for (std::size_t at = 0; at < blocks[0].size(); ++at) {
            const double error = errorOf(blocks[0][at], blocks[1][at], areIntegers, limits.tolerance);
            beyond += static_cast<int>(!reaches(limits.tolerance, error));
            if (error > (worst.size() < mostWorst ? 0 : worst.back().error)) {
                worst.insert(std::ranges::upper_bound(worst, error, std::greater(), &Difference::error),
                             {error, first + static_cast<std::int64_t>(at), {blocks[0][at].real, blocks[1][at].real}});
                worst.resize(std::min(worst.size(), mostWorst));
            }
        }
    }
    for (const Difference& each : worst)
        worstElements.rows.push_back({name, tupleText(before.indexOf(each.place)),
                                      QString::number(each.values[0], 'g', 9), QString::number(each.values[1], 'g', 9),
                                      std::isfinite(each.error) ? Cell(each.error) : Cell()});

    const double largest = worst.empty() ? 0 : worst.front().error;
    const bool isCapped =
        !(areIntegers && limits.tolerance >= 1) && limits.tolerance > 0 && !reaches(limits.cap, largest);
    const Text cause = largest == infinite ? Text::tr("A NaN or an infinity is on one side only.")
                       : isCapped          ? Text::tr("The largest error, %1, passes the cap of %2.")
                                        .arg(QString::number(largest, 'g', 4))
                                        .arg(QString::number(limits.cap))
                                  : Text();
    const double share = shareOf(beyond, before.size());
    return {"accuracy",
            name,
            share,
            limits.shareBeyond,
            cause.isEmpty() && reaches(limits.shareBeyond, share),
            true,
            Text::sentences({Text::tr("%1: %2 of %3 elements are beyond the tolerance of %4.")
                                 .arg(dtype)
                                 .arg(formatCount(beyond))
                                 .arg(formatCount(before.size()))
                                 .arg(QString::number(limits.tolerance)),
                             cause})};
}

} // namespace

void checkAccuracy(const GateOptions& options, GateResult& result) {
    result.worstElements = {Text::tr("The worst elements"),
                            {{"case", Text::tr("File")},
                             {"index", Text::tr("Index")},
                             {"baseline", Text::tr("Baseline")},
                             {"candidate", Text::tr("Candidate")},
                             {"error", Text::tr("Error"), Column::Kind::Number}}};
    if (options.outputs.folders[0].isEmpty())
        return;
    const std::array names{arraysIn(options.outputs.folders[0]), arraysIn(options.outputs.folders[1])};
    std::map<QString, std::array<bool, 2>> present;
    for (std::size_t side = 0; side < 2; ++side)
        for (const QString& name : names[side])
            present[name][side] = true;
    for (const auto& [name, sides] : present)
        result.checks.push_back(sides[0] && sides[1]
                                    ? compareArrays(name, options, result.worstElements)
                                    : GateCheck{"accuracy", name, std::nullopt, std::nullopt, false, true,
                                                sides[0] ? Text::tr("The candidate lacks this file.")
                                                         : Text::tr("The baseline lacks this file.")});
    result.requireShare("accuracy", "acc_pass", options.standard.accuracyPass);
}

} // namespace npulens

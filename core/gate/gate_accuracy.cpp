#include "core/gate/gate.h"

#include "core/base/format.h"
#include "core/gate/npy_file.h"
#include "core/gate/output_files.h"

#include <QFileInfo>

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

/// The arrays of one side, by the names under which they pair.
class OutputArrays {
public:
    QStringList names; ///< In the order that is quickest to read.
    QStringList unread;

    /// `loneName` names a .npy file that is given on its own.
    OutputArrays(const QString& path, const QString& loneName) {
        const OutputFiles files = findOutputFiles(path);
        unread = files.unread;
        for (auto file = files.arrays.cbegin(); file != files.arrays.cend(); ++file) {
            if (file->endsWith(".npy", Qt::CaseInsensitive)) {
                add(file.key().isEmpty() ? loneName : file.key(), {*file});
                continue;
            }
            for (const QString& member : NpzFile(*file).members()) {
                if (member.endsWith(".npy", Qt::CaseInsensitive))
                    add(file.key().isEmpty() ? member : file.key() + '/' + member, {*file, member});
                else
                    unread << *file + '/' + member;
            }
        }
    }

    bool has(const QString& name) const { return m_places.contains(name); }

    NpyFile open(const QString& name) {
        const Place& place = m_places.at(name);
        if (place.member.isEmpty())
            return NpyFile(place.file);
        if (!m_archive || m_archive->path() != place.file)
            m_archive.emplace(place.file);
        return {*m_archive, place.member};
    }

private:
    struct Place {
        QString file;
        QString member;
    };

    void add(const QString& name, const Place& place) {
        names << name;
        m_places[name] = place;
    }

    std::map<QString, Place> m_places;
    std::optional<NpzFile> m_archive;
};

Text unreadOutputs(const QStringList& paths) {
    constexpr qsizetype mostNamed = 20;
    const QStringList named =
        paths.size() > mostNamed ? paths.first(mostNamed) << "… (" + formatCount(paths.size()) + ')' : paths;
    return paths.isEmpty() ? Text() : Text::tr("These were not read: %1.").arg(named.join(", "));
}

/// The name under which the standard has limits for an array. --dtype counts only for those that can hold it.
QString dtypeOf(NpyFile& file, const QString& asked) {
    const bool isFloat = file.dtype().startsWith("float");
    if (asked == "bfloat16" && !isFloat && file.dtype().endsWith("16"))
        file.takeAsBfloat16();
    return !asked.isEmpty() && isFloat ? asked : file.dtype();
}

struct WrongElement {
    double error = 0;
    std::int64_t place = 0;
    std::array<double, 2> values{};
};

/// Infinite for a NaN or an infinity that the other side does not have.
double errorOf(NpyFile::Value one, NpyFile::Value other, bool areIntegers, bool isAbsolute, double tolerance) {
    if (!std::isfinite(one.real) || !std::isfinite(other.real))
        return one.real == other.real || (std::isnan(one.real) && std::isnan(other.real)) ? 0 : infinite;
    double gap = std::abs(one.real - other.real);
    // Neighbours beyond 2^53 are one double.
    if (areIntegers && gap < 1e15)
        gap = static_cast<double>(std::min(one.bits - other.bits, other.bits - one.bits));
    if (isAbsolute)
        return gap;
    return gap / std::max({std::abs(one.real), std::abs(other.real), std::ldexp(1.0, -14) / tolerance});
}

GateCheck compareArrays(const QString& name, NpyFile before, NpyFile after, const GateOptions& options,
                        Table& worstElements) {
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
    const bool hasIds = before.isWideInteger() || after.isWideInteger();
    // Wide integers are ids and indices, where a near miss is as wrong as a far one. A cap is always relative.
    const bool countsSteps = (areIntegers || hasIds) && limits.tolerance >= 1;
    const bool hasCap = limits.tolerance > 0 && !countsSteps;
    const bool isAbsolute = hasIds || !hasCap;
    double largest = 0;
    std::int64_t beyond = 0;
    std::vector<WrongElement> worst;
    std::array<std::vector<NpyFile::Value>, 2> blocks;
    for (std::int64_t first = 0; first < before.size(); first += std::ssize(blocks[0])) {
        blocks.fill(std::vector<NpyFile::Value>(std::min<std::int64_t>(1 << 16, before.size() - first)));
        before.read(before, blocks[0]);
        after.read(before, blocks[1]);
        for (std::size_t at = 0; at < blocks[0].size(); ++at) {
            const double error = errorOf(blocks[0][at], blocks[1][at], areIntegers, isAbsolute, limits.tolerance);
            largest =
                std::max(largest, hasCap && isAbsolute && error > 0
                                      ? errorOf(blocks[0][at], blocks[1][at], areIntegers, false, limits.tolerance)
                                      : error);
            beyond += static_cast<int>(!reaches(limits.tolerance, error));
            if (error > (worst.size() < mostWorst ? 0 : worst.back().error)) {
                worst.insert(std::ranges::upper_bound(worst, error, std::greater(), &WrongElement::error),
                             {error, first + static_cast<std::int64_t>(at), {blocks[0][at].real, blocks[1][at].real}});
                worst.resize(std::min(worst.size(), mostWorst));
            }
        }
    }
    const int digits = areIntegers ? 17 : 9;
    for (const WrongElement& each : worst)
        worstElements.rows.push_back(
            {name, tupleText(before.indexOf(each.place)), QString::number(each.values[0], 'g', digits),
             QString::number(each.values[1], 'g', digits), std::isfinite(each.error) ? Cell(each.error) : Cell()});

    const bool isCapped = hasCap && !reaches(limits.cap, largest);
    const Text cause = largest == infinite ? Text::tr("A NaN or an infinity is on one side only.")
                       : isCapped          ? Text::tr("The largest error, %1, exceeds the cap of %2.")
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
    const std::array<QString, 2>& paths = options.outputs.folders;
    if (paths[0].isEmpty() && paths[1].isEmpty())
        return;
    const QString loneName = QFileInfo(paths[QFileInfo(paths[0]).isFile() ? 0 : 1]).fileName();
    OutputArrays before(paths[0], loneName);
    OutputArrays after(paths[1], loneName);
    const Text unread = unreadOutputs(before.unread + after.unread);
    if (before.names.isEmpty() && after.names.isEmpty())
        throw Error("no-outputs", paths[0] + ", " + paths[1],
                    Text::sentences({Text::tr("The outputs hold no array that can be read."), unread}), outputsUsage());
    if (!unread.isEmpty())
        result.notRun.push_back({"accuracy_files", unread});

    const auto absent = [](const QString& name, const Text& detail) {
        return GateCheck{"accuracy", name, std::nullopt, std::nullopt, false, true, detail};
    };
    for (const QString& name : before.names)
        result.checks.push_back(
            after.has(name) ? compareArrays(name, before.open(name), after.open(name), options, result.worstElements)
                            : absent(name, Text::tr("The candidate lacks this file.")));
    for (const QString& name : after.names)
        if (!before.has(name))
            result.checks.push_back(absent(name, Text::tr("The baseline lacks this file.")));
    result.requireShare("accuracy", "acc_pass", options.standard.accuracyPass);
}

} // namespace npulens

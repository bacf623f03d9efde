#include "core/query/recorded_lines.h"

#include <QRegularExpression>

namespace npulens {
namespace {

// A job repeats itself, so its beginning on a few ranks shows its lines.
constexpr std::size_t mostWitnessRanks = 16;
constexpr qsizetype mostWitnessKernels = 50'000;

/// Empty for an operator that Python reaches by a sign, an index or a method of another name.
QString spelledOperator(const QString& name) {
    static const QRegularExpression unspelled(
        "^(.{0,3}_?|_.*|.*_|rsub|matmul|index|select|slice|item|clone|view|reshape|permute|transpose|unsqueeze|"
        "reciprocal|remainder|floor_divide|is_nonzero|bitwise_.*|empty.*)$");
    const QString bare = name.startsWith("aten::") ? name.mid(6) : QString();
    return bare.contains(unspelled) ? QString() : bare;
}

QString spelledFunction(const Frame& frame) {
    const QString name = frame.function.section('.', -1);
    return name.startsWith('<') || name.startsWith("__") ? QString() : name;
}

} // namespace

RecordedLines::RecordedLines(const Profile& profile) : m_strings(profile.strings), m_stacks(profile.stacks) {
    const std::size_t stride = profile.ranks.size() / mostWitnessRanks + 1;
    for (std::size_t index = 0; index < profile.ranks.size(); index += stride) {
        const KernelTable& kernels = profile.ranks[index].kernels;
        m_ranks.push_back({kernels.stack, kernels.stackOrigin, kernels.frameworkOperator});
    }
}

std::vector<RecordedLines::Sighting> RecordedLines::sightingsIn(const QString& file) const {
    std::set<std::tuple<StackId, StringId, bool>> launches;
    for (const Launches& rank : m_ranks)
        for (qsizetype row = 0; row < std::min(rank.stacks.size(), mostWitnessKernels); ++row)
            if (const StackOrigin origin = rank.origins.value(row); rank.stacks[row] != StackId::None)
                launches.emplace(rank.stacks[row], origin.backward ? StringId::None : rank.operators.value(row),
                                 static_cast<bool>(origin.functionLevel));

    const std::string prefix = file.toStdString() + '(';
    std::set<std::tuple<StringId, StringId, bool>> seen;
    std::vector<Sighting> sightings;
    for (const auto& [stack, launched, isFunctionLevel] : launches) {
        StringId callee = launched;
        for (StackId node = stack; node != StackId::None; node = m_stacks->caller(node)) {
            const StringId text = m_stacks->frame(node);
            if (m_strings->view(text).starts_with(prefix) && seen.emplace(text, callee, isFunctionLevel).second) {
                const Frame frame = Frame::parse(m_strings->text(text));
                const QString called = isFunctionLevel ? QString()
                                       : node == stack ? spelledOperator(m_strings->text(callee))
                                                       : spelledFunction(Frame::parse(m_strings->text(callee)));
                if (frame.line > 0)
                    sightings.push_back({frame.line, frame.function, called, isFunctionLevel});
            }
            callee = text;
        }
    }
    return sightings;
}

bool RecordedLines::vouchFor(const Frame& frame, const PythonOutline& file) const {
    const std::vector<Sighting> sightings = sightingsIn(frame.file);
    // A line may call something by another name. It has moved only if a neighbour makes that call, and none was seen
    // there.
    const auto hasMoved = [&](const Sighting& sighting) {
        return std::ranges::any_of(file.callsBeside(sighting.line, sighting.callee), [&](std::pair<int, int> call) {
            return std::ranges::none_of(sightings, [&](const Sighting& other) {
                return other.callee == sighting.callee && other.line >= call.first && other.line <= call.second;
            });
        });
    };
    std::optional<int> firstMisfit;
    std::set<int> confirmed;
    for (const Sighting& sighting : sightings) {
        const bool fits = file.fits(sighting.line, sighting.function, sighting.isFunctionLevel);
        if (fits && !sighting.callee.isEmpty() && file.mentions(sighting.line, sighting.callee))
            confirmed.insert(sighting.line);
        else if (!fits || (!sighting.callee.isEmpty() && hasMoved(sighting)))
            firstMisfit = std::min(sighting.line, firstMisfit.value_or(sighting.line));
    }
    const auto witness = confirmed.lower_bound(frame.line);
    return !firstMisfit || (witness != confirmed.end() && *witness < *firstMisfit);
}

} // namespace npulens

#include "core/gate/gate.h"

#include "core/advisor/rank_checks.h"
#include "core/base/format.h"
#include "core/compare/compare.h"
#include "core/compare/like_passes.h"
#include "core/model/memory_snapshot.h"
#include "core/query/rank_scope.h"

namespace npulens {
namespace {

QString rankName(const Side& side, std::uint32_t index) {
    return "rank " + QString::number(side.data.profile().ranks[index].id);
}

void checkMemory(const std::array<Side, 2>& sides, const Standard& standard, GateResult& result) {
    for (const auto& ranks : matchRanks(sides)) {
        const auto peakOf = [&](std::size_t side) {
            return ranks[side] ? peakMemory(sides[side].data.profile().ranks[*ranks[side]], sides[side].filter)
                               : std::nullopt;
        };
        const auto before = peakOf(0);
        const auto after = peakOf(1);
        if (ranks[1] && ranOutOfMemory(sides[1].data.profile().ranks[*ranks[1]]))
            result.checks.push_back({"memory", rankName(sides[1], *ranks[1]), std::nullopt, standard.memoryRatio, false,
                                     true, Text::tr("Out of memory")});
        else if (before && after)
            result.checks.push_back(
                {"memory", rankName(sides[1], *ranks[1]),
                 *before > 0 ? std::optional(shareOf(*after, *before)) : std::nullopt, standard.memoryRatio,
                 reaches(static_cast<double>(*before) * standard.memoryRatio, static_cast<double>(*after)), true,
                 Text::literal(formatMemory(*before) + " → " + formatMemory(*after))});
        else if (before || after)
            result.unmatched.push_back(
                {"memory", rankName(sides[before ? 0 : 1], *ranks[before ? 0 : 1]), before.has_value()});
    }
    result.requireShare("memory", "memory_pass", standard.memoryPass);
}

void checkLeaks(const Side& candidate, const Standard& standard, const AdviceSettings& settings, GateResult& result) {
    const std::vector<Rank>& ranks = candidate.data.profile().ranks;
    for (std::uint32_t index = 0; index < ranks.size(); ++index)
        if (ranks[index].memory && candidate.filter.hasRank(ranks[index].id))
            if (const auto leaks = firesOn("memory-leak", candidate.data, index, candidate.filter.scope(), settings))
                result.checks.push_back({"mem_check", rankName(candidate, index), *leaks ? 1 : 0, 0, !*leaks, true,
                                         *leaks ? settings.rules.text("memory-leak.title") : Text()});
    result.requireShare("mem_check", "mem_check_pass", standard.leakPass);
}

void findMissingRanks(const std::array<Side, 2>& sides, GateResult& result) {
    // Ranks that were chosen for the candidate alone are meant to differ.
    if (!sides[1].filter.ranks.empty() && sides[1].filter.ranks != sides[0].filter.ranks)
        return;
    std::set<std::int64_t> missing;
    for (const auto& ranks : matchRanks(sides)) {
        const auto rankOf = [&](std::size_t side) { return &sides[side].data.profile().ranks[*ranks[side]]; };
        if (ranks[0] && (!ranks[1] || (rankOf(0)->kernels.size() > 0 && rankOf(1)->kernels.size() == 0)))
            missing.insert(rankOf(0)->id);
    }
    if (!missing.empty())
        result.blindSpots.push_back(
            {BlindSpot::MissingRanks, Text::tr("The candidate lacks these ranks of the baseline, or their kernels: %1.")
                                          .arg(formatRangesBriefly(missing))});
}

} // namespace

bool GateResult::failed() const {
    return std::ranges::any_of(checks, [](const GateCheck& check) { return check.decides && !check.passed; });
}

void GateResult::requireShare(const QString& ofKind, const QString& kind, double share) {
    std::int64_t all = 0;
    std::int64_t passing = 0;
    for (const GateCheck& check : checks) {
        all += static_cast<int>(check.kind == ofKind);
        passing += static_cast<int>(check.kind == ofKind && check.passed);
    }
    if (all == 0)
        return;
    const bool isMet = reaches(shareOf(passing, all), share);
    for (GateCheck& check : checks)
        check.decides = check.decides && (check.kind != ofKind || check.passed || !isMet);
    checks.push_back(
        {kind, "all", shareOf(passing, all), share, isMet, true, Text::tr("%1 of %2").arg(passing).arg(all)});
}

GateResult gate(const std::array<Side, 2>* sides, const GateOptions& options, const AdviceSettings& settings) {
    GateResult result{options.standard.name};
    if (sides != nullptr) {
        result.diagnostics = diagnosticsOf(*sides);
        result.blindSpots = blindSpotsOf((*sides)[1].data.profile());
        findMissingRanks(*sides, result);
        const PassMatching passes(*sides);
        result.tokens = tokenBasisOf(*sides, passes, options.tokens);
        result.setup = setupChangesOf(*sides, result.tokens, settings.rules);
        result.judgedBy = judgedBy(passes, result.tokens, (*sides)[0].hasSteps() && (*sides)[1].hasSteps());
        if (passes.stepsAreUnlike() && options.standard.checksStep)
            result.notRun.push_back(
                {"step",
                 Text::tr(
                     "The passes differ in phase or size, so the \"pass\" check compares matching passes instead.")});
        else
            checkStep(*sides, options.standard, result);
        checkPasses(*sides, passes, options.standard, result);
        checkSpeed(*sides, passes, options, result);
        result.notes.insert(result.notes.begin(), result.tokens.notes.begin(), result.tokens.notes.end());
        result.notes.insert(result.notes.begin(), describeSetup(result.setup, result.tokens));
        checkMemory(*sides, options.standard, result);
        checkLeaks((*sides)[1], options.standard, settings, result);
    }
    checkAccuracy(options, result);
    if (!options.device.isEmpty() && !options.standard.deviceCalled(options.device)) {
        const Standard& standard = options.standard;
        const Diagnostic& unknown = result.diagnostics.emplace_back(Diagnostic{
            "unknown-device", Diagnostic::Level::Warning, standard.name,
            Text::tr("The standard does not know the device %1, so its default limits apply.").arg(options.device),
            Text::tr("Known devices: %1.").arg((standard.ofDevice.keys() + standard.deviceNames.keys()).join(", "))});
        result.blindSpots.push_back({BlindSpot::UnknownDevice, unknown.message()});
    }
    allow(result.blindSpots, options.allowed);

    for (const NotRun& part : std::vector<NotRun>{
             {"speed", Text::tr("No kernel case is on both sides.")},
             {"memory", Text::tr("No rank has memory records on both sides. Capture with profile_memory=True.")},
             {"mem_check",
              Text::tr(
                  "The memory-leak check could not run on the candidate. It needs memory records of three steps.")},
             {"accuracy", Text::tr("No arrays were given with --outputs.")}})
        if (std::ranges::none_of(result.checks,
                                 [&part](const GateCheck& check) { return check.kind.startsWith(part.id); }))
            result.notRun.push_back(part);
    return result;
}

} // namespace npulens

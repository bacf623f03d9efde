#include "app/cli/profiles.h"

#include "core/advisor/rules/under_rules.h"
#include "core/derive/open_profile.h"
#include "core/workflows/require_chosen.h"

namespace npulens {

Progress& progress() {
    // It is never destroyed, because a signal may arrive while the program exits.
    static auto* const shared = new Progress;
    return *shared;
}

std::shared_ptr<const Dataset> openDataset(const OpenArguments& arguments, Reading reading,
                                           const AdviceSettings& settings, Language language) {
    LoadOptions load = underRules(arguments.load, settings.rules);
    if (reading == Reading::AllRanks)
        load.ranks.clear();
    progress().restart();
    const ProgressBar bar(progress(), language);
    const ProfilePtr profile = loadProfile(arguments.path, load, progress());
    requireChosen(*profile, {arguments.load.ranks, arguments.steps});
    return std::make_shared<const Dataset>(profile, settings.rules.libraries);
}

void declareTokens(const Options& options, GivenTokens& tokens) {
    options.value(
        "--tokens", "N[,M]",
        Text::tr("Tokens per step for the whole job: one number for both sides, or the baseline's and the candidate's"),
        [&tokens](const QString& text) {
            const std::optional<GivenTokens> given = parseTokens(text);
            if (!given)
                rejectValue("--tokens", text, Text::literal("65536, 65536,131072"));
            // A side's own option wins, in whatever order they come.
            for (const std::size_t side : {0, 1})
                tokens[side] = tokens[side] ? tokens[side] : (*given)[side];
        });
    options.count("--baseline-tokens", Text::tr("Baseline tokens per step"),
                  [&tokens](std::int64_t count) { tokens[0] = count; });
    options.count("--candidate-tokens", Text::tr("Candidate tokens per step"),
                  [&tokens](std::int64_t count) { tokens[1] = count; });
}

void SideArguments::declare(const Options& options, bool required) {
    for (const std::size_t side : {0, 1}) {
        OpenArguments& own = m_own[side];
        options.value(
            side == 0 ? "BASELINE" : "CANDIDATE", {},
            side == 0 ? Text::tr("The profile from before the change") : Text::tr("The profile from after the change"),
            [&own](const QString& path) { own.path = path; }, required);
        options.scopeOptions(side == 0 ? "--baseline-" : "--candidate-", own);
    }
}

void SideArguments::declareBaseline(const Options& options) {
    options.value("--baseline", "PATH", Text::tr("An earlier profile to compare with"), [this](const QString& path) {
        // An unset variable of the shell must not drop the comparison.
        if (path.isEmpty())
            rejectValue("--baseline", path, Text::tr("a path"));
        m_own[0].path = path;
    });
    options.scopeOptions("--baseline-", m_own[0]);
    options.scopeOptions("--candidate-", m_own[1]);
}

bool SideArguments::choosesPartOfASide() const {
    return std::ranges::any_of(m_own, [](const OpenArguments& own) {
        return !own.steps.empty() || !own.load.ranks.empty() || !own.load.run.isEmpty();
    });
}

std::array<Side, 2> SideArguments::open(const OpenArguments& both, Reading reading, const AdviceSettings& settings,
                                        Language language) {
    const bool isOneRun =
        reading == Reading::AllRanks && m_own[0].path == m_own[1].path && m_own[0].load.run == m_own[1].load.run;
    const auto openSide = [&](std::size_t side) {
        const OpenArguments& own = m_own[side];
        OpenArguments all = both;
        all.path = own.path;
        all.steps = own.steps.empty() ? both.steps : own.steps;
        all.load.ranks = own.load.ranks.empty() ? both.load.ranks : own.load.ranks;
        all.load.run = own.load.run.isEmpty() ? both.load.run : own.load.run;
        m_data[side] = side == 1 && isOneRun ? m_data[0] : openDataset(all, reading, settings, language);
        requireChosen(m_data[side]->profile(), {all.load.ranks, all.steps});
        return Side{*m_data[side], {all.load.ranks, all.steps}};
    };
    return {openSide(0), openSide(1)};
}

} // namespace npulens

#include "app/cli/profiles.h"

#include "core/advisor/rules/under_rules.h"
#include "core/base/parallel.h"
#include "core/derive/open_profile.h"
#include "core/workflows/require_chosen.h"

#include <QDirIterator>

#include <future>

namespace npulens {

Progress& progress() {
    // It is never destroyed, because a signal may arrive while the program exits.
    static auto* const shared = new Progress;
    return *shared;
}

namespace {

std::shared_ptr<const Dataset> loadDataset(const OpenArguments& arguments, Reading reading,
                                           const AdviceSettings& settings) {
    LoadOptions load = underRules(arguments.load, settings.rules);
    if (reading == Reading::AllRanks)
        load.ranks.clear();
    const ProfilePtr profile = loadProfile(arguments.path, load, progress());
    requireChosen(*profile, {arguments.load.ranks, arguments.steps});
    return std::make_shared<const Dataset>(profile, settings.rules.libraries);
}

/// A small capture is often one table, which keeps only one core busy. Two large ones would only share the cores, and
/// need more memory.
bool isSmallCapture(const QString& path) {
    constexpr qint64 leastOfEntry = 64 << 10;
    qint64 room = (32 << 20) - QFileInfo(path).size();
    for (QDirIterator entry(path, QDir::AllEntries | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         room > 0 && entry.hasNext();)
        room -= std::max(leastOfEntry, entry.nextFileInfo().size());
    return room > 0;
}

} // namespace

std::shared_ptr<const Dataset> openDataset(const OpenArguments& arguments, Reading reading,
                                           const AdviceSettings& settings, Language language) {
    progress().restart();
    const ProgressBar bar(progress(), language);
    return loadDataset(arguments, reading, settings);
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
    std::array<OpenArguments, 2> all{both, both};
    for (const std::size_t side : {0, 1}) {
        const OpenArguments& own = m_own[side];
        all[side].path = own.path;
        all[side].steps = own.steps.empty() ? both.steps : own.steps;
        all[side].load.ranks = own.load.ranks.empty() ? both.load.ranks : own.load.ranks;
        all[side].load.run = own.load.run.isEmpty() ? both.load.run : own.load.run;
    }
    if (!isOneRun && isSmallCapture(all[0].path) && isSmallCapture(all[1].path)) {
        // If both fail, the error is always the baseline's.
        std::packaged_task<void()> openCandidate([&] { m_data[1] = loadDataset(all[1], reading, settings); });
        runTogether({[&] { m_data[0] = loadDataset(all[0], reading, settings); }, std::ref(openCandidate)});
        openCandidate.get_future().get();
    } else {
        m_data[0] = openDataset(all[0], reading, settings, language);
        m_data[1] = isOneRun ? m_data[0] : openDataset(all[1], reading, settings, language);
    }
    const auto sideOf = [&](std::size_t side) { return Side{*m_data[side], {all[side].load.ranks, all[side].steps}}; };
    requireChosen(m_data[1]->profile(), sideOf(1).filter);
    return {sideOf(0), sideOf(1)};
}

} // namespace npulens

#pragma once

#include "app/command_line.h"
#include "core/base/progress.h"
#include "core/compare/matching.h"
#include "core/compare/token_basis.h"

namespace npulens {

/// Ctrl-C cancels it, so that temporary files are removed on the way out.
Progress& progress();

/// What is read of a job when --rank chooses some of it.
enum class Reading : std::uint8_t { AllRanks, ChosenRanks };

/// Shows its progress. Throws Error, and UsageError if the profile lacks a chosen rank or step.
std::shared_ptr<const Dataset> openDataset(const OpenArguments& arguments, Reading reading,
                                           const AdviceSettings& settings, Language language);

/// --tokens, and the same for each side.
void declareTokens(const Options& options, GivenTokens& tokens);

/// The baseline and the candidate of a command line.
class SideArguments {
public:
    /// BASELINE and CANDIDATE, each with its own ranks, steps and run.
    void declare(const Options& options, bool required);
    /// For a command whose own PATH is the candidate: --baseline PATH, and each side's ranks, steps and run.
    void declareBaseline(const Options& options);
    void setCandidatePath(const QString& path) { m_own[1].path = path; }
    /// Whether an option chooses the ranks, steps or run of one side.
    bool choosesPartOfASide() const;
    const std::shared_ptr<const Dataset>& data(std::size_t side) const { return m_data[side]; }
    QStringList paths() const { return {m_own[0].path, m_own[1].path}; }
    /// A side's own ranks, steps and run win over those of `both`. The sides last as long as this object.
    std::array<Side, 2> open(const OpenArguments& both, Reading reading, const AdviceSettings& settings,
                             Language language);
    QStringList files() const { return m_data[0]->profile().files() + m_data[1]->profile().files(); }

private:
    std::array<OpenArguments, 2> m_own;
    std::array<std::shared_ptr<const Dataset>, 2> m_data;
};

} // namespace npulens

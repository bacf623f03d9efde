#include "app/cli/analysis_command.h"

#include "app/cli/gate_arguments.h"
#include "core/catalog/catalog.h"
#include "core/result/no_findings.h"

namespace npulens {
namespace {

class AdviseCommand : public AnalysisCommand {
public:
    explicit AdviseCommand(Language language) : AnalysisCommand(language, analysisCalled("advise")) {}

private:
    void declare(const Options& options) override {
        AnalysisCommand::declare(options);
        declareAllow(options, m_allowed);
        options.choice("--fail-on", {"note", "low", "medium", "high"},
                       Text::tr("Exit with 1 if a finding is at least this severe"),
                       [this](int index) { m_failOn = static_cast<Severity>(index); });
    }

    ExitStatus conclude(const Context& context) override {
        if (!m_failOn)
            return Done;
        const std::shared_ptr<const Advice> advice = context.advice();
        for (const auto& [reason, ids] : notRunByReason(*advice, m_language))
            printDiagnostic({.cause = Text::tr("%1 could not run.").arg(ids.join(", ")), .nextStep = reason},
                            Text::tr("warning"), m_language);
        if (std::ranges::any_of(advice->findings,
                                [this](const Finding& finding) { return finding.severity >= *m_failOn; }))
            return CheckFailed;
        BlindSpots spots = blindSpotsOf(context.profile());
        allow(spots, m_allowed);
        if (blocksPass(spots))
            throw Error(unseenError(
                spots,
                Text::sentences({Text::tr("No finding is that severe, but the checks could not see all the data."),
                                 describeBlindSpots(spots)})));
        if (checkedNothing(*advice))
            throw Error("nothing-checked", context.profile().path, Text::tr("No check could run."), {});
        return Done;
    }

    std::optional<Severity> m_failOn;
    AllowedSpots m_allowed;
};

} // namespace

std::unique_ptr<Command> adviseCommand(Language language) {
    return std::make_unique<AdviseCommand>(language);
}

} // namespace npulens

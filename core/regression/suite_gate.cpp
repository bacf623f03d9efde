#include "core/regression/suite_gate.h"

#include <QFileInfo>

namespace npulens {

QString CaseOutcome::statusName() const {
    return status == Status::Pass ? "pass" : status == Status::Fail ? "fail" : "missing";
}

Text CaseOutcome::label() const {
    const std::array names{Text::tr("pass"), Text::tr("fail"), Text::tr("missing baseline"), Text::tr("missing")};
    const Text& name = names[static_cast<std::size_t>(status)];
    const Text withRatio = ratio ? Text::tr("%1 %2").arg(name).arg(QString::number(*ratio, 'f', 3)) : name;
    return isPartial(diagnostics) && ratio ? Text::tr("%1 (%2)").arg(withRatio).arg(Text::tr("partial data"))
                                           : withRatio;
}

QString pathOfCase(const QString& folder, const SuiteCase& each) {
    return folder + '/' + each.backend + '/' + each.name;
}

CaseOutcome gateCase(const SuiteCase& each, const std::array<QString, 2>& folders, const LoadOptions& load,
                     const Filter& filter, const GateOptions& options, const AdviceSettings& settings,
                     LoadProgress& progress) {
    const std::array paths{pathOfCase(folders[0], each), pathOfCase(folders[1], each)};
    for (const std::size_t side : {1, 0})
        if (!QFileInfo::exists(paths[side]))
            return {side == 0 ? CaseOutcome::Status::NoBaseline : CaseOutcome::Status::NoCandidate, std::nullopt,
                    Text::tr("There is no %1.").arg(paths[side])};
    try {
        const Dataset baseline(loadProfile(paths[0], load, progress), settings.rules.libraries);
        const Dataset candidate(loadProfile(paths[1], load, progress), settings.rules.libraries);
        const std::array sides{Side{baseline, filter}, Side{candidate, filter}};
        const GateResult result = gate(&sides, options, settings);
        return {result.passed() ? CaseOutcome::Status::Pass : CaseOutcome::Status::Fail, result.ratio,
                gateVerdict(result), result.diagnostics};
    } catch (const Error& error) {
        return {CaseOutcome::Status::Fail,
                std::nullopt,
                Text::tr("%1: %2").arg(error.diagnostic().place()).arg(error.diagnostic().cause),
                {error.diagnostic()}};
    }
}

} // namespace npulens

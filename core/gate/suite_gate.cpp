#include "core/gate/suite_gate.h"

#include "core/advisor/rules/under_rules.h"

#include <QFileInfo>

namespace npulens {

QString CaseOutcome::statusName() const {
    return status == Status::Pass     ? "pass"
           : status == Status::Fail   ? "fail"
           : status == Status::Unseen ? "unseen"
                                      : "missing";
}

Text CaseOutcome::label() const {
    const std::array names{Text::tr("pass"), Text::tr("fail"), Text::tr("missing baseline"), Text::tr("missing"),
                           Text::tr("not fully checked")};
    const Text& name = names[static_cast<std::size_t>(status)];
    const Text withRatio = ratio ? Text::tr("%1 %2").arg(name).arg(QString::number(*ratio, 'f', 3)) : name;
    return isPartial(diagnostics) && ratio ? Text::tr("%1 (%2)").arg(withRatio).arg(Text::tr("partial data"))
                                           : withRatio;
}

void addOutcome(const SuiteCase& each, const CaseOutcome& outcome, GateResult& suite) {
    suite.checks.push_back({each.backend, each.name, outcome.ratio, std::nullopt, !outcome.fails(),
                            outcome.fails() || outcome.status == CaseOutcome::Status::Pass, outcome.detail});
    for (BlindSpot spot : outcome.blindSpots) {
        spot.reason = Text::tr("%1: %2").arg(each.backend + '/' + each.name).arg(spot.reason);
        suite.blindSpots.push_back(spot);
    }
    std::ranges::copy_if(outcome.diagnostics, std::back_inserter(suite.diagnostics),
                         [](const Diagnostic& about) { return about.level != Diagnostic::Level::Note; });
}

QString pathOfCase(const QString& folder, const SuiteCase& each) {
    return folder + '/' + each.backend + '/' + each.name;
}

CaseOutcome gateCase(const SuiteCase& each, const std::array<QString, 2>& folders, const LoadOptions& load,
                     const Filter& filter, const GateOptions& options, const AdviceSettings& settings,
                     Progress& progress) {
    const std::array paths{pathOfCase(folders[0], each), pathOfCase(folders[1], each)};
    if (!QFileInfo::exists(paths[1]))
        return {CaseOutcome::Status::NoCandidate, std::nullopt, Text::tr("There is no %1.").arg(paths[1])};
    if (!QFileInfo::exists(paths[0])) {
        BlindSpots spots{{BlindSpot::MissingBaseline, Text::tr("There is no baseline.")}};
        allow(spots, options.allowed);
        return {CaseOutcome::Status::NoBaseline, std::nullopt, Text::tr("There is no %1.").arg(paths[0]), {}, spots};
    }
    try {
        const LoadOptions named = underRules(load, settings.rules);
        const Dataset baseline(loadProfile(paths[0], named, progress), settings.rules.libraries);
        const Dataset candidate(loadProfile(paths[1], named, progress), settings.rules.libraries);
        const std::array sides{Side{baseline, filter}, Side{candidate, filter}};
        const GateResult result = gate(&sides, options, settings);
        return {result.passed()                                ? CaseOutcome::Status::Pass
                : result.failed() || !result.checkedAnything() ? CaseOutcome::Status::Fail
                                                               : CaseOutcome::Status::Unseen,
                result.ratio, gateVerdict(result), result.diagnostics, result.blindSpots};
    } catch (const Error& error) {
        return {CaseOutcome::Status::Fail,
                std::nullopt,
                Text::tr("%1: %2").arg(error.diagnostic().place()).arg(error.diagnostic().cause),
                {error.diagnostic()}};
    }
}

} // namespace npulens

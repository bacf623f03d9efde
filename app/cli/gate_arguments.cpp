#include "app/cli/gate_arguments.h"

#include "app/cli/junit_file.h"
#include "core/render/junit.h"
#include <QFileInfo>
#include <cmath>

namespace npulens {

void GateArguments::declare(const Options& options) {
    options.value("--standard", "NAME|FILE",
                  Text::tr("operator (the default), model, or a file that changes some values"),
                  [this](const QString& name) { m_standard = name; });
    options.value("--device", "NAME", Text::tr("The device whose speed limits apply"),
                  [this](const QString& name) { m_device = name; });
    options.value("--speed", "CASE,MEAN",
                  Text::tr("The minimum ratio for each case and for their mean, overriding the standard"),
                  [this](const QString& text) {
                      const QStringList parts = text.split(',');
                      m_speed = {parts[0].toDouble(), parts.value(1).toDouble()};
                      if (parts.size() != 2 || !(m_speed->eachCase > 0 && m_speed->mean > 0) ||
                          !std::isfinite(m_speed->eachCase + m_speed->mean))
                          rejectValue("--speed", text, Text::literal("0.98,0.95"));
                  });
    options.value("--junit", "FILE", Text::tr("Also write JUnit XML"), [this](const QString& path) { m_junit = path; });
    declareAllow(options, m_allowed);
}

GateOptions GateArguments::begin(Output& output, const QStringList& named, Language language) const {
    output.prepare(builtInStandards.contains(m_standard) ? named : named + QStringList{m_standard});
    output.checkBeside(m_junit);
    // Should the program be killed, this is what stays.
    if (QFileInfo::exists(m_junit))
        replaceJunitByError(m_junit, {.cause = Text::tr("The gate did not finish.")}, language);
    GateOptions options{loadStandard(m_standard), m_device, {}, m_allowed};
    if (m_speed && options.standard.isWeighted)
        throw UsageError("wrong-usage", {}, Text::tr("--speed does not apply to a weighted standard."), {});
    if (m_speed)
        options.standard.custom = m_speed;
    return options;
}

ExitStatus GateArguments::conclude(const GateResult& result, const Output& output, Language language,
                                   bool failuresCount) const {
    if (!m_junit.isEmpty())
        output.writeBeside(m_junit, gateJunit(result, language));
    if ((result.failed() && failuresCount) || result.passed())
        return result.passed() ? Done : CheckFailed;
    printDiagnostic(result.checkedAnything()
                        ? unseenError(result.blindSpots, gateVerdict(result))
                        : Diagnostic{.code = "nothing-checked",
                                     .cause = gateVerdict(result),
                                     .nextStep = Text::tr("Check that both sides hold the same kind of capture.")},
                    Text::tr("error"), language);
    return BadInputOrOutput;
}

void declareAllow(const Options& options, AllowedSpots& allowed) {
    options.repeatable("--allow", "GAPS", Text::tr("Pass despite these blind spots: %1").arg(blindSpotNames.join(',')),
                       [&allowed](const QString& text) {
                           for (const QString& name : text.toLower().split(',')) {
                               if (!blindSpotNames.contains(name.trimmed()))
                                   rejectValue("--allow", name, Text::literal(blindSpotNames.join(", ")));
                               allowed.insert(static_cast<BlindSpot::Kind>(blindSpotNames.indexOf(name.trimmed())));
                           }
                       });
}

} // namespace npulens

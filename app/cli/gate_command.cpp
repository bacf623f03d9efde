#include "app/cli/command.h"

#include "app/cli/gate_arguments.h"
#include "app/cli/profiles.h"

namespace npulens {
namespace {

class GateCommand : public Command {
public:
    explicit GateCommand(Language language)
        : Command(language, "gate", Text::tr("Pass or fail a candidate against a baseline"),
                  {"./before ./after --standard model --junit gate.xml"}) {}

    ExitStatus run() override {
        const QStringList paths = m_sides.paths();
        GateOptions options = m_gate.begin(
            m_output, paths + m_open.rules + QStringList{m_outputs.folders[0], m_outputs.folders[1]}, m_language);
        options.outputs = m_outputs;
        options.tokens = m_tokens;
        // Personal rules never change a gate.
        const AdviceSettings settings{loadRules(m_open.rules, m_open.skippedRules), m_open.cannVersion};
        const bool hasProfiles = !paths[0].isEmpty() || m_outputs.folders[0].isEmpty();
        if (hasProfiles && paths[1].isEmpty())
            lack(paths[0].isEmpty() ? "BASELINE" : "CANDIDATE");
        const auto sides = hasProfiles ? std::optional(m_sides.open(m_open, Reading::ChosenRanks, settings, m_language))
                                       : std::nullopt;
        if (sides)
            m_output.protect(m_sides.files());
        const GateResult result = gate(sides ? &*sides : nullptr, options, settings);
        printDiagnostics(result.diagnostics, m_language);
        m_output.write(gateResult(result));
        // A failure of an older capture says nothing about the newest.
        const bool isStale = std::ranges::any_of(result.blindSpots, [](const BlindSpot& spot) {
            return spot.kind == BlindSpot::Unparsed && !spot.isAllowed;
        });
        return m_gate.conclude(result, m_output, m_language, !isStale);
    }

private:
    void declare(const Options& options) override {
        m_output.declareFile(options);
        m_output.declareFormat(options);
        m_output.declareTable(options);
        m_sides.declare(options, false);
        options.openOptions(m_open);
        m_output.declareTop(options);
        m_gate.declare(options);
        declareTokens(options, m_tokens);
        options.pair("--outputs", "DIR", Text::tr("The baseline's and the candidate's folders of .npy and .npz files"),
                     [this](const QString& first, const QString& second) {
                         m_outputs.folders = {first, second};
                     });
        static const QStringList dtypes{"bfloat16", "hfloat32", "float16", "float32", "float64"};
        options.choice("--dtype", dtypes, Text::tr("The dtype in which the floating-point outputs were computed"),
                       [this](int index) { m_outputs.dtype = dtypes[index]; });
        options.choice("--op-kind", {"compute", "move"},
                       Text::tr("The kind of operator; with move, outputs must be exactly equal"),
                       [this](int index) { m_outputs.onlyMoves = index == 1; });
    }

    SideArguments m_sides;
    GateArguments m_gate;
    OutputOptions m_outputs;
    GivenTokens m_tokens;
};

} // namespace

std::unique_ptr<Command> gateCommand(Language language) {
    return std::make_unique<GateCommand>(language);
}

} // namespace npulens

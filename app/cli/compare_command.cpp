#include "app/cli/analysis_command.h"

#include "core/compare/compare.h"

namespace npulens {
namespace {

class CompareCommand : public Command {
public:
    explicit CompareCommand(Language language)
        : Command(language, "compare", Text::tr("Show what changed between two profiles"),
                  {"./before ./after --by type,shape", "./profile ./profile --baseline-rank 0 --candidate-rank 3"}) {}

    ExitStatus run() override {
        m_output.prepare(m_sides.paths() + m_open.rules);
        const AdviceSettings settings{loadRules(withUserRules(m_open.rules), m_open.skippedRules), m_open.cannVersion};
        const std::array<Side, 2> sides = m_sides.open(m_open, Reading::AllRanks, settings, m_language);
        m_output.protect(m_sides.files());
        const Result result = comparisonResult(
            sides, compare(sides, m_arguments.keys("by", {GroupKey::Type}), settings, &progress(), m_tokens),
            m_output.format() == Format::Html);
        printDiagnostics(result.diagnostics, m_language);
        m_output.write(result);
        return Done;
    }

private:
    void declare(const Options& options) override {
        m_output.declareFile(options);
        m_output.declareFormat(options);
        m_output.declareTable(options);
        m_sides.declare(options, true);
        options.openOptions(m_open);
        m_output.declareTop(options);
        declareParameter(options, keysParameter(), m_arguments);
        declareTokens(options, m_tokens);
    }

    SideArguments m_sides;
    Arguments m_arguments;
    GivenTokens m_tokens;
};

} // namespace

std::unique_ptr<Command> compareCommand(Language language) {
    return std::make_unique<CompareCommand>(language);
}

} // namespace npulens

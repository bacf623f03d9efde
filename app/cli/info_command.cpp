#include "app/cli/analysis_command.h"

#include "core/catalog/catalog.h"
#include "core/render/answer_markdown.h"
#include "core/workflows/answer/make_answer.h"

namespace npulens {
namespace {

class InfoCommand : public AnalysisCommand {
public:
    explicit InfoCommand(Language language) : AnalysisCommand(language, analysisCalled("info")) {}

    ExitStatus run() override {
        if (!m_onlySummary)
            return AnalysisCommand::run();
        if (!m_output.table().isEmpty() ||
            (m_output.format() != Format::Table && m_output.format() != Format::Markdown))
            throw UsageError("wrong-usage", {}, Text::tr("--summary writes only Markdown."),
                             Text::tr("Leave out --table and --format, and name the file .md or .txt."));
        const QString summary = answerAsMarkdown(*makeAnswer(open(Reading::AllRanks)), m_language, m_output.mask());
        m_output.write([&summary](const Sink& sink) { sink(summary.toUtf8()); });
        return Done;
    }

private:
    void declare(const Options& options) override {
        AnalysisCommand::declare(options);
        options.flag("--summary", Text::tr("Only a few lines of Markdown, for a ticket or a chat"),
                     [this] { m_onlySummary = true; });
    }

    /// The answer needs the checks and the replay, so an output that would not show it does not wait for it.
    void complete(const Context& context, Result& result) override {
        const auto isChosen = [this](const Listing* listing) { return listing->name == m_output.table().toLower(); };
        const bool showsAnswer = m_output.table().isEmpty()
                                     ? m_output.format() != Format::Csv && m_output.format() != Format::Xlsx
                                     : std::ranges::none_of(result.listings(), isChosen);
        if (showsAnswer)
            putAnswerFirst(result, makeAnswer(context));
    }

    bool m_onlySummary = false;
};

} // namespace

std::unique_ptr<Command> infoCommand(Language language) {
    return std::make_unique<InfoCommand>(language);
}

} // namespace npulens

#include "app/cli/profile_command.h"

namespace npulens {
namespace {

class ReportCommand : public ProfileCommand {
public:
    explicit ReportCommand(Language language)
        : ProfileCommand(language, "report", Text::tr("Write one HTML file or, to FILE.xlsx, a workbook"),
                         {"./profile -o report.html", "./profile -o report.xlsx --lang zh"}, reportFormats) {}

    ExitStatus run() override {
        Context context = open(Reading::AllRanks);
        context.purpose = m_output.format() == Format::Xlsx ? Purpose::Workbook : Purpose::Report;
        const SourceLocator sources(context.profile(), m_sourceFolders);
        m_output.write(runReport(context, m_includesSource), m_includesSource ? &sources : nullptr);
        return Done;
    }

private:
    void declare(const Options& options) override {
        options.profile("PATH", m_open);
        m_output.declareFile(options, true);
        m_output.declareFormat(options);
        options.openOptions(m_open);
        options.flag("--include-source", Text::tr("Include the lines of your Python files around each place"),
                     [this] { m_includesSource = true; });
        options.repeatable("--source-root", "DIR", Text::tr("Where to look for Python files from another machine"),
                           [this](const QString& folder) { m_sourceFolders << folder; });
    }

    bool m_includesSource = false;
    QStringList m_sourceFolders;
};

} // namespace

std::unique_ptr<Command> reportCommand(Language language) {
    return std::make_unique<ReportCommand>(language);
}

} // namespace npulens

#include "app/cli/analysis_command.h"

#include "core/catalog/catalog.h"
#include "core/render/vendor/cluster_output.h"
#include "core/result/advice_result.h"
#include <QFileInfo>

namespace npulens {
namespace {

/// The analysis or, with a folder, the files that the vendor's tools read.
class ClusterCommand : public AnalysisCommand {
public:
    explicit ClusterCommand(Language language) : AnalysisCommand(language, analysisCalled("cluster")) {}

    ExitStatus run() override {
        // A folder's name may have a dot too, so only the endings of documents make it a file.
        static const QStringList documents{"txt", "log", "pdf", "png", "jpg", "xls", "doc", "docx", "tsv", "xml"};
        const QFileInfo target(m_target.value_or(QString()));
        const bool isFile =
            formatOfEnding(target.filePath()) || documents.contains(target.suffix(), Qt::CaseInsensitive);
        if (m_target && (!isFile || target.isDir()))
            return writeVendorFiles(*m_target);
        m_output.setPath(m_target.value_or(QString()));
        if (m_hasVendorOptions)
            lack("-o DIR");
        return AnalysisCommand::run();
    }

private:
    void declare(const Options& options) override {
        options.profile("PATH,-d,--profiling_path", m_open);
        options.value("-o,--output,--output_path", "DIR|FILE",
                      Text::tr("The folder for cluster_analysis_output, or a file such as tables.xlsx"),
                      [this](const QString& path) { m_target = path; });
        options.choice("-m,--mode", {"all", "communication_time", "communication_matrix"},
                       Text::tr("What to write besides groups and step times"), [this](int index) {
                           m_mode = static_cast<vendor::Mode>(index);
                           m_hasVendorOptions = true;
                       });
        options.choice("--write", {"text", "db", "both"}, Text::tr("By default as the input"), [this](int index) {
            m_form = static_cast<vendor::Form>(index);
            m_hasVendorOptions = true;
        });
        options.flag("--force", Text::tr("Replace a summary even if it is of more ranks or of another job"),
                     [this] { m_force = true; });
        options.flag("--data_simplification", Text::tr("Accepted for msprof-analyze's scripts; changes nothing"),
                     [] {});
        m_output.declareFormat(options);
        m_output.declareTable(options);
        options.openOptions(m_open);
    }

    ExitStatus writeVendorFiles(const QString& folder) {
        if (!m_open.steps.empty() || !m_open.load.trace.stepMarker.isEmpty())
            throw UsageError("wrong-usage", {},
                             Text::tr("The cluster output always holds all of the profiler's steps."), {});
        if (m_output.choosesTable())
            lack("-o FILE");
        m_open.load.forClusterOutput = true;
        const Context context = open(Reading::ChosenRanks);
        const Profile& profile = context.profile();
        Result result = adviceResult(context.data, std::make_shared<const Advice>(clusterVerdict(*context.advice())));
        const QStringList files =
            vendor::writeClusterOutput(profile, folder, m_mode, m_form.value_or(vendor::formOfInput(profile)), m_force);
        for (const QString& file : files)
            announceFile(file, m_language);
        result.diagnostics = profile.diagnostics;
        result.warning = partialWarning(profile.diagnostics);
        result.json = [verdict = result.json, files] {
            Value::Record record = verdict();
            record["files"] = files;
            return record;
        };
        m_output.write(result);
        return Done;
    }

    std::optional<QString> m_target;
    vendor::Mode m_mode = vendor::Mode::All;
    std::optional<vendor::Form> m_form;
    bool m_hasVendorOptions = false;
    bool m_force = false;
};

} // namespace

std::unique_ptr<Command> clusterCommand(Language language) {
    return std::make_unique<ClusterCommand>(language);
}

} // namespace npulens

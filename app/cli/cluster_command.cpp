#include "app/cli/analysis_command.h"

#include "app/cli/recipes.h"
#include "core/base/parallel.h"
#include "core/catalog/catalog.h"
#include "core/import/discover/discovery.h"
#include "core/render/vendor/cluster_output.h"
#include "core/render/vendor/rank_output.h"
#include "core/result/advice_result.h"

namespace npulens {
namespace {

/// The analysis or, with a folder, the files that the vendor's tools read.
class ClusterCommand : public AnalysisCommand {
public:
    explicit ClusterCommand(Language language) : AnalysisCommand(language, analysisCalled("cluster")) {}

    ExitStatus run() override {
        if (m_target && namesFolder(*m_target))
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
        options.value("-m,--mode", "MODE",
                      Text::tr("all, communication_time, communication_matrix, or a recipe of msprof-analyze, such as "
                               "slow_rank or pp_chart"),
                      [this](const QString& name) {
                          m_mode = name.toLower();
                          if (!clusterModeNames().contains(m_mode))
                              rejectValue("-m,--mode", name, Text::literal(clusterModeNames().join(", ")));
                          m_hasVendorOptions = true;
                      });
        options.choice("--write", {"text", "db", "both"}, Text::tr("By default the same as the input"),
                       [this](int index) {
                           m_form = static_cast<vendor::Form>(index);
                           m_hasVendorOptions = true;
                       });
        options.flag("--force", Text::tr("Replace an existing summary even if it covers more ranks or another job"),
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
                             Text::tr("The cluster output always includes every step that the profiler recorded."), {});
        if (m_output.choosesTable())
            lack("-o FILE");
        const qsizetype ofRanks = rankCopyFolderNames.indexOf(m_mode);
        m_open.load.forClusterOutput = ofRanks < 0;
        const Context context = open(Reading::ChosenRanks);
        const Profile& profile = context.profile();
        vendor::RankOutput output =
            ofRanks < 0 ? writeSummary(context, folder)
                        : vendor::writeRankOutput(profile, folder, static_cast<vendor::RankRecipe>(ofRanks),
                                                  m_form != vendor::Form::Text, m_force);
        Result& result = output.result;
        for (const QString& file : std::as_const(output.files))
            announceFile(file, m_language);
        result.diagnostics = profile.diagnostics;
        result.warning = partialWarning(profile.diagnostics);
        result.json = [verdict = result.json, tables = result.tables(), files = output.files] {
            Value::Record record = verdict ? verdict() : Value::Record{{"tables", tables}};
            record["files"] = files;
            return record;
        };
        m_output.write(result);
        return Done;
    }

    vendor::RankOutput writeSummary(const Context& context, const QString& folder) const {
        const vendor::Mode mode = m_mode.startsWith("communication_time")     ? vendor::Mode::Times
                                  : m_mode.startsWith("communication_matrix") ? vendor::Mode::Matrix
                                  : m_mode == "communication_group_map"       ? vendor::Mode::Groups
                                                                              : vendor::Mode::All;
        // Recipes write a database, whatever the input.
        const bool isRecipe = m_mode.count('_') > 1;
        const vendor::Form usual = isRecipe ? vendor::Form::Database : vendor::formOfInput(context.profile());
        vendor::RankOutput output;
        runTogether({[&] {
                         output.files = vendor::writeClusterOutput(context.profile(), folder, mode,
                                                                   m_form.value_or(usual), m_force);
                     },
                     [&] {
                         output.result = adviceResult(
                             context.data, std::make_shared<const Advice>(clusterVerdict(*context.advice())));
                     }});
        return output;
    }

    std::optional<QString> m_target;
    QString m_mode;
    std::optional<vendor::Form> m_form;
    bool m_hasVendorOptions = false;
    bool m_force = false;
};

} // namespace

std::unique_ptr<Command> clusterCommand(Language language) {
    return std::make_unique<ClusterCommand>(language);
}

} // namespace npulens

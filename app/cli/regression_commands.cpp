#include "app/cli/regression_commands.h"

#include "app/cli/junit_file.h"
#include "app/cli/output.h"
#include "core/compare/compare.h"
#include "core/gate/suite_gate.h"
#include "core/render/json_results.h"
#include "core/render/table_writers.h"
#include "core/workflows/export.h"

#include <QDir>
#include <QFileInfo>

namespace npulens {
namespace {

class RegressionJob {
public:
    explicit RegressionJob(const Request& request)
        : m_request(request), m_own(request.regression), m_language(request.language), m_format(formatOf(request)),
          // Personal rules never change a gate.
          m_settings{
              loadRules(request.command == Command::Compare ? withUserRules(request.open.rules) : request.open.rules),
              request.open.cannVersion},
          m_inputs{m_own.suite, m_own.standard} {}

    ExitStatus compareProfiles() {
        const std::array sides{open(0), open(1)};
        const Comparison comparison = compare(sides, m_request.keys, m_settings);
        write(comparisonDocument(sides, comparison), comparisonTable(comparison),
              comparisonJson(comparison, m_language), comparison.diagnostics);
        return Done;
    }

    ExitStatus gateProfiles() {
        const GateOptions options = gateOptions();
        const bool hasProfiles = !m_own.sides[0].path.isEmpty() || m_own.outputs.folders[0].isEmpty();
        if (hasProfiles && m_own.sides[1].path.isEmpty())
            lack(m_own.sides[0].path.isEmpty() ? "BASELINE" : "CANDIDATE");
        const auto sides = hasProfiles ? std::optional(std::array{open(0), open(1)}) : std::nullopt;
        const GateResult result = gate(sides ? &*sides : nullptr, options, m_settings);
        write(gateDocument(result), gateTable(result), gateJson(result, m_language), result.diagnostics);
        return conclude(result);
    }

    ExitStatus list() {
        const Table table = caseTable(loadSuite(m_own.suite).select(m_own.backend, m_own.tp));
        writeTable(table, {{"cases", toJson(table, m_language)}});
        return Done;
    }

    ExitStatus plan() {
        const QString variable = m_own.isCuda ? "CUDA_VISIBLE_DEVICES" : "ASCEND_RT_VISIBLE_DEVICES";
        if (m_own.worker) {
            const QString devices = devicesOfWorker(*m_own.worker, std::max<std::int64_t>(m_own.tp, 1));
            if (m_own.devices > 0 && devices.section(',', -1).toLongLong() >= m_own.devices)
                throw UsageError("wrong-usage", {},
                                 Text::tr("%1 would get the devices %2, but there are %3.")
                                     .arg(*m_own.worker)
                                     .arg(devices)
                                     .arg(m_own.devices),
                                 {});
            const QString line = devices.isEmpty() ? QString() : variable + '=' + devices;
            writeResult(m_request,
                        m_format == Format::Json
                            ? jsonDocument({{"devices", devices}, {"environment", line}}, {}, m_language)
                        : line.isEmpty() ? QByteArray()
                                         : line.toUtf8() + '\n',
                        m_inputs);
            return Done;
        }
        if (m_own.suite.isEmpty() || m_own.devices == 0)
            lack(m_own.suite.isEmpty() ? "FILE" : "--devices");
        const Table table = planTable(loadSuite(m_own.suite).select(m_own.backend, m_own.tp), m_own.devices, variable);
        writeTable(table, {{"cases", toJson(table, m_language)}});
        return Done;
    }

    ExitStatus table() {
        const Suite suite = loadSuite(m_own.suite);
        std::vector<SuiteCase> cases = suite.cases;
        cases.insert(cases.end(), suite.merged.begin(), suite.merged.end());
        const Table grid = suiteGrid(suite, cases, columnsOf(suite),
                                     [](std::optional<std::size_t> index) { return QString(index ? "Y" : "N"); });
        // This table is made for documents.
        m_format = m_format == Format::Table && !m_request.format ? Format::Markdown : m_format;
        writeTable(grid, {{"models", toJson(grid, m_language)}});
        return Done;
    }

    ExitStatus gateSuite() {
        const Suite suite = loadSuite(m_own.suite);
        const GateOptions options = gateOptions();
        const std::array folders{m_own.sides[0].path, m_own.sides[1].path};
        for (const QString& folder : folders)
            if (!QFileInfo(folder).isDir())
                throw Error("missing-path", folder, Text::tr("There is no such file or folder."), {});
        std::vector<SuiteCase> cases = suite.select(
            m_own.backend == "merged" || !m_own.backends.contains("merged") ? m_own.backend : "merged", m_own.tp);
        const QStringList columns = m_own.backend.isEmpty() ? columnsOf(suite, &cases) : QStringList{m_own.backend};
        std::erase_if(cases, [&columns](const SuiteCase& each) { return !columns.contains(each.backend); });

        GateResult all{options.standard.name};
        std::vector<Text> labels;
        QJsonArray rows = toJson(caseTable(cases), m_language);
        for (const SuiteCase& each : cases) {
            const CaseOutcome outcome = [&] {
                progress().restart();
                const ProgressBar bar(progress(), m_language);
                return gateCase(each, folders, m_request.open.load, {.steps = m_request.open.steps}, options,
                                m_settings, progress());
            }();
            QJsonObject row = rows[std::ssize(labels)].toObject();
            row.insert("status", outcome.statusName());
            row.insert("ratio", outcome.ratio ? QJsonValue(*outcome.ratio) : QJsonValue());
            row.insert("detail", outcome.detail.in(m_language));
            rows[std::ssize(labels)] = row;
            labels.push_back(outcome.label());
            addOutcome(each, outcome, all);
        }
        Table grid = suiteGrid(suite, cases, columns, [&labels](std::optional<std::size_t> index) {
            return index ? Cell(labels[*index]) : Cell();
        });
        std::erase_if(grid.rows, [](const std::vector<Cell>& row) {
            return std::ranges::none_of(row, [](const Cell& cell) { return std::holds_alternative<Text>(cell); });
        });
        write({Text::tr("Gate"), {gateVerdict(all)}, {{grid.title, {}, {grid}}}}, grid,
              {{"passed", all.passed()}, {"cases", rows}, {"unseen", blindSpotJson(all.blindSpots, m_language)}},
              all.diagnostics);
        return conclude(all);
    }

private:
    /// A side's own ranks, steps and run win over those given for both.
    Side open(std::size_t side) {
        const OpenArguments& own = m_own.sides[side];
        LoadOptions load = m_request.open.load;
        load.ranks = own.load.ranks.empty() ? load.ranks : own.load.ranks;
        load.run = own.load.run.isEmpty() ? load.run : own.load.run;
        const Dataset& data =
            m_data[side].emplace(loadShowingProgress(own.path, load, m_language), m_settings.rules.libraries);
        const Filter filter{load.ranks, own.steps.empty() ? m_request.open.steps : own.steps};
        requireSteps(data.profile(), filter.steps);
        m_inputs += data.profile().files();
        return {data, filter};
    }

    GateOptions gateOptions() const {
        GateOptions options{loadStandard(m_own.standard), m_own.device, m_own.outputs, m_request.allowed};
        if (m_own.speed && options.standard.isWeighted)
            throw UsageError("wrong-usage", {}, Text::tr("--speed does not apply to a weighted standard."), {});
        if (m_own.speed)
            options.standard.custom = m_own.speed;
        return options;
    }

    /// With `cases`, a column for each of their backends too, so that none goes ungated.
    QStringList columnsOf(const Suite& suite, const std::vector<SuiteCase>* cases = nullptr) const {
        for (const QString& backend : m_own.backends)
            suite.requireBackend(backend);
        QStringList columns = m_own.backends.isEmpty() ? suite.columns : m_own.backends;
        if (cases != nullptr && m_own.backends.isEmpty())
            for (const SuiteCase& each : *cases)
                columns << each.backend;
        columns.removeDuplicates();
        return columns;
    }

    void writeContent(const QByteArray& content) const {
        if (const QString folder = QFileInfo(m_request.output).absolutePath();
            !m_own.suite.isEmpty() && !m_request.output.isEmpty() && !QDir().mkpath(folder))
            throw Error("unwritable-output", folder, Text::tr("The folder cannot be made."), {});
        writeResult(m_request, content, m_inputs);
    }

    void write(const Document& document, const Table& table, const QJsonObject& json,
               const Diagnostics& diagnostics) const {
        printDiagnostics(diagnostics, m_language);
        Document shown = document;
        // They are on standard error already.
        if (m_format == Format::Table && m_own.suite.isEmpty())
            shown.sections.pop_back();
        writeContent(m_format == Format::Json  ? jsonDocument(json, diagnostics, m_language)
                     : m_format == Format::Csv ? spreadsheet(m_request, table)
                                               : rendered(m_request, shown));
    }

    void writeTable(const Table& table, const QJsonObject& json) const {
        if (m_format == Format::Table || m_format == Format::Markdown)
            writeContent((m_format == Format::Table ? toPlainText(table, m_language)
                                                    : toMarkdown(table, m_language, maskOf(m_request)))
                             .toUtf8());
        else
            write({Text::literal(QFileInfo(m_own.suite).fileName()), {}, {{table.title, {}, {table}}}}, table, json,
                  {});
    }

    ExitStatus conclude(const GateResult& result) const {
        if (!m_own.junit.isEmpty()) {
            exportFile(m_own.junit, gateJunit(result, m_language), m_inputs);
            announceFile(m_own.junit, m_language);
        }
        // A failure of an older capture says nothing about the newest.
        const bool isStale = std::ranges::any_of(result.blindSpots, [this](const BlindSpot& spot) {
            return spot.kind == BlindSpot::Unparsed && !spot.isAllowed && m_request.command == Command::Gate;
        });
        if ((result.failed() && !isStale) || result.passed())
            return result.passed() ? Done : CheckFailed;
        printDiagnostic(result.checkedAnything()
                            ? unseenError(result.blindSpots, gateVerdict(result))
                            : Diagnostic{.code = "nothing-checked",
                                         .cause = gateVerdict(result),
                                         .nextStep = Text::tr("Check that both sides hold the same kind of capture.")},
                        Text::tr("error"), m_language);
        return BadInputOrOutput;
    }

    const Request& m_request;
    const RegressionRequest& m_own;
    Language m_language;
    Format m_format;
    AdviceSettings m_settings;
    QStringList m_inputs;
    std::array<std::optional<Dataset>, 2> m_data;
};

} // namespace

ExitStatus runRegression(const Request& request) {
    // Should the program be killed, this is what stays.
    if (QFileInfo::exists(request.regression.junit))
        replaceJunitByError(request.regression.junit, {.cause = Text::tr("The gate did not finish.")},
                            request.language);
    static const std::map<Command, ExitStatus (RegressionJob::*)()> jobs{
        {Command::Compare, &RegressionJob::compareProfiles}, {Command::Gate, &RegressionJob::gateProfiles},
        {Command::SuiteList, &RegressionJob::list},          {Command::SuitePlan, &RegressionJob::plan},
        {Command::SuiteTable, &RegressionJob::table},        {Command::SuiteGate, &RegressionJob::gateSuite}};
    return (RegressionJob(request).*jobs.at(request.command))();
}

} // namespace npulens

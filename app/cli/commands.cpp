#include "app/cli/commands.h"

#include "app/cli/output.h"
#include "core/base/format.h"
#include "core/import/assemble/timeline_loader.h"
#include "core/query/kernel_details.h"
#include "core/render/flame_writers.h"
#include "core/render/html_report.h"
#include "core/render/json_results.h"
#include "core/render/table_writers.h"
#include "core/render/text_document.h"
#include "core/render/workbook_report.h"
#include "core/result/operator_tables.h"

#include <QJsonArray>

namespace npulens {
namespace {

/// One command on one loaded profile.
class Job {
public:
    Job(const Request& request, const AdviceSettings& settings, ProfilePtr profile)
        : m_request(request), m_settings(settings),
          m_data(std::move(profile), settings.rules.libraries), m_filter{request.open.load.ranks, request.open.steps,
                                                                         request.cores, request.search},
          m_format(formatOf(request)), m_language(request.language), m_mask(maskOf(request)),
          m_text(m_format == Format::Markdown ? TextDocument::Style::Markdown : TextDocument::Style::Plain, m_language,
                 m_mask) {
        m_text.paragraph(partialWarning(m_data.profile().diagnostics));
    }

    ExitStatus run() {
        requireSteps(m_data.profile(), m_filter.steps);
        if (m_request.command == Command::Info || m_request.command == Command::Ops) {
            write(m_request.command == Command::Info ? info() : operators());
            return Done;
        }

        if (m_request.command == Command::Flame) {
            write(flame());
            return Done;
        }
        const Advice advice = advise(m_data, m_filter, m_settings);
        if (m_request.command == Command::Cluster) {
            write(cluster(clusterVerdict(advice)));
            return Done;
        }
        write(m_request.command == Command::Advise ? findings(advice) : report(advice));
        if (!m_request.failOn)
            return Done;
        for (const auto& [reason, ids] : notRunByReason(advice, m_language))
            printDiagnostic({.cause = Text::tr("%1 could not run.").arg(ids.join(", ")), .nextStep = reason},
                            Text::tr("warning"), m_language);
        const auto fails = [this](const Finding& finding) { return finding.severity >= *m_request.failOn; };
        if (std::ranges::any_of(advice.findings, fails))
            return CheckFailed;
        BlindSpots spots = blindSpotsOf(m_data.profile());
        allow(spots, m_request.allowed);
        if (blocksPass(spots))
            throw Error(unseenError(
                spots,
                Text::sentences(
                    {Text::tr("No finding is that severe, but the answer may lie in what the checks could not see."),
                     describeBlindSpots(spots)})));
        if (advice.findings.empty() && advice.passed.empty())
            throw Error("nothing-checked", m_data.profile().path, Text::tr("No check could run."), {});
        return Done;
    }

private:
    void write(const QByteArray& content) const { writeResult(m_request, content, m_data.profile().files()); }

    QByteArray json(const QJsonObject& result) const {
        return jsonDocument(result, m_data.profile().diagnostics, m_language);
    }

    QByteArray info() {
        const Overview overview = makeOverview(m_data, m_filter);
        if (m_format == Format::Json)
            return json(overviewJson(m_data, overview, m_language));
        if (m_format == Format::Csv)
            return spreadsheet(m_request, overview.ranks);
        m_text.heading(profileTitle(m_data.profile()), 1);
        for (const Table* table :
             {&overview.facts, &overview.ranks, &overview.steps, &overview.breakdown, &overview.cores}) {
            if (!table->rows.empty()) {
                m_text.heading(table->title, 2);
                m_text.table(*table);
            }
        }
        return m_text.toUtf8();
    }

    QByteArray operators() {
        const std::vector<KernelRef> kernels = selectKernels(m_data, m_filter);
        const std::vector<Group> groups = groupKernels(m_data, kernels, m_request.keys);
        const Ns total = totalDuration(m_data, kernels);
        const auto shown = std::span(groups).first(std::min(groups.size(), m_request.top.value_or(groups.size())));
        const Table table = groupTable(m_data, shown, m_request.keys, total);
        if (kernels.empty())
            printDiagnostic({.cause = whyNoKernels(m_data, m_filter)}, Text::tr("note"), m_language);
        if (m_format == Format::Json)
            return json({{"rows", toJson(table, m_language)},
                         {"group_count", static_cast<qint64>(groups.size())},
                         {"kernel_count", static_cast<qint64>(kernels.size())},
                         {"total_ns", qint64{total}}});
        if (m_format == Format::Csv)
            return spreadsheet(m_request, table);
        m_text.table(table);
        return m_text.toUtf8();
    }

    QByteArray flame() const {
        const Profile& profile = m_data.profile();
        Flame flame;
        if (m_request.flame.source == FlameSource::Host) {
            if (profile.ranks.size() > 1)
                throw UsageError("wrong-usage", profile.path,
                                 Text::tr("Host time is of one rank. Choose it with --rank."),
                                 Text::tr("The ranks are: %1.").arg(formatRanges(profile.rankIds())));
            flame = hostFlame(m_data, profile.ranks.front(), loadTimeline(profile, profile.ranks.front(), progress()),
                              m_filter, m_request.flame);
        } else {
            flame = deviceFlame(m_data, selectKernels(m_data, m_filter), m_request.flame);
        }
        return m_request.output.endsWith(".svg", Qt::CaseInsensitive) ? flameSvg(m_data, flame, m_language, m_mask)
                                                                      : foldedStacks(m_data, flame);
    }

    QByteArray findings(const Advice& advice) {
        if (m_format == Format::Json)
            return json(adviceJson(m_data, advice, m_language));
        if (m_format == Format::Csv)
            return spreadsheet(m_request, findingTable(m_data, advice));
        m_text.advice(m_data, advice);
        return m_text.toUtf8();
    }

    QByteArray cluster(const Advice& verdict) {
        const Profile& profile = m_data.profile();
        const QStringList files =
            vendor::writeClusterOutput(profile, m_request.clusterFolder, m_request.mode,
                                       m_request.form.value_or(vendor::formOfInput(profile)), m_request.force);
        for (const QString& file : files)
            announceFile(file, m_language);
        if (m_format != Format::Json)
            return findings(verdict);
        QJsonObject result = adviceJson(m_data, verdict, m_language);
        result.insert("files", QJsonArray::fromStringList(files));
        return json(result);
    }

    QByteArray report(const Advice& advice) const {
        if (wantsWorkbook(m_request))
            return workbookReport(m_data, m_filter, advice, m_language, m_mask);
        const SourceLocator sources(m_data.profile(), m_request.sourceFolders);
        return htmlReport(m_data, m_filter, advice, m_language, m_request.includeSource ? &sources : nullptr, m_mask);
    }

    const Request& m_request;
    const AdviceSettings& m_settings;
    Dataset m_data;
    Filter m_filter;
    Format m_format;
    Language m_language;
    PathMask m_mask;
    TextDocument m_text;
};

} // namespace

ExitStatus run(const Request& request) {
    const AdviceSettings settings{loadRules(withUserRules(request.open.rules)), request.open.cannVersion};
    const ProfilePtr profile = loadShowingProgress(request.open.path, request.open.load, request.language);
    printDiagnostics(profile->diagnostics, request.language);
    return Job(request, settings, profile).run();
}

} // namespace npulens

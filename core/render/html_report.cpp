#include "core/render/html_report.h"

#include "core/analyses/cluster/cluster_steps.h"
#include "core/analyses/cluster/cluster_tables.h"
#include "core/analyses/overview/overview.h"
#include "core/base/format.h"
#include "core/render/flame_writers.h"
#include "core/render/html_page.h"
#include "core/render/html_writer.h"
#include "core/render/svg_chart.h"
#include "core/render/svg_heat_map.h"
#include "core/result/operator_tables.h"

namespace npulens {
namespace {

/// What the report shows, computed once however often it must be written to fit.
struct Content {
    Overview overview;
    const Advice& advice;
    Ns total;
    std::vector<Group> byType;
    std::vector<Group> byPlace;
    Filter scope;
    Flame flame;
};

const std::vector<GroupKey> typeKeys{GroupKey::Type, GroupKey::Core};
const std::vector<GroupKey> placeKeys{GroupKey::Type, GroupKey::Stack};

class ReportWriter : public HtmlWriter {
public:
    using HtmlWriter::HtmlWriter;

    QByteArray write(const Content& content) {
        const Html title = words(profileTitle(data().profile()));
        Html body = section("summary", Text::tr("Summary"), summary(content));
        body += section("findings", Text::tr("Findings"), advice(content.advice));
        if (isCluster(data().profile()))
            body += section("cluster", Text::tr("Cluster"), cluster(content));
        if (!content.byType.empty())
            body += section("operators", Text::tr("Operators"), operators(content));
        if (content.flame.total() > 0 && limits().rows > 0)
            body += section("flame", Text::tr("Flame"),
                            flameFigure(data(), content.flame, language(), limits().rows * 4, mask()));
        body += section("steps", Text::tr("Ranks and steps"),
                        table(content.overview.steps) + table(content.overview.ranks));
        if (const Diagnostics& diagnostics = data().profile().diagnostics; !diagnostics.empty())
            body += section("notices", Text::tr("Notices"), table(diagnosticTable(diagnostics), false));
        body += section("left-out", Text::tr("What this report leaves out"), omissions());
        return m_page.finish(title, body);
    }

    void noteOmission(const Text& text) { m_omissions.push_back(text); }

protected:
    Html fold(const Html& summary, const Html& body) override {
        return Html::element("details", Html::element("summary", summary) + body);
    }

    Html link(const Html& label, const Filter&) override { return label; }

private:
    Html section(const char* id, const Text& title, const Html& content) { return m_page.section(id, title, content); }

    std::size_t keptOf(std::size_t count, const Text& title) {
        if (count > limits().rows)
            noteOmission(Text::tr("%1: only the first %2 of %3 rows.")
                             .arg(title)
                             .arg(formatCount(static_cast<std::int64_t>(limits().rows)))
                             .arg(formatCount(static_cast<std::int64_t>(count))));
        return std::min(count, limits().rows);
    }

    Html chart(BarChart chart) {
        chart.bars.resize(keptOf(chart.bars.size(), Text::tr("Chart \"%1\"").arg(chart.title)));
        return svgChart(chart, language(), mask());
    }

    Html summary(const Content& content) {
        const Overview& overview = content.overview;
        Html html;
        if (const Text warning = partialWarning(data().profile().diagnostics); !warning.isEmpty())
            html += Html::element("p", "warning", words(warning));
        for (const Finding& finding : content.advice.findings)
            if (finding.severity != Severity::Note)
                html += Html::element("p", "verdict",
                                      Html::element("a", headline(finding), {{"href", "#findings"}}) +
                                          Html::element("span", "muted", words(describeSaving(finding))));
        Html facts;
        for (const std::vector<Cell>& row : overview.facts.rows)
            facts +=
                Html::element("dt", words(std::get<Text>(row[0]))) + Html::element("dd", words(std::get<Text>(row[1])));
        Html panels = Html::element("figure", Html::element("figcaption", words(overview.facts.title)) +
                                                  Html::element("dl", facts));
        for (const BarChart* each :
             {&overview.breakdownChart, &overview.stepChart, &overview.coreChart, &overview.operatorChart})
            panels += chart(*each);
        return html + Html::element("div", "panels", panels);
    }

    Html cluster(const Content& content) {
        const Profile& profile = data().profile();
        const ClusterSelection everything{clusterSteps(profile, content.scope)};
        const HeatMap map(profile, linkMatrix(profile, everything), LinkMetric::Bandwidth, slowLinksOf(content.advice));
        // Where not every rank fits, those that may be at fault come first.
        const ClusterStepTimes times =
            clusterStepTimes(profile, content.scope, &content.advice,
                             profile.ranks.size() > limits().rows ? StepOrder::OwnTime : StepOrder::Stage);
        const std::vector<TypeSpread> spreads =
            profile.ranks.size() > 1 ? typeSpreads(profile, content.scope.steps) : std::vector<TypeSpread>();
        return verdict(content.advice) +
               Html::element("div", "panels",
                             (limits().rows > 0 ? svgHeatMap(map, language()) : Html()) + chart(times.rankChart) +
                                 chart(times.stageChart)) +
               table(times.ranks) + table(communicationGroupTable(profile, everything.steps)) +
               table(typeSpreadTable(spreads));
    }

    Html operators(const Content& content) {
        const auto grouped = [&](const Text& title, std::span<const Group> groups, const std::vector<GroupKey>& keys) {
            groups = groups.first(keptOf(groups.size(), title));
            Table rows = groupTable(data(), groups, keys, content.total);
            rows.title = title;
            return table(rows, true, groups);
        };
        Html html = grouped(Text::tr("By type"), content.byType, typeKeys);
        if (!content.byPlace.empty())
            html += grouped(Text::tr("By type and stack"), content.byPlace, placeKeys);
        return html;
    }

    /// `groups`, if given, are those of the rows, whose stacks then unfold.
    Html table(const Table& table, bool withTitle = true, std::span<const Group> groups = {}) {
        if (table.rows.empty())
            return {};
        const auto content = [&](const Column& column, std::size_t row, const QString& text) {
            const Group* group = column.key == "headline" && !groups.empty() ? &groups[row] : nullptr;
            return group != nullptr && data().at(&KernelTable::stack, group->first()) != StackId::None
                       ? fold(words(text), stack(group->first(), group->statistics))
                       : words(text);
        };
        return (withTitle ? Html::element("h3", words(table.title)) : Html()) +
               m_page.table(table, keptOf(table.rows.size(), table.title), content);
    }

    Html omissions() {
        if (omittedCulprits() > 0)
            noteOmission(Text::tr("Cheaper places not shown: %1. The findings CSV has them all.")
                             .arg(formatCount(static_cast<std::int64_t>(omittedCulprits()))));
        if (shortenedSomething())
            noteOmission(Text::tr("The ends of very long names and stacks."));
        noteOmission(Text::tr("Single kernels. Totals cover all of them; the window and the CSV exports list them."));
        Html items;
        for (const Text& omission : m_omissions)
            items += Html::element("li", Html::text(omission.in(language())));
        return Html::element("ul", items);
    }

    HtmlPage m_page{language()};
    std::vector<Text> m_omissions;
};

} // namespace

QByteArray htmlReport(const Dataset& data, const Filter& filter, const Advice& advice, Language language,
                      const SourceLocator* sources, const PathMask& mask) {
    const std::vector<KernelRef> kernels = selectKernels(data, filter.scope());
    const bool hasStacks =
        std::ranges::any_of(kernels, [&](KernelRef ref) { return data.at(&KernelTable::stack, ref) != StackId::None; });
    const Content content{makeOverview(data, filter),
                          advice,
                          totalDuration(data, kernels),
                          groupKernels(data, kernels, typeKeys),
                          hasStacks ? groupKernels(data, kernels, placeKeys) : std::vector<Group>(),
                          filter.scope(),
                          deviceFlame(data, hasStacks ? kernels : KernelRefs(), {})};

    for (HtmlLimits limits;;
         limits = {limits.rows / 2, limits.culprits / 2, std::max<std::size_t>(limits.frames / 2, 40),
                   std::max<qsizetype>(limits.characters / 2, 400)}) {
        ReportWriter writer(data, language, sources, limits, mask);
        if (sources == nullptr && hasStacks)
            writer.noteOmission(Text::tr("Source code, which is included only on request."));
        if (QByteArray html = writer.write(content); html.size() < largestReport || limits.rows == 0)
            return html;
    }
}

} // namespace npulens

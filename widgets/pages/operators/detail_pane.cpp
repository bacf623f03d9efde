#include "widgets/pages/operators/detail_pane.h"

#include "core/advisor/checks/aicpu_explainer.h"
#include "core/base/format.h"
#include "core/base/name_cutter.h"
#include "core/base/parallel.h"
#include "core/query/kernel_details.h"
#include "core/result/late_rank.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/document_view.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>

namespace npulens {

constexpr std::size_t mostValues = 4;
/// The facts of a larger group are found in the background.
constexpr std::size_t mostAtOnce = 2000;
/// A kernel's name has no place to break, so it must fit one line of the pane.
constexpr qsizetype longestHeading = 28;

/// The costliest groups of a grouping, and how many it has.
struct Leaders {
    std::size_t count = 0;
    std::vector<Group> groups;

    Leaders() = default;
    Leaders(const Dataset& data, KernelRefs kernels, const std::vector<GroupKey>& keys) {
        const Partition parts(data, kernels, keys);
        count = parts.size();
        groups = parts.costliest(mostValues);
    }
};

namespace {

using Writer = DocumentView::Writer;

Html section(Writer& out, const Text& title, const Html& content) {
    return content.isEmpty() ? Html() : Html::element("h5", out.words(title)) + content;
}

Html adviceFor(Writer& out, const Leaders& cases, std::size_t kernelCount, const AdviceSettings& settings) {
    if (cases.count == 0)
        return {};
    const Dataset& data = out.data();
    const KernelRef example = cases.groups[0].first();
    const Html which = Html::element("p", "muted",
                                     out.words(Text::tr("For the costliest AI CPU calls here: %1.")
                                                   .arg(Text::list({keyLabel(data, GroupKey::Type, example),
                                                                    keyLabel(data, GroupKey::Dtype, example)}))));
    return (cases.groups[0].kernels.size() < kernelCount ? which : Html()) +
           out.explanation(AiCpuExplainer(data, settings).explain(example));
}

Html stackFor(Writer& out, const Leaders& stacks) {
    const Group& first = stacks.groups[0];
    const Text which = Text::tr("The costliest of %1 stacks, with %2:")
                           .arg(static_cast<std::int64_t>(stacks.count))
                           .arg(callCount(first.statistics.count));
    return (stacks.count > 1 ? Html::element("p", "muted", out.words(which)) : Html()) +
           out.stack(first.first(), first.statistics);
}

Html valuesOf(Writer& out, const Leaders& values, GroupKey key) {
    Html html;
    for (const Group& group : values.groups) {
        Html line = out.words(keyLabel(out.data(), key, group.first()));
        if (const QString name = out.data().text(out.data().at(&KernelTable::name, group.first()));
            key == GroupKey::Name && demangled(name) != name)
            line += Html::element("span", "muted", out.words(' ' + name));
        if (values.count > 1)
            line += Html::element("span", "muted", out.words(" × " + formatCount(group.statistics.count)));
        html += Html::element("div", line);
    }
    if (values.count > mostValues)
        html +=
            Html::element("div", "muted",
                          out.words(Text::tr("and %1 more").arg(static_cast<std::int64_t>(values.count - mostValues))));
    return html;
}

Html pipesOf(Writer& out, const std::vector<PipeRatio>& ratios) {
    Html rows;
    for (const PipeRatio& ratio : ratios) {
        constexpr int blocks = 16;
        const QString bar(qRound(std::clamp(ratio.mean, 0.0, 1.0) * blocks), QChar(u'█'));
        rows +=
            Html::element("tr", Html::element("td", out.words(ratio.pipe)) +
                                    Html::element("td", out.words(formatShare(ratio.mean)),
                                                  {{"align", "right"}, {"class", "number"}}) +
                                    Html::element("td", "muted",
                                                  out.words(ratio.impossible ? Text::tr("impossible values, as read")
                                                                             : Text::literal(' ' + bar))));
    }
    return rows.isEmpty() ? Html::element("div", "muted", out.words(Text::tr("(not recorded)")))
                          : Html::element("table", rows);
}

QString headingOf(const Text& title, const Group& group) {
    const Text amount =
        Text::list({callCount(group.statistics.count), Text::literal(formatDuration(group.statistics.total))});
    return (Html::element("big", Html::element("b", Html::text(elided(shown(title), 120)))) + Html::markup("<br>") +
            Html::text(shown(amount)))
        .toString();
}

} // namespace

/// All that needs a pass over the kernels.
struct DetailPane::Facts {
    Group group;
    std::map<GroupKey, Leaders> values;
    Leaders aiCpuCases;
    std::vector<PipeRatio> pipes;
    BarChart histogram;
    Text title;
    std::optional<LateRank> late;

    Facts(const Dataset& data, Group all) : group(std::move(all)) {
        std::vector<std::function<void()>> passes{
            [&] { findStacks(data, values.at(GroupKey::Stack)); }, [&] { findAiCpuCases(data); },
            [&] { pipes = pipeRatios(data, group.kernels); }, [&] { histogram = histogramChart(data, group.kernels); },
            [&] { late = lateRankOf(data, group.kernels); }};
        values[GroupKey::Stack] = {};
        for (const GroupKey key : {GroupKey::Name, GroupKey::Shape, GroupKey::Type, GroupKey::Core, GroupKey::Dtype,
                                   GroupKey::Format, GroupKey::Operator})
            passes.emplace_back([&, key, &leaders = values[key]] { leaders = {data, group.kernels, {key}}; });
        // The window's thread must not wait for a helper, which a load may have given a low priority.
        if (group.kernels.size() <= mostAtOnce)
            std::ranges::for_each(passes, [](const auto& pass) { pass(); });
        else
            runTogether(passes);
        const auto oneOr = [&](GroupKey key, const Text& several) {
            return values[key].count == 1 ? keyLabel(data, key, group.first())
                                          : several.arg(static_cast<std::int64_t>(values[key].count));
        };
        const Text type = oneOr(GroupKey::Type, Text::tr("%1 types"));
        // The whole name is further down.
        title = Text::list(
            {values[GroupKey::Type].count == 1 && data.at(&KernelTable::name, group.first()) != StringId::None
                 ? Text::literal(cutApart({type.in(Language::English)}, longestHeading).first())
                 : type,
             oneOr(GroupKey::Core, Text::tr("%1 kinds of core"))});
    }

    void findStacks(const Dataset& data, Leaders& stacks) const {
        stacks = {data, group.kernels, {GroupKey::Stack}};
        stacks.groups.front().statistics = statisticsOf(data, stacks.groups.front().kernels);
    }

    void findAiCpuCases(const Dataset& data) {
        std::vector<KernelRef> suspects;
        std::ranges::copy_if(group.kernels, std::back_inserter(suspects), [&](KernelRef ref) {
            return data.coreKind(ref) == CoreKind::AiCpu && data.at(&KernelTable::role, ref) == KernelRole::Compute;
        });
        aiCpuCases = {data, suspects, {GroupKey::Type, GroupKey::Dtype}};
    }

    Html document(Writer& out, const AdviceSettings& settings) const {
        Html html = section(out, keyTitle(GroupKey::Stack), stackFor(out, values.at(GroupKey::Stack)));
        html += section(out, Text::tr("Advice"), adviceFor(out, aiCpuCases, group.kernels.size(), settings));
        for (const GroupKey key : {GroupKey::Dtype, GroupKey::Shape})
            html += section(out, keyTitle(key), valuesOf(out, values.at(key), key));
        // Pipes and formats exist only on Ascend chips.
        if (!out.data().profile().isGpu())
            html +=
                section(out, Text::tr("Pipe ratios"), pipesOf(out, pipes)) +
                section(out, keyTitle(GroupKey::Format), valuesOf(out, values.at(GroupKey::Format), GroupKey::Format));
        for (const GroupKey key : {GroupKey::Operator, GroupKey::Name})
            html += section(out, keyTitle(key), valuesOf(out, values.at(key), key));
        return html;
    }
};

DetailPane::DetailPane(Session& session)
    : m_session(session), m_heading(new QLabel), m_histogram(new BarChartView), m_document(new DocumentView(session)),
      m_job(session.jobs(), JobKind::Background, Text::tr("Updating…")) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    m_heading->setObjectName("detailHeading");
    m_heading->setTextFormat(Qt::RichText);
    m_heading->setWordWrap(true);
    m_heading->setContentsMargins(12, 10, 12, 0);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_heading->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_histogram->setObjectName("histogram");
    m_histogram->setFixedHeight(140);
    named(m_document, "details", Text::tr("Details"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addWidget(m_histogram);
    layout->addWidget(m_document, 1);
}

void DetailPane::showGroup(const Group& group) {
    const auto data = m_session.data();
    m_job.drop();
    if (!group.kernels.empty() && group.kernels.size() <= mostAtOnce) {
        showFacts(std::make_shared<const Facts>(*data, group));
        return;
    }
    m_heading->setText(group.kernels.empty() ? QString() : headingOf(Text::tr("(loading…)"), group));
    m_histogram->hide();
    m_document->setContent({});
    if (!group.kernels.empty())
        m_job.start(
            [data, group](Progress&) { return std::make_shared<const Facts>(*data, group); },
            [this, data](const std::shared_ptr<const Facts>& facts) {
                if (data == m_session.data())
                    showFacts(facts);
            },
            [this](const Diagnostic& reason) { m_heading->setText(Html::text(shown(reason.message())).toString()); });
}

void DetailPane::showFacts(const std::shared_ptr<const Facts>& facts) {
    m_heading->setText(headingOf(facts->title, facts->group));
    m_histogram->setVisible(facts->group.kernels.size() > 1);
    m_histogram->setChart(facts->histogram);
    m_document->setContent([this, facts](Writer& out) {
        return out.action(out.words(Text::tr("Show in timeline")),
                          [this, facts] { m_session.showInTimeline(facts->title, facts->group.kernels); }) +
               out.lateRank(facts->late) + facts->document(out, m_session.settings());
    });
}

} // namespace npulens

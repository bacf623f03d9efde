#include "widgets/operators/detail_pane.h"

#include "core/advisor/aicpu_explainer.h"
#include "core/analysis/kernel_details.h"
#include "core/text/format.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/document_view.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>

namespace npulens {
namespace {

using Writer = DocumentView::Writer;
constexpr std::size_t mostValues = 4;

Html section(Writer& out, const Text& title, const Html& content) {
    return content.isEmpty() ? Html() : Html::element("h5", out.words(title)) + content;
}

/// Says so when what follows is true of only some of the kernels.
Html costliestOf(Writer& out, const std::vector<Group>& groups, const Text& ofSeveral) {
    return groups.size() < 2
               ? Html()
               : Html::element("p", "muted",
                               out.words(ofSeveral.arg(std::ssize(groups)).arg(callCount(groups[0].statistics.count))));
}

Html adviceFor(Writer& out, KernelRefs kernels, const AdviceSettings& settings) {
    const Dataset& data = out.data();
    std::vector<KernelRef> suspects;
    std::ranges::copy_if(kernels, std::back_inserter(suspects), [&](KernelRef ref) {
        return data.coreKind(ref) == CoreKind::AiCpu && data.at(&KernelTable::role, ref) == KernelRole::Compute;
    });
    if (suspects.empty())
        return {};
    const std::vector<Group> cases = groupKernels(data, suspects, {GroupKey::Type, GroupKey::Dtype});
    const KernelRef example = cases[0].first();
    const Html which = Html::element("p", "muted",
                                     out.words(Text::tr("For the costliest AI CPU calls here: %1.")
                                                   .arg(Text::list({keyLabel(data, GroupKey::Type, example),
                                                                    keyLabel(data, GroupKey::Dtype, example)}))));
    return (cases[0].kernels.size() < kernels.size() ? which : Html()) +
           out.explanation(AiCpuExplainer(data, settings).explain(example));
}

Html stackFor(Writer& out, KernelRefs kernels) {
    const std::vector<Group> stacks = groupKernels(out.data(), kernels, {GroupKey::Stack});
    return costliestOf(out, stacks, Text::tr("The costliest of %1 stacks, with %2:")) +
           out.stack(stacks[0].first(), stacks[0].statistics);
}

Html valuesOf(Writer& out, KernelRefs kernels, GroupKey key) {
    const std::vector<Group> groups = groupKernels(out.data(), kernels, {key});
    Html html;
    for (const Group& group : std::span(groups).first(std::min(groups.size(), mostValues))) {
        Html line = out.words(keyLabel(out.data(), key, group.first()));
        if (const QString name = out.data().text(out.data().at(&KernelTable::name, group.first()));
            key == GroupKey::Name && demangled(name) != name)
            line += Html::element("span", "muted", out.words(' ' + name));
        if (groups.size() > 1)
            line += Html::element("span", "muted", out.words(" × " + formatCount(group.statistics.count)));
        html += Html::element("div", line);
    }
    if (groups.size() > mostValues)
        html += Html::element("div", "muted",
                              out.words(Text::tr("and %1 more").arg(std::ssize(groups) - std::int64_t{mostValues})));
    return html;
}

Html pipesOf(Writer& out, KernelRefs kernels) {
    Html rows;
    for (const PipeRatio& ratio : pipeRatios(out.data(), kernels)) {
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

Html details(Writer& out, KernelRefs kernels, const AdviceSettings& settings) {
    Html html = section(out, keyTitle(GroupKey::Stack), stackFor(out, kernels));
    html += section(out, Text::tr("Advice"), adviceFor(out, kernels, settings));
    for (const GroupKey key : {GroupKey::Dtype, GroupKey::Shape})
        html += section(out, keyTitle(key), valuesOf(out, kernels, key));
    html += section(out, Text::tr("Pipe ratios"), pipesOf(out, kernels));
    for (const GroupKey key : {GroupKey::Format, GroupKey::Operator, GroupKey::Name})
        html += section(out, keyTitle(key), valuesOf(out, kernels, key));
    return html;
}

Text titleOf(const Dataset& data, const Group& group) {
    const auto oneOr = [&](GroupKey key, const Text& several) {
        const std::vector<Group> groups = groupKernels(data, group.kernels, {key});
        return groups.size() == 1 ? keyLabel(data, key, group.first()) : several.arg(std::ssize(groups));
    };
    return Text::list(
        {oneOr(GroupKey::Type, Text::tr("%1 types")), oneOr(GroupKey::Core, Text::tr("%1 kinds of core"))});
}

QString headingOf(const Dataset& data, const Group& group) {
    const Text amount =
        Text::list({callCount(group.statistics.count), Text::literal(formatDuration(group.statistics.total))});
    return (Html::element("big", Html::element("b", Html::text(elided(shown(titleOf(data, group)), 120)))) +
            Html::markup("<br>") + Html::text(shown(amount)))
        .toString();
}

} // namespace

DetailPane::DetailPane(Session& session)
    : m_session(session), m_heading(new QLabel), m_histogram(new BarChartView), m_document(new DocumentView(session)) {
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
    m_document->setObjectName("details");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addWidget(m_histogram);
    layout->addWidget(m_document, 1);
}

void DetailPane::showGroup(const Group& group) {
    const auto data = m_session.data();
    m_histogram->setVisible(group.kernels.size() > 1);
    if (group.kernels.empty()) {
        m_heading->clear();
        m_document->setContent({});
        return;
    }
    m_heading->setText(headingOf(*data, group));
    m_histogram->setChart(histogramChart(*data, group.kernels));
    m_document->setContent([this, kernels = group.kernels, title = titleOf(*data, group)](Writer& out) {
        return out.action(out.words(Text::tr("Show in timeline")), [this, title, kernels] {
            m_session.showInTimeline(title, kernels);
        }) + details(out, kernels, m_session.settings());
    });
}

} // namespace npulens

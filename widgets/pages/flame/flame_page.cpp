#include "widgets/pages/flame/flame_page.h"

#include "core/base/format.h"
#include "core/query/host_gap.h"
#include "core/query/kernel_details.h"
#include "widgets/common/communication_box.h"
#include "widgets/common/controls.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/id_box.h"
#include "widgets/common/layouts.h"
#include "widgets/state/ui_language.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace npulens {
namespace {

Text whatFlameLacks(const Flame& flame, const Dataset& data, const Filter& filter) {
    if (flame.options.source == FlameSource::Host)
        return flame.total() > 0 ? Text()
               : unmetNeed({Need::HostEvents}, data.profile(), filter).isEmpty() &&
                       (filter.time || !filter.steps.empty())
                   ? Text::tr("No host operators or Python functions ran in the chosen steps or range.")
                   : whyNoHostCalls(data.profile(), filter, LaneKind::Operators);
    const std::vector<KernelRef> kernels = selectKernels(data, filter);
    if (kernels.empty())
        return whyNoKernels(data, filter);
    const auto isModule = [](const FlameNode& node) { return node.frame.kind == FlameFrame::Kind::Module; };
    if (keyOfFlame(flame.options.source) ||
        (flame.options.source == FlameSource::Module && std::ranges::any_of(flame.nodes, isModule)))
        return data.profile().complete ? Text()
                                       : Text::tr("The host's events are still being read, and may change this.");
    const auto column = flame.options.source == FlameSource::Module ? &KernelTable::modules : &KernelTable::stack;
    if (std::ranges::any_of(kernels, [&](KernelRef ref) { return data.at(column, ref) != StackId::None; }))
        return {};
    return flame.options.source == FlameSource::Module && data.profile().complete
               ? Text::tr("No nn.Module calls were recorded. Capture with with_stack=True or with_modules=True.")
               : whyNoStack(data, kernels.front());
}

} // namespace

FlamePage::FlamePage(Session& session)
    : PageWidget(session), m_view(new FlameView), m_source(new QComboBox), m_rank(new RankBox("flameRank")),
      m_bottomUp(withText(new QCheckBox, Text::tr("Bottom-up"))),
      m_foldsLibraries(withText(new QCheckBox, Text::tr("Fold library frames"))),
      m_communication(new CommunicationBox("flameCommunication", session)),
      m_search(makeSearchBox("flameSearch", Text::tr("Find frames"))), m_matched(new QLabel),
      m_hint(new Hint("flameHint")), m_legend(new QLabel), m_description(new QLabel),
      m_showInTimeline(makeButton("flameToTimeline", Text::tr("Show in timeline"), [this] {
          const Dataset& data = *this->session().data();
          this->session().showInTimeline(
              flameLabel(data, m_view->flame(), m_view->focus()),
              kernelsOfNode(data, selectKernels(data, this->session().filter()), m_view->flame(), m_view->focus()));
      })) {
    m_view->setObjectName("flame");
    named(m_source, "flameSource", Text::tr("Kind of flame graph"));
    m_source->addItems(flameSourceNames);
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    keepTranslated(m_source, [this] {
        for (int source = 0; source < m_source->count(); ++source)
            m_source->setItemText(source, shown(flameTitle({static_cast<FlameSource>(source)})));
    });
    m_bottomUp->setObjectName("bottomUp");
    m_foldsLibraries->setObjectName("foldLibraries");
    m_foldsLibraries->setChecked(true);
    m_matched->setObjectName("flameMatched");
    m_legend->setTextFormat(Qt::RichText);
    m_legend->setWordWrap(true);
    m_description->setObjectName("flameDescription");
    m_description->setTextFormat(Qt::PlainText);
    m_description->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_description->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFocusProxy(m_view);
    for (QComboBox* box : std::initializer_list<QComboBox*>{m_source, m_rank})
        connect(box, &QComboBox::activated, this, &PageWidget::outdate);
    for (QCheckBox* box : {m_bottomUp, m_foldsLibraries})
        connect(box, &QCheckBox::toggled, this, &PageWidget::outdate);
    connect(m_search, &QLineEdit::textEdited, this, &FlamePage::search);
    connect(m_view, &FlameView::zoomed, this, &FlamePage::describe);

    auto* scroll = new QScrollArea;
    scroll->setWidget(m_view);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    auto* footer = new QGridLayout;
    footer->setContentsMargins(10, 6, 10, 0);
    footer->addWidget(m_description, 0, 0);
    footer->addWidget(m_matched, 0, 1);
    footer->addWidget(m_showInTimeline, 0, 2);
    footer->addWidget(m_legend, 1, 0, 1, 3);
    footer->setColumnStretch(0, 1);
    QBoxLayout* column =
        layOutWithControls(this, {m_source, m_rank, m_bottomUp, m_foldsLibraries, m_communication, m_search}, scroll);
    column->insertWidget(1, m_hint);
    column->addLayout(footer);
}

FlameOptions FlamePage::options() const {
    return {static_cast<FlameSource>(m_source->currentIndex()), m_bottomUp->isChecked(), m_foldsLibraries->isChecked()};
}

Work<Flame> FlamePage::prepare() {
    const bool ofHost = options().source == FlameSource::Host;
    const auto rank = m_rank->refill(session().wholeData()->profile(), session().filter(),
                                     [ofHost](const Rank& each) { return ofHost && !each.eventFiles.isEmpty(); });
    return [ofHost, rank, chosen = options()](const JobInputs& in) {
        if (!ofHost)
            return deviceFlame(*in.data, selectKernels(*in.data, in.filter), chosen);
        if (!rank || !in.events)
            return Flame{chosen};
        return hostFlame(*in.wholeData, in.wholeData->profile().ranks[*rank], *in.requireEvents(*rank), in.filter,
                         chosen);
    };
}

void FlamePage::refresh() {
    job().start(
        [make = prepare()](const JobInputs& in) {
            Flame flame = make(in);
            const Text hint = flame.options.source == FlameSource::Host && !in.events
                                  ? Text::tr("Reading the events…")
                                  : whatFlameLacks(flame, *in.data, in.filter);
            const CommunicationShare share = flame.options.source == FlameSource::Host
                                                 ? CommunicationShare()
                                                 : communicationShareOf(*in.data, in.filter);
            return std::tuple(std::move(flame), Text::sentences({hint, share.remark}), share);
        },
        [this](std::tuple<Flame, Text, CommunicationShare> made) {
            auto [flame, hint, share] = std::move(made);
            // The host's time holds no kernels to hide.
            m_communication->follow(flame.options.source == FlameSource::Host ? Filter() : session().filter(), share);
            showFlame(std::move(flame), hint);
        });
}

void FlamePage::showFlame(Flame flame, const Text& hint) {
    m_hint->setHint(hint);
    m_view->setFlame(session().data(), std::move(flame));
    m_legend->setText(legendMarkup(flameLegend(m_view->flame())));
    search();
}

void FlamePage::search() {
    // The first flame may still be on its way.
    if (!m_view->hasFlame())
        return;
    const Ns time = m_view->search(m_search->text());
    m_matched->setText(
        m_search->text().isEmpty()
            ? QString()
            : shown(Text::tr("Found: %1")
                        .arg(Text::list({Text::literal(formatDuration(time)),
                                         Text::literal(formatShare(shareOf(time, m_view->flame().total())))}))));
}

void FlamePage::describe() {
    const Flame& flame = m_view->flame();
    m_description->setText(flame.total() > 0 ? shown(flameDescription(*session().data(), flame, m_view->focus()))
                                             : QString());
    m_showInTimeline->setVisible(flame.options.source != FlameSource::Host && flame.total() > 0);
}

std::vector<PageWidget::Export> FlamePage::exports() {
    const auto graph = [this] {
        return [make = prepare()](const JobInputs& in) {
            return Result{.sections = {{{}, {std::make_shared<const Flame>(make(in))}}}, .data = in.data};
        };
    };
    return {resultExport(Text::tr("Flame graph as SVG…"), "flame", {Format::Svg}, graph),
            resultExport(Text::tr("Folded stacks…"), "stacks", {Format::Folded, Format::Svg}, graph)};
}

QStringList FlamePage::command() const {
    // A host flame has one rank, and no kernels to choose among.
    QStringList words = options().source == FlameSource::Host
                            ? rankCommand("flame", session(), m_rank->chosen())
                            : profileCommand("flame", session()) + kernelOptions(session().filter());
    words << "--by" << flameSourceNames[m_source->currentIndex()];
    if (options().bottomUp)
        words << "--bottom-up";
    if (!options().foldsLibraries)
        words << "--all-frames";
    return words << "-o"
                 << "flame.svg";
}

} // namespace npulens

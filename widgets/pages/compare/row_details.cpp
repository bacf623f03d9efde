#include "widgets/pages/compare/row_details.h"

#include "core/base/format.h"
#include "core/compare/both_timelines.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/document_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/view_job.h"

namespace npulens {

struct RowDetails::Facts {
    struct Stack {
        SubjectStack found;
        QStringList frames;
    };

    std::shared_ptr<const Dataset> candidate;
    Text title;
    std::array<Stack, 2> stacks;
    std::array<BarChart, 2> histograms;

    Html document(DocumentView::Writer& out) const {
        if (title.isEmpty())
            return {};
        Html html = Html::element("p", Html::element("b", out.words(elided(shown(title), 80))));
        for (const std::size_t side : {1, 0}) {
            const auto& [found, frames] = stacks[side];
            html += Html::element("h5", out.words(side == 0 ? Text::tr("Baseline") : Text::tr("Candidate")));
            if (found.stacks > 1)
                html += Html::element(
                    "p", "muted",
                    out.words(Text::tr("The costliest of %1 stacks:").arg(static_cast<std::int64_t>(found.stacks))));
            // The writer knows the open profile, and only as it is now.
            if (side == 1 && found.kernels && &out.data() == candidate.get())
                html += out.stack(found.kernels->first(), found.kernels->statistics);
            else if (frames.isEmpty())
                html += Html::element("div", "muted", out.words(Text::tr("(no stack)")));
            else if (side == 0 && frames == stacks[1].frames)
                html += Html::element("div", "muted", out.words(Text::tr("The same stack.")));
            else
                for (const QString& frame : frames)
                    html += Html::element("div", out.words(Frame::parse(frame).brief()));
        }
        return html;
    }
};

RowDetails::RowDetails(Session& session)
    : m_histograms{new BarChartView, new BarChartView}, m_stacks(new DocumentView(session)),
      m_timelines(new PictureView), m_timelinesFrame(inFrame(m_timelines)), m_job(new ViewJob(session, this)),
      m_timelinesJob(new ViewJob(session, m_timelinesFrame)) {
    m_histograms[0]->setObjectName("baselineHistogram");
    m_timelines->setObjectName("bothTimelines");
    named(m_stacks, "changeStacks", Text::tr("Stack"));
    connect(m_timelines, &PictureView::leadChosen, this, [&session](const Lead& lead) { session.followLead(lead); });
    QSplitter* histograms = split("histograms", Qt::Vertical, m_histograms[0], m_histograms[1], {200, 200});
    m_tabs = makeTabs("rowDetailTabs", {{m_stacks, Text::tr("Stack")}, {histograms, Text::tr("Time by duration")}});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_tabs);
}

void RowDetails::showRow(const std::shared_ptr<const Comparison>& comparison, Comparison::RowRef row) {
    m_job->start(
        [comparison, row](const JobInputs& in) {
            const std::array sides = in.sides();
            Facts facts{in.data};
            if (const std::optional<RowSubject> subject = comparison->subjectOf(sides, row)) {
                facts.title = subject->title;
                facts.histograms = distributions(sides, *subject);
                for (const std::size_t side : {0, 1}) {
                    Facts::Stack& stack = facts.stacks[side];
                    stack.found = costliestStackOf(sides[side].data, subject->sides[side]);
                    stack.frames = sides[side].data.frames(stack.found.stack);
                }
            }
            return facts;
        },
        [this](const Facts& facts) { showFacts(facts); });
    m_timelinesJob->start(
        [comparison, row](const JobInputs& in) {
            const std::array sides = in.sides();
            return bothTimelines(sides, comparison->subjectOf(sides, row).value_or(RowSubject{Text::tr("The step")}));
        },
        [this](std::shared_ptr<const Picture> picture) { m_timelines->setPicture(std::move(picture)); });
}

void RowDetails::showFacts(const Facts& facts) {
    for (const std::size_t side : {0, 1})
        m_histograms[side]->setChart(facts.histograms[side]);
    m_tabs->setTabEnabled(1, !facts.histograms[0].bars.empty());
    m_stacks->setContent([facts](DocumentView::Writer& out) { return facts.document(out); });
}

} // namespace npulens

#include "widgets/pages/result/result_page.h"

#include "core/workflows/run_analysis.h"
#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/pages/result/parameter_bar.h"
#include "widgets/pages/result/result_view.h"

#include <QPushButton>

namespace npulens {

ResultPage::ResultPage(Session& session, const Analysis& analysis)
    : PageWidget(session), m_analysis(analysis), m_parameters(new ParameterBar(analysis.parameters)),
      m_narrowing(new QLabel),
      m_showAll(makeButton(qPrintable(analysis.id + "-showAll"), Text::tr("Show all"),
                           [&session] { session.go(session.page(), session.filter().scope()); })),
      m_view(new ResultView(session, analysis.id)) {
    m_narrowing->setTextFormat(Qt::PlainText);
    m_narrowing->setWordWrap(true);
    auto* body = new QWidget;
    m_body = new QHBoxLayout(body);
    m_body->setContentsMargins(0, 0, 0, 0);
    m_body->addWidget(m_view, 1);
    layOutWithControls(this, {m_parameters, m_narrowing, m_showAll}, body);
    connect(m_parameters, &ParameterBar::changed, this, &PageWidget::outdate);
    // It would keep a closed profile in memory.
    connect(&session.opened(), &OpenProfile::changed, this, [this](OpenProfile::Change change) {
        if (change == OpenProfile::Change::Replaced)
            m_view->setResult(std::make_shared<const Result>());
    });
}

void ResultPage::addPanel(QWidget* panel) {
    m_body->insertWidget(0, panel);
}

QStringList ResultPage::narrowing() const {
    return m_analysis.scope == Analysis::Scope::Kernels ? kernelOptions(session().filter()) : QStringList();
}

Work<Result> ResultPage::prepare() const {
    return [&analysis = m_analysis, values = m_parameters->values()](const JobInputs& in) {
        // What is still pending must not be taken for absent.
        if (!in.profile().complete)
            return Result{.notice = Text::tr("(loading…)")};
        Context context = in.context();
        context.arguments = argumentsOf(analysis.parameters, values);
        if (analysis.scope != Analysis::Scope::Kernels)
            context.filter = in.filter.scope();
        return runAnalysis(analysis, context);
    };
}

void ResultPage::refresh() {
    const Filter& filter = session().filter();
    std::vector<Text> limits;
    for (const Condition& condition : filter.conditions)
        limits.push_back(Text::literal(condition.text()));
    for (const std::string& core : filter.cores)
        limits.push_back(Text::literal(QString::fromStdString(core)));
    limits.push_back(Text::literal(filter.text));
    m_narrowing->setText(shown(Text::tr("Only %1").arg(Text::list(limits))));
    for (QWidget* part : std::initializer_list<QWidget*>{m_narrowing, m_showAll})
        part->setVisible(!narrowing().isEmpty());
    job().start(prepare(),
                [this](Result result) { m_view->setResult(std::make_shared<const Result>(std::move(result))); });
}

std::vector<PageWidget::Export> ResultPage::exports() {
    const auto of = [this](bool onlyInView) {
        return [this, onlyInView] {
            return [make = prepare(), id = m_analysis.id, needsAllColumns = m_analysis.needsAllColumns,
                    table = onlyInView ? m_view->listingInView() : QString()](const JobInputs& in) {
                Result result = make(needsAllColumns ? in.withAllColumns() : in);
                if (result.sections.empty())
                    throw Error("not-run", {}, Text::tr("%1 could not run.").arg(id), result.notice);
                return table.isEmpty() ? result : result.onlyTable(table);
            };
        };
    };
    return {resultExport(Text::tr("The table in view as CSV…"), m_analysis.id + "-table", csvFirst, of(true)),
            resultExport(Text::tr("The whole page…"), m_analysis.id + "-page",
                         {Format::Xlsx, Format::Html, Format::Json, Format::Markdown}, of(false))};
}

QStringList ResultPage::command() const {
    try {
        return profileCommand(m_analysis.id, session()) +
               argumentsOf(m_analysis.parameters, m_parameters->values()).words() + narrowing();
    } catch (const UsageError&) {
        return {};
    }
}

Restore ResultPage::snapshot() {
    return [this, values = m_parameters->values()] { m_parameters->setValues(values); };
}

} // namespace npulens

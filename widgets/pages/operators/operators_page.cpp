#include "widgets/pages/operators/operators_page.h"

#include "core/analyses/kernels/kernel_listing.h"
#include "core/query/counter_gap.h"
#include "core/query/kernel_query.h"
#include "core/result/operator_tables.h"
#include "core/result/step_average.h"
#include "widgets/common/layouts.h"
#include "widgets/pages/operators/host_calls_tab.h"
#include "widgets/pages/operators/kernels_tab.h"

namespace npulens {
namespace {

Table groupedKernels(const JobInputs& in, const std::vector<GroupKey>& keys, const std::vector<CounterColumn>& wanted) {
    const Dataset& data = *in.data;
    requireUsable(data, in.filter);
    const CounterFigures counters(data, in.filter, wanted);
    // Like the page, it leaves out a counter that the capture lacks.
    for (const Diagnostic& problem : counters.problems())
        if (problem.code == columnsPending)
            throwProblem(problem);
    const std::vector<KernelRef> kernels = selectKernels(data, in.filter);
    const auto groups = std::make_shared<const std::vector<Group>>(groupKernels(data, kernels, keys));
    return StepAverage(data, in.filter)
        .addedTo(counters.addedTo(operatorTable(data, groups, keys, totalDuration(data, kernels)), groups), groups,
                 keys);
}

} // namespace

OperatorsPage::OperatorsPage(Session& session)
    : PageWidget(session), m_kernels(new KernelsTab(session)),
      m_hostOperators(new HostCallsTab(session, LaneKind::Operators)),
      m_cannCalls(new HostCallsTab(session, LaneKind::Cann)),
      m_tabs(makeTabs("operatorTabs", {{m_kernels, Text::tr("Kernels")},
                                       {m_hostOperators, Text::tr("Host operators")},
                                       {m_cannCalls, Text::tr("CANN calls")}})) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_tabs);
    const auto nameRuntimeTab = [this] {
        m_tabs->setTabText(m_tabs->indexOf(m_cannCalls), shown(m_cannCalls->title()));
    };
    keepTranslated(this, nameRuntimeTab);
    connect(&session, &Session::changed, this, nameRuntimeTab);
}

/// A link that led here means kernels.
void OperatorsPage::refresh() {
    const Filter& filter = session().filter();
    if (filter.conditions != m_shownFilter.conditions || filter.cores != m_shownFilter.cores)
        m_tabs->setCurrentWidget(m_kernels);
    m_shownFilter = filter;
}

std::vector<PageWidget::Export> OperatorsPage::exports() {
    return {csvExport(Text::tr("Operators"), "operators",
                      [this] {
                          return [keys = m_kernels->keys(), wanted = m_kernels->counters()](const JobInputs& in) {
                              return groupedKernels(in, keys, wanted);
                          };
                      }),
            csvExport(Text::tr("Kernels"), "kernels",
                      [](const JobInputs& in) {
                          requireUsable(*in.data, in.filter);
                          return kernelListing(*in.data, selectKernels(*in.data, in.filter));
                      }),
            m_hostOperators->exports().front(), m_cannCalls->exports().front()};
}

} // namespace npulens

#pragma once

#include "widgets/common/page_widget.h"

class QTabWidget;

namespace npulens {

class HostCallsTab;
class KernelsTab;

/// Kernels, host operators and CANN calls, each on a tab.
class OperatorsPage : public PageWidget {
public:
    explicit OperatorsPage(Session& session);
    std::vector<Export> exports() override;
    QTabWidget* ownTabs() const override { return m_tabs; }

protected:
    void refresh() override;

private:
    KernelsTab* m_kernels;
    HostCallsTab* m_hostOperators;
    HostCallsTab* m_cannCalls;
    QTabWidget* m_tabs;
    Filter m_shownFilter;
};

} // namespace npulens

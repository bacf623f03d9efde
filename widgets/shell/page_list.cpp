#include "widgets/shell/page_list.h"

#include "core/catalog/catalog.h"
#include "widgets/pages/advice/advice_page.h"
#include "widgets/pages/cluster/cluster_page.h"
#include "widgets/pages/compare/compare_page.h"
#include "widgets/pages/flame/flame_page.h"
#include "widgets/pages/memory/memory_page.h"
#include "widgets/pages/operators/operators_page.h"
#include "widgets/pages/overview/overview_page.h"
#include "widgets/pages/result/result_page.h"
#include "widgets/pages/timeline/timeline_page.h"

namespace npulens {
namespace {

template <typename Class>
PageEntry ownPage(const char* name, const Text& title, const char* analysis = nullptr) {
    return {name, title, analysis != nullptr ? &analysisCalled(analysis) : nullptr,
            [](Session& session) { return new Class(session); }};
}

std::vector<PageEntry> listPages() {
    std::vector<PageEntry> pages{ownPage<OverviewPage>("overview", Text::tr("Overview"), "info"),
                                 ownPage<AdvicePage>("advice", Text::tr("Advice"), "advise"),
                                 ownPage<OperatorsPage>("operators", Text::tr("Operators"), "ops"),
                                 ownPage<FlamePage>("flame", Text::tr("Flame"), "flame"),
                                 ownPage<TimelinePage>("timeline", Text::tr("Timeline")),
                                 ownPage<MemoryPage>("memory", Text::tr("Memory"), "memory"),
                                 ownPage<ClusterPage>("cluster", Text::tr("Cluster"), "cluster"),
                                 ownPage<ComparePage>("compare", Text::tr("Compare"))};
    for (const Analysis& analysis : catalog())
        if (std::ranges::count(pages, &analysis, &PageEntry::analysis) == 0)
            pages.push_back({analysis.id, analysis.title, &analysis,
                             [&analysis](Session& session) { return new ResultPage(session, analysis); }});
    return pages;
}

} // namespace

const std::vector<PageEntry>& pageList() {
    static const std::vector<PageEntry> pages = listPages();
    return pages;
}

QStringList pageNames() {
    QStringList names;
    for (const PageEntry& page : pageList())
        names << page.name;
    return names;
}

} // namespace npulens

#include "widgets/shell/page_list.h"

#include "core/catalog/catalog.h"
#include "widgets/pages/advice/advice_page.h"
#include "widgets/pages/cluster/cluster_page.h"
#include "widgets/pages/compare/compare_page.h"
#include "widgets/pages/flame/flame_page.h"
#include "widgets/pages/memory/memory_page.h"
#include "widgets/pages/operators/operators_page.h"
#include "widgets/pages/overview/overview_page.h"
#include "widgets/pages/query/query_page.h"
#include "widgets/pages/result/result_page.h"
#include "widgets/pages/result/what_if_page.h"
#include "widgets/pages/rules/rules_page.h"
#include "widgets/pages/runs/runs_page.h"
#include "widgets/pages/timeline/timeline_page.h"

namespace npulens {
namespace {

template <typename Class>
PageEntry ownPage(const char* name, const Text& title, const char* analysis = nullptr) {
    return {name, title, analysis != nullptr ? &analysisCalled(analysis) : nullptr,
            [](Session& session) { return new Class(session); }};
}

Page pageOfAnalysis(const QString& id) {
    return static_cast<Page>(std::ranges::find(pageList(), &analysisCalled(id), &PageEntry::analysis) -
                             pageList().begin());
}

std::vector<PageEntry> listPages() {
    std::vector<PageEntry> pages{{"overview", Text::tr("Overview"), &analysisCalled("info"),
                                  [](Session& session) { return new OverviewPage(session, pageOfAnalysis); }},
                                 ownPage<AdvicePage>("advice", Text::tr("Advice"), "advise"),
                                 ownPage<OperatorsPage>("operators", Text::tr("Operators"), "ops"),
                                 ownPage<FlamePage>("flame", Text::tr("Flame"), "flame"),
                                 ownPage<TimelinePage>("timeline", Text::tr("Timeline")),
                                 ownPage<MemoryPage>("memory", Text::tr("Memory"), "memory"),
                                 ownPage<ClusterPage>("cluster", Text::tr("Cluster"), "cluster"),
                                 ownPage<ComparePage>("compare", Text::tr("Compare")),
                                 ownPage<RunsPage>("runs", Text::tr("Runs")),
                                 ownPage<RulesPage>("rules", Text::tr("Rules"))};
    for (const Analysis& analysis : catalog())
        if (std::ranges::count(pages, &analysis, &PageEntry::analysis) == 0)
            pages.push_back({analysis.id, analysis.title, &analysis, [&analysis](Session& session) -> ResultPage* {
                                 return analysis.id == "whatif" ? new WhatIfPage(session, analysis)
                                                                : new ResultPage(session, analysis);
                             }});
    pages.push_back(ownPage<QueryPage>("query", Text::tr("Query")));
    // Beside the Operators page's own tab of kernels, the analysis's title would say nothing.
    std::ranges::find(pages, "kernels", &PageEntry::name)->title = Text::tr("Single kernels");
    return pages;
}

std::vector<SidebarEntry> listSidebarEntries() {
    // Each page's name, or its analysis's id. The first eight keys are older than this order, and stay.
    const std::vector<std::pair<SidebarEntry, QStringList>> plan{
        {{"overview", Text::tr("Overview"), "Ctrl+1"}, {"overview"}},
        {{"advice", Text::tr("Advice"), "Ctrl+2"}, {"advice"}},
        {{"step", Text::tr("Step"), "Ctrl+9"}, {"path", "idle", "whatif", "steps"}},
        {{"model", Text::tr("Model"), "Ctrl+0"}, {"layers", "efficiency", "serving"}},
        {{"operators", Text::tr("Operators"), "Ctrl+3"}, {"operators", "kernels", "host", "ranges"}},
        {{"flame", Text::tr("Flame"), "Ctrl+4"}, {"flame"}},
        {{"timeline", Text::tr("Timeline"), "Ctrl+5"}, {"timeline"}},
        {{"memory", Text::tr("Memory"), "Ctrl+6"}, {"memory"}},
        {{"cluster", Text::tr("Cluster"), "Ctrl+7"},
         {"cluster", "layout", "pipeline", "overlap", "collectives", "experts"}},
        {{"runs", Text::tr("Runs"), "Ctrl+Shift+H"}, {"runs"}},
        {{"compare", Text::tr("Compare"), "Ctrl+8"}, {"compare"}},
        {{"query", Text::tr("Query"), "Ctrl+Shift+K"}, {"query"}},
        {{"rules", Text::tr("Rules"), "Ctrl+Shift+R"}, {"rules"}},
    };
    const QStringList names = pageNames();
    QStringList placed;
    std::vector<SidebarEntry> entries;
    for (auto [entry, tabs] : plan) {
        for (const QString& tab : std::as_const(tabs))
            if (names.contains(tab))
                entry.pages.push_back(static_cast<Page>(names.indexOf(tab)));
        placed += tabs;
        if (!entry.pages.empty())
            entries.push_back(std::move(entry));
    }
    for (const PageEntry& page : pageList())
        if (!placed.contains(page.name))
            entries.push_back({page.name, page.title, {}, {static_cast<Page>(names.indexOf(page.name))}});
    return entries;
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

const std::vector<SidebarEntry>& sidebarEntries() {
    static const std::vector<SidebarEntry> entries = listSidebarEntries();
    return entries;
}

std::size_t sidebarEntryOf(Page page) {
    const auto holdsPage = [page](const SidebarEntry& entry) { return std::ranges::count(entry.pages, page) > 0; };
    return std::ranges::find_if(sidebarEntries(), holdsPage) - sidebarEntries().begin();
}

QStringList placeNames() {
    QStringList names = pageNames();
    for (const SidebarEntry& entry : sidebarEntries())
        names << entry.name;
    names.removeDuplicates();
    return names;
}

Page pageCalled(const QString& placeName) {
    const auto entry = std::ranges::find(sidebarEntries(), placeName, &SidebarEntry::name);
    return entry != sidebarEntries().end() ? entry->pages.front() : static_cast<Page>(pageNames().indexOf(placeName));
}

} // namespace npulens

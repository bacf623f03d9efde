#include "widgets/pages/result/result_view.h"

#include "widgets/common/bar_chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/document_view.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/heat_map_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"

#include <QScrollArea>

namespace npulens {
namespace {

void refillTabs(QTabWidget* tabs, const std::vector<std::pair<QWidget*, Text>>& parts) {
    QWidget* current = tabs->currentWidget();
    for (int index = 0; index < std::ssize(parts); ++index) {
        if (tabs->widget(index) != parts[index].first)
            tabs->insertTab(index, parts[index].first, QString());
        tabs->setTabText(index, shown(parts[index].second).replace('&', "&&"));
    }
    while (tabs->count() > std::ssize(parts))
        tabs->removeTab(tabs->count() - 1);
    tabs->setCurrentIndex(std::max(0, tabs->indexOf(current)));
    tabs->setVisible(!parts.empty());
}

} // namespace

ResultView::ResultView(Session& session, const QString& name)
    : m_session(session), m_name(name), m_words(new Hint(qPrintable(name + "-words"))),
      m_pictures(makeTabs(qPrintable(name + "-pictures"), {})), m_tables(makeTabs(qPrintable(name + "-tables"), {})) {
    for (QTabWidget* tabs : {m_pictures, m_tables}) {
        tabs->setTabBarAutoHide(true);
        tabs->hide();
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_words, 0, Qt::AlignTop);
    column->addWidget(split(qPrintable(name + "-parts"), Qt::Vertical, m_pictures, m_tables, {300, 440}), 1);
}

template <typename Make>
auto* ResultView::part(const QString& key, Make make) {
    QWidget*& known = m_parts[key];
    if (known == nullptr)
        known = make(qPrintable(m_name + '-' + key));
    return static_cast<decltype(make(""))>(known);
}

void ResultView::setResult(std::shared_ptr<const Result> result) {
    m_result = std::move(result);
    Contents contents{m_result->summary};
    contents.paragraphs.push_back(m_result->notice);
    // The window lists the profile's own notices, which come first.
    if (m_result->data)
        for (const Diagnostic& own :
             std::span(m_result->diagnostics).subspan(m_result->data->profile().diagnostics.size()))
            contents.paragraphs.push_back(Text::lines({Text::literal(own.place()), own.message()}));
    for (const Section& section : m_result->sections)
        for (const ResultBlock& block : section.blocks)
            add(section, block, contents);
    m_words->setHint(Text::lines(contents.paragraphs));
    refillTabs(m_pictures, contents.pictures);
    refillTabs(m_tables, contents.tables);
    // A table that has left the tabs would keep its result alive.
    for (TablePane* pane : findChildren<TablePane*>())
        if (m_tables->indexOf(pane) < 0)
            pane->setTable({});
}

void ResultView::add(const Section& section, const ResultBlock& block, Contents& contents) {
    const QString nextPicture = QString::number(contents.pictures.size());
    const QString nextTable = QString::number(contents.tables.size());
    const auto orSection = [&section](const Text& title) { return title.isEmpty() ? section.title : title; };
    if (const auto* text = std::get_if<Text>(&block)) {
        contents.paragraphs.push_back(*text);
    } else if (const auto* listing = std::get_if<Listing>(&block)) {
        contents.tables.emplace_back(showTable(listing->name, listing->table), orSection(listing->table.title));
    } else if (const auto* facts = std::get_if<FactSheet>(&block)) {
        contents.tables.emplace_back(showTable("facts-" + nextTable, facts->table), orSection(facts->table.title));
    } else if (const auto* findings = std::get_if<FindingList>(&block)) {
        contents.tables.emplace_back(showFindings("findings-" + nextTable, *findings), Text::tr("Findings"));
    } else if (const auto* chart = std::get_if<BarChart>(&block); chart != nullptr && !chart->bars.empty()) {
        contents.pictures.emplace_back(showChart("chart-" + nextPicture, *chart), orSection(chart->title));
    } else if (const auto* map = std::get_if<HeatMap>(&block)) {
        HeatMapView* view = part("map-" + nextPicture,
                                 [](const char* name) { return named(new HeatMapView, name, Text::tr("Matrix")); });
        view->setMap(*map);
        contents.pictures.emplace_back(view, linkMetricTitle(map->metric()));
    } else if (const auto* flame = std::get_if<std::shared_ptr<const Flame>>(&block)) {
        contents.pictures.emplace_back(showFlame("flame-" + nextPicture, **flame), section.title);
    }
}

QWidget* ResultView::showTable(const QString& key, const Table& table) {
    TablePane* pane = part(key, [this](const char* name) {
        auto* made = new TablePane(name);
        made->expectLongTables(m_session.jobs());
        return made;
    });
    pane->shareTable({m_result, &table});
    return pane;
}

QWidget* ResultView::showFindings(const QString& key, const FindingList& findings) {
    DocumentView* view =
        part(key, [this](const char* name) { return named(new DocumentView(m_session), name, Text::tr("Findings")); });
    view->setContent([findings](DocumentView::Writer& out) {
        if (findings.style != FindingList::Style::Headlines)
            return findings.style == FindingList::Style::Whole ? out.advice(*findings.advice)
                                                               : out.verdict(*findings.advice);
        Html lines;
        for (const Finding& finding : findings.advice->findings)
            if (finding.severity != Severity::Note)
                lines += Html::element("p", out.headline(finding));
        return lines;
    });
    return view;
}

QWidget* ResultView::showChart(const QString& key, const BarChart& chart) {
    BarChartView* view = part(key, [this](const char* name) {
        auto* made = new BarChartView;
        made->setObjectName(name);
        connect(made, &BarChartView::barClicked, this, [this, made](std::size_t bar) {
            if (const std::optional<Filter> behind = made->chart().bars[bar].filter)
                m_session.go(Page::Operators, *behind);
        });
        return made;
    });
    view->setChart(chart);
    return view;
}

QWidget* ResultView::showFlame(const QString& key, const Flame& flame) {
    QScrollArea* scroll = part(key, [](const char* name) {
        auto* made = named(new QScrollArea, name, Text::tr("Flame"));
        made->setWidget(new FlameView);
        made->setWidgetResizable(true);
        return made;
    });
    static_cast<FlameView*>(scroll->widget())->setFlame(m_result->data, flame);
    return scroll;
}

QString ResultView::listingInView() const {
    for (const Listing* listing : m_result->listings())
        if (m_parts.at(listing->name) == m_tables->currentWidget())
            return listing->name;
    return {};
}

} // namespace npulens

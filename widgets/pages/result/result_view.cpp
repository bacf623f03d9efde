#include "widgets/pages/result/result_view.h"

#include "widgets/common/bar_chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/document_view.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/heat_map_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/summary_area.h"
#include "widgets/common/table_pane.h"

#include <QScrollArea>
#include <QTabBar>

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

int usefulHeightOf(const QWidget* picture, int width) {
    if (const auto* view = qobject_cast<const PictureView*>(picture))
        return view->usefulHeightAt(width);
    const auto* bars = qobject_cast<const BarChartView*>(picture);
    return bars != nullptr ? bars->usefulHeightAt(width) : QWIDGETSIZE_MAX;
}

} // namespace

ResultView::ResultView(Session& session, const QString& name)
    : m_session(session), m_name(name),
      m_words(new SummaryArea(qPrintable(name + "-summary"), qPrintable(name + "-words"))),
      m_firstPicture(makeTabs(qPrintable(name + "-firstPicture"), {})),
      m_pictures(makeTabs(qPrintable(name + "-pictures"), {})), m_tables(makeTabs(qPrintable(name + "-tables"), {})) {
    for (QTabWidget* tabs : {m_firstPicture, m_pictures, m_tables}) {
        tabs->setTabBarAutoHide(true);
        tabs->hide();
    }

    auto* pictures = new QWidget;
    auto* row = new QHBoxLayout(pictures);
    row->setContentsMargins(0, 0, 0, 0);
    for (QTabWidget* tabs : {m_firstPicture, m_pictures}) {
        tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        row->addWidget(tabs, 1);
    }
    QSplitter* parts = split(qPrintable(name + "-parts"), Qt::Vertical, pictures, m_tables, {4400, 3600});
    pictures->hide();
    connect(m_pictures, &QTabWidget::currentChanged, this, &ResultView::limitPictures);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_words, 0, Qt::AlignTop);
    column->addWidget(parts, 1);
}

template <typename Make>
auto* ResultView::part(const QString& key, Make make) {
    QWidget*& known = m_parts[key];
    if (known == nullptr) {
        known = make(qPrintable(m_name + '-' + key));
        known->setParent(this);
        known->hide();
    }
    return static_cast<decltype(make(""))>(known);
}

void ResultView::setResult(std::shared_ptr<const Result> result) {
    m_result = std::move(result);
    Contents contents{m_result->summary};
    contents.paragraphs.push_back(m_result->notice);
    for (const Section& section : m_result->sections)
        for (const ResultBlock& block : section.blocks)
            add(section, block, contents);
    // The window lists the profile's own notices, which come first.
    if (m_result->data)
        for (const Diagnostic& own :
             std::span(m_result->diagnostics).subspan(m_result->data->profile().diagnostics.size()))
            contents.paragraphs.push_back(own.place() == m_result->data->profile().path
                                              ? own.message()
                                              : Text::lines({Text::literal(own.place()), own.message()}));
    m_words->setWords(Text::lines(contents.paragraphs));
    // The words say why a table is empty. Without them, its header says at least that it is.
    if (contents.tables.empty() && m_words->isEmpty())
        contents.tables = contents.emptyTables;
    m_contents = std::move(contents);
    refillTabs(m_tables, m_contents.tables);
    arrange();

    // A part that has left the tabs would keep its result alive.
    const auto isAmong = [](const Tabs& tabs, const QWidget* part) {
        return std::ranges::count(tabs, part, &Tabs::value_type::first) > 0;
    };
    for (TablePane* pane : findChildren<TablePane*>()) {
        pane->setTitleVisible(m_contents.tables.size() == 1);
        if (!isAmong(m_contents.tables, pane))
            pane->setTable({});
    }
    for (PictureView* view : findChildren<PictureView*>())
        if (!isAmong(m_contents.pictures, view))
            view->setPicture(std::make_shared<const Picture>());
}

void ResultView::arrange() {
    const Tabs& pictures = m_contents.pictures;
    constexpr int widthForTwo = 1100;
    const bool showsTwo = pictures.size() > 1 && !m_contents.needsWholeWidth && width() >= widthForTwo;
    const auto others = pictures.begin() + (showsTwo ? 1 : 0);
    refillTabs(m_firstPicture, {pictures.begin(), others});
    refillTabs(m_pictures, {others, pictures.end()});
    m_pictures->parentWidget()->setVisible(!pictures.empty());

    const int room = pictures.empty() && m_contents.tables.empty() ? height() : height() / 4;
    m_words->fitInto({width(), room});
    limitPictures();
}

/// The charts of a small job have few rows, and leave the rest of the height to the tables.
void ResultView::limitPictures() {
    int useful = m_contents.tables.empty() ? QWIDGETSIZE_MAX : 0;
    for (const QTabWidget* tabs : {m_firstPicture, m_pictures})
        if (tabs->count() > 0)
            useful = std::max(useful, usefulHeightOf(tabs->currentWidget(), width() / (m_firstPicture->count() + 1)));
    const int bar = m_pictures->count() > 1 ? m_pictures->tabBar()->sizeHint().height() : 0;
    QWidget* frame = m_pictures->parentWidget();
    frame->setMaximumHeight(std::clamp(useful + bar, frame->minimumSizeHint().height(), QWIDGETSIZE_MAX));
}

void ResultView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ResultView::add(const Section& section, const ResultBlock& block, Contents& contents) {
    const QString nextPicture = QString::number(contents.pictures.size());
    const QString nextTable = QString::number(contents.tables.size());
    const auto orSection = [&section](const Text& title) { return title.isEmpty() ? section.title : title; };
    if (const auto* text = std::get_if<Text>(&block)) {
        contents.paragraphs.push_back(*text);
    } else if (const auto* listing = std::get_if<Listing>(&block)) {
        (listing->table.rows.empty() ? contents.emptyTables : contents.tables)
            .emplace_back(showTable(listing->name, listing->table), orSection(listing->table.title));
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
        contents.needsWholeWidth = true;
    } else if (const auto* picture = std::get_if<std::shared_ptr<const Picture>>(&block);
               picture != nullptr && !isBlank(**picture)) {
        contents.pictures.emplace_back(showPicture("picture-" + nextPicture, **picture), orSection((*picture)->title));
        contents.needsWholeWidth = contents.needsWholeWidth || wantsWholeWidth(**picture);
    }
}

QWidget* ResultView::showTable(const QString& key, const Table& table) {
    TablePane* pane = part(key, [this](const char* name) {
        auto* made = new TablePane(name);
        made->expectLongTables(m_session.jobs());
        connect(made, &TablePane::rowOpened, this, [this, made](std::size_t row) {
            if (const auto lead = made->table().leadOf ? made->table().leadOf(row) : nullptr)
                m_session.followLead(*lead);
        });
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
                m_session.followLead({.filter = *behind});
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

QWidget* ResultView::showPicture(const QString& key, const Picture& picture) {
    PictureView* view = part(key, [this](const char* name) {
        auto* made = new PictureView;
        made->setObjectName(name);
        connect(made, &PictureView::leadChosen, &m_session, &Session::followLead);
        return made;
    });
    view->setPicture({m_result, &picture});
    return view;
}

QString ResultView::listingInView() const {
    for (const Listing* listing : m_result->listings())
        if (m_parts.at(listing->name) == m_tables->currentWidget())
            return listing->name;
    return {};
}

} // namespace npulens

#include "core/render/html_table.h"

#include "core/result/column_meaning.h"
#include "core/result/table_tree.h"

namespace npulens {
namespace {

constexpr qsizetype longestUnbrokenCell = 30;

Html cell(const Column& column, const Cell& value, const Html& content, bool isLong) {
    if (const auto* real = std::get_if<double>(&value)) {
        const QString exact = QString::number(*real, 'g', 12);
        return column.kind == Column::Kind::Share
                   ? Html::element("td", content,
                                   {{"class", "number share"},
                                    {"data-value", exact},
                                    {"style", "--share:" + QString::number(*real * 100, 'f', 1) + '%'}})
                   : Html::element("td", content, {{"class", "number"}, {"data-value", exact}});
    }
    if (const auto* number = std::get_if<std::int64_t>(&value))
        return Html::element("td", content, {{"class", "number"}, {"data-value", QString::number(*number)}});
    if (const QString url = column.kind == Column::Kind::Link ? std::get<QStringList>(value).value(1) : QString();
        !url.isEmpty())
        return Html::element("td", Html::element("a", content, {{"href", url}, {"rel", "noreferrer"}}));
    return column.isNumeric() || isLong ? Html::element("td", column.isNumeric() ? "number" : "long", content)
                                        : Html::element("td", content);
}

/// The place of the column that stays in sight while the table scrolls sideways.
std::size_t namingColumn(const Table& table, const std::vector<std::size_t>& columns) {
    constexpr std::size_t leading = 4;
    const auto place = static_cast<std::size_t>(std::ranges::find(columns, treeColumn(table)) - columns.begin());
    return place < leading ? place : 0;
}

} // namespace

Html htmlTable(const Table& table, std::size_t rows, Language language, const CellContent& content) {
    const std::vector<std::size_t> columns = table.columnsFor(Column::Audience::Readers);
    Html header;
    for (const std::size_t index : columns)
        header += Html::element("th",
                                table.columns[index].isNumeric()                  ? "number"
                                : table.columns[index].kind == Column::Kind::Flag ? "text flag"
                                                                                  : "text",
                                Html::element("button", Html::text(table.columns[index].title.in(language)),
                                              {{"title", columnMeaning(table.columns[index]).in(language)},
                                               {"data-key", table.columns[index].key}}));
    const std::size_t indented = treeColumn(table);
    Html body;
    for (std::size_t row = 0; row < rows; ++row) {
        const Row values = table.rows[row];
        Html cells;
        for (const std::size_t index : columns) {
            const Column& column = table.columns[index];
            const Cell& value = values[index];
            const QString text = displayText(value, column.kind, language);
            Html inner = content(column, row, text);
            // The filter finds a core by the profiler's spelling too, which the column before holds for programs.
            if (column.key == "core" && index > 0 && table.columns[index - 1].key == "core")
                inner =
                    Html::element("span", inner, {{"data-raw", displayText(values[index - 1], column.kind, language)}});
            if (const int depth = index == indented ? depthOfRow(table, row) : 0; depth > 0)
                inner = Html::element("div", inner, {{"style", "margin-left:" + QString::number(depth * 18) + "px"}});
            cells += cell(column, value, inner, text.size() > longestUnbrokenCell);
        }
        body += Html::element("tr", cells) + Html::markup("\n");
    }
    // Sorting would take a tree's rows from their parents.
    return Html::element(
        "div", "scroll",
        Html::element("table", Html::element("thead", Html::element("tr", header)) + Html::element("tbody", body),
                      {{"class", table.choiceColumns > 0 ? "choices"
                                 : table.depthOf         ? "tree"
                                                         : "sortable"},
                       {"data-choices", QString::number(table.choiceColumns)},
                       {"data-name", QString::number(namingColumn(table, columns))}}));
}

} // namespace npulens

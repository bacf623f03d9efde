#include "core/render/html_page.h"

#include "core/io/files.h"
#include "core/result/column_meaning.h"
#include "core/result/table_tree.h"

#include <QCryptographicHash>

namespace npulens {
namespace {

Html cell(const Column& column, const Cell& value, const Html& content) {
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
    return column.isNumeric() ? Html::element("td", "number", content) : Html::element("td", content);
}

} // namespace

Html HtmlPage::section(const QString& id, const Text& title, const Html& content) {
    m_navigation += Html::element("a", words(title), {{"href", '#' + id}});
    return Html::element("section", Html::element("h2", words(title)) + content, {{"id", id}}) + Html::markup("\n");
}

Html HtmlPage::table(const Table& table, std::size_t rows, const Content& content) const {
    const std::vector<std::size_t> columns = table.columnsFor(Column::Audience::Readers);
    Html header;
    for (const std::size_t index : columns)
        header += Html::element("th",
                                table.columns[index].isNumeric()                  ? "number"
                                : table.columns[index].kind == Column::Kind::Flag ? "text flag"
                                                                                  : "text",
                                Html::element("button", words(table.columns[index].title),
                                              {{"title", columnMeaning(table.columns[index]).in(m_language)}}));
    const std::size_t indented = treeColumn(table);
    Html body;
    for (std::size_t row = 0; row < rows; ++row) {
        const Row values = table.rows[row];
        Html cells;
        for (const std::size_t index : columns) {
            const Column& column = table.columns[index];
            const Cell& value = values[index];
            Html inner = content(column, row, displayText(value, column.kind, m_language));
            if (const int depth = index == indented ? depthOfRow(table, row) : 0; depth > 0)
                inner = Html::element("div", inner, {{"style", "margin-left:" + QString::number(depth * 18) + "px"}});
            cells += cell(column, value, inner);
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
                       {"data-choices", QString::number(table.choiceColumns)}}));
}

QByteArray HtmlPage::finish(const Html& title, const Html& body) const {
    const QByteArray script = readSmallText(":/report/report.js");
    // Should escaping ever fail, the browser still runs no script but ours and asks the network for nothing.
    const QString policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-" +
                           QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64() + '\'';
    const Html all = Html::element("header", Html::element("p", "muted", words(Text::tr("NPU Lens report"))) +
                                                 Html::element("h1", title) + Html::element("nav", m_navigation)) +
                     Html::element("main", body);
    return QString::fromUtf8(readSmallText(":/report/report.html"))
        .arg(QString(m_language == Language::Chinese ? "zh-CN" : "en"), policy, title.toString(),
             QString::fromUtf8(readSmallText(":/report/report.css")), all.toString(), QString::fromUtf8(script))
        .toUtf8();
}

} // namespace npulens

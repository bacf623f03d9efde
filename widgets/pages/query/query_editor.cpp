#include "widgets/pages/query/query_editor.h"

#include "core/sql/query_mistake.h"
#include "widgets/state/ui_language.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

namespace npulens {

QueryEditor::QueryEditor() : m_words(new QStringListModel(this)), m_completer(new QCompleter(m_words, this)) {
    named(this, "queryText", Text::tr("Query"));
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setTabChangesFocus(true);
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& word) {
        QTextCursor cursor = textCursor();
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(wordBeforeCursor().size()));
        setTextCursor(cursor);
        insertName(word);
    });
}

void QueryEditor::replaceQuery(const QString& sql) {
    if (sql == toPlainText())
        return;
    selectAll();
    insertPlainText(sql);
    moveCursor(QTextCursor::Start);
}

void QueryEditor::insertName(const QString& name) {
    static const QRegularExpression plain(R"(^(?!(group|limit|order|index|case)$)[A-Za-z_][\w ]*$)");
    insertPlainText(name.contains(plain) ? name : '"' + QString(name).replace('"', "\"\"") + '"');
    setFocus();
}

void QueryEditor::pointAt(qsizetype position) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(static_cast<int>(std::min(position, toPlainText().size())));
    cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
    setTextCursor(cursor);
}

QString QueryEditor::wordBeforeCursor() const {
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    qsizetype start = before.size();
    while (start > 0 && (before[start - 1].isLetterOrNumber() || before[start - 1] == '_'))
        --start;
    return before.mid(start);
}

QStringList QueryEditor::knownWords() const {
    static const QStringList keywords{"SELECT",   "FROM",    "WHERE", "GROUP BY", "ORDER BY", "HAVING",
                                      "LIMIT",    "JOIN",    "USING", "WITH",     "OVER",     "PARTITION BY",
                                      "DISTINCT", "BETWEEN", "LIKE",  "DESC",     "NULL",     "FILTER"};
    const QStringList written = wordsOfQuery(toPlainText());
    const auto isNamed = [&written](const SchemaTable& table) { return written.contains(table.name); };
    // People write the columns before the table.
    const bool namesNone = std::ranges::none_of(*m_schema, isNamed);
    QStringList columns;
    QStringList tables;
    for (const SchemaTable& table : *m_schema) {
        tables << table.name;
        if (isNamed(table) || (namesNone && table.name == "kernels"))
            for (const SqlColumn& column : table.columns)
                columns << column.name;
    }
    static const QRegularExpression beforeTable(R"(\b(FROM|JOIN)\s+\w*$)", QRegularExpression::CaseInsensitiveOption);
    if (toPlainText().left(textCursor().position()).right(200).contains(beforeTable))
        return tables;
    return columns + usualSqlFunctions() + keywords;
}

void QueryEditor::offerWords() {
    const QString typed = wordBeforeCursor();
    QStringList words = knownWords().filter(typed, Qt::CaseInsensitive);
    words.removeDuplicates();
    std::stable_partition(words.begin(), words.end(),
                          [&typed](const QString& word) { return word.startsWith(typed, Qt::CaseInsensitive); });
    // A word that is whole needs no list, which would take the Enter key.
    if (words.isEmpty() || words.contains(typed, Qt::CaseInsensitive)) {
        m_completer->popup()->hide();
        return;
    }
    m_words->setStringList(words);
    QAbstractItemView* popup = m_completer->popup();
    QRect place = cursorRect();
    place.setWidth(popup->sizeHintForColumn(0) + popup->verticalScrollBar()->sizeHint().width() + 12);
    m_completer->complete(place);
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void QueryEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool hasControl = event->modifiers().testFlag(Qt::ControlModifier);
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool isOffering = m_completer->popup()->isVisible();
    if (isOffering && (isEnter || key == Qt::Key_Tab || key == Qt::Key_Backtab || key == Qt::Key_Escape)) {
        // The completer takes them.
        event->ignore();
        return;
    }
    if (hasControl && key == Qt::Key_Space) {
        offerWords();
        return;
    }
    QPlainTextEdit::keyPressEvent(event);
    if (key == Qt::Key_Shift)
        return;
    constexpr qsizetype fewestLetters = 3;
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    const bool isInName = line.count('\'') % 2 == 0 && !line.contains("--");
    if (!hasControl && !event->text().isEmpty() && isInName && wordBeforeCursor().size() >= fewestLetters)
        offerWords();
    else
        m_completer->popup()->hide();
}

} // namespace npulens

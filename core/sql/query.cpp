#include "core/sql/query.h"

#include "core/sql/answer_kernels.h"
#include "core/sql/answer_table.h"
#include "core/sql/model_tables.h"
#include "core/sql/percentiles.h"
#include "core/sql/query_mistake.h"
#include "core/sql/virtual_table.h"

#include <QRegularExpression>

#include <sqlite3.h>

namespace npulens {
namespace {

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

class QueryRun {
public:
    QueryRun(const QString& sql, const QuerySource& source, const Context& context)
        : m_sql(sql), m_bytes(sql.toUtf8()), m_words(wordsOfQuery(sql)), m_source(source), m_budget(source.megabytes),
          m_in(context, source.counters, source.language, m_budget), m_tables(m_in, source.runAnalysis),
          m_connection(m_budget, context.progress) {
        addPercentiles(m_connection, m_in.notes());
        // Only an analysis's result tells which tables it has, so any word that could name one is offered.
        for (const QString& word : std::as_const(m_words))
            if (analysisOfTable(word) != nullptr || std::ranges::count(modelTables(), word, &ModelTable::name) > 0)
                addVirtualTable(m_connection, word, [this, word]() -> const SqlTable& { return m_tables.open(word); });
    }

    Table answer() {
        const Statement statement = prepare();
        AnswerCells answer{.texts = m_in.keptTexts()};
        const int width = sqlite3_column_count(statement.get());
        for (int column = 0; column < width; ++column)
            answer.names << QString::fromUtf8(sqlite3_column_name(statement.get(), column));
        int status = SQLITE_OK;
        while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
            m_budget.require(width * (sizeof(RecordedValue) + 1));
            for (int column = 0; column < width; ++column)
                answer.values.push_back(valueOf(statement.get(), column));
        }
        if (status != SQLITE_DONE)
            fail(status);
        noteBlankColumns();
        if (const auto kernels = m_tables.opened().find("kernels"); kernels != m_tables.opened().end())
            answer.kernelIds = kernelsWithValuesOf(answer, kernels->second, [this](const QString& column) {
                return m_connection.reads("kernels", column);
            });
        return answerTable(std::move(answer), m_in.context().data, m_tables.opened());
    }

    const Diagnostics& notes() { return m_in.notes(); }

private:
    Statement prepare() {
        if (m_bytes.contains('\0'))
            throw QueryMistake(Text::tr("The query is not text."), {});
        sqlite3_stmt* made = nullptr;
        const char* rest = nullptr;
        const int status = sqlite3_prepare_v2(m_connection.handle(), m_bytes.constData(), -1, &made, &rest);
        Statement statement(made, sqlite3_finalize);
        if (status != SQLITE_OK)
            fail(status);
        if (!statement)
            throw QueryMistake(Text::tr("The query is empty."), {});
        if (sqlite3_stmt_readonly(made) == 0 || sqlite3_column_count(made) == 0)
            throw refusalToWrite();
        // SQLite would take it for NULL.
        if (sqlite3_bind_parameter_count(made) > 0)
            throw QueryMistake(Text::tr("A query takes no parameters, such as ? or :name."), {});
        static const QRegularExpression idle(R"(\A(?:[\s;]++|--[^\n]*+|/\*.*?(?:\*/|\z))*+\z)",
                                             QRegularExpression::DotMatchesEverythingOption);
        if (!QString::fromUtf8(rest).contains(idle))
            throw QueryMistake(Text::tr("A query is one statement."),
                               Text::tr("Name its earlier parts with WITH, or run them one by one."),
                               positionOf(rest - m_bytes.constData()));
        return statement;
    }

    qsizetype positionOf(qsizetype offset) const {
        return offset < 0 || offset > m_bytes.size() ? -1 : QString::fromUtf8(m_bytes.first(offset)).size();
    }

    [[noreturn]] void fail(int status) {
        QString message = QString::fromUtf8(sqlite3_errmsg(m_connection.handle()));
        const qsizetype position = positionOf(sqlite3_error_offset(m_connection.handle()));
        try {
            m_connection.rethrowFailure();
        } catch (const QueryTables::NoSuchTable& missing) {
            message = "no such table: " + missing.name;
        }
        if (m_budget.hasRefused())
            throw m_budget.exhaustion();
        if (status == SQLITE_NOMEM)
            throw std::bad_alloc();
        if (m_connection.hasRefused() || message.endsWith("may not be modified"))
            throw refusalToWrite();
        const MemoryBudget::Pause pause;
        throw explainMistake(message, m_sql, position, m_tables.opened(), [this] {
            QStringList names = m_tables.namesFound();
            for (const ModelTable& table : modelTables())
                names << table.name;
            return m_source.tableNames ? names + m_source.tableNames() : names;
        });
    }

    RecordedValue valueOf(sqlite3_stmt* statement, int column) {
        const int type = sqlite3_column_type(statement, column);
        if (type == SQLITE_INTEGER)
            return std::int64_t{sqlite3_column_int64(statement, column)};
        if (type == SQLITE_FLOAT)
            return sqlite3_column_double(statement, column);
        if (type == SQLITE_NULL)
            return {};
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
        if (bytes == nullptr && sqlite3_errcode(m_connection.handle()) == SQLITE_NOMEM)
            fail(SQLITE_NOMEM);
        const std::string_view text(bytes, sqlite3_column_bytes(statement, column));
        if (type == SQLITE_TEXT)
            return m_in.intern(text);
        m_budget.require(2 * text.size());
        return m_in.intern(QByteArray::fromRawData(bytes, std::ssize(text)).toHex().toStdString());
    }

    /// A condition on what was not captured finds nothing, which must not pass for an all-clear.
    void noteBlankColumns() {
        QStringList blank;
        for (const auto& [name, table] : m_tables.opened()) {
            for (const SqlColumn& column : table.columns) {
                bool isBlank = table.rows > 0 && m_words.contains(column.name) && m_connection.reads(name, column.name);
                for (std::size_t row = 0; isBlank && row < table.rows; ++row) {
                    const SqlValue value = column.at(row);
                    isBlank = value.index() == 0 || value == SqlValue(std::string_view());
                }
                if (isBlank)
                    blank << name + '.' + column.name;
            }
        }
        if (!blank.isEmpty())
            m_in.note(Text::tr("These columns have no value in any row: %1.").arg(blank.join(", ")));
    }

    QString m_sql;
    QByteArray m_bytes;
    QStringList m_words;
    const QuerySource& m_source;
    MemoryBudget m_budget;
    TableInputs m_in;
    QueryTables m_tables;
    SqlConnection m_connection;
};

} // namespace

Result runQuery(const QString& sql, const QuerySource& source) {
    Context context = source.context;
    context.filter = context.filter.scope();
    context.progress.throwIfCancelled();
    QueryRun run(sql, source, context);
    Listing rows{"rows", run.answer()};
    QStringList columns;
    for (const Column& column : rows.table.columns)
        columns << column.key;
    Result result{
        .diagnostics = context.profile().diagnostics, .data = context.data, .json = [table = rows.table, columns] {
            return Value::Record{{"columns", columns}, {"rows", table}};
        }};
    // Several analyses may tell of the same gap.
    for (const Diagnostic& note : run.notes())
        if (std::ranges::none_of(result.diagnostics, [&note](const Diagnostic& known) {
                return known.code == note.code && known.file == note.file &&
                       known.message().in(Language::English) == note.message().in(Language::English);
            }))
            result.diagnostics.push_back(note);
    result.warning = partialWarning(result.diagnostics);
    result.sections.push_back({{}, {std::move(rows)}});
    return result;
}

QStringList wordsOfQuery(const QString& sql) {
    static const QRegularExpression between("[^a-z0-9_]+");
    QStringList words = sql.toLower().split(between, Qt::SkipEmptyParts);
    words.removeDuplicates();
    return words;
}

} // namespace npulens

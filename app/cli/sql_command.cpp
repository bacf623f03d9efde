#include "app/cli/profile_command.h"

#include "core/io/files.h"
#include "core/io/text_decoder.h"
#include "core/sql/query_chart.h"
#include "core/sql/query_examples.h"
#include "core/workflows/query_schema.h"

#include <cstdio>

namespace npulens {
namespace {

QString queryOnStandardInput() {
    constexpr qint64 mostMegabytes = 16;
    QFile input;
    const QByteArray bytes = input.open(stdin, QFile::ReadOnly) ? input.read((mostMegabytes << 20) + 1) : QByteArray();
    if (bytes.size() > mostMegabytes << 20)
        throw Error("limit-exceeded", "-", Text::tr("The file is larger than %1 MB.").arg(mostMegabytes), {});
    return QString::fromUtf8(TextDecoder()(bytes));
}

Table tablesOfSchema(const QuerySchema& schema) {
    Table table{Text::tr("Schema"),
                {{"table", Text::tr("Table")},
                 {"help", Text::tr("Meaning"), Column::Kind::Text, Column::Audience::Programs},
                 {"columns", Text::tr("Columns")}}};
    for (const SchemaTable& each : schema) {
        QStringList names;
        for (const SqlColumn& column : each.columns)
            names << column.name;
        table.rows.push_back({each.name, each.help, names.join(", ")});
    }
    return table;
}

Table columnsOfSchema(const QuerySchema& schema, const QString& name) {
    const auto found = std::ranges::find(schema, name.toLower(), &SchemaTable::name);
    if (found == schema.end())
        rejectValue("--schema", name, Text::tr("a table that --schema alone lists"));
    Table table{Text::literal(found->name),
                {{"column", Text::tr("Column")}, {"type", Text::tr("Type")}, {"meaning", Text::tr("Meaning")}}};
    for (const SqlColumn& column : found->columns)
        table.rows.push_back({column.name, sqlTypeNames[static_cast<int>(column.type)], column.meaning});
    return table;
}

class SqlCommand : public ProfileCommand {
public:
    explicit SqlCommand(Language language)
        : ProfileCommand(language, "sql", Text::tr("Query kernels, communication, the host or any analysis in SQL"),
                         {"./profile \"SELECT type, sum(duration_ns) AS total_ns FROM kernels GROUP BY type\"",
                          "./profile --file query.sql -o rows.csv", "./profile --schema", "./profile --schema kernels",
                          "--examples"}) {}

    ExitStatus run() override {
        if (m_listsExamples) {
            writeExamples();
            return Done;
        }
        // With --sample the first word is the query.
        if (m_isOfSample && !m_query && !m_open.path.isEmpty())
            m_query = std::exchange(m_open.path, {});
        if (m_isOfSample && m_open.path.isEmpty())
            m_open.path = samplePath;
        if (m_open.path.isEmpty())
            lack("PATH");
        if (m_file && (m_query || m_listsSchema))
            throw UsageError("wrong-usage", {}, Text::tr("--file cannot be used with QUERY or --schema."), {});
        if (!m_file && !m_query && !m_listsSchema)
            lack("QUERY");
        if (m_listsSchema)
            writeSchema();
        else
            writeAnswer(readQuery());
        return Done;
    }

private:
    void declare(const Options& options) override {
        options.value("PATH", "", Text::tr("A profile: a folder at any level, an archive, or one file"),
                      [this](const QString& path) { m_open.path = path; });
        options.value("QUERY", "", Text::tr("One SELECT, or - to read it from standard input"),
                      [this](const QString& sql) { m_query = sql; });
        options.flag("--sample", Text::tr("Open the synthetic sample"), [this] { m_isOfSample = true; });
        options.value("--file", "FILE", Text::tr("Read the query from this file"),
                      [this](const QString& path) { m_file = path; });
        options.flag("--schema", Text::tr("List the tables, or explain a table's columns if QUERY is its name"),
                     [this] { m_listsSchema = true; });
        options.flag("--examples", Text::tr("Print example queries"), [this] { m_listsExamples = true; });
        options.count("--memory-limit",
                      Text::tr("Stop the query when it uses N MB; by default %1").arg(usualQueryMegabytes),
                      [this](std::int64_t megabytes) { m_megabytes = megabytes; });
        m_output.declareFile(options);
        m_output.declareFormat(options);
        options.openOptions(m_open);
    }

    QString readQuery() {
        if (m_file.value_or(m_query.value_or(QString())) == "-")
            return queryOnStandardInput();
        if (!m_file)
            return m_query.value_or(QString());
        m_output.protect({*m_file});
        return QString::fromUtf8(readSmallText(*m_file));
    }

    void writeAnswer(const QString& sql) {
        m_open.load.withAllColumns = sql.contains("kernels", Qt::CaseInsensitive);
        // A kernel's layer and stage, and a collective's waiting, depend on the other ranks.
        QuerySource source = querySource(open(Reading::AllRanks), m_language);
        source.megabytes = m_megabytes;
        Result result = runQuery(sql, source);
        printDiagnostics(std::span(result.diagnostics).subspan(source.context.profile().diagnostics.size()),
                         m_language);
        const std::optional<ChartAxes> axes = usualAxes(rowsOfAnswer(result));
        m_output.write(answerToSend(std::move(result), axes));
    }

    void writeSchema() {
        m_open.load.withAllColumns = true;
        const Context context = open(Reading::ChosenRanks);
        const QuerySchema schema = querySchema(context, CaptureCounters::of(context.profile()));
        const Table table = m_query ? columnsOfSchema(schema, *m_query) : tablesOfSchema(schema);
        m_output.write({.sections = {{{}, {Listing{"rows", table}}}},
                        .diagnostics = context.profile().diagnostics,
                        .data = context.data,
                        .json = [table] {
                            return Value::Record{{"rows", table}};
                        }});
    }

    void writeExamples() {
        m_output.prepare({});
        QStringList parts;
        for (const QueryExample& example : queryExamples())
            parts << "-- " + example.title.in(m_language) + "\n-- " + example.reading.in(m_language) + '\n' +
                         example.sql + ";\n";
        m_output.write(writingOf(parts.join('\n').toUtf8()));
    }

    std::optional<QString> m_query;
    std::optional<QString> m_file;
    bool m_isOfSample = false;
    bool m_listsSchema = false;
    bool m_listsExamples = false;
    std::int64_t m_megabytes = usualQueryMegabytes;
};

} // namespace

std::unique_ptr<Command> sqlCommand(Language language) {
    return std::make_unique<SqlCommand>(language);
}

} // namespace npulens

#pragma once

#include "core/sql/table_inputs.h"

namespace npulens {

/// The analysis whose table that would be, by the beginning of the name. Null if there is none.
const Analysis* analysisOfTable(const QString& name);

/// runAnalysis(), which lies in a later folder. It alone knows when an analysis cannot run.
using AnalysisRunner = Result (*)(const Analysis&, const Context&);

/// The tables of one query. Each is made when it is first asked for, and an analysis runs at most once.
class QueryTables {
public:
    /// A name that only begins like an analysis's.
    struct NoSuchTable : std::exception {
        explicit NoSuchTable(QString wanted) : name(std::move(wanted)) {}
        QString name;
    };

    QueryTables(TableInputs& in, AnalysisRunner run) : m_in(in), m_run(run) {}

    /// `name` is a model table's, or has an analysisOfTable(). Throws Error, NoSuchTable and Cancelled.
    const SqlTable& open(const QString& name);
    /// Runs it. None if the capture lacks what it needs.
    std::vector<std::pair<QString, Text>> namesAndTitlesOf(const Analysis& analysis);
    const std::map<QString, SqlTable>& opened() const { return m_opened; }
    /// Those of the analyses that have run.
    const QStringList& namesFound() const { return m_namesFound; }

private:
    const std::shared_ptr<const Result>& resultOf(const Analysis& analysis);
    SqlTable openOfAnalysis(const Analysis& analysis, const QString& name);

    TableInputs& m_in;
    AnalysisRunner m_run;
    std::map<QString, std::shared_ptr<const Result>> m_results;
    std::map<QString, SqlTable> m_opened;
    QStringList m_namesFound;
};

} // namespace npulens

#pragma once

#include "core/result/table.h"

#include <functional>

namespace npulens {

struct SuiteCase {
    QString name;
    QString backend;
    std::int64_t tp = 1;
};

/// A row of the table: a case's name, across the backends.
struct SuiteModel {
    QString name;
    QString url; ///< Empty, or http or https.
    QStringList tasks;
};

/// The models of a test configuration of lmdeploy or mmdeploy, each with the backends that it runs on.
struct Suite {
    std::vector<SuiteModel> models;
    std::vector<SuiteCase> cases;
    std::vector<SuiteCase> merged; ///< lmdeploy's combined list.
    QStringList columns;           ///< The backends that its table shows by default.
    QStringList backends;          ///< All that can be asked for.
    bool hasTasks = false;

    /// Throws UsageError for a backend that cannot be asked for. Empty or 0 lets all pass.
    std::vector<SuiteCase> select(const QString& backend, std::int64_t tp) const;
    void requireBackend(const QString& backend) const;
};

/// Throws Error.
Suite loadSuite(const QString& path);

Table caseTable(const std::vector<SuiteCase>& cases);
/// A row per model and a column per backend. `cellOf` is given a case's index in `cases`, or none where there is none.
Table suiteGrid(const Suite& suite, const std::vector<SuiteCase>& cases, const QStringList& backends,
                const std::function<Cell(std::optional<std::size_t>)>& cellOf);

/// "2,3" for the worker gw1 at tp 2. Empty for an id without "gw" and a number.
QString devicesOfWorker(const QString& worker, std::int64_t tp);
/// Waves of cases of one tp, on `devices` devices. Throws UsageError if a case needs more.
Table planTable(const std::vector<SuiteCase>& cases, std::int64_t devices, const QString& variable);

} // namespace npulens

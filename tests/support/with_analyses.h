#pragma once

#include "core/catalog/catalog.h"
#include "core/result/picture.h"
#include "core/workflows/run_analysis.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

#include <QJsonDocument>

namespace npulens {

/// Runs analyses and checks on the profile in the test's folder.
class WithAnalyses : public InFolder {
protected:
    Result run(const char* id, const QMap<QString, QString>& arguments = {}, const LoadOptions& options = {}) {
        return runOn(id, std::make_shared<const Dataset>(openProfile(path(), options)), arguments);
    }

    Result runOn(const char* id, const std::shared_ptr<const Dataset>& data,
                 const QMap<QString, QString>& arguments = {}) {
        const Analysis& analysis = analysisCalled(id);
        Context context = makeContext(data, {}, {loadRules()}, m_progress);
        for (const Parameter& parameter : analysis.parameters)
            if (arguments.contains(parameter.name))
                context.arguments.set(parameter, arguments[parameter.name]);
        return runAnalysis(analysis, context);
    }

    static QJsonArray rowsOf(const Result& result, const char* table) {
        return QJsonDocument::fromJson(rendered(result, Format::Json))["tables"][table].toArray();
    }

    /// The values of `keys` in each row, between spaces.
    static QStringList cellsOf(const Result& result, const char* table, const QStringList& keys) {
        QStringList lines;
        for (const auto row : rowsOf(result, table)) {
            QStringList cells;
            for (const QString& key : keys)
                cells << (row.toObject()[key].isNull() ? QString("null") : row.toObject()[key].toVariant().toString());
            lines << cells.join(' ');
        }
        return lines;
    }

    static QString wordsOf(const Result& result) { return english(std::get<Text>(result.sections.at(0).blocks.at(0))); }

    /// Null if the first section has no picture.
    template <typename Chart>
    static const Chart* chartIn(const Result& result) {
        for (const ResultBlock& block : result.sections.at(0).blocks)
            if (const auto* picture = std::get_if<std::shared_ptr<const Picture>>(&block))
                return &std::get<Chart>((*picture)->chart);
        return nullptr;
    }

    std::vector<Finding> findings(const char* id) const { return adviceOf(id, openProfile(path())).findings; }

    static QString remediesOf(const Finding& finding) {
        QStringList words;
        for (const Remedy& remedy : finding.remedies)
            words << english(remedy.text) << english(remedy.code);
        return words.join(' ');
    }

private:
    Progress m_progress;
};

} // namespace npulens

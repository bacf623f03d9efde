#pragma once

#include "core/advisor/advisor.h"
#include "core/analyses/timeline/shown_rank.h"
#include "core/derive/open_profile.h"
#include "core/query/grouping.h"
#include "tests/support/fixture.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

// NOLINTNEXTLINE(readability-identifier-naming): the name that GoogleTest looks for
void PrintTo(const QString& text, std::ostream* out);

namespace npulens {

using fixture::readFile;
using fixture::writeFile;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

/// Matches a QString or QByteArray that contains `part`.
inline auto mentions(const QString& part) {
    return testing::ResultOf([](const QString& text) { return text.toStdString(); },
                             testing::HasSubstr(part.toStdString()));
}

/// A test with a folder of its own.
class InFolder : public testing::Test {
protected:
    QString path(const QString& name = {}) const { return name.isEmpty() ? m_folder.path() : m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& content) const;
    /// Replaces each `from` in a file, and fails if there is none.
    void edit(const QString& name, const QByteArray& from, const QByteArray& to) const;

private:
    QTemporaryDir m_folder;
};

Dataset openProfile(const QString& path, const LoadOptions& options = {});
/// The Error that `act` throws; the test fails if it throws none.
Diagnostic failureOf(const std::function<void()>& act);
/// Of the rank with that index.
ShownRank shownRank(const Dataset& data, std::uint32_t index = 0);
QStringList diagnosticCodes(const Dataset& data);
QString english(const Text& text);
/// The part of the advice on a whole profile that comes from one check.
Advice adviceOf(const QString& id, const Dataset& data, const AdviceSettings& settings = {loadRules()});

/// What its check measured, before the replay put the gain in its place.
inline std::optional<Ns> ownFigureOf(const Finding& finding) {
    return finding.bound ? finding.bound : finding.lost;
}

template <typename T>
std::vector<T> columnOf(const Dataset& data, QList<T> KernelTable::*column) {
    std::vector<T> values;
    for (const KernelRef ref : selectKernels(data, {}))
        values.push_back(data.at(column, ref));
    return values;
}
QStringList textsOf(const Dataset& data, QList<StringId> KernelTable::*column);
std::vector<QStringList> stacksOf(const Dataset& data);

/// Every file below `folder`, with a hash of its content.
QMap<QString, QByteArray> snapshotOf(const QString& folder);
/// RFC 4180, independently of the product's reader: a map from header to cell per row.
std::vector<QMap<QString, QString>> parseCsv(const QByteArray& csv);

struct Outcome {
    int status = -1;
    QByteArray output;
    QString errors;

    QJsonObject json() const;
};
Outcome runProgram(const QString& program, const QStringList& arguments);
QString cliProgram();
Outcome runCli(const QStringList& arguments);
/// With 1.5 GB of memory and 20 s of processor time; past them it dies, which fails the test. Sanitizers and emulators
/// need more of both, so they run without. `variables` are such as "LC_ALL=C".
Outcome runCapped(const QStringList& arguments, const QStringList& variables = {});

} // namespace npulens

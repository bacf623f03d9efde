#include "tests/support/harness.h"

#include "core/advisor/rules/under_rules.h"
#include "core/derive/full_timeline.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonDocument>
#include <QProcess>

void PrintTo(const QString& text, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << '"' << text.toStdString() << '"';
}

namespace npulens {

QString InFolder::write(const QString& name, const QByteArray& content) const {
    writeFile(path(name), content);
    return path(name);
}

void InFolder::edit(const QString& name, const QByteArray& from, const QByteArray& to) const {
    QByteArray content = readFile(path(name));
    EXPECT_TRUE(content.contains(from)) << from.toStdString();
    write(name, content.replace(from, to));
}

Dataset openProfile(const QString& path, const LoadOptions& options) {
    static const Rules rules = loadRules();
    Progress progress;
    return {loadProfile(path, underRules(options, rules), progress), rules.libraries};
}

Diagnostic failureOf(const std::function<void()>& act) {
    try {
        act();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    ADD_FAILURE() << "nothing was thrown";
    return {};
}

ShownRank shownRank(const Dataset& data, std::uint32_t index) {
    Progress progress;
    return {index, std::make_shared<const RankTimeline>(fullTimeline(data.profile(), index, progress))};
}

QStringList diagnosticCodes(const Dataset& data) {
    QStringList codes;
    for (const Diagnostic& diagnostic : data.profile().diagnostics)
        codes << diagnostic.code;
    return codes;
}

QString english(const Text& text) {
    return text.in(Language::English);
}

Advice adviceOf(const QString& id, const Dataset& data, const AdviceSettings& settings) {
    Advice advice = advise(data, {}, settings);
    const auto isOther = [&id](const auto& outcome) { return outcome.id != id; };
    std::erase_if(advice.findings, isOther);
    std::erase_if(advice.passed, isOther);
    std::erase_if(advice.notRun, isOther);
    return advice;
}

QStringList textsOf(const Dataset& data, QList<StringId> KernelTable::*column) {
    QStringList texts;
    for (const StringId id : columnOf(data, column))
        texts << data.text(id);
    return texts;
}

std::vector<QStringList> stacksOf(const Dataset& data) {
    std::vector<QStringList> stacks;
    for (const StackId stack : columnOf(data, &KernelTable::stack))
        stacks.push_back(data.frames(stack));
    return stacks;
}

QMap<QString, QByteArray> snapshotOf(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator entry(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); entry.hasNext();) {
        const QString file = entry.next();
        files[QDir(folder).relativeFilePath(file)] = QCryptographicHash::hash(readFile(file), QCryptographicHash::Sha1);
    }
    return files;
}

std::vector<QMap<QString, QString>> parseCsv(const QByteArray& csv) {
    static const QRegularExpression cell(R"re((?:"((?:[^"]|"")*+)"|([^",\r\n]*))(,|\r?\n))re");
    std::vector<QMap<QString, QString>> rows;
    QStringList header;
    QStringList cells;
    for (auto matches = cell.globalMatch(QString::fromUtf8(csv).remove(QChar(0xFEFF))); matches.hasNext();) {
        const auto match = matches.next();
        cells << match.captured(1).replace("\"\"", "\"") + match.captured(2);
        if (match.captured(3) == ",")
            continue;
        if (header.isEmpty()) {
            header = cells;
        } else {
            EXPECT_EQ(cells.size(), header.size());
            auto& row = rows.emplace_back();
            for (qsizetype index = 0; index < header.size(); ++index)
                row[header[index]] = cells.value(index);
        }
        cells.clear();
    }
    return rows;
}

QJsonObject Outcome::json() const {
    const QJsonDocument document = QJsonDocument::fromJson(output);
    EXPECT_TRUE(document.isObject()) << errors.toStdString();
    return document.object();
}

Outcome runProgram(const QString& program, const QStringList& arguments) {
    const QTemporaryDir settings;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("LANGUAGE");
    environment.insert("LC_ALL", "C.UTF-8");
    environment.insert("XDG_CONFIG_HOME", settings.path());
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    // A sentence that a test looks for must not be wrapped. Tests of the wrapping give --width.
    environment.insert("COLUMNS", "10000");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    EXPECT_TRUE(process.waitForFinished(300'000)) << process.errorString().toStdString();
    EXPECT_EQ(process.exitStatus(), QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

QString cliProgram() {
    return QCoreApplication::applicationDirPath() + "/npulens-cli";
}

Outcome runCapped(const QStringList& arguments, const QStringList& variables) {
    const bool needsMore = NPULENS_SANITIZED || qEnvironmentVariableIsSet("NPULENS_EMULATED");
    const QString caps = needsMore ? "" : "ulimit -v 1500000 && ulimit -t 20 && ";
    return runProgram("sh", QStringList{"-c", caps + R"(exec env "$@")", "sh"} + variables + QStringList{cliProgram()} +
                                arguments + QStringList{"--jobs", "2"}.mid(arguments[0] == "suite" ? 2 : 0));
}

Outcome runCli(const QStringList& arguments) {
    return runProgram(cliProgram(), arguments);
}

} // namespace npulens

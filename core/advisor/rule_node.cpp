#include "core/advisor/rule_node.h"

#include "core/advisor/rules.h"
#include "core/model/diagnostic.h"
#include "core/util/files.h"

#include <QUrl>

#include <cmath>
#include <numeric>
#include <sstream>
#include <yaml-cpp/eventhandler.h>

namespace npulens {
namespace {

Error mistake(RuleNode::Kind kind, const QString& file, const Text& cause, std::int64_t line = 0) {
    if (kind == RuleNode::Kind::Rules)
        return {"bad-rules", file, cause,
                Text::tr("Correct the rule file, or leave it out. docs/rules.md describes the format."), line};
    return {kind == RuleNode::Kind::Suite ? "bad-suite" : "bad-standard", file, cause,
            Text::tr("Correct the file. docs/compare.md describes the format."), line};
}

Error tooLarge(const QString& path) {
    return {"limit-exceeded", path,
            Text::tr("With its aliases written out, the file has over a million values or 100 levels."),
            Text::tr("Check that this is the file you meant.")};
}

/// Counts what a document would hold with its aliases written out, until `budget` runs out.
bool fits(const YAML::Node& node, int depth, int& budget) {
    constexpr int deepest = 100;
    if (--budget < 0 || depth > deepest)
        return false;
    for (const auto& child : node)
        if (node.IsMap() ? !fits(child.first, depth + 1, budget) || !fits(child.second, depth + 1, budget)
                         : !fits(child, depth + 1, budget))
            return false;
    return true;
}

/// yaml-cpp 0.7 does not consume a comma outside brackets, and so would find empty documents there for ever.
class StallGuard : public YAML::EventHandler {
public:
    static void check(const std::string& text) {
        std::istringstream stream(text);
        StallGuard guard;
        for (YAML::Parser parser(stream); parser.HandleNextDocument(guard);) {
        }
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(m_lastStart, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, YAML::ErrorMsg::UNKNOWN_TOKEN);
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
    void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
    void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
    void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnMapEnd() override {}

private:
    int m_lastStart = -1;
};

} // namespace

Text suggestion(const QString& typed, const QStringList& names) {
    // Levenshtein's distance, a row at a time.
    const auto distance = [lower = typed.toLower()](const QString& name) {
        std::vector<qsizetype> row(name.size() + 1);
        std::iota(row.begin(), row.end(), 0);
        for (const QChar c : lower) {
            qsizetype diagonal = row[0]++;
            for (qsizetype at = 0; at < name.size(); ++at)
                diagonal = std::exchange(row[at + 1], std::min({row[at] + 1, row[at + 1] + 1,
                                                                diagonal + static_cast<int>(c != name[at].toLower())}));
        }
        return row.back();
    };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    return nearest != names.end() && distance(*nearest) * 2 <= nearest->size()
               ? Text::tr("Did you mean %1?").arg(*nearest)
               : Text();
}

bool isWebAddress(const QString& url) {
    const QUrl parsed(url, QUrl::StrictMode);
    return parsed.isValid() && (parsed.scheme() == "https" || parsed.scheme() == "http");
}

RuleNode::RuleNode(const YAML::Node& node, QString file, QString key, int line, Kind kind)
    : m_node(node), m_file(std::move(file)), m_key(std::move(key)), m_line(line), m_kind(kind) {}

RuleNode RuleNode::load(const QString& path, Kind kind) {
    const QByteArray bytes = readSmallText(path);
    if (!bytes.isValidUtf8())
        throw mistake(kind, path,
                      Text::sentences({Text::tr("The file is not UTF-8 text."), Text::tr("Save it as UTF-8.")}));
    try {
        const std::string text = QString(bytes).replace("\r\n", "\n").replace('\r', '\n').toStdString();
        // The built-in files are read at every start, and parsing them twice would be felt.
        if (!path.startsWith(":/"))
            StallGuard::check(text);
        std::vector<YAML::Node> documents;
        for (const YAML::Node& document : YAML::LoadAll(text))
            if (!document.IsNull())
                documents.push_back(document);
        if (documents.size() != 1)
            throw mistake(kind, path,
                          documents.empty() ? Text::tr("The file is empty.")
                                            : Text::tr("The file holds more than one YAML document."));
        if (int budget = 1'000'000; !fits(documents.front(), 0, budget))
            throw tooLarge(path);
        return {documents.front(), path, {}, 1, kind};
    } catch (const YAML::Exception& error) {
        // What the parser says at its own limit of depth.
        if (error.msg == YAML::ErrorMsg::BAD_FILE)
            throw tooLarge(path);
        const Text cause = Text::tr("This is not valid YAML (%1).").arg(QString::fromStdString(error.msg));
        // The parser notices these late, and names neither.
        const QStringList lines = QString(bytes).split('\n');
        for (qsizetype line = std::min<qsizetype>(error.mark.line, lines.size() - 1); line >= 0; --line) {
            if (error.msg.find("anchor") != std::string::npos &&
                lines[line].contains(QRegularExpression(R"([:\[,] *\*)")))
                throw mistake(kind, path, Text::tr("A value that begins with * needs quotes."), line + 1);
            if (lines[line].contains(QRegularExpression("^ *[\t\u00A0\u3000]")))
                throw mistake(kind, path, Text::tr("Indent with ordinary spaces, not tabs or wide spaces."), line + 1);
        }
        throw mistake(kind, path, cause, error.mark.line + 1);
    }
}

void RuleNode::fail(const Text& cause) const {
    throw mistake(m_kind, m_file, m_key.isEmpty() ? cause : Text::tr("At %1: %2").arg(m_key).arg(cause), m_line);
}

RuleNode RuleNode::child(const YAML::Node& node, const QString& key, const YAML::Node& at) const {
    return {node, m_file, key, at.Mark().is_null() ? m_line : at.Mark().line + 1, m_kind};
}

void RuleNode::addEntries(std::vector<std::pair<QString, RuleNode>>& result, QSet<QString>& taken) const {
    if (!m_node.IsMap())
        fail(Text::tr("Keys with values are expected."));
    QSet<QString> seen;
    std::vector<RuleNode> merged;
    for (const auto& entry : m_node) {
        const QString key = child(entry.first, m_key, entry.first).string();
        const RuleNode value = child(entry.second, key, entry.first);
        if (seen.contains(key))
            value.fail(Text::tr("This key is given twice."));
        seen.insert(key);
        if (key == "<<")
            merged = value.isList() ? value.items() : std::vector{value};
        else if (!taken.contains(key))
            result.emplace_back(key, value);
    }
    taken += seen;
    for (const RuleNode& other : merged)
        other.addEntries(result, taken);
}

std::vector<std::pair<QString, RuleNode>> RuleNode::entries() const {
    std::vector<std::pair<QString, RuleNode>> result;
    QSet<QString> taken;
    if (*this)
        addEntries(result, taken);
    return result;
}

RuleNode RuleNode::operator[](const char* key) const {
    for (const auto& [name, value] : entries())
        if (name == QLatin1String(key))
            return value;
    return {YAML::Node(), m_file, key, m_line, m_kind};
}

RuleNode RuleNode::required(const char* key) const {
    RuleNode value = (*this)[key];
    if (!value)
        fail(Text::tr("The key \"%1\" is missing or has no value.").arg(QString(key)));
    return value;
}

void RuleNode::allowKeys(const QStringList& keys) const {
    for (const auto& [key, value] : entries())
        if (!keys.contains(key))
            value.fail(Text::sentences(
                {Text::tr("This key is unknown. The keys here are %1.").arg(keys.join(", ")), suggestion(key, keys)}));
}

std::vector<RuleNode> RuleNode::items() const {
    std::vector<RuleNode> result;
    if (!*this)
        return result;
    if (!m_node.IsSequence())
        fail(Text::tr("A list is expected."));
    for (const YAML::Node& item : m_node)
        result.push_back(child(item, m_key, item));
    return result;
}

QString RuleNode::string() const {
    if (*this && !m_node.IsScalar())
        fail(Text::tr("A single value is expected."));
    return *this ? QString::fromStdString(m_node.Scalar()).trimmed() : QString();
}

QStringList RuleNode::strings() const {
    if (*this && m_node.IsScalar())
        return {string()};
    QStringList result;
    for (const RuleNode& item : items())
        result << item.string();
    return result;
}

QStringList RuleNode::lowerCaseStrings() const {
    QStringList result;
    for (const QString& text : strings())
        result << text.toLower();
    return result;
}

QStringList RuleNode::dtypes() const {
    QStringList result;
    for (const QString& spelling : strings()) {
        result << canonicalDtype(spelling);
        if (result.last().isEmpty())
            fail(Text::tr("\"%1\" is not a dtype.").arg(spelling));
    }
    result.removeDuplicates();
    return result;
}

double RuleNode::number() const {
    bool valid = false;
    const double value = string().toDouble(&valid);
    if (!valid || std::isnan(value) || value < 0 || value > 1e12)
        fail(Text::tr("\"%1\" is not a number of 0 or more, such as 20 or 0.05.").arg(string()));
    return value;
}

int RuleNode::oneOf(const QStringList& words) const {
    if (!words.contains(string().toLower()))
        fail(Text::sentences({Text::tr("Expected: %1.").arg(words.join(", ")), suggestion(string(), words)}));
    return static_cast<int>(words.indexOf(string().toLower()));
}

std::vector<CannVersion> RuleNode::cannVersions() const {
    std::vector<CannVersion> versions;
    for (const QString& text : strings()) {
        if (const auto version = CannVersion::parse(text))
            versions.push_back(*version);
        else
            fail(Text::tr("\"%1\" is not a CANN version such as 8.0.RC1.").arg(text));
    }
    return versions;
}

QString RuleNode::url() const {
    if (*this && !isWebAddress(string()))
        fail(Text::tr("A link must begin with http:// or https://."));
    return string();
}

} // namespace npulens

#include "core/advisor/rules/rule_node.h"

#include "core/base/diagnostic.h"
#include "core/base/format.h"
#include "core/io/files.h"

#include <QRegularExpression>
#include <QUrl>

#include <QCryptographicHash>
#include <cmath>
#include <yaml-cpp/exceptions.h>

namespace npulens {
namespace {

Error mistake(RuleNode::Kind kind, const QString& file, const Text& cause, std::int64_t line = 0) {
    if (kind == RuleNode::Kind::Rules)
        return {"bad-rules", file, cause,
                Text::tr("Correct the rule file, or leave it out. docs/rules.md describes the format."), line};
    return {kind == RuleNode::Kind::Suite ? "bad-suite" : "bad-standard", file, cause,
            Text::tr("Correct the file. docs/compare.md describes the format."), line};
}

Error tooLarge(const QString& path, bool isOfText) {
    return {"limit-exceeded", path,
            isOfText ? Text::tr("With its aliases expanded, the file is larger than 16 MB.")
                     : Text::tr("With its aliases expanded, the file has over a million values or 100 levels."),
            Text::tr("Check that this is the file you meant.")};
}

} // namespace

bool isWebAddress(const QString& url) {
    const QUrl parsed(url, QUrl::StrictMode);
    return parsed.isValid() && (parsed.scheme() == "https" || parsed.scheme() == "http");
}

RuleNode::RuleNode(Value node, QString file, QString key, int line, Kind kind)
    : m_node(std::move(node)), m_file(std::move(file)), m_key(std::move(key)), m_line(line), m_kind(kind) {}

RuleNode RuleNode::load(const QString& path, Kind kind) {
    const QByteArray bytes = storedYamlAsUtf8(readSmallText(path));
    if (!bytes.isValidUtf8())
        throw mistake(kind, path,
                      Text::sentences({Text::tr("The file is not UTF-8 text."), Text::tr("Save it as UTF-8.")}));
    try {
        const std::vector<Value> documents =
            parseYaml(QByteArray(bytes).replace("\r\n", "\n").replace('\r', '\n').toStdString());
        if (documents.size() != 1)
            throw mistake(kind, path,
                          documents.empty() ? Text::tr("The file is empty.")
                                            : Text::tr("The file holds more than one YAML document."));
        return {documents.front(), path, {}, 1, kind};
    } catch (const YamlLimitExceeded& limit) {
        throw tooLarge(path, limit.isOfText);
    } catch (const YAML::Exception& error) {
        // What the parser says at its own limit of depth.
        if (error.msg == YAML::ErrorMsg::BAD_FILE)
            throw tooLarge(path, false);
        const Text cause = Text::tr("This is not valid YAML (%1).").arg(QString::fromStdString(error.msg));
        // The parser notices these late, and names neither.
        static const QRegularExpression star(R"([:\[,] *\*)");
        static const QRegularExpression oddIndent("^ *[\t\u00A0\u3000]");
        static const QRegularExpression oddGap("^[^#\"']*:[\u00A0\u3000]");
        const QStringList lines = QString(bytes).split('\n');
        for (qsizetype line = std::min<qsizetype>(error.mark.line, lines.size() - 1); line >= 0; --line) {
            if (error.msg.find("anchor") != std::string::npos && lines[line].contains(star))
                throw mistake(kind, path, Text::tr("A value that begins with * needs quotes."), line + 1);
            if (lines[line].contains(oddIndent))
                throw mistake(kind, path, Text::tr("Indent with ordinary spaces, not tabs or full-width spaces."),
                              line + 1);
            if (lines[line].contains(oddGap))
                throw mistake(kind, path,
                              Text::tr("Put an ordinary space after the colon, not a no-break or full-width one."),
                              line + 1);
            if (lines[line].startsWith("```"))
                throw mistake(kind, path, Text::tr("Remove the lines with ```, which are Markdown and not YAML."),
                              line + 1);
        }
        throw mistake(kind, path, cause, error.mark.line + 1);
    }
}

QByteArray RuleNode::digest() const {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (std::vector<Value> open(m_node ? 1 : 0, m_node); !open.empty();) {
        const Value value = open.back();
        open.pop_back();
        hash.addData(QByteArray::number(static_cast<int>(value->kind)) + ' ' +
                     QByteArray::number(static_cast<qint64>(value->children.size())) + ' ' + value->text.toUtf8() +
                     '\0');
        open.insert(open.end(), value->children.begin(), value->children.end());
    }
    return hash.result();
}

void RuleNode::fail(const Text& cause) const {
    throw mistake(m_kind, m_file, m_key.isEmpty() ? cause : Text::tr("At %1: %2").arg(elided(m_key, 200)).arg(cause),
                  m_line);
}

RuleNode RuleNode::child(const Value& node, const QString& key, const Value& at) const {
    return {node, m_file, key, at->line > 0 ? at->line : m_line, m_kind};
}

void RuleNode::addEntries(std::vector<std::pair<QString, RuleNode>>& result, QSet<QString>& taken) const {
    if (!isMap())
        fail(Text::tr("Key-value pairs are expected."));
    QSet<QString> seen;
    std::vector<RuleNode> merged;
    for (std::size_t index = 0; index + 1 < m_node->children.size(); index += 2) {
        const Value& name = m_node->children[index];
        const QString key = child(name, m_key, name).string();
        const RuleNode value = child(m_node->children[index + 1], key, name);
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
    return {nullptr, m_file, key, m_line, m_kind};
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

void RuleNode::requireValues(const QStringList& keys) const {
    for (const auto& [key, value] : entries())
        if (!value && keys.contains(key))
            value.fail(Text::tr("The key \"%1\" is missing or has no value.").arg(key));
}

std::vector<RuleNode> RuleNode::items() const {
    std::vector<RuleNode> result;
    if (!*this)
        return result;
    if (!isList())
        fail(Text::tr("A list is expected."));
    for (const Value& item : m_node->children)
        result.push_back(child(item, m_key, item));
    return result;
}

QString RuleNode::string() const {
    if (isList() || isMap())
        fail(Text::tr("A single value is expected."));
    return *this ? m_node->text : QString();
}

QStringList RuleNode::strings() const {
    if (is(YamlValue::Kind::Scalar))
        return {string()};
    QStringList result;
    for (const RuleNode& item : items())
        result << item.string();
    return result;
}

double RuleNode::number() const {
    bool valid = false;
    const double value = string().toDouble(&valid);
    if (!valid || std::isnan(value) || value < 0 || value > 1e12)
        fail(Text::tr("\"%1\" is not a number of 0 or more, such as 20 or 0.05.").arg(elided(string(), 80)));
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
            fail(Text::tr("\"%1\" is not a CANN version such as 8.0.RC1.").arg(elided(text, 80)));
    }
    if (*this && versions.empty())
        fail(Text::tr("A value is empty."));
    return versions;
}

QString RuleNode::url() const {
    if (*this && !isWebAddress(string()))
        fail(Text::tr("A link must begin with http:// or https://."));
    return string();
}

} // namespace npulens

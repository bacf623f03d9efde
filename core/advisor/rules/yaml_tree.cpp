#include "core/advisor/rules/yaml_tree.h"

#include <QStringDecoder>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

namespace npulens {
namespace {

constexpr std::int64_t mostYamlValues = 1'000'000;
constexpr std::int64_t mostYamlBytes = 16 << 20;
constexpr std::int64_t mostYamlLevels = 100;

/// The scanner may hold every token of a list in brackets before it hands over the first, so they are counted ahead.
bool hasTooManyYamlTokens(const std::string& text) {
    const auto isBlank = [](char c) { return c == ' ' || c == '\n' || c == '\t'; };
    std::int64_t separators = 0;
    std::int64_t marks = 0;
    char before = '\n';
    for (const char c : text) {
        if (c == ',' || c == '[' || c == '{' || (isBlank(c) && (before == ':' || before == '-' || before == '?')))
            ++separators;
        else if (c == '\n' || c == '"' || c == '\'' || c == ':' ||
                 (isBlank(before) && (c == '*' || c == '&' || c == '!')))
            ++marks;
        before = c;
    }
    return separators > mostYamlValues || marks > 3 * mostYamlValues;
}

/// Builds the values in one pass, and weighs each alias as what it stands for.
class YamlBuilder : public YAML::EventHandler {
public:
    std::vector<std::shared_ptr<const YamlValue>> documents;

    void OnDocumentStart(const YAML::Mark& mark) override {
        // yaml-cpp 0.7 does not consume a comma outside brackets, and so would find empty documents there for ever.
        if (std::exchange(m_lastStart, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, YAML::ErrorMsg::UNKNOWN_TOKEN);
        m_anchored.clear();
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        open(YamlValue::Kind::Null, mark, anchor);
        close();
    }
    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor, const std::string& text) override {
        open(YamlValue::Kind::Scalar, mark, anchor);
        count(0, std::ssize(text), 0);
        m_open.back().value->text = QString::fromStdString(text).trimmed();
        close();
    }
    void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override {
        const auto known = m_anchored.find(anchor);
        // An alias inside its own anchor has no end.
        if (known == m_anchored.end())
            throw YamlLimitExceeded();
        count(known->second.values, known->second.bytes, known->second.levels);
        attach(known->second);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open(YamlValue::Kind::List, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open(YamlValue::Kind::Map, mark, anchor);
    }
    void OnMapEnd() override { close(); }

private:
    /// While a value is open, `values` and `bytes` are the totals that came before it.
    struct Weighed {
        std::shared_ptr<YamlValue> value;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::int64_t values = 0;
        std::int64_t bytes = 0;
        std::int64_t levels = 0; ///< Below it.
    };

    void count(std::int64_t values, std::int64_t bytes, std::int64_t levels) {
        m_values += values;
        m_bytes += bytes;
        if (m_values > mostYamlValues || m_bytes > mostYamlBytes || std::ssize(m_open) + levels > mostYamlLevels + 1)
            throw YamlLimitExceeded(m_bytes > mostYamlBytes);
    }

    void open(YamlValue::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        m_open.push_back({std::make_shared<YamlValue>(YamlValue{kind, mark.line + 1}), anchor, m_values, m_bytes});
        count(1, 0, 0);
    }

    void close() {
        Weighed done = std::move(m_open.back());
        m_open.pop_back();
        done.values = m_values - done.values;
        done.bytes = m_bytes - done.bytes;
        if (done.anchor != YAML::NullAnchor)
            m_anchored[done.anchor] = done;
        attach(done);
    }

    void attach(const Weighed& child) {
        if (!m_open.empty()) {
            m_open.back().value->children.push_back(child.value);
            m_open.back().levels = std::max(m_open.back().levels, child.levels + 1);
        } else if (child.value->kind != YamlValue::Kind::Null) {
            documents.push_back(child.value);
        }
    }

    std::vector<Weighed> m_open;
    std::map<YAML::anchor_t, Weighed> m_anchored;
    std::int64_t m_values = 0;
    std::int64_t m_bytes = 0;
    int m_lastStart = -1;
};

} // namespace

QByteArray storedYamlAsUtf8(const QByteArray& bytes) {
    // ASCII shows UTF-16 by a zero in every second byte.
    const QByteArray start = bytes.left(256);
    std::array<qsizetype, 2> zeros{};
    for (qsizetype index = 0; index < start.size(); ++index)
        zeros[index % 2] += start[index] == 0 ? 1 : 0;
    if (const auto [fewer, more] = std::minmax(zeros[0], zeros[1]); more * 4 > start.size() && fewer * 4 <= more)
        return QString(QStringDecoder(zeros[0] > zeros[1] ? QStringDecoder::Utf16BE : QStringDecoder::Utf16LE)
                           .decode(bytes))
            .toUtf8();
    const auto isIn = [&bytes](const char* encoding) {
        QStringDecoder decoder(encoding);
        return decoder.isValid() && !QString(decoder.decode(bytes)).contains(QChar::ReplacementCharacter) &&
               !decoder.hasError();
    };
    // UTF-8 that is cut inside its last character, or that holds the mark of an earlier loss, is not taken for GBK.
    const bool isGbk = !isIn("UTF-8") && !bytes.contains("\uFFFD") && isIn("GB18030");
    return isGbk ? QString(QStringDecoder("GB18030").decode(bytes)).toUtf8() : bytes;
}

std::vector<std::shared_ptr<const YamlValue>> parseYaml(const std::string& text) {
    if (hasTooManyYamlTokens(text))
        throw YamlLimitExceeded();
    std::istringstream stream(text);
    YamlBuilder builder;
    for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) {
    }
    return std::move(builder.documents);
}

} // namespace npulens

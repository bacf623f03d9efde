#pragma once

#include "core/advisor/rules/cann_version.h"
#include "core/advisor/rules/yaml_tree.h"
#include "core/base/suggestion.h"

#include <QSet>
#include <QStringList>

#include <memory>
#include <utility>
#include <vector>

namespace npulens {

/// A place in a YAML file. Asking it for the wrong shape throws Error with the file, the line and the key.
class RuleNode {
public:
    enum class Kind : std::uint8_t { Rules, Standard, Suite };

    static RuleNode load(const QString& path, Kind kind = Kind::Rules);

    explicit operator bool() const { return !is(YamlValue::Kind::Null); }
    bool isMap() const { return is(YamlValue::Kind::Map); }
    bool isList() const { return is(YamlValue::Kind::List); }
    const QString& file() const { return m_file; }

    /// Absent keys give a node that is false.
    RuleNode operator[](const char* key) const;
    RuleNode required(const char* key) const;
    void allowKeys(const QStringList& keys) const;
    /// These keys may be absent, but not written without a value.
    void requireValues(const QStringList& keys) const;
    /// With those that a "<<" key merges in.
    std::vector<std::pair<QString, RuleNode>> entries() const;
    std::vector<RuleNode> items() const;

    QString string() const;
    /// A list, or one value on its own.
    QStringList strings() const;
    double number() const;
    /// The index of the word.
    int oneOf(const QStringList& words) const;
    std::vector<CannVersion> cannVersions() const;
    QString url() const;

    /// Differs for any two nodes that say something different.
    QByteArray digest() const;

    [[noreturn]] void fail(const Text& cause) const;

private:
    using Value = std::shared_ptr<const YamlValue>;

    RuleNode(Value node, QString file, QString key, int line, Kind kind);
    bool is(YamlValue::Kind kind) const { return (m_node ? m_node->kind : YamlValue::Kind::Null) == kind; }
    void addEntries(std::vector<std::pair<QString, RuleNode>>& result, QSet<QString>& taken) const;
    RuleNode child(const Value& node, const QString& key, const Value& at) const;

    Value m_node; ///< Null for an absent key.
    QString m_file;
    QString m_key;
    int m_line;
    Kind m_kind;
};

bool isWebAddress(const QString& url);

} // namespace npulens

#pragma once

#include "core/advisor/cann_version.h"
#include "core/text/text.h"

#include <QSet>
#include <QStringList>

#include <yaml-cpp/yaml.h>

#include <utility>
#include <vector>

namespace npulens {

/// A place in a YAML file. Asking it for the wrong shape throws Error with the file, the line and the key.
class RuleNode {
public:
    enum class Kind : std::uint8_t { Rules, Standard, Suite };

    static RuleNode load(const QString& path, Kind kind = Kind::Rules);

    explicit operator bool() const { return m_node.IsDefined() && !m_node.IsNull(); }
    bool isMap() const { return *this && m_node.IsMap(); }
    bool isList() const { return *this && m_node.IsSequence(); }
    const QString& file() const { return m_file; }

    /// Absent keys give a node that is false.
    RuleNode operator[](const char* key) const;
    RuleNode required(const char* key) const;
    void allowKeys(const QStringList& keys) const;
    /// With those that a "<<" key merges in.
    std::vector<std::pair<QString, RuleNode>> entries() const;
    std::vector<RuleNode> items() const;

    QString string() const;
    /// A list, or one value on its own.
    QStringList strings() const;
    QStringList lowerCaseStrings() const;
    QStringList dtypes() const;
    double number() const;
    /// The index of the word.
    int oneOf(const QStringList& words) const;
    std::vector<CannVersion> cannVersions() const;
    QString url() const;

    [[noreturn]] void fail(const Text& cause) const;

private:
    RuleNode(const YAML::Node& node, QString file, QString key, int line, Kind kind);
    void addEntries(std::vector<std::pair<QString, RuleNode>>& result, QSet<QString>& taken) const;
    RuleNode child(const YAML::Node& node, const QString& key, const YAML::Node& at) const;

    YAML::Node m_node;
    QString m_file;
    QString m_key;
    int m_line;
    Kind m_kind;
};

/// "Did you mean ...?", if one of `names` is near `typed`.
Text suggestion(const QString& typed, const QStringList& names);
bool isWebAddress(const QString& url);

} // namespace npulens

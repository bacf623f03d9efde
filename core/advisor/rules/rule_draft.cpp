#include "core/advisor/rules/rule_draft.h"

#include "core/advisor/rules/check_limits.h"
#include "core/advisor/rules/rule_node.h"
#include "core/base/format.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

#include <yaml-cpp/emitter.h>

namespace npulens {
namespace {

const QByteArray draftHeading =
    "# Written by the Rules page of NPU Lens, which leaves this file alone once you edit it.";

QByteArray withChecksum(const QByteArray& body) {
    return draftHeading + "\n# sha256: " + QCryptographicHash::hash(body, QCryptographicHash::Sha256).toHex() + '\n' +
           body;
}

/// Nothing for a file that cannot be read, or for a link or a pipe, which the window never makes.
QByteArray bytesOfPlainFile(const QString& path) {
    constexpr qint64 largestRuleFile = 16 << 20;
    QFile file(path);
    const QFileInfo info(path);
    return info.isFile() && !info.isSymLink() && file.open(QIODevice::ReadOnly) ? file.read(largestRuleFile)
                                                                                : QByteArray();
}

QVariant variantOf(const RuleNode& node) {
    if (node.isMap()) {
        QVariantMap map;
        for (const auto& [key, value] : node.entries())
            map[key] = variantOf(value);
        return map;
    }
    if (!node.isList())
        return node.string();
    QVariantList list;
    for (const RuleNode& item : node.items())
        list << variantOf(item);
    return list;
}

void emitValue(YAML::Emitter& out, const QVariant& value) {
    static const QRegularExpression plain(R"(\A[\w.][\w.-]*\z)");
    if (value.typeId() == QMetaType::QVariantMap) {
        const QVariantMap map = value.toMap();
        out << YAML::BeginMap;
        for (auto entry = map.cbegin(); entry != map.cend(); ++entry) {
            emitValue(out << YAML::Key, entry.key());
            emitValue(out << YAML::Value, entry.value());
        }
        out << YAML::EndMap;
    } else if (value.typeId() == QMetaType::QVariantList || value.typeId() == QMetaType::QStringList) {
        const QVariantList items = value.toList();
        out << (items.value(0).typeId() == QMetaType::QVariantMap ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
        for (const QVariant& item : items)
            emitValue(out, item);
        out << YAML::EndSeq;
    } else {
        if (!value.toString().contains(plain) || value.toString().compare("null", Qt::CaseInsensitive) == 0)
            out << YAML::DoubleQuoted;
        out << value.toString().toStdString();
    }
}

void setBelow(QVariantMap& map, const QStringList& path, QVariant value) {
    if (path.size() > 1) {
        QVariantMap inner = map.value(path.first()).toMap();
        setBelow(inner, path.mid(1), value);
        value = inner.isEmpty() ? QVariant() : QVariant(inner);
    }
    if (value.isValid())
        map[path.first()] = value;
    else
        map.remove(path.first());
}

QVariant entryOf(const Acceptance& acceptance) {
    QVariantMap entry{{"reason", acceptance.reason}};
    if (acceptance.item)
        entry["item"] = *acceptance.item;
    if (acceptance.line)
        entry["line"] = *acceptance.line;
    if (!acceptance.ranks.empty())
        entry["ranks"] = formatRanges(acceptance.ranks);
    return entry;
}

} // namespace

std::optional<RuleDraft> RuleDraft::ofUneditedFile(const QString& path) {
    const QByteArray bytes = bytesOfPlainFile(path);
    if (bytes != withChecksum(bytes.mid(withChecksum({}).size())))
        return std::nullopt;
    RuleDraft draft;
    draft.m_root = variantOf(RuleNode::load(path)).toMap();
    draft.m_root.remove("version");
    for (const QString& id : draft.at({"checks"}).toMap().keys())
        draft.set({"checks", id, "optional"}, {});
    return draft;
}

bool RuleDraft::wasWrittenByWindow(const QString& path) {
    return bytesOfPlainFile(path).contains(draftHeading);
}

QVariant RuleDraft::at(const QStringList& path) const {
    QVariant value = m_root;
    for (const QString& key : path)
        value = value.toMap().value(key);
    return value;
}

void RuleDraft::set(const QStringList& path, const QVariant& value) {
    setBelow(m_root, path, value);
}

void RuleDraft::accept(const QString& id, const Acceptance& acceptance) {
    if (!accepts(id, acceptance))
        set({"checks", id, "accept"}, at({"checks", id, "accept"}).toList() << entryOf(acceptance));
}

bool RuleDraft::accepts(const QString& id, const Acceptance& acceptance) const {
    return at({"checks", id, "accept"}).toList().contains(entryOf(acceptance));
}

void RuleDraft::withdraw(const QString& id, const Acceptance& acceptance) {
    QVariantList entries = at({"checks", id, "accept"}).toList();
    entries.removeAll(entryOf(acceptance));
    set({"checks", id, "accept"}, entries.isEmpty() ? QVariant() : QVariant(entries));
}

QByteArray RuleDraft::text() const {
    // A check of another file may come later, or not at all, and this file must load all the same.
    RuleDraft whole = *this;
    for (const QString& id : at({"checks"}).toMap().keys())
        if (!builtInRules().checks.contains(id) && !at({"checks", id, "match"}).isValid())
            whole.set({"checks", id, "optional"}, "true");
    YAML::Emitter out;
    emitValue(out, whole.m_root);
    return withChecksum("version: " + QByteArray::number(ruleFormatVersion) + '\n' +
                        (isEmpty() ? QByteArray() : QByteArray(out.c_str()) + '\n'));
}

} // namespace npulens

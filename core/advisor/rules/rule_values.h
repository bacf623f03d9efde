#pragma once

#include "core/advisor/rules/rule_node.h"
#include "core/query/condition.h"

namespace npulens {

// Readers for the values that rules compare with a profile. Each throws Error for one that could never match.

enum class NameKind : std::uint8_t {
    Word,     ///< A runtime call or an optimizer, whose name holds no space.
    Type,     ///< A kernel type. It holds no space, except for a GPU kernel's signature.
    Kernel,   ///< It may hold spaces and slashes.
    Operator, ///< It may hold spaces and slashes, and may begin with aten::.
    Frame,
    Path,
};

QStringList readPatterns(const RuleNode& node, NameKind kind);
/// Names that are compared as they are, without wildcards.
QStringList readPlainNames(const RuleNode& node);
/// Like readPlainNames(), but returns the names in lower case.
QStringList readOperatorTypes(const RuleNode& node);
/// The name that canonicalDtype() gives.
QString readDtype(const QString& spelling, const RuleNode& node);
QStringList readDtypes(const RuleNode& node);
QStringList readDtypePatterns(const RuleNode& node);
QStringList readCorePatterns(const RuleNode& node);
QStringList readShapePatterns(const RuleNode& node);
/// In the form that Sequences takes.
QString readSequence(const RuleNode& node, bool isOfOperators);
double readShare(const RuleNode& node);
bool readFlag(const RuleNode& node);
/// One text or a list of them, each with one condition or more.
std::vector<Condition> readConditions(const RuleNode& node);

} // namespace npulens

#include "core/advisor/rules/rule_values.h"

#include "core/advisor/rules/rules.h"
#include "core/base/append.h"
#include "core/base/diagnostic.h"
#include "core/base/format.h"
#include "core/base/wildcards.h"
#include "core/model/core_kind.h"

namespace npulens {
namespace {

const QStringList knownCoreNames =
    QString("AI_CPU AI_CORE AI_VECTOR_CORE AI_CORE_OR_VECTOR MIX_AIC MIX_AIV DSA_SQE COMMUNICATION HCCL_AI_CPU DVPP "
            "FFTS_PLUS FUSION WRITE_BACK GPU")
        .split(' ');

[[noreturn]] void neverMatches(const RuleNode& node, const QString& value, const Text& advice) {
    node.fail(Text::sentences({Text::tr("\"%1\" can never match.").arg(elided(value, 80)), advice}));
}

Text writeAList() {
    return Text::tr("Write several values as a list, such as [Add, Mul].");
}

QStringList filledStrings(const RuleNode& node) {
    QStringList values = node.strings();
    if (values.contains(QString()))
        node.fail(Text::tr("A value is empty."));
    return values;
}

/// Whether several names were written as one. A C++ signature has separators of its own, within brackets.
bool isListInOneString(const QString& value, bool isOneWord) {
    static const QRegularExpression bracketed(R"(^[\[({][^\[({<]*[\])}]$)");
    static const QRegularExpression signature(R"([<(\[]|^(void|memcpy|memset) )",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression innerPart(R"(^\*[^*]*\*$)");
    static const QRegularExpression separator("[,;|，；、\n]");
    static const QRegularExpression betweenStars(R"(\*\s*[,;|，]\s*\*[\w/])");
    static const QRegularExpression gap(R"([\s/])");
    if ((value.contains(bracketed) && !value.contains("anonymous")) || value.contains(betweenStars))
        return true;
    if (value.contains(signature) || (value.contains(innerPart) && !value.contains('|')))
        return false;
    return value.contains(separator) || (isOneWord && value.contains(gap));
}

void checkPattern(const QString& value, NameKind kind, const RuleNode& node) {
    static const QRegularExpression expression(R"(^\^|\$$|^\.[*+])");
    static const QRegularExpression partOfFrame(R"(\.py(:\d+|\(\d+\))?$|^[\w./]+$)");
    const bool isOneWord = kind == NameKind::Word || kind == NameKind::Type;
    if (isListInOneString(value, isOneWord))
        neverMatches(node, value,
                     Text::sentences({writeAList(), Text::tr("Write ? for a separator that is part of a name.")}));
    if (value.contains(expression) || (isOneWord && (value.contains(".*") || value.contains('\\'))))
        neverMatches(node, value, Text::tr("Regular expressions are not supported; the wildcards are * and ?."));
    if ((kind == NameKind::Type || kind == NameKind::Kernel) && value.startsWith("aten::"))
        neverMatches(node, value, Text::tr("It names an operator, which needs \"of: operators\"."));
    if (kind == NameKind::Frame && value.contains(partOfFrame))
        neverMatches(node, value, Text::tr("A whole frame must match, as in \"*model.py*\"."));
    if (kind == NameKind::Path && (value.endsWith('/') || value.startsWith('~')))
        neverMatches(node, value, Text::tr("A file's whole path must match, as in \"*/vllm/*\"."));
}

void requireKnown(const QString& name, const QStringList& known, const RuleNode& node, const Text& otherwise = {}) {
    if (known.contains(name))
        return;
    const Text near = suggestion(name, known);
    neverMatches(node, name,
                 Text::sentences({near.isEmpty() ? Text::tr("Expected: %1.").arg(known.join(", ")) : near, otherwise}));
}

/// A pattern with a wildcard may mean a name that is newer than this program.
void requireKnownOrWild(const QString& pattern, const QStringList& known, const RuleNode& node) {
    if (!hasWildcard(pattern))
        requireKnown(pattern, known, node, Text::tr("If this is intended, add a *."));
}

QString dtypeSpelling(const QString& typed) {
    static const QRegularExpression prefix(R"(^(TORCH\.|DT_))");
    const QString bare = typed.toUpper().remove(prefix);
    return canonicalDtype(bare).isEmpty() ? bare : canonicalDtype(bare);
}

void checkSequenceMember(const QString& member, bool isOfOperators, const RuleNode& node) {
    static const QRegularExpression name(R"(^[\w*][\w*?:.<>-]*$)", QRegularExpression::UseUnicodePropertiesOption);
    for (const QString& choice : member.split('/')) {
        if (!choice.contains(name) || (choice.endsWith('?') && !member.endsWith('?')))
            neverMatches(node, member,
                         Text::tr("A sequence is a space-separated list of names, such as \"Cast Add/Mul Relu?\"."));
        checkPattern(choice, isOfOperators ? NameKind::Word : NameKind::Type, node);
        const bool isForeign = choice.contains("::") && !choice.startsWith("aten::", Qt::CaseInsensitive);
        if (isOfOperators && ((isForeign && !hasWildcard(choice.section("::", 0, 0))) || choice.startsWith("torch.")))
            neverMatches(node, member, Text::tr("A sequence of operators can hold only aten:: operators."));
    }
}

} // namespace

QStringList readPatterns(const RuleNode& node, NameKind kind) {
    QStringList patterns = filledStrings(node);
    for (QString& pattern : patterns) {
        // Frames are held with forward slashes.
        if (kind == NameKind::Path)
            pattern.replace('\\', '/');
        checkPattern(pattern, kind, node);
    }
    return patterns;
}

QStringList readPlainNames(const RuleNode& node) {
    static const QRegularExpression plain(R"(^[\w-]+$)", QRegularExpression::UseUnicodePropertiesOption);
    QStringList names = filledStrings(node);
    for (const QString& name : names)
        if (!name.contains(plain))
            neverMatches(
                node, name,
                Text::sentences({Text::tr("A name here cannot contain a wildcard, dot or space."), writeAList()}));
    return names;
}

QStringList readOperatorTypes(const RuleNode& node) {
    QStringList types = readPlainNames(node);
    for (QString& type : types)
        type = type.toLower();
    return types;
}

QString readDtype(const QString& spelling, const RuleNode& node) {
    QString dtype = dtypeSpelling(spelling);
    requireKnown(dtype, knownDtypeNames, node);
    return dtype;
}

QStringList readDtypes(const RuleNode& node) {
    QStringList dtypes;
    for (const QString& spelling : readPatterns(node, NameKind::Word))
        dtypes << readDtype(spelling, node);
    dtypes.removeDuplicates();
    return dtypes;
}

bool readFlag(const RuleNode& node) {
    return node.oneOf({"false", "true", "no", "yes"}) % 2 == 1;
}

std::vector<Condition> readConditions(const RuleNode& node) {
    std::vector<Condition> conditions;
    for (const QString& text : filledStrings(node)) {
        try {
            append(conditions, Condition::parseAll(text));
        } catch (const UsageError& mistake) {
            node.fail(mistake.diagnostic().message());
        }
    }
    // Nobody sees the empty table that would give a slip away in a search.
    static const QRegularExpression word(R"(^[\w.]+$)");
    for (const Condition& each : conditions) {
        if (!each.counter.isEmpty() || each.value.isEmpty() || each.op == Condition::Operator::Contains)
            continue;
        if (each.key == GroupKey::Core)
            requireKnown(each.value, knownCoreNames, node, Text::tr("If this is intended, write ~ instead of =."));
        else if (each.key == GroupKey::Dtype && each.value.contains(word))
            requireKnown(dtypeSpelling(each.value), knownDtypeNames, node,
                         Text::tr("If this is intended, write ~ instead of =."));
        else if (each.value.startsWith('*') || each.value.endsWith('*'))
            neverMatches(node, each.value, Text::tr("Conditions have no wildcards; ~ matches part of a value."));
    }
    return conditions;
}

QStringList readDtypePatterns(const RuleNode& node) {
    static const QRegularExpression word(R"(^[\w.*?]+$)");
    QStringList patterns;
    for (const QString& typed : filledStrings(node)) {
        if (!typed.contains(word))
            neverMatches(node, typed, writeAList());
        patterns << dtypeSpelling(typed);
        requireKnownOrWild(patterns.last(), knownDtypeNames, node);
        // Kernels are compared by their canonical names, which "fp*" would miss.
        if (const Wildcards fits(patterns.last(1)); std::ranges::none_of(knownDtypeNames, std::cref(fits)))
            for (const char* alias : {"FLOAT32", "FLOAT64", "FP16", "FP32", "FP64", "HALF", "BFLOAT16"})
                if (fits(alias))
                    patterns << canonicalDtype(alias);
    }
    return patterns;
}

QStringList readCorePatterns(const RuleNode& node) {
    static const QRegularExpression word(R"(^[\w*?]*$)");
    QStringList patterns;
    for (const QString& typed : filledStrings(node)) {
        patterns << QString::fromStdString(canonicalCore(typed.toStdString()));
        if (!patterns.last().contains(word) || (hasWildcard(typed) && typed.contains("* ")))
            neverMatches(node, typed, writeAList());
        // "N/A" means the kernels that record no core.
        if (!patterns.last().isEmpty())
            requireKnownOrWild(patterns.last(), knownCoreNames, node);
    }
    return patterns;
}

QStringList readShapePatterns(const RuleNode& node) {
    static const QRegularExpression oneLength(R"(^(-?\d+|\*|\?+)$)");
    static const QRegularExpression lacksSeparator(R"(\d\s+\d|[\])]\s*,?\s*[\[(])");
    static const QRegularExpression ornament(R"([\[\]() ]|,(?=\s*[\])]))");
    static const QRegularExpression form(R"(^(?!,)[\d,;*?-]*(?<!,)$)");
    QStringList patterns = filledStrings(node);
    // Unquoted, the shape [4096,9216] is a list of two numbers.
    if (patterns.size() > 1 && patterns.filter(oneLength) == patterns)
        patterns = QStringList{patterns.join(',')};
    for (QString& pattern : patterns) {
        const QString typed = pattern;
        if (!pattern.remove(ornament).contains(form) || typed.contains(lacksSeparator))
            neverMatches(node, typed, Text::tr("Write a shape as \"4096,*\", and several shapes as a list."));
    }
    return patterns;
}

QString readSequence(const RuleNode& node, bool isOfOperators) {
    // The time to match grows with the members that one name can fit.
    constexpr qsizetype mostMembers = 10'000;
    constexpr qsizetype mostOptional = 200;
    static const QRegularExpression separator("[,，›→]|->");
    QString sequence = filledStrings(node).join(' ').replace(separator, " ").simplified();
    if (sequence.count(' ') - 2 * sequence.count(" | ") >= mostMembers ||
        sequence.count("? ") + static_cast<int>(sequence.endsWith('?')) > mostOptional)
        node.fail(Text::tr("A sequence has at most %1 members, of which %2 may be optional.")
                      .arg(formatCount(mostMembers))
                      .arg(mostOptional));
    const QStringList members = QString(sequence).replace('|', ' ').split(' ', Qt::SkipEmptyParts);
    if (members.isEmpty())
        node.fail(Text::tr("A value is empty."));
    for (const QString& member : members)
        checkSequenceMember(member, isOfOperators, node);
    return sequence;
}

double readShare(const RuleNode& node) {
    if (node.number() > 1)
        node.fail(Text::tr("A share lies between 0 and 1: write 0.05 for 5%."));
    return node.number();
}

} // namespace npulens

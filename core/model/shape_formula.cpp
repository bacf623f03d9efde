#include "core/model/shape_formula.h"

#include <QRegularExpression>

#include <cmath>

namespace npulens {
namespace {

class FormulaParser {
public:
    using Operation = ShapeFormula::Operation;

    explicit FormulaParser(const QString& text) {
        static const QRegularExpression token(R"([a-z_]\w*|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S)");
        // A Chinese keyboard types brackets and commas at full width.
        const QString plain = text.normalized(QString::NormalizationForm_KC).toLower().replace(u'×', u'*');
        for (auto matches = token.globalMatch(plain); matches.hasNext();)
            m_tokens << matches.next().captured();
    }

    std::variant<ShapeFormula, Text> parse() {
        // This also bounds the depth of the recursion.
        constexpr qsizetype mostTokens = 500;
        if (m_tokens.size() > mostTokens)
            return Text::tr("The formula is too long.");
        if (readSum() && m_next == m_tokens.size())
            return m_formula;
        return Text::sentences(
            {m_next < m_tokens.size() ? Text::tr("The formula has an unexpected \"%1\".").arg(m_tokens[m_next])
                                      : Text::tr("The formula is incomplete."),
             Text::tr("It may hold numbers, + - * /, brackets, and these: %1.")
                 .arg(QString("in0, out0, in0[-1], inputs, outputs, bytes(in0), width(in0), positions(in0), "
                              "min(a, b), max(a, b), sqrt(a)"))});
    }

private:
    bool take(const char* token) {
        const bool isNext = m_tokens.value(m_next) == QLatin1String(token);
        m_next += static_cast<int>(isNext);
        return isNext;
    }

    bool put(const ShapeFormula::Term& term) {
        m_formula.terms.push_back(term);
        return true;
    }

    bool readSum() {
        bool isSound = readProduct();
        for (bool adds = false; isSound && ((adds = take("+")) || take("-"));)
            isSound = readProduct() && put({adds ? Operation::Add : Operation::Subtract});
        return isSound;
    }

    bool readProduct() {
        bool isSound = readFactor();
        for (bool multiplies = false; isSound && ((multiplies = take("*")) || take("/"));)
            isSound = readFactor() && put({multiplies ? Operation::Multiply : Operation::Divide});
        return isSound;
    }

    bool readFactor() {
        if (take("("))
            return readSum() && take(")");
        if (take("sqrt"))
            return take("(") && readSum() && take(")") && put({Operation::Root});
        for (const auto& [name, operation] : {std::pair("min", Operation::Least), {"max", Operation::Greatest}})
            if (take(name))
                return take("(") && readSum() && take(",") && readSum() && take(")") && put({operation});
        for (const auto& [name, operation] :
             {std::pair("bytes", Operation::Bytes), {"width", Operation::Width}, {"positions", Operation::Positions}})
            if (take(name))
                return take("(") && readTensor(operation) && take(")");
        for (const bool isOfOutput : {false, true})
            if (take(isOfOutput ? "outputs" : "inputs"))
                return put({.operation = Operation::AllBytes, .isOfOutput = isOfOutput});
        if (readTensor(Operation::Elements))
            return !take("[") || (readAxis() && take("]"));
        bool isNumber = false;
        const double number = m_tokens.value(m_next).toDouble(&isNumber);
        if (!isNumber || !std::isfinite(number))
            return false;
        ++m_next;
        return put({Operation::Number, number});
    }

    bool readTensor(Operation operation) {
        static const QRegularExpression tensor(R"(^(in|out)(\d{1,3})$)");
        const auto match = tensor.match(m_tokens.value(m_next));
        m_next += static_cast<int>(match.hasMatch());
        return match.hasMatch() && put({operation, 0, match.captured(1) == "out", match.captured(2).toInt()});
    }

    bool readAxis() {
        const int sign = take("-") ? -1 : 1;
        bool isWhole = false;
        m_formula.terms.back().operation = Operation::Dimension;
        m_formula.terms.back().axis = sign * m_tokens.value(m_next).toShort(&isWhole);
        m_next += static_cast<int>(isWhole);
        return isWhole;
    }

    QStringList m_tokens;
    qsizetype m_next = 0;
    ShapeFormula m_formula;
};

} // namespace

std::variant<ShapeFormula, Text> ShapeFormula::parse(const QString& text) {
    return FormulaParser(text).parse();
}

} // namespace npulens

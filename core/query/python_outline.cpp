#include "core/query/python_outline.h"

#include <QRegularExpression>

#include <algorithm>

namespace npulens {
namespace {

QRegularExpression pythonWord(const QString& name, const QString& after = {}) {
    return QRegularExpression("\\b" + QRegularExpression::escape(name) + "\\b" + after,
                              QRegularExpression::UseUnicodePropertiesOption);
}

/// "Net.forward" is "forward".
QString unqualifiedFunction(const QString& function) {
    return function.section('.', -1).trimmed();
}

} // namespace

PythonOutline::PythonOutline(const QStringList& lines) {
    readStatements(lines);
    findScopes();
}

void PythonOutline::readStatements(const QStringList& lines) {
    Statement statement;
    QString quote;
    int brackets = 0;
    int number = 0;
    for (const QString& line : lines) {
        statement.last = ++number;
        if (statement.first == 0)
            statement.first = number;
        bool continues = false;
        for (qsizetype at = 0; at < line.size(); ++at) {
            const QChar letter = line[at];
            const QStringView rest = QStringView(line).mid(at);
            if (letter == '\\') {
                continues = ++at == line.size();
            } else if (!quote.isEmpty()) {
                if (rest.startsWith(quote))
                    at += std::exchange(quote, {}).size() - 1;
            } else if (letter == '#') {
                break;
            } else if (letter == '"' || letter == '\'') {
                quote = QString(rest.startsWith(QString(3, letter)) ? 3 : 1, letter);
                at += quote.size() - 1;
                statement.code += '"';
            } else {
                brackets += static_cast<int>(QStringView(u"([{").contains(letter)) -
                            static_cast<int>(brackets > 0 && QStringView(u")]}").contains(letter));
                statement.code += letter;
            }
        }
        if (quote.size() == 1 && !continues)
            quote.clear();
        if (continues || brackets > 0 || !quote.isEmpty()) {
            statement.code += ' ';
            continue;
        }
        if (!statement.code.trimmed().isEmpty())
            m_statements.push_back(statement);
        statement = {};
    }
}

void PythonOutline::findScopes() {
    static const QRegularExpression definition(R"(^\s*(?:async\s+)?(?:def|class)\s+(\w+))",
                                               QRegularExpression::UseUnicodePropertiesOption);
    std::vector<std::pair<qsizetype, int>> open;
    for (int index = 0; index < std::ssize(m_statements); ++index) {
        Statement& statement = m_statements[index];
        const QString code = statement.code.trimmed();
        const qsizetype indent = statement.code.indexOf(code.front());
        while (!open.empty() && open.back().first >= indent)
            open.pop_back();
        statement.scope = open.empty() ? -1 : open.back().second;
        statement.defines = definition.match(code).captured(1);
        if (statement.defines.isEmpty())
            continue;
        statement.hasBody = !code.endsWith(':');
        open.emplace_back(indent, index);
        for (int above = index - 1; above >= 0 && m_statements[above].code.trimmed().startsWith('@'); --above)
            m_statements[above].defines = statement.defines;
    }
}

const PythonOutline::Statement* PythonOutline::at(int line) const {
    const auto found = std::ranges::lower_bound(m_statements, line, {}, &Statement::last);
    return found != m_statements.end() && found->first <= line ? &*found : nullptr;
}

bool PythonOutline::fits(int line, const QString& function, bool mayBeDefinition) const {
    static const QRegularExpression callsNothing(R"(^\s*(else\s*:|try\s*:|finally\s*:|pass|"+)\s*$)");
    const QString name = unqualifiedFunction(function);
    if (name.isEmpty() || (name == "<module>" && mayBeDefinition && line == 1))
        return true;
    const Statement* statement = at(line);
    if (statement == nullptr || (!mayBeDefinition && statement->code.contains(callsNothing)))
        return false;
    if (name == "<module>")
        return statement->scope < 0;
    if (name.startsWith('<'))
        return mentions(line, name == "<lambda>" ? "lambda" : "for");
    return (statement->defines == name && (mayBeDefinition || statement->hasBody)) ||
           (statement->scope >= 0 && m_statements[statement->scope].defines == name);
}

bool PythonOutline::mentions(int line, const QString& name) const {
    const Statement* statement = at(line);
    return statement != nullptr && statement->code.contains(pythonWord(name));
}

std::vector<std::pair<int, int>> PythonOutline::callsBeside(int line, const QString& name) const {
    std::vector<std::pair<int, int>> calls;
    const Statement* own = at(line);
    if (own == nullptr)
        return calls;
    const QRegularExpression call = pythonWord(name, R"(\s*\()");
    for (const Statement& statement : m_statements)
        if (statement.scope == own->scope && statement.defines.isEmpty() && statement.code.contains(call))
            calls.emplace_back(statement.first, statement.last);
    return calls;
}

std::optional<int> PythonOutline::definitionOf(const QString& function) const {
    const QString name = unqualifiedFunction(function);
    std::vector<int> lines;
    for (const Statement& statement : m_statements)
        if (!name.isEmpty() && statement.defines == name && !statement.code.trimmed().startsWith('@'))
            lines.push_back(statement.first);
    return lines.size() == 1 ? std::optional(lines.front()) : std::nullopt;
}

} // namespace npulens

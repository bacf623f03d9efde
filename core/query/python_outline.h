#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace npulens {

/// Which function or class each line of a Python file belongs to. It reads indentation, brackets and strings, and
/// accepts any text. Lines count from 1.
class PythonOutline {
public:
    explicit PythonOutline(const QStringList& lines);

    /// Whether a frame of `function` can point to this line. A frame that only marks the function may point to its def.
    bool fits(int line, const QString& function, bool mayBeDefinition) const;
    /// Whether the statement at this line holds `name` as a word.
    bool mentions(int line, const QString& name) const;
    /// The first and last line of each statement that calls `name`, in the same function as this line.
    std::vector<std::pair<int, int>> callsBeside(int line, const QString& name) const;
    /// The line of the def, if only one has this name.
    std::optional<int> definitionOf(const QString& function) const;

private:
    struct Statement {
        int first = 0;
        int last = 0;
        QString code;         ///< Without comments and the contents of strings.
        int scope = -1;       ///< The statement that defines the function or class around it.
        QString defines;      ///< Also on the decorators of that def or class.
        bool hasBody = false; ///< A def with its body on the same line.
    };

    void readStatements(const QStringList& lines);
    void findScopes();
    const Statement* at(int line) const;

    std::vector<Statement> m_statements;
};

} // namespace npulens

#pragma once

#include "core/base/text.h"

#include <QByteArray>
#include <QString>

#include <cstdint>
#include <exception>
#include <vector>

namespace npulens {

/// Something the user should know about a profile that did open. docs/inputs.md lists the codes.
struct Diagnostic {
    enum class Level {
        Note,    ///< A choice that was made for the user.
        Warning, ///< Some view lacks data; the totals are whole.
        Loss,    ///< Data was dropped, so totals may be too low.
    };

    QString code;
    Level level = Level::Warning;
    QString file;
    Text cause;
    Text nextStep;
    std::int64_t line = 0;    ///< From 1; 0 if there is none.
    std::int64_t offset = -1; ///< In bytes; -1 if there is none.
    std::int64_t count = 1;

    Text message() const { return Text::sentences({cause, nextStep}); }
    /// The file, with the line or the byte offset if there is one.
    QString place() const;
};

using Diagnostics = std::vector<Diagnostic>;

/// Whether data was dropped.
bool isPartial(const Diagnostics& diagnostics);

/// An input cannot be opened or an output cannot be written.
class Error : public std::exception {
public:
    Error(const QString& code, const QString& file, const Text& cause, const Text& nextStep, std::int64_t line = 0);
    explicit Error(Diagnostic diagnostic);

    const Diagnostic& diagnostic() const { return m_diagnostic; }
    const char* what() const noexcept override { return m_what.constData(); }

private:
    Diagnostic m_diagnostic;
    QByteArray m_what;
};

/// The user asked for something that the profile does not hold, such as a run or a rank.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Throws UsageError.
[[noreturn]] void rejectValue(const QString& option, const QString& value, const Text& expected);

/// Describes an exception that is not an Error, such as running out of memory.
Text unexpectedFailure(const std::exception& exception);

} // namespace npulens

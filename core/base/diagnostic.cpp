#include "core/base/diagnostic.h"

#include "core/base/format.h"
#include "core/base/system_cause.h"

#include <QDir>

#include <algorithm>
#include <filesystem>

namespace npulens {

QString Diagnostic::place() const {
    QString path = QDir::toNativeSeparators(file);
    if (line > 0)
        return path + ':' + QString::number(line);
    if (offset >= 0)
        return path + " @" + QString::number(offset);
    return path;
}

Error::Error(const QString& code, const QString& file, const Text& cause, const Text& nextStep, std::int64_t line)
    : Error(Diagnostic{code, Diagnostic::Level::Loss, file, cause, nextStep, line}) {}

Error::Error(Diagnostic diagnostic)
    : m_diagnostic(std::move(diagnostic)),
      m_what((m_diagnostic.place() + ": " + m_diagnostic.message().in(Language::English)).toUtf8()) {}

bool isPartial(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.level == Diagnostic::Level::Loss; });
}

Text unexpectedFailure(const std::exception& exception) {
    if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr)
        return Text::tr("There is not enough memory. Open fewer ranks at a time.");
    if (const auto* ofFile = dynamic_cast<const std::filesystem::filesystem_error*>(&exception))
        return Text::tr("%1 cannot be used (%2).")
            .arg(QString::fromStdString(ofFile->path1().string()))
            .arg(systemCause(ofFile->code().value()));
    return Text::tr("NPU Lens met an internal error (%1).").arg(systemCause(QString::fromUtf8(exception.what())));
}

void rejectValue(const QString& option, const QString& value, const Text& expected) {
    throw UsageError("wrong-usage", {}, Text::tr("%1 cannot be \"%2\".").arg(option).arg(elided(value, 200)),
                     Text::tr("Expected: %1.").arg(expected));
}

} // namespace npulens

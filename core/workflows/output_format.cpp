#include "core/workflows/output_format.h"

#include <QFileInfo>
#include <algorithm>

namespace npulens {
namespace {

bool isPlainText(Format format) {
    return format == Format::Table || format == Format::Markdown || format == Format::Folded;
}

} // namespace

Formats formatsOf(const Analysis& analysis) {
    Formats formats = analysis.drawsFlame ? Formats{Format::Folded, Format::Svg} : Formats();
    formats.insert(formats.end(), tableFormats.begin(), tableFormats.end());
    return formats;
}

std::optional<Format> formatOfEnding(const QString& path) {
    const QString ending = QFileInfo(path).suffix().toLower();
    const qsizetype index = formatNames.indexOf(ending == "htm" ? "html" : ending == "markdown" ? "md" : ending);
    return index < 0 ? std::nullopt : std::optional(static_cast<Format>(index));
}

Format formatForFile(const QString& path, const Formats& writable) {
    const QString ending = QFileInfo(path).suffix().toLower();
    const Format usual = writable.front();
    // Digits after a dot are a date or a version.
    if (std::ranges::none_of(ending, [](QChar c) { return c.isLetter(); }) ||
        (isPlainText(usual) && QStringList{"txt", "log", "out"}.contains(ending)))
        return usual;
    if (const auto named = formatOfEnding(path); named && std::ranges::count(writable, *named) > 0)
        return *named;
    QStringList endings;
    for (const Format format : writable)
        endings << '.' + (format == Format::Table ? QString("txt") : formatNames[static_cast<int>(format)]);
    throw UsageError("wrong-usage", path, Text::tr("This command cannot write a .%1 file.").arg(ending),
                     Text::tr("Expected: %1.").arg(endings.join(", ")));
}

} // namespace npulens

#include "core/render/text_wrap.h"

#include "core/base/format.h"

#include <QRegularExpression>
#include <QTextBoundaryFinder>

namespace npulens {
namespace {

enum class Copyables : std::uint8_t { StayWhole, MayBreak };

/// Text with no place to break in it. It ends with the spaces that follow it.
struct Unbreakable {
    QString text;
    bool isCopyable = false;
};

/// Sets the flag of each character that continues a match.
void markMatches(const QString& text, const QRegularExpression& pattern, std::vector<bool>& flags) {
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
        std::fill(flags.begin() + match.capturedStart() + 1, flags.begin() + match.capturedEnd(), true);
}

std::vector<Unbreakable> unbreakablesOf(const QString& text, Copyables copyables) {
    // A command goes on for as long as its words look like options, placeholders or files.
    static const QRegularExpression copyable(
        R"(https?://[!-~]+|(?<![!-~])(?:~|\.{0,2})/[^\s，。；：、（）]+)"
        R"(|npulens(?:-cli)?(?: [a-z]+)?(?: --?[a-z][\w-]*(?:[ =][!-~]+)?| [A-Z]{3,}\b| [\w~.]*/[!-~]*)*)");
    static const QRegularExpression quantity(R"(\d (?:[num]?s|[KMGT]i?B|[MGTP]FLOP)\b)");
    std::vector<bool> isInCopyable(text.size() + 1);
    if (copyables == Copyables::StayWhole)
        markMatches(text, copyable, isInCopyable);
    std::vector<bool> isJoined = isInCopyable;
    markMatches(text, quantity, isJoined);

    const auto isWide = [&text](qsizetype at) { return text[at].unicode() >= 0x2e80; };
    std::vector<Unbreakable> pieces;
    qsizetype start = 0;
    // Unicode's rules keep punctuation from beginning a line, but would also break an option at its hyphen.
    QTextBoundaryFinder boundaries(QTextBoundaryFinder::Line, text);
    for (qsizetype end = 1; end <= text.size(); ++end) {
        if (end < text.size()) {
            boundaries.setPosition(end);
            const bool mayBreak =
                text[end - 1] == u' ' || ((isWide(end - 1) || isWide(end)) && boundaries.isAtBoundary());
            if (!mayBreak || text[end] == u' ' || isJoined[end])
                continue;
        }
        pieces.push_back({text.sliced(start, end - start),
                          std::any_of(isInCopyable.begin() + start, isInCopyable.begin() + end, std::identity())});
        start = end;
    }
    return pieces;
}

/// How much of `word` goes into `room` cells. It ends after a separator if one is near.
qsizetype lengthThatFits(const QString& word, int room) {
    // Marks that combine take no room, so a few more characters than cells may fit.
    const QString start = word.left(4 * qsizetype{room} + 2);
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, start);
    qsizetype length = 0;
    qsizetype afterSeparator = 0;
    for (int used = 0; characters.toNextBoundary() > 0;) {
        used += terminalWidth(start.sliced(length, characters.position() - length));
        if (used > room)
            break;
        length = characters.position();
        if (QStringView(u";,/_<").contains(start[length - 1]) && 4 * used >= 3 * room)
            afterSeparator = length;
    }
    return afterSeparator > 0 ? afterSeparator : length;
}

QString withoutLastSpaces(QString text) {
    while (text.endsWith(u' '))
        text.chop(1);
    return text;
}

QStringList wrappedLines(const QString& text, int width, const QString& lead, int indent, Copyables copyables) {
    if (width <= 0 || terminalWidth(lead) + terminalWidth(text) <= width)
        return {lead + text};
    // Every line must have room for one wide character.
    const QString margin(std::clamp(indent, 0, std::max(0, width - 2)), u' ');
    QStringList lines;
    QString line = lead;
    int used = terminalWidth(lead);
    const auto endLine = [&] {
        if (!line.trimmed().isEmpty())
            lines << withoutLastSpaces(line);
        line = margin;
        used = static_cast<int>(margin.size());
    };
    for (Unbreakable& piece : unbreakablesOf(text, copyables)) {
        int needed = terminalWidth(withoutLastSpaces(piece.text));
        if (used + needed > width && (piece.isCopyable || margin.size() + needed <= width))
            endLine();
        while (!piece.isCopyable && used + needed > width) {
            const qsizetype length = lengthThatFits(piece.text, std::max(0, width - used));
            if (length == 0 && used == margin.size())
                break;
            line += piece.text.first(length);
            needed -= terminalWidth(piece.text.first(length));
            piece.text.remove(0, length);
            endLine();
        }
        line += piece.text;
        used += terminalWidth(piece.text);
    }
    endLine();
    return lines;
}

} // namespace

QStringList wrappedProse(const QString& text, int width, const QString& lead, int indent) {
    return wrappedLines(text, width, lead, indent, Copyables::StayWhole);
}

QStringList wrappedCell(const QString& text, int width) {
    const qsizetype spaces = std::ranges::find_if(text, [](QChar each) { return each != u' '; }) - text.begin();
    const int indent = static_cast<int>(std::min<qsizetype>(spaces, width / 2));
    if (terminalWidth(text) <= width)
        return {text};
    return wrappedLines(text.sliced(spaces), width, QString(indent, u' '), indent, Copyables::MayBreak);
}

QString endOfText(const QString& text, int width) {
    QString end = text.right(std::max(0, width - 1));
    while (!end.isEmpty() && (end.front().isLowSurrogate() || terminalWidth(end) >= width))
        end.remove(0, 1);
    return "…" + end;
}

} // namespace npulens

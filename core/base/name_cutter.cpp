#include "core/base/name_cutter.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace npulens {
namespace {

/// The characters from `start` up to `end` stay.
struct KeptPiece {
    qsizetype start = 0;
    qsizetype end = 0;
};

/// `pieces` ascend by their starts, and may overlap.
QString joinedPieces(const QString& name, const std::vector<KeptPiece>& pieces) {
    QString text;
    qsizetype done = 0;
    const auto passOver = [&](qsizetype until) {
        // An ellipsis would save nothing on a single character.
        if (until > done)
            text += until == done + 1 ? QString(name[done]) : QString("…");
        done = std::max(done, until);
    };
    const auto splitsPair = [&name](qsizetype at) { return at < name.size() && name[at].isLowSurrogate(); };
    for (const KeptPiece piece : pieces) {
        passOver(piece.start + (splitsPair(piece.start) ? 1 : 0));
        if (const qsizetype end = piece.end - (splitsPair(piece.end) ? 1 : 0); end > done) {
            text += QStringView(name).sliced(done, end - done);
            done = end;
        }
    }
    passOver(name.size());
    return text;
}

/// A difference reads best from the beginning of its word or number.
qsizetype startOfWord(const QString& name, qsizetype at) {
    constexpr qsizetype farthest = 5;
    for (qsizetype start = at; start > 0 && at - start <= farthest; --start)
        if (!name[start - 1].isLetterOrNumber() || (name[start - 1].isLower() && name[start].isUpper()))
            return start;
    return std::max<qsizetype>(0, at - 2);
}

} // namespace

QString withoutNamespaces(QString name) {
    static const QRegularExpression filler(R"(^void |\(anonymous namespace\)::|\b\w+::)");
    return name.startsWith("void ") || name.contains("::") ? name.remove(filler) : name;
}

NameCutter::NameCutter(const QString& name, const QStringList& others)
    : m_whole(name), m_name(withoutNamespaces(name)) {
    QStringList compared;
    for (const QString& other : others)
        if (other != name)
            compared << withoutNamespaces(other);
    if (compared.contains(m_name)) {
        m_name = name;
        compared = others;
        compared.removeAll(name);
    }
    std::set<qsizetype> forks;
    for (const QString& other : std::as_const(compared)) {
        const qsizetype fork = std::ranges::mismatch(std::as_const(m_name), other).in1 - m_name.cbegin();
        forks.insert(std::min(fork, m_name.size() - 1));
    }
    m_forks.assign(forks.begin(), forks.end());
}

QString NameCutter::cut(qsizetype length) const {
    if (m_whole.size() <= length)
        return m_whole;
    if (m_name.size() <= length)
        return m_name;
    // The end of an ordinary name says something, and that of a template's thousand letters does not.
    constexpr qsizetype longestOrdinary = 100;
    const qsizetype tail = m_name.size() <= longestOrdinary ? length / 3 : 0;
    const qsizetype head = std::max<qsizetype>(0, length - 1 - tail);
    const qsizetype lastFork = m_forks.empty() ? 0 : m_forks.back();
    if (lastFork < head - 1 || length < 8)
        return joinedPieces(m_name, {{0, head}, {m_name.size() - tail, m_name.size()}});

    // The last fork sets it apart from its closest neighbour, so that one gets its room first.
    std::vector<KeptPiece> pieces{{0, length / 4}};
    const auto fits = [&](const std::vector<KeptPiece>& tried) { return joinedPieces(m_name, tried).size() <= length; };
    const auto keep = [&](qsizetype start, qsizetype end) {
        std::vector<KeptPiece> tried = pieces;
        tried.insert(std::ranges::upper_bound(tried, start, {}, &KeptPiece::start), {start, end});
        if (fits(tried))
            pieces = std::move(tried);
    };
    keep(std::max<qsizetype>(0, lastFork - 1), std::min(m_name.size(), lastFork + 2));
    for (const qsizetype fork : m_forks)
        keep(fork, std::min(m_name.size(), fork + 2));
    for (auto fork = m_forks.rbegin(); fork != m_forks.rend(); ++fork)
        keep(startOfWord(m_name, *fork), *fork + 1);
    // What room is left goes to each piece in turn.
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (KeptPiece& piece : pieces) {
            if (piece.end == m_name.size())
                continue;
            ++piece.end;
            if (fits(pieces))
                hasGrown = true;
            else
                --piece.end;
        }
    }
    return joinedPieces(m_name, pieces);
}

QStringList cutApart(const QStringList& names, qsizetype length) {
    QStringList brief;
    for (const QString& name : names)
        brief << (name.size() <= length ? name : NameCutter(name, names).cut(length));
    return brief;
}

} // namespace npulens

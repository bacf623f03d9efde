#include "widgets/pages/timeline/timeline_flags.h"

#include "core/analyses/timeline/common_clock.h"
#include "core/base/format.h"
#include "core/query/time_cut.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QCryptographicHash>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QShortcut>

#include <numeric>

namespace npulens {
namespace {

constexpr QRgb flagColour = 0xFFC2410C;
constexpr qsizetype longestFlagLabel = 32;

} // namespace

TimelineFlags::TimelineFlags(Session& session, TimeCanvas& canvas)
    : QObject(&canvas), m_session(session), m_canvas(canvas), m_editor(new QLineEdit(&canvas)) {
    named(m_editor, "flagName", Text::tr("The flag's name"));
    m_editor->setMaxLength(200);
    m_editor->hide();
    connect(m_editor, &QLineEdit::editingFinished, this, [this] { endEditing(true); });
    new QShortcut(
        QKeySequence::Cancel, m_editor, [this] { endEditing(false); }, Qt::WidgetShortcut);
}

void TimelineFlags::follow() {
    const Profile& profile = m_session.wholeData()->profile();
    // Another capture may take this one's path.
    const QByteArray capture = profile.ranks.front().folder.section('/', -1).toUtf8() + profile.path.toUtf8() +
                               QByteArray::number(qint64{originOf(profile)});
    const QString key = "flags/" + QCryptographicHash::hash(capture, QCryptographicHash::Sha1).toHex();
    if (std::exchange(m_key, key) == key)
        return;
    endEditing(false);
    m_flags.clear();
    m_current.reset();
    for (const QString& line : preferences::layout(m_key).toStringList()) {
        const auto number = [&line](int field) { return line.section(' ', field, field).toLongLong(); };
        if (number(1) >= 0 && number(2) >= number(1) && isPlausibleInterval(number(1), number(2) - number(1)))
            m_flags.push_back({line.section(' ', 3), number(0), {number(1), number(2)}});
    }
}

void TimelineFlags::store() {
    QStringList lines;
    for (const Flag& flag : m_flags)
        lines << QString("%1 %2 %3 ").arg(flag.rank).arg(flag.span.start).arg(flag.span.end) + flag.name;
    preferences::setLayout(m_key, lines);
    m_canvas.update();
}

TimeRange TimelineFlags::spanOf(const Flag& flag) const {
    return flag.span.shifted(shiftOf(m_session.selection().clockShifts(), flag.rank));
}

std::vector<std::size_t> TimelineFlags::ordered() const {
    std::vector<std::size_t> indices(m_flags.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::stable_sort(indices, {}, [this](std::size_t index) { return spanOf(m_flags[index]).start; });
    return indices;
}

std::vector<std::pair<QString, TimeRange>> TimelineFlags::all() const {
    std::vector<std::pair<QString, TimeRange>> flags;
    flags.reserve(m_flags.size());
    for (const std::size_t index : ordered())
        flags.emplace_back(m_flags[index].name, spanOf(m_flags[index]));
    return flags;
}

void TimelineFlags::add(std::int64_t rank, TimeRange span) {
    endEditing(true);
    m_flags.push_back({shown(Text::tr("Flag %1").arg(std::ssize(m_flags) + 1)), rank,
                       span.shifted(-shiftOf(m_session.selection().clockShifts(), rank))});
    store();
    edit(m_flags.size() - 1);
}

QRect TimelineFlags::labelOf(const Flag& flag) const {
    const QRect ruler = m_canvas.rulerRect();
    const int width = m_canvas.fontMetrics().horizontalAdvance(elided(flag.name, longestFlagLabel)) + 10;
    const int left = std::min(m_canvas.xOf(spanOf(flag).start), ruler.right() - width);
    return {std::max(ruler.left(), left), ruler.top() + 2, width, ruler.height() - 2};
}

bool TimelineFlags::renameAt(QPoint point) {
    for (std::size_t index = m_flags.size(); index-- > 0;) {
        const TimeRange span = spanOf(m_flags[index]);
        if (m_canvas.scale().view.overlaps(span.start, span.end) && labelOf(m_flags[index]).contains(point)) {
            edit(index);
            return true;
        }
    }
    return false;
}

void TimelineFlags::edit(std::size_t index) {
    m_current = m_edited = index;
    QRect box = labelOf(m_flags[index]);
    box.setWidth(std::max(box.width(), 160));
    box.moveRight(std::min(box.right(), m_canvas.width() - 1));
    m_editor->setGeometry(box.adjusted(0, -2, 0, 0));
    m_editor->setText(m_flags[index].name);
    m_editor->selectAll();
    m_editor->show();
    m_editor->setFocus();
}

void TimelineFlags::endEditing(bool keepsName) {
    const std::optional<std::size_t> index = std::exchange(m_edited, std::nullopt);
    if (!index)
        return;
    if (const QString name = m_editor->text().simplified(); keepsName && !name.isEmpty()) {
        m_flags[*index].name = name;
        store();
    }
    if (m_editor->hasFocus())
        m_canvas.setFocus();
    m_editor->hide();
}

void TimelineFlags::goTo(std::size_t index) {
    m_current = index;
    const TimeRange span = spanOf(m_flags[index]);
    const TimeRange view = m_canvas.scale().view;
    m_canvas.setView(span.length() > 0 ? framed(span) : view.shifted(span.start - view.start - view.length() / 2));
    m_canvas.setMeasured(span.length() > 0 ? std::optional(span) : std::nullopt);
}

void TimelineFlags::step(bool forward) {
    std::vector<std::size_t> indices = ordered();
    if (!forward)
        std::ranges::reverse(indices);
    const auto current = std::ranges::find(indices, m_current.value_or(indices.size()));
    if (!indices.empty())
        goTo(current == indices.end() || current + 1 == indices.end() ? indices.front() : *(current + 1));
}

void TimelineFlags::removeCurrent() {
    endEditing(false);
    if (const auto index = std::exchange(m_current, std::nullopt)) {
        m_flags.erase(m_flags.begin() + static_cast<std::ptrdiff_t>(*index));
        store();
    }
}

void TimelineFlags::fill(QMenu& menu) {
    menu.addAction(shown(Text::tr("Rename the flag")), this, [this] { edit(*m_current); })
        ->setEnabled(m_current.has_value());
    menu.addSeparator();
    for (const std::size_t index : ordered()) {
        QAction* action = menu.addAction(elided(m_flags[index].name, 60).replace('&', "&&") + '\t' +
                                             formatMoment(spanOf(m_flags[index]).start - m_canvas.origin()),
                                         this, [this, index] { goTo(index); });
        action->setCheckable(true);
        action->setChecked(m_current == index);
    }
}

void TimelineFlags::paint(QPainter& painter) const {
    const QRect ruler = m_canvas.rulerRect();
    for (std::size_t index = 0; index < m_flags.size(); ++index) {
        const TimeRange span = spanOf(m_flags[index]);
        if (!m_canvas.scale().view.overlaps(span.start, span.end))
            continue;
        const int left = m_canvas.xOf(span.start);
        const int right = m_canvas.xOf(span.end);
        const QColor colour = QColor(flagColour).darker(m_current == index ? 135 : 100);
        for (const int x : {left, right})
            painter.fillRect(x, ruler.top() + 2, m_current == index ? 2 : 1, m_canvas.height(), colour);
        painter.fillRect(QRect(left, ruler.bottom() - 2, right - left, 3) & ruler, colour);
        const QRect label = labelOf(m_flags[index]);
        painter.fillRect(label, colour);
        painter.setPen(Qt::white);
        painter.drawText(label, Qt::AlignCenter, elided(m_flags[index].name, longestFlagLabel));
    }
}

} // namespace npulens

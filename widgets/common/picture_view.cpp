#include "widgets/common/picture_view.h"

#include "core/render/html.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/controls.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QHelpEvent>
#include <QLabel>
#include <QPainter>
#include <QToolTip>
#include <QVBoxLayout>

namespace npulens {

namespace {

void paintDrawing(QPainter& painter, const Drawing& drawing, const QPalette& palette) {
    const auto ink = [&palette](int alpha) {
        QColor colour = palette.text().color();
        colour.setAlpha(alpha);
        return colour;
    };
    painter.setPen(QPen(ink(36), 0));
    painter.drawLines(drawing.grid.data(), static_cast<int>(drawing.grid.size()));
    for (const auto& [box, colour] : drawing.scale)
        painter.fillRect(box, QColor(colour));

    painter.setRenderHint(QPainter::Antialiasing, drawing.marksAreRound);
    painter.setPen(QPen(palette.base(), 0.6));
    for (const Drawing::Mark& mark : drawing.marks) {
        if (drawing.marksAreRound) {
            painter.setBrush(QColor::fromRgba(0xC0000000 | mark.colour));
            painter.drawEllipse(mark.box);
        } else {
            painter.fillRect(mark.box, QColor(mark.colour));
        }
    }

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink(205), 1));
    painter.setClipRect(drawing.plot);
    painter.drawLines(drawing.lines.data(), static_cast<int>(drawing.lines.size()));
    painter.setClipping(false);

    const QFontMetricsF metrics(painter.fontMetrics());
    for (const Drawing::Label& label : drawing.labels) {
        const double before = metrics.horizontalAdvance(label.text) * static_cast<int>(label.anchor) / 2;
        painter.setPen(label.colour ? QColor(*label.colour) : ink(255));
        painter.drawText(label.at + QPointF(-before, metrics.capHeight() / 2), label.text);
    }
}

QString headingOfPicture(const Picture& picture, const QPalette& palette) {
    std::vector<std::pair<Text, std::uint32_t>> legend;
    legend.reserve(picture.series.size());
    for (const PictureSeries& series : picture.series)
        legend.emplace_back(series.name, series.colour);
    const auto* lanes = std::get_if<LaneChart>(&picture.chart);
    const Text hint = lanes != nullptr && lanes->lanes.size() > 16
                          ? Text::tr("Scroll to zoom; hold Shift to zoom the rows")
                      : lanes != nullptr || itemCount(picture) > 200 ? Text::tr("Scroll to zoom")
                                                                     : Text();
    return Html::element("b", Html::text(shown(picture.title))).toString() + legendMarkup(legend) + " &nbsp; " +
           Html::element("nobr", Html::text(shown(hint)),
                         {{"style", "color:" + palette.placeholderText().color().name(QColor::HexArgb)}})
               .toString();
}

} // namespace

PictureView::PictureView() : m_heading(new QLabel) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    makeSavable(this);
    withText(addAction(QString(), Qt::Key_Home, this,
                       [this] {
                           setWindow({0, 0, 1, 1});
                       }),
             Text::tr("Show all"))
        ->setShortcutContext(Qt::WidgetShortcut);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    m_heading->setTextFormat(Qt::RichText);
    m_heading->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 6, 2);
    layout->addWidget(m_heading);
    layout->addSpacing(5 * fontMetrics().height());
    layout->addStretch(1);
}

void PictureView::setPicture(std::shared_ptr<const Picture> picture) {
    if (itemCount(*picture) != itemCount(*m_picture) || picture->chart.index() != m_picture->chart.index()) {
        m_window = {0, 0, 1, 1};
        m_selected.reset();
    }
    m_picture = std::move(picture);
    m_heading->setText(headingOfPicture(*m_picture, palette()));
    setAccessibleName(shown(m_picture->title));
    m_laidOutFor.reset();
    update();
}

void PictureView::setWhyEmpty(const Text& reason) {
    m_whyEmpty = reason;
    update();
}

int PictureView::usefulHeightAt(int width) const {
    const std::optional<double> rows = usefulHeight(*m_picture, QFontMetricsF(font()).height());
    const QMargins margins = layout()->contentsMargins();
    return rows ? m_heading->heightForWidth(width - margins.left() - margins.right()) + margins.top() + qCeil(*rows) + 6
                : QWIDGETSIZE_MAX;
}

QPoint PictureView::origin() const {
    return {4, m_heading->geometry().bottom() + 3};
}

const Drawing& PictureView::drawing() const {
    const QSize room(width() - 2 * origin().x(), height() - origin().y() - 2);
    if (std::exchange(m_laidOutFor, room) != room) {
        const QFontMetricsF metrics(font());
        m_drawing =
            layOut(*m_picture, {.size = room,
                                .window = m_window,
                                .lineHeight = metrics.height(),
                                .widthOf = [&metrics](const QString& text) { return metrics.horizontalAdvance(text); },
                                .language = UiLanguage::current()});
    }
    return m_drawing;
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!m_whyEmpty.isEmpty() && isBlank(*m_picture)) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(10, origin().y() + 4, -10, 0), Qt::TextWordWrap, shown(m_whyEmpty));
    }
    painter.translate(origin());
    paintDrawing(painter, drawing(), palette());
    if (const Drawing::Mark* mark = selectedMark()) {
        const QRectF ring = mark->box.adjusted(-2, -2, 2, 2);
        const double corner = drawing().marksAreRound ? ring.width() / 2 : 1;
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(palette().text(), 2));
        painter.drawRoundedRect(ring, corner, corner);
    }
}

/// The one on top or, since a mark may be a pixel wide, one close by.
const Drawing::Mark* PictureView::markAt(QPoint point) const {
    const std::vector<Drawing::Mark>& marks = drawing().marks;
    const QPointF place = point - origin();
    for (const double slack : {0, 1, 3}) {
        const auto found = std::find_if(marks.rbegin(), marks.rend(), [&](const Drawing::Mark& mark) {
            return mark.box.adjusted(-slack, -slack, slack, slack).contains(place);
        });
        if (found != marks.rend())
            return &*found;
    }
    return nullptr;
}

const Drawing::Mark* PictureView::selectedMark() const {
    const std::vector<Drawing::Mark>& marks = drawing().marks;
    const auto found = m_selected ? std::ranges::find(marks, *m_selected, &Drawing::Mark::item) : marks.end();
    return found != marks.end() ? &*found : nullptr;
}

QString PictureView::textAt(QPoint point) const {
    const Drawing::Mark* mark = markAt(point);
    return mark != nullptr ? shown(describeMark(*m_picture, *mark)) : QString();
}

/// Left and Right go through all marks in reading order. Up and Down go to the nearest of the next row.
void PictureView::selectNext(int key) {
    const Drawing::Mark* now = selectedMark();
    const bool isSideways = now == nullptr || key == Qt::Key_Left || key == Qt::Key_Right;
    const double sign = now != nullptr && (key == Qt::Key_Left || key == Qt::Key_Up) ? -1 : 1;
    const auto orderOf = [&, isRound = drawing().marksAreRound](const Drawing::Mark& mark) {
        const QPointF centre = mark.box.center() * sign;
        const double row = std::round(centre.y() * 16);
        return isSideways ? std::tuple(isRound ? 0 : row, centre.x(), sign * static_cast<double>(mark.item))
                          : std::tuple(row, -std::abs(mark.box.center().x() - now->box.center().x()), 0.0);
    };
    const Drawing::Mark* next = nullptr;
    for (const Drawing::Mark& mark : drawing().marks) {
        if (now != nullptr && orderOf(mark) <= orderOf(*now))
            continue;
        const auto rankOf = [&](const Drawing::Mark& each) {
            const auto [row, along, item] = orderOf(each);
            return std::tuple(row, isSideways ? along : -along, item);
        };
        if (next == nullptr || rankOf(mark) < rankOf(*next))
            next = &mark;
    }
    if (next == nullptr)
        return;
    m_selected = next->item;
    setAccessibleDescription(shown(describeMark(*m_picture, *next)));
    QToolTip::showText(mapToGlobal(origin() + next->box.center().toPoint()), plainTooltip(accessibleDescription()),
                       this);
    update();
}

void PictureView::open(const Drawing::Mark* mark) {
    m_selected = mark != nullptr ? std::optional(mark->item) : std::nullopt;
    update();
    if (const std::optional<Lead> lead = m_selected ? leadOfItem(*m_picture, *m_selected) : std::nullopt)
        Q_EMIT leadChosen(*lead);
    if (m_selected)
        Q_EMIT itemChosen(*m_selected);
}

void PictureView::setWindow(QRectF window) {
    window.moveTo(std::clamp(window.left(), 0.0, 1 - window.width()),
                  std::clamp(window.top(), 0.0, 1 - window.height()));
    m_window = window;
    m_laidOutFor.reset();
    update();
}

void PictureView::zoom(double factor, QPointF anchor, bool onlyRows) {
    const QRectF plot = drawing().plot;
    if (plot.isEmpty())
        return;
    const bool zoomsRows =
        onlyRows || (anchor.y() <= plot.bottom() && !std::holds_alternative<LaneChart>(m_picture->chart));
    const QSizeF size = QSizeF(m_window.width() * (onlyRows ? 1 : factor), m_window.height() * (zoomsRows ? factor : 1))
                            .expandedTo(drawing().smallestWindow)
                            .boundedTo({1, 1});
    const QSizeF lost = m_window.size() - size;
    setWindow(
        {m_window.topLeft() + QPointF(lost.width() * std::clamp((anchor.x() - plot.left()) / plot.width(), 0.0, 1.0),
                                      lost.height() * std::clamp((anchor.y() - plot.top()) / plot.height(), 0.0, 1.0)),
         size});
}

void PictureView::pan(QPointF pixels) {
    // The last plot will do, and a drag then costs one layout for each frame.
    if (const QRectF plot = m_drawing.plot; !plot.isEmpty())
        setWindow(m_window.translated(pixels.x() / plot.width() * m_window.width(),
                                      pixels.y() / plot.height() * m_window.height()));
}

bool PictureView::event(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        m_laidOutFor.reset();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = textAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainTooltip(text), this);
    return true;
}

void PictureView::keyPressEvent(QKeyEvent* event) {
    const int key = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ? 0 : event->key();
    const QRectF plot = drawing().plot;
    if (key >= Qt::Key_Left && key <= Qt::Key_Down)
        selectNext(key);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        open(selectedMark());
    else if (key == Qt::Key_W || key == Qt::Key_S)
        zoom(key == Qt::Key_W ? 0.5 : 2, (selectedMark() != nullptr ? selectedMark()->box : plot).center(),
             event->modifiers().testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_A || key == Qt::Key_D)
        pan({plot.width() * (key == Qt::Key_A ? -0.25 : 0.25), 0});
    else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        pan({0, plot.height() * (key == Qt::Key_PageUp ? -0.75 : 0.75)});
    else
        QWidget::keyPressEvent(event);
}

void PictureView::mousePressEvent(QMouseEvent* event) {
    m_grip = event->button() == Qt::LeftButton ? std::optional(event->pos()) : std::nullopt;
    m_isDragging = false;
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_grip) {
        const Drawing::Mark* mark = markAt(event->pos());
        setCursor(mark != nullptr && leadOfItem(*m_picture, mark->item) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    } else if (m_isDragging || (event->pos() - *m_grip).manhattanLength() >= QApplication::startDragDistance()) {
        m_isDragging = true;
        pan(*m_grip - event->pos());
        m_grip = event->pos();
    }
}

void PictureView::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_grip, std::nullopt) && !m_isDragging)
        open(markAt(event->pos()));
}

void PictureView::wheelEvent(QWheelEvent* event) {
    const bool withShift = event->modifiers().testFlag(Qt::ShiftModifier);
    // Some desktops turn the wheel sideways under Shift.
    const int turn = event->angleDelta().y() + (withShift ? event->angleDelta().x() : 0);
    const QPointF anchor = event->position() - origin();
    if (turn == 0)
        pan({-event->angleDelta().x() / 2.0, 0});
    else
        zoom(std::pow(0.7, turn / 120.0), anchor, withShift || anchor.x() < drawing().plot.left());
}

} // namespace npulens

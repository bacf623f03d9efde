#pragma once

#include "core/render/path_mask.h"
#include "core/result/picture.h"

#include <QLineF>
#include <QRectF>

namespace npulens {

/// What a picture is laid out for. Lengths are in pixels.
struct Canvas {
    QSizeF size;
    QRectF window{0, 0, 1, 1}; ///< The part of the picture that is in view.
    double lineHeight = 15;
    double grain = 1; ///< No mark is narrower.
    std::function<double(const QString&)> widthOf;
    Language language = Language::English;
    PathMask mask = PathMask::none();

    /// Masked, and shortened to the width of `room`.
    QString fitted(const QString& text, double room) const;
    QString fitted(const Text& text, double room) const { return fitted(text.in(language), room); }
};

/// A picture as plain shapes, which the window and the report only have to copy.
struct Drawing {
    enum class Anchor : std::uint8_t { Start, Middle, End };
    /// A point, a box or a cell.
    struct Mark {
        QRectF box;
        std::uint32_t colour = 0;
        std::size_t item = 0; ///< Its index in the chart.
        double weight = 0;    ///< How much it matters beside the others.
        bool hidesOthers = false;
    };
    struct Label {
        QPointF at; ///< Halfway up the text.
        Anchor anchor = Anchor::Start;
        QString text;
        std::optional<std::uint32_t> colour; ///< Empty for that of the page's text.
    };

    QRectF plot;
    double height = 0; ///< A few rows do not fill the canvas.
    /// Zooming in further would show nothing new.
    QSizeF smallestWindow{1, 1};
    bool marksAreRound = false;

    // From the back to the front.
    std::vector<QLineF> grid;
    std::vector<std::pair<QRectF, std::uint32_t>> scale;
    std::vector<Mark> marks;
    std::vector<QLineF> lines; ///< To be clipped to the plot.
    std::vector<Label> labels;
};

bool isBlank(const Picture& picture);
/// Whether it would be cramped beside another.
bool wantsWholeWidth(const Picture& picture);
/// The height at which its rows have their full size. Empty if it fills any height.
std::optional<double> usefulHeight(const Picture& picture, double lineHeight);
/// Its points, boxes or cells.
std::size_t itemCount(const Picture& picture);

/// The number of marks is bounded by the canvas, however many items there are.
Drawing layOut(const Picture& picture, const Canvas& canvas);

Text describeMark(const Picture& picture, const Drawing::Mark& mark);
std::optional<Lead> leadOfItem(const Picture& picture, std::size_t item);

} // namespace npulens

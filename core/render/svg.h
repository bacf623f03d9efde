#pragma once

#include "core/render/html.h"

// The pieces that all drawings in a report share.
namespace npulens::svg {

inline QString number(double value) {
    return QString::number(value, 'f', 2);
}

inline QString colour(std::uint32_t rgb) {
    return '#' + QString::number(rgb, 16).rightJustified(6, '0');
}

inline Html label(double x, double y, const char* anchor, const QString& text) {
    return Html::element("text", Html::text(text), {{"x", number(x)}, {"y", number(y)}, {"text-anchor", anchor}});
}

inline Html swatch(std::uint32_t rgb, const QString& name) {
    return Html::element("span",
                         Html::element("i", Html(), {{"style", "background:" + colour(rgb)}}) + Html::text(name));
}

/// It scales with its figure.
inline Html drawing(const QString& title, const Html& shapes, double width, double height, const char* cssClass) {
    return Html::element("svg", shapes,
                         {{"viewBox", "0 0 " + number(width) + ' ' + number(height)},
                          {"class", cssClass},
                          {"role", "img"},
                          {"aria-label", title}});
}

inline Html figure(const QString& title, const Html& legend, const Html& drawings, bool isWide = false) {
    return Html::element("figure", isWide ? "wide" : "panel",
                         Html::element("figcaption", Html::text(title)) + Html::element("div", "legend", legend) +
                             drawings);
}

} // namespace npulens::svg

#pragma once

class QWidget;

namespace npulens {

/// The name of the action that makeSavable() adds.
inline constexpr auto saveChart = "saveChart";

/// Gives `chart` an action that saves it as it is shown: as PNG at twice its size, or as PDF.
void makeSavable(QWidget* chart);

} // namespace npulens

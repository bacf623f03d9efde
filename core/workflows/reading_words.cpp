#include "core/workflows/reading_words.h"

#include "core/derive/cluster/rank_grid.h"

#include <QFileInfo>
#include <QLocale>

namespace npulens {

QStringList readingWords(const LoadOptions& load, const std::optional<CannVersion>& version) {
    QStringList words;
    if (load.source != Source::Auto)
        words << "--source" << (load.source == Source::Text ? "text" : "db");
    if (!load.trace.stepMarker.isEmpty())
        words << "--step-marker=" + load.trace.stepMarker;
    if (!load.givenLayout.empty())
        words << "--layout" << formatLayout(load.givenLayout);
    if (!load.graphCapture.isEmpty())
        words << "--graph-capture" << QFileInfo(load.graphCapture).absoluteFilePath();
    if (!load.givenPeak.chip.isEmpty())
        words << "--chip=" + load.givenPeak.chip;
    if (load.givenPeak.teraflops)
        words << "--peak-tflops" << QString::number(*load.givenPeak.teraflops, 'g', QLocale::FloatingPointShortest);
    if (version)
        words << "--cann-version" << version->text();
    return words;
}

} // namespace npulens

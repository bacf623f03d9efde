#include "widgets/common/chart_export.h"

#include "widgets/common/dialogs.h"
#include "widgets/common/exporter.h"
#include "widgets/state/ui_language.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace npulens {
namespace {

void paintChart(QWidget& chart, QPaintDevice& device) {
    QCPPainter painter(&device);
    auto* plot = chart.findChild<QCustomPlot*>();
    painter.fillRect(chart.rect(), chart.palette().base());
    chart.render(&painter, {}, plot != nullptr ? QRect(0, 0, chart.width(), plot->y()) : chart.rect());
    // As a widget it would only copy the pixels of the screen.
    if (plot != nullptr) {
        painter.translate(plot->pos());
        painter.setMode(QCPPainter::pmVectorized);
        plot->toPainter(&painter, plot->width(), plot->height());
    }
}

/// Only the GUI thread may draw a widget, so the job gets the drawing.
ExportWork pictureOf(QWidget& chart, bool asPdf) {
    if (asPdf) {
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        QPdfWriter pdf(&file);
        pdf.setTitle(chart.accessibleName());
        pdf.setResolution(chart.logicalDpiX());
        pdf.setPageLayout(
            {QPageSize(QSizeF(chart.size()) / chart.logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch),
             QPageLayout::Portrait,
             {}});
        paintChart(chart, pdf);
        return [bytes = file.data()](const JobInputs&, const QString&, const Sink& sink) { sink(bytes); };
    }
    QImage image(chart.size() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    paintChart(chart, image);
    return [image](const JobInputs&, const QString&, const Sink& sink) {
        QBuffer file;
        image.save(&file, "PNG");
        sink(file.data());
    };
}

} // namespace

void makeSavable(QWidget* chart) {
    QAction* action = chart->addAction(QString(), QKeySequence::Save, chart, [chart] {
        const QString path = askWhereToSave(chart->window(), "chart", {"png", "pdf"});
        if (!path.isEmpty())
            chart->window()->findChild<Exporter*>()->start(
                path, pictureOf(*chart, path.endsWith(".pdf", Qt::CaseInsensitive)));
    });
    withText(action, Text::tr("Save chart as PNG or PDF…"))->setObjectName(saveChart);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

} // namespace npulens

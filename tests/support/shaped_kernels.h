#pragma once

#include <QByteArray>
#include <QStringList>

#include <vector>

namespace npulens::fixture {

/// A row of a kernel table. Dtypes that are left out repeat the last one given, or are DT_BF16.
struct ShapedKernel {
    QString type;
    QString inputs;
    QString outputs;
    double microseconds = 1000;
    QString dtypes{};
    QString formats{}; ///< Of the inputs, then "->" and those of the outputs.
    QString core = "AI_CORE";
    double macRatio = 0; ///< With it, the row has the counters of 20 cores at 1500 MHz.
    int blocks = 20;
    int stream = 0;
    double start = -1; ///< In microseconds from the step's start. By default 10 after the end of the row before.
    QString outputDtypes = "DT_BF16";
};

/// The same kernels in each step, and a step every `period` microseconds.
inline QByteArray shapedKernelTable(const std::vector<ShapedKernel>& kernels, int steps = 1, double period = 1e6) {
    const auto filled = [](const QString& dtypes, const QString& shapes) {
        QStringList list = (dtypes.isEmpty() ? "DT_BF16" : dtypes).split(';');
        while (list.size() <= shapes.count(';'))
            list << QString(list.last());
        return list.join(';');
    };
    const auto number = [](double value) { return QString::number(value, 'f', 3); };
    QString table = "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Block Dim,Input Shapes,"
                    "Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,aicore_time(us),"
                    "aic_total_cycles,aic_mac_ratio,cube_utilization(%)\n";
    for (int step = 1; step <= steps; ++step) {
        double end = -10;
        for (const ShapedKernel& kernel : kernels) {
            const double start = kernel.start >= 0 ? kernel.start : end + 10;
            end = start + kernel.microseconds;
            const int waves = (kernel.blocks + 19) / 20;
            const double cycles = kernel.microseconds * 1500 * kernel.blocks / waves;
            const QString counters =
                kernel.macRatio > 0
                    ? QStringList{number(kernel.microseconds), QString::number(cycles, 'f', 0),
                                  QString::number(kernel.macRatio), number(100.0 * kernel.blocks / waves / 20)}
                          .join(',')
                    : "N/A,N/A,N/A,N/A";
            table += QStringList{QString::number(step),
                                 QString::number(kernel.stream),
                                 kernel.type,
                                 kernel.type,
                                 kernel.core,
                                 number(step * period + start),
                                 number(kernel.microseconds),
                                 QString::number(kernel.blocks),
                                 '"' + kernel.inputs + '"',
                                 filled(kernel.dtypes, kernel.inputs),
                                 kernel.formats.section("->", 0, 0),
                                 '"' + kernel.outputs + '"',
                                 filled(kernel.outputDtypes, kernel.outputs),
                                 kernel.formats.section("->", 1),
                                 counters}
                         .join(',') +
                     '\n';
        }
    }
    return table.toUtf8();
}

} // namespace npulens::fixture

// Prints a profile's tasks, the seconds and megabytes that its first replay takes beyond the load, and the seconds of
// one what-if with its range.
#include "core/derive/open_profile.h"
#include "core/derive/replay/prediction.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <iostream>
#include <sys/resource.h>

namespace {

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1000;
}

} // namespace

int main(int argc, char** argv) {
    using namespace npulens;
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::cerr << "Usage: npulens-time-replay PROFILE\n";
        return 2;
    }
    Progress progress;
    const auto profile = loadProfile(QCoreApplication::arguments()[1], {.withAllColumns = false}, progress);
    qsizetype tasks = 0;
    for (const Rank& rank : profile->ranks)
        tasks += rank.kernels.size();
    const double loaded = peakMegabytes();
    QElapsedTimer timer;
    timer.start();
    checkReplay(*profile, {});
    const qint64 replaying = timer.nsecsElapsed();
    const bool predicts =
        predict(*profile, {{Change::Target::Kernels, 0.5}, {Change::Target::Transfers, 0.5}}, {}).has_value();
    std::cout << tasks << ' ' << static_cast<double>(replaying) / 1e9 << ' ' << peakMegabytes() - loaded << ' '
              << static_cast<double>(timer.nsecsElapsed() - replaying) / 1e9 << '\n';
    return predicts ? 0 : 1;
}

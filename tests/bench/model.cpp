// Prints the seconds that loading a profile takes, those of its structure, work, layers and efficiency, and its
// kernels.
#include "core/advisor/rules/under_rules.h"
#include "core/catalog/catalog.h"
#include "core/derive/open_profile.h"
#include "core/workflows/run_analysis.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::cerr << "Usage: npulens-time-model PROFILE\n";
        return 2;
    }
    const AdviceSettings settings{loadRules()};
    const LoadOptions options = underRules({.withAllColumns = false, .givenPeak = {"910B2"}}, settings.rules);
    QElapsedTimer timer;
    timer.start();
    Progress progress;
    const auto data = std::make_shared<const Dataset>(loadProfile(QCoreApplication::arguments()[1], options, progress),
                                                      settings.rules.libraries);
    const qint64 loading = timer.nsecsElapsed();
    for (const Analysis& analysis : catalog())
        if (analysis.id == "layers" || analysis.id == "efficiency")
            runAnalysis(analysis, makeContext(data, {}, settings, progress));
    const qint64 analysing = timer.nsecsElapsed() - loading;
    std::cout << static_cast<double>(loading) / 1e9 << ' ' << static_cast<double>(analysing) / 1e9 << ' '
              << selectKernels(*data, {}).size() << '\n';
    return 0;
}

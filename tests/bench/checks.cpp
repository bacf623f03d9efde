// Prints, for each pass, the seconds that loading a profile takes and then those of all checks on it.
#include "core/advisor/advisor.h"
#include "core/advisor/rules/under_rules.h"
#include "core/derive/open_profile.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    const QCoreApplication application(argc, argv);
    if (argc != 3) {
        std::cerr << "Usage: npulens-time-checks PASSES PROFILE\n";
        return 2;
    }
    const AdviceSettings settings{loadRules()};
    for (int pass = QCoreApplication::arguments()[1].toInt(); pass > 0; --pass) {
        QElapsedTimer timer;
        timer.start();
        Progress progress;
        const Dataset data(loadProfile(QCoreApplication::arguments()[2], underRules({}, settings.rules), progress),
                           settings.rules.libraries);
        const qint64 loading = timer.restart();
        const Advice advice = advise(data, {}, settings);
        std::cout << static_cast<double>(loading) / 1000 << ' ' << static_cast<double>(timer.elapsed()) / 1000 << ' '
                  << advice.findings.size() << '\n';
    }
    return 0;
}

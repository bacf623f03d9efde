// Prints the seconds that loading a profile takes, those of the first query on it, and that query's rows.
#include "core/advisor/rules/under_rules.h"
#include "core/derive/open_profile.h"
#include "core/workflows/query_schema.h"
#include "core/workflows/run_analysis.h"

#include <QCoreApplication>

#include <chrono>
#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    using Clock = std::chrono::steady_clock;
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    if (words.size() != 3) {
        std::cerr << "Usage: npulens-time-query PROFILE QUERY\n";
        return 2;
    }
    const AdviceSettings settings{loadRules()};
    Progress progress;
    const Clock::time_point began = Clock::now();
    const auto data = std::make_shared<const Dataset>(loadProfile(words[1], underRules({}, settings.rules), progress),
                                                      settings.rules.libraries);
    const Clock::time_point loaded = Clock::now();
    const Result answer = runQuery(words[2], querySource(makeContext(data, {}, settings, progress), Language::English));
    const std::chrono::duration<double> answering = Clock::now() - loaded;
    std::cout << std::chrono::duration<double>(loaded - began).count() << ' ' << answering.count() << ' '
              << answer.listings().front()->table.rows.size() << '\n';
    return 0;
}

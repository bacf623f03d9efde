#include "widgets/shell/rule_problems_banner.h"

#include "widgets/shell/banner.h"

#include <QLabel>

#include <span>

namespace npulens {
namespace {

Text ruleProblemsText(const Diagnostics& problems) {
    constexpr std::size_t mostShown = 3;
    if (problems.empty())
        return {};
    std::vector<Text> lines{Text::counted(
        std::ssize(problems), Text::tr("%1 rule file is not in use. Correct it, then reload it with File > Rules."),
        Text::tr("%1 rule files are not in use. Correct them, then reload them with File > Rules."))};
    for (const Diagnostic& problem : std::span(problems).first(std::min(problems.size(), mostShown)))
        lines.push_back(Text::tr("%1: %2").arg(problem.place()).arg(problem.cause));
    return Text::lines(lines);
}

} // namespace

QWidget* makeRuleProblemsBanner(Session& session) {
    auto* banner = new Banner;
    banner->findChild<QLabel*>()->setObjectName("ruleProblems");
    const auto update = [banner, &session] { banner->setMessage(ruleProblemsText(session.opened().ruleProblems())); };
    QObject::connect(&session.opened(), &OpenProfile::rulesLoaded, banner, update);
    // Shown before it has a parent, it would be a window of its own.
    QMetaObject::invokeMethod(banner, update, Qt::QueuedConnection);
    return banner;
}

} // namespace npulens

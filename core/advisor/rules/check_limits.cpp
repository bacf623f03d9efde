#include "core/advisor/rules/check_limits.h"

#include <QLocale>

namespace npulens {
namespace {

QString limitText(double number) {
    return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

double inMicroseconds(Ns time) {
    return static_cast<double>(time) / 1000;
}

/// With those that format 1 keeps apart.
QMap<QString, double> numbersOfCheck(const Rules& rules, const QString& id) {
    if (id == "aicpu-operator")
        return {{"threshold_us", inMicroseconds(rules.aiCpu.threshold)},
                {"short_kernels_total_us", inMicroseconds(rules.aiCpu.shortKernelsTotal)}};
    if (id == "slow-rank")
        return {{"step_share", rules.slowRank.stepShare}, {"noise_factor", rules.slowRank.noiseFactor}};
    if (id == "slow-link")
        return {{"bandwidth_ratio", rules.slowLink.bandwidthRatio},
                {"noise_factor", rules.slowLink.noiseFactor},
                {"smallest_message_mb", rules.slowLink.smallestMessage},
                {"least_loss_us", inMicroseconds(rules.slowLink.leastLoss)}};
    return rules.checks[id].rules.numbers;
}

} // namespace

std::vector<CheckLimit> limitsOfCheck(const Rules& rules, const QString& id) {
    const CheckInfo check = rules.checks.value(id);
    if (const auto& own = check.custom)
        return {{{"checks", id, "when", "count"}, limitText(own->leastCount)},
                {{"checks", id, "when", "time_us"}, limitText(inMicroseconds(own->leastTime))},
                {{"checks", id, "when", "share"}, limitText(own->leastShare)}};
    std::vector<CheckLimit> limits;
    const QMap<QString, double> numbers = numbersOfCheck(rules, id);
    for (auto number = numbers.cbegin(); number != numbers.cend(); ++number) {
        const bool isOff = number.key().startsWith("sum_") && *number == outOfReach;
        limits.push_back({{"checks", id, number.key()}, isOff ? QString() : limitText(*number)});
    }
    for (auto list = check.rules.lists.cbegin(); list != check.rules.lists.cend(); ++list)
        limits.push_back({{"checks", id, list.key()}, list->join(", "), true});
    return limits;
}

std::vector<CheckLimit> severityLimits(const Rules& rules) {
    return {{{"severity", "high_share"}, limitText(rules.highShare)},
            {{"severity", "medium_share"}, limitText(rules.mediumShare)},
            {{"severity", "note_share"}, limitText(rules.noteShare)}};
}

Text titleOfCheck(const Rules& rules, const QString& id) {
    static const QRegularExpression placeholder(R"(\{\w+\})");
    Bilingual title = rules.texts.value(id + ".title");
    title.english.replace(placeholder, "…");
    title.chinese.replace(placeholder, "…");
    return Text::rule(title);
}

const Rules& builtInRules() {
    static const Rules rules = loadRules();
    return rules;
}

} // namespace npulens

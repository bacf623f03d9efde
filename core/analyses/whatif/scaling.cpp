#include "core/analyses/whatif/scaling.h"

#include "core/base/format.h"
#include "core/derive/replay/graph.h"
#include "core/query/filter.h"

#include <QRegularExpression>

namespace npulens {
namespace {

/// People type a kernel's type in any case.
void keepNamed(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    std::vector<KernelRef> exact = kernels;
    keepMatching(data, condition, exact);
    if (!exact.empty() || condition.op != Condition::Operator::Equal) {
        kernels = std::move(exact);
        return;
    }
    keepMatching(data, {condition.key, Condition::Operator::Contains, condition.value}, kernels);
    std::erase_if(kernels, [&](KernelRef ref) {
        return Condition::like(data, condition.key, ref).value.compare(condition.value, Qt::CaseInsensitive) != 0;
    });
}

} // namespace

Scaling Scaling::parse(const QString& text) {
    constexpr double largestFactor = 1000;
    const qsizetype colon = text.lastIndexOf(':');
    bool isNumber = false;
    Scaling scaling{.factor = text.mid(colon + 1).toDouble(&isNumber), .text = text};
    const QString subject = text.left(colon).trimmed();
    const auto refuse = [&text] {
        rejectValue("--scale", text,
                    Text::tr("type=NAME:F, rank=N:F, comm:F or host:F, with a factor F from 0 to 1000"));
    };
    if (colon <= 0 || !isNumber || !(scaling.factor >= 0 && scaling.factor <= largestFactor))
        refuse();
    if (const QString word = subject.toLower(); word == "comm" || word == "host") {
        scaling.what = word == "comm" ? What::Transfers : What::Host;
        return scaling;
    }
    static const QRegularExpression beforeKey(R"([,\s]+(?=[A-Za-z]+\s*(?:[=~]|[!<>]=|[<>]\s*\d)))");
    static const QRegularExpression ofRanks(R"(^rank\s*=(.*)$)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ofKey(R"(^(\w+)\s*[!=~<>])");
    for (const QString& part : subject.split(beforeKey)) {
        const auto ranks = ofRanks.match(part);
        if (ranks.hasMatch())
            scaling.ranks = parseRanges(ranks.captured(1).trimmed()).value_or(std::set<std::int64_t>());
        if (ranks.hasMatch() ? scaling.ranks.empty() : !parseGroupKey(ofKey.match(part).captured(1)))
            refuse();
        if (!ranks.hasMatch())
            scaling.conditions.push_back(Condition::parse(part));
    }
    return scaling;
}

Edit Scaling::editOf(const Dataset& cutOrWhole) const {
    using Target = Change::Target;
    const Dataset data = cutOrWhole.wholeJob();
    const Profile& profile = data.profile();
    if (what != What::Kernels)
        return {{what == What::Host ? Target::Host : Target::Transfers, factor}};
    Edit edit;
    for (const std::int64_t id : ranks) {
        const Rank* rank = profile.findRank(id);
        if (rank == nullptr || graphOf(profile).ranks[rank - profile.ranks.data()].nodes.empty())
            throw UsageError("no-such-rank", profile.path, Text::tr("The replay has no rank %1.").arg(id),
                             Text::tr("The ranks are: %1.").arg(formatRanges(profile.rankIds())));
        if (conditions.empty())
            edit.push_back({Target::Kernels, factor, id});
    }
    if (conditions.empty())
        return edit;
    std::vector<KernelRef> kernels = selectKernels(data, {.ranks = ranks});
    for (const Condition& condition : conditions)
        keepNamed(data, condition, kernels);
    if (kernels.empty())
        throw UsageError("wrong-usage", profile.path, Text::tr("No kernel matches --scale %1.").arg(text),
                         Text::tr("The ops command lists the kernel types."));
    std::map<std::pair<std::int64_t, Target>, Occurrences> chosen;
    for (const KernelRef ref : kernels)
        chosen[{data.rank(ref).id,
                data.at(&KernelTable::role, ref) == KernelRole::Compute ? Target::Kernels : Target::Transfers}]
            .kernels.push_back(ref.row);
    for (auto& [key, where] : chosen)
        edit.push_back({key.second, factor, key.first, std::make_shared<const Occurrences>(std::move(where))});
    return edit;
}

} // namespace npulens

#include "core/query/step_work.h"

#include "core/derive/derived.h"

namespace npulens {
namespace {

std::vector<StepWork> sumStepWork(const Profile& profile) {
    std::vector<StepWork> all;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank) {
        const KernelTable& kernels = profile.ranks[rank].kernels;
        std::map<std::int64_t, StepWork> steps;
        StepWork* work = nullptr;
        for (std::uint32_t row = 0; row < kernels.size(); ++row) {
            if (!isCounted(kernels.role[row]))
                continue;
            if (const std::int64_t step = kernels.step[row]; work == nullptr || work->step != step)
                work = &steps.try_emplace(step, StepWork{{rank, row}, step}).first->second;
            work->total += kernels.duration[row];
            work->communication += kernels.role[row] == KernelRole::Communication ? kernels.duration[row] : 0;
        }
        for (const auto& entry : steps)
            all.push_back(entry.second);
    }
    return all;
}

} // namespace

std::vector<StepWork> stepWorkIn(const Dataset& data, const Filter& scope) {
    const Profile& profile = data.profile();
    std::vector<StepWork> chosen = profile.whole ? sumStepWork(profile) : derived<sumStepWork>(profile);
    std::erase_if(chosen, [&](const StepWork& work) {
        return !scope.hasRank(data.rank(work.example).id) || !scope.hasStep(work.step);
    });
    return chosen;
}

} // namespace npulens

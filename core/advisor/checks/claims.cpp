#include "core/advisor/checks/claims.h"

namespace npulens {

const Fusions& RankView::fusions() const {
    std::call_once(m_hasFusions, [this] {
        Fusions found{.claimed = std::vector<bool>(kernels.size())};
        const auto run = [&](const char* id, const auto& find, const auto&... earlier) {
            const Limits limits(settings.rules, id);
            if (limits.check().isMuted)
                return RankOutcome();
            RankOutcome outcome = hasTimedKernels() ? find(*this, limits, earlier...) : lacking("kernels");
            for (const Clue& clue : outcome.clues)
                for (const std::uint32_t row : clue.where.kernels)
                    found.claimed[row] = true;
            return outcome;
        };
        found.loss = run("unfused-loss", findUnfusedLoss);
        found.blocks = run("unfused-block", findUnfusedBlocks, found.claimed);
        found.chains = run("fusible-kernel-chain", findKernelChains, found.claimed);
        m_fusions = std::make_shared<const Fusions>(std::move(found));
    });
    return *m_fusions;
}

} // namespace npulens

#pragma once

#include "core/result/lead.h"
#include "core/result/result.h"

namespace npulens {

/// The analysis that shows the evidence for something: a page, a section of the report and a command.
struct EvidencePage {
    QString analysis; ///< Its id. It is empty if there is no such analysis.
    Text title;
    std::optional<Filter> filter; ///< Set if the page should show only some kernels.
};

/// One of the three sentences of an answer.
struct Statement {
    Text sentence; ///< It is empty if there is nothing to say.
    Text emphasis; ///< The words of the sentence that matter most.
    Text detail;   ///< The figures behind it.
    Text caveat;   ///< Why it may mislead, or what to capture. It goes wherever the sentence goes.
    EvidencePage evidence;
};

/// A part of the waterfall.
struct StepSlice {
    QString key;
    Text title;
    Ns time = 0;
    double share = 0;
    std::uint32_t colour = 0; ///< 0xRRGGBB
    Lead lead;
};

struct Fix {
    const Finding* finding = nullptr; ///< It belongs to Answer::advice.
    Text gain;
    Text place;
    EvidencePage evidence;

    /// Only such fixes can be replayed together.
    bool isReplayed() const { return finding->bound.has_value(); }
};

/// The step after some fixes were replayed together.
struct JointGain {
    Text sentence; ///< It is empty if there is no prediction.
    Text emphasis;
    Text range; ///< It is empty if the range is too narrow to matter.
    Ns before = 0;
    Ns after = 0;
    Ns low = 0;
    std::optional<Ns> high;
};

/// What the Overview page, the report and `info` open with. core/workflows/answer works it out.
struct Answer {
    static constexpr std::size_t mostFixes = 3;

    Text subject; ///< The profile, with the ranks and steps that were chosen.
    Statement time;
    Statement use;
    Statement pace;
    Text lostData; ///< It is set if some files could not be read. Pages have a banner of their own for that.
    Text waterfallTitle;
    std::vector<StepSlice> waterfall;
    std::shared_ptr<const Advice> advice;
    std::vector<Fix> fixes;
    /// Of all the fixes that can be replayed.
    JointGain together;
    /// How many findings there are beyond the fixes, and how many checks could not run.
    Text checks;

    /// The figures of the sentences, for programs.
    std::optional<Ns> period;
    QString periodKey; ///< What `period` is the length of.
    std::optional<double> mfu;
    std::optional<double> matmulShare;
    std::optional<double> attentionShare;
    std::optional<double> bandwidthShare;
    QString paceKey;
    std::set<std::int64_t> paceRanks;

    /// Those that have a sentence, in order.
    std::vector<const Statement*> statements() const;
    /// Whether there are enough replayed fixes to choose among.
    bool offersChoice() const { return std::ranges::count_if(fixes, &Fix::isReplayed) > 1; }
};

/// The heading above the fixes.
Text fixesTitle();
/// The finding, its gain and its place, as sentences.
Text describeFix(const Fix& fix);
/// Puts the answer before all that `result` holds, and into its JSON under the key "answer".
void putAnswerFirst(Result& result, const std::shared_ptr<const Answer>& answer);
/// The parts of the waterfall, as the table "waterfall" of `info`.
Table sliceTable(const Answer& answer);

} // namespace npulens

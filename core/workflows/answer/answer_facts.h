#pragma once

#include "core/analyses/analysis.h"
#include "core/analyses/efficiency/rank_efficiency.h"
#include "core/analyses/serving/pass_tables.h"
#include "core/derive/replay/prediction.h"
#include "core/result/answer.h"

namespace npulens {

/// What the analyses know of the chosen ranks and steps. The three sentences are made from it.
struct AnswerFacts {
    explicit AnswerFacts(const Context& context);

    const Dataset& data;
    const Profile& profile;
    Filter scope;
    std::vector<RankEfficiency> ranks;
    /// Nothing is measured in it for a time range, which has no whole steps to replay. The same holds for a capture
    /// without kernels whose calls cover only a part of each step.
    ReplayCheck replay;
    /// The whole passes of a serving engine. There are none in a training job.
    ChosenPasses passes;
    /// The phase whose passes take the most time.
    Phase mainPhase = Phase::Unknown;
    /// Of the first rank that decodes, if decoding is the main phase.
    std::optional<DecodeTraffic> traffic;
};

EvidencePage evidencePage(const QString& analysis);

/// Each of these fills in its sentence and the figures of that sentence. `answer` has its waterfall already.
void describeTime(const AnswerFacts& facts, Answer& answer);
void describeUse(const AnswerFacts& facts, Answer& answer);
/// `advice` is that on all ranks, since any of them may set the pace.
void describePace(const AnswerFacts& facts, const Advice& advice, Answer& answer);

/// The page that shows what a finding is about.
EvidencePage evidenceOfFinding(const Finding& finding);

} // namespace npulens

#pragma once

#include "core/render/render.h"
#include "core/result/answer.h"
#include "core/result/report_timeline.h"

namespace npulens {

/// All that a page holds. That of a single analysis has only the result.
struct Report {
    Result result;
    std::vector<std::pair<Text, Text>> about; ///< The runs and the rules, under the title.
    QString notes;
    std::shared_ptr<const Answer> answer;
    /// The outcomes of ticking only some of the answer's fixes, by a bit for each. A large job has none.
    std::map<unsigned, JointGain> jointGains;
    std::optional<Result> comparison;
    std::shared_ptr<const Advice> advice; ///< The findings that it shows, as the timeline numbers them.
    bool leavesOutFindings = false;
    std::map<QString, std::vector<Text>> warnings; ///< By the anchor of their section.
    ReportTimeline timeline;
    bool hasBothLanguages = false;
    qsizetype mostBytes = 5'000'000;
};

/// About as many as the timeline's share of a page of that size holds.
std::size_t mostTimelineEvents(qsizetype mostBytes);

/// One self-contained page. It shows less until it is smaller than Report::mostBytes, and says so.
QByteArray renderReport(Report report, const RenderOptions& options);

} // namespace npulens

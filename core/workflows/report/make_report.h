#pragma once

#include "core/advisor/advisor.h"
#include "core/analyses/analysis.h"
#include "core/compare/token_basis.h"
#include "core/render/html_report.h"
#include "core/workflows/report/scene_choice.h"

namespace npulens {

/// What the user says of a run.
struct RunRemarks {
    QString label; ///< Names it, in place of its folder.
    QString note;
};

/// What an HTML report holds besides the analyses.
struct ReportOptions {
    static constexpr std::int64_t usualMegabytes = 10;

    RunRemarks run;
    /// With one, the report holds the comparison.
    std::shared_ptr<const Dataset> baseline;
    Filter baselineFilter;
    RunRemarks baselineRun;
    GivenTokens tokens{};
    QString notes;
    /// The ids of the findings to show. Without a list, all are shown.
    std::optional<QStringList> findings;
    /// The page opens in the language that it is rendered in, and has a switch to the other.
    bool hasBothLanguages = false;

    TimelineWish timeline;
    std::int64_t megabytes = usualMegabytes;

    /// Whether the user asks for something that only the HTML report can hold. A baseline and the remarks on the runs
    /// do not count, since the window and the notebook may have them for other reasons.
    bool needsPage() const;
};

/// Throws UsageError for a finding, rank or step that the profile lacks, and Cancelled.
Report makeReport(Context context, const AdviceSettings& settings, const ReportOptions& options,
                  bool showsSource = false);

/// Throws UsageError, which says that a workbook cannot hold what was asked for.
[[noreturn]] void refuseWorkbook(const QString& path);

} // namespace npulens

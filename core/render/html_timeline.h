#pragma once

#include "core/render/html.h"
#include "core/render/html_report.h"

namespace npulens {

/// The place for the script's timeline, and a picture of the first scene for paper and for readers without script.
Html timelineSection(const Profile& profile, const ReportTimeline& timeline, const RenderOptions& options);
/// Empty unless events were joined.
Text describeJoining(const ReportTimeline& timeline);

/// The JSON that resources/report/timeline_data.js reads, and explains.
QByteArray timelineData(const Report& report, const std::vector<Language>& languages, const RenderOptions& options);

} // namespace npulens

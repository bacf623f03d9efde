#pragma once

#include "core/render/html.h"
#include "core/render/html_report.h"

namespace npulens {

/// The sentence, with `emphasis` in bold where it occurs in it.
Html emphasised(const QString& sentence, const QString& emphasis);

/// The top of a report, which must have an answer. `anchorOf` gives the id of the element that holds a finding.
Html answerHtml(const Report& report, const RenderOptions& options,
                const std::function<QString(const Finding&)>& anchorOf);

} // namespace npulens

#include "core/render/answer_markdown.h"

#include "core/base/format.h"
#include "core/render/table_writers.h"

namespace npulens {

QString answerAsMarkdown(const Answer& answer, Language language, const PathMask& mask) {
    const auto safe = [&](const Text& text) { return escapedMarkdown(mask(text.in(language))); };
    QStringList sentences;
    for (const Statement* statement : answer.statements())
        sentences << "- " + safe(Text::sentences({statement->sentence, statement->caveat}));
    if (!answer.lostData.isEmpty())
        sentences << "- " + safe(answer.lostData);

    // Smaller parts would only make the line longer.
    constexpr double leastShare = 0.01;
    std::vector<Text> parts;
    for (const StepSlice& slice : answer.waterfall)
        if (std::abs(slice.share) >= leastShare)
            parts.push_back(Text::joined({slice.title, Text::literal(formatShare(slice.share))}, {" ", " "}));
    const Text waterfall =
        parts.empty() ? Text() : Text::tr("%1. %2.").arg(answer.waterfallTitle).arg(Text::list(parts));

    QStringList fixes;
    for (const Fix& fix : answer.fixes)
        fixes << QString::number(fixes.size() + 1) + ". " + safe(describeFix(fix));

    // The heading begins and ends with our own characters, so that no name can break its emphasis.
    QStringList paragraphs{"**NPU Lens:** " + safe(answer.subject), sentences.join('\n'), safe(waterfall),
                           fixes.join('\n'),
                           safe(Text::sentences({answer.together.sentence, answer.together.range, answer.checks}))};
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n") + '\n';
}

} // namespace npulens

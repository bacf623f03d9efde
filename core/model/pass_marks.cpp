#include "core/model/pass_marks.h"

#include <algorithm>
#include <charconv>

namespace npulens {
namespace {

/// Takes the digits at the start of `text`. Sums of such counts cannot overflow.
std::optional<std::int64_t> takeMarkedCount(std::string_view& text) {
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc())
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return count;
}

std::string_view textBehind(std::string_view text, std::string_view word) {
    const std::size_t at = text.find(word);
    return at == std::string_view::npos ? std::string_view() : text.substr(at + word.size());
}

/// "2(512)", or in the detailed form "2(sq512sk512…)".
Batch batchOfVllmPart(std::string_view text) {
    Batch part{.requests = takeMarkedCount(text)};
    if (text.starts_with('(')) {
        text.remove_prefix(text.starts_with("(sq") ? 3 : 1);
        part.tokens = takeMarkedCount(text);
    }
    return part;
}

Batch batchOfVllm(std::string_view name) {
    const Batch prompts = batchOfVllmPart(textBehind(name, "_context_"));
    const Batch answers = batchOfVllmPart(textBehind(name, "_generation_"));
    if (!prompts.requests || !answers.requests || *prompts.requests + *answers.requests == 0)
        return {};
    return {*prompts.requests == 0   ? Phase::Decode
            : *answers.requests == 0 ? Phase::Prefill
                                     : Phase::Mixed,
            prompts.tokens && answers.tokens ? std::optional(*prompts.tokens + *answers.tokens) : std::nullopt,
            *prompts.requests + *answers.requests};
}

Batch batchOfSglang(std::string_view name) {
    const std::string_view mode = textBehind(name, "step[");
    const auto countOf = [mode](std::string_view key) {
        std::string_view text = textBehind(mode, key);
        return takeMarkedCount(text);
    };
    if (mode.starts_with("DECODE"))
        return {Phase::Decode, countOf(" bs="), countOf(" bs=")};
    return {mode.starts_with("MIXED")                                   ? Phase::Mixed
            : mode.starts_with("EXTEND") || mode.starts_with("PREFILL") ? Phase::Prefill
            : mode.starts_with("TARGET_VERIFY")                         ? Phase::Decode
                                                                        : Phase::Unknown,
            countOf(" toks="), countOf(" bs=")};
}

} // namespace

Batch batchInName(std::string_view name) {
    return name.starts_with("step[") ? batchOfSglang(name) : name.starts_with("execute_") ? batchOfVllm(name) : Batch();
}

PassMarks::PassMarks(const Activity* activity, const StringPool& strings) {
    if (activity == nullptr)
        return;
    std::vector<PassMark> all;
    const auto consider = [&](const auto& event) {
        if (const Batch batch = batchInName(strings.view(event.name)); batch.phase != Phase::Unknown)
            all.push_back({{event.start, event.end}, batch});
    };
    std::ranges::for_each(activity->operators, consider);
    std::ranges::for_each(activity->ranges, consider);
    std::ranges::stable_sort(all, {}, [](const PassMark& mark) { return std::pair(mark.time.start, -mark.time.end); });
    for (const PassMark& mark : all) {
        // A pass may be marked in both forms, one within the other.
        if (m_marks.empty() || mark.time.start >= m_marks.back().time.end)
            m_marks.push_back(mark);
        else if (Batch& outer = m_marks.back().batch; !outer.tokens)
            outer.tokens = mark.batch.tokens;
    }
}

const PassMark* PassMarks::at(Ns time) const {
    const auto next = std::ranges::upper_bound(m_marks, time, {}, [](const PassMark& mark) { return mark.time.start; });
    return next != m_marks.begin() && time <= std::prev(next)->time.end ? &*std::prev(next) : nullptr;
}

} // namespace npulens

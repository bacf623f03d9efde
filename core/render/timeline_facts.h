#pragma once

#include "core/render/render.h"
#include "core/result/report_timeline.h"

#include <QHash>

namespace npulens {

/// What the timeline's events are, apart from their times. Thousands of events share a few hundred facts, and those
/// share their texts and stacks. Each is numbered as it first appears, so string ids decide nothing.
class TimelineFacts {
public:
    using Numbers = std::vector<std::int64_t>;

    /// `job` is not cut to a time range.
    TimelineFacts(const Dataset& job, std::vector<Language> languages, const RenderOptions& options);

    /// Masked and shortened. The empty text is 0.
    std::int64_t text(const Text& text);
    std::int64_t ofEvent(std::uint32_t rank, const ReportTimeline::Event& event);
    std::int64_t ofPath(const ReportTimeline::PathStretch& part);

    /// Each in every language, or once if they are the same.
    const std::vector<QStringList>& texts() const { return m_texts; }
    /// Name, kind, colour, stack from 1, launching thread or rank on the path, a note on the stack, then pairs of a
    /// label and a value.
    const std::vector<Numbers>& facts() const { return m_facts; }
    /// The user's own line, its code, then the frames.
    const std::vector<Numbers>& stacks() const { return m_stacks; }

private:
    using Key = std::array<std::int64_t, 16>;

    template <typename Describe>
    std::int64_t known(const Key& key, const Describe& describe);
    Numbers begin(std::uint32_t rank, const ReportTimeline::Event& event, StringId name, StackId stack);
    void addDetail(Numbers& fact, const Text& label, const Text& value);
    std::int64_t ofKernel(KernelRef ref, const ReportTimeline::Event& event);
    std::int64_t ofCopy(std::uint32_t rank, const ReportTimeline::Event& event);
    std::int64_t stack(StackId id);

    const Dataset& m_job;
    std::vector<Language> m_languages;
    const RenderOptions& m_options;
    std::vector<QStringList> m_texts;
    std::vector<Numbers> m_facts;
    std::vector<Numbers> m_stacks;
    QHash<QStringList, std::int64_t> m_textNumbers;
    std::map<Key, std::int64_t> m_factNumbers;
    std::map<StackId, std::int64_t> m_stackNumbers;
    std::map<StringId, std::int64_t> m_frameNumbers;
    std::map<StringId, std::int64_t> m_codeNumbers;
    std::map<const void*, std::int64_t> m_pathNumbers;
};

} // namespace npulens

#pragma once

#include "core/derive/structure/line_passes.h"
#include "core/model/pass_marks.h"
#include "core/model/profile.h"

namespace npulens {

/// Reads from the kernels of a forward pass whether it serves requests, and how many tokens it holds. For one thread.
class BatchReader {
public:
    BatchReader(const Profile& profile, const MainLine& line) : m_strings(*profile.strings), m_line(line) {}

    /// Empty unless the pass keeps a cache of keys and values, or the host marks it as an engine's. Its phase is
    /// unknown if neither shapes nor names tell.
    std::optional<Batch> of(const LinePass& pass, const LayerSpans& spans);

private:
    struct NameSigns {
        bool usesCache = false;
        bool prefills = false;
        bool decodes = false;
    };
    using Shape = std::vector<std::int64_t>;

    NameSigns signsOf(StringId name);
    NameSigns signsBetween(LineIndex begin, LineIndex end);
    Shape inputOf(LineIndex index, qsizetype slot) const;
    std::optional<std::int64_t> rowsOfProduct(LineIndex index) const;
    std::optional<std::int64_t> rowsOfBlockTable(LineIndex attention) const;

    const StringPool& m_strings;
    const MainLine& m_line;
    const bool m_trains = m_line.any(0, m_line.size(), trait::backward);
    QHash<StringId, NameSigns> m_signs;
};

} // namespace npulens

#pragma once

#include "core/derive/replay/meetings.h"
#include "core/result/lead.h"
#include "core/result/table.h"

namespace npulens {

/// The communication of the chosen ranks, steps and time. It refers to its arguments.
class ExchangeScope {
public:
    ExchangeScope(const Profile& profile, const Filter& filter);

    const Profile& job() const { return m_profile.wholeJob(); }
    const Meetings& meetings() const { return m_meetings; }
    bool has(ExchangeRef ref) const;
    /// Whether it has one of the members.
    bool has(const Meeting& meeting) const;

    std::int64_t rankOf(ExchangeRef ref) const { return m_profile.ranks[ref.rank].id; }
    Ns durationOf(ExchangeRef ref) const { return m_meetings.at(ref).end - m_meetings.at(ref).start; }
    std::string_view typeOf(ExchangeRef ref) const;
    /// The three digits of its group's hash that its name has; empty if it has none.
    QString digitsOf(ExchangeRef ref) const;

    /// The columns that name an operator, and their cells.
    static std::vector<Column> nameColumns();
    Row nameCells(const Meeting& meeting) const;
    /// To its members on the timeline, or to the last one and a few others where there are many.
    std::shared_ptr<const Lead> leadTo(const Meeting& meeting) const;

private:
    Text groupOf(const Meeting& meeting) const;

    const Profile& m_profile;
    const Filter& m_filter;
    const Meetings& m_meetings;
};

} // namespace npulens

#include "core/compare/finding_changes.h"

#include <map>

namespace npulens {

Table findingChanges(const std::array<Side, 2>& sides, const AdviceSettings& settings, Progress& progress) {
    using Kind = Column::Kind;
    using Audience = Column::Audience;
    const std::array advice{advise(sides[0].data, sides[0].filter, settings, &progress),
                            advise(sides[1].data, sides[1].filter, settings, &progress)};
    std::map<QString, std::array<const Finding*, 2>> both;
    for (std::size_t side = 0; side < 2; ++side)
        for (const Finding& finding : advice[side].findings)
            both[finding.id][side] = &finding;
    Table table{Text::tr("Findings"),
                {{"item", Text::tr("Finding")},
                 {"status", Text::tr("Status"), Kind::Text, Audience::Programs},
                 {"note", Text::tr("Status"), Kind::Text, Audience::Readers},
                 {"baseline_ns", Text::tr("Baseline's saving"), Kind::Duration},
                 {"candidate_ns", Text::tr("Candidate's saving"), Kind::Duration},
                 {"id", Text::tr("Check")}}};
    const std::array<std::pair<QString, Text>, 4> statuses{{{"new", Text::tr("new")},
                                                            {"fixed", Text::tr("fixed")},
                                                            {"both", Text::tr("on both sides")},
                                                            {"unknown", Text::tr("not checked on one side")}}};
    std::multimap<std::size_t, std::vector<Cell>> rows;
    for (const auto& [id, findings] : both) {
        const auto matters = [](const Finding* finding) {
            return finding != nullptr && finding->severity != Severity::Note;
        };
        const auto lost = [](const Finding* finding) {
            return finding != nullptr ? optionalCell(finding->lost) : Cell();
        };
        if (!matters(findings[0]) && !matters(findings[1]))
            continue;
        const bool ran = std::ranges::count(advice[0].notRun, id, &NotRun::id) +
                             std::ranges::count(advice[1].notRun, id, &NotRun::id) ==
                         0;
        // It is still there as the consequence of another finding, or if it has only left the critical path.
        const auto isOn = [&, &id = id, &findings = findings](std::size_t side) {
            const Finding* own = findings[side];
            const Finding* other = findings[1 - side];
            const bool isOffPath =
                own != nullptr && other != nullptr && own->bound && other->bound && *own->bound * 2 > *other->bound;
            return matters(own) || isOffPath || std::ranges::any_of(advice[side].findings, [&id](const Finding& cause) {
                       return cause.consequences.contains(id);
                   });
        };
        const std::size_t status = !ran ? 3 : !isOn(0) ? 0 : !isOn(1) ? 1 : 2;
        rows.insert({status,
                     {findings[matters(findings[1]) ? 1 : 0]->title, statuses[status].first, statuses[status].second,
                      lost(findings[0]), lost(findings[1]), id}});
    }
    for (const auto& [status, row] : rows)
        table.rows.push_back(row);
    return table;
}

} // namespace npulens

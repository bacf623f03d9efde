#include "core/advisor/checks/sequences.h"

namespace npulens {

Sequences::Sequences(const Dataset& data, const QMap<QString, QString>& patterns) : m_data(data) {
    QStringList allNames;
    for (auto pattern = patterns.cbegin(); pattern != patterns.cend(); ++pattern) {
        for (const QString& alternative : pattern.value().split('|')) {
            bool canBegin = true;
            for (const QString& member : alternative.simplified().split(' ', Qt::SkipEmptyParts)) {
                const bool isOptional = member.endsWith('?');
                const QStringList names = member.chopped(isOptional ? 1 : 0).replace("?/", "/").split('/');
                m_elements.push_back(
                    {Wildcards(names), m_keys.size(), m_elements.size() + (isOptional ? 1 : 0), canBegin});
                canBegin = canBegin && isOptional;
                allNames += names;
            }
            m_elements.push_back({.nextRequired = m_elements.size(), .isEnd = true});
        }
        m_keys.push_back(pattern.key());
    }
    m_anyName = Wildcards(allNames);
    for (auto element = m_elements.rbegin(); element != m_elements.rend(); ++element)
        element->nextRequired = m_elements[element->nextRequired].nextRequired;
}

const std::vector<std::size_t>& Sequences::fitsOf(StringId name) {
    const qsizetype known = m_placeInFits.size();
    std::uint32_t& place = m_placeInFits[name];
    if (m_placeInFits.size() == known || name == StringId::None)
        return m_fits[place];
    if (const QString text = m_data.text(name).toCaseFolded(); m_anyName(text)) {
        place = m_fits.size();
        std::vector<std::size_t>& fits = m_fits.emplace_back();
        for (std::size_t element = m_elements.size(); element-- > 0;)
            if (m_elements[element].names(text))
                fits.push_back(element);
    }
    return m_fits[place];
}

/// Works from the back, so that each name meets each element that it fits once.
std::vector<Sequences::Match> Sequences::longestMatches(const std::vector<StringId>& names) {
    /// Where the longest match ends that goes on from a place with this element, or with one it may be skipped for.
    struct Reach {
        std::size_t element = 0;
        std::size_t end = 0;
    };
    std::vector<Match> matches;
    std::vector<Reach> here;
    std::vector<Reach> after;
    for (std::size_t at = names.size(); at-- > 0;) {
        std::swap(here, after);
        here.clear();
        Reach best;
        std::size_t passed = 0;
        for (const std::size_t element : fitsOf(names[at])) {
            while (passed < after.size() && after[passed].element > element)
                ++passed;
            const std::size_t required = m_elements[element + 1].nextRequired;
            std::size_t end = passed > 0 && after[passed - 1].element <= required ? after[passed - 1].end
                              : m_elements[required].isEnd                        ? at + 1
                                                                                  : 0;
            if (end == 0)
                continue;
            if (!here.empty() && here.back().element <= m_elements[element].nextRequired)
                end = std::max(end, here.back().end);
            here.push_back({element, end});
            if (m_elements[element].canBegin && end >= best.end)
                best = here.back();
        }
        if (best.end > 0)
            matches.push_back({m_keys[m_elements[best.element].pattern], at, best.end - at});
    }
    return matches;
}

std::vector<Sequences::Match> Sequences::find(const std::vector<StringId>& names) {
    const std::vector<Match> longest = longestMatches(names);
    std::vector<Match> matches;
    for (auto match = longest.rbegin(); match != longest.rend(); ++match)
        if (matches.empty() || match->first >= matches.back().first + matches.back().count)
            matches.push_back(*match);
    return matches;
}

Events calledOperators(const RankView& rank, std::vector<StringId>& names) {
    Events events;
    for (const HostEvent& event : rank.rank.activity->operators) {
        if (event.isInsideAten || !rank.view(event.name).starts_with("aten::") || !rank.inScope(event))
            continue;
        if (!events.empty() && events.back()->thread != event.thread) {
            events.push_back(nullptr);
            names.push_back(StringId::None);
        }
        events.push_back(&event);
        names.push_back(event.name);
    }
    return events;
}

} // namespace npulens

#include "core/advisor/checks/sequences.h"

namespace npulens {

Sequences::Sequences(const Dataset& data, const QMap<QString, QString>& patterns) : m_data(data) {
    for (auto pattern = patterns.cbegin(); pattern != patterns.cend(); ++pattern) {
        for (const QString& alternative : pattern.value().split('|')) {
            const std::size_t first = m_elements.size();
            for (const QString& element : alternative.simplified().split(' ', Qt::SkipEmptyParts))
                m_elements.push_back({wildcardPattern(QString(element).remove('?').split('/')), element.endsWith('?')});
            m_patterns.push_back({pattern.key(), first, m_elements.size()});
        }
    }
}

const std::vector<bool>& Sequences::fitsOf(StringId name) {
    const auto [known, isNew] = m_fits.try_emplace(name);
    for (std::size_t element = 0; isNew && name != StringId::None && element < m_elements.size(); ++element) {
        if (m_elements[element].names.match(m_data.text(name)).hasMatch()) {
            known->second.resize(m_elements.size());
            known->second[element] = true;
        }
    }
    return known->second;
}

std::size_t Sequences::endOfMatch(const std::vector<StringId>& names, std::size_t at, std::size_t element,
                                  std::size_t end) {
    if (element == end)
        return at;
    const std::vector<bool>& fits = fitsOf(at < names.size() ? names[at] : StringId::None);
    const std::size_t with = !fits.empty() && fits[element] ? endOfMatch(names, at + 1, element + 1, end) : 0;
    return with == 0 && m_elements[element].isOptional ? endOfMatch(names, at, element + 1, end) : with;
}

std::vector<Sequences::Match> Sequences::find(const std::vector<StringId>& names) {
    std::vector<Match> matches;
    for (std::size_t at = 0; at < names.size();) {
        Match best;
        const std::vector<bool>& fits = fitsOf(names[at]);
        for (const Pattern& pattern : fits.empty() ? std::span<Pattern>() : std::span(m_patterns))
            if (pattern.first < pattern.end && (fits[pattern.first] || m_elements[pattern.first].isOptional))
                if (const std::size_t end = endOfMatch(names, at, pattern.first, pattern.end); end > at + best.count)
                    best = {pattern.key, at, end - at};
        at += std::max<std::size_t>(best.count, 1);
        if (best.count > 0)
            matches.push_back(std::move(best));
    }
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

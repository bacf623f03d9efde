#pragma once

#include "core/advisor/rules/rules.h"

namespace npulens {

/// The line by which a place is named: the innermost frame of the user's own code or, without one, the innermost frame
/// of all.
StringId lineOfPlace(const Dataset& data, StackId stack);
FindingPlace placeOfRank(std::int64_t rank, Ns time);

/// Sorts the places of one check into those that the rules accept and those that stay.
class PlaceSorter {
public:
    PlaceSorter(const Rules& rules, const QString& id) : m_id(id), m_check(*rules.checks.find(id)) {}

    bool mayAccept() const { return !m_check.accepted.empty(); }
    /// Whether the rules accept `place`. It is added to the accepted or the staying places accordingly.
    bool accepts(FindingPlace place);
    bool hasAccepted() const { return !m_accepted.empty(); }
    /// Erases those of `items` whose place it accepts.
    template <typename Item, typename PlaceOf>
    void sortOut(std::vector<Item>& items, const PlaceOf& placeOf) {
        std::erase_if(items, [&](const Item& item) { return accepts(placeOf(item)); });
    }

    std::vector<FindingPlace> takeStaying() { return std::exchange(m_staying, {}); }
    std::vector<AcceptedPlace> takeAccepted() { return std::exchange(m_accepted, {}); }
    /// Gives the accepted places to `advice`, and the others to the check's finding there, if it has one.
    void report(Advice& advice);

private:
    QString m_id;
    const CheckInfo& m_check;
    std::vector<FindingPlace> m_staying;
    std::vector<AcceptedPlace> m_accepted;
};

} // namespace npulens

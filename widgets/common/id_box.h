#pragma once

#include "core/query/filter.h"

#include <QComboBox>

#include <functional>

namespace npulens {

/// Chooses ranks or steps: one from its list, or several typed as "0,2-5".
class IdBox : public QComboBox {
public:
    using Ids = std::set<std::int64_t>;

    /// What becomes of typed numbers that are not in the list.
    enum class Strangers { NamedAndDropped, PassedOn };

    IdBox(const char* name, const std::function<void(const Ids&)>& choose,
          Strangers strangers = Strangers::NamedAndDropped);
    /// `everything`, unless empty, names a first item that chooses the empty set. `one` takes an id.
    void setIds(const Ids& all, const Ids& chosen, const Text& everything, const Text& one);

private:
    void tell(const Text& message);

    Ids m_all;
    QString m_validText;
};

/// For a page that shows one rank at a time.
class RankBox : public QComboBox {
public:
    explicit RankBox(const char* name);
    /// Lists the filter's ranks that pass, and keeps the choice if it can. Returns its index in the profile.
    std::optional<std::uint32_t> refill(const Profile& profile, const Filter& filter,
                                        const std::function<bool(const Rank&)>& passes);
    std::optional<std::uint32_t> chosen() const;
};

} // namespace npulens

#pragma once

#include "core/derive/library_list.h"
#include "core/model/core_kind.h"
#include "core/model/profile.h"

#include <span>

namespace npulens {

struct KernelRef {
    std::uint32_t rank = 0; ///< An index into Profile::ranks, not a rank id.
    std::uint32_t row = 0;

    auto operator<=>(const KernelRef&) const = default;
};

using KernelRefs = std::span<const KernelRef>;

/// A profile, seen with the user's idea of which code is theirs. Immutable; analyses are functions of it.
class Dataset {
public:
    Dataset(std::shared_ptr<const Profile> profile, const LibraryList& libraries);

    const Profile& profile() const { return *m_profile; }
    /// The dataset as it was before any cut to a time range.
    Dataset wholeJob() const { return m_profile->whole ? Dataset(m_profile->whole, m_libraries) : *this; }
    const Rank& rank(KernelRef ref) const { return m_profile->ranks[ref.rank]; }
    /// `at(&KernelTable::duration, ref)`
    template <typename T>
    T at(QList<T> KernelTable::*column, KernelRef ref) const {
        return (rank(ref).kernels.*column)[ref.row];
    }
    CoreKind coreKind(KernelRef ref) const;

    QString text(StringId id) const { return m_profile->strings->text(id); }
    Frame frame(StringId id) const { return Frame::parse(text(id)); }
    /// Innermost first, as the profile writes them.
    QStringList frames(StackId stack) const;
    bool isLibrary(StringId text) const {
        const auto known = m_isLibrary.constFind(text);
        return known != m_isLibrary.cend() ? *known : m_libraries.contains(frame(text));
    }
    /// The innermost frame of the user's own code; None if there is none.
    StringId ownFrame(StackId stack) const {
        const auto index = static_cast<std::size_t>(stack);
        return index < m_ownFrames.size() ? m_ownFrames[index] : StringId::None;
    }

private:
    std::shared_ptr<const Profile> m_profile;
    LibraryList m_libraries;
    QHash<StringId, bool> m_isLibrary; ///< By frame, for the frames that occur in stacks.
    std::vector<StringId> m_ownFrames;
};

} // namespace npulens

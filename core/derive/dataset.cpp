#include "core/derive/dataset.h"

namespace npulens {

Dataset::Dataset(std::shared_ptr<const Profile> profile, const LibraryList& libraries)
    : m_profile(std::move(profile)), m_libraries(libraries), m_ownFrames(m_profile->stacks->size()) {
    const StackTree& stacks = *m_profile->stacks;
    for (std::uint32_t index = 1; index < m_ownFrames.size(); ++index) {
        const StringId text = stacks.frame(StackId{index});
        auto known = m_isLibrary.find(text);
        if (known == m_isLibrary.end())
            known = m_isLibrary.insert(text, libraries.contains(frame(text)));
        m_ownFrames[index] = *known ? ownFrame(stacks.caller(StackId{index})) : text;
    }
}

CoreKind Dataset::coreKind(KernelRef ref) const {
    return coreKindOf(m_profile->strings->view(at(&KernelTable::core, ref)));
}

QStringList Dataset::frames(StackId stack) const {
    QStringList result;
    for (const StringId frame : m_profile->stacks->frames(stack))
        result << text(frame);
    return result;
}

} // namespace npulens

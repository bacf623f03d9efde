#include "core/derive/kernel_classes.h"

#include "core/base/parallel.h"
#include "core/base/wildcards.h"
#include "core/derive/derived.h"
#include "core/model/core_kind.h"
#include "core/model/operator_names.h"

namespace npulens {
namespace {

class Classifier {
public:
    explicit Classifier(const Profile& profile) : m_strings(*profile.strings) {
        // An attention or convolution kernel may have the name of a matrix product in its own.
        for (const KernelClass kind : {KernelClass::Other, KernelClass::Vector, KernelClass::Attention,
                                       KernelClass::Convolution, KernelClass::Matmul})
            m_patterns.emplace_back(kind, profile.kernelNames.classes.value(kernelClassNames[static_cast<int>(kind)]));
    }

    KernelClass of(const KernelTable& kernels, qsizetype row) const {
        const CoreKind core = coreKindOf(m_strings.view(kernels.core[row]));
        if (core == CoreKind::AiCpu)
            return KernelClass::AiCpu;
        const QString name = m_strings.text(kernels.name[row]);
        const QString type = kernels.type[row] != StringId::None ? m_strings.text(kernels.type[row])
                             : core == CoreKind::Gpu             ? name
                                                                 : typeInName(name);
        for (const auto& [kind, fits] : m_patterns)
            if (fits(type))
                return kind;
        return core == CoreKind::Cube || core == CoreKind::Other || core == CoreKind::Unknown ? KernelClass::Other
                                                                                              : KernelClass::Vector;
    }

private:
    const StringPool& m_strings;
    std::vector<std::pair<KernelClass, Wildcards>> m_patterns;
};

std::vector<std::vector<KernelClass>> classifyKernels(const Profile& profile) {
    const Classifier classifier(profile);
    std::vector<std::vector<KernelClass>> classes(profile.ranks.size());
    std::vector<QHash<quint64, KernelClass>> known(workerCount());
    parallelFor(classes.size(), [&](std::size_t index, std::size_t worker) {
        const KernelTable& kernels = profile.ranks[index].kernels;
        classes[index].assign(kernels.size(), KernelClass::Communication);
        for (qsizetype row = 0; row < kernels.size(); ++row) {
            if (kernels.role[row] == KernelRole::Communication || kernels.role[row] == KernelRole::CommunicationHelper)
                continue;
            const StringId label = kernels.type[row] != StringId::None ? kernels.type[row] : kernels.name[row];
            const quint64 key = static_cast<quint64>(label) << 32 | static_cast<quint64>(kernels.core[row]);
            const auto found = known[worker].constFind(key);
            classes[index][row] =
                found != known[worker].cend() ? *found : *known[worker].insert(key, classifier.of(kernels, row));
        }
    });
    return classes;
}

} // namespace

Text kernelClassTitle(KernelClass kind) {
    static const std::array<Text, 7> titles{Text::tr("Matmul"),       Text::tr("Attention"), Text::tr("Convolution"),
                                            Text::tr("Vector"),       Text::tr("AI CPU"),    Text::tr("Communication"),
                                            Text::tr("Other kernels")};
    return titles[static_cast<std::size_t>(kind)];
}

const std::vector<KernelClass>& classesOf(const Profile& profile, std::uint32_t rank) {
    return derived<classifyKernels>(profile)[rank];
}

} // namespace npulens

#include "core/derive/kernel_classes.h"

#include "core/base/parallel.h"
#include "core/base/wildcards.h"
#include "core/derive/derived.h"
#include "core/model/core_kind.h"
#include "core/model/operator_names.h"

namespace npulens {
namespace {

/// MindSpore names a kernel after the modules around it, as in "Default/conv1-Conv2d/Cast-op12".
QString typeInKernelName(const QString& name) {
    return name.contains('/') ? name.section('/', -1).section("-op", 0, 0) : typeInName(name);
}

/// It remembers what it has looked up, so each thread has its own.
class Classifier {
public:
    explicit Classifier(const Profile& profile) : m_strings(*profile.strings) {
        for (const auto& [name, patterns] : profile.kernelNames.classes)
            m_patterns.emplace_back(static_cast<KernelClass>(kernelClassNames.indexOf(name)), patterns);
    }

    std::vector<KernelClass> classify(const KernelTable& kernels) {
        std::vector<KernelClass> classes(kernels.size(), KernelClass::Communication);
        for (qsizetype row = 0; row < kernels.size(); ++row) {
            if (kernels.role[row] == KernelRole::Communication || kernels.role[row] == KernelRole::CommunicationHelper)
                continue;
            const Verdict verdict = verdictOn(kernels, row);
            // An unknown kernel on the cube does what its operator does.
            classes[row] = verdict.isOnCube ? matrixWorkOfOperator(kernels, row).value_or(verdict.kind) : verdict.kind;
        }
        for (const std::vector<qsizetype>& rows : kernelsOfOperatorCalls(kernels))
            if (const auto kind = matrixWorkOfOperator(kernels, rows.front()))
                settleCall(kernels, rows, *kind, classes);
        return classes;
    }

private:
    struct Verdict {
        KernelClass kind = KernelClass::Other;
        bool isNamed = false;
        bool isOnCube = false; ///< And not named.
    };

    std::optional<KernelClass> classOfName(const QString& name) const {
        for (const auto& [kind, fits] : m_patterns)
            if (fits(name))
                return kind;
        return std::nullopt;
    }

    Verdict judge(const KernelTable& kernels, qsizetype row) const {
        const std::string_view coreName = m_strings.view(kernels.core[row]);
        const CoreKind core = coreKindOf(coreName);
        if (core == CoreKind::AiCpu)
            return {KernelClass::AiCpu, true};
        const QString name = m_strings.text(kernels.name[row]);
        if (const auto kind = classOfName(kernels.type[row] != StringId::None ? m_strings.text(kernels.type[row])
                                          : core == CoreKind::Gpu             ? name
                                                                              : typeInKernelName(name)))
            return {*kind, true};
        if (core == CoreKind::Cube || coreName == "MIX_AIC")
            return {.isOnCube = true};
        return {core == CoreKind::Other || core == CoreKind::Unknown ? KernelClass::Other : KernelClass::Vector};
    }

    Verdict verdictOn(const KernelTable& kernels, qsizetype row) {
        const StringId label = kernels.typeOrName(row);
        const quint64 key = static_cast<quint64>(label) << 32 | static_cast<quint64>(kernels.core[row]);
        const auto found = m_verdicts.constFind(key);
        return found != m_verdicts.cend() ? *found : *m_verdicts.insert(key, judge(kernels, row));
    }

    std::optional<KernelClass> matrixWorkOfOperator(const KernelTable& kernels, qsizetype row) {
        const StringId name = kernels.hostOperator[row];
        auto found = m_operators.find(name);
        if (found == m_operators.end())
            found = m_operators.insert(name, classOfName(m_strings.text(name)).value_or(KernelClass::Other));
        return isMatrixWork(*found) ? std::optional(*found) : std::nullopt;
    }

    /// A GPU library may carry out a convolution with a GEMM kernel, or under a name that says nothing.
    void settleCall(const KernelTable& kernels, const std::vector<qsizetype>& rows, KernelClass kind,
                    std::vector<KernelClass>& classes) {
        const bool isConvolution = kind == KernelClass::Convolution;
        std::optional<qsizetype> longestUnnamed;
        bool hasMatrixWork = false;
        for (const qsizetype row : rows) {
            hasMatrixWork = hasMatrixWork || isMatrixWork(classes[row]);
            if (isConvolution && classes[row] == KernelClass::Matmul)
                classes[row] = kind;
            if (!verdictOn(kernels, row).isNamed &&
                (!longestUnnamed || kernels.duration[row] > kernels.duration[*longestUnnamed]))
                longestUnnamed = row;
        }
        if (!hasMatrixWork && longestUnnamed)
            classes[*longestUnnamed] = kind;
    }

    const StringPool& m_strings;
    std::vector<std::pair<KernelClass, Wildcards>> m_patterns;
    QHash<quint64, Verdict> m_verdicts;
    QHash<StringId, KernelClass> m_operators;
};

std::vector<std::vector<KernelClass>> classifyKernels(const Profile& profile) {
    std::vector<std::vector<KernelClass>> classes(profile.ranks.size());
    std::vector<Classifier> classifiers(workerCount(), Classifier(profile));
    parallelFor(classes.size(), [&](std::size_t index, std::size_t worker) {
        classes[index] = classifiers[worker].classify(profile.ranks[index].kernels);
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

#pragma once

#include "core/base/first_wildcard.h"
#include "core/base/wildcards.h"
#include "core/derive/work/shape_work.h"
#include "core/model/profile.h"

namespace npulens {

struct WorkModel {
    ShapeWork shapes;
    bool hasShapes = false;
    bool hasFormula = false;
};

/// Finds a kernel's formula and applies it, once for each distinct type and shapes. For one thread.
class WorkModels {
public:
    explicit WorkModels(const Profile& profile);

    /// On a GPU, the result is the work of the kernel's whole operator. The reference is valid until the next call.
    const WorkModel& of(const Rank& rank, qsizetype row);

private:
    struct Key {
        std::array<StringId, 8> texts;

        bool operator==(const Key&) const = default;
        friend std::size_t qHash(const Key& key, std::size_t seed) { return qHashBits(&key, sizeof key, seed); }
    };

    const WorkFormula* formulaOf(const Rank& rank, qsizetype row, StringId subject);
    WorkModel make(const Rank& rank, qsizetype row, const WorkFormula* formula) const;

    const StringPool& m_strings;
    const WorkRules& m_rules;
    Wildcards m_usesTf32;
    FirstWildcard m_types; ///< By formula, like the next.
    FirstWildcard m_operators;
    QHash<StringId, const WorkFormula*> m_formulas; ///< By a GPU's operator, or by an NPU's type or else name.
    QHash<Key, WorkModel> m_models;
};

} // namespace npulens

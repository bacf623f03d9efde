#pragma once

#include "core/derive/dataset.h"

#include <array>

namespace npulens {

enum class GroupKey : std::uint8_t {
    Type,
    Name,
    Core,
    Stack,
    Line,
    Operator,
    Dtype,
    Shape,
    Format,
    Graph,
    Rank,
    Step,
    Phase,
    Layer,
    Module,
    Range,
    Class,
    Stage,
    Stream
};

inline constexpr std::array allGroupKeys{GroupKey::Type,   GroupKey::Name,     GroupKey::Core,   GroupKey::Stack,
                                         GroupKey::Line,   GroupKey::Operator, GroupKey::Dtype,  GroupKey::Shape,
                                         GroupKey::Format, GroupKey::Graph,    GroupKey::Rank,   GroupKey::Step,
                                         GroupKey::Phase,  GroupKey::Layer,    GroupKey::Module, GroupKey::Range,
                                         GroupKey::Class,  GroupKey::Stage,    GroupKey::Stream};

/// Whether the key's values are whole numbers, or noId.
bool isNumberKey(GroupKey key);
/// Whether the key describes tensors. Its KeyValue then has the inputs in the high half and the outputs in the low
/// half.
inline bool isTensorKey(GroupKey key) {
    return key == GroupKey::Dtype || key == GroupKey::Shape || key == GroupKey::Format;
}

/// Whether a rank's values depend on the other ranks, as the stage does, and the layer in an interleaved pipeline.
bool needsAllRanks(GroupKey key);
/// The fixed set of values that the key can have. Empty for most keys.
QStringList wordsOfKey(GroupKey key);

/// Equal for the kernels of one group. Values are comparable only within one loaded profile.
using KeyValue = std::uint64_t;

/// As on the command line.
QString keyName(GroupKey key);
std::optional<GroupKey> parseGroupKey(const QString& name);
/// Names between commas, without repeats. Throws UsageError, which names `option`.
std::vector<GroupKey> parseGroupKeys(const QString& text, const QString& option = "--by");
Text keyTitle(GroupKey key);

/// A kernel with no type, as at Level0, goes by its name.
KeyValue keyValue(const Dataset& data, GroupKey key, KernelRef ref);
/// A short label for a value as a condition spells it. Only for GroupKey::Phase and the keys after it.
Text placeLabel(GroupKey key, const QString& value);
/// The group of `ref` in a few words.
Text keyLabel(const Dataset& data, GroupKey key, KernelRef ref);

} // namespace npulens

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

/// Its values are whole numbers, or noId.
bool isNumberKey(GroupKey key);
/// Its values are those of the inputs and of the outputs, in the high and the low half.
inline bool isTensorKey(GroupKey key) {
    return key == GroupKey::Dtype || key == GroupKey::Shape || key == GroupKey::Format;
}

/// Its values on one rank depend on the others: the stage, and the layer in an interleaved pipeline.
bool needsAllRanks(GroupKey key);
/// The only words that it can have; empty for most keys.
QStringList wordsOfKey(GroupKey key);

/// Equal for kernels of one group. It holds within one loaded profile only.
using KeyValue = std::uint64_t;

/// As on the command line.
QString keyName(GroupKey key);
std::optional<GroupKey> parseGroupKey(const QString& name);
/// Names between commas, without repeats. Throws UsageError, which names `option`.
std::vector<GroupKey> parseGroupKeys(const QString& text, const QString& option = "--by");
Text keyTitle(GroupKey key);

/// A kernel with no type, as at Level0, goes by its name.
KeyValue keyValue(const Dataset& data, GroupKey key, KernelRef ref);
/// For the keys from Phase on: a value as a condition spells it, in a few words.
Text placeLabel(GroupKey key, const QString& value);
/// The group of `ref` in a few words.
Text keyLabel(const Dataset& data, GroupKey key, KernelRef ref);

} // namespace npulens

#include "core/query/group_key.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/structure/structure.h"
#include "core/model/core_title.h"

#include <QRegularExpression>

namespace npulens {
namespace {

using Column = QList<StringId> KernelTable::*;

std::pair<Column, Column> tensorColumns(GroupKey key) {
    if (key == GroupKey::Dtype)
        return {&KernelTable::inputDtypes, &KernelTable::outputDtypes};
    if (key == GroupKey::Shape)
        return {&KernelTable::inputShapes, &KernelTable::outputShapes};
    return {&KernelTable::inputFormats, &KernelTable::outputFormats};
}

Text orUnrecorded(const QString& text) {
    return text.isEmpty() ? Text::tr("(not recorded)") : Text::literal(text);
}

Text tensorLabel(const Dataset& data, GroupKey key, KernelRef ref) {
    const auto [inputColumn, outputColumn] = tensorColumns(key);
    QStringList sides{data.text(data.at(inputColumn, ref)), data.text(data.at(outputColumn, ref))};
    if (sides.join(QString()).isEmpty())
        return orUnrecorded({});
    static const QRegularExpression number(R"((^|;)-?\d)");
    const bool isImpossible = key == GroupKey::Dtype && sides.join(';').contains(number);
    for (QString& side : sides)
        side = side.isEmpty() ? "–" : key == GroupKey::Shape ? formatShapes(side) : side;
    const Text label = Text::literal(sides.join(" → "));
    return isImpossible ? Text::tr("%1 (%2)").arg(label).arg(Text::tr("impossible values, as read")) : label;
}

/// Phases and classes go by their names, like the keys whose values the profile spells.
struct KeyWords {
    std::vector<StringId> phases;
    std::vector<StringId> classes;
};

KeyWords internKeyWords(const Profile& profile) {
    KeyWords words;
    for (const QString& name : wordsOfKey(GroupKey::Phase))
        words.phases.push_back(profile.strings->intern(name.toStdString()));
    for (const QString& name : wordsOfKey(GroupKey::Class))
        words.classes.push_back(profile.strings->intern(name.toStdString()));
    return words;
}

const KernelPlace& placeInModel(const Dataset& data, KernelRef ref) {
    return structureOf(data.profile(), ref.rank).places[data.rank(ref).wholeRow(ref.row)];
}

KernelClass classOfKernel(const Dataset& data, KernelRef ref) {
    return classesOf(data.profile(), ref.rank)[data.rank(ref).wholeRow(ref.row)];
}

Text stackLabel(const Dataset& data, StackId stack) {
    if (stack == StackId::None)
        return Text::tr("(no stack)");
    const StringId own = data.ownFrame(stack);
    const StringId innermost = data.profile().stacks->frame(stack);
    // One line of a model often leads to several library calls, which would otherwise look alike.
    const bool both = own != StringId::None && own != innermost;
    return Text::literal((both ? data.frame(own).brief() + " › " : QString()) + data.frame(innermost).brief());
}

} // namespace

bool isNumberKey(GroupKey key) {
    return key == GroupKey::Graph || key == GroupKey::Rank || key == GroupKey::Step || key == GroupKey::Layer ||
           key == GroupKey::Stage || key == GroupKey::Stream;
}

bool needsAllRanks(GroupKey key) {
    return key == GroupKey::Stage || key == GroupKey::Layer;
}

QStringList wordsOfKey(GroupKey key) {
    QStringList words = key == GroupKey::Class ? kernelClassNames : QStringList();
    for (int phase = 0; key == GroupKey::Phase && phase <= static_cast<int>(Phase::Mixed); ++phase)
        words << QString::fromUtf8(bytesOf(phaseName(static_cast<Phase>(phase))));
    return words;
}

QString keyName(GroupKey key) {
    static const QStringList names{"type",   "name",   "core",  "stack", "line",  "op",    "dtype",
                                   "shape",  "format", "graph", "rank",  "step",  "phase", "layer",
                                   "module", "range",  "class", "stage", "stream"};
    return names[static_cast<int>(key)];
}

std::optional<GroupKey> parseGroupKey(const QString& name) {
    for (const GroupKey key : allGroupKeys)
        if (keyName(key) == name.trimmed().toLower())
            return key;
    return std::nullopt;
}

std::vector<GroupKey> parseGroupKeys(const QString& text, const QString& option) {
    QStringList names;
    for (const GroupKey key : allGroupKeys)
        names << keyName(key);
    std::vector<GroupKey> keys;
    for (const QString& name : text.split(',')) {
        const auto key = parseGroupKey(name);
        if (!key)
            rejectValue(option, name, Text::literal(names.join(", ")));
        if (std::ranges::find(keys, *key) == keys.end())
            keys.push_back(*key);
    }
    return keys;
}

Text keyTitle(GroupKey key) {
    static const std::array<Text, allGroupKeys.size()> titles{
        Text::tr("Type"),          Text::tr("Name"),  Text::tr("Core"),  Text::tr("Stack"),  Text::tr("Line of code"),
        Text::tr("Host operator"), Text::tr("Dtype"), Text::tr("Shape"), Text::tr("Format"), Text::tr("Graph"),
        Text::tr("Rank"),          Text::tr("Step"),  Text::tr("Phase"), Text::tr("Layer"),  Text::tr("Module"),
        Text::tr("Range"),         Text::tr("Class"), Text::tr("Stage"), Text::tr("Stream")};
    return titles[static_cast<std::size_t>(key)];
}

KeyValue keyValue(const Dataset& data, GroupKey key, KernelRef ref) {
    const auto of = [&](auto column) { return static_cast<KeyValue>(data.at(column, ref)); };
    switch (key) {
    case GroupKey::Type:
        return of(&KernelTable::type) != 0 ? of(&KernelTable::type) : of(&KernelTable::name);
    case GroupKey::Name:
        return of(&KernelTable::name);
    case GroupKey::Core:
        return of(&KernelTable::core);
    case GroupKey::Stack:
        return of(&KernelTable::stack);
    case GroupKey::Line:
        return static_cast<KeyValue>(data.ownFrame(data.at(&KernelTable::stack, ref)));
    case GroupKey::Operator:
        return of(&KernelTable::hostOperator);
    case GroupKey::Graph:
        return of(&KernelTable::graph);
    case GroupKey::Rank:
        return data.rank(ref).id;
    case GroupKey::Step:
        return of(&KernelTable::step);
    case GroupKey::Phase:
        return static_cast<KeyValue>(
            derived<internKeyWords>(data.profile()).phases[static_cast<std::size_t>(placeInModel(data, ref).phase)]);
    case GroupKey::Layer:
        return placeInModel(data, ref).layer;
    case GroupKey::Module:
        return static_cast<KeyValue>(placeInModel(data, ref).module);
    case GroupKey::Range:
        return of(&KernelTable::range);
    case GroupKey::Class:
        return static_cast<KeyValue>(
            derived<internKeyWords>(data.profile()).classes[static_cast<std::size_t>(classOfKernel(data, ref))]);
    case GroupKey::Stage:
        return clusterOf(data.profile()).places[ref.rank].stage;
    case GroupKey::Stream:
        return of(&KernelTable::stream);
    default:
        return of(tensorColumns(key).first) << 32 | of(tensorColumns(key).second);
    }
}

Text placeLabel(GroupKey key, const QString& value) {
    const auto orElse = [&value](const Text& label, const Text& none) { return value.isEmpty() ? none : label; };
    switch (key) {
    case GroupKey::Phase:
        return phaseTitle(static_cast<Phase>(wordsOfKey(key).indexOf(value)));
    case GroupKey::Class:
        return kernelClassTitle(static_cast<KernelClass>(wordsOfKey(key).indexOf(value)));
    case GroupKey::Layer:
        return orElse(Text::tr("Layer %1").arg(value), Text::tr("(outside the layers)"));
    case GroupKey::Module:
        return orElse(Text::literal(value), Text::tr("(in no module)"));
    case GroupKey::Range:
        return orElse(Text::literal(value), Text::tr("(in no range)"));
    default:
        return orElse((key == GroupKey::Stage ? Text::tr("Stage %1") : Text::tr("Stream %1")).arg(value),
                      orUnrecorded({}));
    }
}

Text keyLabel(const Dataset& data, GroupKey key, KernelRef ref) {
    const auto number = static_cast<std::int64_t>(keyValue(data, key, ref));
    const bool comesWithStacks =
        key == GroupKey::Stack || key == GroupKey::Line || key == GroupKey::Operator || key == GroupKey::Range;
    if (!data.profile().complete && (comesWithStacks || (key == GroupKey::Step && number == noId)))
        return Text::tr("(loading…)");
    if (key >= GroupKey::Phase) {
        const QString value = !isNumberKey(key) ? data.text(static_cast<StringId>(number))
                              : number != noId  ? QString::number(number)
                                                : QString();
        // Until the host's events are read, the kernels alone give these.
        if (data.profile().complete || key > GroupKey::Module)
            return placeLabel(key, value);
        return value.isEmpty() ? Text::tr("(loading…)") : Text::tr("%1 (loading…)").arg(placeLabel(key, value));
    }
    switch (key) {
    case GroupKey::Core:
        return number == 0 ? orUnrecorded({}) : coreTitle(data.profile().strings->view(static_cast<StringId>(number)));
    case GroupKey::Stack:
        return stackLabel(data, data.at(&KernelTable::stack, ref));
    case GroupKey::Line:
        return number == 0 ? Text::tr("(no line of your own)")
                           : Text::literal(data.frame(static_cast<StringId>(number)).brief());
    case GroupKey::Dtype:
    case GroupKey::Shape:
    case GroupKey::Format:
        return tensorLabel(data, key, ref);
    case GroupKey::Graph:
        return number == noId ? Text::tr("(not in a graph)") : Text::tr("Graph %1").arg(number);
    case GroupKey::Rank:
        return Text::tr("Rank %1").arg(number);
    case GroupKey::Step:
        if (number != noId)
            return Text::tr("Step %1").arg(number);
        return data.rank(ref).range                ? Text::tr("Chosen range")
               : data.rank(ref).kernelsHaveSteps() ? Text::tr("(outside the steps)")
                                                   : Text::tr("Whole capture");
    default:
        return orUnrecorded(demangled(data.text(static_cast<StringId>(number))));
    }
}

} // namespace npulens

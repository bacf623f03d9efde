#include "core/gate/standard.h"

#include "core/advisor/rules/rule_values.h"
#include "core/base/diagnostic.h"
#include "core/io/files.h"

#include <QFileInfo>

namespace npulens {
namespace {

constexpr int formatVersion = 1;

/// A list sets all the values, and keys set single ones.
void readValues(const RuleNode& node, const QStringList& keys, const std::vector<double*>& values) {
    if (node.isList() && std::ssize(node.items()) == keys.size()) {
        for (std::size_t index = 0; index < values.size(); ++index)
            *values[index] = node.items()[index].number();
        return;
    }
    if (!node.isMap())
        node.fail(Text::tr("A list of these, or some of them as keys, is expected: %1.").arg(keys.join(", ")));
    node.allowKeys(keys);
    for (const auto& [key, value] : node.entries())
        *values[keys.indexOf(key)] = value.number();
}

void readSpeedLimits(const RuleNode& node, SpeedLimits& limits) {
    readValues(node, {"case", "mean"}, {&limits.eachCase, &limits.mean});
}

double share(const RuleNode& node) {
    if (node.number() > 1)
        node.fail(Text::tr("A share lies between 0 and 1: write 0.05 for 5%."));
    return node.number();
}

void readSpeed(const RuleNode& node, Standard& standard) {
    const QMap<QString, double*> numbers{
        {"total_ratio", &standard.totalRatio},     {"type_ratio", &standard.typeRatio},
        {"case_ratio", &standard.caseRatio},       {"least_share", &standard.leastShare},
        {"spread_errors", &standard.spreadErrors}, {"spread_share", &standard.spreadShare}};
    if (node["method"])
        standard.isWeighted = node["method"].oneOf({"cases", "weighted"}) == 1;
    // A key of the other method would change nothing.
    node.allowKeys(
        (standard.isWeighted ? numbers.keys() : QStringList{"devices", "device_names", "key_types", "custom"})
        << "method");
    for (const auto& [key, value] : node.entries())
        if (numbers.contains(key))
            *numbers[key] = key.endsWith("share") ? share(value) : value.number();
    if (standard.isWeighted && std::min({standard.totalRatio, standard.typeRatio, standard.caseRatio}) <= 0)
        node.fail(Text::tr("The weighted method needs its ratios above 0. Begin with base: model."));
    if (node["custom"])
        readSpeedLimits(node["custom"], standard.custom.emplace(standard.ofDevice["default"].front()));
    if (node["key_types"])
        standard.keyTypes = readPatterns(node["key_types"], NameKind::Type);
    for (const auto& [device, classes] : node["devices"].entries()) {
        classes.allowKeys(operatorClassNames);
        standard.ofDevice[device] = standard.ofDevice.value(device, standard.ofDevice.value("default"));
        standard.deviceNames.remove(device);
        for (const auto& [name, limits] : classes.entries())
            readSpeedLimits(limits, standard.ofDevice[device][operatorClassNames.indexOf(name)]);
    }
    for (const auto& [name, device] : node["device_names"].entries()) {
        if (!standard.ofDevice.contains(device.string()))
            device.fail(Text::tr("Expected: %1.").arg(standard.ofDevice.keys().join(", ")));
        standard.deviceNames[name] = device.string();
    }
}

void readStep(const RuleNode& node, Standard& standard) {
    if (!node)
        return;
    if (!node.isMap()) {
        standard.checksStep = node.oneOf({"off", "false", "no", "on", "true", "yes"}) >= 3;
        return;
    }
    node.allowKeys({"ratio", "spread_errors", "spread_share", "unknown_spread"});
    StepLimits& limits = standard.step;
    for (const auto& [key, value] : node.entries()) {
        if (key == "spread_share" || key == "unknown_spread")
            (key == "spread_share" ? limits.spreadShare : limits.unknownSpread) = share(value);
        else if (((key == "ratio" ? limits.ratio : limits.spreadErrors) = value.number()) <= 0)
            value.fail(Text::tr("Expected: %1.").arg(Text::tr("a number above 0")));
    }
}

void readUnmatched(const RuleNode& node, Standard& standard) {
    node.allowKeys({"baseline", "candidate"});
    for (const auto& [side, value] : node.entries())
        standard.unmatchedShares[side == "baseline" ? 0 : 1] = share(value);
}

void readAccuracy(const RuleNode& node, Standard& standard) {
    node.allowKeys({"float16", "bfloat16", "hfloat32", "float32", "float64", "int8", "int16", "int32", "int64", "uint8",
                    "uint16", "uint32", "uint64", "bool", "move"});
    for (const auto& [dtype, values] : node.entries()) {
        AccuracyLimits& limits = standard.accuracy[dtype];
        readValues(values, {"tolerance", "share", "cap"}, {&limits.tolerance, &limits.shareBeyond, &limits.cap});
        if (limits.shareBeyond > 1)
            values.fail(Text::tr("A share lies between 0 and 1: write 0.05 for 5%."));
    }
}

} // namespace

std::optional<QString> Standard::deviceCalled(const QString& typed) const {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (const QString& known : deviceNames.keys() + ofDevice.keys())
            if (known.compare(typed.trimmed(), sensitivity) == 0)
                return deviceNames.value(known, known);
    return std::nullopt;
}

Standard loadStandard(const QString& nameOrPath) {
    const bool isBuiltIn = builtInStandards.contains(nameOrPath);
    if (!isBuiltIn && !QFileInfo::exists(nameOrPath))
        throw missingPath(nameOrPath, Text::tr("The built-in standards are: %1.").arg(builtInStandards.join(", ")));
    const RuleNode root =
        RuleNode::load(isBuiltIn ? ":/rules/standards/" + nameOrPath + ".yaml" : nameOrPath, RuleNode::Kind::Standard);
    root.allowKeys({"version", "base", "step", "unmatched", "speed", "memory", "accuracy", "memory_pass", "acc_pass",
                    "mem_check_pass"});
    if (const RuleNode version = root.required("version"); version.number() != formatVersion)
        version.fail(Text::tr("This program reads version %1 of the format.").arg(formatVersion));
    Standard standard = nameOrPath == builtInStandards.first()
                            ? Standard()
                            : loadStandard(builtInStandards[root["base"] ? root["base"].oneOf(builtInStandards) : 0]);
    standard.name = QFileInfo(nameOrPath).fileName();
    readStep(root["step"], standard);
    readUnmatched(root["unmatched"], standard);
    readSpeed(root["speed"], standard);
    root["memory"].allowKeys({"ratio"});
    if (root["memory"])
        standard.memoryRatio = root["memory"].required("ratio").number();
    readAccuracy(root["accuracy"], standard);
    for (const auto& [key, value] : {std::pair("memory_pass", &standard.memoryPass),
                                     {"acc_pass", &standard.accuracyPass},
                                     {"mem_check_pass", &standard.leakPass}})
        if (root[key])
            *value = share(root[key]);
    return standard;
}

} // namespace npulens

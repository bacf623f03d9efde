#pragma once

#include "core/query/group_key.h"

namespace npulens {

enum class FlameSource : std::uint8_t { Stack, Module, Host, Phase, Layer, Range, Class, Stage, Stream };
/// As on the command line, in the order of FlameSource.
inline const QStringList flameSourceNames{"stack", "module", "host",  "phase", "layer",
                                          "range", "class",  "stage", "stream"};

/// For FlameSource::Phase and the sources after it, the first frames are the groups of a key, with the modules below
/// them.
inline std::optional<GroupKey> keyOfFlame(FlameSource source) {
    return source > FlameSource::Host ? parseGroupKey(flameSourceNames[static_cast<int>(source)]) : std::nullopt;
}

struct FlameOptions {
    FlameSource source = FlameSource::Stack;
    bool bottomUp = false;
    bool foldsLibraries = true; ///< A run of library frames shows as its innermost one.

    bool operator==(const FlameOptions&) const = default;
};

struct FlameFrame {
    enum class Kind : std::uint8_t {
        Root,
        Own,
        Library,
        Module,
        Forward,
        Backward,
        Unknown,
        Operator,
        Kernel,
        Thread,
        Group
    };

    Kind kind = Kind::Root;
    CoreKind core = CoreKind::Unknown;
    StringId text = StringId::None;

    bool operator==(const FlameFrame&) const = default;
};

struct FlameNode {
    FlameFrame frame;
    std::uint32_t parent = 0;
    std::int32_t depth = 0;
    Ns offset = 0; ///< Where it begins along the root.
    Ns total = 0;
    Ns aiCpu = 0;
    std::int64_t count = 0;              ///< Of kernels.
    std::vector<std::uint32_t> children; ///< By falling total.
};

/// Time by the path that led to it. The first node is the root, and a parent comes before its children.
struct Flame {
    FlameOptions options;
    std::vector<FlameNode> nodes{1};

    Ns total() const { return nodes.front().total; }
    Ns selfOf(std::uint32_t node) const;
    /// From below the root down to the node.
    std::vector<FlameFrame> pathOf(std::uint32_t node) const;
    /// The deepest node along `path`.
    std::uint32_t find(const std::vector<FlameFrame>& path) const;
};

} // namespace npulens

#pragma once

#include "core/import/assemble/launch_join.h"
#include "core/model/by_string.h"

#include <set>

namespace npulens {

/// What the host's events around a launch tell of its place in the model. Thread-safe.
class LaunchContexts {
public:
    struct Context {
        Phase phase = Phase::Unknown;
        StringId range = StringId::None;
        StackId modules = StackId::None;
    };

    LaunchContexts(const LaunchEvents& events, const LaunchJoin& join, StringPool& strings, StackTree& stacks);

    Context of(const Launch& launch) const;

private:
    /// What the name of an operator or a range says.
    struct Meaning {
        Phase phase = Phase::Unknown;
        bool isKnown = false;
        bool isOperator = false;
    };

    void learn(StringId name);
    Meaning meaningOf(StringId name) const { return m_meanings.value(name); }
    void findAutogradThreads(const LaunchEvents& events);
    void indexMarkedModules(std::vector<HostSlice> ranges, StringPool& strings, StackTree& stacks);
    bool isRange(const HostOperator& op, bool isInOperator) const;
    bool isRecomputed(HostPoint at, Ns since) const;
    StackId modulesOf(const Launch& launch, Phase phase) const;

    const LaunchJoin& m_join;
    const StringPool& m_strings;
    const StackTree& m_stacks;
    bool m_recordsStacks = false;
    bool m_marksAnnotations = false;
    ByString<Meaning> m_meanings;
    QSet<qint64> m_autogradThreads;
    std::set<qint64> m_callingThreads; ///< Those that run the steps, the forward pass or the optimizer.
    SliceNest<HostSlice> m_ranges;
    SliceNest<HostSlice> m_markedModules;
    std::vector<StackId> m_markedStacks; ///< By slice of m_markedModules.
};

} // namespace npulens

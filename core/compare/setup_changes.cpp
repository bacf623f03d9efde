#include "core/compare/setup_changes.h"

#include "core/base/format.h"
#include "core/derive/parallel/job_layout.h"
#include "core/derive/parallel/step_tokens.h"

#include <QRegularExpression>

namespace npulens {
namespace {

using Settings = QMap<QString, QString>;

/// Those that a check judges, or that a remedy sets or asks about.
QSet<QString> variablesKnownTo(const Rules& rules) {
    QSet<QString> names;
    const CheckRules environment = rules.checks.value("environment").rules;
    for (const Settings& table : environment.tables)
        for (auto entry = table.cbegin(); entry != table.cend(); ++entry)
            names.insert(entry.key());
    static const QRegularExpression exported(R"(\bexport (\w+)=)");
    for (const RemedyRule& remedy : rules.remedies) {
        for (auto entry = remedy.unlessSet.cbegin(); entry != remedy.unlessSet.cend(); ++entry)
            names.insert(entry.key());
        for (auto matches = exported.globalMatch(remedy.code); matches.hasNext();)
            names.insert(matches.next().captured(1));
    }
    return names;
}

/// Such as "tp=2, dp=4". Empty unless the layout is known for the whole job.
QString layoutInWords(const Profile& profile, std::optional<std::int64_t> devices) {
    const JobLayout& layout = layoutOf(profile);
    QStringList parts;
    double ranks = 1;
    for (const Dimension dimension : allDimensions) {
        if (layout.sizes[dimension] > 1)
            parts << nameOf(dimension) + '=' + QString::number(layout.sizes[dimension]);
        ranks *= dimension == Dimension::Expert
                     ? 1
                     : static_cast<double>(std::max<std::int64_t>(0, layout.sizes[dimension]));
    }
    if (!devices || ranks != static_cast<double>(*devices))
        return {};
    return parts.isEmpty() ? "dp=1" : parts.join(", ");
}

/// The arguments that the layout and the number of devices do not already give.
Settings otherArgumentsOf(const CaptureInfo& info) {
    static const QRegularExpression ofLayout(
        "^(rank|world_size|(tensor|pipeline|expert)_model_parallel_size|(data|context)_parallel_size)$");
    Settings arguments;
    for (const auto& [name, value] : info.layout.arguments)
        if (!ofLayout.match(name).hasMatch())
            arguments.insert(name, value);
    return arguments;
}

class SetupComparer {
public:
    using Kind = SetupChanges::Kind;

    SetupComparer(const std::array<Side, 2>& sides, const TokenBasis& tokens) : m_sides(sides), m_tokens(tokens) {}

    SetupChanges run(const Rules& rules) && {
        addModel();
        addWork();
        addRecorded("profiler_level", Text::tr("Profiler level"), Kind::Profiler, &CaptureInfo::level);
        addMachines();
        addProfilerOptions();
        addRecorded("framework", Text::tr("Framework"), Kind::Job, &CaptureInfo::framework);
        addRecorded("framework_version", Text::tr("Framework version"), Kind::Job, &CaptureInfo::frameworkVersion);
        addRecorded("cann_version", Text::tr("CANN version"), Kind::Job, &CaptureInfo::cannVersion);
        addVariables(variablesKnownTo(rules));
        addUsersEntries();
        std::ranges::stable_sort(m_changes.items, {}, [](const auto& item) { return item.kind == Kind::Incidental; });
        return std::move(m_changes);
    }

private:
    /// What one side does not record is not known to differ.
    void add(const QString& key, const Text& title, Kind kind, const std::array<QString, 2>& values) {
        if (values[0].isEmpty() != values[1].isEmpty())
            m_changes.onOneSide.push_back(title);
        else if (values[0] != values[1])
            m_changes.items.push_back({key, title, {values[0], values[1]}, kind});
    }

    void addLoad(const QString& key, const Text& title, std::optional<std::int64_t> TokenBasis::Load::*figure) {
        const std::optional<std::int64_t> before = m_tokens.sides[0].*figure;
        const std::optional<std::int64_t> after = m_tokens.sides[1].*figure;
        if (before && after && *before != *after)
            m_changes.items.push_back({key, title, {*before, *after}});
        else if (before.has_value() != after.has_value())
            m_changes.onOneSide.push_back(title);
    }

    /// Ranks may differ, so a side's value is the list of those that its ranks have.
    template <typename Read>
    void addRecorded(const QString& key, const Text& title, Kind kind, const Read& read) {
        std::array<QString, 2> values;
        for (std::size_t side = 0; side < 2; ++side) {
            std::set<QString> distinct;
            for (const Rank& rank : m_sides[side].data.profile().ranks)
                if (const QString value = std::invoke(read, rank.info);
                    m_sides[side].filter.hasRank(rank.id) && !value.isEmpty())
                    distinct.insert(value);
            values[side] = QStringList(distinct.begin(), distinct.end()).join(" | ");
        }
        add(key, title, kind, values);
    }

    template <typename Read>
    std::array<Settings, 2> settingsOf(const Read& read) const {
        std::array<Settings, 2> both;
        for (std::size_t side = 0; side < 2; ++side) {
            std::map<QString, std::set<QString>> distinct;
            Settings last;
            for (const Rank& rank : m_sides[side].data.profile().ranks) {
                const Settings own = m_sides[side].filter.hasRank(rank.id) ? std::invoke(read, rank.info) : last;
                if (std::exchange(last, own) != own)
                    for (auto entry = own.cbegin(); entry != own.cend(); ++entry)
                        distinct[entry.key()].insert(entry.value());
            }
            for (const auto& [name, values] : distinct)
                both[side].insert(name, QStringList(values.begin(), values.end()).join(" | "));
        }
        return both;
    }

    /// An entry that a side lacks counts as having the value `unset`.
    template <typename Describe>
    void addEntries(const std::array<Settings, 2>& both, const QString& unset, const Describe& describe) {
        Settings names = both[0];
        names.insert(both[1]);
        for (auto entry = names.cbegin(); entry != names.cend(); ++entry) {
            const std::array values{both[0].value(entry.key(), unset), both[1].value(entry.key(), unset)};
            if (values[0] == values[1])
                continue;
            SetupChanges::Item& item = m_changes.items.emplace_back(describe(entry.key()));
            for (std::size_t side = 0; side < 2; ++side)
                if (!values[side].isEmpty())
                    item.values[side] = values[side];
        }
    }

    bool areRecordedOnBoth(const std::array<Settings, 2>& both, const Text& title) {
        if (both[0].isEmpty() != both[1].isEmpty())
            m_changes.onOneSide.push_back(title);
        return !both[0].isEmpty() && !both[1].isEmpty();
    }

    /// A side that does not tell these does not tell its tokens either, which is noted.
    void addModel() {
        const std::array sizes{modelSizeOf(m_sides[0].data.profile()), modelSizeOf(m_sides[1].data.profile())};
        const auto addSize = [&](const QString& key, const Text& title, std::optional<std::int64_t> ModelSize::*size) {
            const std::optional<std::int64_t> before = sizes[0].*size;
            const std::optional<std::int64_t> after = sizes[1].*size;
            if (before && after && *before != *after)
                m_changes.items.push_back({key, title, {*before, *after}, Kind::Model});
        };
        addSize("layers", Text::tr("Number of layers"), &ModelSize::layers);
        addSize("hidden_size", Text::tr("Hidden size"), &ModelSize::hiddenSize);
    }

    void addWork() {
        using Load = TokenBasis::Load;
        addLoad("tokens", Text::tr("Tokens per step"), &Load::tokens);
        if (!m_tokens.sides[0].tokens || !m_tokens.sides[1].tokens)
            addLoad("rank_tokens", Text::tr("Tokens per step on one rank"), &Load::tokensOfRank);
        addLoad("microbatches", Text::tr("Micro-batches"), &Load::microbatches);
    }

    void addMachines() {
        addLoad("world_size", Text::tr("World size"), &TokenBasis::Load::devices);
        add("layout", Text::tr("Parallel layout"), Kind::Job,
            {layoutInWords(m_sides[0].data.profile(), m_tokens.sides[0].devices),
             layoutInWords(m_sides[1].data.profile(), m_tokens.sides[1].devices)});
        addRecorded("device_kind", Text::tr("Device type"), Kind::Job,
                    [](const CaptureInfo& info) { return QString(info.isGpu ? "GPU" : "NPU"); });
        addRecorded("chip", Text::tr("Chip"), Kind::Job, &CaptureInfo::chip);
        const auto number = [](std::optional<std::int64_t> value) {
            return value ? QString::number(*value) : QString();
        };
        addRecorded("cube_cores", Text::tr("Cube cores"), Kind::Job,
                    [&number](const CaptureInfo& info) { return number(info.cubeCores); });
        addRecorded("rated_mhz", Text::tr("Rated frequency (MHz)"), Kind::Job,
                    [&number](const CaptureInfo& info) { return number(info.ratedMegahertz); });
    }

    void addProfilerOptions() {
        std::array<Settings, 2> options = settingsOf(&CaptureInfo::profilerOptions);
        if (!areRecordedOnBoth(options, Text::tr("Profiler options")))
            return;
        // Another profiler has other options, and lacks rather than switches off the rest.
        if (m_sides[0].data.profile().isGpu() != m_sides[1].data.profile().isGpu())
            for (std::size_t side = 0; side < 2; ++side)
                for (const QString& name : options[side].keys())
                    if (!options[1 - side].contains(name))
                        options[side].remove(name);
        addEntries(options, "false", [](const QString& name) {
            return SetupChanges::Item{"profiler." + name,
                                      Text::tr("Profiler option %1").arg(name),
                                      {},
                                      affectsTimes(name) ? Kind::Profiler : Kind::Incidental};
        });
    }

    void addVariables(const QSet<QString>& known) {
        if (const auto variables = settingsOf(&CaptureInfo::environment);
            areRecordedOnBoth(variables, Text::tr("Environment variables")))
            addEntries(variables, {}, [&known](const QString& name) {
                return SetupChanges::Item{
                    "environment." + name, Text::literal(name), {}, Kind::Job, !known.contains(name)};
            });
    }

    /// A script writes its distributed arguments too, so only their sizes and switches are taken to be harmless.
    void addUsersEntries() {
        if (const auto arguments = settingsOf(otherArgumentsOf); !arguments[0].isEmpty() && !arguments[1].isEmpty())
            addEntries(arguments, {}, [](const QString& name) {
                const bool isOfLayout = name.endsWith("_parallel_size") || name == "sequence_parallel";
                return SetupChanges::Item{"distributed_args." + name, Text::literal(name), {}, Kind::Job, !isOfLayout};
            });
        addEntries(settingsOf(&CaptureInfo::metadata), {}, [](const QString& name) {
            return SetupChanges::Item{"metadata." + name, Text::tr("Metadata %1").arg(name), {}, Kind::Job, true};
        });
    }

    const std::array<Side, 2>& m_sides;
    const TokenBasis& m_tokens;
    SetupChanges m_changes;
};

Cell setupValue(const SetupChanges::Item& item, std::size_t side, PrivateValues values) {
    const auto isSet = [&item](std::size_t on) { return !std::holds_alternative<std::monostate>(item.values[on]); };
    if (!isSet(side))
        return Text::tr("(not set)");
    if (item.isPrivate && values == PrivateValues::Hidden)
        return side == 1 && isSet(0) ? Text::tr("(another hidden value)") : Text::tr("(hidden)");
    return item.values[side];
}

Text setupItemInWords(const SetupChanges::Item& item) {
    if (item.isPrivate)
        return item.title;
    const auto words = [&item](std::size_t side) {
        constexpr qsizetype longest = 40;
        const Cell value = setupValue(item, side, PrivateValues::Hidden);
        const auto* text = std::get_if<Text>(&value);
        return text != nullptr
                   ? *text
                   : Text::literal(elided(displayText(value, Column::Kind::Count, Language::English), longest));
    };
    return Text::tr("%1 (%2 → %3)").arg(item.title).arg(words(0)).arg(words(1));
}

} // namespace

bool affectsTimes(const QString& profilerOption) {
    return !profilerOption.startsWith("schedule") && profilerOption != "export_type" &&
           profilerOption != "data_simplification";
}

SetupChanges setupChangesOf(const std::array<Side, 2>& sides, const TokenBasis& tokens, const Rules& rules) {
    return SetupComparer(sides, tokens).run(rules);
}

Table setupTable(const SetupChanges& changes, PrivateValues values) {
    Table table{
        Text::tr("Set-up"),
        {{"item", Text::tr("Item")},
         {"key", Text::tr("Item"), Column::Kind::Text, Column::Audience::Programs, Text::tr("What this row is about.")},
         {"baseline", Text::tr("Baseline")},
         {"candidate", Text::tr("Candidate")}}};
    for (const SetupChanges::Item& item : changes.items)
        table.rows.push_back({item.title, item.key, setupValue(item, 0, values), setupValue(item, 1, values)});
    return table;
}

Text describeSetup(const SetupChanges& changes, const TokenBasis& tokens) {
    constexpr std::size_t mostNamed = 4;
    std::vector<Text> named;
    for (const SetupChanges::Item& item : changes.items)
        if (item.kind != SetupChanges::Kind::Incidental && named.size() < mostNamed)
            named.push_back(setupItemInWords(item));
    if (named.empty())
        return {};
    if (const std::int64_t more = std::ssize(changes.items) - std::ssize(named); more > 0)
        named.push_back(Text::tr("and %1 more").arg(more));
    const bool ofProfiler = changes.differsIn(SetupChanges::Kind::Profiler);
    return (tokens.scale && ofProfiler ? Text::tr("The set-up differs, so the verdict uses time per token and device, "
                                                  "which the profiler's settings alone can change: %1.")
            : tokens.scale ? Text::tr("The set-up differs, so the verdict uses time per token and device: %1.")
            : ofProfiler   ? Text::tr("The set-up differs, and the profiler's settings alone can change the times: %1.")
                           : Text::tr("The set-up differs: %1."))
        .arg(Text::list(named));
}

Text describeUnrecordedSetup(const SetupChanges& changes) {
    return changes.onOneSide.empty() ? Text()
                                     : Text::tr("Only one side records these, so they may differ too: %1.")
                                           .arg(Text::list(changes.onOneSide));
}

} // namespace npulens

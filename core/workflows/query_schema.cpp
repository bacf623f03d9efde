#include "core/workflows/query_schema.h"

#include "core/advisor/rules/under_rules.h"
#include "core/base/append.h"
#include "core/catalog/catalog.h"
#include "core/derive/open_profile.h"
#include "core/sql/model_tables.h"
#include "core/sql/query_tables.h"
#include "core/workflows/run_analysis.h"

namespace npulens {
namespace {

SchemaTable describeSqlTable(const QString& name, const Text& help, const SqlTable& table) {
    SchemaTable described{name, help, table.columns};
    for (SqlColumn& column : described.columns)
        column.at = nullptr;
    return described;
}

QuerySchema tablesOfAnalysis(QueryTables& tables, const Analysis& analysis) {
    QuerySchema schema;
    for (const auto& [name, title] : tables.namesAndTitlesOf(analysis))
        schema.push_back(
            describeSqlTable(name, title.isEmpty() ? analysis.title : Text::tr("%1: %2").arg(analysis.title).arg(title),
                             tables.open(name)));
    return schema;
}

QuerySchema schemaOfSample() {
    Progress progress;
    const AdviceSettings settings{loadRules()};
    const auto sample = std::make_shared<const Dataset>(
        loadProfile(samplePath, underRules({.withAllColumns = false}, settings.rules), progress),
        settings.rules.libraries);
    const Context context = makeContext(sample, {}, settings, progress);
    const CaptureCounters none;
    MemoryBudget budget(usualQueryMegabytes);
    TableInputs in(context, none, Language::English, budget);
    QueryTables tables(in, runAnalysis);
    QuerySchema schema;
    for (const ModelTable& table : modelTables())
        schema.push_back(describeSqlTable(table.name, table.help, tables.open(table.name)));
    for (const Analysis& analysis : catalog())
        append(schema, tablesOfAnalysis(tables, analysis));
    return schema;
}

const QuerySchema& usualSchema() {
    static const QuerySchema schema = schemaOfSample();
    return schema;
}

bool hasSameKernels(const Profile& one, const Profile& other) {
    return std::ranges::equal(one.ranks, other.ranks, [](const Rank& own, const Rank& again) {
        return own.id == again.id && own.kernels.start == again.kernels.start &&
               own.kernels.duration == again.kernels.duration;
    });
}

} // namespace

QuerySchema querySchema(const Context& context, const CaptureCounters& counters) {
    QuerySchema schema = usualSchema();
    const auto take = [&schema](SchemaTable table) {
        if (const auto known = std::ranges::find(schema, table.name, &SchemaTable::name); known != schema.end())
            *known = std::move(table);
        else
            schema.push_back(std::move(table));
    };
    Context whole = context;
    whole.filter = {};
    MemoryBudget budget(std::numeric_limits<std::int32_t>::max());
    TableInputs in(whole, counters, Language::English, budget);
    QueryTables tables(in, runAnalysis);
    if (unmetNeed({Need::Kernels}, context.profile().wholeJob(), {}).isEmpty()) {
        take(describeSqlTable("kernels", schema.front().help, tables.open("kernels")));
    } else {
        // A snapshot of memory has tables that the sample cannot show.
        for (SchemaTable& table : tablesOfAnalysis(tables, analysisCalled("memory")))
            take(std::move(table));
    }
    return schema;
}

QuerySource querySource(const Context& context, Language language) {
    return {.context = context,
            .counters = CaptureCounters::of(context.profile()),
            .runAnalysis = runAnalysis,
            .language = language,
            .tableNames = [] {
                QStringList names;
                for (const SchemaTable& table : usualSchema())
                    names << table.name;
                return names;
            }};
}

CaptureCounters readCounters(const Profile& opened, LoadOptions options, Progress& progress) {
    if (opened.wasReadWithAllColumns || opened.isGpu() || !unmetNeed({Need::Kernels}, opened, {}).isEmpty())
        return CaptureCounters::of(opened);
    options.withAllColumns = true;
    ProfilePtr again;
    try {
        again = loadProfile(opened.path, options, progress, [&](const ProfilePtr& tables) {
            // The host's events take far longer to read, and add no column.
            if (hasSameKernels(opened, *tables)) {
                again = tables;
                throw Cancelled();
            }
        });
    } catch (const Cancelled&) {
        if (!again)
            throw;
    }
    if (!hasSameKernels(opened, *again))
        throw Error("changed-profile", opened.path, Text::tr("The profile has changed since it was opened."),
                    Text::tr("Reload it first."));
    return CaptureCounters::of(*again);
}

} // namespace npulens

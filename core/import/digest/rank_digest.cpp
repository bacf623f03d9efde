#include "core/import/digest/rank_digest.h"

#include "core/import/assemble/kernel_roles.h"
#include "core/import/assemble/step_names.h"
#include "core/import/digest/digest_folder.h"
#include "core/import/digest/soundness.h"
#include "core/import/digest/stored_model.h"
#include "core/import/discover/profile_file.h"

#include <QFileInfo>

namespace npulens {

NPULENS_STORED_FIELDS(DigestOrigin, stamp, source, folder, stepMarker, kernelNames, losses);

namespace {

const std::string clusterVariant = "cluster/";

void storeRank(Storage& storage, StoredRank& stored) {
    // A database gives the size of each operator's data even to a load without all columns.
    QMap<QString, RecordedColumn>& recorded = stored.rank.kernels.recorded;
    QMap<QString, RecordedColumn> ofOperators;
    for (const char* key : {"count", "data_type"})
        if (recorded.contains(key))
            ofOperators[key] = recorded.take(key);
    storeOne(storage, "rank", stored.rank);
    storeOne(storage, "operatorColumns", ofOperators);
    recorded.insert(ofOperators);
    storeOne(storage, "marks", stored.marks);
    storeOne(storage, "diagnostics", stored.diagnostics);
}

void writeRank(ColumnWriter& writer, StoredRank stored) {
    Rank& rank = stored.rank;
    // The marks hold it too.
    rank.activity.reset();
    rank.digested.emplace();
    for (const QString& file : std::as_const(rank.eventFiles))
        rank.digested->eventBytes << QFileInfo(file).size();
    storeRank(writer, stored);
}

/// A digest has the host's operators and ranges, but not its Python functions.
std::vector<StepWindow> findMarker(const StoredRank& stored, const QString& marker, ReadContext context) {
    std::vector<HostSlice> matches;
    const std::string wanted = marker.toStdString();
    const auto collect = [&](const auto& events) {
        for (const auto& event : events)
            if (matchesStepMarker(context.strings.view(event.name), wanted))
                matches.push_back({event.start, event.end, event.thread, event.name});
    };
    if (const auto& activity = stored.rank.activity) {
        collect(activity->operators);
        collect(activity->ranges);
    }
    if (std::ranges::none_of(matches, [&](const HostSlice& match) {
            return isExactStepMarker(context.strings.view(match.name), wanted);
        }))
        context.diagnostics.push_back(
            {"digest-step-marker", Diagnostic::Level::Note, stored.rank.digested->file,
             Text::tr("A digest holds no Python functions, so only operators and ranges were searched for \"%1\".")
                 .arg(marker),
             Text::tr("For a function, give --step-marker to npulens-cli digest as well.")});
    return markerWindows(std::move(matches), marker, context.strings);
}

void requireSource(const Rank& rank, Source source) {
    const auto isOfOtherExport = [source](const QString& path) {
        const auto file = recogniseByName(path);
        return file && isDatabase(file->kind) == (source == Source::Text);
    };
    if (source != Source::Auto && std::ranges::any_of(rank.files, isOfOtherExport))
        throw Error("no-profile", rank.digested->file, Text::tr("This digest was made from another export."),
                    Text::tr("Leave out --source, or give it to npulens-cli digest as well."));
}

} // namespace

void writeDigest(const QString& path, DigestOrigin origin, StoredRank whole, StoredRank forClusterOutput,
                 const StringPool& strings, const StackTree& stacks) {
    ColumnWriter writer(strings, stacks);
    storeOne(writer, "origin", origin);
    writeRank(writer, std::move(whole));
    writer.beginVariant(clusterVariant);
    writeRank(writer, std::move(forClusterOutput));
    writer.save(path);
}

DigestOrigin originOfDigest(const QString& path) {
    ColumnReader reader(path);
    DigestOrigin origin;
    storeOne(reader, "origin", origin);
    return origin;
}

StoredRank readDigest(const QString& path, const QStringList& stamps, const LoadOptions& options, bool savesMemory,
                      ReadContext context) {
    ColumnReader reader(path);
    DigestOrigin origin;
    storeOne(reader, "origin", origin);
    if (!stamps.isEmpty() && !stamps.contains(origin.stamp))
        throw outdatedDigest(path);
    reader.internInto(context.strings, context.stacks);
    if (options.forClusterOutput)
        reader.preferVariant(clusterVariant);
    const auto read = [&](bool withKernels) {
        reader.skipOnly({!withKernels ? "rank.kernels" : options.withAllColumns ? "" : "rank.kernels.recorded"});
        StoredRank stored;
        storeRank(reader, stored);
        return stored;
    };
    StoredRank stored = read(!savesMemory);
    if (savesMemory && (stored.marks || !stored.rank.calls))
        stored = read(true);

    Rank& rank = stored.rank;
    rank.activity = stored.marks ? stored.marks->activity : nullptr;
    reader.require(isSoundRank(rank), "rank");
    rank.digested->file = path;
    requireSource(rank, options.source);
    rank.files << path;
    const ReadContext own{context.strings, context.stacks, context.progress, stored.diagnostics};
    origin.kernelNames.classes = options.kernelNames.classes;
    if (origin.kernelNames != options.kernelNames)
        reassignRoles(rank, options.kernelNames, own);
    if (const QString& marker = options.trace.stepMarker; stored.marks && marker != origin.stepMarker)
        stored.marks->ofUser = marker.isEmpty() ? std::vector<StepWindow>() : findMarker(stored, marker, own);
    return stored;
}

} // namespace npulens

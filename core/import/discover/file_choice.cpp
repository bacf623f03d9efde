#include "core/import/discover/file_choice.h"

#include "core/base/format.h"
#include "core/import/readers.h"

#include <QDir>

#include <algorithm>

namespace npulens {
namespace {

using Files = std::vector<ProfileFile>;

/// The slices, in order, of the newest export among files of one stem.
Files newestExport(Files files) {
    std::ranges::sort(files, std::greater(),
                      [](const ProfileFile& file) { return std::tie(file.exportTime, file.slice, file.path); });
    // The slices of one export can have different times, and two exports need not have the same slices. A slice number
    // that comes again proves an older export, and the longest pause up to there is where the newer one began.
    std::set<std::int64_t> seen;
    std::size_t repeat = 0;
    while (repeat < files.size() && seen.insert(files[repeat].slice).second)
        ++repeat;
    if (repeat < files.size()) {
        const auto pauseBefore = [&](std::size_t at) { return files[at - 1].exportTime - files[at].exportTime; };
        std::size_t boundary = repeat;
        for (std::size_t at = repeat - 1; at > 0; --at) {
            const bool keepsFirstSlice = std::any_of(files.begin(), files.begin() + static_cast<std::ptrdiff_t>(at),
                                                     [](const ProfileFile& file) { return file.slice == 0; });
            if (keepsFirstSlice && pauseBefore(at) > pauseBefore(boundary))
                boundary = at;
        }
        files.resize(boundary);
    }
    std::ranges::sort(files, {}, &ProfileFile::slice);
    return files;
}

/// Only the older msprof layout has several files of a kind, numbered by device, model or iteration.
bool areParts(const ProfileFile& one, const ProfileFile& other) {
    return one.knownByName && other.knownByName && !isDatabase(one.kind) && !isDescription(one.kind) &&
           one.stem != other.stem && one.stem.count('_') == other.stem.count('_');
}

void reportMissingSlices(const Files& slices, Diagnostics& diagnostics) {
    constexpr std::int64_t mostSlices = 10'000;
    std::set<std::int64_t> missing;
    for (std::int64_t slice = 0; slice < std::min(slices.back().slice, mostSlices); ++slice)
        missing.insert(slice);
    for (const ProfileFile& slice : slices)
        missing.erase(slice.slice);
    if (!missing.empty())
        diagnostics.push_back({"missing-slices", Diagnostic::Level::Loss, slices.front().path,
                               Text::tr("These slices of the export are missing: %1.").arg(formatRanges(missing)),
                               Text::tr("Copy all the files of the export.")});
}

} // namespace

FileKind familyOf(FileKind kind) {
    return readerOf(kind).family.value_or(kind);
}

bool hasFamily(const Files& files, FileKind kind) {
    return std::ranges::any_of(files,
                               [kind](const ProfileFile& file) { return familyOf(file.kind) == familyOf(kind); });
}

void chooseSources(const Files& files, Capture& capture) {
    Files named = files;
    std::erase_if(named, [](const ProfileFile& file) { return !file.knownByName; });
    std::map<std::pair<FileKind, QString>, Files> exports;
    for (const ProfileFile& file : files)
        if (file.knownByName || !hasFamily(named, file.kind))
            exports[{file.kind, file.stem}].push_back(file);

    std::map<FileKind, ProfileFile> chosen;
    for (const auto& [key, candidates] : exports) {
        const Files slices = newestExport(candidates);
        const auto [leader, isFirst] = chosen.emplace(key.first, slices.front());
        const bool isUsed = isFirst || areParts(leader->second, slices.front());
        if (!isUsed || slices.size() < candidates.size())
            capture.diagnostics.push_back(
                {"repeated-export", Diagnostic::Level::Note, leader->second.path,
                 Text::tr("The capture was exported more than once. This export is shown and the others are not."),
                 Text::tr("To see another, open its file.")});
        if (!isUsed)
            continue;
        for (const ProfileFile& slice : slices)
            capture.files[slice.kind] << slice.path;
        reportMissingSlices(slices, capture.diagnostics);
    }
}

Files exportOf(const ProfileFile& file) {
    Files siblings;
    for (const QFileInfo& entry : QFileInfo(file.path).dir().entryInfoList(QDir::Files, QDir::Name))
        if (const auto other = recogniseByName(entry.filePath());
            other && file.knownByName && other->kind == file.kind && other->stem == file.stem)
            siblings.push_back(*other);
    while (!siblings.empty()) {
        Files slices = newestExport(siblings);
        const auto isAmongSlices = [&](const ProfileFile& other) {
            return std::ranges::find(slices, other.path, &ProfileFile::path) != slices.end();
        };
        if (isAmongSlices(file))
            return slices;
        std::erase_if(siblings, isAmongSlices);
    }
    return {file};
}

} // namespace npulens

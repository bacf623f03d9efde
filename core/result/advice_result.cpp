#include "core/result/advice_result.h"

#include "core/result/finding_tables.h"

namespace npulens {
namespace {

Value::Record typeRecord(const Dataset& data, const Evidence& evidence) {
    return {{"type", data.text(static_cast<StringId>(keyValue(data, GroupKey::Type, evidence.example)))},
            {"count", evidence.statistics.count},
            {"total_ns", evidence.statistics.total},
            {"lost_ns", optionalCell(evidence.lost)}};
}

/// With the largest clue of each rank.
Table occurrenceTable(const Dataset& data, const Finding& finding) {
    Table table{{}, {{"rank"}, {"count"}, {"lost_ns"}, {"what"}, {"line"}}};
    for (const RankPart& part : finding.occurrences) {
        const Clue largest = part.clues.empty() ? Clue() : part.clues.front();
        table.rows.push_back(
            {part.rank, part.count, optionalCell(part.lost), largest.what, data.text(data.ownFrame(largest.stack))});
    }
    return table;
}

Value validityRecord(const std::optional<Validity>& validity) {
    if (!validity)
        return {};
    return Value::Record{{"framework", validity->framework.isEmpty() ? QString("any") : validity->framework},
                         {"from", validity->from},
                         {"to", validity->to},
                         {"cann_from", validity->cannFrom}};
}

/// Its own, then each rewrite of its culprits once.
Value::List remedyRecords(const Finding& finding) {
    std::vector<Remedy> remedies = finding.remedies;
    for (const Culprit* culprit : costliestCulprits(finding))
        for (const Remedy& rewrite : culprit->explanation.remedies)
            if (std::ranges::find(remedies, rewrite.id, &Remedy::id) == remedies.end())
                remedies.push_back(rewrite);
    Value::List records;
    for (const Remedy& remedy : remedies)
        records.emplace_back(Value::Record{{"id", remedy.id.isEmpty() ? finding.id : remedy.id},
                                           {"text", remedy.text},
                                           {"code", remedy.code},
                                           {"before", remedy.before},
                                           {"after", remedy.after},
                                           {"caveat", remedy.caveat},
                                           {"url", remedy.url},
                                           {"holds_for", validityRecord(remedy.holdsFor)}});
    return records;
}

Value::Record placeRecord(const FindingPlace& place) {
    // Rule files name it in English, whatever the language.
    return {{"item", place.item.in(Language::English)},
            {"line", place.line},
            {"ranks", place.ranks},
            {"count", place.count},
            {"time_ns", optionalCell(place.time)}};
}

Value::Record acceptedRecord(const AcceptedPlace& accepted) {
    Value::Record record = placeRecord(accepted.place);
    record.insert({{"id", accepted.id},
                   {"title", accepted.title},
                   {"category", categoryNames[static_cast<int>(accepted.category)]},
                   {"reason", accepted.reason},
                   {"whole_finding", accepted.leavesNothing},
                   {"consequences", accepted.consequences}});
    return record;
}

Value::Record findingRecord(const Dataset& data, const Finding& finding) {
    Value::List types;
    for (const CulpritType& type : finding.types)
        types.emplace_back(typeRecord(data, type));
    Value::List setAside;
    for (const Evidence& other : finding.setAside)
        setAside.emplace_back(typeRecord(data, other));
    Value::List links;
    for (const auto& [source, target] : finding.links)
        links.emplace_back(Value::List{source, target});
    Value::List places;
    for (const FindingPlace& place : mergedPlaces(finding.places))
        places.emplace_back(placeRecord(place));
    Value::List evidence;
    for (const Table& table : finding.evidence)
        evidence.emplace_back(Value::Record{{"title", table.title}, {"rows", table}});
    return {{"id", finding.id},
            {"severity", severityName(finding.severity)},
            {"title", finding.title},
            {"summary", Text::sentences(finding.summary)},
            {"ranks", finding.ranks},
            {"steps", finding.steps},
            {"occurrences", occurrenceTable(data, finding)},
            {"places", places},
            {"links", links},
            {"category", categoryNames[static_cast<int>(finding.category)]},
            {"line", data.text(data.ownFrame(finding.stack))},
            {"stack", data.frames(finding.stack)},
            {"evidence", evidence},
            {"remedy", describeRemedies(finding.remedies)},
            {"remedies", remedyRecords(finding)},
            {"lost_ns", optionalCell(finding.lost)},
            {"lost_basis", lostBasis(finding)},
            {"consequences", finding.consequences},
            {"lost_per", finding.lostIsPerStep ? "step" : "capture"},
            {"types", types},
            {"groups", culpritTable(data, finding)},
            {"set_aside", setAside}};
}

} // namespace

Value::Record adviceRecord(const Dataset& data, const Advice& advice) {
    Value::List findings;
    for (const Finding& finding : advice.findings)
        findings.emplace_back(findingRecord(data, finding));
    Value::List clean;
    for (const Passed& passed : advice.passed)
        clean.emplace_back(Value::Record{{"id", passed.id}, {"summary", passed.summary}});
    Value::List notRun;
    for (const NotRun& check : advice.notRun)
        notRun.emplace_back(Value::Record{{"id", check.id}, {"reason", check.reason}});
    Value::List accepted;
    for (const AcceptedPlace& place : advice.accepted)
        accepted.emplace_back(acceptedRecord(place));
    return {{"findings", findings},
            {"accepted", accepted},
            {"clean", clean},
            {"not_run", notRun},
            {"capture", advice.captureSnippet}};
}

std::function<Value::Record()> verdictWithTables(const std::shared_ptr<const Dataset>& data,
                                                 const std::shared_ptr<const Advice>& advice, Value::Record tables) {
    return [data, advice, tables = std::move(tables)] {
        Value::Record record = adviceRecord(*data, clusterVerdict(*advice));
        record["tables"] = tables;
        return record;
    };
}

Result adviceResult(const std::shared_ptr<const Dataset>& data, const std::shared_ptr<const Advice>& advice) {
    return {.sections = {{{}, {FindingList{advice}}}},
            .data = data,
            .json = [data, advice] { return adviceRecord(*data, *advice); },
            .csv = [data, advice] { return findingTable(*data, *advice); }};
}

} // namespace npulens

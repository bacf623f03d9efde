#include "core/gate/gate.h"

// A GateResult for readers and for programs.
namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

Cell numberCell(std::optional<double> value) {
    return value ? Cell(*value) : Cell();
}

/// With what a reader must know before believing the verdict.
Text standardAsApplied(const GateResult& result) {
    const Text caveats = Text::list(
        {result.tokens.scale ? Text::tr("by time per token and device") : Text(),
         result.setup.differsIn(SetupChanges::Kind::Model) ? Text::tr("for models of different sizes") : Text(),
         result.setup.differsIn(SetupChanges::Kind::Profiler) ? Text::tr("with different profiler settings") : Text()});
    return caveats.isEmpty() ? Text::literal(result.standard) : Text::tr("%1 (%2)").arg(result.standard).arg(caveats);
}

} // namespace

Text gateVerdict(const GateResult& result) {
    const Text verdict =
        !result.checkedAnything() ? Text::tr("Nothing could be checked against the standard %1.")
        : result.failed()         ? Text::tr("Failed the standard %1 in %2 of %3 checks.")
        : result.passed()
            ? Text::tr("Passed the standard %1. Checks: %3.")
            : Text::tr("Not passed: no check of the standard %1 failed, but the checks could not see all the data.");
    QStringList notRun;
    for (const NotRun& part : result.notRun)
        notRun << part.id;
    notRun.removeDuplicates();
    return Text::sentences({verdict.arg(standardAsApplied(result))
                                .arg(std::ranges::count_if(result.checks, &GateCheck::fails))
                                .arg(std::ranges::count_if(result.checks, &GateCheck::decides)),
                            describeBlindSpots(result.blindSpots),
                            isPartial(result.diagnostics)
                                ? Text::tr("Some data could not be read, so this verdict is based on partial data.")
                                : Text(),
                            notRun.isEmpty() ? Text() : Text::tr("Not checked: %1.").arg(notRun.join(", ")),
                            result.unmatched.empty()
                                ? Text()
                                : Text::tr("Cases on one side only, which have no check of their own: %1.")
                                      .arg(std::ssize(result.unmatched))});
}

Table gateTable(const GateResult& result) {
    Table table{Text::tr("Checks"),
                {{"result", Text::tr("Result"), Kind::Text, Audience::Readers},
                 {"kind", Text::tr("Kind")},
                 {"case", Text::tr("Case")},
                 {"value", Text::tr("Value"), Kind::Number},
                 {"limit", Text::tr("Limit"), Kind::Number},
                 {"passed", Text::tr("Passed"), Kind::Flag, Audience::Programs},
                 {"decides", Text::tr("Affects verdict"), Kind::Flag, Audience::Programs},
                 {"detail", Text::tr("Detail")}}};
    std::vector<GateCheck> checks = result.checks;
    std::ranges::stable_sort(checks, {},
                             [](const GateCheck& check) { return std::pair(check.passed, check.kind == "speed"); });
    for (const GateCheck& check : checks)
        table.rows.push_back({check.fails()   ? Text::tr("fail")
                              : check.decides ? Text::tr("pass")
                              : check.passed  ? Text::tr("reported")
                                              : Text::tr("tolerated"),
                              check.kind, check.name, numberCell(check.value), numberCell(check.limit),
                              QString(check.passed ? "true" : "false"), QString(check.decides ? "true" : "false"),
                              check.detail});
    return table;
}

Table unmatchedTable(const GateResult& result) {
    Table table{Text::tr("On one side only"),
                {{"kind", Text::tr("Kind")},
                 {"case", Text::tr("Case")},
                 {"side", Text::tr("Only in"), Kind::Text, Audience::Programs},
                 {"where", Text::tr("Only in"), Kind::Text, Audience::Readers}}};
    for (const GateResult::Unmatched& each : result.unmatched)
        table.rows.push_back({each.kind, each.name, QString(each.isInBaseline ? "baseline" : "candidate"),
                              each.isInBaseline ? Text::tr("Baseline") : Text::tr("Candidate")});
    return table;
}

Value::List blindSpotRecords(const BlindSpots& spots) {
    Value::List rows;
    for (const BlindSpot& spot : spots)
        rows.emplace_back(
            Value::Record{{"id", blindSpotNames[spot.kind]}, {"reason", spot.reason}, {"allowed", spot.isAllowed}});
    return rows;
}

Result gateResult(const GateResult& gate) {
    const Table checks = gateTable(gate);
    Result result{.title = Text::tr("Gate"),
                  .summary = {gateVerdict(gate), Text::sentences(gate.notes)},
                  .sections = {sectionOf("setup", setupTable(gate.setup)),
                               sectionOf("checks", checks),
                               sectionOf("worst_elements", gate.worstElements),
                               sectionOf("unmatched", unmatchedTable(gate)),
                               {Text::tr("Could not run")}},
                  .diagnostics = gate.diagnostics,
                  .csv = [checks] { return Table(checks); }};
    Value::List notRun;
    for (const NotRun& part : gate.notRun) {
        result.sections.back().blocks.emplace_back(Text::tr("%1: %2").arg(part.id).arg(part.reason));
        notRun.emplace_back(Value::Record{{"id", part.id}, {"reason", part.reason}});
    }
    Value::Record record = result.tables();
    record.insert({{"passed", gate.passed()},
                   {"standard", gate.standard},
                   {"judged_by", gate.judgedBy.isEmpty() ? Value() : Value(gate.judgedBy)},
                   {"summary", Text::sentences(result.summary)},
                   {"ratio", numberCell(gate.ratio)},
                   {"not_run", notRun},
                   {"unseen", blindSpotRecords(gate.blindSpots)}});
    result.json = [record] { return record; };
    result.listNotices();
    return result;
}

} // namespace npulens

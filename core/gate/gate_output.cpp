#include "core/gate/gate.h"

#include "core/analyses/overview/overview.h"
#include "core/render/table_writers.h"

#include <QXmlStreamWriter>

// A GateResult for readers and for programs.
namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

Cell numberCell(std::optional<double> value) {
    return value ? Cell(*value) : Cell();
}

bool fails(const GateCheck& check) {
    return check.decides && !check.passed;
}

/// XML has no way to write the two last code points of a plane.
QString xmlText(const QString& text) {
    return printable(text)
        .replace(QChar(0xFFFE), QChar::ReplacementCharacter)
        .replace(QChar(0xFFFF), QChar::ReplacementCharacter);
}

struct JunitCase {
    QString kind;
    QString name;
    QString outcome; ///< "failure", "error" or "skipped"; empty for a pass.
    Text message;
};

QByteArray junitOf(const QString& suite, const std::vector<JunitCase>& cases, const Text& verdict, Language language) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlText(suite));
    xml.writeAttribute("tests", QString::number(cases.size()));
    for (const auto& [name, outcome] : {std::pair("failures", "failure"), {"errors", "error"}, {"skipped", "skipped"}})
        xml.writeAttribute(name, QString::number(std::ranges::count(cases, QString(outcome), &JunitCase::outcome)));
    for (const JunitCase& each : cases) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", each.kind);
        xml.writeAttribute("name", xmlText(each.name));
        if (!each.outcome.isEmpty()) {
            xml.writeEmptyElement(each.outcome);
            xml.writeAttribute("message", xmlText(each.message.in(language)));
        }
        xml.writeEndElement();
    }
    xml.writeTextElement("system-out", xmlText(verdict.in(language)));
    xml.writeEndDocument();
    return bytes;
}

} // namespace

Text gateVerdict(const GateResult& result) {
    const Text verdict =
        !result.checkedAnything() ? Text::tr("Nothing could be checked against the standard %1.")
        : result.failed()         ? Text::tr("Failed the standard %1 in %2 of %3 checks.")
        : result.passed()
            ? Text::tr("Passed the standard %1. Checks: %3.")
            : Text::tr(
                  "Not passed: no check of the standard %1 failed, but the answer may lie in what they could not see.");
    QStringList notRun;
    for (const NotRun& part : result.notRun)
        notRun << part.id;
    notRun.removeDuplicates();
    return Text::sentences(
        {verdict.arg(result.standard)
             .arg(std::ranges::count_if(result.checks, fails))
             .arg(std::ranges::count_if(result.checks, &GateCheck::decides)),
         describeBlindSpots(result.blindSpots),
         isPartial(result.diagnostics) ? Text::tr("Some data could not be read, so this rests on partial data.")
                                       : Text(),
         notRun.isEmpty() ? Text() : Text::tr("Not checked: %1.").arg(notRun.join(", ")),
         result.unmatched.empty() ? Text()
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
                 {"passed", Text::tr("Passed"), Kind::Text, Audience::Programs},
                 {"decides", Text::tr("Decides"), Kind::Text, Audience::Programs},
                 {"detail", Text::tr("Detail")}}};
    std::vector<GateCheck> checks = result.checks;
    std::ranges::stable_sort(checks, {},
                             [](const GateCheck& check) { return std::pair(check.passed, check.kind == "speed"); });
    for (const GateCheck& check : checks)
        table.rows.push_back({fails(check)    ? Text::tr("fail")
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

Document gateDocument(const GateResult& result) {
    std::vector<Text> notRun;
    notRun.reserve(result.notRun.size());
    for (const NotRun& part : result.notRun)
        notRun.push_back(Text::tr("%1: %2").arg(part.id).arg(part.reason));
    const Table unmatched = unmatchedTable(result);
    return {Text::tr("Gate"),
            {gateVerdict(result), Text::sentences(result.notes)},
            {{Text::tr("Checks"), {}, {gateTable(result)}},
             {result.worstElements.title, {}, {result.worstElements}},
             {unmatched.title, {}, {unmatched}},
             {Text::tr("Could not run"), notRun},
             {Text::tr("Notices"), {}, {diagnosticTable(result.diagnostics)}}}};
}

QJsonArray blindSpotJson(const BlindSpots& spots, Language language) {
    QJsonArray rows;
    for (const BlindSpot& spot : spots)
        rows.append(QJsonObject{
            {"id", blindSpotNames[spot.kind]}, {"reason", spot.reason.in(language)}, {"allowed", spot.isAllowed}});
    return rows;
}

QJsonObject gateJson(const GateResult& result, Language language) {
    QJsonArray checks;
    for (const QJsonValueRef row : toJson(gateTable(result), language)) {
        QJsonObject check = row.toObject();
        for (const char* key : {"passed", "decides"})
            check[key] = check[key] == "true";
        checks.append(check);
    }
    QJsonArray notRun;
    for (const NotRun& part : result.notRun)
        notRun.append(QJsonObject{{"id", part.id}, {"reason", part.reason.in(language)}});
    return {{"passed", result.passed()},
            {"standard", result.standard},
            {"summary", Text::sentences({gateVerdict(result), Text::sentences(result.notes)}).in(language)},
            {"ratio", result.ratio ? QJsonValue(*result.ratio) : QJsonValue()},
            {"checks", checks},
            {"not_run", notRun},
            {"unseen", blindSpotJson(result.blindSpots, language)},
            {"unmatched", toJson(unmatchedTable(result), language)},
            {"worst_elements", toJson(result.worstElements, language)}};
}

QByteArray gateJunit(const GateResult& result, Language language) {
    const auto figure = [](const Text& name, std::optional<double> value) {
        return value ? Text::tr("%1 %2").arg(name).arg(QString::number(*value, 'g', 6)) : Text();
    };
    std::vector<JunitCase> cases(result.checks.size());
    std::ranges::transform(result.checks, cases.begin(), [&](const GateCheck& check) {
        return JunitCase{
            check.kind, check.name,
            fails(check)    ? "failure"
            : check.decides ? ""
                            : "skipped",
            Text::list({figure(Text::tr("Value"), check.value), figure(Text::tr("Limit"), check.limit), check.detail})};
    });
    for (const NotRun& part : result.notRun)
        cases.push_back({part.id, "all", "skipped", part.reason});
    for (const GateResult::Unmatched& each : result.unmatched)
        cases.push_back({each.kind, each.name, "skipped",
                         Text::tr("%1: %2")
                             .arg(Text::tr("Only in"))
                             .arg(each.isInBaseline ? Text::tr("Baseline") : Text::tr("Candidate"))});
    for (const BlindSpot& spot : result.blindSpots)
        cases.push_back({"unseen", blindSpotNames[spot.kind], spot.isAllowed ? "skipped" : "error", spot.reason});
    if (!result.checkedAnything())
        cases.push_back({"gate", "all", "error", gateVerdict(result)});
    return junitOf("npulens " + result.standard, cases, gateVerdict(result), language);
}

QByteArray errorJunit(const Diagnostic& error, Language language) {
    const Text message =
        error.file.isEmpty() ? error.message() : Text::tr("%1: %2").arg(error.place()).arg(error.message());
    return junitOf("npulens", {{"gate", error.code.isEmpty() ? "all" : error.code, "error", message}}, message,
                   language);
}

} // namespace npulens

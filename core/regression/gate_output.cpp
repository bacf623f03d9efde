#include "core/regression/gate.h"

#include "core/report/overview.h"
#include "core/report/table_writers.h"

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

} // namespace

Text gateVerdict(const GateResult& result) {
    const Text verdict = !result.checkedAnything() ? Text::tr("Nothing could be checked against the standard %1.")
                         : result.passed()         ? Text::tr("Passed the standard %1. Checks: %3.")
                                                   : Text::tr("Failed the standard %1 in %2 of %3 checks.");
    return Text::sentences({verdict.arg(result.standard)
                                .arg(std::ranges::count_if(result.checks, fails))
                                .arg(std::ranges::count_if(result.checks, &GateCheck::decides)),
                            isPartial(result.diagnostics)
                                ? Text::tr("Some data could not be read, so this rests on partial data.")
                                : Text()});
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
            {"unmatched", toJson(unmatchedTable(result), language)},
            {"worst_elements", toJson(result.worstElements, language)}};
}

QByteArray gateJunit(const GateResult& result, Language language) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlText("npulens " + result.standard));
    const std::int64_t errors = result.checkedAnything() ? 0 : 1;
    const std::int64_t skipped =
        std::ssize(result.notRun) + std::ranges::count(result.checks, false, &GateCheck::decides);
    for (const auto& [name, count] :
         {std::pair<const char*, std::int64_t>("tests", std::ssize(result.checks) + std::ssize(result.notRun) + errors),
          {"failures", std::ranges::count_if(result.checks, fails)},
          {"errors", errors},
          {"skipped", skipped}})
        xml.writeAttribute(name, QString::number(count));
    const auto add = [&](const QString& kind, const QString& name, const char* outcome, const Text& message) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", kind);
        xml.writeAttribute("name", xmlText(name));
        if (outcome != nullptr) {
            xml.writeEmptyElement(outcome);
            xml.writeAttribute("message", xmlText(message.in(language)));
        }
        xml.writeEndElement();
    };
    for (const GateCheck& check : result.checks) {
        const auto figure = [](const Text& name, std::optional<double> value) {
            return value ? Text::tr("%1 %2").arg(name).arg(QString::number(*value, 'g', 6)) : Text();
        };
        add(check.kind, check.name,
            fails(check)    ? "failure"
            : check.decides ? nullptr
                            : "skipped",
            Text::list({figure(Text::tr("Value"), check.value), figure(Text::tr("Limit"), check.limit), check.detail}));
    }
    for (const NotRun& part : result.notRun)
        add(part.id, "all", "skipped", part.reason);
    if (errors > 0)
        add("gate", "all", "error", gateVerdict(result));
    xml.writeTextElement("system-out", xmlText(gateVerdict(result).in(language)));
    xml.writeEndDocument();
    return bytes;
}

} // namespace npulens

#include "core/render/junit.h"

#include "core/render/table_writers.h"
#include <QXmlStreamWriter>

namespace npulens {
namespace {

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

QByteArray gateJunit(const GateResult& result, Language language) {
    const auto figure = [](const Text& name, std::optional<double> value) {
        return value ? Text::tr("%1 %2").arg(name).arg(QString::number(*value, 'g', 6)) : Text();
    };
    std::vector<JunitCase> cases(result.checks.size());
    std::ranges::transform(result.checks, cases.begin(), [&](const GateCheck& check) {
        return JunitCase{
            check.kind, check.name,
            check.fails()   ? "failure"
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

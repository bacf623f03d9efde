#include "core/result/answer.h"

namespace npulens {
namespace {

/// The Advice has the evidence of every finding, and some have an analysis of their own besides. The operators of a
/// finding need a filter, which only a page can pass on.
QStringList commandsOfFix(const Fix& fix) {
    QStringList commands{"advise"};
    if (fix.evidence.analysis != "advise" && fix.evidence.analysis != "ops")
        commands << fix.evidence.analysis;
    return commands;
}

Text describeCommands(const QStringList& analyses) {
    std::vector<Text> commands;
    for (const QString& analysis : analyses)
        if (!analysis.isEmpty())
            commands.push_back(Text::literal("npulens-cli " + analysis + " PATH"));
    return commands.empty() ? Text() : Text::tr("Evidence: %1").arg(Text::list(commands));
}

Value::Record statementRecord(const Statement& statement) {
    return {{"sentence", statement.sentence},
            {"detail", statement.detail},
            {"caveat", statement.caveat},
            {"evidence", statement.evidence.analysis}};
}

Value::Record fixRecord(const Fix& fix) {
    const Finding& finding = *fix.finding;
    return {{"id", finding.id},
            {"title", finding.title},
            {"severity", severityName(finding.severity)},
            {"lost_ns", optionalCell(finding.lost)},
            {"lost_basis", lostBasis(finding)},
            {"lost_per", finding.lostIsPerStep ? "step" : "capture"},
            {"place", fix.place},
            {"ranks", finding.ranks},
            {"evidence", commandsOfFix(fix)}};
}

Value jointGainRecord(const JointGain& gain) {
    if (gain.sentence.isEmpty())
        return {};
    return Value::Record{{"replayed_ns", gain.before},
                         {"predicted_ns", gain.after},
                         {"low_ns", gain.low},
                         {"high_ns", optionalCell(gain.high)}};
}

Value::Record answerRecord(const Answer& answer) {
    const auto share = [](std::optional<double> value) { return value ? Cell(*value) : Cell(); };
    const auto key = [](const QString& text) { return text.isEmpty() ? Cell() : Cell(text); };
    Value::Record time = statementRecord(answer.time);
    time.insert({{"ns", optionalCell(answer.period)}, {"of", key(answer.periodKey)}});
    Value::Record use = statementRecord(answer.use);
    use.insert({{"mfu", share(answer.mfu)},
                {"matmul_share", share(answer.matmulShare)},
                {"attention_share", share(answer.attentionShare)},
                {"bandwidth_share", share(answer.bandwidthShare)}});
    Value::Record pace = statementRecord(answer.pace);
    pace.insert({{"cause", key(answer.paceKey)}, {"ranks", answer.paceRanks}});
    Value::List fixes;
    for (const Fix& fix : answer.fixes)
        fixes.emplace_back(fixRecord(fix));
    return {{"time", time},           {"use", use},
            {"pace", pace},           {"waterfall", sliceTable(answer)},
            {"fixes", fixes},         {"together", jointGainRecord(answer.together)},
            {"checks", answer.checks}};
}

Section fixSection(const Answer& answer) {
    Section section{fixesTitle()};
    for (const Fix& fix : answer.fixes)
        section.blocks.emplace_back(
            Text::joined({Text::literal(QString::number(section.blocks.size() + 1) + '.'),
                          Text::sentences({describeFix(fix), describeCommands(commandsOfFix(fix))})},
                         {" ", " "}));
    if (answer.offersChoice())
        section.blocks.emplace_back(Text::sentences({answer.together.sentence, answer.together.range}));
    section.blocks.emplace_back(answer.checks);
    return section;
}

} // namespace

std::vector<const Statement*> Answer::statements() const {
    std::vector<const Statement*> said{&time, &use, &pace};
    std::erase_if(said, [](const Statement* statement) { return statement->sentence.isEmpty(); });
    return said;
}

Text fixesTitle() {
    return Text::tr("What to fix first");
}

Text describeFix(const Fix& fix) {
    return Text::sentences({Text::tr("%1. Gain: %2.").arg(fix.finding->title).arg(fix.gain),
                            fix.place.isEmpty() ? Text() : Text::tr("Where: %1.").arg(fix.place)});
}

Table sliceTable(const Answer& answer) {
    using Kind = Column::Kind;
    Table table{answer.waterfallTitle,
                {{"part", Text::tr("Item"), Kind::Text, Column::Audience::Programs},
                 {"title", Text::tr("Item"), Kind::Text, Column::Audience::Readers},
                 {"ns", Text::tr("Time"), Kind::Duration},
                 {"share", Text::tr("Share"), Kind::Ratio}}};
    for (const StepSlice& slice : answer.waterfall)
        table.rows.push_back({slice.key, slice.title, slice.time, slice.share});
    return table;
}

void putAnswerFirst(Result& result, const std::shared_ptr<const Answer>& answer) {
    std::vector<Text> sentences;
    Section behind{Text::tr("Behind these sentences")};
    for (const Statement* statement : answer->statements()) {
        sentences.push_back(Text::sentences({statement->sentence, statement->caveat}));
        if (!statement->detail.isEmpty())
            behind.blocks.emplace_back(
                Text::sentences({statement->detail, describeCommands({statement->evidence.analysis})}));
    }
    result.summary.insert(result.summary.begin(), sentences.begin(), sentences.end());
    result.sections.insert(result.sections.begin(),
                           {sectionOf("waterfall", sliceTable(*answer)), fixSection(*answer), behind});
    result.json = [answer, rest = std::move(result.json)] {
        Value::Record record = rest();
        record["answer"] = answerRecord(*answer);
        return record;
    };
}

} // namespace npulens

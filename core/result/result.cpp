#include "core/result/result.h"

#include <QFileInfo>

#include <algorithm>

namespace npulens {

bool Section::isEmpty() const {
    return std::ranges::all_of(blocks, [](const ResultBlock& block) {
        if (const auto* text = std::get_if<Text>(&block))
            return text->isEmpty();
        if (const auto* chart = std::get_if<BarChart>(&block))
            return chart->bars.empty();
        return std::holds_alternative<Listing>(block) && std::get<Listing>(block).table.rows.empty();
    });
}

std::vector<const Listing*> Result::listings() const {
    std::vector<const Listing*> all;
    for (const Section& section : sections)
        for (const ResultBlock& block : section.blocks)
            if (const auto* listing = std::get_if<Listing>(&block))
                all.push_back(listing);
    return all;
}

Value::Record Result::tables() const {
    Value::Record all;
    for (const Listing* listing : listings())
        all[listing->name] = listing->table;
    return all;
}

void Result::listNotices() {
    sections.push_back(sectionOf("notices", diagnosticTable(diagnostics)));
}

Result Result::onlyTable(const QString& name) const {
    QStringList names;
    for (const Listing* listing : listings()) {
        if (listing->name == name.toLower())
            return {.sections = {{{}, {*listing}}},
                    .notice = notice,
                    .warning = warning,
                    .diagnostics = diagnostics,
                    .data = data};
        names << listing->name;
    }
    if (const auto absent = absentTables.find(name.toLower()); absent != absentTables.end())
        throw UsageError("wrong-usage", {}, absent->second, Text::tr("Expected: %1.").arg(names.join(", ")));
    if (names.isEmpty())
        throw UsageError("wrong-usage", {}, Text::tr("This command has no tables for --table to choose from."), {});
    rejectValue("--table", name, Text::literal(names.join(", ")));
}

Section sectionOf(const QString& name, Table table) {
    Section section{table.title};
    section.blocks.emplace_back(Listing{name, std::move(table)});
    return section;
}

bool isSynthetic(const Profile& profile) {
    return std::ranges::any_of(profile.ranks, [](const Rank& rank) { return rank.info.synthetic; });
}

Text profileTitle(const Profile& profile) {
    const QString name = QFileInfo(profile.path).fileName();
    return isSynthetic(profile) ? Text::tr("%1 (synthetic)").arg(name) : Text::literal(name);
}

Text partialWarning(const Diagnostics& diagnostics) {
    return isPartial(diagnostics) ? Text::tr("Some data could not be read, so totals may be too low. See the notices.")
                                  : Text();
}

Table diagnosticTable(const Diagnostics& diagnostics) {
    static const std::array<Text, 3> levels{Text::tr("Note"), Text::tr("Warning"), Text::tr("Data lost")};
    Table table{Text::tr("Notices"),
                {{"level", Text::tr("Level")},
                 {"code", Text::tr("Code")},
                 {"message", Text::tr("Message")},
                 {"file", Text::tr("File")}}};
    for (const Diagnostic& diagnostic : diagnostics)
        table.rows.push_back({levels[static_cast<std::size_t>(diagnostic.level)], diagnostic.code, diagnostic.message(),
                              diagnostic.place()});
    return table;
}

} // namespace npulens

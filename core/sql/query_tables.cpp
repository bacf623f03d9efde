#include "core/sql/query_tables.h"

#include "core/catalog/catalog.h"
#include "core/sql/listing_rows.h"
#include "core/sql/model_tables.h"

namespace npulens {
namespace {

/// An analysis that has nothing to list says why in its first paragraph.
Text firstWordsOf(const Result& result) {
    for (const Section& section : result.sections)
        for (const ResultBlock& block : section.blocks)
            if (const auto* text = std::get_if<Text>(&block); text != nullptr && !text->isEmpty())
                return *text;
    return Text::sentences(result.summary);
}

Result runForTables(AnalysisRunner run, const Analysis& analysis, Context context) {
    Result result = run(analysis, context);
    // The advice is prose for its own command, and a table only in a workbook.
    if (!result.sections.empty() && result.listings().empty()) {
        context.purpose = Purpose::Workbook;
        result = run(analysis, context);
    }
    return result;
}

} // namespace

const Analysis* analysisOfTable(const QString& name) {
    const auto found =
        std::ranges::find_if(catalog(), [&name](const Analysis& each) { return name.startsWith(each.id + '_'); });
    return found != catalog().end() ? &*found : nullptr;
}

const SqlTable& QueryTables::open(const QString& name) {
    if (const auto known = m_opened.find(name); known != m_opened.end())
        return known->second;
    const auto ofModel = std::ranges::find(modelTables(), name, &ModelTable::name);
    if (ofModel == modelTables().end())
        return m_opened.emplace(name, openOfAnalysis(*analysisOfTable(name), name)).first->second;
    SqlTable table = ofModel->open(m_in);
    if (table.rows == 0)
        m_in.note(Text::tr("The table %1 has no rows.").arg(name));
    return m_opened.emplace(name, std::move(table)).first->second;
}

std::vector<std::pair<QString, Text>> QueryTables::namesAndTitlesOf(const Analysis& analysis) {
    std::vector<std::pair<QString, Text>> tables;
    for (const Listing* listing : resultOf(analysis)->listings())
        if (!listing->table.columns.empty())
            tables.emplace_back(analysis.id + '_' + listing->name, listing->table.title);
    return tables;
}

const std::shared_ptr<const Result>& QueryTables::resultOf(const Analysis& analysis) {
    std::shared_ptr<const Result>& result = m_results[analysis.id];
    if (!result) {
        result = std::make_shared<const Result>(runForTables(m_run, analysis, m_in.context()));
        for (const Diagnostic& own : std::span(result->diagnostics).subspan(m_in.profile().diagnostics.size()))
            m_in.notes().push_back(own);
        if (!result->notice.isEmpty())
            m_in.note(Text::tr("%1: %2").arg(analysis.id).arg(result->notice));
        for (const Listing* listing : result->listings())
            m_namesFound << analysis.id + '_' + listing->name;
    }
    return result;
}

SqlTable QueryTables::openOfAnalysis(const Analysis& analysis, const QString& name) {
    const std::shared_ptr<const Result>& result = resultOf(analysis);
    const Text why = result->notice.isEmpty() ? firstWordsOf(*result) : result->notice;
    for (const Listing* listing : result->listings()) {
        if (analysis.id + '_' + listing->name != name)
            continue;
        if (listing->table.columns.empty())
            throw absentTable(name, why);
        if (listing->table.rows.empty())
            m_in.note(Text::sentences(
                {Text::tr("The table %1 has no rows.").arg(name), result->notice.isEmpty() ? why : Text()}));
        return rowsOfListing(m_in, {result, &listing->table});
    }
    if (result->listings().empty())
        throw absentTable(name, why);
    throw NoSuchTable(name);
}

} // namespace npulens

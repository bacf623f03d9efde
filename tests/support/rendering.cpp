#include "tests/support/rendering.h"

#include "core/result/advice_result.h"
#include "core/workflows/report/make_report.h"
#include "core/workflows/run_analysis.h"

#include <QJsonDocument>

namespace npulens {
namespace {

/// The test keeps it alive.
template <typename T>
std::shared_ptr<const T> borrowed(const T& object) {
    return {std::shared_ptr<const T>(), &object};
}

} // namespace

QByteArray renderedTable(const Table& table, Format format, Language language) {
    return rendered({.sections = {{{}, {Listing{"rows", table}}}}}, format, {language});
}

QJsonArray jsonRows(const Table& table) {
    return QJsonDocument::fromJson(renderedTable(table, Format::Json))["tables"]["rows"].toArray();
}

QJsonObject adviceJson(const Dataset& data, const Advice& advice) {
    return QJsonDocument::fromJson(rendered(adviceResult(borrowed(data), borrowed(advice)), Format::Json)).object();
}

QByteArray htmlReport(const Dataset& data, Language language, const SourceLocator* sources) {
    Progress progress;
    const AdviceSettings settings{loadRules()};
    return renderReport(
        makeReport(makeContext(borrowed(data), {}, settings, progress), settings, {}, sources != nullptr),
        {.language = language, .sources = sources});
}

} // namespace npulens

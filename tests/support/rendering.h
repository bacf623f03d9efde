#pragma once

#include "core/advisor/advisor.h"
#include "core/render/render.h"

#include <QJsonArray>
#include <QJsonObject>

namespace npulens {

/// A table alone, in that format.
QByteArray renderedTable(const Table& table, Format format, Language language = Language::English);
QJsonArray jsonRows(const Table& table);
QJsonObject adviceJson(const Dataset& data, const Advice& advice);
/// The page, under the built-in rules.
QByteArray htmlReport(const Dataset& data, Language language = Language::English,
                      const SourceLocator* sources = nullptr);

} // namespace npulens

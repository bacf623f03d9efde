#pragma once

#include "core/analyses/overview/overview.h"
#include "core/result/finding.h"

#include <QJsonObject>

namespace npulens {

// The keys are the same in both languages and are a promise to users' scripts: add, but never rename or remove.

QJsonObject overviewJson(const Dataset& data, const Overview& overview, Language language);
QJsonObject adviceJson(const Dataset& data, const Advice& advice, Language language);
/// `result` with the keys that every command has.
QByteArray jsonDocument(QJsonObject result, const Diagnostics& diagnostics, Language language);

} // namespace npulens

#pragma once

#include "core/advisor/remedies/capture_traits.h"

namespace npulens {

/// What a check saw on a rank that bears on its remedies.
struct RemedyHints {
    QStringList evidence; ///< The names that remedies and examples go by. If empty, those of the evidence's rows.
    QStringList traits;   ///< Of `traitNames`.
    QString optimizer;    ///< For {optimizer} in a code sample.
};

/// Chooses among the remedies of one check those that are true for one rank.
class RemedyChoice {
public:
    RemedyChoice(const Dataset& data, const Rank& rank, const AdviceSettings& settings, QString check);

    /// Whether there are remedies for the evidence of this name, and none of them can be used here.
    bool rulesOut(const QString& evidence, const QStringList& traits = {});
    /// Returns the check's own remedy, followed by the other remedies that apply. Pass false for `ownCodeFits` if the
    /// check's `code` sample does not illustrate `text`.
    std::vector<Remedy> remedies(const QString& textKey, const Text& text, const RemedyHints& hints, bool ownCodeFits);

private:
    std::optional<Validity> validityOf(const RemedyRule& rule) const;
    bool applies(const RemedyRule& rule, const QStringList& traits);
    Text sample(const QString& code, const RemedyHints& hints) const;

    const Dataset& m_data;
    const Rank& m_rank;
    const AdviceSettings& m_settings;
    QString m_id;
    const CheckInfo& m_check;
    CaptureTraits m_traits;
};

/// Drops each remedy that conflicts with an earlier remedy of any finding. A code sample without a sentence of its own
/// is joined to the remedy before it.
void settleRemedies(std::vector<Finding>& findings, const Rules& rules);

} // namespace npulens

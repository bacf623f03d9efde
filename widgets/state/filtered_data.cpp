#include "widgets/state/filtered_data.h"

#include "core/query/time_cut.h"

namespace npulens {

FilteredData::FilteredData(Jobs& jobs)
    : m_cut(jobs, JobKind::View, Text::tr("Applying the range…")),
      m_checks(jobs, JobKind::Background, Text::tr("Running the checks…")) {}

void FilteredData::follow(const OpenProfile& opened, const Filter& filter) {
    const Loaded& whole = opened.stage();
    const bool isSameCut = whole.data == m_whole && opened.settings() == m_settings && filter.time == m_scope.time;
    if (isSameCut && filter.scope() == m_scope)
        return;
    m_whole = whole.data;
    m_scope = filter.scope();
    m_settings = opened.settings();
    m_checks.drop();
    m_advice.reset();
    m_problem = {};
    if (!isSameCut) {
        m_cut.drop();
        m_data = m_whole;
    }
    if (opened.isApplyingRules()) {
        // This comes again when they have been applied.
        m_settings.reset();
        return;
    }
    if (!isSameCut && m_whole && filter.time)
        m_cut.start(
            [profile = whole.profile, time = *filter.time, settings = m_settings](Progress&) {
                return std::make_shared<const Dataset>(std::make_shared<const Profile>(cutTo(*profile, time)),
                                                       settings->rules.libraries);
            },
            [this](std::shared_ptr<const Dataset> part) {
                m_data = std::move(part);
                runChecks();
                Q_EMIT cut();
            },
            [this](const Diagnostic& reason) { Q_EMIT cutStopped(reason); });
    if (!isCutting())
        runChecks();
}

void FilteredData::runChecks() {
    if (!m_data || !m_data->profile().complete)
        return;
    m_checks.start([data = m_data, scope = m_scope,
                    settings = m_settings](Progress& progress) { return advise(*data, scope, *settings, &progress); },
                   [this](Advice advice) {
                       m_advice = std::make_shared<const Advice>(std::move(advice));
                       Q_EMIT adviceChanged();
                   },
                   [this](const Diagnostic& reason) {
                       m_problem = Text::sentences({Text::tr("The checks did not finish. Reload to run them again."),
                                                    isCancellation(reason) ? Text() : reason.message()});
                       Q_EMIT adviceChanged();
                   });
}

Text FilteredData::whyNoAdvice() const {
    return !m_problem.isEmpty()                   ? m_problem
           : m_data && m_data->profile().complete ? Text::tr("Running the checks…")
                                                  : Text::tr("Advice appears once the stacks have loaded.");
}

} // namespace npulens

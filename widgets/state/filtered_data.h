#pragma once

#include "widgets/state/open_profile.h"

namespace npulens {

/// What follows from the open profile and the filter, and all pages share: the cut to a time range, and the advice.
class FilteredData : public QObject {
    Q_OBJECT

public:
    explicit FilteredData(Jobs& jobs);

    /// Starts on what is not the same as before.
    void follow(const OpenProfile& opened, const Filter& filter);

    /// The whole profile while it is being cut. Null if nothing is open.
    const std::shared_ptr<const Dataset>& data() const { return m_data; }
    bool isCutting() const { return m_cut.isRunning(); }
    /// For the ranks, steps and time of the filter. Null until the checks have run.
    const std::shared_ptr<const Advice>& advice() const { return m_advice; }
    Text whyNoAdvice() const;
    const Text& problem() const { return m_problem; }

Q_SIGNALS:
    void cut();
    void cutStopped(const npulens::Diagnostic& reason);
    void adviceChanged();

private:
    void runChecks();

    std::shared_ptr<const Dataset> m_whole;
    Filter m_scope;
    std::shared_ptr<const AdviceSettings> m_settings;
    std::shared_ptr<const Dataset> m_data;
    std::shared_ptr<const Advice> m_advice;
    Text m_problem;
    Job<std::shared_ptr<const Dataset>> m_cut;
    Job<Advice> m_checks;
};

} // namespace npulens

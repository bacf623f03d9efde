#pragma once

#include "app/cli/profile_command.h"

namespace npulens {

/// The command of an analysis in the catalog, all from its declaration.
class AnalysisCommand : public ProfileCommand {
public:
    AnalysisCommand(Language language, const Analysis& analysis)
        : ProfileCommand(language, analysis.id, analysis.help, analysis.examples, formatsOf(analysis)),
          m_analysis(analysis) {}

    ExitStatus run() override;

protected:
    void declare(const Options& options) override;
    /// Before the result is written.
    virtual void complete(const Context& /*context*/, Result& /*result*/) {}
    /// After the result is written.
    virtual ExitStatus conclude(const Context& /*context*/) { return Done; }

private:
    void declareKernelFilter(const Options& options);

    const Analysis& m_analysis;
    Arguments m_arguments;
    Filter m_filter;
};

/// As an option that sets it in `arguments`.
void declareParameter(const Options& options, const Parameter& parameter, Arguments& arguments);

} // namespace npulens

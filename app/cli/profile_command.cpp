#include "app/cli/profile_command.h"

namespace npulens {

const AdviceSettings& ProfileCommand::settings() {
    if (!m_settings)
        m_settings = AdviceSettings{loadRules(withUserRules(m_open.rules), m_open.skippedRules), m_open.cannVersion};
    return *m_settings;
}

Context ProfileCommand::open(Reading reading, Filter filter) {
    if (m_open.path.isEmpty())
        lack("PATH");
    m_output.prepare(QStringList{m_open.path} + m_open.rules);
    const std::shared_ptr<const Dataset> data = openDataset(m_open, reading, settings(), m_language);
    printDiagnostics(data->profile().diagnostics, m_language);
    m_output.protect(data->profile().files());
    filter.ranks = m_open.load.ranks;
    filter.steps = m_open.steps;
    return makeContext(data, filter, settings(), progress());
}

} // namespace npulens

#pragma once

#include "widgets/state/open_notebook.h"

#include <QComboBox>

namespace npulens {

/// Chooses among the runs at a profile's path, which it shows by their labels.
class RunBox : public QComboBox {
public:
    /// `choose` gets what LoadOptions::run takes.
    RunBox(const char* name, const Text& spoken, OpenNotebook& notebook,
           const std::function<void(const QString&)>& choose);

    void setRuns(const Profile& profile);

private:
    void showRuns();

    OpenNotebook& m_notebook;
    std::vector<RunSummary> m_runs;
    std::size_t m_current = 0;
};

} // namespace npulens

#include "widgets/common/run_box.h"

#include "core/import/assemble/run_choice.h"
#include "widgets/state/ui_language.h"

namespace npulens {

RunBox::RunBox(const char* name, const Text& spoken, OpenNotebook& notebook,
               const std::function<void(const QString&)>& choose)
    : m_notebook(notebook) {
    named(this, name, spoken);
    setMaximumWidth(300);
    setMinimumWidth(70);
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(this, &QComboBox::activated, this,
            [this, choose](int index) { choose(runSelector(m_runs, static_cast<std::size_t>(index))); });
    connect(&notebook, &OpenNotebook::changed, this, &RunBox::showRuns);
}

void RunBox::setRuns(const Profile& profile) {
    m_runs = profile.runs;
    m_current = profile.run;
    showRuns();
}

void RunBox::showRuns() {
    clear();
    for (const RunSummary& run : m_runs) {
        addItem(m_notebook.notes()->titleOf(run));
        setItemData(count() - 1, plainTooltip(run.name), Qt::ToolTipRole);
    }
    setCurrentIndex(static_cast<int>(m_current));
}

} // namespace npulens

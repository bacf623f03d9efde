#pragma once

#include "core/runs/desk.h"
#include "widgets/state/run_folder.h"

namespace npulens {

/// Writes down which runs are open and compared, and brings the baseline back when that path is next opened.
class DeskKeeper : public QObject {
public:
    DeskKeeper(OpenProfile& opened, OpenNotebook& notebook, RunFolder& folder);

    /// For a pin that only the list knows of, such as that of an archive. It counts if there is no baseline, once for a
    /// folder.
    void offerPinned(const RunEntry& run);

private:
    void restore();
    void save();
    Desk current() const;
    QString pinnedId() const;

    OpenProfile& m_opened;
    OpenNotebook& m_notebook;
    RunFolder& m_folder;
    QString m_path; ///< Of the profile whose desk has been restored.
    Desk m_saved;
    /// The baseline that the user did not choose in this window. Only such a one gives way to another desk's.
    std::pair<QString, QString> m_restoredBaseline;
    QString m_offeredIn;
    bool m_isRestoring = false;
};

} // namespace npulens

#pragma once

#include "core/runs/run_listing.h"
#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QPushButton;

namespace npulens {

class Hint;
class PictureView;
class RunNoteEditor;
class TablePane;

/// The history of a folder's runs. It needs no open profile, and reads nothing until it is shown.
class RunsPage : public PageWidget, public HasCommand {
public:
    explicit RunsPage(Session& session);
    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override { listIfNeeded(false); }
    void showEvent(QShowEvent* event) override;

private:
    QList<QWidget*> makeFolderControls();
    QWidget* makeRunControls();
    RunReading reading() const;
    /// Lists the folder if it, its files or the way to read them have changed.
    void listIfNeeded(bool haveFilesChanged);
    void take(RunListing listing);
    void showRuns();
    void showChosen();
    std::optional<std::size_t> chosenRow() const;
    /// The row of a profile's run.
    std::optional<std::size_t> rowOf(const Profile* profile) const;
    void togglePin(const RunEntry& run);
    void exportNotes();
    void importNotes();

    QLineEdit* m_folder;
    Hint* m_hint;
    PictureView* m_trend;
    TablePane* m_table;
    Hint* m_remark;
    RunNoteEditor* m_editor;
    std::vector<QPushButton*> m_needRun;
    QPushButton* m_pin = nullptr;
    QPushButton* m_withPrevious = nullptr;
    Job<RunListing> m_list;
    RunListing m_listing;
    QString m_listedFolder;
    QString m_listedMethod; ///< Empty if the list is out of date.
    bool m_listsAgain = false;
    QString m_chosen; ///< A RunEntry::key().
    Text m_message;
};

} // namespace npulens

#pragma once

#include "core/analyses/memory/snapshot_result.h"
#include "widgets/common/page_widget.h"

class QComboBox;
class QSpinBox;

namespace npulens {

class DocumentView;
class PictureView;
class SummaryArea;
class TablePane;

/// The Memory page's content for a memory snapshot: one device at one moment.
class SnapshotView : public PageWidget {
public:
    explicit SnapshotView(Session& session);

    std::vector<Export> exports() override;
    QStringList command() const;

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillChoices();
    /// Its members are null while there is none.
    DevicePool chosenPool() const;
    Arguments chosenArguments() const;
    void showEventNumber(Moment moment);
    void showView(PoolView view);
    void showStack(std::optional<StackId> stack);
    void fitWords();

    QComboBox* m_devices;
    QComboBox* m_moments;
    QSpinBox* m_event;
    SummaryArea* m_words;
    QTabWidget* m_pictureTabs;
    QTabWidget* m_tableTabs;
    DocumentView* m_stack;
    std::vector<PictureView*> m_pictures;
    std::vector<TablePane*> m_tables;
    std::shared_ptr<const Dataset> m_data; ///< What the pools refer to.
    std::vector<DevicePool> m_pools;       ///< By item of m_devices.
    PoolView m_view;
};

} // namespace npulens

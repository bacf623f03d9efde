#pragma once

#include "core/analyses/timeline/highlights.h"
#include "core/analyses/timeline/range_tables.h"
#include "core/result/lead.h"
#include "widgets/common/page_widget.h"
#include "widgets/common/snapshot.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace npulens {

class DocumentView;
class Hint;
class IdBox;
class TimelineView;

class TimelinePage : public PageWidget, public Restorable {
public:
    explicit TimelinePage(Session& session);
    QLineEdit* searchBox() const override { return m_search; }
    std::vector<Export> exports() override;
    Restore snapshot() override;

protected:
    void showEvent(QShowEvent* event) override;
    void refresh() override;

private:
    enum class Clock { Estimated, Recorded, OnCollective };

    QList<QWidget*> makeControls();
    /// True if that changed the shifts, after which the page has been refreshed again.
    bool applyEstimatedClock();
    void useClock(Clock clock);
    Text describeClock() const;
    void measure();
    void chooseRanks(const std::set<std::int64_t>& ids);
    void fillSteps();
    void readEvents(const std::vector<std::uint32_t>& ranks);
    void highlight();
    void showHighlights(Highlights highlights);
    void showHint();
    void showPath();
    void step(bool forward);
    void align(KernelRef anchor);
    void describe();
    void selectAwaited();

    TimelineView* m_view;
    DocumentView* m_details;
    Hint* m_hint;
    IdBox* m_rankBox;
    QComboBox* m_steps;
    QLineEdit* m_laneFilter;
    QLineEdit* m_search;
    QLabel* m_count;
    QPushButton* m_clear;
    QPushButton* m_unalign;
    QPushButton* m_realign;
    std::set<std::int64_t> m_ranks;
    std::set<std::int64_t> m_filterRanks;
    std::weak_ptr<const StringPool> m_profile;
    std::optional<Spotlight> m_spotlight;
    bool m_fitsSpotlight = false; ///< Once its ranks have loaded.
    Clock m_clock = Clock::Estimated;
    Text m_alignment;    ///< On a collective.
    Text m_ranksLeftOut; ///< Of those that were typed.
    std::optional<RangeTables> m_rangeTables;
    std::optional<Pick> m_awaited;         ///< To select once the ranks have loaded.
    std::shared_ptr<const Dataset> m_data; ///< What the shown ranks belong to.
    std::vector<std::uint32_t> m_reading;
    Text m_problem;
    std::optional<bool> m_awaitedStep; ///< Its direction, while the search runs.
    Job<EventCache::Events> m_events;
    Job<Highlights> m_highlights;
    Job<Lead> m_path;
    Job<RangeTables> m_measuring;
};

} // namespace npulens

#pragma once

#include "widgets/state/session.h"

#include <QTimer>

class QLabel;
class QPushButton;
class QWidget;

namespace npulens {

/// The job that fills a widget. While the widget is out of date it is veiled, and if the job fails or is cancelled the
/// veil says so and offers to try again. A change of the session outdates it.
class ViewJob : public QObject {
public:
    /// It belongs to `view`.
    ViewJob(Session& session, QWidget* view);

    /// `work` is a Work of any type. `show` gets its result on the GUI thread, unless the session has changed.
    template <typename Function, typename Show>
    void start(Function work, Show show) {
        run([work = std::move(work), show = std::move(show)](const JobInputs& inputs) -> Delivery {
            auto result = std::make_shared<decltype(work(inputs))>(work(inputs));
            return [show, result] { show(std::move(*result)); };
        });
    }

    bool isRunning() const { return m_job.isRunning(); }
    /// Drops the work.
    void outdate();
    /// For a widget that was filled without a job.
    void markCurrent();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Delivery = std::function<void()>;

    void run(const Work<Delivery>& work);
    void veil(const Text& message, bool offersRetry);
    void placeVeil();
    bool isOfResult(const QObject* part) const;

    Session& m_session;
    QWidget* m_view;
    QWidget* m_veil;
    QWidget* m_note;
    QLabel* m_message;
    QPushButton* m_retry;
    QTimer m_grace;
    Work<Delivery> m_failedWork;
    std::weak_ptr<const Dataset> m_shownData;
    Job<Delivery> m_job;
};

} // namespace npulens

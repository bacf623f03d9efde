#pragma once

#include "core/advisor/advisor.h"
#include "core/derive/open_profile.h"

#include <QObject>
#include <QThreadPool>

namespace npulens {

/// A loading stage, with what would take the GUI thread too long to work out.
struct Loaded {
    ProfilePtr profile;
    std::shared_ptr<const Dataset> data;
    std::shared_ptr<const Advice> advice;
};

/// Runs one load at a time off the GUI thread. A load that was cancelled or replaced signals nothing more.
class BackgroundLoad : public QObject {
    Q_OBJECT

public:
    ~BackgroundLoad() override;

    /// The last stage comes with advice if `adviceScope` is given.
    void start(const QString& path, const LoadOptions& options, const AdviceSettings& settings,
               const std::optional<Filter>& adviceScope);
    void cancel();
    bool isRunning() const { return m_progress != nullptr; }
    /// From 0 to 1; negative while unknown.
    double fraction() const { return m_progress ? m_progress->fraction() : -1; }

Q_SIGNALS:
    /// Once per loading stage.
    void loaded(const npulens::Loaded& stage);
    void failed(const npulens::Diagnostic& reason);

private:
    std::shared_ptr<Progress> m_progress;

    QThreadPool m_pool;
};

} // namespace npulens

#pragma once

#include "tests/widgets/window_driver.h"

#include <QElapsedTimer>
#include <QTimer>

namespace npulens {

/// The modes of npulens-window-bench. Each gets a profile and the arguments after it, and says whether it could run.
bool benchFrames(const QString& profile, const QStringList& more);
bool benchOpening(const QString& profile, const QStringList& more);
bool benchPictures(const QString& profile, const QStringList& more);
bool benchRedraw(const QString& profile, const QStringList& more);
bool benchViews(const QString& profile, const QStringList& more);
bool benchRegroup(const QString& profile, const QStringList& more);
bool benchRuns(const QString& folder, const QStringList& more);
bool benchStalls(const QString& profile, const QStringList& more);

double secondsOn(const QElapsedTimer& clock);
/// Until the jobs that `act` starts have finished and the window has been painted.
double secondsToSettle(const WindowDriver& ui, const std::function<void()>& act);

/// The longest that the GUI thread has stayed away from its events.
class StallMeter {
public:
    StallMeter();
    void restart();
    double longestSeconds() const;

private:
    QTimer m_pulse;
    QElapsedTimer m_sinceBeat;
    double m_longest = 0;
};

} // namespace npulens

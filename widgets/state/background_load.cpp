#include "widgets/state/background_load.h"

namespace npulens {

BackgroundLoad::~BackgroundLoad() {
    cancel();
    m_pool.waitForDone();
}

void BackgroundLoad::cancel() {
    if (m_progress)
        std::exchange(m_progress, nullptr)->cancel();
}

void BackgroundLoad::start(const QString& path, const LoadOptions& options) {
    cancel();
    m_progress = std::make_shared<LoadProgress>();
    m_pool.start([this, path, options, progress = m_progress] {
        const auto deliver = [&](bool isLast, const std::function<void()>& signal) {
            QMetaObject::invokeMethod(this, [this, progress, isLast, signal] {
                if (progress != m_progress)
                    return;
                if (isLast)
                    m_progress.reset();
                signal();
            });
        };
        const auto publish = [&](const ProfilePtr& profile) {
            deliver(profile->complete, [this, profile] { Q_EMIT loaded(profile); });
        };
        const auto fail = [&](const Diagnostic& reason) { deliver(true, [this, reason] { Q_EMIT failed(reason); }); };
        try {
            publish(loadProfile(path, options, *progress, publish));
        } catch (const Cancelled&) {
            return;
        } catch (const Error& error) {
            fail(error.diagnostic());
        } catch (const std::exception& error) {
            fail({.file = path, .cause = unexpectedFailure(error)});
        }
    });
}

} // namespace npulens

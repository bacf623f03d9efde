#include "widgets/state/background_load.h"

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace npulens {

BackgroundLoad::~BackgroundLoad() {
    cancel();
    m_pool.waitForDone();
}

void BackgroundLoad::cancel() {
    if (m_progress)
        std::exchange(m_progress, nullptr)->cancel();
}

void BackgroundLoad::start(const QString& path, const LoadOptions& options, const AdviceSettings& settings,
                           const std::optional<Filter>& adviceScope) {
    cancel();
    m_progress = std::make_shared<Progress>();
    m_pool.start([this, path, options, settings, adviceScope, progress = m_progress] {
#ifdef Q_OS_LINUX
        // The readers take every core, and the window must come first. Linux applies this to the thread and its
        // helpers.
        setpriority(PRIO_PROCESS, 0, std::max(getpriority(PRIO_PROCESS, 0), 5));
#endif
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
            Loaded stage{profile, std::make_shared<const Dataset>(profile, settings.rules.libraries)};
            progress->throwIfCancelled();
            if (profile->complete && adviceScope)
                stage.advice = std::make_shared<const Advice>(advise(*stage.data, *adviceScope, settings));
            deliver(profile->complete, [this, stage] { Q_EMIT loaded(stage); });
        };
        const auto fail = [&](const Diagnostic& reason) { deliver(true, [this, reason] { Q_EMIT failed(reason); }); };
        try {
            LoadOptions named = options;
            named.kernelNames = settings.rules.kernelNames;
            publish(loadProfile(path, named, *progress, publish));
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

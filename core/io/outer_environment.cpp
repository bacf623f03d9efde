#include "core/io/outer_environment.h"

namespace npulens {

QProcessEnvironment outerEnvironment(QProcessEnvironment own) {
    // packaging/launcher keeps "=VALUE" under this prefix, or nothing for a variable that was not set.
    const QString prefix = "NPULENS_OUTER_";
    for (const QString& key : own.keys()) {
        if (!key.startsWith(prefix))
            continue;
        const QString kept = own.value(key);
        own.remove(key);
        if (kept.isEmpty())
            own.remove(key.sliced(prefix.size()));
        else
            own.insert(key.sliced(prefix.size()), kept.sliced(1));
    }
    own.remove("NPULENS_LAUNCHER");
    return own;
}

} // namespace npulens

#include "core/result/validity.h"

namespace npulens {

Text describeValidity(const std::optional<Validity>& validity) {
    if (!validity)
        return {};
    const auto& [framework, from, to, cannFrom] = *validity;
    Text subject = framework.isEmpty()   ? Text::tr("any framework")
                   : framework == "CANN" ? Text::tr("any framework on Ascend")
                                         : Text::literal(framework);
    if (!from.isEmpty() && !to.isEmpty())
        subject = Text::tr("%1 %2 to %3").arg(subject).arg(from).arg(to);
    else if (!from.isEmpty())
        subject = Text::tr("%1 %2 or later").arg(subject).arg(from);
    else if (!to.isEmpty())
        subject = Text::tr("%1 up to %2").arg(subject).arg(to);
    return cannFrom.isEmpty() ? Text::tr("Applies to %1.").arg(subject)
                              : Text::tr("Applies to %1, with CANN %2 or later.").arg(subject).arg(cannFrom);
}

} // namespace npulens

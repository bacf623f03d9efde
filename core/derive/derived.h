#pragma once

#include "core/model/profile.h"

namespace npulens {

/// What `make(profile)` gives for the whole job. It is computed once per snapshot, by the first thread that asks, and
/// a profile that was cut to a time range shares it. The value lives as long as the profile.
template <auto make>
const auto& derived(const Profile& profile) {
    using Value = decltype(make(profile));
    // Its address stands for `make`. A linker may merge constants, so it is not one.
    static char key = 0;
    const Profile& job = profile.wholeJob();
    const void* value = job.derivedData.find(&key);
    if (value == nullptr)
        value = job.derivedData.findOrMake(&key, [&job] { return std::make_shared<const Value>(make(job)); });
    return *static_cast<const Value*>(value);
}

} // namespace npulens

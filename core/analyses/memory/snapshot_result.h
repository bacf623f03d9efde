#pragma once

#include "core/analyses/analysis.h"
#include "core/analyses/memory/pool_pictures.h"
#include "core/analyses/memory/pool_tables.h"

namespace npulens {

/// It points into a profile.
struct DevicePool {
    const Rank* rank = nullptr;
    const PoolHistory* history = nullptr;
};

/// Those of the filter's ranks, by rank and device.
std::vector<DevicePool> devicePoolsOf(const Profile& profile, const Filter& filter);
/// One that ran out of memory or, if none did, the fullest. There must be one.
DevicePool mostUrgent(const std::vector<DevicePool>& pools);
/// With its rank, if the profile has several.
Text deviceTitle(const Profile& profile, DevicePool pool);
Table deviceTable(const std::vector<DevicePool>& pools);

Parameter momentParameter();
Parameter deviceParameter();
/// For a value of momentParameter(), or none. Empty if the history has no such moment.
std::optional<Moment> momentCalled(const QString& word, const PoolHistory& pool);

/// All that is shown of one device at one moment. It refers to no profile.
struct PoolView {
    std::vector<Text> words;
    std::vector<PoolPicture> pictures;
    std::vector<PoolTable> tables;
};

PoolView viewPool(const Dataset& data, DevicePool pool, Moment moment);
/// The memory analysis, on a snapshot.
Result snapshotResult(const Context& context);

} // namespace npulens

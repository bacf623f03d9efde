#pragma once

#include <QString>

#include <optional>

namespace npulens {

/// What the user says of the chip, in place of what the capture shows.
struct GivenPeak {
    QString chip;
    std::optional<double> teraflops; ///< At 16 bits.

    bool operator==(const GivenPeak&) const = default;
};

} // namespace npulens

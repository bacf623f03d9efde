#include "core/render/vendor/output_rows.h"
#include "tests/support/harness.h"

#include <QLocale>

#include <random>

namespace npulens {

TEST(VendorNumbers, AreTheShortestTextThatReadsBackTheSame) {
    const auto written = [](double value) {
        std::string text;
        vendor::appendFloat(text, value);
        return text;
    };
    EXPECT_THAT(
        (std::array{written(0), written(3), written(0.0001), written(0.00001), written(-2.5), written(0.1 + 0.2),
                    written(999'999'999.999999), written(1e16)}),
        ElementsAre("0.0", "3.0", "0.0001", "1e-05", "-2.5", "0.30000000000000004", "999999999.999999", "1e+16"));
    std::mt19937_64 random(1);
    for (int round = 0; round < 20'000; ++round) {
        const double digits = static_cast<double>(1 + (random() >> (11 + random() % 53)));
        const double value = std::max(1e-4, digits / std::pow(10, random() % 9));
        const QString shortest = QString::number(value, 'f', QLocale::FloatingPointShortest);
        ASSERT_EQ(written(value), (shortest.contains('.') ? shortest : shortest + ".0").toStdString());
    }
}

} // namespace npulens

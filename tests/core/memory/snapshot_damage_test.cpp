#include "core/analyses/memory/snapshot_result.h"
#include "core/import/snapshot/snapshot_reader.h"
#include "core/io/pickle.h"
#include "core/render/drawing/drawing.h"
#include "tests/support/harness.h"
#include "tests/support/snapshot_fixture.h"

#include <QBuffer>

#include <random>

namespace npulens {
namespace {

class Snapshots : public InFolder {
protected:
    void SetUp() override { fixture::writeSnapshots(path()); }

    static Drawing drawn(const Picture& picture) {
        return layOut(picture, {.size = {900, 300},
                                .widthOf = [](const QString& text) { return 7.0 * static_cast<double>(text.size()); }});
    }
};

} // namespace

TEST(Pickles, IntegersKeepEveryBit) {
    // pickle.dumps([-1, 255, 2**61, -2**63, 2**63], 2), without its memo.
    QByteArray bytes = QByteArray::fromHex("8002 5d28 4affffffff 4bff 8a080000000000000020 8a080000000000000080"
                                           "8a09000000000000008000 65 2e");
    QBuffer file(&bytes);
    file.open(QIODevice::ReadOnly);
    Progress progress;
    const Pickle pickle(file, "a", progress);
    std::vector<std::optional<std::int64_t>> numbers(pickle.root().items().size());
    std::ranges::transform(pickle.root().items(), numbers.begin(), &PickleValue::integer);
    EXPECT_THAT(numbers,
                ElementsAre(-1, 255, std::int64_t{1} << 61, std::numeric_limits<std::int64_t>::min(), std::nullopt));
}

TEST_F(Snapshots, AMutatedOneIsRefusedOrShownWhole) {
    std::mt19937 random(1);
    std::array<int, 2> outcomes{};
    for (int turn = 0; turn < 600; ++turn) {
        QByteArray bytes = readFile(path(QString("protocol%1.pickle").arg(2 + turn % 4)));
        for (int change = 0; change <= turn % 3; ++change) {
            const auto at = static_cast<qsizetype>(random() % bytes.size());
            if (turn % 5 == 0)
                bytes.insert(at, bytes.mid(static_cast<qsizetype>(random() % bytes.size()), 9));
            else
                bytes[at] = static_cast<char>(random());
        }
        const auto profile = std::make_shared<Profile>();
        profile->strings = std::make_shared<StringPool>();
        profile->stacks = std::make_shared<StackTree>();
        Progress progress;
        try {
            profile->ranks.emplace_back().memory = std::make_shared<const MemoryUse>(readMemorySnapshot(
                write("mutant", bytes), {*profile->strings, *profile->stacks, progress, profile->diagnostics}));
        } catch (const Error&) {
            ++outcomes[0];
            continue;
        }
        ++outcomes[1];
        const Dataset data(profile, {});
        for (const DevicePool pool : devicePoolsOf(*profile, {})) {
            ASSERT_EQ(PoolState(*pool.history, pool.history->peakAt).use.requested, pool.history->peak) << turn;
            ASSERT_EQ(PoolState(*pool.history, pool.history->end()).use.reserved, pool.history->reserved) << turn;
            for (const PoolPicture& each : viewPool(data, pool, *momentCalled({}, *pool.history)).pictures)
                drawn(*each.picture);
        }
    }
    EXPECT_THAT(outcomes, Each(testing::Gt(50)));
}

TEST_F(Snapshots, AreaIsMemoryInThePictureOfSegments) {
    const Dataset data = openProfile(path("fragmented.pickle"));
    const DevicePool pool = devicePoolsOf(data.profile(), {}).at(0);
    const auto picture = viewPool(data, pool, pool.history->end()).pictures.back().picture;
    std::array<double, 2> widths{};
    for (const Drawing::Mark& mark : drawn(*picture).marks)
        widths.at(english(describeMark(*picture, mark)).startsWith("train.py:11 step: 8.00 MiB") ? 0 : 1) +=
            mark.box.width();
    EXPECT_NEAR(widths[0] / (widths[0] + widths[1]), 0.4, 0.01);
}

} // namespace npulens

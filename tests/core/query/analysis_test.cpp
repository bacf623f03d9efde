#include "core/query/kernel_details.h"
#include "core/query/source_locator.h"
#include "tests/support/harness.h"
#include "tests/support/tagger_job.h"

namespace npulens {

using Queries = InFolder;

TEST_F(Queries, StatisticsInterpolateAsNumPyDoes) {
    fixture::Capture capture{.steps = {{}}};
    for (const Ns duration : {4000, 1000, 10'000, 2000})
        capture.steps[0].push_back({.duration = duration});
    fixture::writeText(capture, path());
    const Dataset data = openProfile(path());
    const Statistics all = statisticsOf(data, selectKernels(data, {}));
    EXPECT_THAT((std::array{all.count, all.total, all.mean, all.min, all.median, all.p99, all.max}),
                ElementsAre(4, 17'000, 4250, 1000, 3000, 9820, 10'000));
}

TEST_F(Queries, EveryPairOfKeysSplitsTheKernelsWithoutLoss) {
    fixture::writeTaggerJob(path());
    Ns planned = 0;
    for (int rank = 0; rank < fixture::taggerRanks; ++rank)
        for (const auto& step : fixture::taggerRank(rank).steps)
            for (const fixture::Kernel& kernel : step)
                planned += kernel.duration;
    const Dataset data = openProfile(path());
    for (const GroupKey outer : allGroupKeys) {
        for (const GroupKey inner : allGroupKeys) {
            const auto groups = groupKernels(data, selectKernels(data, {}), {outer, inner});
            Ns total = 0;
            for (const Group& group : groups) {
                total += group.statistics.total;
                const Filter leadsBack =
                    Filter().narrowed(data, outer, group.first()).narrowed(data, inner, group.first());
                EXPECT_EQ(selectKernels(data, leadsBack), group.kernels);
            }
            EXPECT_EQ(total, planned);
            EXPECT_TRUE(std::ranges::is_sorted(groups, std::greater(), [](auto& g) { return g.statistics.total; }));
        }
    }
}

TEST_F(Queries, FiltersCombine) {
    fixture::writeTaggerJob(path());
    const Dataset data = openProfile(path());
    const auto count = [&](const Filter& filter) { return selectKernels(data, filter).size(); };
    EXPECT_EQ(count({.ranks = {1, 2}, .steps = {6}}), 2 * 18);
    EXPECT_EQ(count({.ranks = {1}, .steps = {6}, .cores = {"AI_CPU"}}), 5);
    EXPECT_EQ(count({.ranks = {1}, .steps = {6}, .text = "indexput double"}), 1);
    EXPECT_EQ(count({.ranks = {1}, .steps = {6}, .text = "train.py:16"}), 2);
    EXPECT_EQ(count({.cores = {"NO_SUCH_CORE"}}), 0);
}

TEST_F(Queries, PipeRatiosAreWeightedByDuration) {
    fixture::writeText({.steps = {{{.duration = 1000, .busyRatio = 1},
                                   {.duration = 3000, .busyRatio = 0.2},
                                   {.duration = 9000, .core = "AI_CPU"}}}},
                       path());
    const Dataset data = openProfile(path());
    const auto ratios = pipeRatios(data, selectKernels(data, {}));
    ASSERT_EQ(ratios.size(), 1);
    EXPECT_NEAR(ratios[0].mean, 0.4, 1e-6);
}

TEST_F(Queries, OnlyListedLibrariesFoldAway) {
    const LibraryList libraries = loadRules().libraries;
    for (const char* frame :
         {"/env/lib/python3.9/site-packages/torch/nn/modules/linear.py(1): f", "torch_npu/utils/_step.py(1): f",
          "/usr/lib/python3.11/threading.py(1): run", "<built-in function linear>", "contextlib.py(1): inner",
          R"(C:\env\Lib\site-packages\torch\a.py(1): f)"})
        EXPECT_TRUE(libraries.contains(Frame::parse(frame))) << frame;
    for (const char* frame : {"/env/lib/python3.9/site-packages/transformers/models/llama.py(1): forward",
                              "/env/lib/python3.9/site-packages/torchvision/a.py(1): f", "main.py(354): train",
                              "/home/me/torch/train.py(1): <module>"})
        EXPECT_FALSE(libraries.contains(Frame::parse(frame))) << frame;
}

TEST_F(Queries, SourcesAreFoundByTheEndOfTheirPathAndOnlyIfPython) {
    write("code/models/net.py", "one\ntwo\nthree\n");
    write("code/net.py", "wrong\nwrong\n");
    write("code/secret.txt", "one\n");
    Profile profile;
    profile.path = path("profile/file");
    const SourceLocator sources(profile, {path("code")});
    const auto excerpt = sources.excerpt({"/server/job/models/net.py", 2}, 1);
    ASSERT_TRUE(excerpt);
    EXPECT_THAT(excerpt->lines, ElementsAre("one", "two", "three"));
    EXPECT_EQ(sources.excerpt({"/server/job/models/net.py", 4}).value().state, SourceExcerpt::State::Changed);
    EXPECT_FALSE(sources.excerpt({path("code/secret.txt"), 1}));
}

} // namespace npulens

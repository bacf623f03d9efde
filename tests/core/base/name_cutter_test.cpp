#include "core/base/name_cutter.h"
#include "tests/support/harness.h"

namespace npulens {

TEST(NameCutter, KeepsEachPlaceWhereNeighboursDiffer) {
    QStringList names;
    for (const char* tile : {"128x64", "128x256"})
        for (const char* layout : {"tn", "nn"})
            names << QString(
                         "sm90_xmma_gemm_bf16bf16_bf16f32_f32_tilesize%1x32_warpgroupsize2x1x1_%2_execute_segment_k_"
                         "off_kernel__5x_cublas")
                         .arg(tile, layout);
    for (qsizetype length = 16; length < 130; ++length) {
        QStringList brief = cutApart(names, length);
        for (const QString& name : brief) {
            EXPECT_LE(name.size(), length);
            EXPECT_TRUE(name.startsWith("sm90")) << name.toStdString();
        }
        EXPECT_EQ(brief.removeDuplicates(), 0) << length;
    }
    EXPECT_THAT(cutApart(names, 40)[3], testing::AllOf(mentions("256"), mentions("nn")));
}

TEST(NameCutter, DropsNamespacesUnlessTheyAreTheDifference) {
    EXPECT_THAT(cutApart({"void at::native::reduce<c10::Half>", "aten::add"}, 20),
                ElementsAre("reduce<Half>", "aten::add"));
    EXPECT_THAT(cutApart({"void flash::forward_kernel<1>", "void cudnn::forward_kernel<1>"}, 20),
                ElementsAre(mentions("flash"), mentions("cudnn")));
}

TEST(NameCutter, TellsANameFromOneThatItBegins) {
    const QString stem(120, 'a');
    QStringList brief = cutApart({stem + "_x", stem + "_x_grad", stem + "_y"}, 24);
    EXPECT_EQ(brief.removeDuplicates(), 0);
}

TEST(NameCutter, NeverSplitsACharacter) {
    const QString faces = QString("😀").repeated(30);
    for (qsizetype length = 1; length < 62; ++length)
        for (const QString& name : cutApart({faces + "😁x", faces + "😂x"}, length))
            EXPECT_TRUE(name.isValidUtf16() && name.size() <= length) << length;
}

} // namespace npulens

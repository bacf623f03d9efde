#include "tests/support/harness.h"

namespace npulens {

using RanksAlike = InFolder;

TEST_F(RanksAlike, ShareTheColumnsThatAreEqualAndKeepTheOthers) {
    const std::array<QByteArray, 3> secondTypes{"Add", "Add", "Mul"};
    for (int rank = 0; rank < 3; ++rank) {
        const QString folder = QString("rank%1_ascend_pt/").arg(rank);
        write(folder + QString("profiler_info_%1.json").arg(rank), "{\"rank_id\": " + QByteArray::number(rank) + '}');
        write(folder + "profiler_metadata.json",
              R"({"parallel_group_info": {"all": {"group_name": "dp", "global_ranks": [0, 1, 2]}}})");
        write(folder + "ASCEND_PROFILER_OUTPUT/kernel_details.csv",
              "Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us)\n1,a,Relu,AI_CORE,100,5\n1,b," +
                  secondTypes[rank] + ",AI_CORE,200," + QByteArray::number(7 + rank) + '\n');
    }
    const Dataset data = openProfile(path());
    EXPECT_THAT(textsOf(data, &KernelTable::type), ElementsAre("Relu", "Add", "Relu", "Add", "Relu", "Mul"));
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(5000, 7000, 5000, 8000, 5000, 9000));
    const std::vector<Rank>& ranks = data.profile().ranks;
    EXPECT_TRUE(ranks[0].kernels.type.isSharedWith(ranks[1].kernels.type));
    EXPECT_TRUE(ranks[0].kernels.name.isSharedWith(ranks[2].kernels.name));
    EXPECT_TRUE(ranks[0].info.layout.groups.at(0).members.isSharedWith(ranks[2].info.layout.groups.at(0).members));
}

} // namespace npulens

#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

namespace npulens {

using RealMemory = WithSharedData;

/// The text export of the same job names this block "cann::trans_TransData_24", and its kernel runs in backward.
TEST_F(RealMemory, ADatabasesEngineBlocksAreKnownAsInText) {
    const QJsonObject tables = cliTables({"memory", shared("profiles/torch-db-l1")});
    EXPECT_FALSE(rowWith(tables["alive"].toArray(), {{"op", "cann::trans_TransData_24"}}).isEmpty());
    const QJsonObject optimizer = rowWith(tables["by_phase"].toArray(), {{"rank", 0}, {"phase", "optimizer"}});
    // One tensor for each of AlexNet's 16 parameters.
    EXPECT_EQ(optimizer["count"].toInteger(), 16);
}

} // namespace npulens

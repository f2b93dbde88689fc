#include "core/sweep/machine/nccl_settings.h"
#include "tests/support/scratch.h"

namespace ringside {

using NcclSettings = ScratchTest;
using testing::Pair;

TEST_F(NcclSettings, TheEnvironmentComesFirstAndThenEachFile) {
    setenv("NCCL_TUNER_PLUGIN", "example", 1);
    const Variables settings = ncclSettings(
        {write("user.conf", "#NCCL_ALGO=Tree\nNCCL_TUNER_PLUGIN=other\nNCCL_MAX_CTAS=4\r\nNCCL_TOKEN=secret\n"),
         pathOf("absent.conf"), write("system.conf", "NCCL_MAX_CTAS=8\nNCCL_PROTO =LL\nNCCL_GRAPH_MIXING_SUPPORT=0")});
    unsetenv("NCCL_TUNER_PLUGIN");
    EXPECT_THAT(settings, ElementsAre(Pair("NCCL_GRAPH_MIXING_SUPPORT", "0"), Pair("NCCL_MAX_CTAS", "4"),
                                      Pair("NCCL_TUNER_PLUGIN", "example")));
}

} // namespace ringside

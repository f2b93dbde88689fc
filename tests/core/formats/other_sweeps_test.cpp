#include "tests/support/scratch.h"

namespace ringside {
namespace {

using OtherSweeps = ScratchTest;

const std::string osuAllGather =
    "# OSU MPI Allgather Latency Test v7.1\n# Datatype: MPI_CHAR.\n# Size  Avg Latency(us)\n16  3.25\n";

} // namespace

TEST_F(OtherSweeps, OsuCollectivesAreReadAndItsOtherTablesPassedOver) {
    const std::string log = "# OSU MPI Bandwidth Test v7.1\n# Size  Bandwidth (MB/s)\n8  900.00\n"
                            "# OSU MPI-CUDA Allreduce Latency Test v7.1\n# Datatype: MPI_FLOAT.\n"
                            "# Size  Avg Latency(us)  Min Latency(us)  Max Latency(us)  Iterations  Validation\n"
                            "4000  2.00  1.00  3.00  1000  Pass\n8000  4.00  1.00  5.00  1000  Fail\n4 nodes done\n"
                            "# OSU MPI Non-blocking Allreduce Latency Test v7.1\n# Size  Overall(us)\n8  7.00\n";
    EXPECT_EQ(rowsOf(log, "collective ranks dtype variant strategy bytes time_us busbw_gbs status"),
              "all_reduce,,float32,MPI-CUDA,MPI,4000,2,,ok;all_reduce,,float32,MPI-CUDA,MPI,8000,4,,wrong");
    EXPECT_EQ(rowsOf(log, "busbw_gbs", {"ranks=4"}), "3;3");
    EXPECT_THAT(problemsOf(log), AllOf(HasSubstr("passed over 2 tables"), HasSubstr("--set ranks=N")));
}

TEST_F(OtherSweeps, AnOsuShareBecomesTheWholeBufferOnceRanksAreKnown) {
    EXPECT_THAT(problemsOf(osuAllGather), HasSubstr("one rank's share"));
    EXPECT_EQ(rowsOf(osuAllGather, "dtype bytes", {"ranks=4"}), "int8,64");
    EXPECT_EQ(rowsOf(osuAllGather + "32  4.50", "time_us"), "3.25;4.5");
    EXPECT_THAT(problemsOf(osuAllGather + "32  45"), HasSubstr("cut short"));
}

TEST_F(OtherSweeps, AiconfiguratorCountsElementsAndMilliseconds) {
    const std::string table =
        "framework,version,device,op_name,kernel_source,nccl_dtype,num_gpus,message_size,latency\r\n"
        "TRTLLM,2.27.3,Invented GPU,alltoall,NCCL,half,4,4096,0.0061\r\n"
        "TRTLLM,2.27.3,Invented GPU,all_reduce,NCCL,int8,2,4096,0\r\n"
        "TRTLLM,2.27.3,Invented GPU,all_reduce,NCCL,odd,2,4096,1\r\n";
    EXPECT_EQ(rowsOf(table, "device collective ranks strategy bytes time_us status version"),
              "Invented GPU,all_to_all,4,NCCL,8192,6.1,ok,2.27.3;Invented GPU,all_reduce,2,NCCL,4096,,skipped,2.27.3");
    EXPECT_THAT(problemsOf(table), HasSubstr("no type whose size is known"));
}

TEST_F(OtherSweeps, VllmCommunicatorsAreTheSameAsJsonAndAsPrinted) {
    const std::string columns = "ranks dtype strategy tokens hidden bytes time_us";
    const std::string json =
        R"({"world_size": 4, "dtype": "torch.bfloat16", "hidden_size": 8192, "sequence_lengths": [128],)"
        R"( "results": {"128": {"timings": {"ca_1stage": 0.020, "pynccl": 0.031}}}})";
    const std::string both = "4,bfloat16,ca_1stage,128,8192,2097152,20;4,bfloat16,pynccl,128,8192,2097152,31";
    EXPECT_EQ(rowsOf(json, columns), both);
    EXPECT_EQ(rowsOf(json, "time_us", {"time_unit=us"}), "0.02;0.031");

    const std::string printed =
        "Device Communicator Benchmark Results\nWorld Size: 4, Data Type: torch.bfloat16, Hidden Size: 8192\n"
        "Tensor Shape  Tensor Size  ca_1stage  pynccl  symm  Best (Speedup vs PyNccl)\n-----\n"
        "(128, 8192)   2.00 MB   0.020   0.031   N/A   ca_1stage (1.55x)\n(256, 8192)   4.00 MB   0.040   0.0";
    EXPECT_EQ(rowsOf(printed, columns), both + ";4,bfloat16,symm,128,8192,2097152,");
    EXPECT_THAT(problemsOf(printed), AllOf(HasSubstr("false ties"), HasSubstr(":6: ")));
}

TEST_F(OtherSweeps, SglangsVerdictIsOnlyRepeatabilityAndItsRanksAreTheRealOnes) {
    write("log", "Using world_size: 8\nHidden dimension: 64\nTensor dtype: bfloat16\nWARNING: Only 2 GPUs available, "
                 "using 2 instead\n"
                 "Batch size    4:\n    All-Reduce:     0.010ms, Deterministic: False, Max variance: 2.000000\n"
                 "    RS+All-Gather:  0.030ms, Deterministic: True, Max variance: 0.000000\n"
                 "    Custom AR:       0.020ms, Deterministic: True, Max variance: 0.000000, Overhead: +100.0%\n");
    EXPECT_EQ(cells(view({.view = "determinism"}).table,
                    "ranks bytes strategy time_us overhead_pct repeatable batch_invariant max_abs_diff"),
              "2,512,Custom AR,20,100,true,,;2,512,NCCL,10,0,false,,;2,512,RS_AG,30,200,true,,");
    EXPECT_THAT(problemText(open()), AllOf(HasSubstr("checksum"), HasSubstr("same code as its RS+AG")));
}

TEST_F(OtherSweeps, ProgressLinesRescueACrashedTensorRtRunWhereverTheyStand) {
    const std::string log =
        std::string(300'000, '.') +
        "\n"
        "[1,0]<stdout>:num_tokens: 8, hidden_size: 4096, strategy: NCCL, fusion: NONE, time (us): 12.5\n"
        "num_tokens: 8, hidden_size: 4096, strategy: ONESHOT, fusion: NONE, op: gemm_allreduce, time (us): 30\n"
        "num_tokens: 8, hidden_size: 4096, strategy: TWOSH";
    EXPECT_EQ(rowsOf(log, "ranks strategy variant tokens hidden bytes time_us"),
              ",NCCL,,8,4096,,12.5;,ONESHOT,gemm_allreduce,8,4096,,30");
    EXPECT_THAT(problemsOf(log), HasSubstr(":4: "));
}

} // namespace ringside

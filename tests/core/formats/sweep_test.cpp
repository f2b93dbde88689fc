#include "tests/support/scratch.h"

#include <filesystem>

namespace ringside {

using SweepReaders = ScratchTest;

TEST_F(SweepReaders, TrtllmRowsGetBandwidthsAndTheDeviceInTheName) {
    for (const auto& [name, device] :
         {std::pair{"benchmark.tp4.sm90.csv", "sm90"}, {"benchmark.tp4.host.csv", "CPU"}, {"renamed.txt", ""}}) {
        write(name, std::string(sweepHeader) + "4,bfloat16,65536,8,4096,ONESHOT,NONE,8\n");
        EXPECT_EQ(cells(open(name).datasets.at(0)->table, "device collective ranks tokens hidden algbw_gbs busbw_gbs"),
                  device + std::string(",all_reduce,4,8,4096,8.192,12.288"));
    }
}

TEST_F(SweepReaders, TrtllmZeroMeansSkipped) {
    EXPECT_EQ(rowsOf("world_size,dtype,fusion,num_tokens,hidden_size,size_bytes,strategy,time_us\n8,half,NONE,1,128,"
                     "256,TWOSHOT,0.0\n",
                     "dtype status time_us busbw_gbs"),
              "float16,skipped,,");
}

TEST_F(SweepReaders, TrtllmMillisecondsAreAnAssumptionThatCanBeCorrected) {
    const std::string content =
        "world_size,num_tokens,hidden_size,strategy,fusion_op,time_ms\n2,1,4096,NCCL,NONE,0.03\n";
    EXPECT_EQ(rowsOf(content, "time_us bytes"), "30,");
    EXPECT_THAT(problemsOf(content), HasSubstr("time_unit=us"));
    EXPECT_EQ(rowsOf(content, "time_us", {"time_unit=us"}), "0.03");
}

TEST_F(SweepReaders, TrtllmGemmRowsAreAVariant) {
    EXPECT_EQ(rowsOf("world_size,dtype,shape,strategy,op,time "
                     "(us)\n2,float32,8x16,NCCL,allreduce,1\n2,float32,8x16,NCCL,gemm_allreduce,9\n",
                     "variant tokens bytes"),
              ",8,512;gemm_allreduce,8,512");
}

TEST_F(SweepReaders, AStoredVersion1RunOpensWhole) {
    const Source source = openPaths({sourcePath("tests/fixtures/run-v1")}).front();
    ASSERT_EQ(source.datasets.size(), 1);
    EXPECT_EQ(cells(source.datasets[0]->table,
                    "device ranks dtype strategy tokens hidden bytes time_us spread_us status reason"),
              "CPU,3,bfloat16,MPI,1,64,128,3,2,ok,;CPU,3,bfloat16,RS_AG,1,64,128,,,wrong,rank 1: element 0 is 2, not 3;"
              "CPU,3,bfloat16,MPI,2,64,256,,,failed,the ranks gave no "
              "answer;CPU,3,bfloat16,RS_AG,2,64,256,,,skipped,out of memory");
    EXPECT_THAT(source.datasets[0]->facts,
                testing::Contains(std::pair<std::string, std::string>("mpi", "Invented MPI 1.0")));
    EXPECT_THAT(problemText(source), HasSubstr("3 ranks shared 2 cores"));
}

TEST_F(SweepReaders, TheOptionalFieldsOfVersion1OpenWhole) {
    const Source source = openPaths({sourcePath("tests/fixtures/run-v1-fused")}).front();
    ASSERT_EQ(source.datasets.size(), 1);
    EXPECT_EQ(cells(source.datasets[0]->table, "collective variant time_us stable chosen conversion trials repeatable "
                                               "rank_consistent batch_invariant max_abs_diff"),
              "all_reduce,eager,20,false,,emulated,10,true,true,false,0.25;"
              "all_reduce,eager,10,true,ONESHOT,emulated,10,true,true,true,0;all_gather,eager,9,true,,,,,,,");
    EXPECT_EQ(problemText(source), "");
}

TEST_F(SweepReaders, ARunsFilesGiveEachPointOnceHoweverTheyAreNamed) {
    const std::string run = sourcePath("tests/fixtures/run-v1");
    const Datasets datasets =
        datasetsOf(openPaths({run + "/benchmark.tp3.host.csv", run + "/points.jsonl", run + "/run.json", run}));
    ASSERT_EQ(datasets.size(), 1);
    EXPECT_EQ(datasets[0]->table.rowCount(), 4);
}

TEST_F(SweepReaders, ATornLastPointIsIgnored) {
    std::filesystem::copy(sourcePath("tests/fixtures/run-v1"), pathOf("run"));
    const std::string points = contentOf(pathOf("run/points.jsonl"));
    write("run/points.jsonl", points.substr(0, points.size() - 20));
    const Source source = open("run");
    EXPECT_EQ(source.datasets.at(0)->table.rowCount(), 3);
    EXPECT_THAT(problemText(source), AllOf(HasSubstr("3 of 4 planned points"), Not(HasSubstr("left out"))));
}

TEST_F(SweepReaders, ANewerRunIsRefusedWithBothVersions) {
    EXPECT_THAT(problemsOf(R"({"format": "ringside-run", "format_version": 7})"),
                HasSubstr("format version 7, and this Ringside reads up to version 1"));
}

TEST_F(SweepReaders, ABrokenManifestIsBlamedAndThePointsStillOpen) {
    std::filesystem::copy(sourcePath("tests/fixtures/run-v1"), pathOf("run"));
    write("run/run.json", R"({"format": "ringside-run", "form)");
    const Source source = open("run");
    EXPECT_THAT(problemText(source),
                AllOf(HasSubstr("run.json: error: not valid JSON"), Not(HasSubstr("points.jsonl: error"))));
    ASSERT_EQ(source.datasets.size(), 1);
    EXPECT_EQ(source.datasets[0]->table.rowCount(), 4);
}

TEST_F(SweepReaders, ATableThatNamesItsCollectivesHasTheirBusBandwidth) {
    for (const std::string column : {"collective", "op"}) {
        EXPECT_EQ(rowsOf("world_size," + column + ",strategy,size,time_us\n2,AllGather,A,2000,1\n2,,A,2000,1\n",
                         "collective variant busbw_gbs"),
                  "all_gather,,1;all_reduce,,2");
    }
}

TEST_F(SweepReaders, AShortRowOfAStrategyTableIsNoProse) {
    EXPECT_THAT(problemsOf("size,NCCL (us),oneshot (us),twoshot (us)\n1024,5,4,3\n2048,6\n4096,7,6,5\n"),
                HasSubstr("2 cells under a header of 4"));
}

TEST_F(SweepReaders, AMappedTableTakesNoDigitForAUnitAndSaysThatItsUnitIsFixed) {
    write("a.csv", "strategy,size_0,time_us\nA,1024,5\n");
    const Overrides facts{parseKindOverride("sweep"), parseMappingOverride("bytes=size_0"),
                          parseOverride("time_unit=ms")};
    const Source source = openSources(sourcesAt({pathOf("a.csv")}), facts).at(0);
    EXPECT_EQ(cells(source.datasets.at(0)->table, "bytes time_us"), "1024,5");
    EXPECT_THAT(problemText(source), HasSubstr("time_unit is not set"));
}

} // namespace ringside

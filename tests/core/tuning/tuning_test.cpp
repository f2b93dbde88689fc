#include "core/sweep/plan/tuning_rules.h"
#include "core/tuning/tuning_file.h"
#include "core/views/sweep/tuning/steady_path.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

class Tuning : public ScratchTest {
protected:
    /// Each strategy's times at 1, 2, 4… tokens of 512 bytes.
    void sweep(const std::map<std::string, std::vector<double>>& times, const std::string& extraRows = {}) const {
        std::string text = sweepHeader;
        for (const auto& [strategy, line] : times) {
            for (std::size_t at = 0; at < line.size(); ++at) {
                text += fmt::format("8,float32,{},{},128,{},NONE,{}\n", 512 << at, 1 << at, strategy, line[at]);
            }
        }
        write("benchmark.tp8.sm100.csv", text + extraRows);
    }

    TuningFile tune(const char* format, decltype(ViewSpec::options) options = {}) const {
        options["format"] = format;
        return tuningFileOf(open().datasets, {.options = options});
    }
};

} // namespace

TEST(SteadyPath, TakesTheFewestSwitchesAndThenTheLeastRegret) {
    EXPECT_THAT(steadiestPath({{{"A", 0}}, {{"A", 1}, {"B", 0}}, {}, {{"A", 0}}}), ElementsAre("A", "A", "", "A"));
    EXPECT_THAT(steadiestPath({{{"A", 0}}, {{"A", 1}, {"B", 0}}, {{"B", 0}}}), ElementsAre("A", "B", "B"));
    EXPECT_THAT(steadiestPath({{{"A", 0}}, {{"B", 0}}, {{"A", 0}}}), ElementsAre("A", "B", "A"));
}

TEST_F(Tuning, NoiseMakesNoIslandAndTheRegretIsReported) {
    sweep({{"ONESHOT", {50, 101, 50, 400}}, {"NCCL", {100, 100, 100, 100}}, {"AUTO", {1, 1, 1, 1}}});
    const TuningFile file = tune("json");
    const TuningRules rules = loadTuningRules(write("table.json", file.text));
    ASSERT_EQ(rules.size(), 2);
    for (const auto& [bytes, strategy] : {std::pair{0U, "ONESHOT"},
                                          {1024U, "ONESHOT"},
                                          {2048U, "ONESHOT"},
                                          {2049U, "NCCL"},
                                          {4'000'000'000U, "NCCL"}}) {
        EXPECT_EQ(strategyByRule(rules, 8, "NONE", bytes), strategy) << bytes;
    }
    EXPECT_EQ(strategyByRule(rules, 4, "NONE", 512), "");
    // Behind the best by 0, 1, 0 and 0 %; against NCCL, -50, +1, -50 and 0 %.
    EXPECT_THAT(file.notes.front().text, AllOf(HasSubstr("1\u00a0% at worst"), HasSubstr("25\u00a0% less time")));
}

TEST_F(Tuning, NcclsConfigHasOnlyPinnedRowsInItsOwnSpelling) {
    sweep({{"NCCL_TREE_LL", {5, 5, 50}},
           {"NCCL_NVLS_TREE_SIMPLE", {9, 9, 9}},
           {"NCCL", {1, 1, 1}},
           {"NCCL_SYMMETRIC", {1, 1, 1}}});
    EXPECT_THAT(tune("nccl-tuner").text, HasSubstr("nRanks\nallreduce,0,1024,tree,ll,0,-1,8\n"
                                                   "allreduce,1025,18446744073709551615,nvls_tree,simple,0,-1,8\n#"));
}

TEST_F(Tuning, NcclsConfigKeepsOtherCollectivesOffOneChannelAndNamesThePluginsThatWork) {
    sweep({{"NCCL_TREE_LL128", {5}}});
    const TuningFile file = tune("nccl-tuner");
    for (const std::string collective : {"allreduce", "allgather", "reducescatter", "broadcast", "reduce"}) {
        EXPECT_THAT(file.text, HasSubstr("\n" + collective + ",131072,18446744073709551615,ring,simple,0,-1,-1\n"));
    }
    EXPECT_THAT(join(textsOf(file.notes), " "),
                AllOf(HasSubstr("2.30.3 or later"), HasSubstr("Use it only over NVLink")));
}

TEST_F(Tuning, TensorRtsTableHasNoTwoShotBelowATokenForEachRank) {
    sweep({{"TWOSHOT", {1, 1, 1, 1}}, {"ONESHOT", {2, 2, 9, 9}}, {"NCCL", {5, 5, 5, 5}}});
    EXPECT_THAT(tune("trtllm").text, HasSubstr("{4, 4, 0, 5, 0,"));
    EXPECT_THAT(tune("json").text, Not(HasSubstr("ONESHOT")));
}

TEST_F(Tuning, TensorRtsTableTakesANameThatIsLookedUp) {
    sweep({{"NCCL", {1}}});
    for (const auto& [architecture, name] :
         {std::pair{"80", "SM90 ="}, {"89", "SM90 ="}, {"103", "SM100 ="}, {"120", "SM100 ="}}) {
        EXPECT_THAT(tune("trtllm", {{"sm", architecture}}).text, HasSubstr(name));
    }
}

TEST_F(Tuning, AWinnerThatTheFormatCannotNameIsRefusedUnlessItOnlyTies) {
    sweep({{"RS_AG", {99.5, 50}}, {"NCCL", {100, 100}}, {"NCCL_STAR_LL", {500, 500}}});
    EXPECT_THAT(errorOf([&] { tune("trtllm"); }), HasSubstr("RS_AG wins at 1 point"));
    EXPECT_THAT(errorOf([&] { tune("nccl-tuner"); }), HasSubstr("NCCL_STAR_LL wins at 2 points"));
}

TEST_F(Tuning, DataTypesAreNotMixed) {
    sweep({{"NCCL", {100}}}, "8,float16,256,1,128,NCCL,NONE,3\n");
    EXPECT_THAT(errorOf([&] { tune("trtllm"); }), HasSubstr("--where dtype="));
}

TEST_F(Tuning, TensorRtsTableSaysWhatItLacks) {
    sweep({{"ONESHOT", {1, 1}}}, "8,float32,1536,3,128,ONESHOT,NONE,3\n");
    const TuningFile file = tune("trtllm");
    EXPECT_THAT(file.text, HasSubstr("AllReduceBestStrategyTableSM100"));
    EXPECT_THAT(join(textsOf(file.notes), " "),
                AllOf(HasSubstr("no place for 1 point"), HasSubstr("1,258 of the table's 1,260 cells"),
                      HasSubstr("ranks 2, ranks 4"), HasSubstr("tokens 4/8/")));
}

TEST_F(Tuning, CanBeHeldToStrategiesThatPassedTheDeterminismTest) {
    sweep({{"NCCL", {1}}, {"TWOSHOT", {2}}});
    EXPECT_THAT(errorOf([&] { tune("json", {{"deterministic", "true"}}); }), HasSubstr("--trials"));
    write("benchmark.tp8.sm100.csv",
          "world_size,size,num_tokens,hidden_size,strategy,time (us),repeatable,batch_invariant\n"
          "8,512,1,128,NCCL,1,true,true\n8,1024,2,128,NCCL,1,true,false\n"
          "8,512,1,128,TWOSHOT,2,true,true\n8,1024,2,128,TWOSHOT,2,true,true\n");
    EXPECT_THAT(tune("json", {{"deterministic", "true"}}).text, AllOf(HasSubstr("TWOSHOT"), Not(HasSubstr("NCCL"))));
}

TEST_F(Tuning, ADeterministicTableDoesNotSwitchBetweenOrdersOfAddition) {
    write("benchmark.tp8.sm100.csv",
          "world_size,size,num_tokens,hidden_size,strategy,time (us),repeatable,batch_invariant\n"
          "8,512,1,128,ONESHOT,1,true,true\n8,1024,2,128,ONESHOT,9,true,true\n"
          "8,512,1,128,RING,2,true,true\n8,1024,2,128,RING,2,true,true\n");
    EXPECT_THAT(tune("json").text, HasSubstr("RING"));
    EXPECT_THAT(tune("json", {{"deterministic", "true"}}).text, Not(HasSubstr("RING")));
}

TEST_F(Tuning, ADamagedTableNamesItsFileAndRule) {
    const std::string path = write("t.json", R"({"format": "ringside-tuning", "format_version": 1,
        "rules": [{"ranks": 2, "fusion": "NONE", "min_bytes": -1, "max_bytes": null, "strategy": "MPI"}]})");
    EXPECT_THAT(errorOf([&] { loadTuningRules(path); }), HasSubstr("t.json: min_bytes is not a whole number"));
}

TEST_F(Tuning, TheFirstFormatStillOpensAndANewerOneIsRefused) {
    const TuningRules rules = loadTuningRules(sourcePath("tests/fixtures/tuning-v1.json"));
    EXPECT_EQ(strategyByRule(rules, 2, "NONE", 4096), "ONESHOT");
    EXPECT_EQ(strategyByRule(rules, 2, "NONE", 4097), "TWOSHOT");
    const std::string newer = write("t.json", R"({"format": "ringside-tuning", "format_version": 2})");
    EXPECT_THAT(errorOf([&] { loadTuningRules(newer); }), AllOf(HasSubstr("version 2"), HasSubstr("version 1")));
}

} // namespace ringside

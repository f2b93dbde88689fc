#include "cli/sweep_command_line.h"
#include "core/sweep/plan/plan_file.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

class PlanFile : public ScratchTest {
protected:
    Plan load(const std::string& fields) const {
        return loadPlan(
            write("plan.json", R"({"format": "ringside-plan", "format_version": 1, "plan": {)" + fields + "}}"));
    }
};

} // namespace

TEST_F(PlanFile, Version1OpensWholeAndSurvivesSaving) {
    const std::string command =
        "ringside sweep -o out --preset quick --backend cuda --hostfile '/etc/some hosts' --gpus 3,2,1,0 --ranks 2,4 "
        "--tokens 1..4 --hidden 4096 --dtype float16 --strategies NCCL,TWOSHOT --fusions NONE,RESIDUAL_RMS_NORM "
        "--collectives all_reduce,all_gather --trials 3 --launches 2 --budget 0.5 --timeout 30 "
        "--env NCCL_PROTO=LL,Simple --env 'NCCL_PROTO=^LL128' --eager";
    const Plan plan = loadPlan(sourcePath("tests/fixtures/plan-v1.json"));
    EXPECT_EQ(sweepCommandLine(plan, "out"), command);
    savePlan(plan, pathOf("again.json"));
    EXPECT_EQ(sweepCommandLine(loadPlan(pathOf("again.json")), "out"), command);
    EXPECT_EQ(sweepCommandLine(loadPlan(sourcePath("tests/fixtures/run-v1")), "out"),
              "ringside sweep -o out --backend host --ranks 3 --tokens 1,2 --hidden 64 --strategies MPI,RS_AG");
}

TEST_F(PlanFile, OneWrittenByHandNeedsOnlyWhatDiffers) {
    const Plan plan = load(
        R"("tokens": "1..4", "hidden": 8, "preset": "determinism", "hostfile": "hosts", "env": {"NCCL_NTHREADS": [64, 128]})");
    EXPECT_THAT(plan.tokens, ElementsAre(1, 2, 4));
    EXPECT_THAT(plan.hidden, ElementsAre(8));
    EXPECT_EQ(plan.trials, 10);
    EXPECT_EQ(plan.hostfile, pathOf("hosts"));
    EXPECT_EQ(combinationsOf(plan.variables).size(), 2);
}

TEST_F(PlanFile, ABadOneNamesFileAndField) {
    for (const auto& [fields, cause] : {std::pair{R"("tokens": [0])", "tokens: '0'"},
                                        {R"("tokens": [])", "tokens: "},
                                        {R"("token": [1])", "a plan has no field 'token'"},
                                        {R"("trials": -1)", "trials: "},
                                        {R"("eager": "no")", "eager: "},
                                        {R"("backend": "rocm")", "backend: "},
                                        {R"("gpus": [-1])", "gpus: "},
                                        {R"("env": {"LD_PRELOAD": "x.so"})", "env: 'LD_PRELOAD'"},
                                        {R"("tokens": [1)", "not a Ringside plan"}}) {
        EXPECT_THAT(errorOf([this, text = fields] { load(text); }), HasSubstr(std::string("plan.json: ") + cause));
    }
    EXPECT_THAT(errorOf([this] { loadPlan(write("new.json", R"({"format": "ringside-plan", "format_version": 2})")); }),
                HasSubstr("format version 2, and this Ringside reads up to version 1"));
}

TEST(VariableAxes, OnlyNumbersAreSplitAtCommas) {
    VariableAxes axes;
    for (const char* setting : {"NCCL_MIN_NCHANNELS=2,4", "NCCL_PROTO=LL,Simple", "NCCL_MIN_NCHANNELS=4"}) {
        addVariable(axes, setting);
    }
    EXPECT_THAT(settingsOf(axes), ElementsAre("NCCL_MIN_NCHANNELS=2", "NCCL_MIN_NCHANNELS=4", "NCCL_PROTO=LL,Simple"));
    for (const char* bad : {"NCCL_ALGO", "NCCL_ALGO=", "HF_TOKEN=x", "NCCL_A B=1", "NCCL_ALGO=a\nb"}) {
        EXPECT_THAT(errorOf([&] { addVariable(axes, bad); }), HasSubstr("env: ")) << bad;
    }
}

} // namespace ringside

#include "core/sweep/messages.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

const Machine host{.backend = "host", .cores = 2, .strategies = {"MPI", "RS_AG"}};

Machine cudaWith(std::size_t gpus) {
    return {.backend = "cuda", .gpus = Names(gpus, "GPU"), .strategies = {"NCCL", "RS_AG"}};
}

} // namespace

TEST(Plan, CountsAreListsAndDoublings) {
    EXPECT_THAT(parseCounts("tokens", "96, 3..13,6"), ElementsAre(3, 6, 12, 96));
    EXPECT_EQ(formatCounts({1, 2, 4, 8}), "1..8");
    for (const char* bad : {"", "0", "0..4", "8..2", "1.5", "x", "1,,2", "1e30"}) {
        EXPECT_THAT(errorOf([bad] { parseCounts("tokens", bad); }), HasSubstr("tokens: ")) << bad;
    }
}

TEST(Plan, AutoTakesCudaFromTwoGpus) {
    EXPECT_EQ(chooseMachine("auto", host, cudaWith(2)).backend, "cuda");
    EXPECT_EQ(chooseMachine("auto", host, cudaWith(1)).backend, "host");
    EXPECT_EQ(chooseMachine("host", host, cudaWith(8)).backend, "host");
    EXPECT_THAT(errorOf([] { chooseMachine("cuda", host, cudaWith(1)); }), HasSubstr("needs two GPUs, and finds 1"));
}

TEST(Plan, DefaultsSuitTheMachine) {
    EXPECT_THAT(resolvePlan({}, cudaWith(6)).ranks, ElementsAre(2, 4));
    const Plan plan = resolvePlan({.strategies = {"rs_ag", "RS_AG"}, .dtypes = {"fp16"}}, host);
    EXPECT_THAT(plan.ranks, ElementsAre(2));
    EXPECT_THAT(plan.strategies, ElementsAre("RS_AG"));
    EXPECT_THAT(plan.dtypes, ElementsAre("float16"));
}

TEST(Plan, ABadOneNamesItsField) {
    EXPECT_THAT(errorOf([] { resolvePlan({.ranks = {1}}, host); }), HasSubstr("ranks: "));
    EXPECT_THAT(errorOf([] { resolvePlan({.ranks = {4}}, cudaWith(2)); }), HasSubstr("ranks: 4 ranks need a GPU each"));
    EXPECT_THAT(errorOf([] { resolvePlan({.strategies = {"NCCL"}}, host); }),
                HasSubstr("strategies: 'NCCL' is not one of MPI, RS_AG"));
    EXPECT_THAT(errorOf([] { resolvePlan({.dtypes = {"int4"}}, host); }), HasSubstr("dtype: "));
    EXPECT_THAT(errorOf([] { resolvePlan({.timeoutSeconds = 0}, host); }), HasSubstr("timeout: "));
}

TEST(Messages, EventsAreToldFromOtherOutput) {
    Point point;
    point.samplesUs = {1.5};
    const std::string line = encodeEvent(point);
    EXPECT_THAT(std::get<Point>(decodeEvent("[1,0]<stdout>:" + line).value_or(Ready())).samplesUs, ElementsAre(1.5));
    EXPECT_FALSE(decodeEvent("NCCL INFO something"));
    EXPECT_FALSE(decodeEvent(line.substr(0, 30)));
}

} // namespace ringside

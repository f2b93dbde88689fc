#include "cli/wording.h"
#include "core/sweep/machine/ready_report.h"
#include "core/sweep/machine/topology.h"
#include "core/sweep/plan/estimate.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

/// Two GPUs.
Machine workstation(const std::string& host, bool peerAccess, const std::string& nccl) {
    return {.backend = "cuda",
            .processor = "Invented",
            .cores = 8,
            .gpus = {host + "0", host + "1"},
            .strategies = {"NCCL", "TWOSHOT", "NCCL_SYMMETRIC", "NCCL_RING_LL"},
            .defaultStrategies = {"NCCL", "TWOSHOT", "NCCL_SYMMETRIC"},
            .soleStrategies = {"NCCL_SYMMETRIC", "NCCL_RING_LL"},
            .versions = {{"nccl", nccl}},
            .gpuStates = {{"a", 89, 4096, 1024, {}, {false, peerAccess}, {"", ""}},
                          {"b", 86, 4096, -1, {}, {peerAccess, false}, {"", ""}, 1}}};
}

std::string obstacles(const Machine& machine) {
    Names all;
    for (const StrategyReadiness& readiness : strategyReadiness(machine)) {
        EXPECT_EQ(consoleText(readiness.advice).empty(), readiness.obstacle.empty());
        all.push_back(readiness.obstacle.empty() ? "ready" : readiness.obstacle);
    }
    return join(all, "; ");
}

} // namespace

TEST(Readiness, EachStrategySaysWhyItCannotRun) {
    EXPECT_EQ(obstacles(workstation("A", true, "2.27.3")), "ready; ready; ready; ready");
    EXPECT_EQ(obstacles(workstation("A", false, "2.21.5")),
              "ready; ready; it needs NCCL 2.27, and this is 2.21.5; ready");
    EXPECT_EQ(obstacles(workstation("A", false, "2.27.3")), "ready; ready; GPU 0 has no peer access to GPU 1; ready");
    Machine withoutNccl = workstation("A", true, "");
    withoutNccl.obstacle = "NCCL was not found";
    EXPECT_THAT(join(readyReport({{}, withoutNccl}, consoleText), "\n"),
                AllOf(HasSubstr("Cannot run      NCCL was not found"), HasSubstr("install libnccl2"),
                      HasSubstr("4 KiB, use unknown")));
    EXPECT_THAT(readyReportJson({{}, withoutNccl}, consoleText), HasSubstr(R"("free_bytes": null)"));
}

TEST(Readiness, ChosenGpusMustExistAndDiffer) {
    const Machines machines{{.backend = "host"}, workstation("A", true, "2.27.3")};
    EXPECT_EQ(machineFor(machines, "auto", {1, 0}).architecture, "sm86");
    for (const Counts& bad : {Counts{0, 2}, Counts{1, 1}, Counts{1}}) {
        EXPECT_THAT(errorOf([&] { machineFor(machines, "auto", bad); }), HasSubstr("gpus: "));
    }
    EXPECT_THAT(errorOf([&] { machineFor(machines, "host", {0, 1}); }), HasSubstr("gpus: "));
}

TEST(Readiness, OnlyTheLinksBetweenTheChosenGpusCount) {
    Machine machine = workstation("A", true, "2.27.3");
    machine.gpus = {"A0", "A1", "A2"};
    machine.gpuStates = {
        {.peerAccess = {false, false, true}, .links = {"", "host bridge", "NVLink"}, .number = 0},
        {.peerAccess = {false, false, false}, .links = {"host bridge", "", "host bridge"}, .number = 1},
        {.peerAccess = {true, false, false}, .links = {"NVLink", "host bridge", ""}, .number = 2}};
    EXPECT_EQ(peerObstacle(withGpus(machine, {2, 0}), 2), "");
    EXPECT_EQ(peerObstacle(withGpus(machine, {2, 0, 1}), 3), "GPU 2 has no peer access to GPU 1");
    EXPECT_EQ(interconnectOf(withGpus(machine, {2, 0, 1}), 2), "NVLink");
    EXPECT_EQ(interconnectOf(machine, 3), "NVLink + PCIe");
    EXPECT_EQ(claimedPeerAccess(machine, 3), "some");
}

TEST(Readiness, NothingIsReadyBeforeItsTrial) {
    Machine machine = workstation("A", true, "2.27.3");
    EXPECT_THAT(join(readyReport({{}, machine}, consoleText), "\n"),
                AllOf(HasSubstr("Not tried yet   NCCL"), Not(HasSubstr("Ready"))));
    machine.trial = {.ranks = 2, .kernelFault = "a crash"};
    EXPECT_EQ(obstacles(machine), "ready; in the trial, our kernels failed on 2 ranks: a crash; ready; ready");
}

TEST(Readiness, RanksFillOneHostAfterAnother) {
    std::vector<Machine> hosts;
    for (const auto& [name, nccl] : {std::pair{"A", "2.27.3"}, {"B", "2.28.9"}}) {
        hosts.push_back(workstation(name, true, nccl));
        hosts.back().hosts = {name};
        hosts.back().ranksPerHost = 64;
    }
    const Machine all = withGpus(joinHosts(hosts), {});
    EXPECT_EQ(deviceOf(all, 3), "A0 + A1 + B0");
    EXPECT_EQ(all.versions.at("nccl"), "2.27.3 / 2.28.9");
    EXPECT_THAT(resolvePlan({}, all).ranks, ElementsAre(4));
    EXPECT_EQ(variantOf({}, all, 2), "");
    EXPECT_EQ(variantOf({}, all, 3), "2 hosts");
    EXPECT_EQ(deviceOf(withGpus(joinHosts(hosts), {1}), 2), "A1 + B1");
}

TEST(Estimate, MemoryIsThatOfTheLargestShapeAndTimeGrowsWithThePlan) {
    Machine machine = workstation("A", true, "2.27.3");
    machine.gpuStates[1].freeBytes = 2048;
    Plan plan = resolvePlan({.tokens = {1, 4}, .hidden = {64}, .fusions = {"NONE", "RESIDUAL_RMS_NORM"}}, machine);
    EXPECT_THAT(describeNeeds(plan, machine), AllOf(HasSubstr("Needs 2.5 KiB"), HasSubstr("Only 1 KiB is free")));
    const double once = expectedSeconds(plan);
    plan.launches = 3;
    EXPECT_DOUBLE_EQ(expectedSeconds(plan), 3 * once);
}

} // namespace ringside

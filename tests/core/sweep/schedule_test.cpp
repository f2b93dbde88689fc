#include "core/sweep/plan/schedule.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

const Machine machine{.soleStrategies = {"NCCL_SYMMETRIC", "NCCL_RING_LL"}};

Plan planOf(const Names& strategies, const Counts& tokens) {
    return {.ranks = {2}, .tokens = tokens, .hidden = {8}, .strategies = strategies};
}

/// "survey 2: A B;A": the rank count, and the strategies at each shape of the next job.
std::string next(Schedule& schedule) {
    const std::optional<Job> job = schedule.nextJob();
    if (!job) {
        return "done";
    }
    std::string text =
        fmt::format("{}{} from {}:", job->purpose == Purpose::Survey ? "survey " : "", job->ranks, job->firstShape);
    for (std::size_t at = 0; at < job->wanted.size(); ++at) {
        text += " " + join(job->strategiesAt(job->firstShape + at), "+");
    }
    return text;
}

bool report(Schedule& schedule, std::uint64_t tokens, const char* strategy, const char* status = "ok") {
    const Shape shape{"bfloat16", tokens, 8};
    return schedule.accept({2, shape, strategy, status});
}

std::string describe(const std::vector<Point>& points) {
    Names texts;
    for (const Point& point : points) {
        texts.push_back(fmt::format("{} {} {}", point.shape.tokens, point.strategy, point.status));
    }
    return join(texts, "; ");
}

} // namespace

TEST(Schedule, EachNcclConfigurationGetsASurveyAndThenProcessesOfItsOwn) {
    Plan plan = planOf({"NCCL", "NCCL_RING_LL", "ONESHOT"}, {1, 2});
    plan.ranks = {2, 4};
    Schedule schedule(plan, machine);
    EXPECT_EQ(next(schedule), "2 from 0: NCCL+ONESHOT NCCL+ONESHOT");
    EXPECT_EQ(describe(schedule.failStart("no driver")),
              "1 NCCL failed; 2 NCCL failed; 1 ONESHOT failed; 2 ONESHOT failed");

    EXPECT_EQ(next(schedule), "survey 2 from 0: NCCL_RING_LL NCCL_RING_LL");
    EXPECT_TRUE(report(schedule, 1, "NCCL_RING_LL", "skipped"));
    EXPECT_FALSE(schedule.isJobDone());
    schedule.noteFinished();
    EXPECT_TRUE(schedule.isJobDone());
    EXPECT_EQ(next(schedule), "2 from 1: NCCL_RING_LL");
    EXPECT_TRUE(report(schedule, 2, "NCCL_RING_LL"));
    EXPECT_FALSE(report(schedule, 2, "NCCL_RING_LL"));
    EXPECT_EQ(next(schedule), "4 from 0: NCCL+ONESHOT NCCL+ONESHOT");
}

TEST(Schedule, OnGpusASurveyAddsNcclsRouteAndItsFailureCostsNoPoint) {
    Schedule schedule(planOf({"NCCL", "RING"}, {1, 2}), {.backend = "cuda"});
    EXPECT_EQ(next(schedule), "survey 2 from 0: NCCL+RING NCCL+RING");
    schedule.noteSurveyed({0, "NCCL", {"host memory", "RING", "LL", 2}});
    EXPECT_EQ(describe(schedule.failJob("crash")), "");
    EXPECT_EQ(next(schedule), "2 from 0: NCCL+RING NCCL+RING");
    EXPECT_EQ(schedule.placed({2, {"bfloat16", 1, 8}, "NCCL", "ok"}).route.protocol, "LL");
    EXPECT_EQ(schedule.placed({2, {"bfloat16", 2, 8}, "NCCL", "ok"}).route.protocol, "");
}

TEST(Schedule, AFailedTrialRulesOutWhatDependsOnItFromItsRankCountUp) {
    Plan plan = planOf({"MPI", "RING", "AUTO"}, {1});
    plan.ranks = {2, 4};
    Schedule schedule(plan, {.trial = {.ranks = 4, .libraryFault = "a hang"}});
    EXPECT_EQ(next(schedule), "2 from 0: MPI+RING+AUTO");
    schedule.failStart("none");
    EXPECT_EQ(next(schedule), "4 from 0: RING");
    const std::vector<Point> ruledOut = schedule.takeRuledOut();
    EXPECT_EQ(describe(ruledOut), "1 MPI failed; 1 AUTO failed");
    EXPECT_FALSE(wasAttempted(ruledOut.at(0)));
}

TEST(Schedule, AFailureCostsThePointThatWasRunning) {
    Schedule schedule(planOf({"A", "B", "C"}, {1, 2}), machine);
    next(schedule);
    schedule.noteProgress({0, "B"});
    EXPECT_EQ(describe(schedule.failJob("crash")), "1 B failed");
    EXPECT_EQ(next(schedule), "2 from 0: A+C A+B+C");
    schedule.noteProgress({0, ""});
    EXPECT_EQ(describe(schedule.failJob("crash while allocating")), "1 A failed");
    EXPECT_EQ(next(schedule), "2 from 0: C A+B+C");
}

TEST(Schedule, AFailedSurveyGoesOnAtTheNextShape) {
    Schedule schedule(planOf({"NCCL_SYMMETRIC"}, {1, 2, 3}), machine);
    next(schedule);
    schedule.noteProgress({1, ""});
    EXPECT_EQ(describe(schedule.failJob("crash")), "2 NCCL_SYMMETRIC failed");
    EXPECT_EQ(next(schedule), "survey 2 from 2: NCCL_SYMMETRIC");
    schedule.noteFinished();
    EXPECT_EQ(next(schedule), "2 from 0: NCCL_SYMMETRIC  NCCL_SYMMETRIC");
}

TEST(Schedule, OnlyAStrategyThatKeepsFailingIsGivenUp) {
    Schedule schedule(planOf({"A", "B"}, {1, 2, 3, 4, 5, 6, 7}), machine);
    std::vector<Point> settled;
    for (std::size_t shape = 0; shape < 6; ++shape) {
        next(schedule);
        schedule.noteProgress({shape, "B"});
        if (shape == 2) {
            report(schedule, 3, "B");
        } else {
            settled = schedule.failJob("crash");
        }
        report(schedule, shape + 1, "A");
    }
    EXPECT_EQ(describe(settled), "6 B failed; 7 B skipped");
    EXPECT_EQ(settled.back().reason, "given up after 3 failures in a row: crash");
    EXPECT_EQ(next(schedule), "2 from 6: A");
    report(schedule, 7, "A");
    EXPECT_EQ(next(schedule), "done");
}

TEST(Schedule, OnlyTheLibraryTakesTheOtherCollectives) {
    Plan plan = planOf({"NCCL", "RS_AG"}, {1});
    plan.collectives = {"all_reduce", "all_gather"};
    plan.fusions = {"NONE", "RESIDUAL_RMS_NORM"};
    Schedule schedule(plan, machine);
    EXPECT_EQ(next(schedule), "2 from 0: NCCL+RS_AG NCCL+RS_AG NCCL");
    EXPECT_EQ(plan.pointCount(), 5);
}

TEST(Schedule, AJobFitsInOneArgument) {
    Plan plan = planOf({"A", "B", "C", "D", "E", "F"}, Counts(1000, 1));
    plan.hidden = Counts(100, 8);
    EXPECT_LT(encodeJob(Schedule(plan, machine).nextJob().value_or(Job())).size(), 100'000);
}

} // namespace ringside

#include "core/views/subject_cache.h"
#include "tests/support/scratch.h"

#include <set>

namespace ringside {
namespace {

class CommLogViews : public ScratchTest {
protected:
    void log(const std::string& rows, const std::string& name = "log.csv") const {
        write(name,
              "comm_type,comm_group,comm_group_size,msg_size,_elapsed_time\nbroadcast,tp,2,8,700\nepoch_end,,,0,900\n" +
                  rows);
    }
};

} // namespace

TEST_F(CommLogViews, BoxesHoldTrainingCallsWithTheirStatistics) {
    log("all_reduce,tp,2,8,1\nall_reduce,tp,2,8,2\nall_reduce,tp,None,8,3\nall_reduce,tp,2,8,4\nall_reduce,tp,2,8,"
        "90\nall_reduce,dp,4,8,7\n");
    const ViewResult boxes = view({.view = "boxplot"});
    EXPECT_EQ(cells(boxes.table,
                    "group count min_us whisker_low_us q1_us median_us q3_us whisker_high_us max_us mean_us outliers"),
              "dp,1,7000,7000,7000,7000,7000,7000,7000,7000,0;tp,5,1000,1000,2000,3000,4000,4000,90000,20000,1");
    EXPECT_EQ(cells(boxes.part(Part::Outliers), "box time_us"), "1,90000");
    EXPECT_EQ(cells(view({.view = "boxplot", .where = {Filter::parse("stage=init")}}).table, "op"), "broadcast");
}

TEST_F(CommLogViews, BoxesNeverPoolGroupSizesOrFiles) {
    log("all_reduce,tp,2,8,1\nall_reduce,tp,4,8,2\n");
    log("all_reduce,tp,2,8,5\n", "other.csv");
    EXPECT_EQ(cells(view({.view = "boxplot"}).table, "ranks median_us"), "2,1000;4,2000;2,5000");
}

TEST_F(CommLogViews, ACacheFollowsFiltersSettingsAndNewData) {
    SubjectCache cache;
    const auto boxesOf = [&cache](const Datasets& datasets, ViewSpec spec) {
        spec.view = "boxplot";
        return cells(analyseSlice(datasets, spec, &cache).result.table, "count median_us");
    };
    log("all_reduce,tp,2,8,1\nall_reduce,tp,2,8,2\nepoch_end,,,0,9\nall_reduce,tp,2,8,6\nepoch_end,,,0,9\n");
    const Datasets datasets = open().datasets;
    EXPECT_EQ(boxesOf(datasets, {.where = {Filter::parse("time_us>1000")}}), "2,4000");
    EXPECT_EQ(boxesOf(datasets, {}), "3,2000");
    EXPECT_EQ(boxesOf(datasets, {.by = {"iteration"}}), "2,1500;1,6000");
    EXPECT_EQ(makeSubject(datasets, {}, {}, &cache).memo, makeSubject(datasets, {}, {}, &cache).memo);
    log("all_reduce,tp,2,8,7\n");
    EXPECT_EQ(boxesOf(open().datasets, {.by = {"iteration"}}), "1,7000");
}

TEST_F(CommLogViews, ViewsThatShareACacheGiveWhatTheyGiveWithoutOne) {
    std::string text = "After initializing ZeRO optimizer\n";
    for (int call = 1; call <= 60; ++call) {
        for (int rank = 0; rank < 3; ++rank) {
            text +=
                fmt::format("[Rank {}] comm op: {} | time (ms): {} | msg size: {}.0 KB | algbw (Gbps): 1\n", rank,
                            call % 3 == 0 ? "broadcast" : "all_reduce", 1 + (call * 7 + rank * 5) % 11, 1 + call % 2);
        }
        text += call % 20 == 0 ? "[Rank 0] time (ms) | fwd: 90 | bwd: 90 | step: 9\n" : "";
    }
    write("job.log", text);
    const Datasets datasets = open().datasets;
    SubjectCache cache;
    std::set<std::string> results;
    for (const char* condition : {"time_us>4000", "rank>0", "time_us>0", "op=broadcast"}) {
        for (const char* name : {"breakdown", "stragglers", "iterations", "boxplot"}) {
            const ViewSpec spec{.view = name, .where = {Filter::parse(condition)}};
            const Table alone = analyseSlice(datasets, spec).result.table;
            const std::string columns = join(alone.names(), " ");
            EXPECT_EQ(cells(analyseSlice(datasets, spec, &cache).result.table, columns), cells(alone, columns));
            results.insert(cells(alone, columns));
        }
    }
    EXPECT_EQ(results.size(), 16);
}

TEST_F(CommLogViews, AFigureOpensOnTrainingEvenIfSetUpHasMoreCalls) {
    write("log.csv", "comm_type,msg_size,_elapsed_time\nbroadcast,8,1\nbroadcast,8,1\nepoch_end,0,9\nall_reduce,8,1\n");
    EXPECT_EQ(cells(analyseSlice(open().datasets, {.view = "boxplot"}).result.table, "op"), "all_reduce");
}

TEST_F(CommLogViews, OnlyLeadingSlowIterationsAreWarmUp) {
    log("all_reduce,tp,2,8,80\nepoch_end,,,0,100\nall_reduce,tp,2,8,2\nreduce,tp,2,8,3\nepoch_end,,,0,10\nepoch_end,,,"
        "0,10\nall_reduce,tp,2,8,25\nepoch_end,,,0,50\nepoch_end,,,0,10\n");
    const ViewResult iterations = view({.view = "iterations"});
    EXPECT_EQ(cells(iterations.table, "iteration time_us comm_us warmup"),
              "1,100000,80000,true;2,10000,5000,false;3,10000,,false;4,50000,25000,false;5,10000,,false");
    EXPECT_THAT(iterations.finding, AllOf(HasSubstr("20 ms on average"), HasSubstr("50\u00a0% of it")));
    EXPECT_EQ(cells(view({.view = "iterations", .where = {Filter::parse("iteration=4")}}).table, "iteration warmup"),
              "4,false");
}

TEST_F(CommLogViews, IterationsSayWhatLiesOutsideThem) {
    log("all_reduce,tp,2,8,1\nepoch_end,,,0,10\nall_reduce,tp,2,8,3\n");
    EXPECT_THAT(textsOf(view({.view = "iterations"}).notes),
                testing::Contains("75\u00a0% of the time in calls is left out: 1 call outside every iteration."));
    log("all_reduce,tp,2,8,1\nepoch_end,,,0,10\n");
    EXPECT_THAT(textsOf(view({.view = "iterations"}).notes), Not(testing::Contains(HasSubstr("outside"))));
}

TEST_F(CommLogViews, RunningTotalsAreWarnedOfOnTheFigure) {
    std::string lines;
    for (int at = 1; at <= 20; ++at) {
        lines += fmt::format("comm op: reduce | time (ms): {} | msg size: 1.0 KB |\n", at);
    }
    write("job.log", lines);
    EXPECT_THAT(join(textsOf(analyseSlice(open().datasets, {.view = "boxplot"}).result.notes), " "),
                HasSubstr("running totals"));
}

} // namespace ringside

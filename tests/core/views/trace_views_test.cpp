#include "cli/wording.h"
#include "core/formats/overrides.h"
#include "core/views/analysis_chart.h"
#include "core/views/moments.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"

#include <bitset>

namespace ringside {

namespace {

class TraceViews : public ScratchTest {
protected:
    /// Rank 1 computes until 100, and rank 0 only until 40. Both end an all-reduce at 110, and a copy at 130.
    void writeLateJob(const std::string& folder = "job", double lateUs = 100) const {
        const double endUs = lateUs + 10;
        write(folder + "/0.json", InventedTrace(0, 2)
                                      .step(5, 0, 300)
                                      .kernel("gemm", 0, 40)
                                      .allReduce(30, endUs - 30)
                                      .copy(endUs + 15, 5)
                                      .json());
        write(folder + "/1.json", InventedTrace(1, 2, 7000)
                                      .step(5, 0, 300)
                                      .kernel("gemm", 0, lateUs)
                                      .allReduce(lateUs, 10)
                                      .copy(endUs + 15, 5)
                                      .json());
    }

    Chart timelineWith(ViewSpec spec = {}) const {
        spec.view = "timeline";
        return chartOf(analyseSlice(open().datasets, spec), {}, consoleSentence);
    }
};

constexpr const char* overlapParts =
    "span_us compute_us exposed_comm_us exposed_wait_us exposed_transfer_us exposed_memory_us idle_us comm_us";

} // namespace

TEST_F(TraceViews, OverlapSplitsAStepAndNamesItsLargestCost) {
    writeLateJob();
    const ViewResult result = view({.view = "overlap"});
    EXPECT_EQ(cells(result.table, std::string("rank step ") + overlapParts + " overlap_pct"),
              "0,5,130,40,70,60,10,5,15,80,12.5;1,5,130,100,10,0,10,5,15,10,0");
    EXPECT_THAT(result.finding,
                AllOf(HasSubstr("largest cost beside it is exposed waiting"), HasSubstr("gain at most 10 µs")));
    // A filter that is meant for the calls must not turn compute into idle time.
    EXPECT_EQ(
        cells(view({.view = "overlap", .shared = {Filter::parse("op=all_reduce"), Filter::parse("rank=1")}}).table,
              "compute_us"),
        "100");
}

TEST_F(TraceViews, TheExamplesLateRankIsNamed) {
    const Datasets job = openPaths({sourcePath("resources/examples/invented-traces")}).front().datasets;
    EXPECT_THAT(tabulate(job, {.view = "overlap"}).finding,
                HasSubstr("for rank 2, which comes last in 12 of 12 calls"));
}

TEST(TraceProperties, ThePartsAreThoseOfEachMicrosecondAndAddUpToTheSpan) {
    expectAlways([] {
        constexpr int length = 60;
        InventedTrace trace(0, 1);
        std::array<std::bitset<std::size_t{2} * length>, 3> busy;
        for (int event = anyFrom(1, 12); event > 0; --event) {
            const int begin = anyFrom(0, length);
            const int duration = anyFrom(1, length / 3);
            const auto kind = anyFrom<std::size_t>(0, 3);
            if (kind == 1) {
                trace.allReduce(begin, duration);
            } else {
                trace.kernel(kind == 0 ? "gemm" : "Memcpy", begin, duration, event);
            }
            for (int us = begin; us < begin + duration; ++us) {
                busy.at(kind).set(static_cast<std::size_t>(us));
            }
        }
        const Table table =
            tabulate(datasetsOf(openSources({sourceOfText("a", trace.json())})), {.view = "overlap"}).table;
        const auto of = [&table](const char* column) { return static_cast<std::size_t>(table[column].number(0)); };
        RC_ASSERT(of("compute_us") == busy[0].count());
        RC_ASSERT(of("comm_us") == busy[1].count());
        RC_ASSERT(of("exposed_comm_us") == (busy[1] & ~busy[0]).count());
        RC_ASSERT(of("exposed_memory_us") == (busy[2] & ~busy[1] & ~busy[0]).count());
        RC_ASSERT(of("compute_us") + of("exposed_comm_us") + of("exposed_memory_us") + of("idle_us") == of("span_us"));
    });
}

TEST_F(TraceViews, OffsetsOfClocksAreFoundAgainAndWaitAndTransferAddUp) {
    expectAlways([this] {
        constexpr int ranks = 3;
        const std::array<double, ranks> offsets{0, anyFrom(-900'000, 900'000) / 3.0, 1e3 * anyFrom(0, 2'000'000)};
        for (int rank = 0; rank < ranks; ++rank) {
            InventedTrace trace(rank, ranks, 1e12 + offsets.at(rank));
            for (int end = 1000; end <= 5000; end += 1000) {
                const int duration = anyFrom(50, 800);
                trace.kernel("gemm", end - 900, anyFrom(1, 900)).allReduce(end - duration, duration + anyFrom(0, 4));
            }
            write(fmt::format("{}.json", rank), trace.json());
        }
        const Table events = view({.view = "timeline"}).table;
        for (Row row = 0; row < events.rowCount(); ++row) {
            RC_ASSERT(std::abs(events["shift_us"].number(row) +
                               offsets.at(static_cast<std::size_t>(events["rank"].number(row)))) < 5);
        }
        const Table parts = view({.view = "overlap"}).table;
        for (Row row = 0; row < ranks; ++row) {
            RC_ASSERT(std::abs(parts["exposed_wait_us"].number(row) + parts["exposed_transfer_us"].number(row) -
                               parts["exposed_comm_us"].number(row)) < 1e-6);
        }
    });
}

TEST_F(TraceViews, CallsOfOtherSizesOrTimesAreNotPaired) {
    write("0.json", InventedTrace(0, 8)
                        .allReduce(0, 100)
                        .allReduce(1000, 100)
                        .allReduce(2000, 100)
                        .allReduce(3000, 100)
                        .allReduce(4000, 100, 1)
                        .json());
    write("1.json", InventedTrace(1, 8)
                        .allReduce(50, 50)
                        .allReduce(1050, 50)
                        .allReduce(2050, 50)
                        .allReduce(3700, 50)
                        .allReduce(4050, 50, 2)
                        .json());
    const ViewResult result = view({.view = "stragglers"});
    EXPECT_EQ(cells(result.table, "calls wait_us"), "3,150;3,0");
    EXPECT_THAT(join(textsOf(result.notes), " "),
                AllOf(HasSubstr("2 calls whose sizes differ"),
                      HasSubstr("2 calls that the ranks did not run at the same time"),
                      HasSubstr("Only 2 of the job's 8 ranks")));
    EXPECT_EQ(cells(view({.view = "overlap"}).table, "exposed_comm_us exposed_wait_us exposed_transfer_us"),
              "500,,;250,,");
}

TEST_F(TraceViews, ACutTraceStillPairsItsWholeSteps) {
    const auto twoSteps = [](int rank) {
        return InventedTrace(rank, 2)
            .step(1, 0, 99)
            .step(2, 100, 99)
            .allReduce(10 * rank, 50 - 10 * rank)
            .allReduce(100, 50)
            .json();
    };
    write("0.json", twoSteps(0));
    write("1.json", twoSteps(1).substr(0, twoSteps(1).rfind("ncclDev")));
    EXPECT_THAT(problemText(open()), HasSubstr("cut short"));
    EXPECT_EQ(cells(view({.view = "overlap"}).table, "step rank exposed_wait_us"), "1,0,10;1,1,0;2,0,");
}

TEST_F(TraceViews, ATraceWithoutCommunicationOrStepsSaysWhatItLacks) {
    write("a.json", InventedTrace(0, 4).kernel("gemm", 0, 10).kernel("gemm", 30, 10).json());
    const ViewResult result = view({.view = "overlap"});
    EXPECT_EQ(cells(result.table, "step compute_us idle_us overlap_pct"), ",20,20,");
    EXPECT_THAT(result.finding, HasSubstr("Nothing communicates"));
    EXPECT_THAT(join(textsOf(result.notes), " "),
                AllOf(HasSubstr("marks no steps"), HasSubstr("Only 1 of the job's 4 ranks")));
    EXPECT_THAT(errorOf([this] { view({.view = "boxplot"}); }), HasSubstr("has no communication"));
    EXPECT_FALSE(applies(viewNamed("breakdown"), open().datasets));
}

TEST_F(TraceViews, TheTimelineLinksACallAcrossRanksAndMarksTheLateOne) {
    writeLateJob();
    EXPECT_EQ(cells(view({.view = "timeline", .where = {Filter::parse("class=comm")}}).table,
                    "rank step begin_us duration_us shift_us"),
              "0,5,30,80,0;1,5,100,10,-7000");
    const Chart chart = timelineWith();
    EXPECT_THAT(chart.panels.at(0).y.cellNames, ElementsAre("rank 1 (\u22127 ms)", "rank 0", "steps"));
    const std::vector<Twin> twins = chart.twinsOf(1);
    ASSERT_EQ(twins.size(), 2);
    EXPECT_EQ(twins[0].remark + "," + twins[1].remark, ",late");
    EXPECT_EQ(twins[1].area.corner.x, 100);
    EXPECT_THAT(chart.describe(1), testing::Contains("Comes last\trank 1"));
    EXPECT_THAT(timelineWith({.options = {{"streams", "0"}}}).panels.at(0).y.cellNames,
                ElementsAre("rank 1 (\u22127 ms)", "stream 20", "stream 9", "rank 0 · stream 7", "steps"));
    EXPECT_THAT(timelineWith({.options = {{"find", "GEMM"}}}).finding, HasSubstr("2 events, which take 140 µs"));
}

TEST_F(TraceViews, ARangeFiltersTheOtherViewsAndAMarkHasItsMoment) {
    writeLateJob();
    const std::vector<Filter> range = withRange({}, "begin_us", {50.5, 120});
    EXPECT_EQ(cells(view({.view = "rows", .shared = range}).table, "rank begin_us"), "1,100");
    EXPECT_EQ(view({.view = "timeline", .shared = range}).table.rowCount(), 6);
    const Analysis boxes = analyseSlice(open().datasets, {.view = "boxplot"});
    EXPECT_EQ(momentOf(boxes, 0, 12), (Range{90, 120}));
    EXPECT_EQ(momentOf(boxes, 0), (Range{-50, 190}));
    EXPECT_EQ(momentOf(analyseSlice(open().datasets, {.view = "overlap"}), 1), (Range{-6.5, 136.5}));
}

TEST_F(TraceViews, ALogWithStartTimesGetsLanesToo) {
    write("a.csv", "rank,op,start_us,time_us\n1,all_reduce,1090,20\n0,all_reduce,50,60\n");
    const Datasets log = datasetsOf(openSources(sourcesAt({pathOf("a.csv")}), {parseKindOverride("comm-log")}));
    EXPECT_EQ(cells(tabulate(log, {.view = "timeline"}).table, "rank class begin_us shift_us"),
              "0,comm,0,0;1,comm,40,-1000");
    EXPECT_FALSE(applies(viewNamed("overlap"), log));
}

TEST_F(TraceViews, WhatIfGainsOnlyOnExposedTransferAndCompareNamesThePart) {
    writeLateJob("old");
    write("old/sweep.csv", "world_size,size,strategy,time_us\n2,1024,A,4\n");
    EXPECT_EQ(cells(view({.view = "what-if"}).table, "logged_us predicted_us exposed_transfer_us gain_us"),
              "80,4,10,6;80,4,10,6");
    writeLateJob("new", 160);
    const ViewResult change =
        tabulate(datasetsOf(openSources({{.path = pathOf("old"), .isBaseline = true}, {.path = pathOf("new")}})),
                 {.view = "compare", .kind = Kind::CommLog});
    EXPECT_THAT(change.finding, HasSubstr("A step changes by +60 µs"));
    EXPECT_EQ(cells(change.inset, "Change"), "+30 µs;0 µs;+30 µs;0 µs;0 µs;+60 µs");
    EXPECT_THAT(
        tabulate(datasetsOf(openSources({{.path = pathOf("old"), .isBaseline = true}, {.path = pathOf("new")}})),
                 {.view = "compare", .kind = Kind::CommLog, .where = {Filter::parse("rank=0")}})
            .finding,
        HasSubstr("Over all ranks and steps, a step"));
}

TEST(Spans, ShortOnesAreGatheredByHowMuchTheyCoverAndLongOnesStayThemselves) {
    Spans spans;
    for (std::uint32_t id = 0; id < 100; ++id) {
        spans.add({1.0 * id, id + 0.25}, id);
    }
    spans.add({100, 150}, 100);
    spans.add({110, 120}, 101);
    const std::vector<Spans::Stretch> stretches = spans.within({0, 200}, 20);
    ASSERT_EQ(stretches.size(), 6);
    EXPECT_EQ(stretches.front().cover, 0.25);
    EXPECT_EQ(stretches.front().id, Spans::crowd);
    EXPECT_EQ(stretches.back().range, (Range{100, 150}));
    EXPECT_EQ(spans.within({7, 9}, 0.01).size(), 2);
    const auto idAt = [&spans](double place) { return spans.at(place, 0.1).value_or(Spans::Stretch()).id; };
    EXPECT_EQ(idAt(7.3), 7);
    EXPECT_EQ(idAt(7.6), Spans::crowd);
    EXPECT_EQ(idAt(115), 100);
}

TEST_F(TraceViews, ASizeOnGroupsOfTwoSizesIsCountedOnce) {
    const auto onGroup = [](int group, int size) {
        return fmt::format(
            R"(,"Collective name":"allreduce","dtype":"Float","In msg nelems":256,"Out msg nelems":256,"Process Group Name":"{}","Group size":{})",
            group, size);
    };
    for (int rank = 0; rank < 4; ++rank) {
        write(fmt::format("job/{}.json", rank),
              InventedTrace(rank, 4)
                  .step(5, 0, 300)
                  .kernel("ncclDevKernel_AllReduce", 10, 50, 20, onGroup(0, 4))
                  .kernel("ncclDevKernel_AllReduce", 100, 30, 20, onGroup(1 + rank / 2, 2))
                  .json());
    }
    write("sweep.csv", "world_size,size,strategy,time_us\n2,1024,A,10\n4,1024,A,10\n");
    EXPECT_EQ(cells(view({.view = "what-if"}).table, "logged_us exposed_transfer_us gain_us"), "80,80,60;80,80,60");
    EXPECT_EQ(view({.view = "stragglers"}).finding, "No rank waits for another.");
    EXPECT_THAT(view({.view = "overlap"}).finding, Not(HasSubstr("wait most often")));
}

} // namespace ringside

#include "core/catalog/statuses.h"
#include "core/views/analysis_chart.h"
#include "core/views/views.h"
#include "tests/support/scratch.h"

#include <cstring>

namespace ringside {
namespace {

/// An invented send-receive run at 1 KiB, 1 MiB and 1 GiB. The two hosts may be the same.
std::string pairLog(int hostOfRank0, int hostOfRank1, double gbs, std::size_t sizes = 3,
                    const std::string& ending = "# Out of bounds values : 0 OK\n") {
    std::string log =
        fmt::format("# Collective test starting: sendrecv_perf\n# nThread 1 nGpus 1 minBytes 1024 maxBytes 1073741824\n"
                    "#  Rank  0 Group  0 Pid 1 on n{} device  0 [0000:1b:00] Invented\n#  Rank  1 Group  0 Pid 2 on "
                    "n{} device  1 [0000:9d:00] Invented\n"
                    "#  size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n",
                    hostOfRank0, hostOfRank1);
    for (std::size_t size = 0; size < sizes; ++size) {
        const double bytes = std::ldexp(1, 10 + 10 * static_cast<int>(size));
        const double timeUs = std::max(10.0, bytes / gbs / 1000);
        log += fmt::format("{0:.0f} {1:.0f} float sum -1 {2:.6f} {3:.2f} {3:.2f} 0 {2:.6f} {3:.2f} {3:.2f} N/A\n",
                           bytes, bytes / 4, timeUs, bytes / timeUs / 1000);
    }
    return log + ending;
}

class Fabrics : public ScratchTest {
protected:
    /// A rate of 0 leaves the pair untested.
    void writePairs(int hosts, const std::function<double(int, int)>& rateOf) const {
        for (int one = 1; one <= hosts; ++one) {
            for (int other = one + 1; other <= hosts; ++other) {
                if (rateOf(one, other) > 0) {
                    write(fmt::format("{}-{}.log", one, other), pairLog(other, one, rateOf(one, other)));
                }
            }
        }
    }
    ViewResult links() const { return view({.view = "links"}); }
    std::string nodes(const std::string& columns) const { return cells(view({.view = "nodes"}).table, columns); }
    Chart drawn(const char* name) const {
        return chartOf(analyseSlice(open().datasets, {.view = name}), {},
                       [](const Message& note) { return note.text; });
    }
};

TEST_F(Fabrics, ARunKeepsItsHostsAndGpusAndAFailedOneIsARow) {
    write("a.log", pairLog(2, 1, 20, 0, "n1: Test NCCL failure common.cu:1 'remote process exited'\n"));
    EXPECT_EQ(cells(view({.view = "rows"}).table, "collective ranks hosts gpu_ids status time_us"),
              "send_recv,2,n1 + n2,0000:9d:00 + 0000:1b:00,failed,");
}

TEST_F(Fabrics, AHealthyClusterRaisesNoAlarm) {
    writePairs(6, [](int one, int other) { return 20 - 0.3 * (one + other); });
    EXPECT_THAT(links().finding, HasSubstr("All is well: none of 15 pairs is slow"));
    EXPECT_EQ(cells(links().table.take(Rows{0}), "from to bytes latency_us verdict"), "n1,n2,1.07374182e+09,10,ok");
    EXPECT_NEAR(links().table["gbs"].number(0), 19.1, 1e-6);
}

TEST_F(Fabrics, TwoGroupsAreBlocksAndNobodyIsBlamed) {
    writePairs(7, [](int one, int other) { return one % 2 == other % 2 ? 20 : 5; });
    EXPECT_THAT(links().finding, HasSubstr("2 groups, of 4 and 3: pairs reach 20 GB/s within a group, and 5 GB/s "
                                           "between groups. Group 2 is n2, n4 and n6."));
    EXPECT_EQ(nodes("node group suspect"),
              "n1,1,false;n3,1,false;n5,1,false;n7,1,false;n2,2,false;n4,2,false;n6,2,false");
    EXPECT_THAT(drawn("links").panels.at(0).x.cellNames, ElementsAre("n1", "n3", "n5", "n7", "n2", "n4", "n6"));
    EXPECT_EQ(drawn("links").panels.at(0).boxes.size(), 7 * 6);
}

TEST_F(Fabrics, SlowNodesAreNamedAndNoOther) {
    writePairs(7, [](int one, int other) { return one == 3 || other == 3 || other == 7 ? 9 : 20; });
    EXPECT_EQ(nodes("node slow_pairs suspect"),
              "n1,2,false;n2,2,false;n4,2,false;n5,2,false;n6,2,false;n3,6,true;n7,6,true");
    EXPECT_EQ(cells(links().inset, "Retest"), "n3 – n1;n7 – n1");
}

TEST_F(Fabrics, ASuspectDoesNotHideAPairThatIsFarSlowerStill) {
    writePairs(6, [](int one, int other) { return one == 2 || other == 2 ? 14 : 20; });
    write("1-2.log", pairLog(1, 2, 3));
    EXPECT_EQ(links().finding, "n2 is suspect: of its 5 pairs, 5 are slow, at 14 GB/s against 20 GB/s. "
                               "n1 – n2 is far slower still, at 3 GB/s.");
    // The suspect is not retested over the link that is in doubt itself.
    EXPECT_EQ(cells(links().inset, "Retest"), "n2 – n3;n1 – n2");
}

TEST_F(Fabrics, ASplitDoesNotHideAPairThatIsFarSlowerStill) {
    writePairs(7, [](int one, int other) { return one % 2 == other % 2 ? 20 : 5; });
    write("3-4.log", pairLog(3, 4, 1));
    EXPECT_THAT(links().finding, testing::EndsWith("n2, n4 and n6. n3 – n4 is far slower still, at 1 GB/s."));
}

TEST_F(Fabrics, TwoSuspectsAccountForTheirOwnPair) {
    writePairs(7, [](int one, int other) { return one == 3 || other == 3 || other == 7 ? 9 : 20; });
    write("3-7.log", pairLog(3, 7, 3));
    EXPECT_EQ(cells(links().inset, "Retest"), "n3 – n1;n7 – n1");
}

TEST_F(Fabrics, LonePairsAndFailedOnesAreListedForARetest) {
    writePairs(6, [](int one, int other) { return one == 2 && other == 5 ? 3 : 20; });
    write("3-4.log", pairLog(3, 4, 20, 2, ""));
    const ViewResult result = links();
    EXPECT_EQ(result.finding,
              "1 pair is slow with no node to blame, at 3 GB/s against 20 GB/s: n2 – n5. 1 pair failed: n3 – n4.");
    EXPECT_EQ(cells(result.inset, "Retest"), "n2 – n5;n3 – n4");
    // The run that hung must not pull the size of the others down.
    EXPECT_EQ(result.table["bytes"].number(0), 1 << 30);
}

TEST_F(Fabrics, RunsAreComparedAtTheLargestSizeThatAllHave) {
    writePairs(3, [](int /*one*/, int /*other*/) { return 20; });
    write("1-2.log", pairLog(1, 2, 20, 2));
    EXPECT_EQ(cells(links().table, "bytes verdict"), "1048576,ok;1048576,ok;1048576,ok");
}

TEST_F(Fabrics, OneRoundOfPairsIsNoSplit) {
    writePairs(6, [](int one, int other) { return one % 2 == 1 && other == one + 1 ? 20 : 0; });
    EXPECT_THAT(links().finding, HasSubstr("All is well"));
    EXPECT_THAT(textsOf(links().notes), testing::Contains("12 pairs not tested."));
}

TEST_F(Fabrics, HostsThatRanAloneAreRankedAndTheOutlierNamed) {
    for (int host = 1; host <= 8; ++host) {
        write(fmt::format("{}.log", host), pairLog(host, host, host == 5 ? 430 : 480 + 0.2 * host));
    }
    const ViewResult result = view({.view = "nodes"});
    EXPECT_THAT(result.finding, HasSubstr("1 stands out: n5 (11"));
    EXPECT_EQ(cells(result.table.take(Rows{0, 1}), "node suspect"), "n5,true;n1,false");
    EXPECT_EQ(links().table.rowCount(), 0);
}

TEST_F(Fabrics, WhereMostHostsAreSlowTheyAreSetBesideTheFastest) {
    for (int host = 1; host <= 5; ++host) {
        write(fmt::format("{}.log", host), pairLog(host, host, host < 3 ? 100 : 50));
    }
    EXPECT_THAT(view({.view = "nodes"}).finding,
                AllOf(HasSubstr("3 stand out: n3 (50 GB/s)"), HasSubstr("The fastest reaches 100 GB/s")));
}

TEST_F(Fabrics, ASlowHostWithOtherGpusIsNoProblem) {
    write("1.log", pairLog(1, 1, 480));
    write("2.log", pairLog(2, 2, 481));
    std::string slow = pairLog(3, 3, 230);
    write("3.log", slow);
    EXPECT_EQ(view({.view = "nodes"}).news, News::Bad);
    for (const char* bus : {"1b:00] ", "9d:00] "}) {
        slow.insert(slow.find(bus) + std::strlen(bus), "Older ");
    }
    write("3.log", slow);
    const ViewResult result = view({.view = "nodes"});
    EXPECT_THAT(result.finding, HasSubstr("They have different GPUs: Invented, Older Invented."));
    EXPECT_EQ(result.news, News::Ordinary);
}

TEST_F(Fabrics, APairsCurveStandsAgainstTheHealthyBand) {
    writePairs(4, [](int one, int other) { return one == 1 && other == 2 ? 4 : 20; });
    const Analysis analysis = analyseSlice(open().datasets, {.view = "links"});
    const Chart curve =
        analysis.view->closeUp(analysis, analysis.subject.passing({Filter::parse("from=n1"), Filter::parse("to=n2")}))
            .value_or(Chart());
    EXPECT_NEAR(curve.panels.at(0).dots.back().at.y, 4, 1e-6);
    EXPECT_NEAR(curve.panels.at(0).ribbons.at(0).low.back().y, 20, 1e-6);
}

TEST_F(Fabrics, CurvesOfManyRunsAreABandWithItsOutliers) {
    writePairs(7, [](int one, int other) { return one == 1 && other == 2 ? 4 : 20; });
    const Chart chart = drawn("curves");
    EXPECT_THAT(chart.finding,
                AllOf(HasSubstr("Over 21 runs, the latency floor is 10"),
                      HasSubstr("levels off at 20 GB/s, and has half of that from 1"), HasSubstr("1-2.log")));
    EXPECT_EQ(chart.panels.at(0).ribbons.size(), 1);
    EXPECT_EQ(chart.panels.at(0).lines.size(), 2);
}

TEST_F(Fabrics, AMatrixOfManyNodesIsOneGridWithAnIdInEachCell) {
    std::string all;
    for (int other = 2; other <= 60; ++other) {
        all += pairLog(1, other, other == 60 ? 2 : 20);
    }
    write("all.log", all);
    const Chart chart = drawn("links");
    const CellGrid& grid = *chart.panels.at(0).grid;
    EXPECT_THAT(chart.describe(grid.ids.at(59 * 60 + 59)),
                AllOf(testing::Contains("n1 – n60"), testing::Contains("Verdict\tslow")));
    EXPECT_EQ(grid.shades.at(59 * 60 + 59), std::ranges::min(grid.shades));
}

TEST_F(Fabrics, MatricesOfGpusKeepTheirDirectionsAndLoseTheirDiagonals) {
    const std::string columns = "test from to gbs latency_us";
    EXPECT_EQ(rowsOf(formatSample("nvbandwidth/sample.txt"), columns),
              "device_to_host_memcpy_ce,GPU0,CPU0,50,;device_to_host_memcpy_ce,GPU1,CPU0,25,;"
              "device_to_device_latency_sm,GPU0,GPU1,,0.7;device_to_device_latency_sm,GPU0,GPU1,,0.9");
    EXPECT_THAT(problemsOf(formatSample("nvbandwidth/sample.txt")), HasSubstr("no matrix of pairs: device_local_copy"));
    EXPECT_EQ(rowsOf(formatSample("nvbandwidth-json/sample.json"), columns),
              "d2d,GPU0,GPU1,30,;d2d,GPU1,GPU0,40,;both Total,GPU0,GPU1,3,;both Total,GPU0,GPU1,3,");
}

TEST_F(Fabrics, AMatrixWithoutADirectionHasEachPairOnceAndACutCellIsNotRead) {
    write("p2p.txt", formatSample("p2p-bandwidth/sample.txt"));
    EXPECT_EQ(cells(links().table, "from to gbs latency_us"), "GPU0,GPU1,21,;GPU0,GPU1,,1.5;GPU1,GPU0,,1.75");
    write("p2p.txt",
          "Unidirectional P2P=Enabled Bandwidth Matrix (GB/s)\n D\\D 0 1 2\n 0 9.00 25.00 25.00\n 1 25.00 9.00 2");
    EXPECT_EQ(cells(links().table, "gbs"), "25;25");
    EXPECT_THAT(problemText(open()), HasSubstr("does not have 3 complete cells"));
}

TEST_F(Fabrics, TwoLevelsThatTheTopologyExplainsAreNoFault) {
    write("p2p.txt", "Bidirectional P2P=Enabled Bandwidth Matrix (GB/s)\n D\\D 0 1 2 3\n 0 999.00 200.00 20.00 20.00\n"
                     " 1 200.00 999.00 20.00 20.00\n 2 20.00 20.00 999.00 200.00\n 3 20.00 20.00 200.00 999.00\n");
    EXPECT_THAT(links().finding, HasSubstr("2 groups"));
    write("topo.txt", formatSample("topology/sample.txt"));
    const Chart chart = drawn("links");
    EXPECT_EQ(chart.finding,
              "All is well: none of 6 pairs is slow for its type of link, with NV4 at 200 GB/s and SYS at 20 GB/s.");
    EXPECT_EQ(chart.panels.at(0).boxes.front().labels.front(), "20 SYS");
}

TEST_F(Fabrics, TheVerdictOnDisturbedPointsSaysSo) {
    write("points.jsonl",
          fmt::format(
              R"({{"device":"CPU","collective":"send_recv","ranks":2,"strategy":"MPI","tokens":1,"hidden":1,"bytes":2,)"
              R"("status":"ok","ends":["a","b"],"warning":"{}","samples_us":[1]}})"
              "\n",
              disturbedWarning));
    EXPECT_THAT(links().finding, HasSubstr("Some points were disturbed"));
}

} // namespace
} // namespace ringside

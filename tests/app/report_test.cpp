#include "core/workspace/workspace.h"
#include "tests/support/documents.h"

#include <QImage>

#include <csignal>
#include <filesystem>
#include <set>
#include <thread>

namespace ringside {
namespace {

class ReportCommand : public ScratchTest {
protected:
    std::set<std::string> filesIn(const std::string& folder) const {
        std::set<std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(pathOf(folder))) {
            if (entry.is_regular_file()) {
                files.insert(entry.path().lexically_relative(pathOf(folder)));
            }
        }
        return files;
    }

    std::string sweep = write("in/benchmark.tp2.sm90.csv", std::string(sweepHeader) + R"(2,float32,4,1,1,A,NONE,10
2,float32,4,1,1,B,NONE,20
2,float32,4,1,1,AUTO,NONE,8
2,float32,8,2,1,A,NONE,30
2,float32,8,2,1,B,NONE,20
2,float32,8,2,1,AUTO,NONE,20
2,float32,4,1,1,A,RESIDUAL_RMS_NORM,11
2,float32,4,1,1,B,RESIDUAL_RMS_NORM,12
)");
};

} // namespace

TEST_F(ReportCommand, AFolderHasEveryFigureOfEverySliceWithItsTable) {
    ASSERT_EQ(runRingside({"report", sweep, "-o", pathOf("in/report"), "--format", "svg"}).status, 0);
    const std::set<std::string> files = filesIn("in/report");
    // Five views of two fusions, with a table each, the index and the marker.
    EXPECT_EQ(files.size(), 5 * 2 * 2 + 2);
    EXPECT_THAT(contentOf(pathOf("in/report/tables/001-strategy-map-sm90-all_reduce-2-ranks-float32-no-fusion.csv")),
                HasSubstr(",A,10,B,100,false"));
    EXPECT_THAT(svgText(pathOf("in/report/index.html")), HasSubstr("A is fastest at 1 of 2 points"));
    EXPECT_EQ(open("in").datasets.size(), 1) << "the report's tables must not be read as measurements";
}

TEST_F(ReportCommand, APdfHasPagesFindingsTablesAndProvenance) {
    ASSERT_EQ(runRingside({"report", examplePath("cpu-sweep"), examplePath("invented-training.csv"), "-o",
                           pathOf("r.pdf"), "--title", "Review"})
                  .status,
              0);
    const std::string text = textOfPdf(pathOf("r.pdf"));
    EXPECT_THAT(text, AllOf(testing::StartsWith("Review"), HasSubstr("is fastest at"), HasSubstr("Share (%)"),
                            HasSubstr("Parallelism layouts"), HasSubstr("Provenance"), HasSubstr("Open MPI")));
    EXPECT_GT(std::ranges::count(text, '\f'), 3);
    EXPECT_THAT(contentOf(pathOf("r.pdf")), Not(HasSubstr("/Subtype /Image")));
    for (const QRectF& word : wordsOfPdf(pathOf("r.pdf"))) {
        EXPECT_TRUE(QRectF(28, 28, 595 - 56, 842 - 50).contains(word)) << word.x() << ", " << word.y();
    }
}

TEST_F(ReportCommand, HtmlStandsAloneAndTextFromFilesStaysText) {
    write("evil.csv",
          std::string(sweepHeader) +
              "2,float32,4,1,1,<script>x()</script>,../<img src=x>,10\n2,float32,4,1,1,=B(),../<img src=x>,20\n");
    ASSERT_EQ(runRingside({"report", pathOf("evil.csv"), "-o", pathOf("r.html"), "--title", "</title><b>"}).status, 0);
    const Svg page = parseSvg(contentOf(pathOf("r.html")));
    EXPECT_THAT(page.text, AllOf(HasSubstr("<script>x()</script>"), HasSubstr("</title><b>")));
    EXPECT_THAT(page.elements, AllOf(testing::Contains("svg"),
                                     testing::Each(testing::Not(testing::AnyOf("script", "img", "link", "b")))));

    ASSERT_EQ(runRingside({"report", pathOf("evil.csv"), "-o", pathOf("r"), "--dpi", "30"}).status, 0);
    EXPECT_THAT(filesIn("r"), testing::Each(testing::MatchesRegex(R"((tables/)?[-_A-Za-z0-9]*\.[-a-z]+)")));
}

TEST_F(ReportCommand, TheSameInputGivesTheSameBytes) {
    const auto writeAll = [this](const std::string& stem) {
        for (const char* suffix : {".pdf", ".html"}) {
            ASSERT_EQ(runRingside({"report", sweep, "-o", pathOf(stem + "-report" + suffix)}).status, 0);
        }
        for (const char* suffix : {".pdf", ".svg", ".png"}) {
            ASSERT_EQ(runRingside({"plot", "regret", sweep, "-o", pathOf(stem + suffix)}).status, 0);
        }
    };
    writeAll("a");
    // A date would differ.
    std::this_thread::sleep_for(std::chrono::seconds(1));
    writeAll("b");
    for (const std::string ending : {"-report.pdf", "-report.html", ".pdf", ".svg", ".png"}) {
        EXPECT_TRUE(contentOf(pathOf("a" + ending)) == contentOf(pathOf("b" + ending))) << ending;
    }
}

TEST_F(ReportCommand, AnOptionGoesToTheViewsThatTakeItAndOneThatNoneTakesIsAnError) {
    const auto report = [this](const Names& flags) {
        Names arguments{"report", sweep, examplePath("invented-serving"), "-o", pathOf("r.html")};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return runRingside(arguments);
    };
    ASSERT_EQ(report({"--where", "fusion=NONE", "--x", "ttft_ms"}).status, 0);
    EXPECT_THAT(svgText(pathOf("r.html")), AllOf(HasSubstr("Fastest strategy"),
                                                 HasSubstr("Time to first token, mean (ms)"), Not(HasSubstr("NORM"))));
    EXPECT_THAT(report({"--where", "fuson=NONE"}).err, HasSubstr("there is no column 'fuson'"));
    EXPECT_THAT(report({"--x", "nonsense"}).err, HasSubstr("no view of these inputs takes x 'nonsense'"));
}

TEST_F(ReportCommand, AWorkspaceWorksOnNewDataWithoutItsOldFactsAndFiles) {
    Exploration state{.filters = {Filter::parse("strategy=B"), Filter::equal("source", sweep)}};
    state.views["sweep/heatmap"].set("value", "algbw_gbs");
    saveWorkspace({{{{.path = sweep, .facts = {parseOverride("ranks=64")}}}}, state, "sweep/heatmap"},
                  pathOf("w.ringside"));
    ASSERT_EQ(runRingside({"plot", pathOf("w.ringside"), "-o", pathOf("own.svg")}).status, 0);
    EXPECT_THAT(svgText(pathOf("own.svg")), AllOf(HasSubstr("Algorithm bandwidth"), HasSubstr("64 ranks")));

    const std::string fresh =
        write("new.csv", std::string(sweepHeader) + "8,float32,4,1,1,A,NONE,1\n8,float32,4,1,1,B,NONE,7\n");
    ASSERT_EQ(runRingside({"report", pathOf("w.ringside"), fresh, "-o", pathOf("new.html")}).status, 0);
    EXPECT_THAT(svgText(pathOf("new.html")), AllOf(HasSubstr("Algorithm bandwidth by"), HasSubstr("8 ranks"),
                                                   HasSubstr("strategy is B"), Not(HasSubstr("64 ranks"))));
    EXPECT_THAT(runRingside({"table", "regret", pathOf("w.ringside"), fresh, "--format", "markdown"}).out,
                HasSubstr("| B | 7 |"));
}

TEST_F(ReportCommand, AFailedWriteNamesTheFileAndLeavesTheOldOnes) {
    write("old/tables/.ringside-report", "");
    // A limit on file size fails a write as a full disk does, and needs no privileges.
    for (const std::string name : {"old.pdf", "old.html", "old/index.html"}) {
        write(name, "old");
        const Outcome outcome =
            Program("bash", {"-c", R"(trap '' XFSZ; ulimit -f 4; exec "$@")", "-", ringsidePath().toStdString(),
                             "report", sweep, "--dpi", "50", "-o", pathOf(name == "old/index.html" ? "old" : name)})
                .finish();
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::ContainsRegex("/old[^ ]*: cannot write: File too large"));
        EXPECT_EQ(contentOf(pathOf(name)), "old");
    }
    EXPECT_THAT(filesIn(""), ElementsAre("in/benchmark.tp2.sm90.csv", "old.html", "old.pdf", "old/index.html",
                                         "old/tables/.ringside-report"));
    EXPECT_THAT(runRingside({"report", sweep, "-o", "/proc/report"}).err, HasSubstr("/proc/report: cannot write"));
}

TEST_F(ReportCommand, AnInterruptedReportLeavesNothing) {
    Program report(ringsidePath(), {"report", examplePath(""), "-o", pathOf("r"), "--dpi", "600"});
    ASSERT_TRUE(eventually([this] { return std::filesystem::exists(pathOf("r")); }));
    kill(report.id(), SIGINT);
    EXPECT_EQ(report.finish().status, 130);
    EXPECT_FALSE(std::filesystem::exists(pathOf("r")));
}

TEST_F(ReportCommand, DataDirWritesTensorRtLlmsFilesAndSummaries) {
    const Outcome outcome = runRingside({"report", "--data_dir", pathOf("in")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    std::set<std::string> expected;
    for (const char* fusion : {"NONE", "RESIDUAL_RMS_NORM"}) {
        for (const char* figure : {"heatmap", "best_strategy", "strategy_difference_heatmap"}) {
            expected.insert(fmt::format("{}/benchmark.tp2.sm90_{}.png", fusion, figure));
        }
    }
    EXPECT_EQ(filesIn("in/viz"), expected);
    EXPECT_EQ(QImage(QString::fromStdString(pathOf("in/viz/" + *expected.begin()))).dotsPerMeterX(), 11811);
    // A is 0 % and 50 % behind, B 100 % and 0 %, and AUTO, which is never the baseline, -20 % and 0 %.
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("time: 8.0000 µs to 30.0000 µs"), HasSubstr("A: 1 (50.0 %)"),
                      HasSubstr("A: mean 25.00 %, worst 50.00 %"), HasSubstr("AUTO: mean -10.00 %, worst 0.00 %")));
    EXPECT_THAT(runRingside({"report", "--data_dir", pathOf("")}).err,
                HasSubstr("nothing there is named benchmark.tp*.csv"));
}

TEST_F(ReportCommand, ArtifactsRootDirWritesDynamosFilesInTheCurrentFolder) {
    write("root/artifacts_0/deployment_config.json",
          R"({"kind":"mine","mode":"aggregated","tensor_parallelism":2,"data_parallelism":1})");
    for (const auto& [concurrency, total, user] : {std::tuple{1, 100, 50}, {2, 100, 50}, {4, 80, 40}}) {
        write(fmt::format("root/artifacts_0/m-concurrency{}/profile_export_aiperf.json", concurrency),
              fmt::format(R"({{"input_config":{{"loadgen":{{"concurrency":{0}}}}},"request_count":{{"avg":{0}}},
                  "output_token_throughput":{{"unit":"tokens/sec","avg":{1}}},
                  "output_token_throughput_per_user":{{"unit":"tokens/sec/user","avg":{2},"p1":1,"p99":{3}}},
                  "time_to_first_token":{{"unit":"ms","avg":5,"p99":9}}}})",
                          concurrency, total, user, user + 7));
    }
    const auto runThere = [this](const char* stat) {
        return Program("env", {"-C", pathOf("in"), ringsidePath().toStdString(), "report", "--artifacts-root-dir",
                               "../root", "--stat", stat})
            .finish()
            .status;
    };
    ASSERT_EQ(runThere("avg"), 0);
    EXPECT_EQ(contentOf(pathOf("in/results.csv")),
              ",label,configuration,concurrency,output_token_throughput_per_user_avg,output_token_throughput_per_gpu_"
              "avg,time_to_first_token_avg,inter_token_latency_avg,is_pareto_efficient\n"
              "0,mine_aggregated,../root/artifacts_0/m-concurrency1/profile_export_aiperf.json,1,50,50,5,,True\n"
              "1,mine_aggregated,../root/artifacts_0/m-concurrency2/profile_export_aiperf.json,2,50,50,5,,True\n"
              "2,mine_aggregated,../root/artifacts_0/m-concurrency4/profile_export_aiperf.json,4,40,40,5,,False\n");
    ASSERT_EQ(runThere("p99"), 0);
    EXPECT_THAT(contentOf(pathOf("in/results_p99.csv")),
                AllOf(HasSubstr("per_user_p99,"), HasSubstr(",4,47,40,9,,False")));
    EXPECT_THAT(filesIn("in"), testing::IsSupersetOf({"pareto_plot.png", "pareto_plot_p99.png"}));
}

TEST_F(ReportCommand, AFolderKeepsTheUsersFilesAndLosesTheEarlierReports) {
    write("mine/index.html", "mine");
    EXPECT_THAT(runRingside({"report", sweep, "-o", pathOf("mine")}).err, HasSubstr("already holds index.html"));
    EXPECT_EQ(contentOf(pathOf("mine/index.html")), "mine");
    write("theirs/tables/own.csv", "mine");
    EXPECT_EQ(runRingside({"report", sweep, "-o", pathOf("theirs")}).status, 2);

    ASSERT_EQ(runRingside({"report", sweep, "-o", pathOf("fresh"), "--format", "pdf"}).status, 0);
    ASSERT_EQ(runRingside({"report", sweep, "-o", pathOf("again"), "--format", "svg"}).status, 0);
    write("again/001-mine.svg", "mine");
    ASSERT_EQ(runRingside({"report", sweep, "-o", pathOf("again"), "--format", "pdf"}).status, 0);
    std::set<std::string> expected = filesIn("fresh");
    expected.insert("001-mine.svg");
    EXPECT_EQ(filesIn("again"), expected);
}

} // namespace ringside

#include "core/catalog/request_errors.h"
#include "core/views/analysis_chart.h"
#include "core/views/views.h"
#include "tests/support/scratch.h"
#include "tests/support/simulated_server.h"

#include <numeric>

namespace ringside {
namespace {

/// Three requests that finish and one that fails. Their chunks come at 1, 2 and 3 s; at 1.5 and 4.5 s; and at 3.5 s.
constexpr const char* detailedRun =
    R"({"model_id":"m","num_prompts":4,"completed":3,"duration":5,"request_throughput":0.6,
"output_throughput":3,"total_input_tokens":60,"total_output_tokens":15,"mean_ttft_ms":833.3,"input_lens":[20,10,30,40],
"output_lens":[8,6,1,0],"ttfts":[1,1,0.5,0],"itls":[[3],[1,1],[],[]],"start_times":[100.5,100,103,102],
"generated_texts":["a private answer","","",""],"errors":["","","","Service Unavailable: a private prompt"]})";

std::string aiperfRecord(double startS, double latencyMs, const std::string& about = {}) {
    return fmt::format(
        R"({{"metadata":{{"request_start_ns":{}{}}},"metrics":{{"request_latency":{{"value":{},"unit":"ms"}},)"
        R"("output_sequence_length":{{"value":10,"unit":"tokens"}}}}}})"
        "\n",
        1'700'000'000'000'000'000 + std::llround(1e9 * startS), about, latencyMs);
}

class Requests : public ScratchTest {
protected:
    static ViewSpec asking(const std::string& name, const Names& options = {}) {
        ViewSpec spec{.view = name};
        for (const std::string& option : options) {
            spec.set(option.substr(0, option.find('=')), option.substr(option.find('=') + 1));
        }
        return spec;
    }
    Chart drawn(const Names& options) const {
        return chartOf(analyseSlice(open().datasets, asking("requests", options)), {},
                       [](const Message& note) { return note.text; });
    }
};

TEST_F(Requests, AreRowsInTheOrderOfTheirStarts) {
    write("run.json", detailedRun);
    EXPECT_EQ(cells(view(asking("requests")).table,
                    "start_s ttft_ms itl_ms latency_ms isl osl status reason warmup in_flight"),
              "0,1000,400,3000,10,6,ok,,false,1;0.5,1000,428.571429,4000,20,8,ok,,false,2;"
              "2,,,,40,,failed,HTTP 503 Service Unavailable,false,;3,500,,500,30,1,ok,,false,2");
    EXPECT_EQ(cells(view(asking("rows")).table, "error_causes total_tok_s"), "HTTP 503 Service Unavailable,15");
    EXPECT_EQ(cells(view(asking("rows", {"table=gaps"})).table, "gap_ms"), "3000;1000;1000");
}

TEST_F(Requests, ThoseThatDoNotAddUpToTheRunAreLeftOutWithAWarning) {
    std::string run = detailedRun;
    write("run.json", run.replace(run.find(R"("completed":3)"), 13, R"("completed":2)"));
    EXPECT_THAT(problemText(open()), HasSubstr("3 of them finished, and it counts 2"));
    EXPECT_THAT(errorOf([this] { view(asking("requests")); }), HasSubstr("no run has its single requests"));
}

TEST_F(Requests, OfAnErrorOnlyItsKindIsKept) {
    EXPECT_EQ(errorCauseIn(
                  "Traceback (most recent call last):\n  File \"a.py\", line 503\nasyncio.exceptions.TimeoutError\n"),
              "TimeoutError");
    EXPECT_EQ(errorCauseIn("upstream said status: 502 to my secret"), "HTTP 502");
    EXPECT_EQ(errorCauseIn("my secret has 404 words"), "an unnamed error");
}

TEST_F(Requests, LimitsAndGoodputJudgeEachRequest) {
    write("run.json", detailedRun);
    EXPECT_EQ(cells(view(asking("requests", {"limits=itl_ms<=400"})).table, "meets_limits"), "true;false;false;true");
    EXPECT_EQ(cells(view(asking("requests", {"limits=first_output_ms<9"})).table, "meets_limits"), ";;false;");
    EXPECT_EQ(cells(view(asking("rows", {"goodput=itl_ms<=400,ttft_ms<2000"})).table, "goodput_req_s"), "0.4");
    EXPECT_EQ(cells(view(asking("rows", {"goodput=ttft_ms<1"})).table, "goodput_req_s"), "0");
    EXPECT_EQ(cells(view(asking("rows", {"goodput=first_output_ms<9"})).table, "goodput_req_s"), "");
    EXPECT_EQ(
        cells(view(asking("pareto", {"goodput=ttft_ms<600", "x=ttft_ms", "y=goodput_req_s"})).table, "goodput_req_s"),
        "0.2");
    EXPECT_THAT(errorOf([this] { view(asking("rows", {"goodput=ttft_ms_p99<5"})); }),
                HasSubstr("a limit on a request"));
}

TEST_F(Requests, WindowsAreHalfOpenAndTheLastIsDividedByWhatItCovers) {
    write("run.json", detailedRun);
    EXPECT_EQ(cells(view(asking("over-time", {"window=2"})).table,
                    "start_s started finished failed peak_in_flight output_tok_s ttft_ms_p50 duration_s"),
              "0,2,0,0,2,3,1000,2;2,1,2,1,2,2.5,500,2;4,0,1,0,1,8,,0.5");
    EXPECT_THAT(errorOf([this] { view(asking("over-time", {"window=0.00001"})); }),
                HasSubstr("limit of 20,000 windows"));
    EXPECT_THAT(errorOf([this] { view(asking("over-time", {"window=0"})); }), HasSubstr("above 0"));
}

TEST_F(Requests, NoWidthOfWindowLosesATokenOrARequest) {
    write("profile_export.jsonl", SimulatedServer{.stalledShare = 0.1}.records(1));
    const Table requests = view(asking("requests")).table;
    const std::vector<double> lengths = requests["osl"].numbers(requests.allRows());
    for (const char* width : {"0.1", "0.7", "13", "1000"}) {
        const Table windows = view(asking("over-time", {std::string("window=") + width})).table;
        double tokens = 0;
        double finished = 0;
        for (const Row row : windows.allRows()) {
            tokens += windows["output_tok_s"].number(row) * windows["duration_s"].number(row);
            finished += windows["finished"].number(row);
        }
        EXPECT_NEAR(tokens, std::reduce(lengths.begin(), lengths.end()), 1e-3) << width;
        EXPECT_EQ(finished, 400) << width;
    }
}

TEST_F(Requests, ARangeHasFiguresOfItsOwnAndSaysSo) {
    write("run.json", detailedRun);
    EXPECT_THAT(
        view(asking("over-time", {"range=2,4"})).finding,
        HasSubstr("From 2 s to 4 s alone, and not the whole run: 1 started, 2 finished, 1 failed, 2.5 tokens/s"));
    EXPECT_THAT(view(asking("over-time", {"range=7,9"})).finding, HasSubstr("outside the run"));
}

TEST_F(Requests, TimeZeroIsAfterTheWarmUpAndMonitorsShareItsClock) {
    write("profile_export.jsonl",
          aiperfRecord(0, 9000, R"(,"phase_kind":"warmup")") + aiperfRecord(10, 1000) + aiperfRecord(12, 2000));
    std::string telemetry;
    std::string server;
    for (const auto& [second, watts] : {std::pair{5, 999}, {11, 100}, {13, 200}}) {
        const std::string stamp = fmt::format(R"({{"timestamp_ns":{}000000000,)", 1'700'000'000 + second);
        for (const char* gpu : {"a", "b"}) {
            telemetry += stamp + fmt::format(R"("gpu_uuid":"{}","telemetry_data":{{"nvidia_power_usage":{}}}}})"
                                             "\n",
                                             gpu, watts);
        }
        server +=
            stamp +
            R"("metrics":{"vllm:kv_cache_usage_perc":[{"value":0.25},{"value":0.5}],"vllm:num_requests_waiting":[{"value":1},{"value":2}]}})"
            "\n";
    }
    write("gpu_telemetry_export.jsonl", telemetry + "{torn");
    write("server_metrics_export.jsonl", server);
    EXPECT_EQ(cells(view(asking("requests")).table, "start_s warmup"), "-10,true;0,false;2,false");
    const ViewResult result = view(asking("over-time", {"window=2"}));
    EXPECT_EQ(cells(result.table, "started output_tok_s power_w energy_j_tok kv_cache_pct waiting"),
              "1,5,200,40,50,3;1,5,400,80,50,3");
    EXPECT_THAT(textsOf(result.notes),
                testing::Contains(HasSubstr("1 record of gpu_telemetry_export.jsonl could not be read")));
    EXPECT_EQ(cells(view(asking("boxplot")).table, "count"), "2");
}

TEST_F(Requests, TimeSlicesServeWhereThereAreNoRecords) {
    write(
        "profile_export_aiperf.json",
        R"({"request_throughput":{"unit":"requests/sec","avg":2},"output_token_throughput":{"unit":"tokens/sec","avg":50},"input_config":{},
        "telemetry_data":{"endpoints":{"e":{"gpus":{"0":{"gpu_uuid":"a","metrics":{"gpu_power_usage":{"unit":"W","avg":300}}}}}}}})");
    write("profile_export_aiperf_timeslices.json", R"({"timeslices":[
        {"start_ns":1700000000000000000,"end_ns":1700000002000000000,"request_count":{"avg":4},"time_to_first_token":{"unit":"ms","p50":7,"p99":9}},
        {"start_ns":1700000002000000000,"end_ns":1700000002500000000,"output_token_throughput":{"avg":60}}]})");
    EXPECT_EQ(
        cells(view(asking("over-time")).table, "start_s duration_s started peak_in_flight output_tok_s ttft_ms_p99"),
        "0,2,4,,,9;2,0.5,,,60,");
    EXPECT_EQ(cells(view(asking("rows")).table, "energy_j_tok"), "6");
}

TEST_F(Requests, EachPhaseTakesItsOwnRecords) {
    write("profile_export.jsonl",
          aiperfRecord(0, 100, R"(,"phase_name":"low")") + aiperfRecord(9, 700, R"(,"phase_name":"high")"));
    for (const auto& [phase, latencyMs] : {std::pair{"low", 100}, {"high", 700}}) {
        write(
            fmt::format("phases/{}/profile_export_aiperf.json", phase),
            fmt::format(
                R"({{"request_throughput":{{"unit":"requests/sec","avg":1}},"request_count":{{"avg":1}},"request_latency":{{"unit":"ms","avg":{}}},"input_config":{{}}}})",
                latencyMs));
    }
    EXPECT_EQ(cells(view(asking("requests")).table, "start_s latency_ms"), "0,700;0,100");
}

TEST_F(Requests, ALongFileThatIsReadInBlocksGivesWhatAListGives) {
    const std::string lines = SimulatedServer{.requests = 5000, .stalledShare = 0.1, .failedShare = 0.1}.records(2);
    std::string list = "[" + lines + "]";
    std::ranges::replace(list, '\n', ',');
    const auto read = [this](const std::string& content) {
        write("profile_export.jsonl", content);
        return cells(view(asking("over-time", {"window=3"})).table, "started failed output_tok_s ttft_ms_p99") +
               cells(view(asking("requests")).table, "reason stall_ms");
    };
    const std::string ofList = read(list);
    EXPECT_TRUE(ofList == read(lines + R"({"metadata":{"requ)"));
    EXPECT_THAT(problemText(open()), HasSubstr("cut short"));
}

TEST_F(Requests, TheWaterfallMarksAStallWhereItHappened) {
    write("profile_export.jsonl", SimulatedServer{.requests = 1, .stalledShare = 1}.records(3));
    const std::vector<Box> bars = drawn({"plot=waterfall"}).panels.at(0).boxes;
    ASSERT_EQ(bars.size(), 3);
    EXPECT_EQ(bars[0].area.opposite.x, bars[1].area.corner.x);
    EXPECT_NEAR(bars[2].area.corner.x - bars[1].area.corner.x, 0.25, 0.05);
    EXPECT_NEAR(bars[2].area.opposite.x - bars[2].area.corner.x, 0.825, 0.006);
    write("profile_export.jsonl", SimulatedServer{.requests = 500, .users = 5}.records(3));
    EXPECT_EQ(drawn({"plot=waterfall"}).panels.at(0).y.range.high, 6);
}

TEST_F(Requests, DistributionsOfSeveralRunsShareAFigure) {
    write("a.json", detailedRun);
    std::string other = detailedRun;
    write("b.json", other.replace(other.find("[1,1,0.5,0]"), 11, "[1,2,0.5,0]"));
    const Chart cdf = drawn({"plot=cdf"});
    ASSERT_EQ(cdf.panels.at(0).lines.size(), 2);
    EXPECT_EQ(cdf.panels[0].lines[1].points.back(), Position(2000, 100));
    EXPECT_THAT(drawn({"plot=tail"}).panels.at(0).lines.at(1).points,
                ElementsAre(Position(1, 500), Position(1.5, 1000), Position(3, 2000)));
    EXPECT_EQ(drawn({"plot=errors"}).finding, "2 of 8 requests failed, with HTTP 503 Service Unavailable.");
    EXPECT_EQ(drawn({"plot=histogram"}).panels.at(0).boxes.back().area.opposite.y, 2);
}

} // namespace
TEST_F(Requests, ALimitOnWhatIsNotKnownJudgesNone) {
    write("run.json", detailedRun);
    EXPECT_THAT(view(asking("requests", {"limits=first_output_ms<500"})).caveat,
                HasSubstr("3 requests without a limited measure"));
}

} // namespace ringside

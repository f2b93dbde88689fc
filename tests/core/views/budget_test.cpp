#include "tests/support/scratch.h"

namespace ringside {
namespace {

class Limits : public ScratchTest {
protected:
    void SetUp() override {
        run("big/c1", 1, 100, 400, 1);
        run("big/c8", 8, 450, 2000, 5);
        run("big/c64", 64, 900, 8000, 20);
        run("small/c1", 1, 200, 1200, 3);
        run("small/c8", 8, 600, 3000, 9);
    }

    void run(const std::string& folder, int concurrency, double firstTokenMs, double total, double requests) const {
        write(folder + "/profile_export_aiperf.json",
              fmt::format(R"({{"output_token_throughput": {{"avg": {}}}, "request_throughput": {{"avg": {}}},
                              "inter_token_latency": {{"unit": "ms", "avg": 20}},
                              "time_to_first_token": {{"unit": "ms", "avg": 1, "p99": {}}},
                              "input_config": {{"loadgen": {{"concurrency": {}}}}}}})",
                          total, requests, firstTokenMs > 0 ? fmt::format("{}", firstTokenMs) : "null", concurrency));
    }

    ViewResult within(const decltype(ViewSpec::options)& options) const {
        return view({.view = "pareto", .options = options}, {"*big*:gpus=4", "*small*:gpus=2"});
    }
};

} // namespace

TEST_F(Limits, RankTheBestPointOfEachSeriesPerGpuWithItsCostAndTheGpusNeeded) {
    const ViewResult result =
        within({{"limits", "ttft_ms_p99<500, tok_s_user>=30"}, {"gpu_price", "3.6"}, {"target", "req_s=15"}});
    // At 3.6 an hour a GPU-second costs 0.001, so 500 tokens a second cost 2 a million.
    EXPECT_EQ(cells(result.table, "deployment concurrency meets_limits place cost_per_mtok gpus_needed"),
              "big,1,true,,10,60;big,8,true,2,2,12;big,64,false,,0.5,4;small,1,true,1,1.66666667,10;small,8,false,,0."
              "666666667,4");
    EXPECT_THAT(result.finding,
                AllOf(HasSubstr("met by 3 of 5"), HasSubstr("small · concurrency 1, with 600 tokens/s/GPU")));
}

TEST_F(Limits, ARunThatLacksTheMetricNeitherPassesNorFails) {
    run("small/c64", 64, 0, 99999, 99);
    const ViewResult result = within({{"limits", "ttft_ms_p99<150"}});
    EXPECT_EQ(cells(result.table, "meets_limits place"), "true,1;false,;false,;false,;false,;,");
    EXPECT_THAT(textsOf(result.notes), testing::Contains(HasSubstr("cannot be ranked")));
}

TEST_F(Limits, ThatNoRunMeetsAreGivenTheNearestMiss) {
    EXPECT_THAT(textsOf(within({{"limits", "ttft_ms_p99<5, req_s>=30, tok_s_user>=30"}}).notes),
                testing::AllOf(testing::Contains("The nearest to time to first token, p99 < 5 ms is 100."),
                               testing::Contains("The nearest to request throughput ≥ 30 requests/s is 20."),
                               testing::Contains(HasSubstr("it misses time to first token, p99 < 5 ms by 95 ms")),
                               Not(testing::Contains(HasSubstr("nearest to output speed")))));
}

TEST_F(Limits, SayWhenNothingMeetsThemAndWhatIsMistyped) {
    EXPECT_EQ(within({{"limits", "ttft_ms_p99<5"}}).finding, "No configuration meets time to first token, p99 < 5 ms.");
    EXPECT_THAT(errorOf([&] { within({{"limits", "ttft_p99<5"}}); }), HasSubstr("ttft_ms_p99"));
    EXPECT_THAT(errorOf([&] { within({{"limits", "ttft_ms<2k"}}); }), HasSubstr("plain number"));
    EXPECT_THAT(errorOf([&] { within({{"gpu_price", "-1"}}); }), HasSubstr("above 0"));
    EXPECT_THAT(errorOf([&] { within({{"target", "100"}}); }), HasSubstr("req_s=N"));
}

} // namespace ringside

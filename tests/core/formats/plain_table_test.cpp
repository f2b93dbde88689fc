#include "tests/support/scratch.h"

namespace ringside {
namespace {

class PlainTable : public ScratchTest {
protected:
    /// The cells, or else the problems.
    std::string mapped(const std::string& content, const std::string& kind, const Names& pairs,
                       const std::string& columns, const std::string& opened = "input") const {
        write("input", content);
        Overrides facts{parseKindOverride(kind)};
        std::ranges::transform(pairs, std::back_inserter(facts), parseMappingOverride);
        const Source source = openSources(sourcesAt({pathOf(opened)}), facts).front();
        return source.datasets.empty() || columns.empty() ? problemText(source)
                                                          : cells(source.datasets[0]->table, columns);
    }

    std::string sample = formatSample("plain/sample.csv");
};

} // namespace

TEST_F(PlainTable, OpensWithAnyDelimiterBelowAnyTitle) {
    for (const char* table : {"a,b,c\nx,1.5,\ny,2000.25,z\n", "Results;;\n\na;b;c\nx;1,5;\ny;2.000,25;z\n",
                              "Made on, say, Monday, early\na\tb\tc\nx\t1.5\t\ny\t2,000.25\tz\n",
                              "# Notes\n\n| a | b | c |\n|---|--:|---|\n| x | 1.5 | |\n| y | 2000.25 | z |\n"}) {
        EXPECT_EQ(rowsOf(table, "a b c"), "x,1.5,;y,2000.25,z") << table;
    }
    EXPECT_THAT(problemsOf("1,2\n3,4\n"), HasSubstr("not a table with a header"));
    EXPECT_THAT(problemsOf("Dear all, hello\nThanks, me\n"), HasSubstr("not a format"));
}

TEST_F(PlainTable, IsPassedOverInAFolderAndBesideOtherKinds) {
    const Names paths{write("other.csv", sample), write("runs.csv", "dp,tp,mfu\n2,2,40\n")};
    EXPECT_EQ(open().passedOver, 1);
    EXPECT_EQ(cells(tabulate(datasetsOf(openPaths(paths)), {.view = "rows"}).table, "mfu"), "40");
    EXPECT_EQ(tabulate(datasetsOf(openPaths(paths)), {.view = "rows", .kind = Kind::Plain}).table.rowCount(), 4);
}

TEST_F(PlainTable, MapsToASweepWithItsUnits) {
    const Names pairs{"strategy=algorithm", "bytes=Message", "time_ms=Latency (ms)"};
    EXPECT_EQ(mapped(sample, "sweep", pairs, "strategy bytes time_us status Note"),
              "ring,1024,12,ok,first;tree,1024,9,ok,;ring,1572864,250,ok,slow, again;tree,1572864,310,ok,last");
    write("unrelated.csv", "a,b\n1,2\n");
    EXPECT_EQ(mapped(sample, "sweep", pairs, "", ""), "");
    EXPECT_THAT(mapped(sample, "sweep", {"bytes=Message", "time_us=Latency (ms)"}, ""),
                HasSubstr("that would be time_ms"));
}

TEST_F(PlainTable, HeedsUnitsFailuresAndASecondHeader) {
    const Names pairs{"bytes=Size (MB)", "time_ms=t"};
    EXPECT_EQ(mapped("name,Size (MB),t\na,0.5,2 ms\nb,4 KiB,**3**\nc,1,OOM\nMax,,9\nd,1,5 us\n", "sweep", pairs,
                     "bytes time_us reason"),
              "524288,2000,;4096,3000,;1048576,,out of memory");
    EXPECT_THAT(mapped("name,Size (MB),t\na,1,2\nname,Size (MB),t (us)\na,1,510\n", "sweep", pairs, ""),
                HasSubstr("starts a second table"));
    EXPECT_EQ(mapped("tp,concurrency,output_tok_s\n1,8,400\n2,8,700\n", "serving", {}, "settings"), "tp=1;tp=2");
    EXPECT_EQ(rowsOf("dp,tp,mfu\n2,2,OOM\n4,1,40\n", "status reason"), "failed,out of memory;ok,");
}

TEST_F(PlainTable, TheLoadOfAMappedRunIsNoSetting) {
    EXPECT_EQ(mapped("tp,request_rate,requests,output_tok_s\n1,2,100,400\n1,4,200,700\n2,2,100,450\n2,4,200,850\n",
                     "serving", {}, "settings request_rate"),
              "tp=1,2;tp=1,4;tp=2,2;tp=2,4");
}

TEST_F(PlainTable, ARequestRateUnderAnyHeaderMakesNoSeries) {
    const std::string runs = ",output_tok_s,tok_s_user\n1,0.5,400,90\n1,1k,700,60\n1,inf,800,30\n"
                             "2,0.5,450,95\n2,1k,850,70\n2,-1,990,40\n";
    const std::string expected = "tp=1,0.5;tp=1,1000;tp=1,;tp=2,0.5;tp=2,1000;tp=2,";
    EXPECT_EQ(mapped("tp,Request Rate" + runs, "serving", {}, "settings request_rate"), expected);
    EXPECT_EQ(mapped("tp,QPS" + runs, "serving", {"request_rate=QPS"}, "settings request_rate"), expected);

    write("rates.csv", "tp,Request Rate,output_tok_s,tok_s_user\n1,2,400,90\n1,inf,800,30\n2,2,450,95\n2,inf,990,40\n");
    const Datasets datasets = datasetsOf(openSources(sourcesAt({pathOf("rates.csv")}), {parseKindOverride("serving")}));
    const Table points = tabulate(datasets, {.view = "pareto"}).table;
    EXPECT_EQ(points["series"].distinct(points.allRows()).size(), 2);
    EXPECT_EQ(tabulate(datasets, {.view = "rows", .where = {Filter::parse("Request Rate=2")}}).table.rowCount(), 2);
}

TEST_F(PlainTable, WithholdsCellsThatHoldSecrets) {
    EXPECT_EQ(
        rowsOf("n,note\n1,run --api-key hush\n2,A=1 HF_TOKEN=hush\n3,sk-hush\n4,one token at a time: --max-tokens 5\n",
               "note"),
        "(withheld);(withheld);(withheld);one token at a time: --max-tokens 5");
}

TEST_F(PlainTable, MapsToTheOtherKinds) {
    EXPECT_EQ(mapped("call,n,time (s)\nAllReduce,8,0.5\nx,8,\n", "comm-log", {"op=call", "bytes=n"},
                     "op bytes time_us count"),
              "all_reduce,8,500000,1");
    EXPECT_EQ(mapped("users,rate,first,gpus\n4,800,0.25,2\n8,-1,0,2\n", "serving",
                     {"concurrency=users", "output_tok_s=rate", "ttft_s=first"},
                     "concurrency tok_s_gpu ttft_ms status"),
              "4,400,250,ok;8,,,failed");
    EXPECT_EQ(mapped("replicas,dp,shards,took\n4,99,2,1.5\n", "training", {"dp=replicas", "tp=shards", "step_s=took"},
                     "dp gpus step_ms file_dp"),
              "4,8,1500,99");
}

TEST_F(PlainTable, ABadMappingListsTheChoices) {
    EXPECT_THAT(mapped(sample, "sweep", {"time_ms=Delay"}, ""), HasSubstr("the columns are: Algorithm, Message"));
    EXPECT_THAT(mapped(sample, "sweep", {"speed=Message"}, ""), HasSubstr("it has: time_us, time_ns, time_ms"));
    EXPECT_THAT(mapped(sample, "sweep", {"time_ms=Latency (ms)"}, ""), HasSubstr("needs a size"));
    EXPECT_THAT(mapped("bytes,times\n1,2\n", "sweep", {}, ""), HasSubstr("needs a result"));
}

TEST_F(PlainTable, EarlyNanotronHasNoDegreesAndAShortRowIsAnotherVersions) {
    const std::string header = "job_id,name,nodes,seq_len,mbs,batch_accum,gbs,mTFLOPs,hTFLOPs,tok/s/gpu,Mem Res (GB)";
    EXPECT_EQ(rowsOf(header + "\nN/A,a,1,2048,2,4,32,300,310,9000,60\n", "dp tp gpus tok_s_gpu status"), "4,,,9000,ok");
    const std::string mixed =
        header + ",dp,pp,tp\n1,a,1,2048,2,4,32,300,310,9000,60,4,1,2\n2,b,1,2048,2,4,32,3,3,9,7,6\n";
    EXPECT_EQ(rowsOf(mixed, "gpus"), "8");
    EXPECT_THAT(problemsOf(mixed), HasSubstr("input:3: warning: line left out: it has fewer cells"));
}

TEST_F(PlainTable, NamesOfLatenciesMakeNoSummaryAndNoSecret) {
    EXPECT_EQ(rowsOf("metric,value\nRequest Latency (ms),12\nQueue depth,4\n", "value"), "12;4");
    EXPECT_EQ(rowsOf("name,TIME_TO_FIRST_TOKEN\na,12\nb,4\n", "TIME_TO_FIRST_TOKEN"), "12;4");
}

} // namespace ringside

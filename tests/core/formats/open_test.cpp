#include "tests/support/scratch.h"

#include <sys/stat.h>

#include <filesystem>
#include <mutex>
#include <random>
#include <set>

namespace ringside {
namespace {

using Opening = ScratchTest;

const std::string goodSweep = std::string(sweepHeader) + "2,float32,4,1,1,NCCL,NONE,1\n";

/// One of each format, in small.
Names exampleFiles() {
    Names files;
    for (const char* name :
         {"invented.tp8.sm90.csv", "invented-aicb.csv", "invented-deepspeed.log", "invented-training.csv",
          "cpu-sweep/points.jsonl", "invented-serving/artifacts_0/concurrency1/profile_export_aiperf.json"}) {
        files.push_back(contentOf(sourcePath("resources/examples/") + name).substr(0, 1500));
    }
    return files;
}

} // namespace

TEST_F(Opening, ABadFileCostsOnlyItself) {
    const std::vector<Source> sources =
        openPaths({pathOf("absent"), write("empty", ""), write("good", goodSweep), write("header", sweepHeader),
                   write("lfs", "version https://git-lfs.github.com/spec/v1\n"), write("prose", "Dear all,\n")});
    EXPECT_EQ(datasetsOf(sources).size(), 1);
    const Names causes{"absent: error: cannot open: No such file",
                       "empty: error: the file is empty",
                       "",
                       "header: error: TensorRT-LLM sweep CSV with no usable measurements",
                       "lfs: error: this is a Git LFS pointer",
                       "prose: error: not a format"};
    for (std::size_t at = 0; at < causes.size(); ++at) {
        EXPECT_THAT(problemText(sources[at]), HasSubstr(causes[at]));
    }
}

TEST_F(Opening, AFolderIsSearchedPastLoopsPipesAndUnrelatedFiles) {
    write("a/b/c/sweep", goodSweep);
    write("a/notes.txt", "hello\n");
    std::filesystem::create_directory_symlink(pathOf("a"), pathOf("a/b/loop"));
    std::filesystem::create_symlink(pathOf("a/b/c/sweep"), pathOf("a/latest"));
    ASSERT_EQ(mkfifo(pathOf("a/pipe").c_str(), 0600), 0);
    const Source source = open("a");
    EXPECT_EQ(source.datasets.size(), 1);
    EXPECT_EQ(problemText(source), "");
    EXPECT_THAT(problemText(open("a/pipe")), HasSubstr("the file is empty"));
}

TEST_F(Opening, AFolderWithNothingUsableSaysSo) {
    write("a/notes.txt", "hello\n");
    EXPECT_THAT(problemText(open("a")), HasSubstr("a: error: the folder has 1 file, and none"));
}

TEST_F(Opening, OneLargeFileReportsItsProgress) {
    std::string log;
    while (log.size() < 4'000'000) {
        log += "[Rank 0] comm op: all_reduce | time (ms): 5.67 | msg size: 4.0 B | algbw (Gbps): 1\n";
    }
    std::mutex mutex;
    std::set<std::size_t> told;
    openSources(sourcesAt({write("job.log", log)}), {}, {}, {}, [&](std::size_t read, std::size_t all) {
        const std::scoped_lock lock(mutex);
        told.insert(read);
        EXPECT_EQ(all, log.size());
    });
    ASSERT_GE(told.size(), 4);
    EXPECT_EQ(*told.rbegin(), log.size());
}

TEST_F(Opening, CanBeCancelled) {
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(openSources(sourcesAt({write("good", goodSweep)}), {}, stop.get_token()), Cancelled);
}

TEST_F(Opening, OverridesAreCheckedAndMatchedByPath) {
    EXPECT_THAT(errorOf([] { parseOverride("gpus=0"); }), HasSubstr("whole number from 1"));
    EXPECT_THAT(errorOf([] { parseOverride("colour=red"); }), HasSubstr("these can: gpus"));
    EXPECT_TRUE(parseOverride("*disagg*:gpus=4").appliesTo("/runs/x-disagg-y/summary.json"));
    EXPECT_TRUE(parseOverride("tp=4/:gpus=4").appliesTo("runs/tp=4/summary.json"));
    EXPECT_FALSE(parseOverride("agg:gpus=4").appliesTo("runs/disagg/summary.json"));
    EXPECT_EQ(parseOverride("series=a:b").value.text(), "a:b");
}

TEST_F(Opening, TheExamplesOpenCleanlyAndCoverEveryKind) {
    const Source source = openPaths({sourcePath("resources/examples")}).front();
    EXPECT_THAT(problemText(source), AllOf(Not(HasSubstr("warning")), Not(HasSubstr("error"))));
    for (const View& each : allViews()) {
        if (each.kind) {
            EXPECT_GT(tabulate(besideHalvedBaseline(source), {.view = std::string(each.name), .kind = each.kind})
                          .table.rowCount(),
                      0)
                << each.name;
        }
    }
}

TEST_F(Opening, ADamagedFileGivesRowsOrACauseAndAnyViewOfItEnds) {
    std::mt19937 random(exampleFiles().size());
    for (const std::string& whole : exampleFiles()) {
        for (std::size_t length = 1; length <= whole.size(); length += 3) {
            std::string damaged = whole.substr(0, length);
            if (length % 2 == 0) {
                damaged[random() % length] = "\",;\n-09e.{\xff"[random() % 11];
            }
            write("damaged", damaged);
            const Source source = open("damaged");
            ASSERT_FALSE(source.datasets.empty() && source.problems.empty()) << damaged;
            for (const View& each : allViews()) {
                if (!source.datasets.empty() && each.kind == source.datasets[0]->kind && !each.alsoNeeds &&
                    each.table == tables::rows) {
                    ASSERT_FALSE(analyseSlice(each.name == "compare" ? besideHalvedBaseline(source) : source.datasets,
                                              {.view = std::string(each.name), .kind = each.kind})
                                     .result.finding.empty());
                }
            }
        }
    }
}

} // namespace ringside

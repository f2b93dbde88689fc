#include "core/base/files.h"
#include "core/sweep/run/run_files.h"
#include "core/sweep/run/run_writer.h"
#include "tests/support/scratch.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace ringside {
namespace {

using RunFolder = ScratchTest;

const Machine gpu{.backend = "cuda",
                  .architecture = "sm90",
                  .cores = 8,
                  .gpus = {"Invented GPU", "Invented GPU", "Unused GPU"},
                  .versions = {{"nccl", "2.0.0"}}};
const Plan plan{.ranks = {2}, .tokens = {4}, .hidden = {8}, .strategies = {"NCCL", "RS_AG"}};
const Shape measuredShape{"bfloat16", 4, 8};

/// Makes writes fail as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) {
        std::ignore = std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &m_before); }

private:
    rlimit m_before{};
};

} // namespace

TEST_F(RunFolder, IsReadableAfterEveryPointAndItsCsvHasOnlyOkRows) {
    const RunWriter writer(pathOf("run"), plan, gpu);
    writer.add({2, measuredShape, "NCCL", "ok", "", {3, 1, 2.5}, 10});
    EXPECT_EQ(cells(open("run").datasets.at(0)->table, "device strategy time_us samples"), "Invented GPU,NCCL,2.5,3");

    writer.add({2, measuredShape, "RS_AG", "wrong", "element 0"});
    const Source source = open("run");
    ASSERT_EQ(source.datasets.size(), 1);
    EXPECT_EQ(problemText(source), "");
    EXPECT_EQ(cells(source.datasets[0]->table, "status reason"), "ok,;wrong,element 0");
    EXPECT_EQ(contentOf(pathOf("run/benchmark.tp2.sm90.csv")),
              std::string(sweepHeader) + "2,bfloat16,64,4,8,NCCL,NONE,2.5\n");
}

TEST_F(RunFolder, NeverOverwritesAnything) {
    for (const std::string name : {"run.json", "points.jsonl", "benchmark.tp2.sm90.csv"}) {
        const std::string path = write(fmt::format("{0}-folder/{0}", name), "mine");
        EXPECT_THAT(errorOf([&] { const RunWriter writer(pathOf(name + "-folder"), plan, gpu); }),
                    HasSubstr("already holds " + name));
        EXPECT_EQ(contentOf(path), "mine");
    }
}

TEST_F(RunFolder, ResumingKeepsWhatWasAttemptedAndRefusesOtherHardware) {
    {
        const RunWriter writer(pathOf("run"), plan, gpu);
        writer.add({2, measuredShape, "NCCL", "failed", "rank 1 died"});
        writer.add({2, measuredShape, "RS_AG", "failed", "the ranks did not start: no route"});
    }
    const auto resume = [this](const Machine& machine) {
        return RunWriter(pathOf("run"), plan, machine, RunWriter::Mode::Resume).earlierPoints();
    };
    Machine other = gpu;
    other.versions["nccl"] = "2.1.0";
    other.cores = 4;
    EXPECT_THAT(
        errorOf([&] { resume(other); }),
        HasSubstr(R"(other hardware or libraries: cores was 8 and is now 4; nccl was "2.0.0" and is now "2.1.0")"));
    other = gpu;
    other.environment["NCCL_ALGO"] = "Tree";
    EXPECT_THAT(errorOf([&] { resume(other); }), HasSubstr("environment was {}"));
    EXPECT_EQ(open("run").datasets.at(0)->table.rowCount(), 2);

    EXPECT_THAT(resume(gpu), ElementsAre(testing::Field(&Point::strategy, "NCCL")));
    appendToFile(pathOf("run/points.jsonl"), "my notes\n");
    EXPECT_THAT(errorOf([&] { resume(gpu); }), HasSubstr("points.jsonl:2: this is no point"));
}

TEST_F(RunFolder, AFullDiskLeavesFilesAsTheyWere) {
    const std::string path = write("file", "old\n");
    std::string appending;
    std::string replacing;
    {
        const FileSizeLimit limit(10);
        appending = errorOf([&] { appendToFile(path, std::string(20, 'x')); });
        replacing = errorOf([&] { replaceFile(path, std::string(20, 'x')); });
    }
    EXPECT_THAT(appending, HasSubstr("file: cannot write: "));
    EXPECT_THAT(replacing, HasSubstr("file: cannot write: "));
    EXPECT_EQ(contentOf(path), "old\n");
}

TEST_F(RunFolder, RemeasuringMovesTheDisturbedPointsToTheLog) {
    {
        const RunWriter writer(pathOf("run"), plan, gpu);
        writer.add({.ranks = 2,
                    .shape = measuredShape,
                    .strategy = "NCCL",
                    .status = "ok",
                    .samplesUs = {4321},
                    .disturbed = true});
        writer.add({2, measuredShape, "RS_AG", "ok", "", {5}});
    }
    EXPECT_EQ(summariseRun(pathOf("run")).disturbedPoints, 1);
    EXPECT_EQ(RunWriter(pathOf("run"), plan, gpu, RunWriter::Mode::Resume).earlierPoints().size(), 2);
    EXPECT_EQ(RunWriter(pathOf("run"), plan, gpu, RunWriter::Mode::Remeasure).earlierPoints().size(), 1);
    EXPECT_EQ(cells(open("run").datasets.at(0)->table, "strategy"), "RS_AG");
    EXPECT_THAT(contentOf(pathOf("run/worker.log")), HasSubstr("4321"));
}

TEST_F(RunFolder, ReplacingAFileKeepsItsLinkAndPermissionsAndAPipeStaysOne) {
    namespace fs = std::filesystem;
    const std::string target = write("target", "old");
    fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(target, pathOf("link"));
    replaceFile(pathOf("link"), "new");
    EXPECT_TRUE(fs::is_symlink(pathOf("link")));
    EXPECT_EQ(contentOf(target), "new");
    EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);

    ASSERT_EQ(mkfifo(pathOf("pipe").c_str(), 0600), 0);
    const std::fstream bothEnds(pathOf("pipe"));
    replaceFile(pathOf("pipe"), "new");
    EXPECT_TRUE(fs::is_fifo(pathOf("pipe")));
}

} // namespace ringside

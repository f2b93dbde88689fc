// Sweeps over two hosts, which are network namespaces with a link of their own between them.

#include "tests/support/sweep_fixture.h"

#include <QCoreApplication>

#include <csignal>
#include <filesystem>

namespace ringside {
namespace {

class TwoHosts : public SweepTest {
protected:
    void SetUp() override {
        if (ip({"netns", "add", m_first}).status != 0 ||
            Program("unshare", {"--uts", "--mount", "true"}).finish().status != 0) {
            GTEST_SKIP() << "network, mount and UTS namespaces cannot be made here; that takes root and iproute2";
        }
        ASSERT_EQ(ip({"netns", "add", m_second}).status, 0);
        if (ip({"link", "add", "wire", "netns", m_first, "type", "veth", "peer", "name", "wire", "netns", m_second})
                .status != 0) {
            GTEST_SKIP() << "this kernel has no veth links";
        }
        for (const auto& [space, address] : {std::pair{m_first, "192.0.2.1/24"}, {m_second, "192.0.2.2/24"}}) {
            ip({"-n", space, "address", "add", address, "dev", "wire"});
            ip({"-n", space, "link", "set", "lo", "up"});
            ip({"-n", space, "link", "set", "wire", "up"});
        }
        write("hosts", "# Two namespaces\n192.0.2.1 slots=2\n192.0.2.2 slots=2\n");
        // In place of ssh. The second host sees nothing of the scratch folder, and none of the launcher's variables.
        write("login",
              fmt::format("#!/bin/sh\nshift\nexec ip netns exec {} unshare --uts --mount env -i PATH=\"$PATH\" "
                          "HOME=/tmp sh -c \"hostname second; mount -t tmpfs none '{}'; cd /; $*\"\n",
                          m_second, pathOf("")));
        std::filesystem::permissions(pathOf("login"), std::filesystem::perms::owner_all);
    }

    void TearDown() override {
        for (const std::string& space : {m_first, m_second}) {
            for (const pid_t process : processesIn(space)) {
                kill(process, SIGKILL);
            }
            ip({"netns", "delete", space});
        }
    }

    static Outcome ip(const Names& arguments) { return Program("ip", arguments).finish(); }

    static std::vector<pid_t> processesIn(const std::string& space) {
        std::vector<pid_t> processes;
        for (const std::string& line : without(split(ip({"netns", "pids", space}).out, '\n'), {""})) {
            processes.push_back(std::stoi(line));
        }
        return processes;
    }

    /// The arguments of `ip` that run the program on the first host.
    Names onFirstHost(const Names& arguments, const std::string& program = ringsidePath().toStdString()) const {
        Names all{"netns", "exec", m_first, "env",
                  // Open MPI would split the login's whole path at its spaces.
                  "PATH=" + pathOf("") + ":" + qgetenv("PATH").toStdString(), "OMPI_MCA_plm_rsh_agent=login",
                  "PRTE_MCA_plm_ssh_agent=login", program};
        all.insert(all.end(), arguments.begin(), arguments.end());
        all.insert(all.end(), {"--hostfile", pathOf("hosts")});
        return all;
    }

    void setLink(const char* state) const { ip({"-n", m_second, "link", "set", "wire", state}); }
    bool areIdle() const { return areGone(processesIn(m_first)) && areGone(processesIn(m_second)); }
    const std::string& second() const { return m_second; }

private:
    std::string m_first = fmt::format("ringside-test-{}-1", getpid());
    std::string m_second = fmt::format("ringside-test-{}-2", getpid());
};

} // namespace

TEST_F(TwoHosts, KernelsThatNeedOneHostAreSkippedOnlyWhereRanksSpanBoth) {
    const Outcome outcome = ip(onFirstHost(sweepWith({"--ranks", "2,3", "--tokens", "2", "--hidden", "64", "--budget",
                                                      "0.001", "--strategies", "MPI,TWOSHOT,AUTO"})));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(cells(points(), "ranks variant strategy status reason chosen"),
              "2,,MPI,ok,,;2,,TWOSHOT,ok,,;2,,AUTO,ok,,ONESHOT;3,2 hosts,MPI,ok,,;"
              "3,2 hosts,TWOSHOT,skipped,this kernel needs all ranks on one host,;3,2 hosts,AUTO,ok,,MPI");
    EXPECT_THAT(contentOf(pathOf("run/run.json")), HasSubstr("\"second\""));
    EXPECT_THAT(ip(onFirstHost({"sweep", "--dry-run", "--ranks", "5"})).err,
                HasSubstr("ranks: 5 ranks do not fit on 2 hosts"));
}

TEST_F(TwoHosts, AHostThatLacksTheWorkerIsNamedBeforeAnythingStarts) {
    for (const std::string program : {"ringside", "ringside-guard", "ringside-worker"}) {
        std::filesystem::copy_file(QCoreApplication::applicationDirPath().toStdString() + "/" + program,
                                   pathOf(program));
    }
    const Outcome outcome =
        ip(onFirstHost(sweepWith({"--tokens", "2", "--hidden", "64", "--budget", "0.001", "--strategies", "MPI"}),
                       pathOf("ringside")));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("each needs Ringside installed"), testing::ContainsRegex("Node: (192.0.2.2|second)")));
    EXPECT_FALSE(std::filesystem::exists(pathOf("run")));
}

TEST_F(TwoHosts, AHostThatIsCutOffEndsItsOwnRanksAndTheRunResumesWhenItIsBack) {
    write("hosts", "192.0.2.1 slots=1\n192.0.2.2 slots=1\n");
    Program sweep("ip", onFirstHost(sweepWith(
                            {"--tokens", "1..16", "--hidden", "1..16", "--strategies", "MPI", "--timeout", "4"})));
    ranksAtWork(sweep);
    ASSERT_THAT(processesIn(second()), Not(testing::IsEmpty()));
    // Logging in fails too, as it would over that link.
    const std::string login = contentOf(pathOf("login"));
    write("login", "#!/bin/sh\necho no route to host >&2\nexit 255\n");
    setLink("down");
    const Outcome outcome = sweep.finish();
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("the ranks gave no answer"), HasSubstr("the ranks did not start")));
    EXPECT_GT(countWith("ok"), 0);
    EXPECT_TRUE(eventually([this] { return areIdle(); }));

    write("login", login);
    setLink("up");
    ip(onFirstHost(sweepWith({"--resume"})));
    EXPECT_EQ(countWith("ok"), 24);
    EXPECT_EQ(countWith("failed"), 1);
}

} // namespace ringside

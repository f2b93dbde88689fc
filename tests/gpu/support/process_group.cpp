#include "tests/gpu/support/process_group.h"

#include "tests/gpu/support/barrier.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <iostream>
#include <memory>

namespace ringside {
namespace {

constexpr unsigned patienceSeconds = 600;

struct Mailbox {
    std::array<std::byte, std::size_t{1} << 20U> offered;
    std::array<char, 4096> complaint;
};

struct Shared {
    Barrier barrier;
    std::array<Mailbox, 8> mailboxes;
};

class ProcessGroup final : public RankGroup {
public:
    ProcessGroup(Shared& shared, std::size_t rank, std::size_t size) : m_shared(shared), m_rank(rank), m_size(size) {}

    std::size_t rank() const override { return m_rank; }
    std::size_t size() const override { return m_size; }
    void barrier() override { m_shared.barrier.wait(); }

    void allGather(std::span<const std::byte> mine, std::span<std::byte> all) override {
        std::ranges::copy(mine, m_shared.mailboxes.at(m_rank).offered.begin());
        barrier();
        for (std::size_t rank = 0; rank < m_size; ++rank) {
            std::copy_n(m_shared.mailboxes.at(rank).offered.begin(), mine.size(),
                        all.subspan(rank * mine.size()).begin());
        }
        barrier();
    }

private:
    Shared& m_shared;
    std::size_t m_rank;
    std::size_t m_size;
};

[[noreturn]] void beRank(ProcessGroup group, Mailbox& mailbox, const std::function<std::string(RankGroup&)>& body) {
    alarm(patienceSeconds);
    std::string complaint;
    try {
        complaint = body(group);
    } catch (const std::exception& error) {
        complaint = error.what();
    }
    complaint.copy(mailbox.complaint.data(), mailbox.complaint.size() - 1);
    std::cout.flush();
    _exit(complaint.empty() ? 0 : 1);
}

} // namespace

std::string runInProcesses(std::size_t ranks, const std::function<std::string(RankGroup&)>& body) {
    void* memory = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const std::unique_ptr<Shared, void (*)(Shared*)> shared(new (memory) Shared{Barrier(ranks), {}},
                                                            [](Shared* mapped) { munmap(mapped, sizeof(Shared)); });
    std::cout.flush();
    std::vector<pid_t> processes;
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        if (processes.emplace_back(fork()) == 0) {
            beRank({*shared, rank, ranks}, shared->mailboxes.at(rank), body);
        }
    }

    std::string complaint;
    int status = 0;
    for (pid_t ended = 0; (ended = wait(&status)) > 0;) {
        const auto found = std::ranges::find(processes, ended);
        *found = 0;
        if (status == 0 || !complaint.empty()) {
            continue;
        }
        complaint = shared->mailboxes.at(found - processes.begin()).complaint.data();
        complaint = complaint.empty() ? "a rank ended with wait status " + std::to_string(status) : complaint;
        for (const pid_t process : processes) {
            if (process > 0) {
                kill(process, SIGKILL);
            }
        }
    }
    return complaint;
}

} // namespace ringside

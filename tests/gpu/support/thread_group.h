#pragma once

#include "gpu/collectives/rank_group.h"
#include "tests/gpu/support/barrier.h"

#include <algorithm>
#include <functional>
#include <thread>

namespace ringside {

/// Ranks that are threads of this process.
class ThreadGroup final : public RankGroup {
public:
    /// Runs `body` on every rank, and returns what each made.
    template <typename Body>
    static auto run(std::size_t ranks, Body body) {
        Shared shared{Barrier(ranks), std::vector<std::span<const std::byte>>(ranks)};
        std::vector<std::invoke_result_t<Body, RankGroup&>> results(ranks);
        std::vector<std::jthread> threads;
        threads.reserve(ranks);
        for (std::size_t rank = 0; rank < ranks; ++rank) {
            threads.emplace_back([&, rank] {
                ThreadGroup group(shared, rank);
                results[rank] = body(group);
            });
        }
        threads.clear();
        return results;
    }

    std::size_t rank() const override { return m_rank; }
    std::size_t size() const override { return m_shared.offered.size(); }
    void barrier() override { m_shared.barrier.wait(); }

    void allGather(std::span<const std::byte> mine, std::span<std::byte> all) override {
        m_shared.offered[m_rank] = mine;
        barrier();
        for (std::size_t rank = 0; rank < size(); ++rank) {
            std::ranges::copy(m_shared.offered[rank], all.subspan(rank * mine.size()).begin());
        }
        barrier();
    }

private:
    struct Shared {
        Barrier barrier;
        std::vector<std::span<const std::byte>> offered;
    };

    ThreadGroup(Shared& shared, std::size_t rank) : m_shared(shared), m_rank(rank) {}

    Shared& m_shared;
    std::size_t m_rank;
};

} // namespace ringside

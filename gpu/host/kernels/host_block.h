#pragma once

#include "gpu/host/kernels/vector_maths.h"

#include <atomic>
#include <chrono>
#include <cstring>
#include <thread>

namespace ringside {

/// A CPU thread as a kernel's only Block, with one lane. `sourceOf` and `targetOf` give a pointer for each rank.
struct HostBlock {
    static unsigned index() { return 0; }
    static unsigned count() { return 1; }
    static unsigned lane() { return 0; }
    static unsigned lanes() { return 1; }
    static void sync() {}
    static bool any(bool flag) { return flag; }

    static void storeRelease(std::uint64_t& word, std::uint64_t value) {
        std::atomic_ref(word).store(value, std::memory_order_release);
    }
    static void storeRelaxed(std::uint64_t& word, std::uint64_t value) {
        std::atomic_ref(word).store(value, std::memory_order_relaxed);
    }
    static std::uint64_t loadAcquire(std::uint64_t& word) {
        return std::atomic_ref(word).load(std::memory_order_acquire);
    }
    static std::uint64_t loadRelaxed(std::uint64_t& word) {
        return std::atomic_ref(word).load(std::memory_order_relaxed);
    }

    static std::uint64_t nowNs() {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    }

    /// After a few microseconds, the peer may well be waiting for this core.
    static void pause(std::uint64_t spins) {
        if (spins > 4096) {
            std::this_thread::yield();
        }
    }

    static void copy(const Pack* from, Pack* to, unsigned packs) { std::memcpy(to, from, packs * sizeof(Pack)); }

    /// Copies slice N to rank N's target, but for this rank's own.
    template <typename TargetOf>
    static void scatter(const Pack* from, unsigned packs, unsigned slicePacks, unsigned ownRank, TargetOf targetOf) {
        for (unsigned first = 0, rank = 0; first < packs; first += slicePacks, ++rank) {
            if (rank != ownRank) {
                copy(from + first, targetOf(rank), std::min(slicePacks, packs - first));
            }
        }
    }

    /// Writes the sum of the ranks' sources to each rank's target.
    template <typename SourceOf, typename TargetOf>
    static void sumToAll(const Operands& call, unsigned packs, unsigned ranks, SourceOf sourceOf, TargetOf targetOf) {
        sumInto(targetOf(0), call, packs, {placesOf(ranks, sourceOf).data(), ranks});
        for (unsigned rank = 1; rank < ranks; ++rank) {
            copy(targetOf(0), targetOf(rank), packs);
        }
    }

    /// Makes the call's outputs for a range from the sum of the ranks' sources, which start where the range does.
    template <typename SourceOf>
    static void finish(const Operands& call, PackRange range, unsigned ranks, SourceOf sourceOf) {
        const auto sources = placesOf(ranks, sourceOf);
        if (call.fused()) {
            fuseRows(call, range, {sources.data(), ranks});
        } else {
            sumInto(reinterpret_cast<Pack*>(call.output) + range.first, call, range.packs, {sources.data(), ranks});
        }
    }

private:
    static void sumInto(Pack* target, const Operands& call, unsigned packs, Sources sources) {
        sumElements(call.dtype, sources, reinterpret_cast<std::byte*>(target),
                    packs * sizeof(Pack) / sizeOf(call.dtype));
    }

    template <typename SourceOf>
    static std::array<const std::byte*, mostPeers> placesOf(unsigned ranks, SourceOf sourceOf) {
        std::array<const std::byte*, mostPeers> places{};
        for (unsigned rank = 0; rank < ranks; ++rank) {
            places[rank] = reinterpret_cast<const std::byte*>(sourceOf(rank));
        }
        return places;
    }
};

} // namespace ringside

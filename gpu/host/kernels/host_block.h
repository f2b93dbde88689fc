#pragma once

#include "gpu/collectives/kernels/ring.h"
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
    static unsigned ranksOf(const Peers& peers) { return peers.ranks; }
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

    /// Copies slice N to rank N's target, but for this rank's own. Each rank starts with the next one, so that they do
    /// not all write to the same peer at once.
    template <typename TargetOf>
    static void scatter(const Pack* from, unsigned packs, unsigned slicePacks, const Peers& peers, TargetOf targetOf) {
        for (unsigned step = 1; step < peers.ranks; ++step) {
            const unsigned rank = rankAfter(peers.rank, step, peers.ranks);
            if (const unsigned first = rank * slicePacks; first < packs) {
                copy(from + first, targetOf(rank), std::min(slicePacks, packs - first));
            }
        }
    }

    /// Writes the sum of the ranks' sources to each rank's target.
    template <typename SourceOf, typename TargetOf>
    static void sumToAll(const Operands& call, unsigned packs, const Peers& peers, SourceOf sourceOf,
                         TargetOf targetOf) {
        Pack* own = targetOf(peers.rank);
        sumInto(own, call, packs, {placesOf(peers.ranks, sourceOf).data(), peers.ranks});
        for (unsigned step = 1; step < peers.ranks; ++step) {
            copy(own, targetOf(rankAfter(peers.rank, step, peers.ranks)), packs);
        }
    }

    /// Carries out one step of the ring.
    static void relay(const Operands& call, const Stripe& stripe, const Hop& hop) {
        const auto within = [&stripe](int place) {
            return static_cast<unsigned>(std::clamp(place, 0, static_cast<int>(stripe.packs)));
        };
        Pack* target = hop.result ? hop.result : hop.next;
        for (unsigned run = 0; run < stripe.runs(); ++run) {
            const int start = stripe.start + static_cast<int>(run * stripe.period);
            const unsigned first = within(start);
            const unsigned packs = within(start + static_cast<int>(stripe.length)) - first;
            if (hop.received && hop.own) {
                const auto terms =
                    placesOf(2, [&](unsigned term) { return (term == 0 ? hop.received : hop.own) + first; });
                sumInto(target + first, call, packs, {terms.data(), 2});
            } else {
                copy((hop.own ? hop.own : hop.received) + first, target + first, packs);
            }
            if (hop.result && hop.next) {
                copy(hop.result + first, hop.next + first, packs);
            }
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

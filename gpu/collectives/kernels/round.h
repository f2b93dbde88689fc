#pragma once

#include "gpu/collectives/kernels/peers.h"

// Kernels are written once, against a Block: lanes that run the same code, a GPU's thread block or one CPU thread.
//
//   index(), count(), lane(), lanes()   its place in the kernel, and this lane's place in it
//   sync(), any(flag)                   a barrier among its lanes; `any` also tells whether one has the flag
//   storeRelease, loadAcquire, storeRelaxed, loadRelaxed   of 64 bits, as all ranks see them
//   nowNs(), pause(spins)               for waiting
//   ranksOf(peers)                      the rank count, which is a constant if the kernel was compiled for one
//   copy, scatter, sumToAll, relay, finish   moving and adding packs; see HostBlock
namespace ringside {

/// How often a block may signal in one kernel. The ring does so most: twice for each peer.
inline constexpr unsigned stampsPerRound = 2 * mostPeers;

/// One block's way through one kernel: which half of the workspaces it uses, and how it waits for its peers.
template <typename Block>
class Round {
public:
    static constexpr unsigned nobody = mostPeers;

    RINGSIDE_KERNEL_CODE Round(Block& block, const Peers& peers, Signal signal)
        : m_block(block), m_peers(peers), m_signal(signal) {}

    /// False, on all lanes, if a peer has gone missing before.
    RINGSIDE_KERNEL_CODE bool begin() {
        PerBlock& rounds = counters().rounds[static_cast<std::size_t>(m_signal)];
        m_number = rounds[m_block.index()];
        if (m_block.any(m_block.loadRelaxed(counters().missingPeer) != 0)) {
            return false;
        }
        // The next kernel may have more blocks than this one, so their copies advance too.
        for (unsigned other = m_block.index() + m_block.lane() * m_block.count(); other < m_peers.blocks;
             other += m_block.lanes() * m_block.count()) {
            rounds[other] = m_number + 1;
        }
        return true;
    }

    RINGSIDE_KERNEL_CODE std::uint64_t number() const { return m_number; }

    RINGSIDE_KERNEL_CODE Pack* halfOf(unsigned owner) const {
        return reinterpret_cast<Pack*>(m_peers.workspaces[owner] + m_peers.offsetOf(m_signal, m_number));
    }

    /// Publishes what the block has written, and waits until each peer's has. False, on all lanes, if a peer is
    /// missing.
    RINGSIDE_KERNEL_CODE bool barrier() {
        const std::uint64_t stamp = nextStamp();
        const unsigned ranks = m_block.ranksOf(m_peers);
        m_block.sync();
        for (unsigned step = m_block.lane() + 1; step < ranks; step += m_block.lanes()) {
            signal(rankAfter(m_peers.rank, step, ranks), stamp);
        }
        bool missing = false;
        for (unsigned step = m_block.lane() + 1; step < ranks; step += m_block.lanes()) {
            missing = missing || !hearFrom(rankAfter(m_peers.rank, step, ranks), stamp);
        }
        return !m_block.any(missing);
    }

    /// Publishes what the block has written to the next rank of the ring, and waits for the previous one to do the
    /// same. False, on all lanes, if that rank is missing.
    RINGSIDE_KERNEL_CODE bool passOn() {
        const std::uint64_t stamp = nextStamp();
        const unsigned ranks = m_block.ranksOf(m_peers);
        m_block.sync();
        bool missing = false;
        if (m_block.lane() == 0) {
            signal(rankAfter(m_peers.rank, 1, ranks), stamp);
            missing = !hearFrom(rankAfter(m_peers.rank, ranks - 1, ranks), stamp);
        }
        return !m_block.any(missing);
    }

    /// Polls until `latePeer()` gives `nobody`. False if patience ran out, here or in any other wait of this rank.
    template <typename LatePeer>
    RINGSIDE_KERNEL_CODE bool await(LatePeer latePeer) {
        constexpr std::uint64_t spinsPerLook = 256;
        std::uint64_t startNs = 0;
        for (std::uint64_t spins = 1;; ++spins) {
            const unsigned late = latePeer();
            if (late == nobody) {
                return true;
            }
            m_block.pause(spins);
            if (spins % spinsPerLook != 0) {
                continue;
            }
            if (m_block.loadRelaxed(counters().missingPeer) != 0) {
                return false;
            }
            const std::uint64_t nowNs = m_block.nowNs();
            startNs = spins == spinsPerLook ? nowNs : startNs;
            if (nowNs > startNs + m_peers.patienceNs) {
                m_block.storeRelaxed(counters().missingPeer, late + 1);
                return false;
            }
        }
    }

private:
    RINGSIDE_KERNEL_CODE Counters& counters() const { return *m_peers.counters; }
    RINGSIDE_KERNEL_CODE std::uint64_t nextStamp() { return stampsPerRound * m_number + ++m_stamps; }

    RINGSIDE_KERNEL_CODE void signal(unsigned peer, std::uint64_t stamp) {
        m_block.storeRelease(m_peers.arrivals(peer).fromRank[m_peers.rank][m_block.index()], stamp);
    }

    RINGSIDE_KERNEL_CODE bool hearFrom(unsigned peer, std::uint64_t stamp) {
        std::uint64_t& arrival = m_peers.arrivals(m_peers.rank).fromRank[peer][m_block.index()];
        // A peer can be some stamps ahead, and the difference survives a wrap.
        return await(
            [&] { return static_cast<std::int64_t>(m_block.loadAcquire(arrival) - stamp) < 0 ? peer : nobody; });
    }

    Block& m_block;
    const Peers& m_peers;
    Signal m_signal;
    std::uint64_t m_number = 0;
    unsigned m_stamps = 0;
};

} // namespace ringside

#pragma once

#include "gpu/collectives/kernels/peers.h"

// Kernels are written once, against a Block: lanes that run the same code, a GPU's thread block or one CPU thread.
//
//   index(), count(), lane(), lanes()   its place in the kernel, and this lane's place in it
//   sync(), any(flag)                   a barrier among its lanes; `any` also tells whether one has the flag
//   storeRelease, loadAcquire, storeRelaxed, loadRelaxed   of 64 bits, as all ranks see them
//   nowNs(), pause(spins)               for waiting
//   copy, scatter, sumToAll, finish     moving and adding packs; see HostBlock
namespace ringside {

/// One block's way through one kernel: which half of the workspaces it uses, and how it waits for its peers.
template <typename Block>
class Round {
public:
    static constexpr unsigned nobody = mostPeers;

    RINGSIDE_KERNEL_CODE Round(Block& block, const Peers& peers, Signal signal)
        : m_block(block), m_peers(peers), m_signal(signal) {}

    /// False, on all lanes, if a peer has gone missing before.
    RINGSIDE_KERNEL_CODE bool begin() {
        Control::PerBlock& rounds = mine().rounds[static_cast<std::size_t>(m_signal)];
        m_number = rounds[m_block.index()];
        if (m_block.any(m_block.loadRelaxed(mine().missingPeer) != 0)) {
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

    /// Publishes what the block has written, and waits until each peer's has. At most twice a round. False, on all
    /// lanes, if a peer is missing.
    RINGSIDE_KERNEL_CODE bool barrier() {
        const std::uint64_t stamp = 2 * m_number + ++m_barriers;
        m_block.sync();
        for (unsigned peer = m_block.lane(); peer < m_peers.ranks; peer += m_block.lanes()) {
            if (peer != m_peers.rank) {
                m_block.storeRelease(m_peers.control(peer).arrivals[m_peers.rank][m_block.index()], stamp);
            }
        }
        bool missing = false;
        for (unsigned peer = m_block.lane(); peer < m_peers.ranks; peer += m_block.lanes()) {
            std::uint64_t& arrival = mine().arrivals[peer][m_block.index()];
            // A peer can be a barrier ahead, and the difference survives a wrap.
            const auto latePeer = [&] {
                return static_cast<std::int64_t>(m_block.loadAcquire(arrival) - stamp) < 0 ? peer : nobody;
            };
            missing = missing || (peer != m_peers.rank && !await(latePeer));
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
            if (m_block.loadRelaxed(mine().missingPeer) != 0) {
                return false;
            }
            const std::uint64_t nowNs = m_block.nowNs();
            startNs = spins == spinsPerLook ? nowNs : startNs;
            if (nowNs > startNs + m_peers.patienceNs) {
                m_block.storeRelaxed(mine().missingPeer, late + 1);
                return false;
            }
        }
    }

private:
    RINGSIDE_KERNEL_CODE Control& mine() const { return m_peers.control(m_peers.rank); }

    Block& m_block;
    const Peers& m_peers;
    Signal m_signal;
    std::uint64_t m_number = 0;
    unsigned m_barriers = 0;
};

} // namespace ringside

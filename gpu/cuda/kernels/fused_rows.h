#pragma once

#include "gpu/collectives/kernels/peers.h"
#include "gpu/collectives/operands.h"
#include "gpu/cuda/kernels/pack_maths.h"

namespace ringside {

/// A row has a partial sum for each warp's worth of packs, and each lane of a warp folds this many of those.
inline constexpr unsigned partialsPerLane = 8;

template <std::size_t Count>
RINGSIDE_KERNEL_CODE float sumInPairs(const std::array<float, Count>& values) {
    if constexpr (Count == 1) {
        return values[0];
    } else {
        std::array<float, Count / 2> sums{};
        RINGSIDE_UNROLL
        for (std::size_t at = 0; at < sums.size(); ++at) {
            sums[at] = values[2 * at] + values[2 * at + 1];
        }
        return sumInPairs(sums);
    }
}

/// The fusions, by the lanes of one block. A row is worked by a team of whole warps, so short rows go several at a
/// time. Its squares are added in pairs within a pack, then a warp, then the row, with zeros for what is missing: the
/// same tree whatever the team.
template <typename Thread, typename Element>
class FusedRows {
public:
    RINGSIDE_KERNEL_CODE FusedRows(Thread& thread, const Operands& call)
        : m_thread(thread), m_call(call), m_rowPacks(call.rowPacks()), m_teamLanes(thread.warpLanes()) {
        while (m_teamLanes < m_rowPacks && m_teamLanes < thread.lanes()) {
            m_teamLanes *= 2;
        }
    }

    /// `sumAt` gives the all-reduced pack at a distance from the start of the range, and is asked once for each.
    template <typename SumAt>
    RINGSIDE_KERNEL_CODE void run(PackRange range, SumAt sumAt) {
        const unsigned warp = m_thread.warpLanes();
        const unsigned team = m_thread.lane() / m_teamLanes;
        const unsigned member = m_thread.lane() % m_teamLanes;
        const unsigned partialCount = divideUp(m_rowPacks, warp);
        float* partials = m_thread.sharedFloats() + static_cast<std::size_t>(team * partialCount);

        // Gamma and the residual are loaded first, so that they arrive while `sumAt` waits for the peers.
        const HeldPacks gamma = firstPacksOf(packsOf(m_call.gamma), member, m_rowPacks);
        // Lanes with nothing to do go through the loops all the same, for the shuffles and the barriers.
        for (unsigned start = 0; start < range.packs; start += m_thread.lanes() / m_teamLanes * m_rowPacks) {
            const unsigned row = start + team * m_rowPacks;
            const unsigned present = row < range.packs ? m_rowPacks : 0;
            const std::size_t first = range.first + (present > 0 ? row : 0);
            const Pack* residual = packsOf(m_call.residual) + first;
            Pack* stored = reinterpret_cast<Pack*>(m_call.residualOutput) + first;

            HeldPacks held = firstPacksOf(residual, member, present);
            for (unsigned pack = member, turn = 0; pack < partialCount * warp; pack += m_teamLanes, ++turn) {
                float squares = 0;
                if (pack < present) {
                    const Pack term = held.heldOr(turn, residual[pack]);
                    const Pack total = added(sumAt(row + pack), term);
                    stored[pack] = total;
                    held.keep(turn, total);
                    squares = sumOfSquares(total);
                }
                squares = sumOverWarp(squares);
                if (pack % warp == 0) {
                    partials[pack / warp] = squares;
                }
            }
            m_thread.sync();
            const float factor = inverseRms(sumOfPartials(partials, partialCount), m_call.hidden);
            for (unsigned pack = member, turn = 0; pack < partialCount * warp; pack += m_teamLanes, ++turn) {
                const Pack result = pack < present ? normalised(held.heldOr(turn, stored[pack]),
                                                                gamma.heldOr(turn, packsOf(m_call.gamma)[pack]), factor)
                                                   : Pack();
                write(first + pack, result, pack < present);
            }
            m_thread.sync();
        }
    }

private:
    using Values = PackValues<Element>;

    /// The packs of a lane's first two turns at a row, in registers. On a GPU that is all of a row of up to 16 KiB. The
    /// rest of a longer one is read from memory when it is needed, so that any length takes the same registers.
    struct HeldPacks {
        Pack first{};
        Pack second{};

        RINGSIDE_KERNEL_CODE Pack heldOr(unsigned turn, const Pack& inMemory) const {
            Pack pack = first;
            if (turn == 1) {
                pack = second;
            } else if (turn > 1) {
                pack = inMemory;
            }
            return pack;
        }

        RINGSIDE_KERNEL_CODE void keep(unsigned turn, const Pack& pack) {
            if (turn == 0) {
                first = pack;
            } else if (turn == 1) {
                second = pack;
            }
        }
    };

    RINGSIDE_KERNEL_CODE static const Pack* packsOf(const std::byte* tensor) {
        return reinterpret_cast<const Pack*>(tensor);
    }

    RINGSIDE_KERNEL_CODE HeldPacks firstPacksOf(const Pack* row, unsigned member, unsigned packs) const {
        HeldPacks held;
        if (member < packs) {
            held.first = row[member];
        }
        if (member + m_teamLanes < packs) {
            held.second = row[member + m_teamLanes];
        }
        return held;
    }

    RINGSIDE_KERNEL_CODE static Pack added(const Pack& sum, const Pack& residual) {
        Values values = unpack<Element>(sum);
        const Values terms = unpack<Element>(residual);
        RINGSIDE_UNROLL
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] += terms[index];
        }
        return roundToPack<Element>(values);
    }

    RINGSIDE_KERNEL_CODE static float sumOfSquares(const Pack& pack) {
        Values values = unpack<Element>(pack);
        RINGSIDE_UNROLL
        for (float& value : values) {
            value *= value;
        }
        return sumInPairs(values);
    }

    RINGSIDE_KERNEL_CODE float sumOverWarp(float value) {
        RINGSIDE_UNROLL
        for (unsigned distance = 1; distance < m_thread.warpLanes(); distance *= 2) {
            value += m_thread.exchange(value, distance);
        }
        return value;
    }

    RINGSIDE_KERNEL_CODE float sumOfPartials(const float* partials, unsigned count) {
        std::array<float, partialsPerLane> mine{};
        const unsigned first = m_thread.lane() % m_thread.warpLanes() * partialsPerLane;
        RINGSIDE_UNROLL
        for (unsigned index = 0; index < partialsPerLane; ++index) {
            mine[index] = first + index < count ? partials[first + index] : 0;
        }
        return sumOverWarp(sumInPairs(mine));
    }

    RINGSIDE_KERNEL_CODE static Pack normalised(const Pack& pack, const Pack& weights, float factor) {
        Values values = unpack<Element>(pack);
        const Values gamma = unpack<Element>(weights);
        RINGSIDE_UNROLL
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = values[index] * factor * gamma[index];
        }
        return roundToPack<Element>(values);
    }

    RINGSIDE_KERNEL_CODE void write(std::size_t at, const Pack& pack, bool present) {
        if (m_call.fusion == Fusion::NormFp4) {
            writeFp4(at, unpack<Element>(pack), present);
        } else if (present && m_call.fusion == Fusion::NormFp8) {
            writeFp8(at, unpack<Element>(pack));
        } else if (present) {
            reinterpret_cast<Pack*>(m_call.output)[at] = pack;
        }
    }

    RINGSIDE_KERNEL_CODE void writeFp8(std::size_t at, const Values& values) {
        using Word = std::conditional_t<sizeof(Element) == 2, std::uint64_t, std::uint32_t>;
        Word word = 0;
        RINGSIDE_UNROLL
        for (std::size_t index = 0; index < values.size(); index += 2) {
            word |= Word{toE4m3Pair(values[index] * fp8Multiplier, values[index + 1] * fp8Multiplier)} << (8 * index);
        }
        reinterpret_cast<Word*>(m_call.output)[at] = word;
    }

    /// Two neighbouring lanes hold a group.
    RINGSIDE_KERNEL_CODE void writeFp4(std::size_t at, const Values& values, bool present) {
        float largest = 0;
        RINGSIDE_UNROLL
        for (const float value : values) {
            largest = std::fmax(largest, std::fabs(value));
        }
        largest = std::fmax(largest, m_thread.exchange(largest, 1));
        const std::uint32_t scale = toE4m3Pair(fp4Scale(largest), 0);
        const float multiplier = fp4Multiplier(scale);
        std::uint32_t word = 0;
        RINGSIDE_UNROLL
        for (std::size_t index = 0; index < values.size(); index += 2) {
            word |= toE2m1Pair(values[index] * multiplier, values[index + 1] * multiplier) << (4 * index);
        }
        if (present) {
            reinterpret_cast<std::uint32_t*>(m_call.output)[at] = word;
        }
        if (present && at % 2 == 0) {
            m_call.scales[at / 2] = static_cast<std::byte>(scale);
        }
    }

    Thread& m_thread;
    const Operands& m_call;
    unsigned m_rowPacks;
    unsigned m_teamLanes;
};

} // namespace ringside

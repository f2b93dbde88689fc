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

        // Lanes with nothing to do go through the loops all the same, for the shuffles and the barriers.
        for (unsigned start = 0; start < range.packs; start += m_thread.lanes() / m_teamLanes * m_rowPacks) {
            const unsigned row = start + team * m_rowPacks;
            const unsigned present = row < range.packs ? m_rowPacks : 0;
            for (unsigned pack = member; pack < partialCount * warp; pack += m_teamLanes) {
                const float squares =
                    sumOverWarp(pack < present ? addResidual(range.first + row + pack, sumAt(row + pack)) : 0);
                if (pack % warp == 0) {
                    partials[pack / warp] = squares;
                }
            }
            m_thread.sync();
            const float factor = inverseRms(sumOfPartials(partials, partialCount), m_call.hidden);
            for (unsigned pack = member; pack < partialCount * warp; pack += m_teamLanes) {
                const std::size_t at = range.first + row + pack;
                write(at, pack < present ? normalised(at, pack, factor) : Pack(), pack < present);
            }
            m_thread.sync();
        }
    }

private:
    using Values = PackValues<Element>;

    RINGSIDE_KERNEL_CODE static Values valuesAt(const std::byte* tensor, std::size_t at) {
        const Pack pack = reinterpret_cast<const Pack*>(tensor)[at];
        return unpack<Element>(pack);
    }

    /// Returns the sum of the squares of what it stores.
    RINGSIDE_KERNEL_CODE float addResidual(std::size_t at, const Pack& sum) {
        Values values = unpack<Element>(sum);
        const Values residual = valuesAt(m_call.residual, at);
        RINGSIDE_UNROLL
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] += residual[index];
        }
        const Pack stored = roundToPack<Element>(values);
        reinterpret_cast<Pack*>(m_call.residualOutput)[at] = stored;
        values = unpack<Element>(stored);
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

    /// Reads back what this same lane stored, from the cache, so that a row of any length needs no more registers.
    RINGSIDE_KERNEL_CODE Pack normalised(std::size_t at, unsigned packInRow, float factor) const {
        Values values = valuesAt(m_call.residualOutput, at);
        const Values gamma = valuesAt(m_call.gamma, packInRow);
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

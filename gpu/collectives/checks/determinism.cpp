#include "gpu/collectives/checks/determinism.h"

#include <cmath>
#include <cstring>
#include <thread>

namespace ringside {
namespace {

constexpr std::size_t mostRowsRunAlone = 8;
constexpr std::size_t gatherPieceBytes = std::size_t{1} << 20U;
/// Longer than a small all-reduce, so that the late rank is really last.
constexpr std::chrono::microseconds skew{200};

using Span = std::span<const std::byte>;

struct Batch {
    Results results;
    std::size_t rows = 0;
};

class Trials {
public:
    Trials(const Tensors& tensors, const std::function<void(const Operands&)>& allReduce)
        : m_tensors(tensors), m_allReduce(allReduce), m_group(tensors.backend().group()) {}

    double largestDifference() const { return m_largest; }

    /// A different rank comes late to each.
    Batch run(const Exercise& exercise, std::size_t firstRow, std::size_t rows) {
        exercise.load(firstRow);
        if (m_runs++ / 2 % m_group.size() == m_group.rank()) {
            std::this_thread::sleep_for(skew);
        }
        m_allReduce(m_tensors.callOf(rows));
        return {m_tensors.download(rows), rows};
    }

    bool sameRows(const Batch& left, std::size_t leftRow, const Batch& right, std::size_t rightRow, std::size_t rows) {
        bool same = true;
        for (const auto output : outputs) {
            const std::size_t rowBytes = (left.results.*output).size() / left.rows;
            same &= sameBits(output, Span(left.results.*output).subspan(leftRow * rowBytes, rows * rowBytes),
                             Span(right.results.*output).subspan(rightRow * rowBytes, rows * rowBytes));
        }
        return same;
    }

    bool sameOnAllRanks(const Batch& batch) {
        bool same = true;
        for (const auto output : outputs) {
            const Bytes& mine = batch.results.*output;
            const auto digests = m_group.gather(
                std::hash<std::string_view>()({reinterpret_cast<const char*>(mine.data()), mine.size()}));
            if (std::ranges::count(digests, digests.front()) != std::ssize(digests)) {
                same = false;
                measureAgainstAllRanks(output, mine);
            }
        }
        return same;
    }

private:
    using Output = Bytes Results::*;
    static constexpr std::array outputs{&Results::output, &Results::residualOutput, &Results::scales};

    void measureAgainstAllRanks(Output output, Span mine) {
        for (std::size_t first = 0; first < mine.size(); first += gatherPieceBytes) {
            const Span piece = mine.subspan(first, std::min(gatherPieceBytes, mine.size() - first));
            Bytes all(piece.size() * m_group.size());
            m_group.allGather(piece, all);
            for (std::size_t rank = 0; rank < m_group.size(); ++rank) {
                sameBits(output, piece, Span(all).subspan(rank * piece.size(), piece.size()));
            }
        }
    }

    bool sameBits(Output output, Span left, Span right) {
        if (left.empty() || std::memcmp(left.data(), right.data(), left.size()) == 0) {
            return true;
        }
        const Operands& call = m_tensors.call();
        if (output == (call.fused() ? &Results::residualOutput : &Results::output)) {
            const std::vector<float> lefts = floatsOf(call.dtype, left);
            const std::vector<float> rights = floatsOf(call.dtype, right);
            for (std::size_t at = 0; at < lefts.size(); ++at) {
                const double difference = std::abs(static_cast<double>(lefts[at]) - rights[at]);
                m_largest = std::isnan(difference) ? INFINITY : std::max(m_largest, difference);
            }
        }
        return false;
    }

    const Tensors& m_tensors;
    const std::function<void(const Operands&)>& m_allReduce;
    RankGroup& m_group;
    std::size_t m_runs = 0;
    double m_largest = 0;
};

bool isBatchInvariant(Trials& trials, const Exercise& subject, const Batch& batch, const Tensors& tensors) {
    const std::size_t period = InputSet::distinctRows(tensors.call());
    if (batch.rows == 1) {
        // The row goes last, where another rank owns it than at the front.
        const std::size_t last = tensors.call().rows - 1;
        return trials.sameRows(batch, 0, trials.run(subject, period - last % period, last + 1), last, 1);
    }
    const std::size_t shift = batch.rows / 2;
    bool same = trials.sameRows(batch, shift, trials.run(subject, shift, batch.rows), 0, batch.rows - shift);
    const std::size_t probes = std::min(batch.rows, mostRowsRunAlone);
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const std::size_t row = probe * (batch.rows - 1) / (probes - 1);
        same &= trials.sameRows(batch, row, trials.run(subject, row, 1), 0, 1);
    }
    return same;
}

} // namespace

std::size_t rowsForDeterminism(std::size_t rows, std::size_t ranks) {
    return rows == 1 ? ranks : rows;
}

Determinism testDeterminism(const Tensors& tensors, std::size_t rows, const Exercise& subject, const Exercise& other,
                            std::size_t trials, const std::function<void(const Operands&)>& allReduce) {
    Trials runs(tensors, allReduce);
    const Batch first = runs.run(subject, 0, rows);
    Determinism mine{.rankConsistent = runs.sameOnAllRanks(first)};
    for (std::size_t trial = 1; trial < trials; ++trial) {
        // Otherwise stale data from the trial before would look like a perfect repeat.
        runs.run(other, 0, rows);
        const Batch again = runs.run(subject, 0, rows);
        mine.repeatable &= runs.sameRows(first, 0, again, 0, rows);
        mine.rankConsistent &= runs.sameOnAllRanks(again);
    }
    mine.batchInvariant = isBatchInvariant(runs, subject, first, tensors);
    mine.largestDifference = runs.largestDifference();

    Determinism all;
    for (const Determinism& rank : tensors.backend().group().gather(mine)) {
        all = {all.repeatable && rank.repeatable, all.rankConsistent && rank.rankConsistent,
               all.batchInvariant && rank.batchInvariant, std::max(all.largestDifference, rank.largestDifference)};
    }
    return all;
}

} // namespace ringside

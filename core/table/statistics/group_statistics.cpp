#include "core/table/statistics/group_statistics.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace ringside {
namespace {

/// Their numbers fit a core's cache.
constexpr std::size_t blockRows = 65536;

/// The rows of a group lie far apart, and each would miss the cache. So all the groups take their share of one block of
/// the column before the next is read.
void gatherByBlocks(const Column& cells, std::span<const RowSpan> groups, std::span<Distribution> distributions) {
    std::vector<RowSpan> left(groups.begin(), groups.end());
    std::vector<std::vector<double>> numbers(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
        numbers[group].reserve(groups[group].size());
    }
    std::vector<double> block;
    for (std::size_t first = 0; first < cells.size(); first += blockRows) {
        block.resize(std::min(blockRows, cells.size() - first));
        cells.readNumbers(first, block);
        for (std::size_t group = 0; group < groups.size(); ++group) {
            for (RowSpan& rows = left[group]; !rows.empty() && rows.front() - first < block.size();
                 rows = rows.subspan(1)) {
                if (const double number = block[rows.front() - first]; isKnown(number)) {
                    numbers[group].push_back(number);
                }
            }
        }
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        // Some are left only where the rows did not rise.
        std::ranges::copy(cells.knownNumbers(left[group]), std::back_inserter(numbers[group]));
        distributions[group] = Distribution(std::move(numbers[group]));
    }
}

} // namespace

std::vector<Distribution> distributionsOf(const Column& cells, std::span<const RowSpan> groups) {
    std::size_t rowCount = 0;
    for (const RowSpan rows : groups) {
        rowCount += rows.size();
    }
    std::vector<Distribution> distributions(groups.size(), Distribution({}));
    const std::size_t threads = threadsFor(rowCount);
    const bool byBlocks = cells.size() > blockRows && 4 * rowCount >= cells.size() && 2 * groups.size() <= blockRows;
    forEachInParallel(threads, [&](std::size_t thread) {
        const auto mine = shareOf(groups, thread, threads);
        const auto results = shareOf(std::span(distributions), thread, threads);
        if (byBlocks) {
            gatherByBlocks(cells, mine, results);
        } else {
            std::ranges::transform(mine, results.begin(),
                                   [&cells](RowSpan rows) { return Distribution(cells.knownNumbers(rows)); });
        }
    });
    return distributions;
}

} // namespace ringside

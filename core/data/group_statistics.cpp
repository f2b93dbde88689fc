#include "core/data/group_statistics.h"

#include "core/data/parallel.h"

namespace ringside {

std::vector<Distribution> distributionsOf(const Column& cells, std::span<const RowSpan> groups) {
    std::size_t rowCount = 0;
    for (const RowSpan rows : groups) {
        rowCount += rows.size();
    }
    std::vector<Distribution> distributions(groups.size(), Distribution({}));
    forEachInParallel(
        groups.size(),
        [&](std::size_t group) { distributions[group] = Distribution(cells.knownNumbers(groups[group])); },
        threadsFor(rowCount));
    return distributions;
}

} // namespace ringside

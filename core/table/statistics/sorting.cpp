#include "core/table/statistics/sorting.h"

#include "core/base/value.h"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

namespace ringside {
namespace {

constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;

/// Integers in the order of the numbers. Adding 0 makes both zeros one.
std::uint64_t keyOf(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(isKnown(number) ? number + 0.0 : unknown);
    return (bits & signBit) == 0 ? bits | signBit : ~bits;
}

double numberOf(std::uint64_t key) {
    return std::bit_cast<double>((key & signBit) == 0 ? ~key : key & ~signBit);
}

} // namespace

void sortTogether(std::span<double> numbers, std::span<Row> rows) {
    std::vector<hwy::uint128_t> pairs(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        pairs[at] = {.lo = rows[at], .hi = keyOf(numbers[at])};
    }
    static const thread_local hwy::Sorter sort;
    sort(pairs.data(), pairs.size(), hwy::SortAscending());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        numbers[at] = numberOf(pairs[at].hi);
        rows[at] = static_cast<Row>(pairs[at].lo);
    }
}

} // namespace ringside

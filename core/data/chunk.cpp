#include "core/data/chunk.h"

#include <algorithm>

namespace ringside {

Chunk Chunk::ofNumbers(std::vector<double> numbers) {
    const std::size_t size = numbers.size();
    const auto fitsWhole = [](double number) {
        return !isKnown(number) ||
               (number >= 0 && number < unknownWhole && number == static_cast<std::uint32_t>(number));
    };
    if (!std::ranges::all_of(numbers, fitsWhole)) {
        return {.form = Form::Real, .size = size, .reals = std::move(numbers)};
    }
    Chunk chunk{.form = Form::Whole, .size = size, .wholes = std::vector<std::uint32_t>(size)};
    std::ranges::transform(numbers, chunk.wholes.begin(), [](double number) {
        return isKnown(number) ? static_cast<std::uint32_t>(number) : unknownWhole;
    });
    return chunk;
}

} // namespace ringside

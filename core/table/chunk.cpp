#include "core/table/chunk.h"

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

void Chunk::readNumbers(std::size_t first, std::span<double> into) const {
    const auto convert = [&](const auto& cells, auto numberOf) {
        std::ranges::transform(std::span(cells).subspan(first, into.size()), into.begin(), numberOf);
    };
    const auto decode = [values = dictionary.data()](std::size_t code) { return values[code].number(); };
    switch (form) {
    case Form::Constant:
        std::ranges::fill(into, decode(0));
        break;
    case Form::ByteCodes:
        convert(byteCodes, decode);
        break;
    case Form::WordCodes:
        convert(wordCodes, decode);
        break;
    case Form::Whole:
        convert(wholes, [](std::uint32_t whole) { return whole == unknownWhole ? unknown : whole; });
        break;
    case Form::Real:
        convert(reals, std::identity());
        break;
    case Form::Derived:
        std::ranges::generate(into, [&] { return number(first++); });
        break;
    }
}

} // namespace ringside

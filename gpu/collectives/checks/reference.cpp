#include "gpu/collectives/checks/reference.h"

#include "gpu/collectives/fusion_maths.h"
#include "gpu/collectives/kernels/ring.h"

#include <cstring>

namespace ringside {
namespace {

using Floats = std::vector<float>;

Bytes elementsOf(Dtype dtype, const Floats& values) {
    Bytes bytes(values.size() * sizeOf(dtype));
    withElementType(dtype, [&values, to = bytes.data()]<typename Element>(Element element) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            element = Element::from(values[index]);
            std::memcpy(to + index * sizeof element, &element, sizeof element);
        }
    });
    return bytes;
}

Floats rounded(Dtype dtype, const Floats& values) {
    return floatsOf(dtype, elementsOf(dtype, values));
}

void add(Floats& sums, const Floats& terms) {
    std::ranges::transform(sums, terms, sums.begin(), std::plus());
}

Floats sumByRank(const InputSet& inputs) {
    Floats sums(inputs.shape().elements());
    for (std::size_t rank = 0; rank < inputs.ranks(); ++rank) {
        add(sums, floatsOf(inputs.shape().dtype, inputs.input(rank)));
    }
    return sums;
}

Floats sumRoundTheRing(const InputSet& inputs) {
    const Operands& shape = inputs.shape();
    const auto ranks = static_cast<unsigned>(inputs.ranks());
    const unsigned period = stripePeriod(shape);
    std::vector<unsigned> firstRanks;
    for (unsigned stripe = 0; stripe < ranks; ++stripe) {
        firstRanks.resize(stripeStart(stripe + 1, period, ranks) * sizeof(Pack) / sizeOf(shape.dtype), stripe);
    }
    std::vector<Floats> terms;
    terms.reserve(ranks);
    for (unsigned rank = 0; rank < ranks; ++rank) {
        terms.push_back(floatsOf(shape.dtype, inputs.input(rank)));
    }
    Floats sums(shape.elements());
    for (unsigned hop = 0; hop < ranks; ++hop) {
        for (std::size_t first = 0; first < sums.size(); first += firstRanks.size()) {
            for (std::size_t at = first; at < std::min(first + firstRanks.size(), sums.size()); ++at) {
                sums[at] += terms[rankAfter(firstRanks[at - first], hop, ranks)][at];
            }
        }
        sums = rounded(shape.dtype, sums);
    }
    return sums;
}

float sumOfSquares(std::span<const float> row) {
    Floats level(std::bit_ceil(row.size()));
    std::ranges::transform(row, row, level.begin(), std::multiplies());
    for (std::size_t count = level.size() / 2; count > 0; count /= 2) {
        for (std::size_t at = 0; at < count; ++at) {
            level[at] = level[2 * at] + level[2 * at + 1];
        }
    }
    return level.front();
}

void normalise(Floats& values, const Floats& gamma) {
    for (std::size_t first = 0; first < values.size(); first += gamma.size()) {
        const std::span row = std::span(values).subspan(first, gamma.size());
        const float factor = inverseRms(sumOfSquares(row), row.size());
        std::ranges::transform(row, gamma, row.begin(),
                               [factor](float value, float weight) { return value * factor * weight; });
    }
}

void quantiseFp8(const Floats& values, Results& results) {
    results.output.resize(values.size());
    std::ranges::transform(values, results.output.begin(),
                           [](float value) { return static_cast<std::byte>(toE4m3(value * fp8Multiplier)); });
}

void quantiseFp4(const Floats& values, Results& results) {
    for (std::size_t first = 0; first < values.size(); first += fp4GroupSize) {
        const std::span group = std::span(values).subspan(first, fp4GroupSize);
        const auto magnitude = [](float value) { return std::abs(value); };
        const std::uint32_t scale = toE4m3(fp4Scale(magnitude(std::ranges::max(group, {}, magnitude))));
        results.scales.push_back(static_cast<std::byte>(scale));
        const float multiplier = fp4Multiplier(scale);
        for (std::size_t at = 0; at < group.size(); at += 2) {
            results.output.push_back(
                static_cast<std::byte>(toE2m1(group[at] * multiplier) | (toE2m1(group[at + 1] * multiplier) << 4U)));
        }
    }
}

} // namespace

Results referenceResults(const InputSet& inputs, SumOrder order) {
    const Operands& shape = inputs.shape();
    const Dtype dtype = shape.dtype;
    Floats values = order == SumOrder::ByRank ? sumByRank(inputs) : sumRoundTheRing(inputs);
    if (!shape.fused()) {
        return {.output = elementsOf(dtype, values)};
    }

    values = rounded(dtype, values);
    add(values, floatsOf(dtype, inputs.residual()));
    Results results{.residualOutput = elementsOf(dtype, values)};
    values = rounded(dtype, values);
    normalise(values, floatsOf(dtype, inputs.gamma()));
    if (shape.fusion == Fusion::NormFp8) {
        quantiseFp8(rounded(dtype, values), results);
    } else if (shape.fusion == Fusion::NormFp4) {
        quantiseFp4(rounded(dtype, values), results);
    } else {
        results.output = elementsOf(dtype, values);
    }
    return results;
}

std::vector<float> floatsOf(Dtype dtype, std::span<const std::byte> elements) {
    Floats values(elements.size() / sizeOf(dtype));
    withElementType(dtype, [&values, from = elements.data()]<typename Element>(Element element) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            std::memcpy(&element, from + index * sizeof element, sizeof element);
            values[index] = element.toFloat();
        }
    });
    return values;
}

} // namespace ringside

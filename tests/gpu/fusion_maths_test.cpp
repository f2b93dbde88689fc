// The reference itself, against formulas in double precision and a search for the nearest value; and the CPU's
// vectors, in every instruction set, against the reference.

#include "gpu/collectives/checks/exercise.h"
#include "gpu/collectives/fusion_maths.h"
#include "gpu/host/kernels/vector_maths.h"
#include "tests/gpu/support/thread_backend.h"
#include "tests/gpu/support/thread_group.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <numeric>

namespace ringside {
namespace {

using Grid = std::vector<double>;

const Grid e2m1Values{0, 0.5, 1, 1.5, 2, 3, 4, 6};

Grid e4m3Values() {
    Grid values;
    for (int code = 0; code < 127; ++code) {
        values.push_back(code < 8 ? std::ldexp(code, -9) : std::ldexp(8 + code % 8, code / 8 - 10));
    }
    return values;
}

/// The even code, of two that are equally near.
std::uint32_t nearestIn(const Grid& grid, double magnitude) {
    magnitude = std::min(magnitude, grid.back());
    std::uint32_t best = 0;
    for (std::uint32_t code = 1; code < grid.size(); ++code) {
        const double gain = std::abs(grid[best] - magnitude) - std::abs(grid[code] - magnitude);
        best = gain > 0 || (gain == 0 && code % 2 == 0) ? code : best;
    }
    return best;
}

double decode(const Grid& grid, std::uint32_t code, std::uint32_t signBit) {
    return (code & signBit) != 0 ? -grid.at(code - signBit) : grid.at(code);
}

InputSet twoRowsOf(Fusion fusion) {
    return {{.dtype = Dtype::Float16, .fusion = fusion, .rows = 2, .hidden = 48}, 2, Inputs::OrderSensitive, 0};
}

std::vector<double> normalisedInDoubles(const InputSet& inputs) {
    const std::vector<float> gamma = floatsOf(Dtype::Float16, inputs.gamma());
    std::vector<double> values(inputs.shape().elements());
    for (const Bytes& term : {inputs.input(0), inputs.input(1), inputs.residual()}) {
        std::ranges::transform(values, floatsOf(Dtype::Float16, term), values.begin(), std::plus());
    }
    for (std::size_t first = 0; first < values.size(); first += gamma.size()) {
        const std::span row = std::span(values).subspan(first, gamma.size());
        const double rms = std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / 48 + 1e-5);
        std::ranges::transform(row, gamma, row.begin(),
                               [rms](double value, double weight) { return value / rms * weight; });
    }
    return values;
}

void expectEveryFusionRight(std::size_t ranks) {
    for (const Dtype dtype : {Dtype::Bfloat16, Dtype::Float16, Dtype::Float32}) {
        for (const auto& [fusion, hidden] :
             {std::pair{Fusion::None, 1003}, {Fusion::Norm, 1000}, {Fusion::NormFp8, 88}, {Fusion::NormFp4, 2896}}) {
            const Operands shape{
                .dtype = dtype, .fusion = fusion, .rows = 9, .hidden = static_cast<std::size_t>(hidden)};
            const auto faults = ThreadGroup::run(fusionObstacle(shape).empty() ? ranks : 0, [&](RankGroup& group) {
                ThreadBackend backend(group);
                backend.connectPeers();
                const Tensors tensors(backend, shape);
                const Exercise exercise(tensors, Inputs::OrderSensitive, 0);
                exercise.load();
                backend.runPeerKernel(ranks == 2 ? PeerKernel::TwoShot : PeerKernel::OneShotPull, tensors.call());
                return exercise.findMismatch();
            });
            EXPECT_THAT(faults, testing::Each(""));
        }
    }
}

template <typename Element>
void expectEveryPatternAddedRight(Dtype dtype) {
    std::vector<Element> left;
    std::vector<Element> right;
    for (std::uint32_t bits = 0; bits < 0x10000; ++bits) {
        left.push_back({static_cast<std::uint16_t>(bits)});
        right.push_back({static_cast<std::uint16_t>(bits % 2 == 0 ? bits * 40503 >> 4U : bits - 0x301)});
    }
    std::vector<Element> sums(left.size());
    sumElements(dtype, std::array{std::as_bytes(std::span(left)).data(), std::as_bytes(std::span(right)).data()},
                std::as_writable_bytes(std::span(sums)).data(), sums.size());
    for (std::size_t at = 0; at < sums.size(); ++at) {
        const float sum = 0.0F + left[at].toFloat() + right[at].toFloat();
        ASSERT_TRUE(std::isnan(sum) ? std::isnan(sums[at].toFloat()) : sums[at].bits == Element::from(sum).bits) << at;
    }
}

} // namespace

TEST(FusionMaths, TinyFloatsAreTheNearestValues) {
    const Grid e4m3 = e4m3Values();
    for (std::uint16_t bits = 0; bits <= 0x7f80; ++bits) {
        const float exact = Bfloat16{bits}.toFloat();
        for (const float value : {exact, std::nextafter(exact, 0.0F), std::nextafter(exact, INFINITY)}) {
            ASSERT_EQ(toE4m3(value), nearestIn(e4m3, value)) << value;
            ASSERT_EQ(toE4m3(-value), nearestIn(e4m3, value) | 0x80U) << value;
            ASSERT_EQ(toE2m1(value), nearestIn(e2m1Values, value)) << value;
            ASSERT_EQ(toE2m1(-value), nearestIn(e2m1Values, value) | 8U) << value;
        }
    }
    EXPECT_EQ(toE4m3(NAN), 0x7f);
    EXPECT_EQ(toE2m1(-NAN), 7);
}

TEST(FusionMaths, AnFp4GroupIsDividedByItsRoundedScale) {
    const Grid e4m3 = e4m3Values();
    EXPECT_EQ(fp4Multiplier(0), 0);
    for (std::uint32_t code = 1; code < e4m3.size(); ++code) {
        EXPECT_EQ(fp4Multiplier(code), 336.0F / static_cast<float>(e4m3[code]));
    }
}

TEST(Reference, NormalisesAsTheFormulaDoes) {
    const InputSet inputs = twoRowsOf(Fusion::Norm);
    EXPECT_THAT(floatsOf(Dtype::Float16, referenceResults(inputs).output),
                testing::Pointwise(testing::DoubleNear(0.006), normalisedInDoubles(inputs)));
}

TEST(Reference, QuantisedValuesDequantiseToTheNorm) {
    const std::vector<double> norm = normalisedInDoubles(twoRowsOf(Fusion::Norm));
    const Results fp8 = referenceResults(twoRowsOf(Fusion::NormFp8));
    const Results fp4 = referenceResults(twoRowsOf(Fusion::NormFp4));
    for (std::size_t at = 0; at < norm.size(); ++at) {
        EXPECT_NEAR(decode(e4m3Values(), std::to_integer<std::uint32_t>(fp8.output.at(at)), 0x80) * 0.03, norm[at],
                    std::abs(norm[at]) / 16 + 0.006);
        const double step = e4m3Values().at(std::to_integer<std::size_t>(fp4.scales.at(at / 16))) / 336;
        const std::uint32_t nibble = (std::to_integer<std::uint32_t>(fp4.output.at(at / 2)) >> (at % 2 * 4)) & 15U;
        EXPECT_NEAR(decode(e2m1Values, nibble, 8) * step, norm[at], step + 0.006);
    }
    // Each group uses the whole of its range.
    for (std::size_t group = 0; group < fp4.scales.size(); ++group) {
        EXPECT_TRUE(std::ranges::any_of(std::span(fp4.output).subspan(8 * group, 8), [](std::byte pair) {
            return (pair & std::byte{7}) == std::byte{7} || (pair & std::byte{0x70}) == std::byte{0x70};
        }));
    }
}

TEST(VectorMaths, EveryInstructionSetGivesTheBitsOfTheReference) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        expectEveryPatternAddedRight<Bfloat16>(Dtype::Bfloat16);
        expectEveryPatternAddedRight<Float16>(Dtype::Float16);
        expectEveryFusionRight(2);
        expectEveryFusionRight(3);
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace ringside

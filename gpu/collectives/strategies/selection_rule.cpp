#include "gpu/collectives/strategies/strategy.h"

namespace ringside {
namespace {

/// A strategy, and the largest message that it takes.
struct Step {
    std::size_t mostBytes;
    std::string_view strategy;
};

/// The usual heuristic of serving runtimes, untuned on purpose: one-shot while what a rank receives is small, two-shot
/// in the middle, and the library beyond.
std::array<Step, 2> sizeRule(std::size_t ranks) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    return {{{2 * mebibyte / (ranks - 1), "ONESHOT"}, {8 * mebibyte, "TWOSHOT"}}};
}

} // namespace

const Strategy& chooseBySize(Backend& backend, const Operands& call) {
    for (const Step& step : sizeRule(backend.group().size())) {
        if (call.bytes() <= step.mostBytes && backend.peerObstacle().empty()) {
            return strategyNamed(backend.library(), step.strategy);
        }
    }
    return strategyNamed(backend.library(), backend.library());
}

} // namespace ringside

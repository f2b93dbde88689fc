#include "core/sweep/plan.h"

#include "core/data/error.h"
#include "core/data/numbers.h"
#include "core/data/statistics.h"
#include "core/data/units.h"
#include "core/data/value.h"
#include "core/data/vocabulary.h"

#include <algorithm>

namespace ringside {
namespace {

/// Small enough that no product of a plan's numbers overflows.
constexpr std::uint64_t largestCount = std::uint64_t{1} << 28U;
/// Up to here the sums that verify a strategy are exact in bfloat16.
constexpr std::uint64_t mostRanks = 256;

std::uint64_t parseCount(std::string_view field, std::string_view text) {
    const double count = parseNumber(trim(text));
    if (count >= 1 && count <= largestCount && count == std::floor(count)) {
        return static_cast<std::uint64_t>(count);
    }
    throw Error("{}: {} is not a whole number from 1 to {}", field, excerpt(text), largestCount);
}

/// In the spelling of `choices`, each once.
Names chosenFrom(const Names& choices, std::string_view field, const Names& wanted) {
    if (wanted.empty()) {
        throw Error("{}: none is given; choose from {}", field, join(choices, ", "));
    }
    Names chosen;
    for (const std::string& name : wanted) {
        const auto found = std::ranges::find(choices, keyOf(canonicalDtype(name)), keyOf);
        if (found == choices.end()) {
            throw Error("{}: {} is not one of {}", field, excerpt(name), join(choices, ", "));
        }
        addOnce(chosen, *found);
    }
    return chosen;
}

Counts checkedRanks(Counts ranks, const Machine& machine) {
    const bool onGpus = machine.backend == "cuda";
    if (ranks.empty()) {
        ranks = {2, 4, 8};
        std::erase_if(ranks, [&](std::uint64_t count) { return count > (onGpus ? machine.gpus.size() : 2); });
    }
    for (const std::uint64_t count : ranks) {
        if (count < 2 || count > mostRanks) {
            throw Error("ranks: an all-reduce takes 2 to {} ranks, not {}", mostRanks, count);
        }
        if (onGpus && count > machine.gpus.size()) {
            throw Error("ranks: {} ranks need a GPU each, and there are {}", count, machine.gpus.size());
        }
    }
    return ranks;
}

} // namespace

std::uint64_t Shape::bytes() const {
    return elements() * static_cast<std::uint64_t>(dtypeBytes(dtype));
}

std::vector<Shape> Plan::shapes() const {
    std::vector<Shape> all;
    for (const std::string& dtype : dtypes) {
        for (const std::uint64_t tokenCount : tokens) {
            for (const std::uint64_t hiddenSize : hidden) {
                all.push_back({dtype, tokenCount, hiddenSize});
            }
        }
    }
    return all;
}

Counts parseCounts(std::string_view field, std::string_view text) {
    Counts counts;
    for (const std::string& item : split(text, ',')) {
        const std::size_t dots = item.find("..");
        const std::uint64_t first = parseCount(field, item.substr(0, dots));
        const std::uint64_t last = dots == std::string::npos ? first : parseCount(field, item.substr(dots + 2));
        if (last < first) {
            throw Error("{}: {} ends before it starts", field, excerpt(item));
        }
        for (std::uint64_t count = first; count <= last; count *= 2) {
            counts.push_back(count);
        }
    }
    std::ranges::sort(counts);
    counts.erase(std::ranges::unique(counts).begin(), counts.end());
    return counts;
}

std::string formatCounts(const Counts& counts) {
    const bool doublings = counts.size() > 2 && std::ranges::adjacent_find(counts, [](auto count, auto next) {
                                                    return next != 2 * count;
                                                }) == counts.end();
    if (doublings) {
        return fmt::format("{}..{}", counts.front(), counts.back());
    }
    Names items;
    for (const std::uint64_t count : counts) {
        items.push_back(std::to_string(count));
    }
    return join(items, ",");
}

Plan resolvePlan(Plan plan, const Machine& machine) {
    plan.backend = machine.backend;
    plan.ranks = checkedRanks(plan.ranks, machine);
    plan.strategies =
        chosenFrom(machine.strategies, "strategies", plan.strategies.empty() ? machine.strategies : plan.strategies);
    plan.collectives = chosenFrom({"all_reduce"}, "collectives", plan.collectives);
    plan.fusions = chosenFrom({"NONE"}, "fusions", plan.fusions);
    plan.dtypes = chosenFrom({"bfloat16", "float16", "float32"}, "dtype", plan.dtypes);
    if (plan.timeoutSeconds > 0 && plan.timeoutSeconds <= 86400) {
        return plan;
    }
    throw Error("timeout: {} is not a number of seconds above 0 and within a day", plan.timeoutSeconds);
}

std::string describePlan(const Plan& plan) {
    return fmt::format("{}: {} on {} ranks, tokens {} x hidden {}, {}.", countOf(plan.pointCount(), "point"),
                       join(plan.strategies, " and "), formatCounts(plan.ranks), formatCounts(plan.tokens),
                       formatCounts(plan.hidden), join(plan.dtypes, " and "));
}

std::string describeOutcome(const Point& point, const Machine& machine) {
    const std::string outcome = point.status == status::ok ? formatDuration(Distribution(point.samplesUs).median())
                                                           : point.status + ": " + point.reason;
    return fmt::format("{} ranks on {}, {} x {} {}, {}: {}", point.ranks, deviceOf(machine, point.ranks),
                       point.shape.tokens, point.shape.hidden, point.shape.dtype, point.strategy, outcome);
}

std::string warningFor(const Point& point, const Machine& machine) {
    const std::string crowding = crowdingWarning(machine, point.ranks);
    return crowding.empty() && point.disturbed
               ? "other processes kept a rank off its core at some points, so those times are too long"
               : crowding;
}

} // namespace ringside

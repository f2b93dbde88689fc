#include "core/sweep/plan/plan.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/value.h"
#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/catalog/fusions.h"
#include "core/catalog/statuses.h"
#include "core/catalog/strategies.h"
#include "core/sweep/machine/topology.h"
#include "core/sweep/plan/link_plan.h"
#include "core/sweep/plan/plan_strategies.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ringside {
namespace {

/// Small enough that no product of a plan's numbers overflows.
constexpr std::uint64_t largestCount = std::uint64_t{1} << 28U;
/// Up to here the sums that verify a strategy are exact in bfloat16.
constexpr std::uint64_t mostRanks = 256;

constexpr std::uint64_t mostTrials = 10'000;
constexpr std::uint64_t mostLaunches = 100;
constexpr std::size_t mostPoints = 10'000'000;
constexpr std::uint64_t determinismRanks = 8;
/// Each has a context of its own on the GPU, and they take turns.
constexpr std::uint64_t mostRanksOnSharedGpu = 8;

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
        const auto found = std::ranges::find(choices, keyOf(canonicalCollective(canonicalDtype(name))), keyOf);
        if (found == choices.end()) {
            throw Error("{}: {} is not one of {}", field, excerpt(name), join(choices, ", "));
        }
        addOnce(chosen, *found);
    }
    return chosen;
}

Counts usualRanks(std::string_view preset, const Machine& machine) {
    if (!machine.hosts.empty()) {
        return {std::max<std::uint64_t>(2, machine.hosts.size() * machine.ranksPerHost)};
    }
    if (machine.sharedGpu) {
        return {preset == "determinism" ? determinismRanks : 2};
    }
    const bool onGpus = machine.backend == "cuda";
    const std::uint64_t places = std::max<std::uint64_t>(2, onGpus ? machine.gpus.size() : machine.cores);
    if (preset == "determinism") {
        return {std::min(places, determinismRanks)};
    }
    Counts ranks{2, 4, 8};
    std::erase_if(ranks, [&](std::uint64_t count) { return count > (onGpus || preset == "full" ? places : 2); });
    return isOneOf(preset, Spellings{"quick", "nccl", "gate"}) ? Counts{ranks.back()} : ranks;
}

void checkRanks(const Counts& ranks, const Machine& machine) {
    const bool onGpus = machine.backend == "cuda";
    for (const std::uint64_t count : ranks) {
        if (count < 2 || count > mostRanks) {
            throw Error("ranks: an all-reduce takes 2 to {} ranks, not {}", mostRanks, count);
        }
        if (!machine.hosts.empty() && machine.hostsFor(count) > machine.hosts.size()) {
            throw Error("ranks: {} ranks do not fit on {} with {} each", count, countOf(machine.hosts.size(), "host"),
                        countOf(machine.ranksPerHost, "slot"));
        }
        if (machine.sharedGpu && count > mostRanksOnSharedGpu) {
            throw Error("ranks: at most {} can share a GPU, not {}", mostRanksOnSharedGpu, count);
        }
        if (onGpus && !machine.sharedGpu && count > machine.gpus.size()) {
            throw Error("ranks: {} ranks need a GPU each, and there are {}", count, machine.gpus.size());
        }
    }
}

/// So that nothing which was asked for is dropped without a word.
void checkCombinations(const Plan& plan, const Machine& machine) {
    for (const std::string& collective : plan.collectives) {
        if (std::ranges::none_of(plan.strategies,
                                 [&](const std::string& name) { return servesCollective(name, collective); })) {
            throw Error("collectives: {} is measured only by {}, which is not among the strategies", collective,
                        machine.strategies.front());
        }
    }
    for (const auto& [collective, counts] : plan.tokensByCollective) {
        if (!isOneOf(collective, plan.collectives)) {
            throw Error("tokens-of: {} is not among the collectives", collective);
        }
    }
    checkStrategyVariables(plan, machine);
    if (!isOneOf("all_reduce", plan.collectives) && (plan.fusions != Names{"NONE"} || plan.trials > 0)) {
        throw Error("collectives: fusions and the determinism test need all_reduce");
    }
}

void checkAutoRules(const Plan& plan, const Machine& machine) {
    if (!plan.autoRules.empty() && !isOneOf("AUTO", plan.strategies)) {
        throw Error("auto-table: AUTO is not among the strategies");
    }
    const Names choices = without(machine.strategies, unionOf(machine.soleStrategies, {"AUTO"}));
    for (const TuningRule& rule : plan.autoRules) {
        if (!isOneOf(rule.strategy, choices)) {
            throw Error("auto-table: AUTO cannot switch to {} here, only to {}", excerpt(rule.strategy),
                        join(choices, ", "));
        }
    }
}

bool rulesCoverPlan(const Plan& plan) {
    return std::ranges::all_of(plan.shapes(), [&plan](const Shape& shape) {
        return shape.collective != "all_reduce" || std::ranges::none_of(plan.ranks, [&](std::uint64_t ranks) {
                   return strategyByRule(plan.autoRules, ranks, shape.fusion, shape.bytes()).empty();
               });
    });
}

void checkSeconds(std::string_view field, double seconds) {
    if (std::isnan(seconds) || seconds <= 0 || seconds > 86400) {
        throw Error("{}: {} is not a number of seconds above 0 and within a day", field, seconds);
    }
}

Names fusionsOf(const Plan& plan, std::string_view collective) {
    return collective == "all_reduce" ? plan.fusions : Names{"NONE"};
}

} // namespace

std::vector<Shape> Plan::shapes() const {
    std::vector<Shape> all;
    for (const std::string& collective : collectives) {
        for (const std::string& dtype : dtypes) {
            for (const std::string& fusion : fusionsOf(*this, collective)) {
                for (const std::uint64_t tokenCount : tokensOf(collective)) {
                    for (const std::uint64_t hiddenSize : hidden) {
                        all.push_back({dtype, tokenCount, hiddenSize, fusion, collective});
                    }
                }
            }
        }
    }
    return all;
}

std::size_t Plan::pointCount() const {
    std::size_t perHiddenSize = 0;
    for (const std::string& collective : collectives) {
        perHiddenSize += tokensOf(collective).size() * repeatsOf(collective) * fusionsOf(*this, collective).size() *
                         std::ranges::count_if(
                             strategies, [&](const std::string& name) { return servesCollective(name, collective); });
    }
    return perHiddenSize * ranks.size() * dtypes.size() * hidden.size();
}

const Counts& Plan::tokensOf(std::string_view collective) const {
    const auto own = tokensByCollective.find(collective);
    return own == tokensByCollective.end() ? tokens : own->second;
}

std::size_t Plan::repeatsOf(std::string_view collective) const {
    if (isHostCopy(collective)) {
        return ends.size() * launches;
    }
    return (ends.empty() ? 1 : ends.size() * (ends.size() - 1) / 2) * combinationsOf(variables).size() * launches;
}

bool servesCollective(std::string_view strategy, std::string_view collective) {
    return collective == "all_reduce" || isLibraryStrategy(strategy);
}

const Names& presetNames() {
    static const Names names{"quick", "full", "determinism", "nccl", "gate", "links"};
    return names;
}

Plan presetPlan(std::string_view name) {
    Plan plan{.preset = chosenFrom(presetNames(), "preset", {std::string(name)}).front()};
    if (plan.preset == "quick") {
        plan.budgetSeconds = 0.02;
    } else if (plan.preset == "gate") {
        // Launches differ far more than the samples of one, so many short ones tell most.
        plan.tokens = {1, 8, 64};
        plan.hidden = {1024, 4096};
        plan.budgetSeconds = 0.02;
        plan.launches = 50;
    } else if (plan.preset == "links") {
        // The smallest size shows the latency, and the largest the bandwidth.
        plan.tokens = {1, 512, 65536};
        plan.hidden = {256};
        plan.collectives = {"send_recv"};
    } else if (plan.preset == "full") {
        plan.tokens = parseCounts("tokens", "1..16384");
        plan.hidden = parseCounts("hidden", "128..8192");
        plan.fusions = namesFrom(fusionNames);
    } else if (plan.preset == "nccl") {
        // NCCL sees only a message's size, so one hidden size is enough.
        plan.tokens = parseCounts("tokens", "1..16384");
        plan.hidden = {4096};
    } else {
        plan.tokens = parseCounts("tokens", "1,4..512");
        plan.hidden = {16384};
        plan.trials = 10;
    }
    return plan;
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

Counts parseGpus(std::string_view text) {
    Counts gpus;
    for (const std::string& item : split(text, ',')) {
        const double number = parseNumber(item);
        if (!isKnown(number) || number < 0 || number >= mostRanks || number != std::floor(number)) {
            throw Error("gpus: {} is not the number of a GPU, such as 0", excerpt(item));
        }
        gpus.push_back(static_cast<std::uint64_t>(number));
    }
    return gpus;
}

std::string formatGpus(const Counts& gpus) {
    return fmt::format("{}", fmt::join(gpus, ","));
}

std::string formatCounts(const Counts& counts) {
    const bool doublings = counts.size() > 2 && std::ranges::adjacent_find(counts, [](auto count, auto next) {
                                                    return next != 2 * count;
                                                }) == counts.end();
    if (doublings) {
        return fmt::format("{}..{}", counts.front(), counts.back());
    }
    return fmt::format("{}", fmt::join(counts, ","));
}

TokensByCollective parseTokensByCollective(std::string_view text) {
    TokensByCollective tokens;
    for (const std::string& item : without(split(text, ' '), {""})) {
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos) {
            throw Error("tokens-of: {} is not written like all_gather=1,8", excerpt(item));
        }
        const Names named = chosenFrom(namesFrom(measurableCollectives), "tokens-of", {item.substr(0, equals)});
        if (!tokens.emplace(named.front(), parseCounts("tokens-of", item.substr(equals + 1))).second) {
            throw Error("tokens-of: {} is listed twice", named.front());
        }
    }
    return tokens;
}

std::string formatTokensByCollective(const TokensByCollective& tokens) {
    Names items;
    for (const auto& [collective, counts] : tokens) {
        items.push_back(collective + "=" + formatCounts(counts));
    }
    return join(items, " ");
}

Plan resolvePlan(Plan plan, const Machine& machine) {
    plan.backend = machine.backend;
    plan.ends.clear();
    if (plan.measuresLinks()) {
        resolveLinks(plan, machine);
    }
    plan.ranks = plan.ranks.empty() ? usualRanks(plan.preset, machine) : plan.ranks;
    checkRanks(plan.ranks, machine);
    chooseUnnamedStrategies(plan, machine);
    plan.strategies = chosenFrom(machine.strategies, "strategies", plan.strategies);
    const Names copies = plan.measuresLinks() ? namesFrom(hostCopies) : Names();
    plan.collectives = chosenFrom(namesFrom(measurableCollectives), "collectives", without(plan.collectives, copies));
    plan.collectives = unionOf(plan.collectives, machine.backend == "cuda" && machine.hosts.empty() ? copies : Names());
    plan.fusions = chosenFrom(namesFrom(fusionNames), "fusions", plan.fusions);
    plan.dtypes = chosenFrom(namesFrom(measurableDtypes), "dtype", plan.dtypes);
    // CPU ranks have no graphs to do without.
    plan.eager = plan.eager && machine.backend == "cuda";
    checkSeconds("timeout", plan.timeoutSeconds);
    checkSeconds("budget", plan.budgetSeconds);
    if (plan.trials == 1 || plan.trials > mostTrials) {
        throw Error("trials: the determinism test takes 2 to {} trials, or 0 to leave it out", mostTrials);
    }
    if (plan.launches < 1 || plan.launches > mostLaunches) {
        throw Error("launches: {} is not from 1 to {}", plan.launches, mostLaunches);
    }
    checkCombinations(plan, machine);
    if (!plan.autoTable.empty() && plan.autoRules.empty()) {
        plan.autoRules = loadTuningRules(plan.autoTable);
    }
    checkAutoRules(plan, machine);
    if (plan.pointCount() > mostPoints) {
        throw Error("tokens: the plan has {}, and the most is {}", countOf(plan.pointCount(), "point"),
                    countOf(mostPoints, "point"));
    }
    return plan;
}

std::string describePlan(const Plan& plan) {
    const Plan usual;
    const auto unlessUsual = [&](Names Plan::* names) {
        return plan.*names == usual.*names ? "" : join(plan.*names, ", ");
    };
    return fmt::format(
        "{}: {}.", countOf(plan.pointCount(), "point"),
        join({plan.ends.empty()
                  ? fmt::format("{} on {} ranks", join(plan.strategies, ", "), formatCounts(plan.ranks))
                  : fmt::format("{} on every pair of {}", join(plan.strategies, ", "),
                                plan.ends.size() > 8 ? countOf(plan.ends.size(), "end") : join(plan.ends, ", ")),
              fmt::format("tokens {} x hidden {}", formatCounts(plan.tokens), formatCounts(plan.hidden)),
              plan.tokensByCollective.empty() ? "" : "tokens of " + formatTokensByCollective(plan.tokensByCollective),
              join(plan.dtypes, ", "), unlessUsual(&Plan::collectives), unlessUsual(&Plan::fusions),
              plan.trials > 0 ? fmt::format("determinism in {} trials", plan.trials) : "", plan.eager ? "eager" : "",
              plan.autoRules.empty() ? "" : "AUTO by its table", join(settingsOf(plan.variables), " "),
              plan.launches > 1 ? fmt::format("launched {} times", plan.launches) : ""},
             "; "));
}

Messages planWarnings(const Plan& plan, const Machine& machine) {
    Messages warnings = machine.trial.warnings();
    addAll(warnings, {plan.omissions.begin(), plan.omissions.end()});
    if (machine.addresses.size() > machine.hosts.size() && plan.measuresLinks()) {
        warnings.emplace_back(
            fmt::format("only {} of the {} hosts answered; the pairs of the others will be tried all the same",
                        machine.hosts.size(), machine.addresses.size()));
    }
    if (machine.sharedGpu) {
        warnings.emplace_back(
            "all ranks share one GPU, which proves the results and says nothing of the times on several");
    }
    for (const std::uint64_t ranks : plan.ranks) {
        warnings.emplace_back(crowdingWarning(machine, ranks));
        for (const std::string& strategy : plan.strategies) {
            warnings.emplace_back(corruptionWarning(machine, ranks, strategy));
        }
    }
    if (plan.preset == "determinism" && plan.ranks.back() < determinismRanks) {
        warnings.emplace_back(fmt::format("the determinism preset is meant for {} ranks, and runs on {}",
                                          determinismRanks, formatCounts(plan.ranks)));
    }
    if (!plan.autoRules.empty() && !rulesCoverPlan(plan)) {
        warnings.emplace_back("AUTO's table has no rule for some points, where AUTO follows its own");
    }
    if (plan.trials > 0 && plan.ranks.front() == 2) {
        warnings.emplace_back(std::string(twoRanksHideOrder));
    }
    for (std::size_t gpu = 0; gpu < std::min<std::size_t>(plan.ranks.back(), machine.gpuStates.size()); ++gpu) {
        if (const Names& others = machine.gpuStates[gpu].processes; !others.empty()) {
            warnings.emplace_back(fmt::format("the GPU of rank {} is in use by {}, which will disturb the times", gpu,
                                              join(others, ", ")));
        }
    }
    std::erase(warnings, Message());
    Messages different;
    addAll(different, warnings);
    return different;
}

std::string variantOf(const Plan& plan, const Machine& machine, std::uint64_t ranks, Variables variables) {
    for (const auto& inherited : machine.environment) {
        if (inherited.first.starts_with("NCCL_")) {
            variables.insert(inherited);
        }
    }
    const std::size_t hosts = plan.measuresLinks() && !machine.hosts.empty() ? ranks : machine.hostsFor(ranks);
    return join({std::string(plan.shareGpu ? sharedGpuVariant : ""), plan.eager ? "eager" : "",
                 describeVariables(variables), hosts > 1 ? countOf(hosts, "host") : ""},
                " ");
}

} // namespace ringside

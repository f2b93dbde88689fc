#include "core/sweep/plan/tuning_rules.h"

#include "core/base/error.h"
#include "core/base/format_version.h"
#include "core/sweep/plan/stored_rules.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace ringside {
namespace {

constexpr const char* formatName = "ringside-tuning";
/// They travel with each job, in one argument.
constexpr std::size_t mostRules = 400;

std::uint64_t wholeNumberIn(const StoredJson& rule, const char* key) {
    if (!rule.contains(key) || !rule[key].is_number_unsigned()) {
        throw Error("{} is not a whole number in the rule {}", key, excerpt(rule.dump()));
    }
    return rule[key];
}

std::string textIn(const StoredJson& rule, const char* key) {
    if (!rule.contains(key) || !rule[key].is_string()) {
        throw Error("{} is not a name in the rule {}", key, excerpt(rule.dump()));
    }
    return rule[key];
}

} // namespace

std::string strategyByRule(const TuningRules& rules, std::uint64_t ranks, std::string_view fusion,
                           std::uint64_t bytes) {
    const auto found = std::ranges::find_if(rules, [&](const TuningRule& rule) {
        return rule.ranks == ranks && rule.fusion == fusion && bytes >= rule.leastBytes && bytes <= rule.mostBytes;
    });
    return found == rules.end() ? "" : found->strategy;
}

StoredJson storedRules(const TuningRules& rules) {
    StoredJson stored = StoredJson::array();
    for (const TuningRule& rule : rules) {
        stored.push_back(
            {{"ranks", rule.ranks},
             {"fusion", rule.fusion},
             {"min_bytes", rule.leastBytes},
             {"max_bytes", rule.mostBytes == TuningRule::noLimit ? StoredJson() : StoredJson(rule.mostBytes)},
             {"strategy", rule.strategy}});
    }
    return stored;
}

TuningRules rulesFrom(const StoredJson& stored) {
    if (!stored.is_array() || stored.size() > mostRules) {
        throw Error("the rules must be a list of at most {}", mostRules);
    }
    TuningRules rules;
    for (const StoredJson& rule : stored) {
        const bool open = rule.contains("max_bytes") && rule["max_bytes"].is_null();
        rules.push_back({wholeNumberIn(rule, "ranks"), textIn(rule, "fusion"), wholeNumberIn(rule, "min_bytes"),
                         open ? TuningRule::noLimit : wholeNumberIn(rule, "max_bytes"), textIn(rule, "strategy")});
        if (rules.back().mostBytes < rules.back().leastBytes) {
            throw Error("the rule {} ends before it starts", excerpt(rule.dump()));
        }
    }
    return rules;
}

std::string encodeTuningRules(const TuningRules& rules, const Variables& measuredOn) {
    return textOf({{"format", formatName},
                   {"format_version", runFormatVersion},
                   {"collective", "all_reduce"},
                   {"measured_on", measuredOn},
                   {"rules", storedRules(rules)}},
                  2) +
           "\n";
}

TuningRules loadTuningRules(const std::string& path) {
    try {
        const TuningRules rules = rulesFrom(loadDocument(path, {formatName}, "tuning table")["rules"]);
        return rules.empty() ? throw Error("it has no rules") : rules;
    } catch (const Error& error) {
        throw Error("{}: {}", path, error.what());
    }
}

} // namespace ringside

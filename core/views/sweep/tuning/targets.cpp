#include "core/views/sweep/tuning/targets.h"

#include "core/base/error.h"
#include "core/catalog/fusions.h"

#include <algorithm>
#include <map>

namespace ringside {
namespace {

Names doublings(unsigned first, unsigned last) {
    Names values;
    for (unsigned value = first; value <= last; value *= 2) {
        values.push_back(std::to_string(value));
    }
    return values;
}

bool anyStrategy(std::string_view /*strategy*/) {
    return true;
}

/// Two files that measured one strategy give it two names, with the file in brackets.
std::string plainName(std::string_view strategy) {
    return contains(strategy, " (") ? "" : std::string(strategy);
}

/// The values of TensorRT-LLM's `AllReduceStrategyType` that its table may hold.
std::string trtllmEnum(std::string_view strategy) {
    static const std::map<std::string_view, std::string> values{
        {"NCCL", "0"}, {"ONESHOT", "4"}, {"TWOSHOT", "5"}, {"NCCL_SYMMETRIC", "8"}};
    const auto found = values.find(strategy);
    return found == values.end() ? "" : found->second;
}

bool isPinnedNccl(std::string_view strategy) {
    return strategy.starts_with("NCCL_") && std::ranges::count(strategy.substr(0, strategy.find(' ')), '_') >= 2;
}

/// The tuner takes a name that it does not know for "ring" or "simple", without a word.
std::string algorithmAndProtocol(std::string_view strategy) {
    const std::string name = lowerCase(strategy.substr(strategy.find('_') + 1));
    const std::string algorithm = name.substr(0, name.rfind('_'));
    const std::string protocol = name.substr(name.rfind('_') + 1);
    const bool known =
        isOneOf(algorithm, Spellings{"tree", "ring", "collnet_direct", "collnet_chain", "nvls", "nvls_tree", "pat"}) &&
        isOneOf(protocol, Spellings{"ll", "ll128", "simple"});
    return known ? algorithm + "," + protocol : "";
}

std::vector<Filter> trtllmGrid() {
    std::vector<Filter> grid{Filter::equal("collective", "all_reduce")};
    for (const auto& [column, values] : trtllmAxes()) {
        grid.push_back({column, Filter::Test::Equal, values});
    }
    return grid;
}

} // namespace

const std::vector<std::pair<std::string, Names>>& trtllmAxes() {
    static const std::vector<std::pair<std::string, Names>> axes{{"ranks", doublings(2, 8)},
                                                                 {"fusion", namesFrom(fusionNames)},
                                                                 {"hidden", doublings(128, 8192)},
                                                                 {"tokens", doublings(1, 16384)}};
    return axes;
}

const std::vector<TuningTarget>& tuningTargets() {
    static const std::vector<TuningTarget> targets{
        {"json",
         "A table of size ranges",
         "tuning.json",
         false,
         anyStrategy,
         plainName,
         {Filter::parse("collective=all_reduce"), Filter::parse("bytes>=0"), Filter::parse("ranks>0")}},
        {"trtllm", "TensorRT-LLM's lookup table", "lookup_table.cpp", true, anyStrategy, trtllmEnum, trtllmGrid()},
        {"nccl-tuner",
         "NCCL's tuner config",
         "nccl_tuner.conf",
         false,
         isPinnedNccl,
         algorithmAndProtocol,
         {Filter::parse("collective=all_reduce,all_gather,reduce_scatter,broadcast,reduce"),
          Filter::parse("fusion=NONE"), Filter::parse("bytes>=0"), Filter::parse("ranks>0")}},
    };
    return targets;
}

const TuningTarget& tuningTargetNamed(std::string_view name) {
    Names names;
    for (const TuningTarget& target : tuningTargets()) {
        if (target.name == name || name.empty()) {
            return target;
        }
        names.emplace_back(target.name);
    }
    throw Error("there is no format {}; the formats are: {}", excerpt(name), join(names, ", "));
}

} // namespace ringside

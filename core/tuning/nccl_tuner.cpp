#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/tuning/size_ranges.h"
#include "core/tuning/tuning_file.h"

#include <fmt/core.h>

namespace ringside {
namespace {

constexpr int any = -1;
/// The plugin's own -1 would keep its preset, which is one channel.
constexpr int ncclChoosesChannels = 0;

/// Only a run of ours tells.
int hostsOf(const Subject& sweep, std::uint64_t ranks) {
    const Row row = sweep.passing({Filter::equal("ranks", ranks)}).front();
    if (sweep.datasetOf(row).format != ownRunFormat) {
        return any;
    }
    const Names words = split(sweep.table["variant"].text(row), ' ');
    return words.size() > 1 && words.back() == "hosts"
               ? static_cast<int>(knownOr(parseNumber(words[words.size() - 2]), any))
               : 1;
}

/// The plugin gives one channel to a call that no rule matches, and a rule must name an algorithm and a protocol. So
/// the calls that one channel would slow most get NCCL's usual choice for large messages. The first match holds.
std::string rulesForTheRest(Messages& notes) {
    constexpr std::uint64_t leastBytes = 128 << 10;
    std::string text = "# These are not measured. They keep other large calls from running on one channel.\n";
    for (const char* collective : {"allreduce", "allgather", "reducescatter", "broadcast", "reduce"}) {
        text += fmt::format("{},{},{},ring,simple,{},{},{}\n", collective, leastBytes, TuningRule::noLimit,
                            ncclChoosesChannels, any, any);
    }
    notes.emplace_back(
        fmt::format("The plugin runs a call that no rule matches on one channel. So other collectives and "
                    "rank counts get ring with Simple "
                    "from {} on, which was not measured; smaller ones stay on one channel.",
                    formatBytes(leastBytes)));
    return text;
}

} // namespace

TuningFile writeNcclTunerConfig(const Tuned& tuned) {
    const TuningTarget& target = tuningTargetNamed("nccl-tuner");
    const std::string versions =
        "Build the plugin from NCCL 2.30.3 or later; that of 2.27 to 2.29 crashes when a rule matches.";
    TuningFile file{
        fmt::format("# Made by Ringside, for NCCL's example tuner plugin: set NCCL_TUNER_CONFIG_FILE to this file.\n"
                    "# {}\n"
                    "# collective,minBytes,maxBytes,algorithm,protocol,channels,nNodes,nRanks\n",
                    versions),
        {versions}};
    for (const RowSpan rows : Groups(tuned.points, {"collective"})) {
        for (const TuningRule& rule : sizeRangesOf(tuned.points, rows, file.notes)) {
            file.text += fmt::format("{},{},{},{},{},{},{}\n", keyOf(tuned.points["collective"].text(rows.front())),
                                     rule.leastBytes, rule.mostBytes, target.spell(rule.strategy), ncclChoosesChannels,
                                     hostsOf(tuned.sweep, rule.ranks), rule.ranks);
        }
    }
    file.text += rulesForTheRest(file.notes);
    return file;
}

} // namespace ringside

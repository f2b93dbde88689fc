#include "core/data/groups.h"
#include "core/data/numbers.h"
#include "core/tuning/size_ranges.h"
#include "core/tuning/tuning_file.h"

#include <fmt/core.h>

namespace ringside {
namespace {

constexpr int any = -1;

/// Only a run of ours tells.
int hostsOf(const Subject& sweep, std::uint64_t ranks) {
    const Row row = sweep.passing({Filter::equal("ranks", ranks)}).front();
    if (sweep.datasetOf(row).format != "Ringside run") {
        return any;
    }
    const Names words = split(sweep.table["variant"].text(row), ' ');
    return words.size() > 1 && words.back() == "hosts"
               ? static_cast<int>(knownOr(parseNumber(words[words.size() - 2]), any))
               : 1;
}

} // namespace

TuningFile writeNcclTunerConfig(const Tuned& tuned) {
    const TuningTarget& target = tuningTargetNamed("nccl-tuner");
    TuningFile file{
        "# Made by Ringside, for NCCL's example tuner plugin: set NCCL_TUNER_CONFIG_FILE to this file.\n"
        "# collective,minBytes,maxBytes,algorithm,protocol,channels,nNodes,nRanks\n",
        {"The channel count is left to the plugin, which may preset it to 1; measure with the plugin loaded."}};
    for (const RowSpan rows : Groups(tuned.points, {"collective"})) {
        for (const TuningRule& rule : sizeRangesOf(tuned.points, rows, file.notes)) {
            file.text += fmt::format("{},{},{},{},{},{},{}\n", keyOf(tuned.points["collective"].text(rows.front())),
                                     rule.leastBytes, rule.mostBytes, target.spell(rule.strategy), any,
                                     hostsOf(tuned.sweep, rule.ranks), rule.ranks);
        }
    }
    return file;
}

} // namespace ringside

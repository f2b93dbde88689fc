// What AICB prints: DeepSpeed's lines with a group in them, and a line after each epoch.

#include "core/formats/comm/aicb_epochs.h"
#include "core/formats/comm/deepspeed_lines.h"
#include "core/formats/formats.h"

#include <algorithm>

namespace ringside {

Dataset readAicbConsole(const Input& input) {
    const Parsed parsed = parseInBlocks(input, wholeLinesLength, deepspeed::parseLines);
    Dataset log{.kind = Kind::CommLog, .format = "AICB console log", .problems = parsed.problems};
    if (parsed.table.rowCount() == 0) {
        return log;
    }
    log.table = parsed.table.select({"op", "group", "bytes", "time_us"});
    std::vector<IterationEnd> epochs = deepspeed::endsMeaning(parsed.markers, deepspeed::SetUpEpochEnd);
    if (epochs.empty() && std::ranges::count(parsed.markers, deepspeed::EpochEnd, &Marker::meaning) > 0) {
        // The log starts after set-up.
        epochs.emplace_back();
    }
    epochs.resize(std::min<std::size_t>(epochs.size(), 1));
    std::ranges::copy(deepspeed::endsMeaning(parsed.markers, deepspeed::EpochEnd), std::back_inserter(epochs));
    aicb::assignEpochs(log, epochs);
    return log;
}

} // namespace ringside

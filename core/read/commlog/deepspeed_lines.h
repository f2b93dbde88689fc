#pragma once

#include "core/read/text/blocks.h"

// The lines of a DeepSpeed job log that matter to us, wherever they stand among other output.
namespace ringside::deepspeed {

inline constexpr std::string_view callTag = "comm op:";

enum Meaning : std::uint8_t {
    SetUpEnd,
    MicroStepEnd, ///< With its time in µs.
    StepEnd,      ///< With its time in µs.
    WorldSize,    ///< With the number of ranks.
};

/// A row for each timed call: `rank op call caller bytes time_us`, with `call` and `bytes` as logged.
Parsed parseLines(const TextBlock& block);

} // namespace ringside::deepspeed

#pragma once

#include "core/formats/comm/segments.h"
#include "core/io/text/blocks.h"

// The lines of a DeepSpeed job log that matter to us, wherever they stand among other output. AICB prints the same.
namespace ringside::deepspeed {

inline constexpr std::string_view callTag = "comm op:";
inline constexpr std::string_view summaryTag = "Comm. Op ";

/// 0.18.3 to 0.19.8, as a `Version` marker has them.
inline bool printsRunningTotals(double version) {
    return version >= 18'003 && version <= 19'008;
}

enum Meaning : std::uint8_t {
    SetUpEnd,
    MicroStepEnd,  ///< With its time in µs.
    StepEnd,       ///< With its time in µs.
    WorldSize,     ///< With the number of ranks.
    Version,       ///< With three decimal digits for each of its parts.
    SetUpEpochEnd, ///< AICB's epoch 0.
    EpochEnd,      ///< AICB's, with its time in µs.
};

/// A row for each timed call: `rank op group call caller bytes time_us`, with `call` and `bytes` as logged.
Parsed parseLines(const TextBlock& block);

std::vector<IterationEnd> endsMeaning(const std::vector<Marker>& markers, Meaning meaning);
/// Of the first such marker, or unknown.
double valueMeaning(const std::vector<Marker>& markers, Meaning meaning);

} // namespace ringside::deepspeed

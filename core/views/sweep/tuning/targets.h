#pragma once

#include "core/table/filter.h"

namespace ringside {

/// A runtime's kind of table, and what it can say.
struct TuningTarget {
    std::string_view name;
    std::string_view title;
    std::string_view fileName;
    /// It is indexed by tokens and hidden size, and not by bytes.
    bool byShape = false;
    /// Whether a strategy is in the running at all.
    bool (*considers)(std::string_view strategy) = nullptr;
    /// As the table writes a strategy; empty if it cannot.
    std::string (*spell)(std::string_view strategy) = nullptr;
    /// The rows that it has a place for.
    std::vector<Filter> covers;
};

const std::vector<TuningTarget>& tuningTargets();
/// JSON for an empty name. Throws an Error that lists the formats.
const TuningTarget& tuningTargetNamed(std::string_view name);

/// The values along the axes of TensorRT-LLM's table, outermost first: ranks, fusion, hidden and tokens.
const std::vector<std::pair<std::string, Names>>& trtllmAxes();

} // namespace ringside

#pragma once

#include "core/report/report.h"

namespace ringside {

/// The sources, each with the facts that were given for all among its own.
std::vector<ListedSource> withFactsOfAll(std::vector<ListedSource> list, const Overrides& ofAll);

/// A passage for each source, with its formats, hardware, versions, entered facts and problems.
std::vector<Passage> provenanceOf(const std::vector<Source>& sources);

} // namespace ringside

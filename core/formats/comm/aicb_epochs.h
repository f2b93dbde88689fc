#pragma once

#include "core/formats/comm/segments.h"

// What AICB's CSV and its console log share.
namespace ringside::aicb {

/// "CommGroup.tp_group" gives "tp_group".
std::string_view withoutEnumPrefix(std::string_view name);
bool isComputation(std::string_view op);

/// The first epoch is set-up, and each later one an iteration. Only rank 0 logs.
void assignEpochs(Dataset& log, const std::vector<IterationEnd>& epochs);

} // namespace ringside::aicb

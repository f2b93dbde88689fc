#include "core/formats/comm/aicb_epochs.h"

#include "core/base/numbers.h"

namespace ringside::aicb {

std::string_view withoutEnumPrefix(std::string_view name) {
    return meansUnknown(name) ? std::string_view() : name.substr(name.find('.') + 1);
}

bool isComputation(std::string_view op) {
    constexpr std::string_view computation = "computation";
    return op.size() == computation.size() && lowerCase(op) == computation;
}

void assignEpochs(Dataset& log, const std::vector<IterationEnd>& epochs) {
    log.table.fill("rank", 0);
    log.table.fill("count", 1);
    if (epochs.empty()) {
        assignSegments(log, log.table.rowCount(), {});
    } else {
        assignSegments(log, epochs.front().rowsBefore, {epochs.begin() + 1, epochs.end()});
    }
}

} // namespace ringside::aicb

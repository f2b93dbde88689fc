#include "core/views/sweep/tuning/exclusions.h"

#include "core/catalog/statuses.h"
#include "core/catalog/strategies.h"
#include "core/views/sweep/points.h"

namespace ringside {
namespace {

/// Empty if a table may choose the row.
std::string_view exclusionOf(const Table& sweep, Row row, const TuningTarget& target, bool keepsToRankOrder) {
    const std::string_view strategy = sweep["strategy"].text(row);
    const auto says = [&](const char* column, const char* words) {
        return sweep.has(column) && contains(sweep[column].text(row), words);
    };
    if (sweep["variant"].text(row).starts_with(sharedGpuVariant)) {
        return "Times on a shared GPU are left out, since they say nothing of several GPUs.";
    }
    if (usesLl128(strategy) && (says("interconnect", "PCIe") || says("transport", "host memory"))) {
        return "LL128 is left out on PCIe, where it can corrupt data and NCCL ignores a rule for it.";
    }
    if (target.name == "trtllm" && strategy == "TWOSHOT" && sweep["tokens"].number(row) < sweep["ranks"].number(row)) {
        return "TWOSHOT is left out where there are fewer tokens than ranks, since TensorRT-LLM refuses it there.";
    }
    if (const OwnKernel* kernel = ownKernelNamed(strategy);
        keepsToRankOrder && kernel != nullptr && !kernel->addsInRankOrder && sweep["ranks"].number(row) > 2) {
        return "RING is left out above 2 ranks, since a switch between it and our other kernels would change the bits.";
    }
    return {};
}

} // namespace

Names excludeUnsafeRows(const Subject& subject, const TuningTarget& target, bool deterministic,
                        std::vector<bool>& eligible) {
    const auto addsInRankOrder = [](const Value& strategy) {
        const OwnKernel* kernel = ownKernelNamed(strategy.text());
        return kernel != nullptr && kernel->addsInRankOrder;
    };
    const bool keepsToRankOrder =
        deterministic && std::ranges::any_of(subject.table["strategy"].distinct(subject.rows), addsInRankOrder);
    const Rows firstRepeats = repeatsOf(subject, {}).firstRows();
    Names notes;
    for (std::size_t row = 0; row < firstRepeats.size(); ++row) {
        if (const std::string_view note = exclusionOf(subject.table, firstRepeats[row], target, keepsToRankOrder);
            eligible[row] && !note.empty()) {
            eligible[row] = false;
            addOnce(notes, note);
        }
    }
    return notes;
}

} // namespace ringside

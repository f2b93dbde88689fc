#include "core/sweep/machine/stored_machine.h"

#include <nlohmann/json.hpp>

namespace ringside {

StoredJson orNull(const std::string& text) {
    return text.empty() ? StoredJson() : StoredJson(text);
}

StoredJson storedSlot(const GpuState& gpu, const PcieLink& underLoad) {
    const auto ifKnown = [](std::int64_t number) { return number < 0 ? StoredJson() : StoredJson(number); };
    StoredJson links = StoredJson::array();
    std::ranges::transform(gpu.links, std::back_inserter(links), orNull);
    return {{"number", gpu.number},
            {"bus_id", orNull(gpu.busId)},
            {"numa_node", ifKnown(gpu.numaNode)},
            {"pcie_generation", ifKnown(underLoad.generation)},
            {"pcie_width", ifKnown(underLoad.width)},
            {"max_pcie_generation", ifKnown(gpu.fastestPcie.generation)},
            {"max_pcie_width", ifKnown(gpu.fastestPcie.width)},
            {"peer_access", gpu.peerAccess},
            {"links", links}};
}

StoredJson storedTrial(const TrialResult& trial) {
    if (trial.ranks == 0) {
        return {};
    }
    return {{"ranks", trial.ranks},
            {"kernel_transport", orNull(trial.kernelTransport)},
            {"fault", orNull(trial.fault())},
            {"peer_access_fault", orNull(trial.peerFault)}};
}

} // namespace ringside

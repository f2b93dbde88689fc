#include "gpu/collectives/strategies/strategy.h"

#include "core/catalog/strategies.h"

#include <fmt/core.h>

namespace ringside {
namespace {

Strategy ownKernel(PeerKernel kernel) {
    return {.name = std::string(ownKernels.at(static_cast<std::size_t>(kernel)).name),
            .run = [kernel](Backend& backend, const Operands& call) { backend.runPeerKernel(kernel, call); },
            .ownKernel = true,
            .order = sumOrderOf(kernel)};
}

std::vector<Strategy> commonStrategies(const char* library) {
    std::vector<Strategy> strategies{{library, libraryCollective}, {"RS_AG", reduceScatterAllGather}};
    std::ranges::transform(allPeerKernels, std::back_inserter(strategies), ownKernel);
    strategies.push_back({.name = "AUTO", .choose = chooseBySize});
    return strategies;
}

std::vector<Strategy> cudaStrategies() {
    std::vector<Strategy> strategies = commonStrategies(cudaLibrary);
    strategies.push_back({.name = ncclSymmetric, .run = libraryCollective, .sole = true});
    const auto addSetting = [&strategies](std::string name) {
        strategies.push_back({.name = std::move(name), .run = libraryCollective, .sole = true, .byDefault = false});
    };
    for (const char* algorithm : {"RING", "TREE", "NVLS"}) {
        for (const char* protocol : {"LL", "LL128", "SIMPLE"}) {
            addSetting(fmt::format("NCCL_{}_{}", algorithm, protocol));
        }
    }
    for (const char* name : {"NCCL_SHM", "NCCL_CHANNELS2", "NCCL_CHANNELS8", "NCCL_CHANNELS32"}) {
        addSetting(name);
    }
    return strategies;
}

} // namespace

const std::vector<Strategy>& strategiesOver(std::string_view library) {
    static const std::vector<Strategy> host = commonStrategies(hostLibrary);
    static const std::vector<Strategy> cuda = cudaStrategies();
    return library == cudaLibrary ? cuda : host;
}

const Strategy& strategyNamed(std::string_view library, std::string_view name) {
    const std::vector<Strategy>& strategies = strategiesOver(library);
    const auto found = std::ranges::find(strategies, name, &Strategy::name);
    if (found == strategies.end()) {
        throw std::invalid_argument(fmt::format("there is no strategy {} over {}", name, library));
    }
    return *found;
}

} // namespace ringside

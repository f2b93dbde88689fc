#include "core/sweep/machine/nccl_strategies.h"

#include "core/sweep/machine/nccl_settings.h"

#include <fmt/core.h>

namespace ringside {

Variables variablesSetBy(std::string_view strategy) {
    constexpr std::string_view withChannels = "NCCL_CHANNELS";
    if (strategy.starts_with(withChannels)) {
        const std::string count(strategy.substr(withChannels.size()));
        return {{"NCCL_MIN_NCHANNELS", count}, {"NCCL_MAX_NCHANNELS", count}};
    }
    if (strategy == hostMemoryStrategy) {
        return {{peerAccessSwitch, "1"}};
    }
    const Names words = split(strategy, '_');
    return words.size() == 3 && words[0] == "NCCL" ? Variables{{"NCCL_ALGO", words[1]}, {"NCCL_PROTO", words[2]}}
                                                   : Variables();
}

std::string substitutionOf(std::string_view strategy, const Route& route) {
    if (strategy == hostMemoryStrategy && contains(route.algorithm, "NVLS")) {
        return "NCCL adds in the NVLink switch all the same; set NCCL_NVLS_ENABLE=0";
    }
    const bool symmetric = strategy == symmetricStrategy;
    if (!symmetric && !variablesSetBy(strategy).contains("NCCL_ALGO")) {
        return {};
    }
    if (route.algorithm.empty()) {
        return "NCCL's log does not confirm which kernel it runs";
    }
    const std::string ran = route.algorithm == "SYMMETRIC" ? std::string(symmetricStrategy)
                                                           : fmt::format("NCCL_{}_{}", route.algorithm, route.protocol);
    if (ran == strategy) {
        return {};
    }
    return fmt::format("NCCL falls back to {}{}", ran,
                       symmetric ? "; symmetric kernels need peer access, cuMem and windows" : "");
}

} // namespace ringside

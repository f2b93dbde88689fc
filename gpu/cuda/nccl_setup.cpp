#include "gpu/cuda/nccl_setup.h"

#include "gpu/collectives/strategies/strategy.h"
#include "gpu/cuda/nccl.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <sstream>

namespace ringside {
namespace {

int logDescriptor() {
    static const int descriptor = memfd_create("nccl-log", MFD_CLOEXEC);
    if (descriptor < 0) {
        throw std::runtime_error("cannot create a file for NCCL's log");
    }
    return descriptor;
}

void setVariable(const char* name, const std::string& value) {
    if (setenv(name, value.c_str(), 1) != 0) {
        throw std::runtime_error(fmt::format("cannot set {}", name));
    }
}

/// Before 2.24 the log has numbers.
std::string nameOf(const std::string& word, std::initializer_list<const char*> names) {
    const auto number = static_cast<std::size_t>(word.size() == 1 ? word.front() - '0' : -1);
    return number < names.size() ? std::data(names)[number] : word;
}

/// From "Algo RING proto LL …" or "Algo 1 proto 0 …".
std::string strategyOf(std::string_view choice) {
    std::istringstream words{std::string(choice)};
    std::string label;
    std::string algorithm;
    std::string protocol;
    words >> label >> algorithm >> label >> protocol;
    return fmt::format("NCCL_{}_{}",
                       nameOf(algorithm, {"TREE", "RING", "COLLNET_DIRECT", "COLLNET_CHAIN", "NVLS", "NVLS_TREE"}),
                       nameOf(protocol, {"LL", "LL128", "SIMPLE"}));
}

} // namespace

void setUpNccl(const BackendOptions& options) {
    if (const std::string& name = options.soleStrategy; !name.empty() && name != ncclSymmetric) {
        const std::size_t first = name.find('_') + 1;
        const std::size_t last = name.rfind('_');
        setVariable("NCCL_ALGO", name.substr(first, last - first));
        setVariable("NCCL_PROTO", name.substr(last + 1));
    }
    if (options.survey) {
        setVariable("NCCL_DEBUG", "INFO");
        setVariable("NCCL_DEBUG_SUBSYS", "TUNING");
        setVariable("NCCL_DEBUG_FILE", fmt::format("/proc/self/fd/{}", logDescriptor()));
    }
}

std::string ncclVersionObstacle(std::string_view soleStrategy) {
    if (soleStrategy.empty()) {
        return {};
    }
    const Nccl& nccl = Nccl::load();
    if (soleStrategy == ncclSymmetric && !nccl.isAtLeast(27)) {
        return fmt::format("symmetric memory needs NCCL 2.27, and this is {}", nccl.version());
    }
    if (!nccl.isAtLeast(20)) {
        return fmt::format("NCCL {} does not tell which algorithm it runs; 2.20 does", nccl.version());
    }
    return {};
}

std::string takeNcclLog() {
    std::string log;
    std::array<char, 4096> piece{};
    for (ssize_t size = 0; (size = read(logDescriptor(), piece.data(), piece.size())) > 0;) {
        log.append(piece.data(), size);
    }
    return log;
}

std::string substitutionIn(std::string_view log, std::string_view soleStrategy) {
    constexpr std::string_view arrow = " Bytes -> ";
    const std::size_t found = log.rfind(arrow);
    if (found == std::string_view::npos) {
        return "NCCL's log does not confirm which kernel it runs";
    }
    const std::string_view before = log.substr(0, found);
    const bool symmetric = before.substr(before.rfind('\n') + 1).find("[Symmetric]") != std::string_view::npos;
    const std::string ran = symmetric ? ncclSymmetric : strategyOf(log.substr(found + arrow.size()));
    if (ran == soleStrategy) {
        return {};
    }
    return fmt::format("NCCL falls back to {}{}", ran,
                       soleStrategy == ncclSymmetric ? "; symmetric kernels need peer access, cuMem and windows" : "");
}

} // namespace ringside

#include "gpu/cuda/nccl_setup.h"

#include "gpu/collectives/strategies/strategy.h"
#include "gpu/cuda/nccl.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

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

} // namespace

void setUpNccl(const BackendOptions& options) {
    if (options.sharedDevice) {
        // NCCL refuses two ranks on one GPU unless they seem to be on different hosts, which then meet over loopback.
        setVariable("NCCL_HOSTID", fmt::format("ringside-{}", getpid()));
        setVariable("NCCL_SOCKET_IFNAME", "lo");
        setVariable("NCCL_NET", "Socket");
        setVariable("NCCL_NET_PLUGIN", "none");
        setVariable("NCCL_MNNVL_ENABLE", "0");
        setVariable("NCCL_IB_DISABLE", "1");
        setVariable("NCCL_NVLS_ENABLE", "0");
    }
    if (options.survey) {
        setVariable("NCCL_DEBUG", "INFO");
        setVariable("NCCL_DEBUG_SUBSYS", "TUNING,P2P,SHM,NET");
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

} // namespace ringside

#include "gpu/cuda/nccl.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

namespace ringside {
namespace {

/// 2.10, the first with bfloat16.
constexpr int oldestVersionCode = 21000;

template <typename Function>
void bind(void* library, const char* name, Function& function) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (!function) {
        throw std::runtime_error(fmt::format("libnccl.so.2 has no {}", name));
    }
}

} // namespace

Nccl::Nccl() {
    // Never closed: NCCL's threads may outlive any owner.
    void* library = dlopen("libnccl.so.2", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw std::runtime_error(
            "NCCL was not found; install it, or add the folder of libnccl.so.2 to LD_LIBRARY_PATH");
    }
    int (*getVersion)(int*) = nullptr;
    bind(library, "ncclGetVersion", getVersion);
    bind(library, "ncclGetErrorString", m_getErrorString);
    check(getVersion(&m_versionCode), "ncclGetVersion");
    if (m_versionCode < oldestVersionCode) {
        throw std::runtime_error("NCCL is older than 2.10");
    }
    bind(library, "ncclGetUniqueId", getUniqueId);
    bind(library, "ncclCommInitRank", commInitRank);
    bind(library, "ncclCommDestroy", commDestroy);
    bind(library, "ncclCommGetAsyncError", commGetAsyncError);
    bind(library, "ncclAllReduce", allReduce);
    bind(library, "ncclReduceScatter", reduceScatter);
    bind(library, "ncclAllGather", allGather);
}

const Nccl& Nccl::load() {
    static const Nccl nccl;
    return nccl;
}

std::string Nccl::version() const {
    return fmt::format("{}.{}.{}", m_versionCode / 10000, m_versionCode / 100 % 100, m_versionCode % 100);
}

void Nccl::check(int result, const char* call) const {
    if (result != success) {
        throw std::runtime_error(fmt::format("{} failed: {}", call, m_getErrorString(result)));
    }
}

} // namespace ringside

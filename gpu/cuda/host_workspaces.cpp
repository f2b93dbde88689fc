#include "gpu/cuda/host_workspaces.h"

#include "gpu/cuda/cuda_probe.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

namespace ringside {
namespace {

std::string systemFailure(const char* call) {
    return fmt::format("{} failed: {}", call, std::generic_category().message(errno));
}

} // namespace

std::string HostWorkspaces::open(Peers& peers) {
    m_bytes = roundUp(peers.workspaceBytes(Signal::Sentinel), static_cast<std::size_t>(getpagesize()));
    // A file without a name is not limited by a container's small /dev/shm, and a killed rank leaves nothing behind.
    const int descriptor = memfd_create("ringside-workspace", MFD_CLOEXEC);
    const bool created = descriptor >= 0 && fallocate(descriptor, 0, 0, static_cast<off_t>(m_bytes)) == 0;
    std::string failure = m_group.firstComplaint(created ? "" : systemFailure("creating a file in memory"));
    if (failure.empty()) {
        const auto files = m_group.gather(std::array{getpid(), descriptor});
        for (unsigned owner = 0; owner < files.size() && failure.empty(); ++owner) {
            failure = attach(fmt::format("/proc/{}/fd/{}", files[owner][0], files[owner][1]), owner, peers);
        }
        failure = m_group.firstComplaint(failure);
    }
    if (descriptor >= 0) {
        ::close(descriptor);
    }
    return failure.empty() ? "" : "the ranks cannot share pinned host memory: " + failure;
}

std::string HostWorkspaces::attach(const std::string& path, unsigned owner, Peers& peers) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CLOEXEC);
    if (descriptor < 0) {
        return systemFailure("opening a peer's memory");
    }
    void* memory = mmap(nullptr, m_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    std::string failure = memory == MAP_FAILED ? systemFailure("mmap") : "";
    ::close(descriptor);
    if (!failure.empty()) {
        return failure;
    }
    if (owner == peers.rank) {
        const std::size_t slots = peers.offsetOf(Signal::Sentinel);
        std::fill_n(static_cast<std::byte*>(memory) + slots, m_bytes - slots, sentinelByte);
    }
    failure = failureOf(cudaHostRegister(memory, m_bytes, cudaHostRegisterMapped), "cudaHostRegister");
    if (!failure.empty()) {
        munmap(memory, m_bytes);
        return failure;
    }
    m_pinned.push_back(memory);
    void* onDevice = nullptr;
    failure = failureOf(cudaHostGetDevicePointer(&onDevice, memory, 0), "cudaHostGetDevicePointer");
    peers.workspaces.at(owner) = static_cast<std::byte*>(onDevice);
    return failure;
}

void HostWorkspaces::close() {
    for (void* memory : m_pinned) {
        checkCuda(cudaHostUnregister(memory), "cudaHostUnregister");
        munmap(memory, m_bytes);
    }
    m_pinned.clear();
}

} // namespace ringside

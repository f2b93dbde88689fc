#include "tests/gpu/fake_cuda/fake_cuda.h"
#include "tests/gpu/support/emulated_gpu.h"

namespace ringside {

cudaError_t launchKernel(const KernelLaunch& launch, cudaStream_t stream) {
    // The arguments are copied, so a graph freezes them as a real one does.
    fake::enqueue(stream, [launch] { emulateLaunch(launch, {}); }, fake::operationMs());
    return launch.blocks() > 0 ? cudaSuccess : cudaErrorInvalidConfiguration;
}

cudaError_t keepBusy(unsigned /*multiprocessors*/, std::uint64_t nanoseconds, cudaStream_t stream) {
    fake::enqueue(stream, [] {}, static_cast<double>(nanoseconds) / 1e6);
    return cudaSuccess;
}

cudaError_t reportConversions(NativeConversions* onDevice, cudaStream_t stream) {
    fake::enqueue(stream, [onDevice] { *onDevice = {.fp8 = true, .fp4 = false}; });
    return cudaSuccess;
}

} // namespace ringside

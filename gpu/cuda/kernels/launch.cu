// The only code that needs nvcc: a GPU thread, and the launches.

#include "gpu/cuda/kernels/lane_program.h"

#include <cuda/atomic>

namespace ringside {
namespace {

constexpr unsigned lanesPerWarp = 32;
static_assert(partialsPerLane * lanesPerWarp * lanesPerWarp * sizeof(Pack) >= longestFusedRowBytes);

struct GpuThread {
    using SharedWord = cuda::atomic_ref<std::uint64_t, cuda::thread_scope_system>;

    __device__ static unsigned index() { return blockIdx.x; }
    __device__ static unsigned count() { return gridDim.x; }
    __device__ static unsigned lane() { return threadIdx.x; }
    __device__ static unsigned lanes() { return lanesPerBlock; }
    __device__ static unsigned warpLanes() { return lanesPerWarp; }

    __device__ static void sync() { __syncthreads(); }
    __device__ static bool any(bool flag) { return __syncthreads_or(flag) != 0; }
    __device__ static float exchange(float value, unsigned distance) {
        return __shfl_xor_sync(0xffffffffU, value, static_cast<int>(distance));
    }
    __device__ static float* sharedFloats() {
        __shared__ float floats[partialsPerLane * lanesPerWarp];
        return floats;
    }

    __device__ static void storeRelease(std::uint64_t& word, std::uint64_t value) {
        SharedWord(word).store(value, cuda::memory_order_release);
    }
    __device__ static void storeRelaxed(std::uint64_t& word, std::uint64_t value) {
        SharedWord(word).store(value, cuda::memory_order_relaxed);
    }
    __device__ static std::uint64_t loadAcquire(std::uint64_t& word) {
        return SharedWord(word).load(cuda::memory_order_acquire);
    }
    __device__ static std::uint64_t loadRelaxed(std::uint64_t& word) {
        return SharedWord(word).load(cuda::memory_order_relaxed);
    }

    // PTX by hand, because a 16-byte atomic_ref does not assemble.
    __device__ static void postPack(Pack& to, const Pack& pack) {
        asm volatile("st.relaxed.sys.global.v4.u32 [%0], {%1, %2, %3, %4};"
                     :
                     : "l"(__cvta_generic_to_global(&to)), "r"(pack.words[0]), "r"(pack.words[1]), "r"(pack.words[2]),
                       "r"(pack.words[3])
                     : "memory");
    }
    __device__ static Pack pollPack(Pack& from) {
        Pack pack;
        asm volatile("ld.relaxed.sys.global.v4.u32 {%0, %1, %2, %3}, [%4];"
                     : "=r"(pack.words[0]), "=r"(pack.words[1]), "=r"(pack.words[2]), "=r"(pack.words[3])
                     : "l"(__cvta_generic_to_global(&from))
                     : "memory");
        return pack;
    }

    __device__ static std::uint64_t nowNs() {
        std::uint64_t nanoseconds;
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
        return nanoseconds;
    }
    __device__ static void pause(std::uint64_t /*spins*/) {}
};

template <typename Program>
__global__ void __launch_bounds__(lanesPerBlock, Program::residentBlocks)
    runProgram(const __grid_constant__ KernelLaunch launch) {
    Program::run(GpuThread(), launch);
}

__global__ void writeConversions(NativeConversions* conversions) {
    *conversions = {RINGSIDE_NATIVE_FP8, RINGSIDE_NATIVE_FP4};
}

__global__ void spin(std::uint64_t nanoseconds) {
    const std::uint64_t startNs = GpuThread::nowNs();
    float value = 1;
    while (GpuThread::nowNs() - startNs < nanoseconds) {
        for (int step = 0; step < 64; ++step) {
            // As assembly, it is kept though nothing reads the result.
            asm volatile("fma.rn.f32 %0, %0, %0, %0;" : "+f"(value));
        }
    }
}

} // namespace

cudaError_t keepBusy(unsigned multiprocessors, std::uint64_t nanoseconds, cudaStream_t stream) {
    void* arguments[] = {&nanoseconds};
    return cudaLaunchKernel(spin, multiprocessors, lanesPerWarp, arguments, 0, stream);
}

cudaError_t launchKernel(const KernelLaunch& launch, cudaStream_t stream) {
    KernelLaunch argument = launch;
    void* arguments[] = {&argument};
    cudaError_t result = cudaSuccess;
    withLaneProgram(launch, [&]<typename Program>(Program /*program*/) {
        result = cudaLaunchKernel(runProgram<Program>, launch.blocks(), lanesPerBlock, arguments, 0, stream);
    });
    return result;
}

cudaError_t reportConversions(NativeConversions* onDevice, cudaStream_t stream) {
    void* arguments[] = {&onDevice};
    return cudaLaunchKernel(writeConversions, 1, 1, arguments, 0, stream);
}

} // namespace ringside

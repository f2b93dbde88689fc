#include "core/catalog/nccl.h"

#include <fmt/core.h>

#include <cmath>

namespace ringside {

const Names& ncclTuningVariables() {
    static const Names names = split(
        "NCCL_ALGO NCCL_PROTO NCCL_P2P_DISABLE NCCL_P2P_LEVEL NCCL_SHM_DISABLE NCCL_NVLS_ENABLE NCCL_MIN_NCHANNELS "
        "NCCL_MAX_NCHANNELS NCCL_NTHREADS NCCL_BUFFSIZE NCCL_CUMEM_ENABLE NCCL_WIN_ENABLE NCCL_SYM_KERNEL "
        "NCCL_SYM_CTAS NCCL_MIN_CTAS NCCL_MAX_CTAS NCCL_CTA_POLICY NCCL_CGA_CLUSTER_SIZE NCCL_MIN_NRINGS "
        "NCCL_MAX_NRINGS NCCL_NVLS_NCHANNELS NCCL_LL128_NTHREADS NCCL_LL_BUFFSIZE NCCL_LL128_BUFFSIZE "
        "NCCL_THREAD_THRESHOLDS NCCL_TUNER_PLUGIN NCCL_TUNER_CONFIG_FILE NCCL_GRAPH_MIXING_SUPPORT "
        "NCCL_GRAPH_REGISTER NCCL_SHM_USE_CUDA_MEMCPY NCCL_SHM_MEMCPY_MODE NCCL_SHM_LOCALITY NCCL_CUMEM_HOST_ENABLE "
        "NCCL_P2P_USE_CUDA_MEMCPY NCCL_P2P_READ_ENABLE NCCL_P2P_DIRECT_DISABLE NCCL_NVB_DISABLE",
        ' ');
    return names;
}

std::string ncclVersionOf(double code) {
    return fmt::format("{}.{}.{}", std::floor(code / 10000), std::fmod(std::floor(code / 100), 100),
                       std::fmod(code, 100));
}

} // namespace ringside

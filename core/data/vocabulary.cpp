#include "core/data/vocabulary.h"

#include "core/data/value.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// A canonical name, then its other spellings.
using Synonyms = std::vector<std::string_view>;

std::string_view canonicalName(std::string_view name, const std::vector<Synonyms>& vocabulary) {
    // Nearly every row of a large file is spelt as listed, and is spared the slower comparison.
    for (const Synonyms& synonyms : vocabulary) {
        if (std::ranges::any_of(synonyms, [name](std::string_view one) { return isSameText(one, name); })) {
            return synonyms.front();
        }
    }
    if (std::ranges::none_of(name, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        return name;
    }
    const std::string lowered = lowerCase(name);
    const std::string_view found = canonicalName(lowered, vocabulary);
    return found.data() == lowered.data() ? name : found;
}

} // namespace

bool isLibraryStrategy(std::string_view strategy) {
    return isOneOf(strategy, Spellings{"NCCL", "RCCL", "MPI"});
}

bool isOwnKernel(std::string_view strategy) {
    return isOneOf(strategy, Spellings{"ONESHOT", "ONESHOT_PULL", "TWOSHOT", "RING"});
}

bool usesLl128(std::string_view strategy) {
    return strategy.starts_with("NCCL_") && contains(strategy, "_LL128");
}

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

std::string_view canonicalCollective(std::string_view name) {
    static const std::vector<Synonyms> collectives{
        {"all_reduce", "allreduce", "all_reduce_coalesced", "inference_all_reduce"},
        {"all_gather", "allgather", "all_gather_into_tensor", "all_gather_base", "all_gather_object", "allgather_fn"},
        {"reduce_scatter", "reducescatter", "reduce_scatter_tensor", "reduce_scatter_base", "reduce_scatter_fn"},
        {"all_to_all", "alltoall", "all_to_all_single"},
        {"broadcast", "broadcast_object_list"},
        {"reduce"},
        {"send_recv", "sendrecv", "send", "recv", "isend", "irecv"},
        {"barrier", "monitored_barrier"},
    };
    return canonicalName(name, collectives);
}

double busFactor(std::string_view collective, double ranks) {
    if (collective == "all_reduce") {
        return 2 * (ranks - 1) / ranks;
    }
    if (isOneOf(collective, Spellings{"all_gather", "reduce_scatter", "all_to_all", "gather", "scatter"})) {
        return (ranks - 1) / ranks;
    }
    return isOneOf(collective, Spellings{"broadcast", "reduce", "send_recv"}) ? 1 : unknown;
}

std::string_view canonicalDtype(std::string_view name) {
    static const std::vector<Synonyms> dtypes{
        {"bfloat16", "bf16"}, {"float16", "half", "fp16"}, {"float32", "float", "fp32"}, {"float64", "double", "fp64"}};
    constexpr std::string_view torch = "torch.";
    return canonicalName(name.starts_with(torch) ? name.substr(torch.size()) : name, dtypes);
}

double dtypeBytes(std::string_view dtype) {
    if (dtype == "bfloat16" || dtype == "float16") {
        return 2;
    }
    if (dtype == "float32" || dtype == "int32") {
        return 4;
    }
    if (dtype == "float64" || dtype == "int64") {
        return 8;
    }
    return dtype == "int8" || dtype == "uint8" ? 1 : unknown;
}

} // namespace ringside

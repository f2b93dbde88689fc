#pragma once

#include <array>
#include <string_view>

namespace ringside {

/// What can follow an all-reduce in the same kernel, by TensorRT-LLM's names. In the order of `Fusion`.
inline constexpr std::array<std::string_view, 4> fusionNames{"NONE", "RESIDUAL_RMS_NORM", "RESIDUAL_RMS_NORM_QUANT_FP8",
                                                             "RESIDUAL_RMS_NORM_QUANT_NVFP4"};

} // namespace ringside

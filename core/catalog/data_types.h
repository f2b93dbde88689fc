#pragma once

#include <array>
#include <string_view>

namespace ringside {

/// Those that a sweep can measure, in the order of `Dtype`.
inline constexpr std::array<std::string_view, 3> measurableDtypes{"bfloat16", "float16", "float32"};

/// "torch.half" gives "float16". A name that we do not know is returned as it is.
std::string_view canonicalDtype(std::string_view name);
double dtypeBytes(std::string_view dtype);

} // namespace ringside

#pragma once

#include <array>
#include <string_view>

namespace ringside {

/// Those that a sweep can measure, in the order of `Collective`.
inline constexpr std::array<std::string_view, 4> measurableCollectives{"all_reduce", "all_gather", "reduce_scatter",
                                                                       "all_to_all"};

/// "all_gather_into_tensor" gives "all_gather". A name that we do not know is returned as it is.
std::string_view canonicalCollective(std::string_view name);
/// Bus bandwidth over algorithm bandwidth; unknown for a collective that we do not know.
double busFactor(std::string_view collective, double ranks);

} // namespace ringside

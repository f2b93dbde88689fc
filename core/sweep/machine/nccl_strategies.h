#pragma once

#include "core/sweep/run/point.h"

// What the names of the strategies that set NCCL up in a way of their own stand for.
namespace ringside {

inline constexpr std::string_view symmetricStrategy = "NCCL_SYMMETRIC";
/// NCCL through host memory, though it could use peer access.
inline constexpr std::string_view hostMemoryStrategy = "NCCL_SHM";

/// Empty for a strategy that sets none.
Variables variablesSetBy(std::string_view strategy);

/// NCCL may run another kernel than the one asked for, without a word. This says what it ran instead, given the route
/// that a survey found; empty if it ran the strategy.
std::string substitutionOf(std::string_view strategy, const Route& route);

} // namespace ringside

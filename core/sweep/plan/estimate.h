#pragma once

#include "core/sweep/plan/plan.h"

// The plan must be resolved for these.
namespace ringside {

/// What one point is expected to take, checks included. It is a guess from the size alone, made before anything is
/// measured.
double expectedSeconds(const Plan& plan, std::uint64_t ranks, const Shape& shape);
/// Of all points, without starting the ranks.
double expectedSeconds(const Plan& plan);
/// For the largest shape, on the device.
std::uint64_t bytesPerRank(const Plan& plan);

/// "Needs 2 MiB for tensors on each rank, and roughly 40 s.", and a warning if that memory is not free.
std::string describeNeeds(const Plan& plan, const Machine& machine);
/// "40 s", "12 min", "2.5 h".
std::string formatWait(double seconds);

} // namespace ringside

#pragma once

#include "core/sweep/machine/machine.h"

// How the GPUs of so many ranks are linked. Only pairs within a host count.
namespace ringside {

/// Why not every pair can use peer access; empty if all can.
std::string peerObstacle(const Machine& machine, std::size_t ranks);
/// "all", "some" or "none": the pairs for which the driver claims peer access. Empty if there is no pair.
std::string claimedPeerAccess(const Machine& machine, std::size_t ranks);
/// Whether any pair has peer access that is not turned off.
bool usesPeerAccess(const Machine& machine, std::size_t ranks);

/// "NVLink", "PCIe" or "NVLink + PCIe"; empty if there is no pair, or the driver does not tell.
std::string interconnectOf(const Machine& machine, std::size_t ranks);
/// Why the strategy's results may be corrupt now and then, with these variables of a plan; empty if nothing suggests
/// so.
std::string corruptionWarning(const Machine& machine, std::size_t ranks, std::string_view strategy,
                              const Variables& variables = {});

} // namespace ringside

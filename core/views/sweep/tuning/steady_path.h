#pragma once

#include "core/base/strings.h"

#include <map>

namespace ringside {

/// The strategies that tie at one size, each with its regret there.
using Tie = std::map<std::string, double>;

/// One from each tie, with the fewest switches, and then the least regret. An empty tie gets an empty name, and is no
/// reason to switch.
Names steadiestPath(const std::vector<Tie>& ties);

} // namespace ringside

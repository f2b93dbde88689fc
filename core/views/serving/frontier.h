#pragma once

#include "core/table/table.h"

namespace ringside {

/// For each row, whether none that agrees with it in `rivals` beats it; unknown where it lacks a metric. A point is
/// beaten by one that is at least as good on both axes and better on one, so equal points both stay.
Column frontierWithin(const Table& table, const std::string& xColumn, const std::string& yColumn, const Names& rivals);

} // namespace ringside

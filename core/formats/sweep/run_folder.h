#pragma once

#include "core/io/input.h"

namespace ringside {

/// If the input is one of a run folder's CSVs, adds the warnings that the CSV's columns have no room for.
void addCaveatsOfRun(const Input& csv, Dataset& sweep);

} // namespace ringside

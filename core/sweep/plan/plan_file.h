#pragma once

#include "core/sweep/plan/plan.h"

#include <nlohmann/json_fwd.hpp>

namespace ringside {

/// What is stored names its keys one by one, so that renaming a C++ member cannot change a file.
using StoredJson = nlohmann::ordered_json;

StoredJson storedPlan(const Plan& plan);

/// Replaces the file whole or not at all.
void savePlan(const Plan& plan, const std::string& path);
/// From a saved plan, or from the run folder or the run.json of a run. Throws an Error that names file and cause.
Plan loadPlan(const std::string& path);

/// A small JSON object whose `format` is one of these. Throws an Error with the cause if it is not, or is newer than
/// version 1.
StoredJson loadDocument(const std::string& path, Spellings formats, std::string_view noun);
/// Text that is not UTF-8 is replaced.
std::string textOf(const StoredJson& json, int indent = -1);

} // namespace ringside

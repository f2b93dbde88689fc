#pragma once

#include "core/sweep/plan/plan_file.h"

namespace ringside {

StoredJson storedRules(const TuningRules& rules);
/// Throws an Error that names the rule.
TuningRules rulesFrom(const StoredJson& stored);

} // namespace ringside

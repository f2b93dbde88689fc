#pragma once

#include "core/sweep/plan/plan_file.h"

// The parts of a machine that both run.json and the ready-check's JSON hold. What is unknown is null.
namespace ringside {

StoredJson orNull(const std::string& text);

/// Where the GPU is plugged in, and how it reaches the others of its host.
StoredJson storedSlot(const GpuState& gpu, const PcieLink& underLoad);
/// Null if there was none.
StoredJson storedTrial(const TrialResult& trial);

} // namespace ringside

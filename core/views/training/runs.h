#pragma once

#include "core/views/subject.h"

namespace ringside {

/// `spec.y`, or else the best measure of speed that the runs have.
std::string trainingMetric(const Subject& subject, const ViewSpec& spec);

/// Runs compete within one model, scale and global batch.
Names trainingSliceColumns(const Subject& subject, const ViewSpec& spec);

} // namespace ringside

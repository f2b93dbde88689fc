#pragma once

#include "core/io/text/csv_header.h"

namespace ringside {

/// The training runs under a header that is already found. Nothing if it has no column of results.
std::optional<Dataset> readTrainingRuns(const Input& input, CsvHeader header, double msPerStepUnit = 1);

} // namespace ringside

#pragma once

#include "core/read/input.h"

namespace ringside {

/// Offers the file to each reader in turn. Nothing if none recognises it.
std::optional<Dataset> readAnyFormat(const Input& input);

/// Why a file that no reader recognised cannot be opened.
std::string explainUnrecognised(const Input& input);

// A file each, in the folder of its kind.
std::optional<Dataset> readRunFolder(const Input& input);
std::optional<Dataset> readTrtllmCsv(const Input& input);
std::optional<Dataset> readAicbCsv(const Input& input);
std::optional<Dataset> readDeepSpeedLog(const Input& input);
std::optional<Dataset> readAiperfSummary(const Input& input);
std::optional<Dataset> readParallelismTable(const Input& input);

} // namespace ringside

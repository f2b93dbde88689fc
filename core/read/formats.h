#pragma once

#include "core/read/input.h"

namespace ringside {

/// Offers the file to each reader in turn. Nothing if none recognises it.
std::optional<Dataset> readAnyFormat(const Input& input);

/// Why a file that no reader recognised cannot be opened.
std::string explainUnrecognised(const Input& input);

// A file each, in the folder of its kind. These are Readers.
std::optional<Dataset> readRunFolder(const Input& input);
std::optional<Dataset> readTrtllmCsv(const Input& input);
std::optional<Dataset> readAiconfiguratorCsv(const Input& input);
std::optional<Dataset> readNcclTestsJson(const Input& input);
std::optional<Dataset> readRcclTestsRecords(const Input& input);
std::optional<Dataset> readVllmCommunicatorJson(const Input& input);
std::optional<Dataset> readAicbCsv(const Input& input);
std::optional<Dataset> readAiperfSummary(const Input& input);
std::optional<Dataset> readParallelismTable(const Input& input);

// Printed output can stand anywhere in a job's log, so these are chosen by a phrase that only their program prints.
Dataset readDeepSpeedLog(const Input& input);
Dataset readNcclTestsText(const Input& input);
Dataset readOsuText(const Input& input);
Dataset readSglangDeterminism(const Input& input);
Dataset readTrtllmProgress(const Input& input);
Dataset readVllmCommunicatorText(const Input& input);

} // namespace ringside

#pragma once

#include "core/read/input.h"

namespace ringside {

/// Offers the file to each reader in turn, and completes the dataset. Nothing if none recognises it.
std::optional<Dataset> readAnyFormat(const Input& input);

/// What `--set format=` takes.
Names formatNames();

// A file each, in the folder of its kind. These are Readers.
std::optional<Dataset> readMappedTable(const Input& input);
std::optional<Dataset> readRunFolder(const Input& input);
std::optional<Dataset> readTrtllmCsv(const Input& input);
std::optional<Dataset> readAiconfiguratorCsv(const Input& input);
std::optional<Dataset> readNcclTestsJson(const Input& input);
std::optional<Dataset> readRcclTestsRecords(const Input& input);
std::optional<Dataset> readVllmCommunicatorJson(const Input& input);
std::optional<Dataset> readAicbCsv(const Input& input);
std::optional<Dataset> readDeepSpeedJson(const Input& input);
std::optional<Dataset> readProfilerTrace(const Input& input);
std::optional<Dataset> readNcclInspector(const Input& input);
std::optional<Dataset> readAiperfSummary(const Input& input);
std::optional<Dataset> readAiperfCsv(const Input& input);
std::optional<Dataset> readAiperfRecords(const Input& input);
std::optional<Dataset> readSglangServing(const Input& input);
std::optional<Dataset> readVllmServing(const Input& input);
std::optional<Dataset> readInferenceMax(const Input& input);
std::optional<Dataset> readParallelismTable(const Input& input);
std::optional<Dataset> readPlainTable(const Input& input);

// Printed output can stand anywhere in a job's log, so these are chosen by a phrase that only their program prints.
Dataset readAicbConsole(const Input& input);
Dataset readDeepSpeedLog(const Input& input);
Dataset readDeepSpeedSummary(const Input& input);
Dataset readNcclTestsText(const Input& input);
Dataset readOsuText(const Input& input);
Dataset readSglangDeterminism(const Input& input);
Dataset readTrtllmProgress(const Input& input);
Dataset readVllmCommunicatorText(const Input& input);

} // namespace ringside

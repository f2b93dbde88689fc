#pragma once

#include "core/io/input.h"

namespace ringside {

/// Offers the file to each reader in turn, and completes the dataset. Nothing if none recognises it.
std::optional<Dataset> readAnyFormat(const Input& input);

/// Whether it is the output of a program that we know, whose tables must not be taken apart.
bool hasLayoutOfItsOwn(const Input& input);
/// Whether it has the header that `nvidia-smi topo -m` prints.
bool hasGpuTopology(const Input& input);

/// What `--set format=` takes.
Names formatNames();

#define FORMAT(name, reader) std::optional<Dataset> reader(const Input& input);
#define LOG_FORMAT(name, phrase, reader) Dataset reader(const Input& input);
#define BINARY_FORMAT(reader) FORMAT("", reader)
#define ALL_LOG_FORMATS
#include "core/formats/formats.inc"

} // namespace ringside

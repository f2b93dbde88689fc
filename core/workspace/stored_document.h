#pragma once

#include "core/chart/edits.h"

#include <nlohmann/json.hpp>

#include <functional>

namespace ringside {

using Document = nlohmann::ordered_json;

/// A list for each key of `Edits::set`.
Document storedEdits(const Edits& edits);
Edits editsFrom(const Document& stored);

/// Replaces the file whole or not at all.
void saveDocument(const Document& document, const std::string& path);
/// Reads a file whose format is "ringside-" and the `noun`, and hands it to `take`. Throws an Error that gives the
/// cause, whether the file is damaged, is something else, or is of a version after `newestVersion`.
void loadDocument(const std::string& path, const std::string& noun, int newestVersion,
                  const std::function<void(const Document&)>& take);

} // namespace ringside

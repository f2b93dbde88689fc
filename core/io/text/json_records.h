#pragma once

#include "core/io/input.h"
#include "core/io/text/json.h"

namespace ringside {

/// Gets the text of one object. An Error that it throws costs that record alone.
using RecordVisitor = std::function<void(std::string_view text, std::size_t line)>;

/// Streams a file of any size that is a JSON object, a run of them as in JSON lines, or a list of them. Records that
/// are torn or refused go into `problems`, and the rest are still read.
void forEachJsonRecord(const Input& input, Problems& problems, const RecordVisitor& visit);

/// The same for the list under `key` of a JSON object, or a file that is such a list alone. Returns the object's other
/// lists and objects, as far as they can be read.
Json forEachJsonElement(const Input& input, std::string_view key, Problems& problems, const RecordVisitor& visit);

} // namespace ringside

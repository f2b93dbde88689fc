#pragma once

#include <string>

namespace ringside {

struct RowOutcome {
    std::string_view status;
    std::string reason;
};

/// Of a row in a table that people keep, whose status is written in their own words, or not at all.
RowOutcome outcomeOf(std::string_view written, bool hasResult);
/// Whether it is a word such as "OOM", which people write in place of a result.
bool namesFailure(std::string_view cell);

} // namespace ringside

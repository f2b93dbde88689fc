#include "core/formats/outcome.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/catalog/statuses.h"
#include "core/catalog/synonyms.h"

namespace ringside {

RowOutcome outcomeOf(std::string_view written, bool hasResult) {
    const std::string word = keyOf(written);
    if (isOneOf(word, Spellings{"init", "pending", "running", "queued", "skipped"})) {
        return {status::skipped, std::string(written)};
    }
    if (isOneOf(word, Spellings{"oom", "outofmemory"})) {
        return {status::failed, "out of memory"};
    }
    if (!meansUnknown(written) &&
        !isOneOf(word, Spellings{"ok", "success", "succeeded", "successful", "completed", "complete", "done",
                                 "finished", "pass", "passed", "true", "yes"})) {
        return {status::failed, std::string(written)};
    }
    return hasResult ? RowOutcome{status::ok, ""} : RowOutcome{status::failed, "no result recorded"};
}

bool namesFailure(std::string_view cell) {
    return !cell.empty() && !isDigit(cell.front()) &&
           isOneOf(keyOf(cell),
                   Spellings{"oom", "outofmemory", "fail", "failed", "error", "timeout", "crash", "crashed"});
}

} // namespace ringside

#pragma once

#include "core/table/table.h"
#include "core/views/view.h"

namespace ringside {

/// Why some of a run's requests were slow, or failed.
struct Diagnosis {
    /// Names the likely causes, each with its evidence, or says that none stands out.
    std::string finding;
    bool isWorthTelling = false;
    News news = News::Ordinary;
};

/// Of some rows of one run's requests, which rise by their starts. docs/serving.md has the rules.
Diagnosis diagnose(const Table& requests, const RowSet& rows);

/// "3 of 50 requests failed, with HTTP 503". Empty if none did.
std::string describeFailures(const Table& requests, const RowSet& rows);

} // namespace ringside

#pragma once

#include "core/io/input.h"

namespace ringside {

/// What aiperf's line for each request says of the measured ones.
struct AiperfRequests {
    /// The known numbers in a column of the table.
    std::vector<double> samplesOf(std::string_view column) const { return table[column].knownNumbers(table.allRows()); }

    /// A row for each that finished: `start_ns latency_ms ttft_ms itl_ms tok_s_user isl osl`.
    Table table;
    double errors = 0;
    std::size_t warmUps = 0;
    /// From the first start to the last end.
    double seconds = unknown;
};

AiperfRequests readAiperfRequests(const Input& records, Problems& problems);

/// The `requests` table of a run, read from its records when they are first asked for. It is empty if the records do
/// not have `requests` of them, since a later run may have written over the file.
LazyTable requestsInRecords(File records, double requests, double meanLatencyMs);

} // namespace ringside

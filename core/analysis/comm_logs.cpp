#include "core/analysis/comm_logs.h"

#include "core/data/groups.h"
#include "core/data/statistics.h"

#include <fmt/core.h>

namespace ringside {

Rows trainingCalls(const Subject& subject, Names& notes) {
    Rows shown;
    for (const RowSpan calls : Groups(subject.table, subject.rows, {subject.logColumn()})) {
        const Rows training = Filter::equal("stage", "train").apply(subject.table, calls);
        const RowSpan kept = training.empty() ? calls : training;
        shown.insert(shown.end(), kept.begin(), kept.end());
    }
    if (shown.size() < subject.rows.size()) {
        notes.push_back(fmt::format("{} from set-up left out; see them with --where stage=init.",
                                    countOf(subject.rows.size() - shown.size(), "call")));
    }
    return shown;
}

std::size_t warmUpIterations(const Dataset& log) {
    if (log.iterations.rowCount() == 0) {
        return 0;
    }
    const Column& times = log.iterations["time_us"];
    const double medianUs = Distribution(times.knownNumbers(log.iterations.allRows())).median();
    std::size_t count = 0;
    while (count < times.size() && times.number(count) > 2 * medianUs) {
        ++count;
    }
    return count;
}

void nameLogsAsSource(Table& results) {
    if (results.has("job_path")) {
        results.set("source", results["job_path"]);
        results = results.select(unionOf({"source"}, without(results.names(), {"job_path"})));
    }
}

} // namespace ringside

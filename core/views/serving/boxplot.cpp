#include "core/views/charts/boxplot.h"

#include "core/base/error.h"
#include "core/table/statistics/distribution.h"
#include "core/views/common/boxes.h"
#include "core/views/common/metrics.h"
#include "core/views/requests/run_details.h"
#include "core/views/serving/points.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

const Names latencies{"ttft_ms", "itl_ms", "latency_ms", "first_output_ms"};

Names boxplotSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"workload"};
}

/// Of all the repeats together; none unless each of them has its own.
std::vector<double> requestsUs(const Subject& subject, RowSpan repeats, const std::string& metric) {
    std::vector<double> times;
    for (const Row run : repeats) {
        const Table requests = detailsOfRun(subject, run, tables::requests);
        const std::vector<double> own =
            requests.rowCount() == 0 ? std::vector<double>()
                                     : requests[metric].knownNumbers(finishedAmong(requests, requests.everyRow()));
        if (own.empty()) {
            return {};
        }
        std::ranges::transform(own, std::back_inserter(times), [](double ms) { return 1000 * ms; });
    }
    return times;
}

ReportedBox reportedBy(const Table& runs, RowSpan repeats, const std::string& metric) {
    const auto of = [&](const std::string& column) {
        return Distribution(runs.has(column) ? runs[column].knownNumbers(repeats) : std::vector<double>());
    };
    const Distribution counts = of("requests");
    return {.count = counts.count() == repeats.size() ? counts.sum() : unknown,
            .mean = 1000 * of(metric).median(),
            .min = 1000 * of(metric + "_min").min(),
            .q1 = 1000 * of(metric + "_p25").median(),
            .median = 1000 * of(metric + "_p50").median(),
            .q3 = 1000 * of(metric + "_p75").median(),
            .max = 1000 * of(metric + "_max").max()};
}

ViewResult analyseBoxplot(const Subject& subject, const ViewSpec& spec) {
    if (!spec.x.empty() || spec.stat != "avg" || (!spec.y.empty() && !isOneOf(spec.y, latencies))) {
        throw Error("a boxplot of serving runs takes only a y, which is one of {}", join(latencies, ", "));
    }
    const std::string usual = subject.table["ttft_ms"].hasNumber(subject.rows) ? "ttft_ms" : "latency_ms";
    ViewResult result{.x = varyingLoad(subject.table, subject.rows), .y = spec.y.empty() ? usual : spec.y};
    poolRuns(subject, spec, result);
    std::erase_if(result.notes, [](const Message& note) { return note.text.starts_with("Tokens/s/user"); });
    const Table naming = result.table.select({"series", "label", "workload", "concurrency", "request_rate", "source"});
    Boxes boxes;
    Row point = 0;
    for (const RowSpan repeats : repeatsOfRuns(subject, spec)) {
        if (std::vector<double> times = requestsUs(subject, repeats, result.y); !times.empty()) {
            boxes.add(point, SampledBox(Distribution(std::move(times))));
        } else if (const ReportedBox box = reportedBy(subject.table, repeats, result.y); isKnown(box.mean)) {
            boxes.add(point, box);
        }
        ++point;
    }
    boxes.finish(naming, result);
    if (const std::size_t unplaced = naming.rowCount() - result.table.rowCount(); unplaced > 0) {
        result.notes.emplace_back(fmt::format("{} with no {} left out.", countOf(unplaced, "configuration"), result.y));
    }

    const std::string name = metricOf(result.y).title;
    result.yTitle = name.substr(0, name.find(','));
    result.xTitle = result.x == "concurrency" ? "Concurrency" : "Request rate";
    result.title = result.yTitle + " of each request";
    result.panel = "label";
    result.finding = findingOfBoxes(subject, result.table, {"label", result.x}, "request");
    return result;
}

} // namespace

View servingBoxplotView() {
    return {.name = "boxplot",
            .shortTitle = "Requests",
            .kind = Kind::Serving,

            .options = {metricOption("y", "Metric", latencies), mergeOption(), scaleOption("Axis", true)},
            .sliceColumns = boxplotSliceColumns,
            .analyse = analyseBoxplot,
            .draw = boxplotChart};
}

} // namespace ringside

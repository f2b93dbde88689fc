#include "core/analysis/sweep_points.h"
#include "core/analysis/views.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = poolRepeats(subject, spec);
    const Table& table = result.table;
    result.title = spec.by.empty() ? "Latency by strategy" : "Latency by " + join(spec.by, " and ");

    const Rows timed = Filter::parse("time_us>0").apply(table, table.allRows());
    if (timed.empty()) {
        result.finding = "No point was measured.";
        return result;
    }
    const auto [fastest, slowest] =
        std::ranges::minmax(timed, {}, [&times = table["time_us"]](Row row) { return times.number(row); });
    const auto describe = [&](Row row) {
        return fmt::format("{} ({})", formatDuration(table["time_us"].number(row)),
                           describeRow(subject, table, row, {result.series, "bytes"}));
    };
    result.finding = timed.size() == 1
                         ? fmt::format("The one point takes {}.", describe(fastest))
                         : fmt::format("Latency runs from {} to {}.", describe(fastest), describe(slowest));
    return result;
}

} // namespace

View heatmapView() {
    return sweepView("heatmap", "Heatmap", analyse);
}

} // namespace ringside

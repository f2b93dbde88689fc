#include "core/views/common/comparison.h"
#include "core/views/sweep/points.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

/// Across shapes, only the size is left to draw by.
ViewSpec gridOf(const ViewSpec& spec) {
    const bool bySize = isOneOf("tokens", spec.by) || isOneOf("hidden", spec.by);
    return {.x = bySize ? "bytes" : spec.x, .y = bySize ? "ranks" : spec.y};
}

Names sliceColumns(const Subject& subject, const ViewSpec& spec) {
    return without(sweepSliceColumns(subject, gridOf(spec)), unionOf(spec.by, {"device"}));
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    Comparison comparison(subject, spec, withSides(subject), subject.rows,
                          {split("collective ranks dtype fusion variant placement strategy", ' '),
                           {"tokens", "hidden", "bytes"},
                           {"device", "file"}});
    const auto read = [&](const Pair& pair) {
        // Samples from within one launch and the medians of several are not of one kind.
        const bool repeated = std::max(pair.baseline.size(), pair.candidate.size()) > 1;
        const auto side = [&](RowSpan rows) {
            Reading reading = comparison.readRows(rows, "time_us");
            if (!repeated && isKnown(reading.value)) {
                reading.samples = timesBehind(subject, rows);
            }
            reading.fromLaunches = subject.table.has("launch") && subject.table["launch"].distinct(rows).size() > 1;
            return reading;
        };
        return std::pair(side(pair.baseline), side(pair.candidate));
    };
    ViewResult result{.title = "Change in latency from the baseline", .series = "label"};
    std::tie(result.x, result.y) = sweepAxes(subject, gridOf(spec));
    result.identity = {result.x, result.y};
    comparison.tabulate(read, metricOf("time_us"), {"strategy"}, result);
    const Names slice = sliceColumns(subject, spec);
    Names naming;
    std::ranges::copy_if(slice, std::back_inserter(naming), [&result](const std::string& column) {
        return result.table[column].distinct(result.table.allRows()).size() > 1;
    });
    comparison.conclude(unionOf(naming, result.identity), "change_pct", result);
    return result;
}

} // namespace

View sweepComparisonView() {
    View view = comparisonView(Kind::Sweep, "Change map", sliceColumns, analyse);
    view.opensOn = {Filter::equal("collective", "all_reduce")};
    return view;
}

} // namespace ringside

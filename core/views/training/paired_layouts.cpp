#include "core/table/groups.h"
#include "core/views/charts/paired_rows.h"
#include "core/views/common/comparison.h"
#include "core/views/common/pooling.h"
#include "core/views/training/runs.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

const Names layout{"dp", "tp", "pp", "cp", "mbs", "gradacc", "zero_stage", "seq_len"};

Names pairedLayoutsSliceColumns(const Subject& subject, const ViewSpec& spec) {
    return without(trainingSliceColumns(subject, spec), spec.by);
}

/// The files' own settings that set apart runs of one layout, and whose values both sides use.
Names optionColumns(const Subject& subject, const Table& sided, const Names& identity) {
    Names shared = ownTrainingColumns(sided);
    shared = without(shared, disjointColumns(sided, subject.rows, shared));
    // A column that only tells how a run failed must not part it from the same run that worked.
    const RowSet ok = subject.okRows();
    const Names circumstances = without(shared, without(shared, circumstanceColumns(sided, ok)));
    return unionOf(circumstances,
                   separatingSettings(sided, ok, unionOf(unionOf({"side"}, identity), circumstances), shared));
}

ViewResult analysePairedLayouts(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Training layouts beside the baseline", .y = trainingMetric(subject, spec)};
    const Table sided = withSides(subject);
    const Names settings = trainingSliceColumns(subject, spec);
    const Names point = unionOf(layout, optionColumns(subject, sided, unionOf(settings, layout)));
    Comparison comparison(subject, spec, sided, subject.rows, {settings, point, {}});
    const auto read = [&](const Pair& pair) {
        if (std::max(pair.baseline.size(), pair.candidate.size()) > 1) {
            addOnce(result.notes, "Repeated runs are pooled by their median.");
        }
        return std::pair(comparison.readRows(pair.baseline, result.y), comparison.readRows(pair.candidate, result.y));
    };
    comparison.tabulate(read, metricOf(result.y), {}, result);
    std::ranges::copy_if(point, std::back_inserter(result.axes), [&result](const std::string& column) {
        const std::size_t values = result.table[column].distinct(result.table.allRows()).size();
        return values > (isOneOf(column, Spellings{"dp", "tp", "pp"}) ? 0U : 1U);
    });
    result.identity = result.axes;
    comparison.conclude(result.axes, "change_pct", result);
    // The figure is itself the list.
    result.inset = {};
    return result;
}

} // namespace

View trainingComparisonView() {
    View view = comparisonView(Kind::Training, "Paired layouts", pairedLayoutsSliceColumns, analysePairedLayouts,
                               pairedRowsChart);
    view.options = {axisOption("y"), byOption(), mergeOption()};
    return view;
}

} // namespace ringside

#include "core/base/units.h"
#include "core/table/statistics/distribution.h"
#include "core/views/common/metrics.h"
#include "core/views/sweep/grid.h"
#include "core/views/sweep/points.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

ViewResult analyseHeatmap(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = poolRepeats(subject, spec);
    const Table& table = result.table;
    const std::string measure = sweepMeasure(spec.option("value"));
    const Field metric = metricOf(measure);
    result.title = metric.title + " by " + (spec.by.empty() ? "strategy" : join(spec.by, " and "));

    result.key = rangesBySeries(result, measure);

    const Rows known = Filter::parse(measure + "!=").apply(table, table.allRows());
    if (known.empty()) {
        result.finding = table["time_us"].knownNumbers(table.allRows()).empty()
                             ? withoutTimes(table)
                             : "The bandwidth is unknown, since the size, the collective or the rank count is.";
        return result;
    }
    const Column& values = table[measure];
    const auto [least, most] = std::ranges::minmax(known, {}, [&values](Row row) { return values.number(row); });
    const auto describe = [&](Row row) {
        return fmt::format("{} ({})",
                           measure == "time_us" ? formatDuration(values.number(row))
                                                : formatRounded(values.number(row)) + " GB/s",
                           describeRow(subject, table, row, {result.series, "bytes"}));
    };
    result.finding =
        known.size() == 1
            ? fmt::format("The one point {} {}.", measure == "time_us" ? "takes" : "reaches", describe(least))
            : fmt::format("{} runs from {} to {}.", metric.title, describe(least), describe(most));
    return result;
}

Chart drawHeatmap(const ViewResult& result, const ViewSpec& spec) {
    const std::string measure = sweepMeasure(spec.option("value"));
    const Field metric = metricOf(measure);
    const Distribution values(
        result.table[measure].knownNumbers(Filter::parse(measure + ">0").apply(result.table, result.table.allRows())));
    const bool log = spec.isLog(true);
    const double least = knownOr(values.min(), 1);
    ColourBar bar{{printable(metric.title + " (" + metric.unit + (log ? ", log scale)" : ")")),
                   log ? Axis::Scale::Log : Axis::Scale::Linear,
                   {least, std::fmax(values.max(), least * 1.01)}},
                  Paint::Source::CoolRamp};
    // The title keeps its unit, which is that of the numbers in the cells.
    bar.axis.format = metric.holdsMicroseconds() && values.max() >= 10'000 ? formatDurationPrecisely : nullptr;

    Chart chart = SweepGrid(result).panelsBySeries(measure, [&bar](Box& cell, double value) {
        cell.fill = bar.colourOf(value);
        cell.labels = cellNumber(value);
    });
    if (values.max() > values.min()) {
        chart.colourBar = bar;
    }
    return chart;
}

} // namespace

View heatmapView() {
    View view = sweepView("heatmap", "Heatmap", analyseHeatmap, drawHeatmap);
    view.options = {gridAxisOption("x"), gridAxisOption("y"), byOption(),
                    mergeOption(),       measureOption(),     scaleOption("Colour", true)};
    view.isLive = true;
    return view;
}

} // namespace ringside

#include "core/base/units.h"
#include "core/views/common/metrics.h"
#include "core/views/sweep/points.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = poolRepeats(subject, spec);
    const Table& table = result.table;
    const std::string measure = sweepMeasure(spec.option("value"));
    const Field metric = metricOf(measure);
    result.title = metric.title + " by " + (spec.by.empty() ? "strategy" : join(spec.by, " and "));
    result.choices.insert(result.choices.end(), {measureChoice(spec), scaleChoice("Colour", spec, true)});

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

} // namespace

View heatmapView() {
    return sweepView("heatmap", "Heatmap", analyse);
}

} // namespace ringside

#include "core/table/statistics/distribution.h"
#include "core/views/common/metrics.h"
#include "core/views/sweep/points.h"
#include "ui/plot/scenes/sweep_grid.h"

namespace ringside {

Scene heatmapScene(const ViewResult& result, const ViewSpec& spec) {
    const std::string measure = sweepMeasure(spec.option("value"));
    const Field metric = metricOf(measure);
    const Distribution values(
        result.table[measure].knownNumbers(Filter::parse(measure + ">0").apply(result.table, result.table.allRows())));
    const bool log = spec.logScale.value_or(true);
    const double least = knownOr(values.min(), 1);
    const ColourBar bar{{plainText(metric.title + " (" + metric.unit + (log ? ", log scale)" : ")")),
                         log ? Axis::Scale::Log : Axis::Scale::Linear,
                         {least, std::fmax(values.max(), least * 1.01)}},
                        coolRamp};

    Scene scene = SweepGrid(result).panelsBySeries(measure, [&bar](Box& cell, double value) {
        cell.fill = bar.colourOf(value);
        cell.labels = cellNumber(value);
    });
    if (values.max() > values.min()) {
        scene.colourBar = bar;
    }
    return scene;
}

} // namespace ringside

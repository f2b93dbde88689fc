#include "core/data/statistics.h"
#include "ui/figures/scenes/sweep_grid.h"

namespace ringside {

Scene heatmapScene(const ViewResult& result, const ViewSpec& spec) {
    const Distribution times(result.table["time_us"].knownNumbers(result.table.allRows()));
    const bool log = spec.logScale.value_or(true);
    const double fastest = knownOr(times.min(), 1);
    const ColourBar bar{{log ? "Latency (µs, log scale)" : "Latency (µs)",
                         log ? Axis::Scale::Log : Axis::Scale::Linear,
                         {fastest, std::fmax(times.max(), fastest * 1.01)}},
                        coolRamp};

    Scene scene = SweepGrid(result).panelsBySeries("time_us", [&bar](Box& cell, double timeUs) {
        cell.fill = bar.colourOf(timeUs);
        cell.labels = cellNumber(timeUs);
    });
    if (times.max() > times.min()) {
        scene.colourBar = bar;
    }
    return scene;
}

} // namespace ringside

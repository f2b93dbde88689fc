#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/sweep_grid.h"

#include <fmt/core.h>

namespace ringside {

Scene regretScene(const ViewResult& result, const ViewSpec& spec) {
    const Distribution regrets(result.table["regret_pct"].knownNumbers(result.table.allRows()));
    // On a linear scale, one strategy that is far behind would hide the 10 % that decides between the others.
    const bool log = spec.logScale.value_or(true);
    const ColourBar bar{{log ? "Behind the fastest (%, log scale)" : "Behind the fastest (%)",
                         log ? Axis::Scale::Log : Axis::Scale::Linear,
                         {log ? 1.0 : 0.0, std::fmax(regrets.max(), 50)}},
                        warmRamp};
    const QColor fastestFill = blend(colours().paper, colours().blue, 0.16);
    const QColor aheadFill = blend(colours().paper, colours().blue, 0.42);

    Scene scene = SweepGrid(result).panelsBySeries("regret_pct", [&](Box& cell, double percent) {
        cell.fill = percent < 0 ? aheadFill : bar.colourOf(percent);
        cell.fill = percent == 0 ? fastestFill : cell.fill;
        cell.labels = cellNumber(std::abs(percent) < 9.95 ? std::round(percent * 10) / 10 : std::round(percent));
    });
    scene.colourBar = bar;
    if (regrets.min() < 0) {
        scene.legend.insert(scene.legend.begin(), {"ahead of it", aheadFill});
    }
    scene.legend.insert(scene.legend.begin(), {"the fastest", fastestFill});
    const Table& summary = result.extra;
    for (Row series = 0; series < summary.rowCount(); ++series) {
        scene.panels[series].remark =
            plainText(fmt::format("mean {}, worst {}", formatPercent(summary["mean_pct"].number(series)),
                                  formatPercent(summary["worst_pct"].number(series))));
    }
    return scene;
}

} // namespace ringside

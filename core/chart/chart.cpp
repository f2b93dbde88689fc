#include "core/chart/chart.h"

#include <algorithm>

namespace ringside {

Chart sketchOf(Chart chart) {
    const std::size_t mostShown = chart.timeColumn.empty() ? 1 : 2;
    chart.panels.resize(std::min(chart.panels.size(), mostShown));
    for (Panel& panel : chart.panels) {
        panel.remark.clear();
        panel.width.reset();
        for (Dot& dot : panel.dots) {
            dot.label.clear();
        }
    }
    return {.panels = std::move(chart.panels),
            .parallelAxes = std::move(chart.parallelAxes),
            .timeColumn = std::move(chart.timeColumn),
            .series = std::move(chart.series),
            .style = std::move(chart.style)};
}

} // namespace ringside

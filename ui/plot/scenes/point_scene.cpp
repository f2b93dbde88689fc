#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/series_looks.h"
#include "ui/plot/ticks.h"

#include <algorithm>

namespace ringside {
namespace {

double timeOf(const Table& boxes, std::size_t box) {
    return knownOr(boxes["median_us"].number(box), boxes["mean_us"].number(box));
}

QStringList describe(const ViewResult& result, std::size_t box) {
    const Table& boxes = result.table;
    return HoverText(boxes[result.series].text(box))
        .add("Latency", timeOf(boxes, box), "µs")
        .add("Lower quartile", boxes["q1_us"].at(box), "µs")
        .add("Upper quartile", boxes["q3_us"].at(box), "µs")
        .add("Samples", boxes["count"].at(box))
        .lines();
}

} // namespace

Scene pointScene(const ViewResult& boxplot, Theme theme) {
    const ThemeScope scope(theme);
    const Table& boxes = boxplot.table;
    Rows rows = boxes.allRows();
    const SeriesLooks looks(boxplot, rows);
    std::ranges::stable_sort(rows, std::greater(), [&boxes](Row box) { return timeOf(boxes, box); });
    const double slowest =
        std::fmax(timeOf(boxes, rows.front()), Distribution(boxes["q3_us"].knownNumbers(rows)).max());
    Panel panel{.x = axisAround({}, {0, slowest}, false),
                .y = {{}, Axis::Scale::Cells, {-0.5, static_cast<double>(rows.size()) - 0.5}}};
    panel.x.format = formatDurationPrecisely;
    for (const Row box : rows) {
        const auto y = static_cast<double>(panel.y.cellNames.size());
        panel.y.cellNames << plainText(boxes[boxplot.series].text(box));
        if (const double q1 = boxes["q1_us"].number(box); isKnown(q1)) {
            panel.boxes.push_back({QRectF(QPointF(q1, y - 0.3), QPointF(boxes["q3_us"].number(box), y + 0.3)),
                                   blend(colours().paper, looks[box].colour, 0.4)});
        }
        panel.dots.push_back(
            {.at = {timeOf(boxes, box), y}, .colour = looks[box].colour, .glyph = looks[box].glyph, .id = box});
    }
    return {
        .theme = theme, .panels = {panel}, .describe = [boxplot](std::size_t box) { return describe(boxplot, box); }};
}

} // namespace ringside

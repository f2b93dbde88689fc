#include "core/data/groups.h"
#include "core/data/statistics.h"
#include "ui/figures/scenes/scenes.h"
#include "ui/figures/ticks.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr double halfWidth = 0.24;

/// Boxes are numbered by their row, and outliers after them.
QStringList describe(const ViewResult& result, std::size_t id) {
    const Table& boxes = result.table;
    const bool isOutlier = id >= boxes.rowCount();
    const std::size_t box =
        isOutlier ? static_cast<std::size_t>(result.extra["box"].number(id - boxes.rowCount())) : id;
    HoverText text(std::string(boxes[result.panel].text(box)) + " · " + formatBytes(boxes["bytes"].number(box)));
    if (isOutlier) {
        return text.add("Outlier", result.extra["time_us"].at(id - boxes.rowCount()), "µs").lines();
    }
    text.add("Bytes", boxes["bytes"].at(box)).add("Calls", boxes["count"].at(box)).add("Ranks", boxes["ranks"].at(box));
    for (const auto& [name, column] : {std::pair{"Slowest", "max_us"},
                                       {"Upper quartile", "q3_us"},
                                       {"Median", "median_us"},
                                       {"Lower quartile", "q1_us"},
                                       {"Fastest", "min_us"},
                                       {"Mean", "mean_us"}}) {
        text.add(name, boxes[column].at(box), "µs");
    }
    return text.add("Outliers", boxes["outliers"].at(box)).lines();
}

/// A summary has means and nothing else.
bool hasOnlyMeans(const Table& boxes) {
    return !isKnown(boxes["median_us"].number(0));
}

Axis latencyAxis(const Table& boxes, RowSpan rows, bool log) {
    const double fastest = Distribution(boxes[hasOnlyMeans(boxes) ? "mean_us" : "min_us"].knownNumbers(rows)).min();
    const double slowest = Distribution(boxes[hasOnlyMeans(boxes) ? "mean_us" : "max_us"].knownNumbers(rows)).max();
    // A log that rounds to 0.01 ms can say 0, which a log axis must draw somewhere.
    const double floor = fastest > 0 ? fastest : std::min(1.0, slowest / 10);
    Axis axis = axisAround(log ? "Latency (log scale)" : "Latency", {floor, slowest}, log && slowest > 0);
    axis.format = formatDurationPrecisely;
    return axis;
}

void addBox(Panel& panel, const Table& boxes, Row box) {
    const auto x = static_cast<double>(panel.x.cellNames.size());
    const auto at = [&](double offset, const char* column) {
        return QPointF(x + offset, std::max(boxes[column].number(box), panel.y.range.low));
    };
    panel.x.cellNames << plainText(formatBytes(boxes["bytes"].number(box))) +
                             "\nn = " + plainText(formatRounded(boxes["count"].number(box))) + "\n" +
                             plainText(
                                 formatDuration(boxes[hasOnlyMeans(boxes) ? "mean_us" : "median_us"].number(box)));
    panel.boxes.push_back(
        {.area = QRectF(QPointF(x - 0.5, panel.y.range.low), QPointF(x + 0.5, panel.y.range.high)), .id = box});
    if (hasOnlyMeans(boxes)) {
        panel.dots.push_back({.at = at(0, "mean_us"), .colour = colours::blue, .radius = 3.5, .id = box});
        return;
    }
    panel.boxes.push_back({QRectF(at(-halfWidth, "q1_us"), at(halfWidth, "q3_us")),
                           blend(colours::paper, colours::blue, 0.3), colours::blue});
    for (const auto& [quartile, whisker] : {std::pair{"q1_us", "whisker_low_us"}, {"q3_us", "whisker_high_us"}}) {
        panel.lines.push_back({{at(0, quartile), at(0, whisker)}, colours::blue});
        panel.lines.push_back({{at(-halfWidth / 2, whisker), at(halfWidth / 2, whisker)}, colours::blue});
    }
    panel.lines.push_back({{at(-halfWidth, "median_us"), at(halfWidth, "median_us")}, colours::ink, 1.6});
}

} // namespace

Scene boxplotScene(const ViewResult& result, const ViewSpec& spec) {
    const Table& boxes = result.table;
    const bool log = spec.logScale.value_or(true);
    Scene scene{.notes = {hasOnlyMeans(boxes) ? "The file is a summary, so each dot is a mean: DeepSpeed's leaves out "
                                                "the fastest and the slowest tenth."
                                              : "Boxes span the quartiles; whiskers reach the last call within 1.5 "
                                                "IQR; circles are the calls beyond."},
                .panelSize = {0, 250},
                .describe = [result](std::size_t id) { return describe(result, id); }};
    if (log &&
        Distribution(boxes[hasOnlyMeans(boxes) ? "mean_us" : "min_us"].knownNumbers(boxes.allRows())).min() <= 0) {
        scene.notes << "Times of 0 are drawn at the foot of the axis.";
    }

    std::vector<std::pair<std::size_t, double>> placeOfBox(boxes.rowCount());

    for (const RowSpan rows : Groups(boxes, {result.panel})) {
        Panel& panel = scene.panels.emplace_back();
        const auto count = static_cast<double>(rows.size());
        // Room at the sides keeps a lone box from filling its panel.
        const double room = 0.5 + std::max(0.0, (1.6 - count) / 2);
        panel.title = plainText(boxes[result.panel].text(rows.front()));
        panel.x = {QString("Message size, with the number of calls and their ") +
                       (hasOnlyMeans(boxes) ? "mean" : "median"),
                   Axis::Scale::Cells,
                   {-room, count - 1 + room}};
        panel.y = latencyAxis(boxes, rows, log);
        for (const Row box : rows) {
            placeOfBox[box] = {scene.panels.size() - 1, static_cast<double>(panel.x.cellNames.size())};
            addBox(panel, boxes, box);
        }
        panel.width = std::clamp(62 + 56 * count, 175.0, 1100.0);
    }

    for (Row outlier = 0; outlier < result.extra.rowCount(); ++outlier) {
        const auto [index, x] = placeOfBox[static_cast<std::size_t>(result.extra["box"].number(outlier))];
        Panel& panel = scene.panels[index];
        panel.dots.push_back({.at = {x, std::max(result.extra["time_us"].number(outlier), panel.y.range.low)},
                              .colour = colours::vermilion,
                              .radius = 1.8,
                              .hollow = true,
                              .id = boxes.rowCount() + outlier});
    }
    return scene;
}

} // namespace ringside

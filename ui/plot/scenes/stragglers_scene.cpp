#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/scenes.h"
#include "ui/plot/ticks.h"

#include <algorithm>

namespace ringside {
namespace {

QStringList describe(const Table& ranks, std::size_t row) {
    return HoverText("Rank " + ranks["rank"].at(row).toString())
        .add("Paired calls", ranks["calls"].at(row))
        .add("Came last in", ranks["waited_for"].at(row))
        .add("Waiting", formatDurationPrecisely(ranks["wait_us"].number(row)))
        .add("Transfer", formatDurationPrecisely(ranks["transfer_us"].number(row)))
        .lines();
}

} // namespace

Scene stragglersScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& ranks = result.table;
    const Rows all = ranks.allRows();
    const auto totalOf = [&ranks](Row row) { return ranks["transfer_us"].number(row) + ranks["wait_us"].number(row); };
    const double mostOften = Distribution(ranks["waited_for"].knownNumbers(all)).max();
    const QColor waiting = blend(colours().paper, colours().blue, 0.35);
    const double room = 0.5 + std::max(0.0, (4 - static_cast<double>(all.size())) / 2);
    Panel panel{.x = {"Rank, with the calls in which it came last",
                      Axis::Scale::Cells,
                      {-room, static_cast<double>(all.size()) - 1 + room}},
                .y = axisAround("Time in paired calls", {0, totalOf(std::ranges::max(all, {}, totalOf))}, false)};
    panel.y.format = formatDurationPrecisely;
    for (const Row row : all) {
        const double x = row;
        const double transferUs = ranks["transfer_us"].number(row);
        const bool late = ranks["waited_for"].number(row) == mostOften;
        panel.x.cellNames << plainText(ranks["rank"].at(row).toString()) + "\nlast in " +
                                 plainText(formatPrecise(ranks["waited_for"].number(row)));
        panel.boxes.push_back({QRectF(x - 0.34, 0, 0.68, transferUs), late ? colours().vermilion : colours().blue});
        panel.boxes.push_back({QRectF(x - 0.34, transferUs, 0.68, ranks["wait_us"].number(row)), waiting});
        panel.boxes.push_back({.area = QRectF(x - 0.5, 0, 1, panel.y.range.high), .id = row});
    }
    return {.legend = {{"transfer", colours().blue},
                       {"transfer of the rank that is most often last", colours().vermilion},
                       {"waiting for others", waiting}},
            .panels = {panel},
            .panelSize = {800, 360},
            .describe = [ranks](std::size_t row) { return describe(ranks, row); }};
}

} // namespace ringside

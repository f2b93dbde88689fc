#include "core/views/charts/paired_rows.h"

#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/statistics/distribution.h"
#include "core/views/common/comparison.h"
#include "core/views/slices.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

namespace {

constexpr std::size_t mostRows = 14;

/// A log's rows are in order already.
Rows rowsToDraw(const Table& changes) {
    Rows rows = changes.allRows();
    if (!changes.has("total_change_us")) {
        std::ranges::stable_sort(rows, std::greater(), [&changes](Row row) {
            return knownOr(std::abs(changes["change_pct"].number(row)),
                           changes["verdict"].text(row) == "worse" ? 1e300 : -1);
        });
    }
    rows.resize(std::min(rows.size(), mostRows));
    return rows;
}

Axis valueAxis(const ViewResult& result, RowSpan rows, bool ofCalls) {
    std::vector<double> values;
    for (const std::string side : {"baseline", "candidate"}) {
        for (const Column& cells :
             {result.table[side], result.part(Part::Boxes)[side + "_low"], result.part(Part::Boxes)[side + "_high"]}) {
            std::ranges::copy_if(cells.knownNumbers(rows), std::back_inserter(values),
                                 [](double value) { return value > 0; });
        }
    }
    const Distribution all(values);
    Axis axis = axisAround(ofCalls ? "Latency (log scale)" : printable(result.yTitle),
                           {knownOr(all.min(), 1), knownOr(all.max(), 1)}, ofCalls);
    axis.format = ofCalls ? formatDurationPrecisely : nullptr;
    return axis;
}

void addSide(Panel& panel, const ViewResult& result, Row row, const std::string& side, double y, Paint colour) {
    const auto at = [&](double value, double offset = 0) {
        return Position(std::max(value, panel.x.range.low), y + offset);
    };
    const auto box = [&](const char* part) { return result.part(Part::Boxes)[side + part].number(row); };
    const double value = result.table[side].number(row);
    if (isKnown(box("_low") + box("_high"))) {
        panel.lines.push_back({{at(box("_low")), at(box("_q1"))}, colour});
        panel.lines.push_back({{at(box("_q3")), at(box("_high"))}, colour});
        panel.boxes.push_back({Area::between(at(box("_q1"), -0.14), at(box("_q3"), 0.14)), colour.tint(0.3), colour});
        panel.lines.push_back({{at(value, -0.14), at(value, 0.14)}, colour, 2});
    } else if (isKnown(value)) {
        panel.dots.push_back({.at = at(value), .colour = colour, .radius = 3.5, .hollow = side == "baseline"});
    }
}

std::string captionOf(const Table& changes, Row row) {
    const double percent = changes["change_pct"].number(row);
    if (!isKnown(percent)) {
        const std::string_view remark = changes["remark"].text(row);
        return printable(remark.substr(0, remark.find(':')));
    }
    const double lostUs = changes.has("total_change_us") ? changes["total_change_us"].number(row) : unknown;
    return printable(
        join({changes["verdict"].text(row) == "same" ? "same" : formatChange(percent),
              isKnown(lostUs) ? formatDuration(std::abs(lostUs)) + (lostUs < 0 ? " gained" : " lost") : ""},
             ", "));
}

} // namespace

Names describeChange(const ViewResult& result, const Names& naming, std::size_t row) {
    const Table& table = result.table;
    HoverText text(describeRow({}, table, static_cast<Row>(row), unionOf({"label"}, naming)));
    text.add("Measure", result.yTitle)
        .add("Baseline", table["baseline"].at(row))
        .add("Candidate", table["candidate"].at(row));
    if (const double percent = table["change_pct"].number(row); isKnown(percent)) {
        text.add("Change", formatChange(percent));
    }
    if (const double noise = table["noise_pct"].number(row); isKnown(noise)) {
        text.add("Noise", formatPercent(noise) + " (" + table["noise_from"].at(row).text() + ")");
    }
    return text.add("Verdict", table["verdict"].at(row)).add("Remark", table["remark"].at(row)).lines();
}

Paint verdictColour(std::string_view verdict) {
    if (verdict == "worse") {
        return paints::vermilion;
    }
    return verdict == "better" ? paints::blue : paints::ink;
}

Chart pairedRowsChart(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Rows rows = rowsToDraw(table);
    const auto count = static_cast<double>(rows.size());
    Panel panel{.x = valueAxis(result, rows, table.has("total_change_us")),
                .y = {"", Axis::Scale::Bands, {-0.5, count - 0.5}}};
    const double captionsAt = panel.x.range.high;
    panel.x.range.high = panel.x.valueAt(1.36);
    double y = count;
    for (const Row row : rows) {
        y -= 1;
        const std::string_view verdict = table["verdict"].text(row);
        panel.y.cellNames.insert(panel.y.cellNames.begin(),
                                 printable(describeRow({}, table, row, unionOf({"label"}, result.axes))));
        panel.boxes.push_back(
            {.area = Area::between(Position(panel.x.range.low, y - 0.5), Position(panel.x.range.high, y + 0.5)),
             .id = row});
        if (const double from = table["baseline"].number(row), to = table["candidate"].number(row);
            from > 0 && to > 0) {
            panel.lines.push_back({{{from, y + 0.18}, {to, y - 0.18}}, paints::axis, 0.7});
        }
        addSide(panel, result, row, "baseline", y + 0.18, paints::axis);
        addSide(panel, result, row, "candidate", y - 0.18, verdictColour(verdict));
        panel.labels.push_back(
            {{captionsAt, y}, captionOf(table, row), Anchor::Left, verdict == "worse" || verdict == "better"});
    }
    Chart chart{.legend = {{"baseline, above", paints::axis},
                           {"candidate: worse", verdictColour("worse")},
                           {"better", verdictColour("better")},
                           {"the same, or alone", verdictColour("same")}},
                .panels = {panel},
                .panelSize = {860, 50 + 30 * count},
                .tallestPanel = 60 + 50 * count,
                .describe = [result](std::size_t row) { return describeChange(result, result.axes, row); }};
    if (!result.part(Part::Boxes)["baseline_q1"].knownNumbers(rows).empty()) {
        chart.notes.emplace_back("Boxes span the quartiles, and whiskers 1.5 IQR; percentages are of the median.");
    }
    if (rows.size() < table.rowCount()) {
        chart.notes.push_back(printable(
            fmt::format("Not drawn: {} that changed less.", countOf(table.rowCount() - rows.size(), "point"))));
    }
    return chart;
}

} // namespace ringside

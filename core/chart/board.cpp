#include "core/chart/board.h"

#include "core/base/error.h"
#include "core/chart/axis_editing.h"
#include "core/chart/series_marks.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <span>

namespace ringside {

namespace {

/// Numbers the series of all charts alike, which gives each one colour and one marker.
void shareSeries(Board& board) {
    std::vector<Value> all;
    std::vector<ShownSeries> shown;
    std::set<Value> listed;
    for (const Chart& chart : board.charts) {
        std::ranges::copy_if(chart.series, std::back_inserter(all),
                             [&listed](const Value& series) { return listed.insert(series).second; });
        shown.insert(shown.end(), chart.shownSeries.begin(), chart.shownSeries.end());
    }
    board.heading.series = withShownSeriesFirst(all, shown);
    std::map<float, Glyph> glyphs;
    for (Chart& chart : board.charts) {
        renumberSeries(chart, board.heading.series);
        // Only a legend makes a marker stand for its series.
        std::map<float, Glyph> agreed;
        for (const LegendEntry& entry : chart.legend) {
            if (entry.colour.source == Paint::Source::Series && entry.sample == LegendEntry::Sample::Dot) {
                agreed[entry.colour.place] = glyphs.try_emplace(entry.colour.place, entry.glyph).first->second;
            }
        }
        forEachPaint(chart, [&agreed](const Paint& paint, Glyph* glyph) {
            if (glyph && paint.source == Paint::Source::Series && agreed.contains(paint.place)) {
                *glyph = agreed[paint.place];
            }
        });
    }
}

bool sayTheSame(const LegendEntry& one, const LegendEntry& other) {
    return one.text == other.text && (isOfSeries(one.colour, other.colour) || one.colour == other.colour);
}

/// An entry that two charts have moves to the heading, and a series takes its chart's other series with it.
void shareLegend(Board& board) {
    std::vector<LegendEntry> all;
    for (const Chart& chart : board.charts) {
        all.insert(all.end(), chart.legend.begin(), chart.legend.end());
    }
    const auto isRepeated = [&all](const LegendEntry& entry) {
        return std::ranges::count_if(all, std::bind_front(sayTheSame, entry)) > 1;
    };
    const auto isSeries = [](const LegendEntry& entry) { return entry.colour.source == Paint::Source::Series; };
    std::vector<LegendEntry>& shared = board.heading.legend;
    for (Chart& chart : board.charts) {
        const bool sharesSeries = std::ranges::any_of(
            chart.legend, [&](const LegendEntry& entry) { return isSeries(entry) && isRepeated(entry); });
        std::erase_if(chart.legend, [&](const LegendEntry& entry) {
            if (isSeries(entry) ? !sharesSeries : !isRepeated(entry)) {
                return false;
            }
            const auto same = std::ranges::find_if(shared, std::bind_front(sayTheSame, entry));
            if (same == shared.end()) {
                shared.push_back(entry);
            } else {
                // A dot shows the marker as well as the colour.
                const bool isHidden = same->isHidden && entry.isHidden;
                *same = entry.sample == LegendEntry::Sample::Dot ? entry : *same;
                same->isHidden = isHidden;
            }
            return true;
        });
    }
    std::ranges::stable_partition(shared, isSeries);
}

void shareAxis(std::vector<Chart>& charts, bool isX) {
    using Meaning = std::tuple<std::string, Axis::Scale, std::string (*)(double)>;
    struct Sharers {
        std::vector<Axis*> axes;
        std::set<const Chart*> charts;
    };
    std::map<Meaning, Sharers> byMeaning;
    for (Chart& chart : charts) {
        for (Panel& panel : canRescale(chart, isX) ? std::span(chart.panels) : std::span<Panel>()) {
            if (Axis& axis = isX ? panel.x : panel.y; !axis.isFixed && !axis.title.empty()) {
                Sharers& sharers = byMeaning[{axis.title, axis.scale, axis.format}];
                sharers.axes.push_back(&axis);
                sharers.charts.insert(&chart);
            }
        }
    }
    for (const auto& [axes, owners] : std::views::values(byMeaning)) {
        Range whole = axes.front()->range;
        for (const Axis* axis : axes) {
            whole = {std::min(whole.low, axis->range.low), std::max(whole.high, axis->range.high)};
        }
        for (Axis* axis : axes) {
            axis->range = owners.size() > 1 ? whole : axis->range;
        }
    }
}

} // namespace

Board composeBoard(const BoardLayout& layout, std::vector<Chart> charts) {
    if (charts.size() > mostBoardCharts) {
        throw Error("a figure can have {} views, not {}", mostBoardCharts, charts.size());
    }
    Board board{{.title = layout.title}, std::move(charts), {}, layout.columns};
    board.zooms.resize(board.charts.size());
    if (board.charts.size() < 2) {
        return board;
    }
    char letter = 'a';
    for (Chart& chart : board.charts) {
        chart.title = join({fmt::format("({})", letter++), chart.title}, " ");
        chart.isOnBoard = true;
        if (!chart.panels.empty()) {
            board.heading.style = chart.style;
            board.heading.legendPlace = chart.legendPlace;
        }
    }
    shareSeries(board);
    shareLegend(board);
    if (layout.sharesAxes) {
        shareAxis(board.charts, true);
        shareAxis(board.charts, false);
    }
    return board;
}

} // namespace ringside

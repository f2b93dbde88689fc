#include "core/views/analysis_chart.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/chart/editing.h"
#include "core/views/common/doubts.h"
#include "core/views/selection.h"

#include <algorithm>

namespace ringside {

namespace {

std::vector<Names> insetOf(const Table& table) {
    constexpr std::size_t mostRows = 8;
    const std::size_t shown = table.rowCount() > mostRows ? mostRows - 1 : table.rowCount();
    std::vector<Names> inset(shown == 0 ? 0 : shown + 1);
    for (const std::string& column : shown == 0 ? Names{} : table.names()) {
        inset.front().push_back(column);
        for (Row row = 0; row < shown; ++row) {
            inset[row + 1].emplace_back(table[column].text(row));
        }
    }
    if (shown < table.rowCount()) {
        inset.push_back({fmt::format("and {} more", table.rowCount() - shown)});
    }
    return inset;
}

std::string subtitleOf(const Analysis& analysis) {
    const ViewSpec& spec = analysis.spec;
    const auto applies = [&analysis](const Filter& filter) {
        const auto heeds = analysis.view->heeds;
        return analysis.subject.has(filter.column) &&
               (heeds == nullptr || heeds(filter.column) || std::ranges::count(analysis.spec.where, filter) > 0);
    };
    Names parts{analysis.slices[analysis.shown].label};
    for (const std::vector<Filter>* filters : {&spec.where, &spec.shared}) {
        for (const Filter& filter : *filters) {
            // The slice's label already has the value of each of its own columns.
            if (applies(filter) && std::ranges::count(spec.slice, filter.column, &Filter::column) == 0) {
                parts.push_back("only where " + describeFilter(filter));
            }
        }
    }
    if (const auto leftOut = std::ranges::count_if(
            spec.excluded, [&](const auto& conditions) { return std::ranges::all_of(conditions, applies); })) {
        parts.push_back(countOf(leftOut, "selection") + " left out");
    }
    return join(parts, " · ");
}

} // namespace

Chart chartOf(const Analysis& analysis, const Edits& edits, Wording wording) {
    const ViewResult& result = analysis.result;
    Chart chart = result.table.rowCount() == 0 ? Chart() : analysis.view->draw(result, analysis.spec);
    if (chart.panels.size() > mostPanels) {
        throw Error("the figure would have {} panels, and {} is the most", chart.panels.size(), mostPanels)
            .with({Remedy::filter("keep fewer", "")});
    }
    if (analysis.view->kind) {
        showDoubts(result.table, chart);
    }
    chart.inset = insetOf(result.inset);
    chart.title = result.title;
    chart.subtitle = subtitleOf(analysis);
    chart.finding = result.finding;
    for (const Message& note : result.notes) {
        if (std::string words = wording(note); !words.empty()) {
            (note.severity == Message::Severity::Note ? chart.notes : chart.warnings).push_back(std::move(words));
        }
    }
    chart.source = "Source: " + analysis.origin + ".";
    chart.series = result.allSeries;
    applyEdits(chart, edits);
    return chart;
}

Chart printedChart(const Analysis& analysis) {
    Chart chart = chartOf(analysis, analysis.spec.edits, [](const Message& note) { return note.sentence(); });
    std::erase_if(chart.legend, [](const LegendEntry& entry) { return entry.isHidden; });
    return chart;
}

} // namespace ringside

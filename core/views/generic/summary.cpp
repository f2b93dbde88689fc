#include "core/views/generic/summary.h"

#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/generic/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ringside {

namespace {

double aggregateOf(const Distribution& numbers, std::string_view aggregate) {
    using Statistic = double (Distribution::*)() const;
    static const std::map<std::string_view, Statistic> statistics{{"median", &Distribution::median},
                                                                  {"mean", &Distribution::mean},
                                                                  {"min", &Distribution::min},
                                                                  {"max", &Distribution::max},
                                                                  {"sum", &Distribution::sum}};
    return numbers.count() == 0 ? unknown : (numbers.*statistics.at(aggregate))();
}

void notePooling(const Table& table, const Groups& groups, const ChartPlan& chart, Messages& notes) {
    Names differing;
    const bool pools = std::ranges::any_of(groups, [](RowSpan rows) { return rows.size() > 1; });
    for (const std::string& name :
         pools ? without(table.names(), unionOf(chart.keys(), {chart.measured()})) : Names()) {
        const Column& cells = table[name];
        const auto differs = [&cells](RowSpan rows) {
            return std::ranges::any_of(
                rows.subspan(1), [&cells, first = cells.at(rows.front())](Row row) { return cells.at(row) != first; });
        };
        if (const Field field = table.field(name); !cells.isConstant() && field.role != Field::Role::Measure &&
                                                   !field.isAuxiliary && std::ranges::any_of(groups, differs)) {
            differing.push_back(name);
        }
    }
    if (!differing.empty()) {
        notes.push_back(
            {fmt::format("Rows that differ in {} are pooled.", join(differing, ", ")),
             {Remedy::viewSetting("keep them apart", "by", join(unionOf(chart.by, {differing.front()}), ","))}});
    }
}

Table eachRow(const Table& table, RowSpan rows, const ChartPlan& chart) {
    Table marks = table.select(unionOf(chart.keys(), {chart.y})).take(rows);
    marks.fill(summaryColumn("count", chart), 1);
    return marks;
}

Table aggregated(const Table& table, const Groups& groups, const ChartPlan& chart) {
    const std::string& measured = chart.measured();
    const bool counts = chart.aggregate == "count";
    Names columns{measured, summaryColumn("count", chart)};
    for (const std::string& part : chart.mark == "box" ? Names{"min", "q1", "q3", "max"} : Names()) {
        columns.push_back(summaryColumn(part, chart));
    }
    Rows firsts;
    TableBuilder statistics(columns);
    const Column cells = measured.empty() ? Column() : table[measured];
    for (const RowSpan rows : groups) {
        firsts.push_back(rows.front());
        if (counts) {
            const auto known =
                std::ranges::count_if(rows, [&](Row row) { return measured.empty() || cells.at(row).known(); });
            statistics.addRow(known, known);
        } else if (const Distribution numbers(cells.knownNumbers(rows)); chart.mark == "box") {
            statistics.addRow(numbers.median(), numbers.count(), numbers.min(), numbers.quantile(0.25),
                              numbers.quantile(0.75), numbers.max());
        } else {
            statistics.addRow(aggregateOf(numbers, chart.aggregate), numbers.count());
        }
    }
    Table marks = table.select(chart.keys()).take(firsts);
    marks.setAll(statistics.finish().select(without(columns, {""})));
    return marks;
}

/// Of the bins, which are as wide as one another on the axis.
std::vector<double> edgesFor(const Distribution& numbers, bool log) {
    const double bins = std::clamp(std::ceil(std::sqrt(static_cast<double>(numbers.count()))), 5.0, 60.0);
    const double low = log ? std::log10(numbers.min()) : numbers.min();
    const double high = log ? std::log10(numbers.max()) : numbers.max();
    // A bin must be wide enough for doubles to tell its edges apart.
    const double rough = std::max({high > low ? high / bins - low / bins : 1, std::abs(high) * 1e-12, 1e-300});
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    constexpr std::array multiples{1.0, 2.0, 5.0, 10.0, 20.0};
    const double width = decade * *std::ranges::lower_bound(multiples, rough / decade);
    std::vector<double> edges;
    for (double step = std::floor(low / width) - 1; edges.empty() || edges.back() <= numbers.max(); ++step) {
        // Dividing gives 0.3 where multiplying would give 0.30000000000000004.
        const double edge = width < 1 ? step / std::round(1 / width) : step * width;
        edges.push_back(log ? std::pow(10, edge) : edge);
    }
    return edges;
}

Table histogram(const Table& table, RowSpan rows, const Groups& series, const ChartPlan& chart, bool log) {
    const std::vector<double> edges =
        rows.empty() ? std::vector<double>() : edgesFor(Distribution(table[chart.x].numbers(rows)), log);
    TableBuilder bins({chart.x, summaryColumn("count", chart), summaryColumn("bin_end", chart)});
    Rows firsts;
    for (const RowSpan ofSeries : series) {
        std::vector<std::size_t> counts(edges.size());
        for (const double number : table[chart.x].numbers(ofSeries)) {
            ++counts[std::ranges::upper_bound(edges, number) - edges.begin()];
        }
        for (std::size_t end = 1; end < edges.size(); ++end) {
            if (counts[end] > 0) {
                bins.addRow(edges[end - 1], counts[end], edges[end]);
                firsts.push_back(ofSeries.front());
            }
        }
    }
    Table marks = table.select(chart.keys()).take(firsts);
    marks.setAll(bins.finish());
    return marks;
}

Table cumulative(const Table& table, const Groups& series, const ChartPlan& chart) {
    TableBuilder steps({summaryColumn("count", chart), summaryColumn("cumulative_pct", chart)});
    Rows firsts;
    for (const RowSpan ofSeries : series) {
        std::size_t sum = 0;
        for (const RowSpan rows : Groups(table, ofSeries, {chart.x})) {
            sum += rows.size();
            steps.addRow(rows.size(), 100.0 * static_cast<double>(sum) / static_cast<double>(ofSeries.size()));
            firsts.push_back(rows.front());
        }
    }
    Table marks = table.select(chart.keys()).take(firsts);
    marks.setAll(steps.finish());
    return marks;
}

} // namespace

std::string summaryColumn(std::string name, const ChartPlan& chart) {
    while (isOneOf(name, chart.keys()) || name == chart.measured()) {
        name += "_of_rows";
    }
    return name;
}

Table summarise(const Subject& subject, const ChartPlan& chart, bool logBins, Messages& notes) {
    const Table& table = subject.table;
    // A row without a valid result still counts as a row.
    const RowSet valid = chart.measured().empty() ? subject.rows : validRows(subject, notes);
    RowSet numbered = valid;
    if (chart.aggregate != "count") {
        const bool onlyPositive = logBins && chart.mark == "histogram";
        numbered = table[chart.measured()].setWhere(
            valid, onlyPositive ? CellTest{std::numeric_limits<double>::min(), std::numeric_limits<double>::max()}
                                : CellTest::anyNumber());
        if (numbered.size() < valid.size()) {
            notes.emplace_back(fmt::format("Not counted: {} with no number{} in {}.",
                                           countOf(valid.size() - numbered.size(), "row"),
                                           onlyPositive ? " above 0" : "", chart.measured()));
        }
    }
    const RowSet& used = chart.showsSpread() || chart.aggregate == "none" ? numbered : valid;
    const Rows rows(used.begin(), used.end());
    if (chart.aggregate == "none") {
        return eachRow(table, rows, chart);
    }
    const Groups groups(table, rows, chart.showsSpread() ? without(chart.keys(), {chart.x}) : chart.keys());
    notePooling(table, groups, chart, notes);
    if (chart.mark == "cdf") {
        return cumulative(table, groups, chart);
    }
    return chart.mark == "histogram" ? histogram(table, rows, groups, chart, logBins)
                                     : aggregated(table, groups, chart);
}

} // namespace ringside

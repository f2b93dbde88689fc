#include "core/base/units.h"
#include "core/table/statistics/distribution.h"
#include "core/views/generic/columns.h"
#include "core/views/generic/summary.h"
#include "core/views/generic/summary_chart.h"
#include "core/views/slices.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

namespace {

/// Sizes that double or grow tenfold would crowd at the left of a linear axis.
bool suitsLogAxis(const Subject& subject, const ChartPlan& chart) {
    if (chart.showsSpread() || subject.table.field(chart.x).role != Field::Role::Setting) {
        return false;
    }
    const std::vector<Value> values = subject.table[chart.x].distinct(subject.rows);
    return values.size() > 2 && values.front().number() > 0 && values.back().number() >= 8 * values.front().number() &&
           values[(values.size() - 1) / 2].number() <= 0.3 * values.back().number();
}

/// The column that the heights or the colours of the marks come from.
std::string shownColumn(const ChartPlan& chart) {
    if (chart.mark == "cdf") {
        return summaryColumn("cumulative_pct", chart);
    }
    return chart.aggregate == "count" || chart.mark == "histogram" ? summaryColumn("count", chart) : chart.measured();
}

void describeColumns(const Subject& subject, const ChartPlan& chart, ViewResult& result) {
    for (const std::string& column : result.table.names()) {
        const bool isUsers =
            isOneOf(column, chart.keys()) || (column == chart.measured() && chart.aggregate != "count");
        result.fields[column] = isUsers ? subject.table.field(column) : Field{column, column};
    }
    result.fields[summaryColumn("count", chart)] = {.title = "Rows", .type = Field::Type::Integer};
    if (chart.mark == "cdf") {
        result.fields[result.y] = {.title = "Rows at or below", .unit = "%"};
    }
}

/// One column keeps its values, so that numbers sort as numbers. Several are joined in words.
void nameSeries(const Subject& subject, const ChartPlan& chart, ViewResult& result) {
    if (chart.by.empty() || chart.mark == "cell") {
        return;
    }
    const Table& marks = result.table;
    const Column& first = marks[chart.by.front()];
    const Column names = computeColumn(marks.rowCount(), [&](Row row) {
        const Value name = chart.by.size() == 1 ? first.at(row) : Value(describeRow(subject, marks, row, chart.by));
        return name.known() ? name : Value("unknown");
    });
    result.parts[Part::Series] = Table(marks.rowCount());
    result.parts[Part::Series].set("series", names);
    result.series = chart.by.front();
    const std::vector<Value> ofData =
        chart.by.size() == 1 ? subject.table[result.series].distinct(subject.table.everyRow()) : std::vector<Value>();
    std::ranges::set_union(ofData, names.distinct(marks.everyRow()), std::back_inserter(result.allSeries), std::less());
}

std::string titleOf(const ChartPlan& chart, const ViewResult& result) {
    const std::string& across = result.fields.at(chart.x).title;
    if (chart.showsSpread()) {
        return (chart.mark == "cdf" ? "Cumulative distribution of " : "Distribution of ") + across;
    }
    return fmt::format("{} by {}", result.fields.at(result.y).title,
                       join({across, chart.mark == "cell" ? result.fields.at(chart.y).title : ""}, " and "));
}

std::string chartFinding(const Subject& subject, const ChartPlan& chart, const ViewResult& result) {
    const Table& marks = result.table;
    const RowSet numbered = marks[result.y].setWhere(marks.everyRow(), CellTest::anyNumber());
    if (numbered.empty()) {
        return "No row has a number to show.";
    }
    if (chart.showsSpread()) {
        return {};
    }
    const Field& field = result.fields.at(result.y);
    const Row best = std::ranges::max(
        numbered, {}, [&field, &cells = marks[result.y]](Row row) { return field.merit(cells.number(row)); });
    const bool isAggregate = !isOneOf(chart.aggregate, Spellings{"none", "count"}) &&
                             Distribution(marks[summaryColumn("count", chart)].knownNumbers(marks.allRows())).max() > 1;
    return fmt::format("The {}{} is {}, at {}.", field.better == Field::Better::Lower ? "lowest" : "highest",
                       isAggregate ? " " + chart.aggregate : "", field.formatWithUnit(marks[result.y].number(best)),
                       describeRow(subject, marks, best, chart.keys()));
}

ViewResult analyseChart(const Subject& subject, const ViewSpec& spec) {
    const ChartPlan chart(subject, spec);
    ViewResult result{
        .x = chart.x, .y = shownColumn(chart), .identity = chart.mark == "histogram" ? Names() : chart.keys()};
    Names picks;
    for (const auto& [key, value] : chart.picked) {
        picks.push_back(fmt::format("{} {}", key, value));
    }
    if (!picks.empty()) {
        result.details.emplace_back("Picked: " + join(picks, ", ") + ".");
    }
    result.table = summarise(subject, chart, spec.option("xscale") == "log", result.notes);
    if (chart.mark == "box") {
        result.notes.emplace_back("Boxes span the quartiles, and whiskers reach the extremes.");
    }
    describeColumns(subject, chart, result);
    nameSeries(subject, chart, result);
    result.title = titleOf(chart, result);
    result.finding = chartFinding(subject, chart, result);
    result.settled = {{"mark", chart.mark},   {"aggregate", chart.aggregate},   {"x", chart.x},
                      {"y", chart.y},         {"value", chart.value},           {"by", join(chart.by, ",")},
                      {"facet", chart.facet}, {"xscale", spec.option("xscale")}};
    if (spec.option("xscale").empty()) {
        result.settled["xscale"] = suitsLogAxis(subject, chart) ? "log" : "linear";
    }
    return result;
}

Chart drawChart(const ViewResult& result, const ViewSpec& asked) {
    ViewSpec spec = asked;
    for (const auto& [key, value] : result.settled) {
        spec.set(key, value);
    }
    return summaryChart(result, ChartPlan(spec), spec.option("xscale") == "log", spec.isLog(false));
}

Option listOption(std::string key, std::string title, std::string help, const Names& values) {
    Option option{std::move(key), std::move(title), std::move(help), Option::Type::OneOf};
    for (const std::string& value : values) {
        option.values.emplace_back(value, value);
    }
    return option;
}

Option columnOption(std::string key, std::string title, std::string help = {}) {
    return {.key = std::move(key),
            .title = std::move(title),
            .help = std::move(help),
            .type = Option::Type::Column,
            .placeholder = "COL",
            .offer = [](Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& result) {
                const std::string& mark = result.settled.at("mark");
                if ((choice.key == "value" && mark != "cell") ||
                    (choice.key == "y" && (mark == "histogram" || mark == "cdf"))) {
                    return;
                }
                if (choice.key == "by" || choice.key == "facet" || choice.current.empty()) {
                    choice.values.emplace_back("", "none");
                }
                offerColumns(choice.values, subject, choice.key == (mark == "cell" ? "value" : "y"));
            }};
}

} // namespace

View chartView() {
    return {.name = "chart",
            .shortTitle = "Chart",
            .options = {tableOption(),
                        listOption("mark", "Mark", "What is drawn",
                                   {"line", "point", "bar", "box", "cell", "histogram", "cdf"}),
                        columnOption("x", "Across"), columnOption("y", "Up"),
                        columnOption("value", "Value", "What colours a cell"), columnOption("by", "Colour"),
                        columnOption("facet", "Panels", "A panel for each of its values"),
                        listOption("aggregate", "Aggregate", "How the rows of a mark are summed up",
                                   {"median", "mean", "min", "max", "sum", "count", "none"}),
                        listOption("xscale", "Scale across", "The scale of the horizontal axis", {"linear", "log"}),
                        scaleOption("Scale", false)},
            .sliceColumns = sliceColumnsOfAnyTable,
            .analyse = analyseChart,
            .draw = drawChart,
            .actions = {Action::OpenAnother}};
}

} // namespace ringside

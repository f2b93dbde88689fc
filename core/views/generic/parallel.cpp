#include "core/views/charts/parallel.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/views/common/places.h"
#include "core/views/generic/columns.h"
#include "core/views/slices.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {

namespace {

constexpr std::size_t mostUsualAxes = 9;

std::string rankingColumn(const Subject& subject, const ViewSpec& spec, const Names& measures) {
    if (!spec.x.empty()) {
        throw Error("parallel takes only a y, the column that ranks and colours the rows");
    }
    std::string column = spec.y.empty() && !measures.empty() ? measures.front() : spec.y;
    if (column.empty() || !subject.table[column].hasNumber(subject.table.everyRow())) {
        throw Error("parallel needs a column of numbers to rank the rows by")
            .with({Remedy::viewSetting("name it", "y")});
    }
    return column;
}

ViewResult analyseParallel(const Subject& subject, const ViewSpec& spec) {
    const ChartableColumns columns(subject);
    ViewResult result{.y = rankingColumn(subject, spec, columns.measures)};

    Table& rows = result.table = subject.table.take(validRows(subject, result.notes));
    if (rows.has("place")) {
        rows.set("place_in_file", Column(rows["place"]));
        result.y = result.y == "place" ? "place_in_file" : result.y;
    }
    const Field& metric = result.fields[result.y] = rows.field(result.y);
    rows.set("place", placesOf(rows, rows.everyRow(), sliceColumnsOfAnyTable(subject, spec), metric));
    const RowSet ranked = Filter::parse("place>0").narrow(rows, rows.everyRow());
    if (ranked.size() < rows.rowCount()) {
        result.notes.emplace_back(fmt::format("{} with no number in {} cannot be ranked or drawn.",
                                              countOf(rows.rowCount() - ranked.size(), "row"), result.y));
    }
    if (metric.better == Field::Better::Neither) {
        result.notes.emplace_back(
            fmt::format("It is not known which way {} is better, so the highest comes first.", result.y));
    }

    const Names possible = possibleAxes(rows, ranked, {result.y});
    Names settings;
    std::ranges::transform(columns.settings, std::back_inserter(settings), &ChartableColumns::Setting::name);
    settings = without(settings, without(settings, possible));
    Names usual = unionOf(settings, without(columns.measures, without(columns.measures, possible)));
    usual.resize(std::min(usual.size(), mostUsualAxes));
    const Names asked = unionOf({}, without(split(spec.option("axes"), ','), {"", result.y}));
    std::ranges::copy_if(asked.empty() ? usual : asked, std::back_inserter(result.axes),
                         [&](const std::string& column) { return !rows[column].distinct(ranked).empty(); });
    result.spareAxes = without(possible, result.axes);
    result.identity = unionOf(settings, {result.y});
    result.title = "Rows by " + metric.title;

    const RowSet brushed = passingRows(rows, ranked, spec.brush);
    if (brushed.empty()) {
        result.finding = "No row has a number to rank it by.";
        return result;
    }
    const Row best = std::ranges::min(brushed, {}, [&places = rows["place"]](Row row) { return places.number(row); });
    result.finding =
        join(
            {fmt::format("The first of {} has {}", countOf(brushed.size(), spec.brush.empty() ? "row" : "selected row"),
                         join({metric.titleInProse(), metric.formatWithUnit(rows[result.y].number(best))}, " ")),
             describeRow(subject, rows, best, settings)},
            ", with ") +
        ".";
    return result;
}

void offerNumbers(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
    offerColumns(choice.values, subject, true);
}

bool haveSeveralColumns(const Datasets& tables) {
    // One of them is `source`.
    return std::ranges::any_of(tables, [](const auto& dataset) { return dataset->table.names().size() > 4; });
}

} // namespace

View anyTableParallelView() {
    return {.name = "parallel",
            .shortTitle = "Parallel",
            .options = {tableOption(), axisOption("y", "Ranked by", offerNumbers), axesOption(), invertOption()},
            .sliceColumns = sliceColumnsOfAnyTable,
            .analyse = analyseParallel,
            .draw = parallelChart,
            .suits = haveSeveralColumns,
            .takesBrush = true};
}

} // namespace ringside

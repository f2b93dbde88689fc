#include "core/views/common/places.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/sorting.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

namespace {

/// A column of the user's own may hold text.
RowSet withNumbers(const Column& cells, const RowSet& runs) {
    return cells.setWhere(runs, CellTest::anyNumber());
}

/// Whether the runs differ in it, other than by text that is nearly each run's own.
bool wouldMakeAnAxis(const Column& cells, const RowSet& ranked) {
    const RowSet numbered = withNumbers(cells, ranked);
    if (!cells.distinct(ranked - numbered).empty()) {
        constexpr std::size_t mostTexts = 12;
        const std::size_t values = cells.distinct(ranked).size();
        return values > 1 && values <= mostTexts;
    }
    return !cells.isConstant() &&
           std::ranges::any_of(numbered, [&](Row run) { return cells.number(run) != cells.number(numbered.front()); });
}

} // namespace

Column placesOf(const Table& runs, const RowSet& valid, const Names& slices, const Field& metric) {
    const std::string& column = metric.name;
    std::vector<double> places(runs.rowCount(), unknown);
    const RowSet ranked = withNumbers(runs[column], valid);
    for (const RowSpan slice : Groups(runs, ranked, slices)) {
        Rows order(slice.begin(), slice.end());
        std::vector<double> lag = runs[column].numbers(order);
        std::ranges::transform(lag, lag.begin(), [&metric](double value) { return -metric.merit(value); });
        sortTogether(lag, order);
        for (std::size_t at = 0; at < order.size(); ++at) {
            places[order[at]] = at > 0 && lag[at] == lag[at - 1] ? places[order[at - 1]] : static_cast<double>(at + 1);
        }
    }
    return Column::ofNumbers(std::move(places));
}

Names possibleAxes(const Table& runs, const RowSet& ranked, const Names& settled) {
    Names axes;
    for (const std::string& column :
         without(runs.names(), unionOf(settled, {"source", "status", "reason", "place", "warning"}))) {
        if (!contains(column, ",") && wouldMakeAnAxis(runs[column], ranked)) {
            axes.push_back(column);
        }
    }
    return axes;
}

} // namespace ringside

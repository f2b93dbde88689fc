#include "app/console.h"
#include "app/inputs.h"
#include "cli/wording.h"
#include "core/base/error.h"
#include "core/table/writers/table_writer.h"

#include <algorithm>
#include <iostream>

namespace ringside {
namespace {

Kind kindOnBothSides(const Datasets& datasets) {
    Names kinds;
    for (const View& view : allViews()) {
        if (view.compares && view.kind && applies(view, datasets)) {
            kinds.emplace_back(kindName(*view.kind));
        }
    }
    if (kinds.empty()) {
        throw Error("the baseline and the candidate hold no data of the same kind");
    }
    if (kinds.size() > 1) {
        throw Error("the inputs are of several kinds; choose one with --kind: {}", join(kinds, ", "));
    }
    return kindNamed(kinds.front());
}

ExitStatus gate(const Table& changes, double mostPercent) {
    if (Filter::parse("verdict!=missing").apply(changes, changes.allRows()).empty()) {
        throw Error("no point has a result on both sides, so --fail-over has nothing to check");
    }
    const auto hidden =
        std::ranges::count_if(Filter::equal("verdict", "same").apply(changes, changes.allRows()),
                              [&](Row row) { return std::abs(changes["change_pct"].number(row)) > mostPercent; });
    if (hidden > 0) {
        tell(fmt::format("warning: {} changed by more than {} %, but within the noise", countOf(hidden, "point"),
                         mostPercent));
    }
    const auto regressions =
        std::ranges::count_if(Filter::equal("verdict", "worse").apply(changes, changes.allRows()), [&](Row row) {
            const double percent = changes["change_pct"].number(row);
            return !isKnown(percent) || std::abs(percent) > mostPercent;
        });
    if (regressions > 0) {
        tell(fmt::format("Failed: {} worse by more than {} %, or no longer working.", countOf(regressions, "point"),
                         mostPercent));
    }
    return regressions > 0 ? BadResult : Done;
}

} // namespace

ExitStatus runCompare(const Request& request) {
    const TableFormat format = tableFormatNamed(request.format.empty() ? "csv" : request.format);
    if (!request.spec.option("limits").empty()) {
        throw Error("compare takes no --limit; keep fewer runs with --where");
    }
    const Datasets datasets = datasetsOf(openAndTell(request));
    ViewSpec spec = request.spec;
    spec.view = "compare";
    spec.kind = spec.kind ? spec.kind : kindOnBothSides(datasets);
    const ViewResult result = tabulate(datasets, spec);
    for (const Message& note : result.notes) {
        tell("note: " + consoleSentence(note));
    }
    tell(result.finding);
    writeTable(result.table, format, std::cout);
    flushOutput();
    return isKnown(request.failOverPercent) ? gate(result.table, request.failOverPercent) : Done;
}

} // namespace ringside

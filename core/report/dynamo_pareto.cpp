#include "core/base/error.h"
#include "core/report/drop_ins.h"
#include "core/table/groups.h"
#include "core/table/writers/table_writer.h"

#include <algorithm>

namespace ringside {
namespace {

std::shared_ptr<const Dataset> asTheScriptReads(Dataset run, const std::string& stat) {
    Table& table = run.table;
    for (const auto& [name, fact] : run.facts) {
        if (name == "kind_mode" && !table["series"].at(0).known()) {
            table.fill("series", fact);
        }
    }
    for (const char* latency : {"ttft_ms", "itl_ms"}) {
        if (const std::string column = fmt::format("{}_{}", latency, stat); stat != "avg") {
            table.set(latency, table.has(column) ? table[column] : Column::constant({}, table.rowCount()));
        }
    }
    return std::make_shared<const Dataset>(std::move(run));
}

Table resultsOf(const ViewResult& pareto, const std::string& stat) {
    const Table& points = pareto.table;
    Table results(points.rowCount());
    results.set("", computeColumn(points.rowCount(), [](Row row) { return row; }));
    results.set("label", points["series"]);
    results.set("configuration", points["source"]);
    results.set("concurrency", points["concurrency"]);
    results.set("output_token_throughput_per_user_" + stat, points[pareto.x]);
    results.set("output_token_throughput_per_gpu_avg", points[pareto.y]);
    results.set("time_to_first_token_" + stat, points["ttft_ms"]);
    results.set("inter_token_latency_" + stat, points["itl_ms"]);
    results.set("is_pareto_efficient", computeColumn(points.rowCount(), [&points](Row row) {
                    return points["on_frontier"].text(row) == "true" ? "True" : "False";
                }));
    return results;
}

} // namespace

DropIn dynamoPareto(const Datasets& datasets, const ViewSpec& asked) {
    const std::string& stat = asked.stat;
    Datasets runs;
    for (const auto& dataset : ofKind(datasets, Kind::Serving)) {
        runs.push_back(asTheScriptReads(*dataset, stat));
    }
    ViewSpec spec = asked;
    spec.view = "pareto";
    spec.by = {"series"};
    spec.stat = "avg";
    spec.x = stat == "avg" ? "tok_s_user" : "tok_s_user_" + stat;
    spec.y = "tok_s_gpu";
    const std::string suffix = stat == "avg" ? "" : "_" + stat;

    DropIn made{.figures = {{analyseSlice(runs, spec), "pareto_plot" + suffix}}};
    const ViewResult& result = made.figures.front().analysis.result;
    if (result.table["on_frontier"].distinct(result.table.allRows()).empty()) {
        throw Error("no run has both {} and a GPU count", spec.x).with({Remedy::openFact("supply it", "gpus", "N")});
    }
    made.files = {{"results" + suffix + ".csv", tableText(resultsOf(result, stat), TableFormat::Csv)}};
    made.summary = printable(result.finding) + "\n";
    made.warnings = result.notes;
    addAll(made.warnings, result.details);
    if (Groups(result.table, {"series"}).size() < Groups(result.table, {"series", "workload"}).size()) {
        made.warnings.emplace_back(
            "Runs of different workloads share a frontier; `ringside plot pareto` keeps them apart.");
        made.figures.front().analysis.result.notes.push_back(
            Message::warning("runs of different workloads share a frontier."));
    }
    return made;
}

} // namespace ringside

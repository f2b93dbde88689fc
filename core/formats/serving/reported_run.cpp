#include "core/formats/serving/reported_run.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/formats/serving/serving_run.h"

#include <map>

namespace ringside {
namespace {

/// Empty for what is no statistic of ours.
std::string statisticNamed(const std::string& key) {
    // GuideLLM writes 0.1 % as p001, and 99.9 % as p999.
    static const std::map<std::string, std::string> renamed{{"mean", "avg"}, {"median", "p50"}, {"min", "min"},
                                                            {"max", "max"},  {"p001", "p0.1"},  {"p01", "p1"},
                                                            {"p05", "p5"},   {"p999", "p99.9"}};
    if (const auto found = renamed.find(key); found != renamed.end()) {
        return found->second;
    }
    return isPercentile(key) ? key : "";
}

Table rowOfRun(const ReportedRun& run, const Input& input, Problems& problems) {
    Table row(1);
    row.fill("tool", run.tool);
    row.fill("deployment", run.deployment);
    setGpus(row, run.gpus, "file");
    setLoad(row, run.concurrency, run.requestRate, input, problems);
    row.fill("model", run.model);
    row.fill("isl", positiveOrUnknown(run.isl));
    row.fill("osl", positiveOrUnknown(run.osl));
    row.fill("output_tok_s", positiveOrUnknown(run.outputTokensPerSecond));
    row.fill("req_s", positiveOrUnknown(run.requestsPerSecond));
    row.fill("requests", run.requests);
    setMeasuredLengths(row, run.meanIsl, run.meanOsl);
    row.setAll(run.more);
    checkLengths(row, problems);
    setOutcome(row, run.errors, "", problems);
    return row;
}

} // namespace

void ReportedRun::addStatistics(const std::string& column, const Json& block, double factor) {
    more.fill(column, convertUnit(firstPositive({block["mean"].number()}), factor));
    for (const Json* numbers : {&block["percentiles"], &block}) {
        for (const Json& number : numbers->children()) {
            if (const std::string statistic = statisticNamed(number.key()); !statistic.empty()) {
                more.fill(fmt::format("{}_{}", column, statistic),
                          convertUnit(firstPositive({number.number()}), factor));
            }
        }
    }
}

Dataset datasetOfRuns(std::string format, const std::vector<ReportedRun>& runs, const Input& input, Problems problems) {
    std::vector<Table> rows;
    rows.reserve(runs.size());
    for (const ReportedRun& run : runs) {
        rows.push_back(rowOfRun(run, input, problems));
    }
    return {.kind = Kind::Serving,
            .format = std::move(format),
            .table = Table::concat(rows),
            .problems = std::move(problems)};
}

} // namespace ringside

// The single requests of serving runs, and why some are slow.

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/views/requests/causes.h"
#include "core/views/requests/goodput.h"
#include "core/views/requests/request_charts.h"
#include "core/views/requests/run_details.h"
#include "core/views/selection.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

const Names requestMeasures = split("ttft_ms itl_ms latency_ms first_output_ms longest_gap_ms tok_s_user isl osl", ' ');
const Names requestAbscissas = split("start_s isl osl in_flight", ' ');

Names requestsSliceColumns(const Subject& /*subject*/, const ViewSpec& spec) {
    if (spec.option("plot") == "errors") {
        return {};
    }
    return isOneOf(spec.option("plot"), Spellings{"cdf", "tail"}) ? Names{"workload"} : runColumns;
}

/// The window's filters on measures and lengths are about whole runs.
bool choosesRuns(std::string_view column) {
    return isOneOf(column, runColumns) ||
           isOneOf(column, Spellings{"source", "series", "deployment", "tool", "model", "gpus"});
}

/// By default it is the first of `usual` that some request has.
std::string chosenAmong(const Names& columns, const Names& usual, const std::string& asked, const Subject& subject) {
    if (!asked.empty() && !isOneOf(asked, columns)) {
        throw Error("that axis of requests is one of {}, not {}", join(columns, ", "), excerpt(asked));
    }
    const auto known = std::ranges::find_if(
        usual, [&subject](const std::string& column) { return subject.table[column].hasNumber(subject.rows); });
    const std::string& picked = known == usual.end() ? usual.front() : *known;
    return asked.empty() ? picked : asked;
}

Table stallsOf(const Subject& subject) {
    const Table& table = subject.table;
    TableBuilder stalls({"request", "start_s", "end_s"});
    const RowSet stalled = passingRows(table, finishedAmong(table, subject.rows),
                                       {Filter::parse("stall_ms>0"), Filter::parse("start_s!=")});
    std::vector<double> gapsMs;
    for (const RowSpan run : Groups(table, stalled, {"run"})) {
        const Table gaps = detailsOfRun(subject.datasetOf(run.front()),
                                        static_cast<Row>(table[parentRowColumn].number(run.front())), tables::gaps);
        const double overMs = table["stall_over_ms"].number(run.front());
        for (const Row row : run) {
            gapsMs.resize(static_cast<std::size_t>(table["gaps"].number(row)));
            gaps["gap_ms"].readNumbers(static_cast<std::size_t>(table["first_gap"].number(row)), gapsMs);
            const auto request = std::ranges::lower_bound(subject.rows, row) - subject.rows.begin();
            double timeS = table["start_s"].number(row) + table["ttft_ms"].number(row) / 1000;
            for (const double gapMs : gapsMs) {
                if (gapMs > overMs && isKnown(timeS)) {
                    stalls.addRow(request, timeS, timeS + gapMs / 1000);
                }
                timeS += gapMs / 1000;
            }
        }
    }
    return stalls.finish();
}

void addFindingOfRuns(const Subject& subject, ViewResult& result) {
    constexpr std::size_t mostTold = 2;
    const Groups runs(subject.table, subject.rows, {"run"});
    Names troubled;
    for (const RowSpan run : runs) {
        const Diagnosis diagnosis = diagnose(subject.table, Rows(run.begin(), run.end()));
        const std::string named = fmt::format("{}: {}", subject.table["run"].text(run.front()), diagnosis.finding);
        result.details.emplace_back(runs.size() == 1 ? diagnosis.finding : named);
        result.finding = diagnosis.finding;
        result.news = std::max(result.news, diagnosis.news);
        if (diagnosis.isWorthTelling) {
            troubled.push_back(named);
        }
    }
    result.uneventful = troubled.empty();
    if (runs.size() > 1) {
        const std::string more =
            troubled.size() > mostTold ? fmt::format("A cause stands out in {} more.", troubled.size() - mostTold) : "";
        troubled.resize(std::min(troubled.size(), mostTold));
        result.finding = troubled.empty()
                             ? fmt::format("No cause stands out in any of the {}.", countOf(runs.size(), "run"))
                             : join({join(troubled, " "), more}, " ");
    }
}

void addLimitsOfRequests(const ViewSpec& spec, ViewResult& result) {
    const std::vector<Filter> limits = requestLimitsIn(spec.option("limits"));
    if (limits.empty()) {
        return;
    }
    Table& table = result.table;
    const Judged judged = judgeRequests(table, table.everyRow(), limits);
    table.set("meets_limits", computeColumn(table.rowCount(), [&judged](Row row) {
                  const char* otherwise = judged.missing.contains(row) ? "false" : "";
                  return judged.meeting.contains(row) ? "true" : otherwise;
              }));
    result.caveat = fmt::format("{} {} met by {} of {}.", capitalised(describeConditions(spec.option("limits"))),
                                limits.size() > 1 ? "are" : "is",
                                formatRounded(static_cast<double>(withoutWarmUp(table, judged.meeting).size())),
                                countOf(withoutWarmUp(table, table.everyRow()).size(), "request"));
    if (const RowSet open = withoutWarmUp(table, table.everyRow() - judged.meeting - judged.missing); !open.empty()) {
        result.caveat +=
            fmt::format(" {} without a limited measure cannot be judged.", countOf(open.size(), "request"));
    }
}

void noteWhatHasNoPlace(const std::string& plot, ViewResult& result) {
    const Table& table = result.table;
    const RowSet finished = finishedAmong(table, table.everyRow());
    const bool isScatter = plot.empty() || plot == "scatter";
    const Names needed{plot == "waterfall" ? "start_s" : result.y, isScatter ? result.x : ""};
    for (const std::string& column : plot == "errors" ? Names() : without(needed, {""})) {
        if (const std::size_t lacking = Filter::equal(column, {}).narrow(table, finished).size(); lacking > 0) {
            result.notes.emplace_back(fmt::format("No figure shows the {} without {}.", countOf(lacking, "request"),
                                                  fieldNamed(column).titleInProse()));
        }
    }
    if (!isScatter && plot != "waterfall" && plot != "errors" && finished.size() < table.rowCount()) {
        result.notes.emplace_back(fmt::format("{} that failed or warmed up left out.",
                                              countOf(table.rowCount() - finished.size(), "request")));
    }
}

ViewResult analyseRequests(const Subject& subject, const ViewSpec& spec) {
    const Table all = subject.table.select(split("source run start_s ttft_ms itl_ms latency_ms isl osl status reason "
                                                 "warmup in_flight first_output_ms tok_s_user longest_gap_ms stall_ms",
                                                 ' '));
    const std::string plot = spec.option("plot");
    ViewResult result{.table = subject.rows.size() == all.rowCount() ? all : all.take(subject.rows),
                      .x = chosenAmong(requestAbscissas, {"start_s", "isl"}, spec.x, subject),
                      .y = chosenAmong(requestMeasures, {"ttft_ms", "latency_ms"}, spec.y, subject),
                      .series = "run"};
    result.title = fieldNamed(result.y).title + " of each request";
    if (plot == "waterfall") {
        result.title = "Waiting and decoding of each request";
        result.parts[Part::Stalls] = stallsOf(subject);
    } else if (plot == "errors") {
        result.title = "Failed requests by cause";
    }
    result.allSeries = subject.table["run"].distinct(subject.table.everyRow());
    // A report has no use for the first few of many requests.
    result.key = result.table.take({});
    if (plot == "errors") {
        const std::string failures = describeFailures(subject.table, subject.rows);
        result.finding = failures.empty() ? "No request failed." : failures + ".";
    } else {
        addFindingOfRuns(subject, result);
    }
    addLimitsOfRequests(spec, result);
    noteWhatHasNoPlace(plot, result);
    return result;
}

Chart drawRequests(const ViewResult& result, const ViewSpec& spec) {
    using Draw = Chart (*)(const ViewResult&, const ViewSpec&);
    static const std::map<std::string, Draw> plots{{"waterfall", requestWaterfall},
                                                   {"cdf", requestPercentiles},
                                                   {"tail", requestPercentiles},
                                                   {"histogram", requestHistogram},
                                                   {"errors", requestErrors}};
    const auto plot = plots.find(spec.option("plot"));
    return (plot == plots.end() ? requestScatter : plot->second)(result, spec);
}

/// It is offered only with the plots that have that axis.
Option requestAxis(std::string key, std::string title, const Names& columns, const Names& plots) {
    return axisOption(
        std::move(key), std::move(title),
        [columns, plots](Choice& choice, const Subject& subject, const ViewSpec& spec, const ViewResult& /*result*/) {
            for (const std::string& column : isOneOf(spec.option("plot"), plots) ? columns : Names()) {
                if (column == choice.current || subject.table[column].hasNumber(subject.rows)) {
                    choice.values.emplace_back(column, fieldNamed(column).title);
                }
            }
        });
}

} // namespace

View requestsView() {
    return {.name = "requests",
            .shortTitle = "Single requests",
            .kind = Kind::Serving,
            .options = {{"plot",
                         "Plot",
                         "How the requests are drawn",
                         Option::Type::OneOf,
                         {{"scatter", "scatter"},
                          {"waterfall", "waterfall"},
                          {"cdf", "CDF"},
                          {"tail", "tail"},
                          {"histogram", "histogram"},
                          {"errors", "errors"}}},
                        requestAxis("y", "Measure", requestMeasures, {"", "scatter", "cdf", "tail", "histogram"}),
                        requestAxis("x", "Against", requestAbscissas, {"", "scatter"}),
                        scaleOption("Axis", false),
                        {.key = "limits",
                         .title = "Limits",
                         .help = "What a request or a deployment must meet, such as 'ttft_ms<500' or 'ttft_ms_p99<500'",
                         .type = Option::Type::List,
                         .placeholder = "CONDITION",
                         .example = "ttft_ms<500, itl_ms<30",
                         .flag = "limit",
                         .offer = [](Choice& choice, const Subject& subject, const ViewSpec& /*spec*/,
                                     const ViewResult& /*result*/) { offerLimits(choice, subject, requestMeasures); }}},
            .sliceColumns = requestsSliceColumns,
            .analyse = analyseRequests,
            .draw = drawRequests,
            .table = tables::requests,
            .heeds = choosesRuns,
            .needs = {tables::requests},
            .actions = {Action::ShowDetails}};
}

} // namespace ringside

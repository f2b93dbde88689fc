// A serving run in windows of time: its throughput, load, latencies and failures, with what its GPUs and server
// reported.

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/views/requests/causes.h"
#include "core/views/requests/goodput.h"
#include "core/views/requests/monitors.h"
#include "core/views/requests/over_time_chart.h"
#include "core/views/requests/run_details.h"
#include "core/views/requests/windows.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

const Names windowColumns =
    split("source run start_s started finished failed peak_in_flight output_tok_s ttft_ms_p50 ttft_ms_p99 "
          "itl_ms_p50 itl_ms_p99 latency_ms_p50 latency_ms_p99 req_s duration_s",
          ' ');
const Names windowMeasures{"ttft_ms", "itl_ms", "latency_ms"};

Names overTimeSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"label", "workload", "concurrency", "request_rate", "source"};
}

bool hasCourse(const Dataset& run) {
    return run.hasTable(tables::requests) || run.hasTable(tables::slices);
}

std::vector<RowSet> runsWithCourse(const Subject& subject) {
    Rows rows;
    std::ranges::copy_if(subject.rows, std::back_inserter(rows),
                         [&subject](Row run) { return hasCourse(subject.datasetOf(run)); });
    return {rows.empty() ? subject.rows : RowSet(rows)};
}

/// One run, from its requests or else from its time slices.
class RunCourse {
public:
    RunCourse(const Subject& runs, Row run, const ViewSpec& spec)
        : m_runs(runs), m_run(run), m_spec(spec), m_requests(details(tables::requests)),
          m_lengthS(m_requests.rowCount() == 0 ? unknown : lengthOfRun(m_requests)) {}

    /// It has no rows where nothing tells the run's times.
    Table windows(Messages& notes) const {
        Table table = isKnown(m_lengthS) ? inWindows({{0, m_lengthS}, widthS(), true}) : slices(notes);
        for (const std::string_view name : {tables::slices, tables::telemetry, tables::server}) {
            if (const Table monitor = details(name); monitor.has("warning")) {
                addOnce(notes, Message::warning(monitor["warning"].at(0).toString() + "."));
            }
        }
        for (const auto& [name, columns] : {std::pair{tables::telemetry, Names{"power_w", "gpu_utilization_pct"}},
                                            {tables::server, Names{"kv_cache_pct", "waiting", "running"}}}) {
            if (table.rowCount() > 0 && m_runs.datasetOf(m_run).hasTable(name) &&
                without(columns, table.names()) == columns) {
                addOnce(notes, fmt::format("The {} file has no reading that is shown here from within the run.", name));
            }
        }
        if (const RowSet measured = withoutWarmUp(m_requests, m_requests.everyRow()); isKnown(m_lengthS)) {
            if (const std::size_t untimed = Filter::equal("start_s", {}).narrow(m_requests, measured).size();
                untimed > 0) {
                addOnce(notes, fmt::format("{} without a start time left out.", countOf(untimed, "request")));
            }
            if (measured.size() < m_requests.rowCount()) {
                addOnce(notes, "Warm-up requests are left out.");
            }
            addOnce(notes, fmt::format("Windows are {} s wide, and a request's times count in that of its start.",
                                       formatPrecise(widthS())));
        }
        return table;
    }

    Diagnosis diagnosis() const {
        if (!isKnown(m_lengthS)) {
            return {"Without the run's single requests, no cause can be named.", true};
        }
        if (const std::optional<Range> picked = pickedRange(m_spec)) {
            return {describeRange(*picked), true};
        }
        return diagnose(m_requests, m_requests.everyRow());
    }

private:
    Table details(std::string_view table) const { return detailsOfRun(m_runs, m_run, table); }

    double widthS() const {
        const std::string asked = m_spec.option("window");
        if (const double seconds = asked.empty() ? usualWindowS(m_lengthS, m_requests.rowCount()) : parseNumber(asked);
            seconds > 0) {
            return seconds;
        }
        throw Error("a window is a number of seconds above 0, not {}", excerpt(asked));
    }

    Table inWindows(const Windows& windows) const {
        Table table =
            requestsInWindows(m_requests, details(tables::gaps), windows, requestLimitsIn(m_spec.option("goodput")));
        addMonitors(table, m_requests["origin_s"].number(0), details(tables::telemetry), details(tables::server));
        return table;
    }

    Table slices(Messages& notes) const {
        const Table stored = details(tables::slices);
        if (stored.rowCount() == 0) {
            return {};
        }
        Table table = stored.select(without(stored.names(), {"unix_s", parentRowColumn, "warning"}))
                          .take(passingRows(stored, stored.everyRow(),
                                            {Filter::parse("start_s>=0"), Filter::parse("duration_s>0")}));
        addMonitors(table, stored["unix_s"].number(0), details(tables::telemetry), details(tables::server));
        addOnce(notes, "Where a run has no records, the windows are aiperf's own time slices, which no window, range "
                       "or goodput changes.");
        return table;
    }

    std::string describeRange(Range picked) const {
        const Range time{std::max(picked.low, 0.0), std::min(picked.high, m_lengthS)};
        if (time.low >= time.high) {
            return fmt::format("The range lies outside the run, which lasts {} s.", formatRounded(m_lengthS));
        }
        const Table whole = inWindows({time, time.high - time.low, time.high == m_lengthS});
        Names figures;
        for (const auto& [column, phrase] : {std::pair{"started", "{} started"},
                                             {"finished", "{} finished"},
                                             {"failed", "{} failed"},
                                             {"output_tok_s", "{} tokens/s"},
                                             {"goodput_req_s", "{} good requests/s"},
                                             {"ttft_ms_p50", "first token {} ms as a median"},
                                             {"ttft_ms_p99", "{} ms at p99"},
                                             {"itl_ms_p50", "a median of {} ms per output token"},
                                             {"energy_j_tok", "{} J a token"}}) {
            if (whole.has(column) && isKnown(whole[column].number(0))) {
                figures.push_back(fmt::format(fmt::runtime(phrase), formatRounded(whole[column].number(0))));
            }
        }
        return fmt::format("From {} s to {} s alone, and not the whole run: {}.", formatPrecise(time.low),
                           formatPrecise(time.high), join(figures, ", "));
    }

    const Subject& m_runs;
    Row m_run;
    const ViewSpec& m_spec;
    Table m_requests;
    double m_lengthS;
};

ViewResult analyseOverTime(const Subject& subject, const ViewSpec& spec) {
    if (!spec.x.empty() || (!spec.y.empty() && !isOneOf(spec.y, windowMeasures))) {
        throw Error("over-time takes only a y, which is one of {}", join(windowMeasures, ", "));
    }
    const std::string usual = subject.table["ttft_ms"].hasNumber(subject.rows) ? "ttft_ms" : "latency_ms";
    ViewResult result{.title = "The run over time", .y = spec.y.empty() ? usual : spec.y, .uneventful = true};
    const Table names = namesOfRuns(subject, subject.rows);
    std::vector<Table> tables;
    Names findings;
    Row place = 0;
    for (const Row run : subject.rows) {
        const std::string name(names["run"].text(place++));
        const RunCourse course(subject, run, spec);
        if (Table windows = course.windows(result.notes); windows.rowCount() > 0) {
            windows.fill("source", subject.table["source"].at(run));
            windows.fill("run", name);
            tables.push_back(std::move(windows));
            const Diagnosis diagnosis = course.diagnosis();
            findings.push_back(join({subject.rows.size() > 1 ? name : "", diagnosis.finding}, ": "));
            result.uneventful = result.uneventful && !diagnosis.isWorthTelling;
            result.news = std::max(result.news, diagnosis.news);
        }
    }
    result.table = Table::concat(tables);
    result.table.startWith(windowColumns);
    result.key = result.table.take({});
    result.details = messagesOf(findings);
    result.finding =
        findings.empty()
            ? fmt::format("No run has requests with start times, or time slices; {}. SGLang saves no start times.",
                          howToSaveRequests)
            : join(findings, " ");
    if (findings.empty()) {
        result.details = {result.finding};
    } else if (tables.size() < subject.rows.size()) {
        result.notes.emplace_back(fmt::format("{} without start times or time slices left out.",
                                              countOf(subject.rows.size() - tables.size(), "run")));
    }
    return result;
}

void offerWindowMeasures(Choice& choice, const Subject& /*subject*/, const ViewSpec& /*spec*/,
                         const ViewResult& /*result*/) {
    for (const std::string& column : windowMeasures) {
        choice.values.emplace_back(column, fieldNamed(column).title);
    }
}

bool anyHasCourse(const Datasets& runs) {
    return std::ranges::any_of(runs, [](const auto& run) { return hasCourse(*run); });
}

} // namespace

View overTimeView() {
    return {.name = "over-time",
            .shortTitle = "Over time",
            .kind = Kind::Serving,
            .options = {axisOption("y", "Latency", offerWindowMeasures),
                        {.key = "window",
                         .title = "Window (s)",
                         .help = "How many seconds each window covers",
                         .type = Option::Type::Number,
                         .placeholder = "SECONDS",
                         .example = "5"},
                        {.key = "range",
                         .title = "Range (s)",
                         .help = "Give the figures of this stretch of the run alone",
                         .placeholder = "FROM,TO",
                         .example = "drag, or 10,60"},
                        goodputOption()},
            .sliceColumns = overTimeSliceColumns,
            .sliceApart = runsWithCourse,
            .analyse = analyseOverTime,
            .draw = overTimeChart,
            .suits = anyHasCourse};
}

} // namespace ringside

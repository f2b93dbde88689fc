#include "core/views/requests/goodput.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/catalog/statuses.h"
#include "core/views/requests/run_details.h"
#include "core/views/selection.h"

#include <algorithm>

namespace ringside {
namespace {

const Names limitedColumns =
    split("ttft_ms itl_ms latency_ms first_output_ms tok_s_user longest_gap_ms stall_ms isl osl", ' ');

/// Unknown where the run has no requests, or where a limit can judge none of them.
double goodShareOf(const Table& requests, const std::vector<Filter>& limits) {
    const RowSet finished = finishedAmong(requests, requests.everyRow());
    const Judged judged = finished.empty() ? Judged() : judgeRequests(requests, finished, limits);
    return judged.meeting.empty() && judged.missing.size() < std::max<std::size_t>(finished.size(), 1)
               ? unknown
               : static_cast<double>(judged.meeting.size()) / static_cast<double>(finished.size());
}

} // namespace

std::vector<Filter> requestLimitsIn(const std::string& text) {
    std::vector<Filter> limits;
    for (const std::string& condition : without(split(text, ','), {""})) {
        const Filter& limit = limits.emplace_back(Filter::parse(condition));
        if (!isOneOf(limit.column, limitedColumns) || !isKnown(parseNumber(limit.values.front()))) {
            throw Error("a limit on a request compares one of {} with a plain number, as in ttft_ms<500, unlike {}",
                        join(limitedColumns, ", "), excerpt(condition));
        }
    }
    return limits;
}

Judged judgeRequests(const Table& requests, const RowSet& rows, const std::vector<Filter>& limits) {
    RowSet meeting = Filter::equal("status", status::ok).narrow(requests, rows);
    RowSet notMissing = meeting;
    const RowSet withOneToken = Filter::parse("osl<=1").narrow(requests, meeting);
    for (const Filter& limit : limits) {
        const RowSet measured = requests[limit.column].setWhere(rows, CellTest::anyNumber());
        notMissing = notMissing - (measured - limit.narrow(requests, measured));
        // An answer of one token has no decoding that could be too slow.
        const bool isOfDecoding =
            isOneOf(limit.column, Spellings{"itl_ms", "tok_s_user", "longest_gap_ms", "stall_ms"});
        meeting = meeting - (rows - measured - (isOfDecoding ? withOneToken : RowSet()));
    }
    const RowSet missing = rows - notMissing;
    return {meeting - missing, missing};
}

Option goodputOption() {
    return {
        .key = "goodput",
        .title = "Good requests",
        .help = "What a request must meet to count for goodput_req_s, such as 'ttft_ms<500'",
        .type = Option::Type::List,
        .placeholder = "CONDITION",
        .example = "ttft_ms<500",
        .flag = "goodput",
        .offer = [](Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
            if (std::ranges::none_of(subject.datasets,
                                     [](const auto& run) { return run->hasTable(tables::requests); })) {
                choice.example.clear();
            } else {
                offerLimits(choice, subject, {"ttft_ms", "itl_ms", "latency_ms", "tok_s_user"});
            }
        }};
}

void addGoodput(Subject& runs, const ViewSpec& spec) {
    const std::vector<Filter> limits = requestLimitsIn(spec.option("goodput"));
    if (limits.empty()) {
        return;
    }
    std::vector<double> rates(runs.table.rowCount());
    for (Row run = 0; run < rates.size(); ++run) {
        rates[run] = runs.table["req_s"].number(run) * goodShareOf(detailsOfRun(runs, run, tables::requests), limits);
    }
    runs.notes.emplace_back(
        fmt::format("Goodput counts the requests with {}.", describeConditions(spec.option("goodput"))));
    if (const auto open = static_cast<std::size_t>(std::ranges::count(rates, false, isKnown)); open > 0) {
        runs.notes.emplace_back(fmt::format("It is unknown for {} without single requests that have those measures.",
                                            countOf(open, "run")));
    }
    runs.table.set("goodput_req_s", Column::ofNumbers(std::move(rates)));
}

} // namespace ringside

#include "core/views/serving/budget.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/views/common/metrics.h"
#include "core/views/slices.h"

#include <algorithm>
#include <utility>

namespace ringside {
namespace {

double positiveNumber(std::string_view text, std::string_view what) {
    const double number = parseNumber(trim(text));
    if (number > 0) {
        return number;
    }
    throw Error("{} is a number above 0, not {}", what, excerpt(text));
}

/// The axis that is up, if it is a throughput.
std::string rankingMetric(const ViewResult& result) {
    if (isOneOf(result.y, Spellings{"tok_s_gpu", "req_s_gpu", "output_tok_s", "req_s"})) {
        return result.y;
    }
    const Rows all = result.table.allRows();
    return result.table["gpus"].knownNumbers(all).size() == all.size() ? "tok_s_gpu" : "output_tok_s";
}

/// Sets `place`, and returns the rows that have one, workload after workload.
Rows placeBestOfEachSeries(ViewResult& result, const std::string& metric) {
    Table& table = result.table;
    const auto merit = [values = table[metric]](Row row) { return values.number(row); };
    const Rows eligible =
        Filter::parse(metric + "!=").apply(table, Filter::equal("meets_limits", true).apply(table, table.allRows()));
    std::vector<double> places(table.rowCount(), unknown);
    Rows placed;
    for (const RowSpan workload : Groups(table, eligible, {"workload"})) {
        Rows best;
        for (const RowSpan series : Groups(table, workload, {result.series})) {
            best.push_back(std::ranges::max(series, {}, merit));
        }
        std::ranges::stable_sort(best, std::greater(), merit);
        for (const Row row : best) {
            places[row] = static_cast<double>(std::ranges::find(best, merit(row), merit) - best.begin() + 1);
            placed.push_back(row);
        }
    }
    table.set("place", computeColumn(table.rowCount(), [&places](Row row) { return places[row]; }));
    return placed;
}

/// For a limit that no point meets, says how far it would have to give.
void noteNearestMiss(const Filter& limit, ViewResult& result) {
    const Rows all = result.table.allRows();
    const std::vector<double> values = result.table[limit.column].knownNumbers(all);
    if (values.empty() || !limit.apply(result.table, all).empty()) {
        return;
    }
    const auto distance = [bound = parseNumber(limit.values.front())](double value) { return std::abs(value - bound); };
    result.notes.emplace_back(fmt::format("The nearest to {} is {}.", limit.toString(),
                                          formatPrecise(std::ranges::min(values, {}, distance))));
}

} // namespace

Budget::Budget(const ViewSpec& spec) : m_spec(spec) {
    for (const std::string& text : without(split(spec.option("limits"), ','), {""})) {
        const Filter& limit = m_limits.emplace_back(Filter::parse(text));
        if (!isKnown(parseNumber(limit.values.front()))) {
            throw Error("a limit compares a column with a plain number, as in ttft_ms_p99<500, unlike {}",
                        excerpt(text));
        }
    }
    if (const std::string price = spec.option("gpu_price"); !price.empty()) {
        m_gpuHourPrice = positiveNumber(price, "the price of a GPU-hour");
    }
    if (const std::string target = spec.option("target"); !target.empty()) {
        const Names parts = split(target, '=');
        if (parts.size() != 2 || !isOneOf(parts[0], Spellings{"req_s", "output_tok_s"})) {
            throw Error("a target load is req_s=N or output_tok_s=N, not {}", excerpt(target));
        }
        m_targetColumn = parts[0];
        m_target = positiveNumber(parts[1], "a target load");
    }
}

Names Budget::columns() const {
    Names columns;
    for (const Filter& limit : m_limits) {
        addOnce(columns, limit.column);
    }
    return columns;
}

/// Unknown if it fails no limit, and lacks the metric of one.
Value Budget::meetsLimits(const Table& points, Row row) const {
    bool allKnown = true;
    for (const Filter& limit : m_limits) {
        if (!points[limit.column].at(row).known()) {
            allKnown = false;
        } else if (limit.apply(points, {&row, 1}).empty()) {
            return false;
        }
    }
    return allKnown ? Value(true) : Value();
}

void Budget::addCosts(ViewResult& result) const {
    constexpr double secondsInAnHour = 3600;
    Table& table = result.table;
    if (isKnown(m_gpuHourPrice)) {
        table.set("cost_per_mtok", computeColumn(table.rowCount(), [&](Row row) {
                      return m_gpuHourPrice * 1e6 / (table["tok_s_gpu"].number(row) * secondsInAnHour);
                  }));
        result.notes.emplace_back(fmt::format("Cost is per million output tokens, at {} a GPU-hour and full use.",
                                              formatPrecise(m_gpuHourPrice)));
    }
    if (isKnown(m_target)) {
        table.set("gpus_needed", computeColumn(table.rowCount(), [&](Row row) {
                      // A load of exactly three copies must not become four by rounding.
                      return std::ceil(m_target / table[m_targetColumn].number(row) - 1e-9) * table["gpus"].number(row);
                  }));
        result.notes.emplace_back(fmt::format("The GPUs needed are whole copies of a deployment, for {} {}.",
                                              formatPrecise(m_target), metricOf(m_targetColumn).unit));
    }
    for (const auto& [column, needs] : {std::pair<const char*, std::string>{"cost_per_mtok", "a GPU count"},
                                        {"gpus_needed", "a GPU count or " + m_targetColumn}}) {
        if (const Rows open = table.has(column) ? Filter::equal(column, {}).apply(table, table.allRows()) : Rows();
            !open.empty()) {
            result.notes.emplace_back(
                fmt::format("{} is unknown for {} without {}.", column, countOf(open.size(), "configuration"), needs));
        }
    }
}

Table Budget::rankingOf(const Subject& subject, const ViewResult& result, const std::string& metric,
                        RowSpan placed) const {
    const Table& table = result.table;
    const bool oneWorkload = table["workload"].distinct(table.allRows()).size() < 2;
    Table ranking(placed.size());
    const auto addNumbers = [&](const std::string& heading, const std::string& column) {
        if (table.has(column)) {
            ranking.set(heading, computeColumn(placed.size(), [&](Row row) {
                            return formatRounded(table[column].number(placed[row]));
                        }));
        }
    };
    addNumbers("Place", "place");
    ranking.set("Best of its series", computeColumn(placed.size(), [&](Row row) {
                    return describeRow(subject, table, placed[row],
                                       without({result.series, "workload", "concurrency", "request_rate"},
                                               {oneWorkload ? "workload" : ""}));
                }));
    addNumbers(metricOf(metric).unit, metric);
    for (const std::string& column : without(columns(), {metric})) {
        addNumbers(column, column);
    }
    addNumbers("Cost per M tokens", "cost_per_mtok");
    addNumbers("GPUs needed", "gpus_needed");
    return ranking;
}

std::string Budget::findingOf(const Subject& subject, const ViewResult& result, const std::string& metric,
                              RowSpan placed) const {
    const Table& table = result.table;
    const std::string limits = join(split(m_spec.option("limits"), ','), " and ");
    if (placed.empty()) {
        return limits.empty() ? "No run has a throughput." : fmt::format("No configuration meets {}.", limits);
    }
    const std::string count =
        limits.empty() ? ""
                       : fmt::format("{} is met by {} of {}. ", limits,
                                     Filter::equal("meets_limits", true).apply(table, table.allRows()).size(),
                                     countOf(table.rowCount(), "configuration"));
    const Row best = placed.front();
    return fmt::format("{}The best{} is {}, with {} {}.", count,
                       table["workload"].distinct(placed).size() > 1 ? " for " + table["workload"].at(best).toString()
                                                                     : "",
                       describeRow(subject, table, best, {result.series, "concurrency", "request_rate"}),
                       formatRounded(table[metric].number(best)), metricOf(metric).unit);
}

void Budget::apply(const Subject& subject, ViewResult& result) const {
    if (m_limits.empty() && !isKnown(m_gpuHourPrice) && !isKnown(m_target)) {
        return;
    }
    Table& table = result.table;
    table.set("meets_limits", computeColumn(table.rowCount(), [&](Row row) { return meetsLimits(table, row); }));
    if (const Rows open = Filter::equal("meets_limits", {}).apply(table, table.allRows()); !open.empty()) {
        result.notes.emplace_back(
            fmt::format("{} without the metric of a limit cannot be ranked.", countOf(open.size(), "configuration")));
    }
    for (const Filter& limit : m_limits) {
        noteNearestMiss(limit, result);
    }
    const std::string metric = rankingMetric(result);
    const Rows placed = placeBestOfEachSeries(result, metric);
    if (const Rows erring = Filter::parse("errors>0").apply(table, placed); !erring.empty()) {
        result.notes.emplace_back(fmt::format(
            "Warning: {} had failed requests, which its latencies leave out; the limit errors=0 rules that out.",
            describeRow(subject, table, erring.front(), {result.series, "concurrency"})));
    }
    addCosts(result);
    // The failed runs give up the inset, and are told in words.
    addAll(result.notes, std::exchange(result.details, {}));
    result.inset = rankingOf(subject, result, metric, placed);
    result.key = table.take({});
    result.finding = findingOf(subject, result, metric, placed);
    result.details = {result.finding};
}

} // namespace ringside

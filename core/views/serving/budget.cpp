#include "core/views/serving/budget.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/views/common/metrics.h"
#include "core/views/selection.h"
#include "core/views/serving/rates.h"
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
    if (isOneOf(result.y,
                Spellings{"tok_s_gpu", "req_s_gpu", "output_tok_s", "req_s", "goodput_req_s", "total_tok_s"})) {
        return result.y;
    }
    const Rows all = result.table.allRows();
    return result.table["gpus"].knownNumbers(all).size() == all.size() ? "tok_s_gpu" : "output_tok_s";
}

/// Sets `place`, and returns the rows that have one, workload after workload.
Rows placeBestOfEachSeries(ViewResult& result, const std::string& metric, bool isLessBetter) {
    Table& table = result.table;
    const auto merit = [isLessBetter, values = table[metric]](Row row) {
        return isLessBetter ? -values.number(row) : values.number(row);
    };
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

/// All that may name a run's kind of GPU.
std::string hardwareOf(const Table& runs, Row run) {
    Names names;
    for (const char* column : {"label", "deployment", "gpu", "hardware"}) {
        names.emplace_back(runs.has(column) ? runs[column].text(run) : "");
    }
    return join(names, " ");
}

/// For a limit that no point meets, says how far it would have to give.
void noteNearestMiss(const Filter& limit, ViewResult& result) {
    const Rows all = result.table.allRows();
    const std::vector<double> values = result.table[limit.column].knownNumbers(all);
    if (values.empty() || !limit.apply(result.table, all).empty()) {
        return;
    }
    const auto distance = [bound = parseNumber(limit.values.front())](double value) { return std::abs(value - bound); };
    result.notes.emplace_back(fmt::format("The nearest to {} is {}.", describeFilter(limit),
                                          formatPrecise(std::ranges::min(values, {}, distance))));
}

} // namespace

std::string describeRanked(const std::string& column, double number) {
    return column == "cost_per_mtok" ? fmt::format("a cost of {} per million tokens", formatRounded(number))
                                     : metricOf(column).formatWithUnit(number);
}

std::string missesInWords(std::string_view misses) {
    constexpr std::string_view between = " and ";
    Names worded;
    while (!misses.empty()) {
        const std::size_t amount = misses.find(" by ");
        const std::size_t end = std::min(misses.find(between, amount), misses.size());
        const std::string limit(misses.substr(0, amount));
        std::string by(misses.substr(amount, end - amount));
        const std::string unit = fieldNamed(limit.substr(0, limit.find_first_of("<>"))).unit;
        by.insert(std::min(by.find(" ("), by.size()), unit.empty() ? "" : " " + unit);
        worded.push_back(describeConditions(limit) + by);
        misses.remove_prefix(std::min(end + between.size(), misses.size()));
    }
    return join(worded, between);
}

Budget::Budget(const ViewSpec& spec) : m_spec(spec), m_prices(spec.option("gpu_price")) {
    for (const std::string& text : without(split(spec.option("limits"), ','), {""})) {
        const Filter& limit = m_limits.emplace_back(Filter::parse(text));
        if (!isKnown(parseNumber(limit.values.front()))) {
            throw Error("a limit compares a column with a plain number, as in ttft_ms_p99<500, unlike {}",
                        excerpt(text));
        }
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

std::pair<std::string, bool> Budget::rankedBy(const ViewResult& result) const {
    return {m_prices.differByKind() ? "cost_per_mtok" : rankingMetric(result), m_prices.differByKind()};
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

/// "ttft_ms_p99<500 by 120 (24 %)".
std::string Budget::missesOf(const Table& points, Row row) const {
    Names misses;
    for (const Filter& limit : m_limits) {
        const double bound = parseNumber(limit.values.front());
        if (const double excess = std::abs(points[limit.column].number(row) - bound);
            isKnown(excess) && limit.apply(points, {&row, 1}).empty()) {
            misses.push_back(fmt::format("{} by {}{}", limit.toString(), formatRounded(excess),
                                         bound > 0 ? " (" + formatPercent(100 * excess / bound) + ")" : ""));
        }
    }
    return join(misses, " and ");
}

/// Of the points that would beat the best, the one that the limits keep out by the least.
void Budget::addNearestMiss(const Subject& subject, ViewResult& result) const {
    const Table& table = result.table;
    const auto [metric, isLessBetter] = rankedBy(result);
    const Rows winners = Filter::equal("place", 1).apply(table, table.allRows());
    Rows rivals = Filter::parse("misses!=").apply(table, table.allRows());
    if (!winners.empty()) {
        const Row best = winners.front();
        rivals = Filter::equal("workload", table["workload"].at(best)).apply(table, rivals);
        rivals = Filter{metric,
                        isLessBetter ? Filter::Test::Less : Filter::Test::Greater,
                        {table[metric].at(best).toString()}}
                     .apply(table, rivals);
    }
    const auto distance = [&](Row row) {
        double sum = 0;
        for (const Filter& limit : m_limits) {
            const double bound = parseNumber(limit.values.front());
            const bool isMet = !limit.apply(table, {&row, 1}).empty();
            sum +=
                isMet ? 0
                      : knownOr(std::abs(table[limit.column].number(row) - bound) / std::max(std::abs(bound), 1e-9), 0);
        }
        return sum;
    };
    if (!rivals.empty()) {
        const Row nearest = std::ranges::min(rivals, {}, distance);
        result.notes.emplace_back(fmt::format(
            "The nearest miss is {}, with {}; it misses {}.",
            describeRow(subject, table, nearest, {result.series, "concurrency", "request_rate"}),
            describeRanked(metric, table[metric].number(nearest)), missesInWords(table["misses"].text(nearest))));
    }
}

void Budget::addCosts(const Subject& subject, ViewResult& result) const {
    constexpr double secondsInAnHour = 3600;
    Table& table = result.table;
    if (!m_prices.empty()) {
        std::map<std::string_view, double> prices;
        for (const Row run : Groups(subject.table, subject.rows, {"deployment"}).firstRows()) {
            prices[subject.table["deployment"].text(run)] = m_prices.priceOf(hardwareOf(subject.table, run));
        }
        table.set("cost_per_mtok", computeColumn(table.rowCount(), [&](Row row) {
                      return prices.at(table["deployment"].text(row)) * 1e6 /
                             (table["tok_s_gpu"].number(row) * secondsInAnHour);
                  }));
        result.notes.emplace_back(
            fmt::format("Cost is per million output tokens, at {} and full use.", m_prices.describe()));
    }
    if (isKnown(m_target)) {
        table.set("gpus_needed", computeColumn(table.rowCount(), [&](Row row) {
                      // A load of exactly three copies must not become four by rounding.
                      return std::ceil(m_target / table[m_targetColumn].number(row) - 1e-9) * table["gpus"].number(row);
                  }));
        result.notes.emplace_back(fmt::format("The GPUs needed are whole copies of a deployment, for {} {}.",
                                              formatPrecise(m_target), metricOf(m_targetColumn).unit));
    }
    for (const auto& [column, needs] :
         {std::pair<const char*, std::string>{"cost_per_mtok", m_prices.differByKind()
                                                                   ? "a GPU count or the name of one priced kind of GPU"
                                                                   : "a GPU count"},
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
    const std::string throughput = metric == "cost_per_mtok" ? "tok_s_gpu" : metric;
    addNumbers(metricOf(throughput).unit, throughput);
    for (const std::string& column : without(columns(), {throughput})) {
        addNumbers(headingOfColumn(column), column);
    }
    addNumbers("Cost per M tokens", "cost_per_mtok");
    addNumbers("GPUs needed", "gpus_needed");
    return ranking;
}

std::string Budget::findingOf(const Subject& subject, const ViewResult& result, const std::string& metric,
                              RowSpan placed) const {
    const Table& table = result.table;
    const std::string limits = describeConditions(m_spec.option("limits"));
    if (placed.empty() && metric == "cost_per_mtok" &&
        !Filter::equal("meets_limits", true).apply(table, table.allRows()).empty()) {
        return "No configuration that could be chosen has a cost.";
    }
    if (placed.empty()) {
        return limits.empty() ? "No run has a throughput." : fmt::format("No configuration meets {}.", limits);
    }
    const std::string count =
        limits.empty() ? ""
                       : fmt::format("{} {} met by {} of {}. ", capitalised(limits), m_limits.size() > 1 ? "are" : "is",
                                     Filter::equal("meets_limits", true).apply(table, table.allRows()).size(),
                                     countOf(table.rowCount(), "configuration"));
    const Row best = placed.front();
    return fmt::format("{}The {}{} is {}, with {}.", count, metric == "cost_per_mtok" ? "cheapest" : "best",
                       table["workload"].distinct(placed).size() > 1 ? " for " + table["workload"].at(best).toString()
                                                                     : "",
                       describeRow(subject, table, best, {result.series, "concurrency", "request_rate"}),
                       describeRanked(metric, table[metric].number(best)));
}

void Budget::apply(const Subject& subject, ViewResult& result) const {
    if (m_limits.empty() && m_prices.empty() && !isKnown(m_target)) {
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
    table.fill("place", {});
    addCosts(subject, result);
    const auto [metric, isLessBetter] = rankedBy(result);
    const Rows placed = placeBestOfEachSeries(result, metric, isLessBetter);
    if (!m_limits.empty()) {
        table.set("misses", computeColumn(table.rowCount(), [&](Row row) { return missesOf(table, row); }));
        addNearestMiss(subject, result);
    }
    if (!m_targetColumn.empty()) {
        addAll(result.notes, notesOnRates(subject, {m_targetColumn}));
    }
    if (const Rows erring = Filter::parse("errors>0").apply(table, placed); !erring.empty()) {
        result.notes.push_back(Message::warning(
            fmt::format("{} had failed requests, which its latencies leave out.",
                        describeRow(subject, table, erring.front(), {result.series, "concurrency"})),
            {Remedy::viewSetting("rule that out", "limits", join({m_spec.option("limits"), "errors=0"}, ","))}));
    }
    // The failed runs give up the inset, and are told in words.
    addAll(result.notes, std::exchange(result.details, {}));
    result.inset = rankingOf(subject, result, metric, placed);
    result.key = table.take({});
    result.finding = findingOf(subject, result, metric, placed);
    result.details = {result.finding};
}

} // namespace ringside

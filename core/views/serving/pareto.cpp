#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/views/common/metrics.h"
#include "core/views/requests/goodput.h"
#include "core/views/serving/budget.h"
#include "core/views/serving/frontier.h"
#include "core/views/serving/model_names.h"
#include "core/views/serving/pareto_chart.h"
#include "core/views/serving/points.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace ringside {
namespace {

void chooseAxes(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    result.x = spec.x.empty() ? "tok_s_user" : spec.x;
    result.y = spec.y.empty() ? throughputColumn(subject, result) : spec.y;
}

void noteWhatIsNotDrawn(ViewResult& result) {
    if (const std::size_t unplaced =
            Filter::equal("on_frontier", {}).narrow(result.table, result.table.everyRow()).size();
        unplaced > 0) {
        result.notes.emplace_back(fmt::format("{} with no {} or no {} left out.", countOf(unplaced, "configuration"),
                                              fieldNamed(result.x).titleInProse(),
                                              fieldNamed(result.y).titleInProse()));
    }
}

/// Says what to take from the frontier of several series: its one winner, or the two ends to choose between.
std::string choiceAmong(const Subject& subject, const ViewResult& result, const RowSet& drawn, const RowSet& leading) {
    const Table& table = result.table;
    const auto bestIn = [&](const std::string& column, RowSpan rows) {
        return std::ranges::max(rows, {}, [&, metric = metricOf(column), &cells = table[column]](Row row) {
            return metric.merit(cells.number(row));
        });
    };
    // Workloads have frontiers of their own, so the advice is about one of them.
    const Groups panels(table, leading, without({result.panel}, {""}));
    const RowSpan front = std::ranges::max(panels, {}, &RowSpan::size);
    const std::string scope = panels.size() > 1 ? fmt::format("For {}, ", table[result.panel].text(front.front())) : "";
    const auto nameOf = [&](Row row) {
        return describeRow(subject, table, row, {result.series, varyingLoad(table, drawn)});
    };
    const auto reach = [&](const std::string& column, Row row) {
        return metricOf(column).formatWithUnit(table[column].number(row));
    };
    const Row up = bestIn(result.y, front);
    const Row across = bestIn(result.x, front);
    if (front.size() == 1) {
        return capitalised(fmt::format("{}there is nothing to trade: {} is best on both axes, with {} at {}.", scope,
                                       nameOf(up), reach(result.y, up), reach(result.x, up)));
    }
    const std::vector<Value> leaders = table[result.series].distinct(front);
    if (leaders.size() == 1) {
        return capitalised(fmt::format("{}choose {}: it has the whole frontier, from {} to {}.", scope,
                                       leaders.front().toString(), reach(result.y, up), reach(result.x, across)));
    }
    return capitalised(fmt::format("{}choose {} for {}, or {} for {}. Set a limit to pick a point between them.", scope,
                                   nameOf(up), reach(result.y, up), nameOf(across), reach(result.x, across)));
}

std::string paretoFinding(const Subject& subject, const ViewResult& result) {
    const Table& table = result.table;
    const RowSet drawn = Filter::parse("on_frontier!=").narrow(table, table.everyRow());
    if (drawn.empty()) {
        return "No run has both metrics.";
    }
    const RowSet leading = Filter::equal("on_overall_frontier", true).narrow(table, drawn);
    if (table[result.series].distinct(drawn).size() > 1) {
        return choiceAmong(subject, result, drawn, leading);
    }
    const Field y = metricOf(result.y);
    const Row peak =
        std::ranges::max(drawn, {}, [&, &up = table[result.y]](Row row) { return y.merit(up.number(row)); });
    const std::string name = describeRow(subject, table, peak, {"workload", varyingLoad(table, drawn)});
    return fmt::format("Over {}, the peak is {} {}, at {} {}{}.", countOf(drawn.size(), "configuration"),
                       formatRounded(table[result.y].number(peak)), y.unit, formatRounded(table[result.x].number(peak)),
                       metricOf(result.x).unit, name.empty() ? "" : " (" + name + ")");
}

/// Of the points that meet the limits, those that no other of them beats.
Column passingFrontierOf(const ViewResult& result) {
    const Table& points = result.table;
    const Column passes = points["meets_limits"];
    const Column frontier = frontierWithin(points, result.x, result.y, without({result.panel, "meets_limits"}, {""}));
    return computeColumn(points.rowCount(),
                         [&](Row row) { return passes.text(row) == "true" ? frontier.text(row) : ""; });
}

/// The 95 % confidence region of the mean of each point's repeats, by Hotelling's T², as the Cholesky factor of its
/// shape.
void addEllipses(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    Messages ignored;
    const Table runs = withOneUserRate(subject.table, subject.okRows(), ignored);
    TableBuilder ellipses(split("mean_x mean_y reach_x shear reach_y", ' '));
    for (const RowSpan repeats : repeatsOfRuns(subject, spec)) {
        const std::vector<double> xs = runs[result.x].numbers(repeats);
        const std::vector<double> ys = runs[result.y].numbers(repeats);
        const auto count = static_cast<double>(repeats.size());
        const Position mean{std::reduce(xs.begin(), xs.end()) / count, std::reduce(ys.begin(), ys.end()) / count};
        double xx = 0;
        double xy = 0;
        double yy = 0;
        for (std::size_t at = 0; at < xs.size(); ++at) {
            xx += (xs[at] - mean.x) * (xs[at] - mean.x);
            xy += (xs[at] - mean.x) * (ys[at] - mean.y);
            yy += (ys[at] - mean.y) * (ys[at] - mean.y);
        }
        const double scale = count < 3 ? unknown : std::sqrt((std::pow(0.05, -2 / (count - 2)) - 1) / count);
        const double shear = xx > 0 ? xy / std::sqrt(xx) : 0;
        ellipses.addRow(mean.x, mean.y, scale * std::sqrt(xx), scale * shear,
                        scale * std::sqrt(std::max(yy - shear * shear, 0.0)));
    }
    result.parts[Part::Spread].setAll(ellipses.finish());
}

ViewResult frontierOfSlice(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Pareto frontier"};
    chooseAxes(subject, spec, result);
    const Budget budget(spec);
    poolRuns(subject, spec, result, budget.columns());
    Table& table = result.table;
    const Names series = spec.by.empty() ? Names{"series", "workload"} : Names{"series"};
    const std::array rivals{series, without({result.panel}, {""})};
    std::array<Column, 2> frontiers;
    forEachInParallel(
        rivals.size(),
        [&](std::size_t at) { frontiers.at(at) = frontierWithin(table, result.x, result.y, rivals.at(at)); },
        threadsFor(table.names().size() * table.rowCount()));
    table.set("on_frontier", frontiers.front());
    table.set("on_overall_frontier", frontiers.back());

    result.key = table
                     .select(unionOf({result.series, "workload", varyingLoad(table, table.allRows())},
                                     {result.x, result.y, "ttft_ms"}))
                     .take(Filter::equal("on_overall_frontier", true).narrow(table, table.everyRow()));

    noteWhatIsNotDrawn(result);
    result.finding = paretoFinding(subject, result);
    budget.apply(subject, result);
    if (!budget.limits().empty()) {
        table.set("on_passing_frontier", passingFrontierOf(result));
    }
    if (spec.option("spread") == "ellipse") {
        addEllipses(subject, spec, result);
    }
    return result;
}

/// The best row of a result that has a ranking, if any meets the limits.
std::optional<Row> winnerOf(const ViewResult& result) {
    const Rows first =
        result.table.has("place") ? Filter::equal("place", 1).apply(result.table, result.table.allRows()) : Rows();
    return first.empty() ? std::nullopt : std::optional(first.front());
}

/// Builds of one model in other number formats have other names, and so lie in other slices.
void mentionBetterBuild(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    const std::optional<Row> own = winnerOf(result);
    const auto [metric, isLessBetter] = Budget(spec).rankedBy(result);
    const Table& points = result.table;
    const Row like = own.value_or(0);
    const RowSet alike = passingRows(subject.table, subject.unsliced - subject.rows,
                                     {Filter::equal("isl", points["isl"].at(like)),
                                      Filter::equal("osl", points["osl"].at(like)), Filter::parse("status=ok")});
    double best = own ? points[metric].number(*own) : unknown;
    std::string mention;
    for (const RowSpan build : Groups(subject.table, alike, {"model"})) {
        const std::string model(subject.table["model"].text(build.front()));
        if (!areBuildsOfOneModel(model, points["model"].text(like))) {
            continue;
        }
        Subject other = subject;
        other.rows = Rows(build.begin(), build.end());
        const ViewResult rival = frontierOfSlice(other, spec);
        const std::optional<Row> winner = winnerOf(rival);
        if (const double number = winner ? rival.table[metric].number(*winner) : unknown;
            winner && isKnown(number) && (!isKnown(best) || (isLessBetter ? number < best : number > best))) {
            best = number;
            mention =
                fmt::format("Outside this slice, {} has {} ({}).", model, describeRanked(metric, number),
                            describeRow(subject, rival.table, *winner, {rival.series, "concurrency", "request_rate"}));
        }
    }
    if (!mention.empty()) {
        result.finding = join({result.finding, mention}, " ");
        result.notes.push_back({"Other builds of this model are in other slices.",
                                {Remedy::openFact("rank them together", "model", "'PATTERN->NAME'")}});
    }
}

ViewResult analysePareto(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = frontierOfSlice(subject, spec);
    if (result.table.has("place") && result.table.rowCount() > 0) {
        mentionBetterBuild(subject, spec, result);
    }
    return result;
}

void offerLimitsOfRuns(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
    Names columns{"ttft_ms_p99"};
    for (const Field& field : knownFields()) {
        for (const char* statistic : {"", "_p50", "_p90", "_p95", "_p99"}) {
            if (field.better != Field::Better::Neither) {
                addOnce(columns, field.name + statistic);
            }
        }
    }
    offerLimits(choice, subject, unionOf(columns, {"errors", "gpus", "concurrency"}));
}

void offerTargets(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
    offerLimits(choice, subject, {"req_s", "output_tok_s"});
    choice.tests = {Filter::Test::Equal};
}

} // namespace

View paretoView() {
    return {
        .name = "pareto",
        .shortTitle = "Pareto",
        .kind = Kind::Serving,

        .options =
            {metricOption("x", "Across"),
             metricOption("y", "Up"),
             byOption(),
             mergeOption(),
             statisticOption(),
             scaleOption("Axes", false),
             {.key = "limits",
              .title = "Limits",
              .help = "What a deployment or a request must meet, such as 'ttft_ms_p99<500' or 'ttft_ms<500'",
              .type = Option::Type::List,
              .placeholder = "CONDITION",
              .example = "ttft_ms_p99<500, tok_s_user>=30",
              .flag = "limit",
              .offer = offerLimitsOfRuns},
             {.key = "gpu_price",
              .title = "Price of a GPU-hour",
              .help =
                  "The price of a GPU-hour, for the cost per million tokens; KIND=PRICE for each kind ranks by cost",
              .type = Option::Type::List,
              .placeholder = "PRICE",
              .example = "2.50, or h100=2.5, b200=4",
              .flag = "gpu-price"},
             {.key = "target",
              .title = "Target load",
              .help = "req_s=N or output_tok_s=N, for the GPUs that this load needs",
              .placeholder = "COL=N",
              .example = "req_s=100",
              .flag = "target",
              .offer = offerTargets},
             goodputOption(),
             {"spread",
              "",
              "How repeats are shown: from least to most, or by the 95 % confidence region of their mean",
              Option::Type::OneOf,
              {{"bars", "bars"}, {"ellipse", "ellipses"}}}},
        .sliceColumns = servingSliceColumns,
        .analyse = analysePareto,
        .draw = paretoChart};
}

} // namespace ringside

#include "core/views/common/metrics.h"

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace ringside {
namespace {

double percentileOf(std::string_view stat) {
    const double percent = stat.starts_with('p') ? parseNumber(stat.substr(1)) : unknown;
    return percent > 0 && percent < 100 ? percent : unknown;
}

bool isStatistic(std::string_view stat) {
    return stat == "avg" || isKnown(percentileOf(stat));
}

std::string statisticFor(const Field& metric, std::string_view stat) {
    return metric.better == Field::Better::Higher && stat != "avg" ? fmt::format("p{:g}", 100 - percentileOf(stat))
                                                                   : std::string(stat);
}

Names statisticsOf(const Table& serving) {
    Names statistics{"avg"};
    for (const std::string& column : serving.names()) {
        if (const std::string suffix = column.substr(column.rfind('_') + 1); isStatistic(suffix)) {
            addOnce(statistics, suffix);
        }
    }
    return statistics;
}

} // namespace

Field metricOf(std::string_view column, std::string_view stat) {
    if (const std::optional<Field> field = knownField(column); field && field->better != Field::Better::Neither) {
        Field metric = *field;
        metric.title = field->hasStatistics ? fieldNamed(fmt::format("{}_{}", column, statisticFor(metric, stat))).title
                                            : metric.title;
        return metric;
    }
    Names columns;
    for (const Field& known : knownFields()) {
        if (known.better != Field::Better::Neither) {
            columns.push_back(known.name);
        }
    }
    throw Error("{} is not a metric; the metrics are: {}", excerpt(column), join(columns, ", "));
}

Messages fillStatistic(Table& serving, const std::string& stat) {
    if (!isStatistic(stat)) {
        throw Error("a statistic is avg or a percentile such as p50 or p99, not {}", excerpt(stat));
    }
    Messages notes;
    Names absent;
    for (const Field& known : knownFields()) {
        if (!known.hasStatistics || stat == "avg" || !serving.has(known.name)) {
            continue;
        }
        const std::string column = known.name + "_" + statisticFor(known, stat);
        serving.set(known.name, serving.has(column) ? serving[column] : Column::constant({}, serving.rowCount()));
        if (!serving.has(column)) {
            absent.push_back(column);
        }
    }
    if (!absent.empty()) {
        notes.emplace_back(fmt::format("No file has {}; the statistics are: {}.", join(absent, ", "),
                                       join(statisticsOf(serving), ", ")));
    }

    const Column reported = serving["tok_s_user"];
    const Column tokenMs = serving["itl_ms"];
    serving.set("tok_s_user", computeColumn(reported.size(), [&](Row row) {
                    return knownOr(reported.number(row), 1000 / tokenMs.number(row));
                }));
    serving.set("tok_s_user_from", computeColumn(reported.size(), [&](Row row) {
                    if (isKnown(reported.number(row))) {
                        return "tool";
                    }
                    return tokenMs.number(row) > 0 ? "itl_ms" : "";
                }));
    return notes;
}

} // namespace ringside

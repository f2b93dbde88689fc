#include "core/views/charts/curves.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/views/common/metrics.h"
#include "core/views/requests/goodput.h"
#include "core/views/serving/points.h"
#include "core/views/serving/run_settings.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

std::string curvesFinding(const Subject& subject, const ViewResult& result, const Field& metric) {
    const Table& table = result.table;
    const Rows drawn =
        Filter::parse(result.y + "!=").apply(table, Filter::parse(result.x + ">0").apply(table, table.allRows()));
    if (drawn.empty()) {
        return fmt::format("No run has both its {} and this metric.", lowerCase(result.xTitle));
    }
    const Column& values = table[result.y];
    const auto [worst, best] =
        std::ranges::minmax(drawn, {}, [&](Row row) { return metric.merit(values.number(row)); });
    const auto describe = [&](Row row) {
        return fmt::format("{} {} ({})", formatRounded(values.number(row)), metric.unit,
                           describeRow(subject, table, row, {result.series, result.x}));
    };
    return drawn.size() == 1 ? fmt::format("The one configuration gives {}.", describe(best))
                             : fmt::format("The best is {}, and the worst {}.", describe(best), describe(worst));
}

const Names loadsOfCurves{"concurrency", "request_rate"};

bool isCurveSetting(const Subject& subject, const std::string& column) {
    const bool isOurs = isOneOf(column, Spellings{"concurrency", "request_rate", "isl", "osl", "gpus"});
    return (isOurs || isOneOf(column, ownColumnsOfRuns(subject.table))) &&
           subject.table[column].hasNumber(subject.rows);
}

/// Less its words that state the number, such as "tp4" or "max_num_seqs=64".
std::string withoutWordsOf(std::string_view label, const std::string& column, double number) {
    Names words = split(label, ' ');
    const auto states = [stated = Value(number).toString()](const std::string& word) {
        return word.ends_with(stated) &&
               (word.size() == stated.size() || !isDigit(word[word.size() - stated.size() - 1]));
    };
    const auto isNamed = [&](const std::string& word) {
        return states(word) && (word.starts_with(column + "=") || (column == "gpus" && word.starts_with("tp")));
    };
    const auto word = std::ranges::any_of(words, isNamed) ? std::ranges::find_if(words, isNamed)
                                                          : std::ranges::find_if(words, states);
    if (word != words.end()) {
        word->clear();
    }
    return join(words, " ");
}

/// Along a setting, what held a series together may be that very setting, and each load is a curve of its own.
void regroupAlongSetting(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    Table& table = result.table;
    const bool isLength = result.x == "isl" || result.x == "osl";
    if (isLength) {
        table.set("workload", computeColumn(table.rowCount(), [&](Row row) {
                      return describeRow(subject, table, row, {"model", result.x == "isl" ? "osl" : "isl"});
                  }));
        result.identity = unionOf(without(result.identity, {"workload"}), {"isl", "osl"});
    }
    if (!spec.by.empty()) {
        return;
    }
    Names loads = loadsOfCurves;
    std::erase_if(loads,
                  [&table](const std::string& load) { return table[load].distinct(table.everyRow()).size() < 2; });
    const auto nameCurves = [&](bool isShortened) {
        table.set("series", computeColumn(table.rowCount(), [&](Row row) {
                      const std::string_view label = table["label"].text(row);
                      const std::string name =
                          join({isShortened ? withoutWordsOf(label, result.x, table[result.x].number(row))
                                            : std::string(label),
                                describeRow(subject, table, row, loads)},
                               " · ");
                      return name.empty() ? "all runs" : name;
                  }));
    };
    nameCurves(true);
    // Two points at one place of a curve would be two deployments.
    if (Groups(table, {"series", "workload", result.x}).size() < table.rowCount()) {
        nameCurves(false);
    }
    result.series = "series";
}

ViewResult analyseCurves(const Subject& subject, const ViewSpec& spec) {
    if (!spec.x.empty() && !isOneOf(spec.x, loadsOfCurves) && !isCurveSetting(subject, spec.x)) {
        throw Error(
            "curves of serving runs go along concurrency, request_rate or another setting that is a number, not {}",
            spec.x);
    }
    ViewResult result{.x = spec.x.empty() ? varyingLoad(subject.table, subject.rows) : spec.x};
    result.y = spec.y.empty() ? throughputColumn(subject, result) : spec.y;
    const Field metric = metricOf(result.y, spec.stat);
    result.xTitle = fieldNamed(result.x).label();
    const bool isAlongLoad = isOneOf(result.x, loadsOfCurves);
    result.yTitle = metric.label();
    result.title = metric.title + " against " + (isAlongLoad ? "load" : lowerCase(fieldNamed(result.x).title));
    poolRuns(subject, spec, result);
    if (!isAlongLoad) {
        regroupAlongSetting(subject, spec, result);
    }
    for (const std::string& column : {result.x, result.y}) {
        if (const Rows unplaced = Filter::equal(column, {}).apply(result.table, result.table.allRows());
            !unplaced.empty()) {
            result.notes.emplace_back(
                fmt::format("{} with no {} left out.", countOf(unplaced.size(), "configuration"), column));
        }
    }
    if (!result.parts[Part::Spread]["low"].knownNumbers(result.parts[Part::Spread].allRows()).empty()) {
        result.notes.emplace_back("Bars span the repeats.");
    }
    result.key = result.table.select({result.series, "workload", result.x, result.y, "repeats"});
    result.finding = curvesFinding(subject, result, metric);
    return result;
}

void offerCurveSettings(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/,
                        const ViewResult& /*result*/) {
    for (const std::string& column :
         unionOf(unionOf(loadsOfCurves, {"isl", "osl", "gpus"}), ownColumnsOfRuns(subject.table))) {
        const bool varies = isCurveSetting(subject, column) && subject.table[column].distinct(subject.rows).size() > 1;
        if (column == choice.current || (varies && subject.table.field(column).role == Field::Role::Setting)) {
            choice.values.emplace_back(column, fieldNamed(column).title);
        }
    }
}

} // namespace

View servingCurvesView() {
    return {.name = "curves",
            .shortTitle = "Load curves",
            .kind = Kind::Serving,

            .options = {axisOption("x", "Along", offerCurveSettings), metricOption("y", "Metric"), byOption(),
                        mergeOption(), statisticOption(), scaleOption("Axis", false), goodputOption()},
            .sliceColumns = servingSliceColumns,
            .analyse = analyseCurves,
            .draw = curvesChart};
}

} // namespace ringside

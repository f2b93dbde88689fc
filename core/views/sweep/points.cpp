#include "core/views/sweep/points.h"

#include "core/base/error.h"
#include "core/catalog/statuses.h"
#include "core/table/statistics/distribution.h"
#include "core/views/common/pooling.h"
#include "core/views/slices.h"
#include "core/views/sweep/repeats.h"

#include <algorithm>

namespace ringside {
namespace {

const Names settings{"device", "collective", "ranks", "dtype", "fusion", "variant", "placement"};
const Names sizes{"tokens", "hidden", "bytes"};

Names competitorColumns(const ViewSpec& spec) {
    return spec.by.empty() ? Names{"strategy"} : spec.by;
}

/// Where the user has not merged them, two files are two runs.
Names runColumns(const Subject& subject, const Names& separating) {
    return without(unionOf({"source"}, separating), subject.merged);
}

Names usualIdentity(const ViewSpec& spec) {
    return unionOf(unionOf(pointColumns(spec), competitorColumns(spec)), {"bytes"});
}

/// The file's own settings in which rows differ that would otherwise be repeats.
Names separatingColumns(const Subject& subject, const ViewSpec& spec) {
    const Names own = ownColumnsOf(subject.table);
    return own.empty() ? own
                       : separatingSettings(subject.table, subject.okRows(),
                                            unionOf(usualIdentity(spec), runColumns(subject, {})), own);
}

/// What tells each run of one competitor from its others. `firstRows` has one row of each.
Names runNames(const Subject& subject, const Table& pooled, const Rows& firstRows, const Names& columns) {
    Names telling = columns;
    std::erase_if(telling, [&](const std::string& column) { return pooled[column].rank(firstRows).values.size() < 2; });
    Names names;
    for (const Row row : firstRows) {
        const Names ofFile = without(telling, {"source"});
        const std::string name =
            join({ofFile.size() < telling.size() ? describeRow(subject, pooled, row, {"source"}) : "",
                  describeSettings(pooled, row, ofFile)},
                 ", ");
        names.push_back(name.empty() && !telling.empty() ? "no " + join(telling, ", ") : name);
    }
    return names;
}

/// What competes, followed by its file and its other settings where several runs measured the same thing.
Column competitorNames(const Subject& subject, const Table& pooled, const ViewSpec& spec, const Names& ofRun) {
    const Names competitors = competitorColumns(spec);
    Names names;
    std::vector<std::uint32_t> nameOfRow(pooled.rowCount());
    for (const RowSpan rows : Groups(pooled, unionOf(without(pointColumns(spec), sizes), competitors))) {
        const Groups runs(pooled, rows, ofRun);
        const Names ofRuns = runNames(subject, pooled, runs.firstRows(), ofRun);
        const std::string name = describeRow(subject, pooled, rows.front(), competitors);
        for (std::size_t run = 0; run < runs.size(); ++run) {
            for (const Row row : runs[run]) {
                nameOfRow[row] = static_cast<std::uint32_t>(names.size());
            }
            names.push_back((name.empty() ? "no " + join(competitors, ", ") : name) +
                            (runs.size() > 1 ? " (" + ofRuns[run] + ")" : ""));
        }
    }
    return computeColumn(pooled.rowCount(), [&](Row row) -> const std::string& { return names[nameOfRow[row]]; });
}

/// Rows with a shape are drawn by tokens and hidden size, and the others by size and rank count.
std::vector<RowSet> byHavingShapes(const Subject& subject) {
    const RowSet shaped = subject.passing({Filter::parse("tokens>0"), Filter::parse("hidden>0")});
    return shaped.empty() || shaped.size() == subject.rows.size() ? std::vector{subject.rows}
                                                                  : std::vector{shaped, subject.rows - shaped};
}

/// Without peer access the same strategies have quite other times, and nothing else in a figure tells.
std::string hostMemoryNote(const Subject& subject) {
    const Table& table = subject.table;
    if (!table.has("transport")) {
        return {};
    }
    const RowSet rows = subject.passing({Filter::equal("transport", "host memory")});
    if (rows.empty()) {
        return {};
    }
    Names strategies;
    for (const Value& strategy : table["strategy"].distinct(rows)) {
        strategies.push_back(strategy.text());
    }
    return table["transport"].distinct(subject.rows).size() == 1
               ? "All data went through host memory, without peer access."
               : fmt::format("Data went through host memory for {}.", join(strategies, ", "));
}

} // namespace

Names pointColumns(const ViewSpec& spec) {
    Names columns = without(unionOf(unionOf(settings, {"strategy"}), sizes), competitorColumns(spec));
    // The same shape has another size in another data type.
    return isOneOf("dtype", spec.by) && spec.x != "bytes" && spec.y != "bytes" ? without(columns, {"bytes"}) : columns;
}

std::pair<std::string, std::string> sweepAxes(const Subject& subject, const ViewSpec& spec) {
    const bool hasShapes =
        subject.table["tokens"].hasNumber(subject.rows) && subject.table["hidden"].hasNumber(subject.rows);
    std::string x = hasShapes ? "tokens" : "bytes";
    std::string y = hasShapes ? "hidden" : "ranks";
    if (spec.x == y || spec.y == x) {
        std::swap(x, y);
    }
    x = spec.x.empty() ? x : spec.x;
    y = spec.y.empty() ? y : spec.y;
    const Names choices = without(unionOf(sizes, {"ranks"}), spec.by);
    if (x == y || !isOneOf(x, choices) || !isOneOf(y, choices)) {
        throw Error("the axes must be two of {}, not {} and {}", join(choices, ", "), x, y);
    }
    return {x, y};
}

Names sweepSliceColumns(const Subject& subject, const ViewSpec& spec) {
    const auto [x, y] = sweepAxes(subject, spec);
    Names columns = without(pointColumns(spec), unionOf(sizes, {x, y}));
    // Two sizes settle the third. With one on an axis, another must be held.
    if (x == "ranks" || y == "ranks") {
        columns.emplace_back(x == "hidden" || y == "hidden" ? "tokens" : "hidden");
    }
    return columns;
}

Option gridAxisOption(const std::string& key) {
    return axisOption(key, key == "x" ? "Across" : "Up",
                      [](Choice& choice, const Subject& subject, const ViewSpec& spec, const ViewResult& result) {
                          for (const std::string& column : without(unionOf(sizes, {"ranks"}), spec.by)) {
                              if (column == result.x || column == result.y ||
                                  subject.table[column].at(subject.rows.front()).known()) {
                                  choice.values.emplace_back(column, fieldNamed(column).title);
                              }
                          }
                      });
}

Option measureOption() {
    return {"value",
            "Value",
            "What is shown",
            Option::Type::OneOf,
            {{"time_us", "latency"}, {"algbw_gbs", "algorithm bandwidth"}, {"busbw_gbs", "bus bandwidth"}}};
}

View sweepView(std::string_view name, std::string_view shortTitle, decltype(View::analyse) analyse,
               decltype(View::draw) draw) {
    return {.name = name,
            .shortTitle = shortTitle,
            .kind = Kind::Sweep,
            .options = {gridAxisOption("x"), gridAxisOption("y"), byOption(), mergeOption()},
            .sliceColumns = sweepSliceColumns,
            .sliceApart = byHavingShapes,
            .analyse = analyse,
            .draw = draw,
            .opensOn = {Filter::equal("collective", "all_reduce")}};
}

void preferOutOfPlace(Subject& subject, const ViewSpec& spec) {
    const Table& table = subject.table;
    if (isOneOf("placement", spec.by) || std::ranges::count(spec.where, "placement", &Filter::column) > 0 ||
        std::ranges::count(spec.shared, "placement", &Filter::column) > 0 || table["placement"].isConstant()) {
        return;
    }
    RowSet kept = subject.withoutRivals(subject.passing({Filter::parse("placement!=in-place")}), "source");
    if (kept.size() < subject.rows.size()) {
        subject.rows = std::move(kept);
        subject.notes.push_back({"In-place results are left out.", {Remedy::filter("see them", "placement=in-place")}});
    }
}

Groups repeatsOf(const Subject& subject, const ViewSpec& spec) {
    return {subject.table, subject.rows,
            unionOf(usualIdentity(spec), runColumns(subject, separatingColumns(subject, spec)))};
}

ViewResult poolRepeats(const Subject& subject, const ViewSpec& spec) {
    const Names separating = separatingColumns(subject, spec);
    const Names ofRun = runColumns(subject, separating);
    const Groups repeats(subject.table, subject.rows, unionOf(usualIdentity(spec), ofRun));
    ViewResult result{.table = subject.table.select(unionOf(unionOf(usualIdentity(spec), {"source"}), separating))
                                   .take(repeats.firstRows()),
                      .series = spec.by.empty() ? "strategy" : "series"};
    std::tie(result.x, result.y) = sweepAxes(subject, spec);
    result.identity = {result.x, result.y};
    result.table.set(result.series, competitorNames(subject, result.table, spec, ofRun));
    result.table.setAll(poolTimes(subject.table, repeats));
    deriveBandwidths(result.table);
    const Names last = unionOf({"status", "reason", "source"}, separating);
    result.table = result.table.select(unionOf(without(result.table.names(), last), last));
    result.caveat = caveatOfPoints(result.table);
    result.news = newsOf(!Filter::parse("status=wrong,failed").narrow(result.table, result.table.everyRow()).empty(),
                         !result.caveat.empty());
    result.keptApartBy =
        without(ofRun, {result.table["source"].distinct(result.table.everyRow()).size() > 1 ? "" : "source"});
    if (!separating.empty()) {
        result.notes.push_back({fmt::format("Runs that differ in {} are kept apart.", titlesInProse(separating, ", ")),
                                {Remedy::viewSetting("pool them", "merge", join(separating, ","))}});
    }
    if (repeats.size() < subject.rows.size()) {
        result.notes.push_back(poolingNote(result.table));
    }
    if (subject.table.has("conversion") &&
        !Filter::equal("conversion", "emulated").apply(subject.table, subject.rows).empty()) {
        result.notes.emplace_back("The conversion to FP8 or FP4 was emulated in software.");
    }
    if (std::string note = hostMemoryNote(subject); !note.empty()) {
        result.notes.emplace_back(std::move(note));
    }
    return result;
}

std::vector<double> timesBehind(const Subject& subject, RowSpan repeats) {
    std::vector<double> samples =
        repeats.size() == 1 ? subject.detailsOf(repeats.front(), tables::samples, "time_us") : std::vector<double>();
    return samples.empty() ? subject.table["time_us"].knownNumbers(repeats) : samples;
}

std::string sweepMeasure(const std::string& asked) {
    if (!isOneOf(asked, Spellings{"", "time_us", "algbw_gbs", "busbw_gbs"})) {
        throw Error("a sweep's value is time_us, algbw_gbs or busbw_gbs, not {}", excerpt(asked));
    }
    return asked.empty() ? "time_us" : asked;
}

Table rangesBySeries(const ViewResult& pooled, const std::string& column) {
    TableBuilder ranges({pooled.series, "points", "least_" + column, "median_" + column, "most_" + column});
    for (const RowSpan rows : Groups(pooled.table, {pooled.series})) {
        const Distribution values(pooled.table[column].knownNumbers(rows));
        ranges.addRow(pooled.table[pooled.series].text(rows.front()), values.count(), values.min(), values.median(),
                      values.max());
    }
    return ranges.finish();
}

std::string withoutTimes(const Table& pooled) {
    return Filter::parse("status=wrong,failed").apply(pooled, pooled.allRows()).empty()
               ? "No point was measured."
               : "Every point that ran failed or gave a wrong result.";
}

bool isAuto(std::string_view strategy) {
    // Its source or its settings may follow.
    return lowerCase(strategy.substr(0, strategy.find(' '))) == "auto";
}

Podium podiumOf(const Table& pooled, RowSpan point, const ViewSpec& spec) {
    const Column& times = pooled["time_us"];
    const Column& strategies = pooled["strategy"];
    const bool strategiesCompete = isOneOf("strategy", competitorColumns(spec));
    Podium podium;
    for (const Row row : point) {
        if (!isKnown(times.number(row)) || (strategiesCompete && isAuto(strategies.text(row)))) {
            continue;
        }
        if (!podium.best || times.number(row) < times.number(*podium.best)) {
            podium = {row, podium.best};
        } else if (!podium.runnerUp || times.number(row) < times.number(*podium.runnerUp)) {
            podium.runnerUp = row;
        }
    }
    return podium;
}

} // namespace ringside

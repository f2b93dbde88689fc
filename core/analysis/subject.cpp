#include "core/analysis/subject.h"

#include "core/analysis/metrics.h"
#include "core/analysis/serving_series.h"
#include "core/analysis/slices.h"
#include "core/data/error.h"
#include "core/data/parallel.h"
#include "core/data/vocabulary.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace ringside {
namespace {

Kind chooseKind(const Datasets& datasets, std::optional<Kind> wanted, const ViewSpec& spec) {
    Names present;
    for (const auto& dataset : datasets) {
        addOnce(present, kindName(dataset->kind));
    }
    if (present.empty()) {
        throw Error("nothing usable was opened");
    }
    if (wanted && spec.kind && wanted != spec.kind) {
        throw Error("{} shows {} data, not {} data", spec.view, kindName(*wanted), kindName(*spec.kind));
    }
    wanted = wanted ? wanted : spec.kind;
    if (!wanted) {
        // A table that is in no format does not make the others ambiguous.
        present = present.size() > 1 ? without(present, {std::string(kindName(Kind::Plain))}) : present;
        if (present.size() > 1) {
            throw Error("the inputs are of several kinds; choose one with --kind: {}", join(present, ", "));
        }
        return kindNamed(present.front());
    }
    if (!isOneOf(kindName(*wanted), present)) {
        throw Error("{} needs {} data, and the inputs hold {} data", spec.view, kindName(*wanted),
                    join(present, " and "));
    }
    return *wanted;
}

/// The files of a folder are one job if each is of another rank, on the same hardware and world size. Any other log is
/// a job by itself.
void settleJobs(std::vector<Table>& logs, const Datasets& datasets) {
    std::map<std::string, std::vector<Value>> ranksByFolder;
    std::map<std::string, std::set<decltype(Dataset::facts)>> factsByFolder;
    for (const auto& log : datasets) {
        if (log->table.has("job_path")) {
            const std::string folder(log->table["job_path"].text(0));
            ranksByFolder[folder].push_back(log->table["rank"].at(0));
            factsByFolder[folder].insert(log->facts);
        }
    }
    if (ranksByFolder.empty()) {
        return;
    }
    std::erase_if(ranksByFolder, [&factsByFolder](const auto& folder) {
        const std::set<Value> different(folder.second.begin(), folder.second.end());
        return different.size() < 2 || different.size() < folder.second.size() ||
               factsByFolder[folder.first].size() > 1;
    });
    for (Table& log : logs) {
        if (!log.has("job_path") || !ranksByFolder.contains(std::string(log["job_path"].text(0)))) {
            log.set("job_path", log["source"]);
        }
    }
}

Table joinTables(const Datasets& datasets, Kind kind) {
    // Thousands of one-run tables are joined in batches, so that their copies are never all in memory.
    const std::size_t batchSize = kind == Kind::Serving ? 256 : 1;
    std::vector<Table> batches((datasets.size() + batchSize - 1) / batchSize);
    const auto joinBatch = [&](std::size_t batch) {
        std::vector<Table> tables;
        for (std::size_t at = batch * batchSize; at < std::min((batch + 1) * batchSize, datasets.size()); ++at) {
            tables.push_back(datasets[at]->table);
        }
        batches[batch] = tables.size() == 1 ? std::move(tables.front()) : Table::concat(tables);
    };
    forEachInParallel(batches.size(), joinBatch, batchSize == 1 ? 1 : SIZE_MAX);
    if (kind == Kind::CommLog) {
        settleJobs(batches, datasets);
    }
    return Table::concat(batches);
}

/// A value that no row has is most likely mistyped.
void noteAbsentValues(const Filter& filter, Subject& subject) {
    if (filter.test != Filter::Test::Equal && filter.test != Filter::Test::NotEqual) {
        return;
    }
    constexpr std::size_t mostListed = 20;
    const Rows all = subject.table.allRows();
    const auto isAbsent = [&](const std::string& value) {
        return Filter::equal(filter.column, value).apply(subject.table, all).empty();
    };
    const auto absent = std::ranges::find_if(filter.values, isAbsent);
    // The last of several is the whole list, which is meant only if it is there.
    if (absent == filter.values.end() || absent->empty() ||
        (filter.values.size() > 1 && (absent + 1 == filter.values.end() || !isAbsent(filter.values.back())))) {
        return;
    }
    const std::string present = listValues(subject.table[filter.column], all, mostListed);
    subject.hints.push_back(fmt::format("No row has {} {}; the values are: {}.", filter.column, excerpt(*absent),
                                        present.empty() ? "all unknown" : present));
}

void applySharedFilters(Subject& subject, const ViewSpec& spec) {
    if (!spec.shared.empty()) {
        subject.rows = subject.passing(spec.shared);
    }
    for (const std::vector<Filter>& conditions : spec.excluded) {
        if (std::ranges::all_of(conditions,
                                [&subject](const Filter& condition) { return subject.table.has(condition.column); })) {
            Rows kept;
            std::ranges::set_difference(subject.rows, subject.passing(conditions), std::back_inserter(kept));
            if (kept.size() == subject.rows.size()) {
                for (const Filter& condition : conditions) {
                    noteAbsentValues(condition, subject);
                }
            }
            subject.rows = std::move(kept);
        }
    }
}

/// The user's name for a file, or for the folder of a job; empty if there is none.
std::string givenName(const Datasets& datasets, std::string_view source) {
    const auto found = std::ranges::find_if(datasets, [source](const auto& dataset) {
        return dataset->path == source ||
               (dataset->table.has("job_path") && dataset->table["job_path"].text(0) == source);
    });
    if (found == datasets.end() || (*found)->name.empty()) {
        return {};
    }
    const std::string& name = (*found)->name;
    Names namesakes;
    for (const auto& dataset : datasets) {
        if (dataset->name == name) {
            namesakes.push_back(dataset->path);
        }
    }
    const auto own = std::ranges::find(namesakes, source);
    return namesakes.size() == 1 || own == namesakes.end()
               ? name
               : name + "/" + distinguishingNames(namesakes)[own - namesakes.begin()];
}

} // namespace

std::string Subject::nameOf(std::string_view source) const {
    if (std::string given = givenName(datasets, source); !given.empty()) {
        return given;
    }
    // A run folder goes by its own name, since the file in it is always called the same.
    const auto shown = [](const std::filesystem::path& path) {
        return (path.filename() == "points.jsonl" ? std::filesystem::absolute(path).lexically_normal().parent_path()
                                                  : path)
            .string();
    };
    Names paths;
    for (const auto& dataset : datasets) {
        paths.push_back(shown(dataset->path));
    }
    const auto found = std::ranges::find(paths, shown(source));
    if (found == paths.end()) {
        // The folder of a job.
        return (std::filesystem::absolute(source) / "").lexically_normal().parent_path().filename();
    }
    const std::filesystem::path name = std::filesystem::path(*found).filename();
    const auto namesakes =
        std::ranges::count(paths, name, [](const std::string& path) { return std::filesystem::path(path).filename(); });
    return namesakes == 1 ? name.string() : distinguishingNames(paths)[found - paths.begin()];
}

Rows Subject::okRows() const {
    return table.has("status") ? Filter::equal("status", status::ok).apply(table, rows) : rows;
}

Rows Subject::passing(const std::vector<Filter>& conditions) const {
    Rows kept = rows;
    for (const Filter& condition : conditions) {
        if (table.has(condition.column)) {
            kept = condition.apply(table, kept);
        }
    }
    return kept;
}

const Dataset& Subject::datasetOf(Row row) const {
    return *datasets.at(std::ranges::upper_bound(starts, row) - starts.begin() - 1);
}

std::vector<double> Subject::samplesOf(Row row, std::string_view column) const {
    const Samples& samples = datasetOf(row).samples;
    return samples ? samples(row - *std::prev(std::ranges::upper_bound(starts, row)), column) : std::vector<double>();
}

Subject makeSubject(const Datasets& datasets, std::optional<Kind> kind, const ViewSpec& spec) {
    Subject subject{.kind = chooseKind(datasets, kind, spec)};
    Row start = 0;
    for (const auto& dataset : datasets) {
        if (dataset->kind != subject.kind) {
            continue;
        }
        subject.datasets.push_back(dataset);
        subject.starts.push_back(start);
        start += static_cast<Row>(dataset->table.rowCount());
    }
    subject.table = joinTables(subject.datasets, subject.kind);
    if (subject.kind == Kind::Serving) {
        nameSeries(subject.table, computeColumn(start, [&subject](Row row) {
                       const Dataset& run = subject.datasetOf(row);
                       return run.isBaseline && run.name.empty() ? "baseline" : run.name;
                   }));
        subject.notes = fillStatistic(subject.table, spec.stat);
    } else if (spec.stat != "avg") {
        throw Error("--stat applies to serving data, not to {} data", kindName(subject.kind));
    }

    std::ignore = subject.table.select(without(unionOf(spec.by, {spec.x, spec.y}), {""}));
    subject.rows = subject.table.allRows();
    for (const Filter& filter : spec.where) {
        subject.rows = filter.apply(subject.table, subject.rows);
        noteAbsentValues(filter, subject);
    }
    applySharedFilters(subject, spec);
    return subject;
}

} // namespace ringside

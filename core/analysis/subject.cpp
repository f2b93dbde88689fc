#include "core/analysis/subject.h"

#include "core/analysis/metrics.h"
#include "core/analysis/serving_series.h"
#include "core/data/error.h"
#include "core/data/vocabulary.h"

#include <algorithm>
#include <filesystem>
#include <set>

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

/// The files of a folder are one job if each is of another rank. Any other log is a job by itself.
void settleJobs(std::vector<Table>& logs) {
    std::map<std::string, std::vector<Value>> ranksByFolder;
    for (const Table& log : logs) {
        if (log.has("job_path")) {
            ranksByFolder[std::string(log["job_path"].text(0))].push_back(log["rank"].at(0));
        }
    }
    if (ranksByFolder.empty()) {
        return;
    }
    std::erase_if(ranksByFolder, [](const auto& folder) {
        const std::set<Value> different(folder.second.begin(), folder.second.end());
        return different.size() < 2 || different.size() < folder.second.size();
    });
    for (Table& log : logs) {
        if (!log.has("job_path") || !ranksByFolder.contains(std::string(log["job_path"].text(0)))) {
            log.set("job_path", log["source"]);
        }
    }
}

} // namespace

std::string Subject::nameOf(std::string_view source) const {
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

Subject makeSubject(const Datasets& datasets, std::optional<Kind> kind, const ViewSpec& spec) {
    Subject subject{.kind = chooseKind(datasets, kind, spec)};
    std::vector<Table> tables;
    for (const auto& dataset : datasets) {
        if (dataset->kind != subject.kind) {
            continue;
        }
        subject.datasets.push_back(dataset);
        tables.push_back(dataset->table);
    }
    if (subject.kind == Kind::CommLog) {
        settleJobs(tables);
    }
    subject.table = Table::concat(tables);
    if (subject.kind == Kind::Serving) {
        nameSeries(subject.table);
        subject.notes = fillStatistic(subject.table, spec.stat);
    } else if (spec.stat != "avg") {
        throw Error("--stat applies to serving data, not to {} data", kindName(subject.kind));
    }

    std::ignore = subject.table.select(without(unionOf(spec.by, {spec.x, spec.y}), {""}));
    subject.rows = subject.table.allRows();
    for (const Filter& filter : spec.where) {
        subject.rows = filter.apply(subject.table, subject.rows);
    }
    return subject;
}

} // namespace ringside

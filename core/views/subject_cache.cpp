#include "core/views/subject_cache.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/views/common/metrics.h"
#include "core/views/serving/series.h"
#include "core/views/table_memo.h"

#include <algorithm>
#include <set>

namespace ringside {
namespace {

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

/// In batches, one core each.
Table joinRuns(const Datasets& runs) {
    constexpr std::size_t batchSize = 1024;
    std::vector<const Table*> tables(runs.size());
    std::ranges::transform(runs, tables.begin(), [](const auto& run) { return &run->table; });
    std::vector<Table> batches((runs.size() + batchSize - 1) / batchSize);
    forEachInParallel(batches.size(), [&](std::size_t batch) {
        batches[batch] = Table::concat(shareOf(std::span(tables), batch, batches.size()));
    });
    return Table::concat(batches);
}

Subject joined(const Datasets& datasets, const std::string& stat) {
    Subject subject{.kind = datasets.front()->kind, .datasets = datasets};
    Row start = 0;
    for (const auto& dataset : datasets) {
        subject.starts.push_back(start);
        start += static_cast<Row>(dataset->table.rowCount());
    }
    if (subject.kind == Kind::Serving) {
        subject.table = joinRuns(datasets);
        nameSeries(subject.table, computeColumn(start, [&subject](Row row) {
                       const Dataset& run = subject.datasetOf(row);
                       return run.isBaseline && run.name.empty() ? "baseline" : run.name;
                   }));
        subject.notes = fillStatistic(subject.table, stat);
    } else if (stat != "avg") {
        throw Error("--stat applies to serving data, not to {} data", kindName(subject.kind));
    } else {
        std::vector<Table> tables(datasets.size());
        std::ranges::transform(datasets, tables.begin(), [](const auto& dataset) { return dataset->table; });
        if (subject.kind == Kind::CommLog) {
            settleJobs(tables, datasets);
        }
        subject.table = Table::concat(tables);
    }
    subject.rows = subject.table.everyRow();
    subject.memo = std::make_shared<TableMemo>();
    return subject;
}

} // namespace

Subject SubjectCache::whole(const Datasets& datasets, const std::string& stat) {
    const std::scoped_lock lock(m_mutex);
    auto& [subject, itsStat] = m_latest[datasets.front()->kind];
    if (subject.datasets != datasets || itsStat != stat) {
        subject = joined(datasets, stat);
        itsStat = stat;
    }
    return subject;
}

} // namespace ringside

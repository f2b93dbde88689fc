#include "core/views/family.h"

#include "core/views/stated_counts.h"

#include <map>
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

void joinLogs(Subject& subject, const std::string& /*stat*/) {
    std::vector<Table> logs(subject.datasets.size());
    std::ranges::transform(subject.datasets, logs.begin(), &Dataset::table);
    settleJobs(logs, subject.datasets);
    subject.table = Table::concat(logs);
}

} // namespace

Family commLogFamily() {
    return {.kind = Kind::CommLog, .join = joinLogs, .statedCount = statedRanks, .seriesColumn = "op"};
}

} // namespace ringside

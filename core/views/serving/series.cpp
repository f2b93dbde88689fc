#include "core/views/serving/series.h"

#include "core/table/groups.h"
#include "core/views/serving/paths.h"
#include "core/views/serving/workloads.h"

#include <algorithm>
#include <map>

namespace ringside {
namespace {

using RowsByText = std::map<std::string, Rows>;

Names keysOf(const RowsByText& groups) {
    Names keys;
    for (const auto& [key, rows] : groups) {
        keys.push_back(key);
    }
    return keys;
}

/// One file can hold the runs of several servers.
void nameBySettings(const Table& serving, const Rows& runs, const std::string& pathName, Names& deployments) {
    RowsByText rowsBySettings;
    for (const Row row : runs) {
        rowsBySettings[seriesSettings(serving, row)].push_back(row);
    }
    const Names settings = keysOf(rowsBySettings);
    const Names names = withoutCommonWords(settings, " ");
    for (std::size_t at = 0; at < settings.size(); ++at) {
        for (const Row row : rowsBySettings[settings[at]]) {
            deployments[row] = join({pathName, settings.size() > 1 ? names[at] : ""}, " ");
        }
    }
}

void nameByPath(const Table& serving, RowSpan workload, Names& deployments) {
    RowsByText rowsByPath;
    // One file is one path, however many runs it has.
    std::map<std::string_view, std::string> pathOfFile;
    for (const Row row : workload) {
        if (deployments[row].empty()) {
            const auto [known, isNew] = pathOfFile.try_emplace(serving["source"].text(row));
            if (isNew) {
                known->second = seriesPath(serving, row);
            }
            rowsByPath[known->second].push_back(row);
        }
    }
    const Names paths = keysOf(rowsByPath);
    const Names names = namesOfPaths(paths);
    for (std::size_t at = 0; at < paths.size(); ++at) {
        nameBySettings(serving, rowsByPath[paths[at]], names[at], deployments);
    }
}

} // namespace

void nameSeries(Table& serving, const Column& sourceNames) {
    const std::size_t runs = serving.rowCount();
    const Column chosen = serving["series"];
    serving.set("workload", workloadsOf(serving));

    Names deployments;
    for (Row row = 0; row < runs; ++row) {
        deployments.emplace_back(serving["deployment"].text(row));
    }
    Table peers = serving.select({"workload"});
    peers.set("name", sourceNames);
    for (const RowSpan alike : Groups(peers, peers.names())) {
        nameByPath(serving, alike, deployments);
        const std::string name(sourceNames.text(alike.front()));
        const bool alone =
            std::ranges::all_of(alike, [&](Row row) { return deployments[row] == deployments[alike.front()]; });
        for (const Row row : name.empty() ? RowSpan() : alike) {
            deployments[row] = join({name, alone ? "" : deployments[row]}, " ");
        }
    }

    serving.set("deployment", computeColumn(runs, [&](Row row) { return deployments[row]; }));
    serving.set("label", computeColumn(runs, [&](Row row) {
                    return chosen.text(row).empty() ? deployments[row] : chosen.text(row);
                }));
    serving.set("series", computeColumn(runs, [&](Row row) {
                    return chosen.text(row).empty()
                               ? join({deployments[row], std::string(serving["workload"].text(row))}, " · ")
                               : std::string(chosen.text(row));
                }));
}

} // namespace ringside

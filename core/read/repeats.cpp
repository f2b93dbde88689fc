#include "core/read/repeats.h"

#include "core/read/storage/file.h"
#include "core/read/storage/listing.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace ringside {
namespace {

void dropRepeatedFiles(Datasets& datasets) {
    std::set<std::string> covered;
    std::set<std::string> contents;
    for (const auto& dataset : datasets) {
        covered.insert(dataset->repeats.inFiles.begin(), dataset->repeats.inFiles.end());
        if (!dataset->repeats.packed) {
            contents.insert(dataset->repeats.content);
        }
    }
    // Equal files within one archive all stay, as they would in the folder that it unpacks to.
    std::set<std::string> seen;
    for (auto& dataset : datasets) {
        const Repeats& repeats = dataset->repeats;
        if (covered.contains(std::string(withoutCompressionSuffix(repeats.identity))) ||
            !seen.insert(repeats.identity).second || (repeats.packed && contents.contains(repeats.content))) {
            dataset = nullptr;
        }
    }
}

std::shared_ptr<const Dataset> withRows(const Dataset& dataset, const Rows& rows) {
    auto part = std::make_shared<Dataset>(dataset);
    part->table = dataset.table.take(rows);
    part->repeats.rowKeys.clear();
    for (const Row row : rows) {
        part->repeats.rowKeys.push_back(dataset.repeats.rowKeys[row]);
    }
    return part;
}

void dropRepeatedRows(Datasets& datasets) {
    std::vector<std::shared_ptr<const Dataset>*> keyed;
    for (auto& dataset : datasets) {
        if (dataset && !dataset->repeats.rowKeys.empty()) {
            keyed.push_back(&dataset);
        }
    }
    std::ranges::stable_sort(keyed, {}, [](const auto* dataset) { return (*dataset)->repeats.rank; });
    std::set<std::string> seen;
    for (auto* const place : keyed) {
        const Repeats& repeats = (*place)->repeats;
        Rows fresh;
        for (Row row = 0; row < repeats.rowKeys.size(); ++row) {
            if (repeats.rowKeys[row].empty() || seen.insert(repeats.rowKeys[row]).second || repeats.rank == 0) {
                fresh.push_back(row);
            }
        }
        if (fresh.size() < repeats.rowKeys.size()) {
            *place = fresh.empty() ? nullptr : withRows(**place, fresh);
        }
    }
}

} // namespace

void dropRepeats(Datasets& datasets) {
    dropRepeatedFiles(datasets);
    dropRepeatedRows(datasets);
}

} // namespace ringside

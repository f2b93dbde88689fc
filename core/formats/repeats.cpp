#include "core/formats/repeats.h"

#include "core/io/storage/file.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace ringside {
namespace {

void dropRepeatedFiles(Datasets& datasets) {
    // The keys point into these, whichever are dropped.
    const Datasets all = datasets;
    std::unordered_set<std::string_view> covered(2 * all.size());
    // For each content, the first of its packings, which is none if a plain file has it.
    std::unordered_map<std::string_view, std::string_view> packings;
    const bool anyPacked =
        std::ranges::any_of(all, [](const auto& dataset) { return !dataset->repeats.packing.empty(); });
    for (const auto& dataset : all) {
        const Repeats& repeats = dataset->repeats;
        covered.insert(repeats.inFiles.begin(), repeats.inFiles.end());
        if (anyPacked) {
            std::string_view& first = packings.try_emplace(repeats.content, repeats.packing).first->second;
            first = std::min<std::string_view>(first, repeats.packing);
        }
    }
    // Equal files within one archive all stay, as they would in the folder that it unpacks to.
    std::unordered_set<std::string_view> seen(all.size());
    for (auto& dataset : datasets) {
        const Repeats& repeats = dataset->repeats;
        if (covered.contains(withoutCompressionSuffix(repeats.identity)) ||
            (anyPacked && packings[repeats.content] != repeats.packing) || !seen.insert(repeats.identity).second) {
            dataset = nullptr;
        }
    }
}

/// Their parent rows are renumbered as places in `parents`.
Table detailsOfRows(const Table& details, const Rows& parents) {
    if (!details.has(parentRowColumn)) {
        return details;
    }
    Rows kept;
    std::vector<double> places;
    for (std::size_t place = 0; place < parents.size(); ++place) {
        std::ranges::copy(detailsOf(details, parents[place]), std::back_inserter(kept));
        places.resize(kept.size(), static_cast<double>(place));
    }
    Table part = details.take(kept);
    part.set(parentRowColumn, Column::ofNumbers(std::move(places)));
    return part;
}

std::shared_ptr<const Dataset> withRows(const Dataset& dataset, const Rows& rows) {
    auto part = std::make_shared<Dataset>(dataset);
    part->table = dataset.table.take(rows);
    for (auto& [name, details] : part->otherTables) {
        details = LazyTable([all = details, rows] { return detailsOfRows(all.get(), rows); });
    }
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
    const auto rankOf = [](const auto* dataset) { return (*dataset)->repeats.rank; };
    std::ranges::stable_sort(keyed, {}, rankOf);
    if (keyed.empty() || rankOf(keyed.back()) == 0) {
        return;
    }
    std::unordered_set<std::string> seen;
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

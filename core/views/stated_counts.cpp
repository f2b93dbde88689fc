#include "core/views/stated_counts.h"

#include "core/table/groups.h"
#include "core/views/family.h"
#include "core/views/slices.h"

#include <algorithm>

namespace ringside {
namespace {

void addFile(std::vector<StatedCount>& groups, const StatedCount& file) {
    const auto alike = std::ranges::find_if(groups, [&file](const StatedCount& group) {
        return std::tie(group.fact, group.label, group.counts, group.origin) ==
               std::tie(file.fact, file.label, file.counts, file.origin);
    });
    if (alike == groups.end()) {
        groups.push_back(file);
    } else {
        alike->files.push_back(file.files.front());
    }
}

} // namespace

std::optional<StatedCount> statedRanks(const Subject& subject, RowSpan rowsOfFile) {
    const Table& table = subject.table;
    const std::vector<Value> counts = table["ranks"].distinct(rowsOfFile);
    if (counts.size() > 1) {
        return std::nullopt;
    }
    return StatedCount{"ranks",
                       subject.nameOf(table[subject.logColumn()].text(rowsOfFile.front())),
                       {std::string(table["source"].text(rowsOfFile.front()))},
                       counts};
}

std::vector<StatedCount> statedCounts(const Datasets& datasets) {
    std::vector<StatedCount> groups;
    for (const Family& family : allFamilies()) {
        if (family.statedCount == nullptr || std::ranges::count(datasets, family.kind, &Dataset::kind) == 0) {
            continue;
        }
        const Subject subject = makeSubject(datasets, family.kind, {});
        for (const RowSpan rows : Groups(subject.table, {"source"})) {
            if (const std::optional<StatedCount> count = family.statedCount(subject, rows)) {
                addFile(groups, *count);
            }
        }
    }
    return groups;
}

} // namespace ringside

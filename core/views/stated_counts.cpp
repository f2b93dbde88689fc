#include "core/views/stated_counts.h"

#include "core/table/groups.h"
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

void addKind(const Subject& subject, std::vector<StatedCount>& groups) {
    const Table& table = subject.table;
    for (const RowSpan rows : Groups(table, {"source"})) {
        const std::string file(table["source"].text(rows.front()));
        if (subject.kind == Kind::Serving) {
            addFile(groups, {"gpus",
                             listValues(table["label"], rows),
                             {file},
                             table["gpus"].distinct(rows),
                             listValues(table["gpus_from"], rows)});
        } else if (const std::vector<Value> counts = table["ranks"].distinct(rows); counts.size() < 2) {
            addFile(groups, {"ranks", subject.nameOf(table[subject.logColumn()].text(rows.front())), {file}, counts});
        }
    }
}

} // namespace

std::vector<StatedCount> statedCounts(const Datasets& datasets) {
    std::vector<StatedCount> groups;
    for (const Kind kind : {Kind::Serving, Kind::Sweep, Kind::CommLog}) {
        if (std::ranges::find(datasets, kind, &Dataset::kind) != datasets.end()) {
            addKind(makeSubject(datasets, kind, {}), groups);
        }
    }
    return groups;
}

} // namespace ringside

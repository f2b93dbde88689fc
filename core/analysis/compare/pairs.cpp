#include "core/analysis/compare/pairs.h"

#include "core/data/error.h"
#include "core/data/groups.h"

#include <algorithm>
#include <filesystem>

namespace ringside {
namespace {

namespace fs = std::filesystem;

Pair sidesOf(const Table& sided, RowSpan rows) {
    Pair sides;
    const Column& side = sided["side"];
    for (const Row row : rows) {
        (side.text(row) == "baseline" ? sides.baseline : sides.candidate).push_back(row);
    }
    return sides;
}

/// Unknown counts as a value.
bool shareValue(const Column& cells, const Pair& sides) {
    const std::vector<Value> candidates = cells.rank(sides.candidate).values;
    return std::ranges::any_of(cells.rank(sides.baseline).values, [&candidates](const Value& value) {
        return std::ranges::binary_search(candidates, value, std::less());
    });
}

/// Each relative to the deepest folder that holds all of them.
Names withinCommonFolder(Names paths) {
    for (std::string& path : paths) {
        path = fs::absolute(path).lexically_normal();
    }
    const auto [first, last] = std::ranges::minmax(paths);
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(first, last).in1 - first.begin());
    const std::size_t folder = first.substr(0, common).rfind('/') + 1;
    for (std::string& path : paths) {
        path.erase(0, folder);
    }
    return paths;
}

} // namespace

bool hasBothSides(const Datasets& datasets) {
    const auto baselines = std::ranges::count_if(datasets, [](const auto& dataset) { return dataset->isBaseline; });
    return baselines > 0 && baselines < std::ssize(datasets);
}

Table withSides(const Subject& subject) {
    if (!hasBothSides(subject.datasets)) {
        throw Error("compare needs {} data in both the baseline and the candidate; name the first with --baseline",
                    kindName(subject.kind));
    }
    std::map<bool, Names> paths;
    for (std::size_t at = 0; at < subject.datasets.size(); ++at) {
        paths[subject.datasets[at]->isBaseline].emplace_back(
            subject.table[subject.logColumn()].text(subject.starts[at]));
    }
    for (auto& side : paths) {
        side.second = withinCommonFolder(side.second);
    }
    Column sides;
    Column files;
    std::map<bool, std::size_t> taken;
    for (const auto& dataset : subject.datasets) {
        const bool side = dataset->isBaseline;
        sides.append(Column::constant(side ? "baseline" : "candidate", dataset->table.rowCount()));
        files.append(Column::constant(paths[side][taken[side]++], dataset->table.rowCount()));
    }
    Table sided = subject.table;
    sided.set("side", sides);
    sided.set("file", files);
    return sided;
}

std::vector<Pair> pairRows(const Table& sided, RowSpan rows, const Pairing& pairing) {
    std::vector<Pair> pairs;
    for (const RowSpan alike : Groups(sided, rows, pairing.settings)) {
        const Pair all = sidesOf(sided, alike);
        Names keys;
        std::ranges::copy_if(pairing.loose, std::back_inserter(keys), [&](const std::string& column) {
            return sided[column].rank(all.baseline).values.size() != 1 || shareValue(sided[column], all);
        });
        const Names candidatesApart = without(pairing.loose, keys);
        for (const RowSpan point : Groups(sided, alike, unionOf(keys, pairing.point))) {
            const Pair sides = sidesOf(sided, point);
            if (sides.candidate.empty()) {
                pairs.push_back(sides);
                continue;
            }
            for (const RowSpan candidate : Groups(sided, sides.candidate, candidatesApart)) {
                pairs.push_back({sides.baseline, {candidate.begin(), candidate.end()}});
            }
        }
    }
    return pairs;
}

Names disjointColumns(const Table& sided, RowSpan rows, const Names& columns) {
    const Pair sides = sidesOf(sided, rows);
    Names disjoint;
    std::ranges::copy_if(columns, std::back_inserter(disjoint), [&](const std::string& column) {
        return !sides.baseline.empty() && !sides.candidate.empty() && !shareValue(sided[column], sides);
    });
    return disjoint;
}

} // namespace ringside

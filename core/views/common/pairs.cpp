#include "core/views/common/pairs.h"

#include "core/base/error.h"
#include "core/table/groups.h"

#include <algorithm>
#include <filesystem>
#include <set>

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

/// Each relative to the deepest folder that holds all of them, or to one so many levels above it.
Names withinCommonFolder(Names paths, int levelsUp) {
    const auto [first, last] = std::ranges::minmax(paths);
    std::size_t slash = first.substr(0, std::ranges::mismatch(first, last).in1 - first.begin()).rfind('/');
    for (; levelsUp > 0 && slash > 0; --levelsUp) {
        slash = first.rfind('/', slash - 1);
    }
    for (std::string& path : paths) {
        path.erase(0, slash + 1);
    }
    return paths;
}

/// A side that lacks some files has a deeper common folder, so the one is taken at which most names agree.
std::map<bool, Names> alignedNames(const Names& baseline, const Names& candidate) {
    std::map<bool, Names> best;
    std::ptrdiff_t mostAgreeing = -1;
    for (const int offset : {0, 1, -1, 2, -2, 3, -3}) {
        std::map<bool, Names> names{{true, withinCommonFolder(baseline, offset)},
                                    {false, withinCommonFolder(candidate, -offset)}};
        const std::set<std::string> known(names[true].begin(), names[true].end());
        const auto agreeing =
            std::ranges::count_if(names[false], [&known](const std::string& name) { return known.contains(name); });
        if (agreeing > mostAgreeing) {
            mostAgreeing = agreeing;
            best = std::move(names);
        }
    }
    return best;
}

} // namespace

bool hasBothSides(const Datasets& datasets) {
    const auto baselines = std::ranges::count_if(datasets, [](const auto& dataset) { return dataset->isBaseline; });
    return baselines > 0 && baselines < std::ssize(datasets);
}

Table withSides(const Subject& subject) {
    if (!hasBothSides(subject.datasets)) {
        throw Error("compare needs {} data in both the baseline and the candidate", kindName(subject.kind))
            .with({{"name the first", Remedy::Means::Reading, "baseline"}});
    }
    std::map<bool, Names> paths;
    for (std::size_t at = 0; at < subject.datasets.size(); ++at) {
        paths[subject.datasets[at]->isBaseline].push_back(
            fs::absolute(subject.table[subject.logColumn()].text(subject.starts[at])).lexically_normal());
    }
    paths = alignedNames(paths[true], paths[false]);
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

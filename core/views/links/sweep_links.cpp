#include "core/views/links/sweep_links.h"

#include "core/base/error.h"
#include "core/catalog/collectives.h"
#include "core/table/groups.h"
#include "core/views/slices.h"

#include <algorithm>
#include <set>

namespace ringside {
namespace {

constexpr std::string_view betweenEnds = " + ";

/// Our own runs name their `ends`, and other tools' their `hosts`.
const char* endsColumnOf(const Table& sweep) {
    return sweep.has("ends") ? "ends" : "hosts";
}

/// The second is empty for one host, and both are for three or more.
std::pair<std::string, std::string> endsIn(std::string_view ends) {
    const std::size_t split = ends.find(betweenEnds);
    if (split != ends.rfind(betweenEnds) || contains(ends, " … ")) {
        return {};
    }
    return {std::string(ends.substr(0, split)),
            split == std::string_view::npos ? "" : std::string(ends.substr(split + betweenEnds.size()))};
}

void addEnds(Table& rows) {
    const Groups alike(rows, {"ends", "collective"});
    std::vector<std::uint32_t> groupOf(rows.rowCount());
    TableBuilder ends({"from", "to", "directed"});
    for (const RowSpan group : alike) {
        auto [from, to] = endsIn(rows["ends"].text(group.front()));
        const bool isDirected = isHostCopy(rows["collective"].text(group.front()));
        if (!isDirected && !to.empty() && Value(to) < Value(from)) {
            std::swap(from, to);
        }
        for (const Row row : group) {
            groupOf[row] = static_cast<std::uint32_t>(ends.rowCount());
        }
        ends.addRow(from, to, Value(isDirected));
    }
    rows.setAll(ends.finish().take(groupOf));
}

void addTests(const Subject& sweeps, Table& rows) {
    rows.set("alone", computeColumn(rows.rowCount(), [&ends = rows["to"]](Row row) {
                 return ends.text(row).empty() ? "on one host" : "";
             }));
    const bool strategiesDiffer = rows["strategy"].distinct(rows.everyRow()).size() > 1;
    const Names naming =
        without({"collective", "ranks", "alone", "variant", "fusion", strategiesDiffer ? "strategy" : ""}, {""});
    std::vector<std::uint32_t> testOf(rows.rowCount());
    TableBuilder tests({"test"});
    for (const RowSpan test : Groups(rows, naming)) {
        const std::string name =
            describeRow(sweeps, rows, test.front(),
                        without(naming, {rows["fusion"].text(test.front()) == "NONE" ? "fusion" : "",
                                         rows["ranks"].number(test.front()) == 1 ? "ranks" : ""}));
        for (const Row row : test) {
            testOf[row] = static_cast<std::uint32_t>(tests.rowCount());
        }
        tests.addRow(name);
    }
    rows.setAll(tests.finish().take(testOf));
}

} // namespace

void joinSweepLinks(Subject& sweeps) {
    const Names kept =
        split("source collective ranks dtype fusion variant strategy placement bytes time_us busbw_gbs status reason "
              "hosts ends device gpu_ids ran_to_end link pcie_fault warning",
              ' ');
    std::vector<Table> parts;
    Rows starts;
    Row start = 0;
    for (const auto& sweep : sweeps.datasets) {
        starts.push_back(start);
        if (const Table& table = sweep->table; table.has(endsColumnOf(table))) {
            Names own = kept;
            std::erase_if(own, [&table](const std::string& column) { return !table.has(column); });
            parts.emplace_back(table.select(own)).set("ends", table[endsColumnOf(table)]);
            start += static_cast<Row>(table.rowCount());
        }
    }
    Table all = Table::concat(parts);
    all.startWith(kept);
    addEnds(all);
    const RowSet placed =
        passingRows(all, all.everyRow(), {Filter::parse("from!="), Filter::parse("placement!=in-place")});
    if (placed.empty()) {
        throw Error("no run says that it was between two hosts or GPUs, or on one host; that takes nccl-tests output "
                    "with its list of devices, or a sweep of the links preset");
    }
    Table& rows = sweeps.table = all.take(placed);
    addTests(sweeps, rows);
    for (std::size_t file = 0; file < starts.size(); ++file) {
        sweeps.starts.push_back(file == 0 ? 0
                                          : sweeps.starts.back() +
                                                static_cast<Row>(placed.countWithin(starts[file - 1], starts[file])));
    }
    const RowSet others = Filter::equal("from", {}).narrow(all, all.everyRow());
    if (const std::size_t files = sweeps.datasets.size() - parts.size() + all["source"].distinct(others).size();
        files > 0) {
        sweeps.notes.emplace_back(
            fmt::format("Left out, in {}: runs that name no host, or more than two.", countOf(files, "file")));
    }
}

std::size_t countPlaces(const Datasets& sweeps, bool pairsOnly) {
    constexpr std::size_t enough = 4;
    std::set<std::string> places;
    for (auto sweep = sweeps.begin(); sweep != sweeps.end() && places.size() < enough; ++sweep) {
        const Table& table = (*sweep)->table;
        for (const Value& ends : table.has(endsColumnOf(table)) ? table[endsColumnOf(table)].distinct(table.everyRow())
                                                                : std::vector<Value>()) {
            if (const auto [from, to] = endsIn(ends.text()); !(pairsOnly ? to : from).empty()) {
                places.insert(ends.text());
            }
        }
    }
    return places.size();
}

} // namespace ringside

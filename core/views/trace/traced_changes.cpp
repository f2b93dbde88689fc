#include "core/views/trace/traced_changes.h"

#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/trace/overlap_table.h"
#include "core/views/trace/time_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace ringside {

std::string comparePartsOfSteps(const Datasets& logs, bool isFiltered, ViewResult& result) {
    std::array<Datasets, 2> sides;
    for (const auto& log : logs) {
        sides.at(log->isBaseline ? 0 : 1).push_back(log);
    }
    std::array<Table, 2> overlaps;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const std::optional<Subject> events = eventsOf(sides.at(side));
        if (!events) {
            return {};
        }
        Messages unsaid;
        overlaps.at(side) = overlapTable(*events, true, unsaid);
        // Whole traces differ by their lengths, and several jobs have no one step.
        if (!overlaps.at(side)["step"].hasNumber(overlaps.at(side).everyRow()) ||
            overlaps.at(side)["source"].distinct(overlaps.at(side).everyRow()).size() > 1) {
            return {};
        }
    }

    const Table both = Table::concat(overlaps);
    const auto meanOf = [&overlaps](std::size_t side, const char* column) {
        return Distribution(overlaps.at(side)[column].knownNumbers(overlaps.at(side).allRows())).mean();
    };
    const auto changeOf = [&](const char* column) { return meanOf(1, column) - meanOf(0, column); };
    const auto worded = [&](const char* column) {
        return (changeOf(column) > 0 ? "+" : "") + formatDuration(changeOf(column));
    };
    std::vector<TimePart> parts;
    std::ranges::copy(std::views::keys(meanParts(both, both.allRows())), std::back_inserter(parts));
    const TimePart most =
        std::ranges::max(parts, {}, [&](const TimePart& part) { return std::abs(changeOf(part.column)); });
    parts.push_back({"span_us", "the whole step"});
    TableBuilder listed({"A rank's mean step", "Baseline", "Candidate", "Change"});
    for (const TimePart& part : parts) {
        listed.addRow(part.name, formatDuration(meanOf(0, part.column)), formatDuration(meanOf(1, part.column)),
                      worded(part.column));
    }
    result.inset = listed.finish();
    const std::string change = changeOf(most.column) == 0
                                   ? "no part of a step changed."
                                   : fmt::format("a step changes by {}, and of its parts {} changes most, by {}.",
                                                 worded("span_us"), most.name, worded(most.column));
    // The filters choose among calls, and the parts of a step need all its events.
    return isFiltered ? "Over all ranks and steps, " + change : capitalised(change);
}

std::map<CallShape, ExposedTransfer> exposedTransfers(const Subject& subject, const RowSet& calls) {
    const Table& table = subject.table;
    const std::optional<Subject> events = !calls.empty() && subject.datasetOf(calls.front()).hasTable(tables::events)
                                              ? eventsOf(subject.datasets)
                                              : std::nullopt;
    if (!events) {
        return {};
    }
    RowSet rows = events->passing({Filter::equal("source", table["source"].at(calls.front())),
                                   Filter::equal("rank", table["rank"].at(calls.front()))});
    if (const std::vector<Value> iterations = table["iteration"].distinct(calls); !iterations.empty()) {
        rows = events->table["iteration"].setWhere(rows, {iterations.front().number(), iterations.back().number()});
    }
    if (rows.empty()) {
        return {};
    }
    const Table& own = events->table;
    const TimeParts parts = timePartsOf(own, rows);
    std::map<CallShape, ExposedTransfer> bySize;
    const auto add = [&](RowSpan alike, double ranks) {
        ExposedTransfer& transfer = bySize[{std::string(own["op"].text(alike.front())), knownOr(ranks, -1),
                                            knownOr(own["bytes"].number(alike.front()), -1)}];
        transfer.meanUs = Distribution(own["transfer_us"].numbers(alike)).mean();
        for (const Row row : alike) {
            if (const auto exposed = parts.transferOfEvents.find(row); exposed != parts.transferOfEvents.end()) {
                transfer.exposedUs += static_cast<double>(exposed->second) / 1000;
            }
        }
    };
    const RowSet timed = parts.unsplit > 0 ? RowSet() : own["transfer_us"].setWhere(rows, CellTest::anyNumber());
    for (const RowSpan ofSize : Groups(own, timed, {"op", "bytes"})) {
        // A call that does not name its group has that of the others of its size, if they agree.
        if (const std::vector<Value> groups = own["group_size"].distinct(ofSize); groups.size() == 1) {
            add(ofSize, groups.front().number());
            continue;
        }
        for (const RowSpan alike : Groups(own, ofSize, {"group_size"})) {
            add(alike, own["group_size"].number(alike.front()));
        }
    }
    return bySize;
}

} // namespace ringside

#include "core/tuning/size_ranges.h"

#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/tuning/tuning_file.h"

#include <fmt/core.h>

namespace ringside {

TuningRules sizeRangesOf(const Table& points, RowSpan rows, Messages& notes) {
    TuningRules rules;
    for (const RowSpan line : Groups(points, rows, {"ranks", "fusion"})) {
        const Rows sizes = Groups(points, line, {"bytes"}).firstRows();
        for (const Row row : sizes) {
            const bool first = row == sizes.front();
            if (first || rules.back().strategy != points["chosen"].text(row)) {
                rules.push_back({.ranks = static_cast<std::uint64_t>(points["ranks"].number(row)),
                                 .fusion = std::string(points["fusion"].text(row)),
                                 .leastBytes = first ? 0 : rules.back().mostBytes + 1,
                                 .strategy = std::string(points["chosen"].text(row))});
            }
            rules.back().mostBytes = static_cast<std::uint64_t>(points["bytes"].number(row));
        }
        rules.back().mostBytes = TuningRule::noLimit;
        addOnce(notes, fmt::format(
                           "On {} ranks there is no data below {} or above {}; the first and last ranges reach beyond.",
                           rules.back().ranks, formatBytes(points["bytes"].number(sizes.front())),
                           formatBytes(points["bytes"].number(sizes.back()))));
    }
    return rules;
}

TuningFile writeSizeRanges(const Tuned& tuned) {
    Variables measuredOn;
    for (const char* column : {"device", "dtype", "variant"}) {
        if (const Value value = tuned.points[column].at(0); value.known()) {
            measuredOn[column] = value.toString();
        }
    }
    TuningFile file;
    file.text = encodeTuningRules(sizeRangesOf(tuned.points, tuned.points.allRows(), file.notes), measuredOn);
    return file;
}

} // namespace ringside

#include "core/views/sweep/tuning/choice.h"

#include "core/base/error.h"
#include "core/catalog/statuses.h"
#include "core/catalog/strategies.h"
#include "core/views/sweep/points.h"
#include "core/views/sweep/tuning/steady_path.h"

#include <algorithm>

namespace ringside {
namespace {

/// No test may have failed at any size. Ringside's own kernels need none, since every run checks their order of
/// addition.
bool isDeterministic(const Subject& subject, RowSpan rows) {
    bool passed = false;
    for (const char* property : {"repeatable", "rank_consistent", "batch_invariant"}) {
        for (const Value& held :
             subject.table.has(property) ? subject.table[property].distinct(rows) : std::vector<Value>()) {
            if (held != Value(true)) {
                return false;
            }
            passed = true;
        }
    }
    return passed || (subject.datasetOf(rows.front()).format == ownRunFormat &&
                      ownKernelNamed(subject.table["strategy"].text(rows.front())) != nullptr);
}

std::vector<bool> deterministicRows(const Subject& subject) {
    std::vector<bool> ofRow(subject.table.rowCount());
    for (const RowSpan rows :
         Groups(subject.table, subject.rows, split("source ranks dtype fusion variant strategy", ' '))) {
        const bool deterministic = isDeterministic(subject, rows);
        for (const Row row : rows) {
            ofRow[row] = deterministic;
        }
    }
    std::vector<bool> ofPooled;
    for (const Row row : repeatsOf(subject, {}).firstRows()) {
        ofPooled.push_back(ofRow[row]);
    }
    return ofPooled;
}

/// How a strategy does over the points that share an entry of the table.
struct Record {
    std::size_t points = 0;
    double regretPercent = 0;
    double spreadPercent = 0;
};

std::map<std::string, Record> recordsAt(const Table& pooled, const std::vector<bool>& eligible, RowSpan entry) {
    Rows rows;
    std::ranges::copy_if(entry, std::back_inserter(rows), [&eligible](Row row) { return eligible[row]; });
    const auto timeOf = [&times = pooled["time_us"]](Row row) { return times.number(row); };
    std::map<std::string, Record> records;
    for (const RowSpan point : Groups(pooled, rows, {"tokens", "hidden"})) {
        const double bestUs = timeOf(std::ranges::min(point, {}, timeOf));
        for (const Row row : point) {
            Record& record = records[std::string(pooled["strategy"].text(row))];
            ++record.points;
            record.regretPercent += percentBehind(timeOf(row), bestUs);
            record.spreadPercent += 100 * pooled["spread_us"].number(row) / bestUs;
        }
    }
    for (const Row row : Filter::equal("status", status::wrong).apply(pooled, entry)) {
        records.erase(std::string(pooled["strategy"].text(row)));
    }
    return records;
}

Tie tieAt(const Table& pooled, const std::vector<bool>& eligible, RowSpan entry, const TuningTarget& target) {
    const std::map<std::string, Record> records = recordsAt(pooled, eligible, entry);
    if (records.empty()) {
        return {};
    }
    // A strategy that lacks a shape of this size cannot serve the size.
    const Record best = std::ranges::max_element(records, {}, [](const auto& named) {
                            return std::pair(named.second.points, -named.second.regretPercent);
                        })->second;
    Tie tie;
    Tie spellable;
    for (const auto& [strategy, record] : records) {
        const double behind = record.regretPercent - best.regretPercent;
        const double spread = std::fmax(record.spreadPercent, best.spreadPercent);
        if (record.points == best.points &&
            (isKnown(spread) ? behind <= spread : behind < assumedNoisePercent * static_cast<double>(best.points))) {
            (target.spell(strategy).empty() ? tie : spellable)[strategy] = behind;
        }
    }
    return spellable.empty() ? tie : spellable;
}

} // namespace

std::vector<bool> eligibleRows(const Subject& subject, const Table& pooled, const TuningTarget& target,
                               bool deterministic) {
    std::vector<bool> eligible =
        deterministic ? deterministicRows(subject) : std::vector<bool>(pooled.rowCount(), true);
    for (Row row = 0; row < pooled.rowCount(); ++row) {
        const std::string_view strategy = pooled["strategy"].text(row);
        eligible[row] =
            eligible[row] && pooled["time_us"].number(row) > 0 && !isAuto(strategy) && target.considers(strategy);
    }
    return eligible;
}

Names chooseStrategies(const Table& pooled, const std::vector<bool>& eligible, const TuningTarget& target) {
    Names chosen(pooled.rowCount());
    const Names settings = without(pointColumns({}), {"tokens", "bytes", target.byShape ? "" : "hidden"});
    const RowSet covered = passingRows(pooled, pooled.everyRow(), target.covers);
    for (const RowSpan line : Groups(pooled, covered, settings)) {
        const Groups entries(pooled, line, {target.byShape ? "tokens" : "bytes"});
        std::vector<Tie> ties;
        for (const RowSpan entry : entries) {
            ties.push_back(tieAt(pooled, eligible, entry, target));
        }
        const Names path = steadiestPath(ties);
        for (std::size_t at = 0; at < path.size(); ++at) {
            for (const Row row : entries[at]) {
                chosen[row] = path[at];
            }
        }
    }
    return chosen;
}

} // namespace ringside

#include "core/views/links/measured_pairs.h"

#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace ringside {
namespace {

double medianAmong(const Column& cells, RowSpan rows) {
    return rows.size() == 1 ? cells.number(rows.front()) : Distribution(cells.knownNumbers(rows)).median();
}

/// What one file has of one pair.
struct PairRun {
    Row first = 0;
    Rows timed;
    /// Empty if it finished.
    std::string failure;
    /// It is one of our own, which has not come to its largest size yet.
    bool isPending = false;
};

class SweptPairs {
public:
    SweptPairs(const Table& table, RowSpan rows)
        : m_table(table), m_sizes(table["bytes"]), m_statuses(table["status"]) {
        const std::vector<Value> sizes = m_sizes.distinct(Filter::equal("status", status::ok).apply(table, rows));
        const Column& from = table["from"];
        const Column& to = table["to"];
        for (const RowSpan own : Groups(table, rows, {"from", "to", "source"})) {
            if (m_pairs.empty() || from.text(own.front()) != from.text(m_pairs.back().front().first) ||
                to.text(own.front()) != to.text(m_pairs.back().front().first)) {
                m_pairs.emplace_back();
            }
            m_pairs.back().push_back(runOf(own, sizes.empty() ? unknown : sizes.back().number()));
        }
        findCommonSizes();
    }

    Table tabulate(Messages& notes) const {
        // Beyond this, a time is no longer mostly latency.
        constexpr double largestLatencyBytes = 4096;
        const double largest = m_common.empty() ? unknown : m_common.back();
        const double smallest =
            !m_common.empty() && m_common.front() <= largestLatencyBytes ? m_common.front() : unknown;
        TableBuilder measured(split("bytes gbs latency_us status reason runs", ' '));
        Rows firsts;
        std::size_t pending = 0;
        std::size_t mended = 0;
        for (const std::vector<PairRun>& runs : m_pairs) {
            const auto failed = std::ranges::find_if(runs, [](const PairRun& run) { return !run.failure.empty(); });
            const bool isOk = std::ranges::any_of(runs, isFinished);
            if (!isOk && failed == runs.end()) {
                ++pending;
                continue;
            }
            mended += isOk && failed != runs.end() ? 1 : 0;
            firsts.push_back(runs.front().first);
            measured.addRow(isOk ? largest : unknown, medianAmong(m_table["busbw_gbs"], rowsAt(runs, largest)),
                            medianAmong(m_table["time_us"], rowsAt(runs, smallest)), isOk ? status::ok : status::failed,
                            isOk ? "" : failed->failure, runs.size());
        }
        if (pending > 0) {
            addOnce(notes, fmt::format("{} not measured at the largest size left out.", countOf(pending, "pair")));
        }
        if (mended > 0) {
            addOnce(notes, fmt::format("{} failed in one file and finished in another, which is the one that counts.",
                                       countOf(mended, "pair")));
        }
        if (m_common.empty() && m_anyFinished) {
            addOnce(notes, Message::warning("The runs have no size in common, so they cannot be compared."));
        }
        Table pairs = m_table.select(split("test from to link directed pcie_fault source", ' ')).take(firsts);
        pairs.setAll(measured.finish());
        return pairs;
    }

private:
    static bool isFinished(const PairRun& run) { return run.failure.empty() && !run.isPending; }

    PairRun runOf(RowSpan rows, double largestOfTest) const {
        PairRun run{.first = rows.front()};
        double largest = 0;
        for (const Row row : rows) {
            if (const std::string_view outcome = m_statuses.text(row);
                outcome == status::ok && m_sizes.number(row) > 0) {
                run.timed.push_back(row);
                largest = std::max(largest, m_sizes.number(row));
            } else if (run.failure.empty() && (outcome == status::failed || outcome == status::wrong)) {
                run.failure = join({std::string(outcome == status::wrong ? "a wrong result" : ""),
                                    std::string(m_table["reason"].text(row))},
                                   ": ");
            }
        }
        const bool stopsShort = run.timed.empty() || largest < largestOfTest;
        // A file may hold a run that failed, and then the same run again.
        if (!stopsShort && m_statuses.text(rows.back()) == status::ok && m_table["hosts"].at(run.first).known() &&
            !run.failure.starts_with("a wrong result")) {
            run.failure.clear();
        }
        if (stopsShort && run.failure.empty() && m_table["ran_to_end"].text(rows.back()) == "false") {
            run.failure = "the run ends early, at " + formatBytes(largest);
        }
        run.isPending = run.timed.empty() || (stopsShort && !m_table["hosts"].at(run.first).known());
        return run;
    }

    void findCommonSizes() {
        for (const std::vector<PairRun>& runs : m_pairs) {
            std::vector<double> own;
            for (const PairRun& run : runs) {
                std::ranges::transform(isFinished(run) ? RowSpan(run.timed) : RowSpan(), std::back_inserter(own),
                                       [this](Row row) { return m_sizes.number(row); });
            }
            std::ranges::sort(own);
            if (!own.empty() && !std::exchange(m_anyFinished, true)) {
                m_common = own;
            } else if (!own.empty()) {
                std::erase_if(m_common, [&own](double size) { return !std::ranges::binary_search(own, size); });
            }
        }
    }

    Rows rowsAt(const std::vector<PairRun>& runs, double size) const {
        Rows rows;
        for (const PairRun& run : runs) {
            std::ranges::copy_if(isFinished(run) ? RowSpan(run.timed) : RowSpan(), std::back_inserter(rows),
                                 [&](Row row) { return m_sizes.number(row) == size; });
        }
        return rows;
    }

    const Table& m_table;
    const Column& m_sizes;
    const Column& m_statuses;
    std::vector<std::vector<PairRun>> m_pairs;
    /// The sizes that every finished pair has, rising.
    std::vector<double> m_common;
    bool m_anyFinished = false;
};

/// The rows of the one topology that is open, or of the one in the test's folder. None if that does not settle it.
Rows topologyFor(const Table& table, Row ofTest) {
    const Groups all(table, Filter::parse("link!=").narrow(table, table.everyRow()), {"source", "test"});
    std::vector<RowSpan> near(all.begin(), all.end());
    const auto folderOf = [&table](Row row) { return std::filesystem::path(table["source"].text(row)).parent_path(); };
    if (near.size() > 1) {
        std::erase_if(near, [&](RowSpan rows) { return folderOf(rows.front()) != folderOf(ofTest); });
    }
    return near.size() == 1 ? Rows(near.front().begin(), near.front().end()) : Rows();
}

void labelByTopology(const Subject& subject, Row ofTest, Table& pairs, Messages& notes) {
    const Table& table = subject.table;
    const Rows topology = topologyFor(table, ofTest);
    const auto gpusAmong = [](const Table& some, RowSpan rows) {
        std::set<std::string_view> gpus;
        for (const Row row : rows) {
            gpus.insert({some["from"].text(row), some["to"].text(row)});
        }
        std::erase_if(gpus, [](std::string_view name) { return !name.starts_with("GPU"); });
        return gpus;
    };
    if (topology.empty() || pairs["link"].at(0).known() || !pairs["from"].text(0).starts_with("GPU") ||
        !pairs["to"].text(0).starts_with("GPU")) {
        return;
    }
    const std::string file = subject.nameOf(table["source"].text(topology.front()));
    if (gpusAmong(table, topology) != gpusAmong(pairs, pairs.allRows())) {
        addOnce(notes, fmt::format("The topology in {} has other GPUs, and is not used.", file));
        return;
    }
    std::map<std::pair<std::string_view, std::string_view>, std::string_view> types;
    for (const Row row : topology) {
        types[{table["from"].text(row), table["to"].text(row)}] =
            types[{table["to"].text(row), table["from"].text(row)}] = table["link"].text(row);
    }
    pairs.set("link", computeColumn(pairs.rowCount(),
                                    [&](Row row) { return types[{pairs["from"].text(row), pairs["to"].text(row)}]; }));
    addOnce(notes, fmt::format("Link types are from {}, whose GPUs are taken to be numbered alike.", file));
}

/// Rows that repeat a pair are pooled by their median.
Table pairsOfMatrix(const Subject& subject, RowSpan rows, Messages& notes) {
    const Table& table = subject.table;
    const Groups cells(table, rows, {"from", "to"});
    Table pairs = table.take(cells.firstRows());
    for (const char* column :
         cells.size() < rows.size() ? std::vector{"gbs", "latency_us"} : std::vector<const char*>()) {
        pairs.set(column, computeColumn(cells.size(), [&, &values = table[column]](Row pair) {
                      return medianAmong(values, cells[pair]);
                  }));
    }
    pairs.fill("runs", 1);
    labelByTopology(subject, rows.front(), pairs, notes);
    return pairs;
}

} // namespace

Names testColumnsOf(const Subject& subject) {
    return subject.kind == Kind::Links ? Names{"source", "test"} : Names{"test"};
}

Table pairsOfTest(const Subject& subject, RowSpan rows, Messages& notes) {
    Table pairs = subject.kind == Kind::Links ? pairsOfMatrix(subject, rows, notes)
                                              : SweptPairs(subject.table, rows).tabulate(notes);
    pairs.startWith(split("test from to bytes gbs latency_us link status reason directed runs pcie_fault source", ' '));
    if (!Filter::parse("runs>1").narrow(pairs, pairs.everyRow()).empty()) {
        addOnce(notes, "Where several files have one pair, it is their median.");
    }
    return pairs;
}

} // namespace ringside

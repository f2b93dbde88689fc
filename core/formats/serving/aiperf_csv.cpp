// The CSV summary of aiperf or GenAI-Perf: a table of distributions, one of totals, and perhaps one of GPUs.

#include "core/formats/formats.h"
#include "core/formats/serving/aiperf_phases.h"
#include "core/formats/serving/aiperf_run.h"
#include "core/io/text/csv_table.h"

#include <algorithm>
#include <functional>

namespace ringside {
namespace {

bool isMetricsHeader(const CsvHeader& header) {
    return header.has({"metric"}) && header.has({"avg", "value"}) && !header.has({"timeslice", "endpoint", "stat"});
}

class Tables {
public:
    void add(const CsvRow& row, const Cells& cells) {
        if (std::ranges::any_of(cells, [](std::string_view cell) { return keyOf(cell) == "metric"; })) {
            setColumns(cells);
        } else if (const std::string_view gpu = row.text(columnOf("gpu_uuid")); !gpu.empty()) {
            addOnce(m_run.monitoredGpus, gpu);
        } else if (columnOf("gpu") == noColumn && columnOf("endpoint") == noColumn) {
            addMetric(row);
        }
    }

    void setColumns(const Cells& cells) {
        m_columns.clear();
        std::ranges::transform(cells, std::back_inserter(m_columns), lowerCase);
    }

    AiperfRun& run() { return m_run; }

private:
    CsvColumn columnOf(std::string_view name) const {
        const auto found = std::ranges::find(m_columns, keyOf(name), keyOf);
        return found == m_columns.end() ? noColumn : found - m_columns.begin();
    }

    /// From a label such as "Request Latency (ms)".
    void addMetric(const CsvRow& row) {
        const CsvColumn labelColumn = columnOf("metric");
        const std::string_view label = row.text(labelColumn);
        const std::size_t bracket = std::min(label.rfind('('), label.size());
        AiperfRun::Metric metric{keyOf(label.substr(bracket))};
        for (CsvColumn column = 0; !label.empty() && column < m_columns.size(); ++column) {
            if (column != labelColumn && !m_columns[column].empty() && !row.text(column).empty()) {
                metric.statistics.emplace_back(m_columns[column] == "value" ? "avg" : m_columns[column],
                                               row.number(column));
            }
        }
        m_run.byGenAiPerf = m_run.byGenAiPerf || metric.unit == "persec";
        // Any further table, such as that of the warm-up, repeats the labels.
        m_run.metrics.emplace(keyOf(label.substr(0, bracket)), std::move(metric));
    }

    Names m_columns;
    AiperfRun m_run;
};

} // namespace

std::optional<Dataset> readAiperfCsv(const Input& input) {
    const std::optional<CsvHeader> header = CsvHeader::find(input, isMetricsHeader);
    if (!header || isUnwantedWarmUp(input)) {
        return std::nullopt;
    }
    Tables tables;
    Problems problems;
    CsvRecords records(input.head, header->delimiter());
    Tables tried;
    tried.setColumns(Cells(header->names().begin(), header->names().end()));
    const CsvRow row(*header, records, findDecimalMark(input, *header, std::bind_front(&Tables::add, &tried), problems),
                     problems);
    while (records.next()) {
        try {
            if (records.line() >= header->line()) {
                tables.add(row, records.cells());
            }
        } catch (const BadRow& bad) {
            problems.dropLine(records.line(), bad.what());
        }
        if (!records.hasLineEnd()) {
            problems.note(noLineEnd, records.line());
        }
    }

    AiperfRun& run = tables.run();
    if (!run.hasTotals() && run.metrics.contains("requestlatency") && header->has({"avg"})) {
        throw Error("the summary is cut short before its totals");
    }
    if (!run.hasTotals()) {
        return std::nullopt;
    }
    // Only aiperf records failures, and it leaves their row out when there are none.
    run.errors = run.byGenAiPerf ? unknown : 0;
    return datasetOf(run, AiperfForm::Csv, input, problems);
}

} // namespace ringside

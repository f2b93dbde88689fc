#include "core/views/common/boxes.h"

#include "core/base/units.h"
#include "core/views/slices.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

SampledBox::SampledBox(const Distribution& times)
    : statistics{static_cast<double>(times.count()),
                 times.mean(),
                 times.min(),
                 times.quantile(0.25),
                 times.median(),
                 times.quantile(0.75),
                 times.max()},
      whiskers(times.whiskers()), outlierCount(times.outlierCount()), outliers(times.outliers()) {}

void Boxes::add(Row row, const SampledBox& box) {
    const auto& [count, mean, min, q1, median, q3, max] = box.statistics;
    m_statistics.addRow(count, min, box.whiskers.first, q1, median, q3, box.whiskers.second, max, mean,
                        box.outlierCount);
    m_outliers.insert(m_outliers.end(), box.outliers.begin(), box.outliers.end());
    m_boxesOfOutliers.resize(m_outliers.size(), static_cast<double>(m_rows.size()));
    m_rows.push_back(row);
}

void Boxes::add(Row row, const ReportedBox& box) {
    m_statistics.addRow(box.count, box.min, unknown, box.q1, box.median, box.q3, unknown, box.max, box.mean, unknown);
    m_rows.push_back(row);
}

void Boxes::finish(const Table& naming, ViewResult& result) {
    result.table = Table(m_rows.size());
    for (const std::string& column : naming.names()) {
        result.table.set(column, naming[column].take(m_rows));
    }
    result.table.setAll(m_statistics.finish());
    result.parts[Part::Outliers] = Table(m_outliers.size());
    result.parts[Part::Outliers].set("box", Column::ofNumbers(std::move(m_boxesOfOutliers)));
    result.parts[Part::Outliers].set("time_us", Column::ofNumbers(std::move(m_outliers)));

    Rows busiest = result.table.allRows();
    std::ranges::stable_sort(busiest, std::greater(),
                             [&counts = result.table["count"]](Row box) { return knownOr(counts.number(box), 0); });
    result.key =
        result.table.select(unionOf(without(naming.names(), {"series"}), {"count", "median_us", "mean_us", "max_us"}))
            .take(busiest);
}

std::string findingOfBoxes(const Subject& subject, const Table& boxes, const Names& columns, std::string_view noun) {
    if (boxes.rowCount() == 0) {
        return "Nothing here has a time.";
    }
    const auto largestOf = [&boxes](const char* column) {
        return std::ranges::max(boxes.allRows(), {}, [&](Row box) { return knownOr(boxes[column].number(box), -1); });
    };
    const auto name = [&](Row box) { return describeRow(subject, boxes, box, columns); };
    if (boxes["q1_us"].knownNumbers(boxes.allRows()).size() < boxes.rowCount()) {
        const Row slowest = largestOf("mean_us");
        return fmt::format("The slowest mean is {} ({}).", formatDuration(boxes["mean_us"].number(slowest)),
                           name(slowest));
    }
    const Row slowest = largestOf("median_us");
    const Row worst = largestOf("max_us");
    const std::string median =
        fmt::format("The slowest median is {} ({})", formatDuration(boxes["median_us"].number(slowest)), name(slowest));
    return boxes["max_us"].knownNumbers(boxes.allRows()).size() < boxes.rowCount()
               ? median + "."
               : fmt::format("{}; the slowest {} took {}{}.", median, noun,
                             formatDuration(boxes["max_us"].number(worst)),
                             worst == slowest ? "" : " (" + name(worst) + ")");
}

} // namespace ringside

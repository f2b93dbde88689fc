#pragma once

#include "core/table/statistics/distribution.h"
#include "core/views/view.h"

namespace ringside {

/// What a file says of times that it does not keep, in µs.
struct ReportedBox {
    double count = unknown;
    double mean = unknown;
    double min = unknown;
    double q1 = unknown;
    double median = unknown;
    double q3 = unknown;
    double max = unknown;
};

/// What a box keeps of its times, in µs. There must be one.
struct SampledBox {
    explicit SampledBox(const Distribution& times);

    ReportedBox statistics;
    std::pair<double, double> whiskers;
    std::size_t outlierCount;
    /// Each different one, in order.
    std::vector<double> outliers;
};

/// Collects the boxes of any boxplot.
class Boxes {
public:
    /// `row` is the row of the source table that names the box.
    void add(Row row, const SampledBox& box);
    void add(Row row, const ReportedBox& box);

    /// Sets the result's table to the named columns and the statistics, and `Part::Outliers` to `box time_us`: each
    /// different outlier, with the row of its box, in the order of both.
    void finish(const Table& naming, ViewResult& result);

private:
    Rows m_rows;
    TableBuilder m_statistics{
        split("count min_us whisker_low_us q1_us median_us q3_us whisker_high_us max_us mean_us outliers", ' ')};
    std::vector<double> m_outliers;
    std::vector<double> m_boxesOfOutliers;
};

/// Names the slowest box and the slowest single `noun` by these columns.
std::string findingOfBoxes(const Subject& subject, const Table& boxes, const Names& columns, std::string_view noun);

} // namespace ringside

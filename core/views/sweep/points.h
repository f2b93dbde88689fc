#pragma once

#include "core/table/groups.h"
#include "core/views/common/pooling.h"
#include "core/views/view.h"

#include <optional>

// What the views of sweeps share.
namespace ringside {

/// A row for each competitor at each point, with repeats pooled by their median, and the axes and series column set.
/// The table adds `time_us spread_us repeats algbw_gbs busbw_gbs status reason source`. One wrong repeat makes the row
/// wrong. Rows that differ in a setting of the file's own are no repeats, and that column is added too.
ViewResult poolRepeats(const Subject& subject, const ViewSpec& spec);

/// The subject's rows behind each row of `poolRepeats`, in the same order.
Groups repeatsOf(const Subject& subject, const ViewSpec& spec);

/// Leaves out the in-place rows of each source that has others, unless the spec asks about placement.
void preferOutOfPlace(Subject& subject, const ViewSpec& spec);

/// The columns that identify a point, at which competitors meet.
Names pointColumns(const ViewSpec& spec);

/// The columns across and up. Throws an Error unless they are two of the sizes and the rank count.
std::pair<std::string, std::string> sweepAxes(const Subject& subject, const ViewSpec& spec);
/// Those that a figure with these axes must hold still.
Names sweepSliceColumns(const Subject& subject, const ViewSpec& spec);

/// A view on a grid of points, sliced by whatever is not on its axes.
View sweepView(std::string_view name, std::string_view shortTitle, decltype(View::analyse) analyse,
               decltype(View::draw) draw);

/// The times of a point's repeats, or else the samples of its one row.
std::vector<double> timesBehind(const Subject& subject, RowSpan repeats);

/// `time_us` if none is asked for. Throws an Error unless it is that or a bandwidth.
std::string sweepMeasure(const std::string& asked);
Option measureOption();
/// For "x" or "y".
Option gridAxisOption(const std::string& key);

/// For each series, how many points have the column, and its least, median and most.
Table rangesBySeries(const ViewResult& pooled, const std::string& column);

/// Why pooled rows have no time at all.
std::string withoutTimes(const Table& pooled);

/// A strategy that several runs have is followed, in brackets, by what tells them apart. This is its name alone.
inline std::string_view bareStrategy(std::string_view strategy) {
    return strategy.substr(0, strategy.find(" ("));
}

/// AUTO only picks among the others, so it does not compete with them.
bool isAuto(std::string_view strategy);

struct Podium {
    std::optional<Row> best;
    std::optional<Row> runnerUp;
};

/// The two fastest of the pooled rows at one point.
Podium podiumOf(const Table& pooled, RowSpan point, const ViewSpec& spec);

/// What counts as a tie in a file with one time for each point.
inline constexpr double assumedNoisePercent = 2;

inline double percentBehind(double timeUs, double bestUs) {
    return (timeUs - bestUs) / bestUs * 100;
}

} // namespace ringside

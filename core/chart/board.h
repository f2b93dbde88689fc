#pragma once

#include "core/chart/chart.h"

namespace ringside {

inline constexpr std::size_t mostBoardCharts = 12;

/// How the charts of a board are put together.
struct BoardLayout {
    bool operator==(const BoardLayout&) const = default;

    std::string title;
    /// 0 for as many as suit the page.
    std::size_t columns = 0;
    /// Axes with the same title get the same range.
    bool sharesAxes = true;
};

/// Charts that stand side by side, in reading order.
struct Board {
    /// It has no panels, but the title and the legend that the charts share.
    Chart heading;
    std::vector<Chart> charts;
    /// One for each chart.
    std::vector<Zoom> zooms;
    std::size_t columns = 0;
};

/// Letters the charts (a), (b)… so that a text can refer to them, and gives a series one look in all of them.
/// Throws an Error if there are too many.
Board composeBoard(const BoardLayout& layout, std::vector<Chart> charts);

} // namespace ringside

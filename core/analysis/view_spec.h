#pragma once

#include "core/data/dataset.h"
#include "core/data/filter.h"

#include <map>
#include <optional>

namespace ringside {

struct Range {
    double low = 0;
    double high = 1;

    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const Range&) const = default;
};

/// The part of a panel that is shown, in the units of its axes. Cells and boxes are numbered from 0.
struct Viewport {
    Range x;
    Range y;

    bool operator==(const Viewport&) const = default;
};

/// By panel, from 1. The entry for `everyPanel` serves those that have none.
using Zoom = std::map<std::size_t, Viewport>;
inline constexpr std::size_t everyPanel = 0;

/// All that decides what a view shows. The window edits one, and the command line parses one.
struct ViewSpec {
    std::string view;
    std::optional<Kind> kind;
    std::vector<Filter> where;
    /// The slice to draw, where the data has it. Otherwise the view chooses.
    std::vector<Filter> slice;
    Names by;
    std::string x;
    std::string y;
    std::string stat = "avg";
    std::optional<bool> logScale;
    Zoom zoom;
    std::string title;

    /// Takes "scale=log" or "zoom=X0,X1,Y0,Y1". Throws an Error that lists the options.
    void setOption(std::string_view keyAndValue);
};

} // namespace ringside

#pragma once

#include "core/analysis/subject.h"

namespace ringside {

/// All that a figure shows. Figures lay it out, and compute nothing.
struct ViewResult {
    /// What `ringside table` prints.
    Table table;
    /// What else the figure needs, such as totals by strategy. Each view says what it holds.
    Table extra;
    std::string title;
    /// What the numbers say, in a sentence.
    std::string finding;
    Names notes;
    /// The columns of `table` on the axes, the one that tells series apart, and the one that tells panels apart.
    std::string x;
    std::string y;
    std::string series;
    std::string panel;
    /// Where there are more axes than two.
    Names axes;
};

struct View {
    std::string_view name;
    std::string_view tabTitle;
    /// Nothing for a view of any kind.
    std::optional<Kind> kind;
    bool takesAxes = false;
    bool takesBy = false;
    /// The columns in which the rows of one figure must agree. Null for a view that has no figure.
    Names (*sliceColumns)(const Subject&, const ViewSpec&) = nullptr;
    /// A pure function. The subject has at least one row.
    ViewResult (*analyse)(const Subject&, const ViewSpec&) = nullptr;
    /// A slice with a row that passes one of these is preferred to those with none. Earlier ones count for more.
    std::vector<Filter> opensOn;
    /// A column without which the window offers no tab for it.
    std::string_view tabNeeds;
};

} // namespace ringside

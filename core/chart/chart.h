#pragma once

#include "core/base/value.h"
#include "core/chart/axis.h"
#include "core/chart/edits.h"
#include "core/chart/marks.h"
#include "core/chart/spans.h"

#include <functional>
#include <memory>

namespace ringside {

inline constexpr std::size_t mostPanels = 100;

struct Panel {
    std::string title;
    std::string remark;
    Axis x;
    Axis y;
    std::vector<Box> boxes;
    std::vector<Line> lines;
    std::vector<Dot> dots;
    std::vector<Label> labels;
    /// Where it differs from that of `Chart::panelSize`.
    std::optional<double> width;
    std::vector<DotStack> stacks;
    std::vector<DotCloud> clouds;
    std::vector<SpanLane> lanes;
    std::vector<Ribbon> ribbons;
    std::shared_ptr<const CellGrid> grid;
    std::vector<PlacedRule> rules;
    std::vector<PlacedCallout> callouts;
};

struct LegendEntry {
    enum class Sample : std::uint8_t { Box, CrossedBox, Dot, HollowDot, Band };

    std::string text;
    Paint colour;
    Sample sample = Sample::Box;
    Glyph glyph = Glyph::Circle;
    /// The name by which edits know its series. Empty for an entry that only explains a sign.
    std::string series;
    /// Its marks are not drawn. The window keeps the entry, so that a click can bring them back.
    bool isHidden = false;
};

/// A series that a chart shows, and so one that the user can edit there.
struct ShownSeries {
    /// As in the data, whatever it was renamed to.
    std::string name;
    /// It does not show for a series that is only named, as by the title of a panel.
    Paint colour;
    /// Nothing unless it has dots.
    std::optional<Glyph> glyph;
};

struct ColourBar {
    Axis axis;
    Paint::Source ramp = Paint::Source::CoolRamp;

    Paint colourOf(double value) const { return Paint::along(ramp, axis.fractionOf(value)); }
};

/// An upright axis of parallel coordinates. The one at place N stands at x = N, from y = 0 to 1.
struct ParallelAxis {
    std::string column;
    /// Its range runs backwards if it is inverted.
    Axis axis;
    /// For a column of text: its values, which stand at 0, 1, 2…
    std::vector<Value> names;
};

/// Where the mark that is pointed at shows too.
struct Twin {
    Area area;
    /// Written beside it, which makes it stand out. Mostly empty.
    std::string remark;
};

/// A figure as a plain value, in data coordinates. One painter, one hit test and one zoom serve every view.
struct Chart {

    std::string title;
    std::string subtitle;
    std::string finding;
    Names notes;
    /// They stand out under the finding.
    Names warnings;
    /// Follows the notes.
    std::string source;
    /// A small table under the panels: its headings, then its rows.
    std::vector<Names> inset;
    std::vector<LegendEntry> legend;
    std::optional<ColourBar> colourBar;
    /// The first one's axis titles stand for all.
    std::vector<Panel> panels;
    /// The size at which one panel looks best, with its axes.
    Size panelSize{480, 320};
    /// Beyond this, a few cells or bars begin to look stretched.
    double tallestPanel = 1e9;
    /// The panels have the same axes, and zoom as one.
    bool linked = false;

    std::vector<ParallelAxis> parallelAxes;
    /// For a chart along time: the column that a dragged range filters. Such a chart zooms only across, and its panels
    /// stand above one another.
    std::string timeColumn;
    /// The shortest stretch that it zooms to, in the units of that column.
    double finestTime = 1;
    /// For a mark of the first panel. May be null.
    std::function<std::vector<Twin>(std::size_t)> twinsOf;
    /// Every series of the data, drawn or not, so that filters change no colour.
    std::vector<Value> series;
    Style style;
    std::vector<ShownSeries> shownSeries;
    /// One of `legendPlaces`, or empty for the first.
    std::string legendPlace;
    /// It is one of several on a board, and so has smaller headings.
    bool isOnBoard = false;
    /// The edits that it could not take, each with the cause.
    std::map<Edits::Setting, std::string> refusedEdits;
    /// The hover text of a mark: a heading, then lines of "name\tvalue".
    std::function<Names(std::size_t)> describe;
    /// The row of the view's table that a mark belongs to. Null if marks are numbered by their rows.
    std::function<std::size_t(std::size_t)> rowOf;
};

/// For a small picture: its first panels, with no words around them.
Chart sketchOf(Chart chart);

} // namespace ringside

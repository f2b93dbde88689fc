#pragma once

#include "core/views/view_spec.h"
#include "ui/plot/inset.h"
#include "ui/plot/theme.h"

#include <QColor>
#include <QRectF>
#include <QStringList>

// A figure as a plain value, in data coordinates. Every view makes one, and one painter, one hit test and one zoom
// serve all.
namespace ringside {

/// What `Scene::describe` is asked about when the pointer is on a mark.
using MarkId = std::optional<std::size_t>;

struct Axis {
    enum class Scale : std::uint8_t {
        Linear,
        Log,
        Cells, ///< Cell N spans N - 0.5 to N + 0.5.
        Hidden,
    };

    QString title;
    Scale scale = Scale::Linear;
    Range range;
    QStringList cellNames;
    /// Labels a tick; plain numbers if null.
    std::string (*format)(double) = nullptr;
    bool wholeTicks = false;
    /// On a log scale, ticks are powers of two.
    bool binary = false;

    /// Where `value` lies between the ends of `range`, from 0 to 1.
    double fractionOf(double value) const;
    double valueAt(double fraction) const;
};

struct Box {
    QRectF area;
    QColor fill;
    QColor outline;
    /// Ways to label it, longest first.
    QStringList labels;
    bool crossed = false;
    MarkId id;
};

struct Line {
    std::vector<QPointF> points;
    QColor colour;
    double width = 1;
    MarkId id;
};

enum class Glyph : std::uint8_t { Circle, Square, Triangle, Diamond, TriangleDown };

struct Dot {
    QPointF at;
    QColor colour;
    Glyph glyph = Glyph::Circle;
    /// 0 for a dot that is only there to be pointed at.
    double radius = 4;
    bool hollow = false;
    /// Drawn beside it where there is room.
    QString label;
    MarkId id;
};

/// Dots of one look above one another, which may be millions. Only those that can be told apart are ever made.
struct DotStack {
    /// Gives their x. Their ids count up from its own.
    Dot look;
    /// Rising.
    std::vector<double> heights;
};

struct Label {
    QPointF at;
    QString text;
    /// The side of the text that faces `at`.
    Qt::Alignment anchor = Qt::AlignCenter;
    bool bold = false;
    /// Where one label that has such a text finds no room, all of them show it instead.
    QString brief;
};

struct Panel {
    QString title;
    QString remark;
    Axis x;
    Axis y;
    std::vector<Box> boxes;
    std::vector<Line> lines;
    std::vector<Dot> dots;
    std::vector<Label> labels;
    /// Where it differs from that of `Scene::panelSize`.
    std::optional<double> width;
    std::vector<DotStack> stacks;
};

struct LegendEntry {
    enum class Sample : std::uint8_t { Box, CrossedBox, Dot, HollowDot, Band };

    QString text;
    QColor colour;
    Sample sample = Sample::Box;
    Glyph glyph = Glyph::Circle;
};

struct ColourBar {
    Axis axis;
    QColor (*ramp)(double fraction) = nullptr;

    QColor colourOf(double value) const { return ramp(axis.fractionOf(value)); }
};

/// An upright axis of parallel coordinates. The one at place N stands at x = N, from y = 0 to 1.
struct ParallelAxis {
    std::string column;
    /// Its range runs backwards if it is inverted.
    Axis axis;
    /// For a column of text: its values, which stand at 0, 1, 2…
    std::vector<Value> names;
};

struct Scene {
    Theme theme = Theme::Light;
    QString title;
    QString subtitle;
    QString finding;
    QStringList notes;
    /// Follows the notes.
    QString source;
    Inset inset;
    std::vector<LegendEntry> legend;
    std::optional<ColourBar> colourBar;
    /// The first one's axis titles stand for all.
    std::vector<Panel> panels;
    /// The size at which one panel looks best, with its axes.
    QSizeF panelSize{480, 320};
    /// Beyond this, a few cells or bars would only be stretched.
    double tallestPanel = 1e9;
    /// The panels have the same axes, and zoom as one.
    bool linked = false;
    /// The scene is one panel of lines, which Qt Charts draws.
    bool lineChart = false;
    std::vector<ParallelAxis> parallelAxes;
    /// The hover text of a mark: a heading, then lines of "name\tvalue".
    std::function<QStringList(std::size_t)> describe;
    /// The row of the view's table that a mark belongs to. Null if marks are numbered by their rows.
    std::function<std::size_t(std::size_t)> rowOf;
};

} // namespace ringside

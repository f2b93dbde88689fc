#pragma once

#include "core/chart/style.h"

namespace ringside {

/// The parts of a figure that can be left out.
inline const Names hideableParts{"title", "caption", "finding", "warnings", "legend", "labels", "table", "notes"};
inline const Names legendPlaces{"top", "right", "bottom"};

// A place on an axis is kept as text, which is a number or the name of a cell. So it holds when the data changes.

/// A line across a panel, or a shaded range if it has two ends.
struct Rule {
    /// From "y=500:TEXT", "x=1..4:TEXT" or "y=500@PANEL:TEXT". Throws an Error.
    static Rule parse(std::string_view typed);
    std::string toString() const;
    bool operator==(const Rule&) const = default;

    bool isOnX = false;
    std::string from;
    /// Empty for a line.
    std::string to;
    /// The title of its panel. Empty for all panels.
    std::string panel;
    std::string text;
};

/// A text that points at a place in the data.
struct Callout {
    /// From "X,Y:TEXT" or "X,Y@PANEL:TEXT". Throws an Error.
    static Callout parse(std::string_view typed);
    std::string toString() const;
    bool operator==(const Callout&) const = default;

    std::string x;
    std::string y;
    /// The title of its panel. Empty for the first that has the place.
    std::string panel;
    std::string text;
};

/// Each member is in place of the view's own, unless it is empty.
struct AxisEdits {
    bool operator==(const AxisEdits&) const = default;

    std::string title;
    std::string low;
    std::string high;
    /// "linear" or "log".
    std::string scale;
};

/// What the user has changed of how a figure looks. No edit changes a number.
struct Edits {
    using Setting = std::pair<std::string, std::string>;

    /// Takes a setting as the command line and the files spell it, such as "rule" and "y=500:SLO". A key that can be
    /// repeated adds to what is there. Throws an Error that says what the key takes.
    void set(std::string_view key, std::string_view value);
    /// All that `set` needs to make the same edits.
    std::vector<Setting> settings() const;
    /// By its place among the rules, which the callouts follow. Does nothing past their end.
    void eraseAnnotation(std::size_t place);
    /// Drops all that was meant for the quantity on one axis.
    void forgetAxis(bool isX);
    /// Keeps each edit with its quantity when the axes change places.
    void swapAxes();
    bool operator==(const Edits&) const = default;

    std::string title;
    AxisEdits x;
    AxisEdits y;
    /// One of `legendPlaces`, or empty for the first.
    std::string legend;
    /// Some of `hideableParts`.
    Names hiddenParts;
    Names hiddenSeries;
    std::vector<Rule> rules;
    std::vector<Callout> callouts;
    Style style;
};

/// With the edits of both, and those of `top` where they disagree.
Edits overlaid(Edits base, const Edits& top);

} // namespace ringside

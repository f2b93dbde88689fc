#pragma once

#include "core/views/subject.h"

namespace ringside {

/// A setting of a view that the window offers as a list, or as a field to type in.
struct Choice {
    /// What `ViewSpec::set` takes.
    std::string key;
    std::string title;
    /// Each value with its label.
    std::vector<std::pair<std::string, std::string>> values;
    std::string current;
    /// Of a field, which has no values: what could be typed.
    std::string example;
};

Choice scaleChoice(std::string title, const ViewSpec& spec, bool logByDefault);

/// All that a figure shows. Figures lay it out, and compute nothing.
struct ViewResult {
    /// What `ringside table` prints. Each row is a mark.
    Table table;
    /// What else the figure needs, such as totals by strategy. Each view says what it holds.
    Table extra;
    /// A few rows of text to print under the panels, with their headings as column names.
    Table inset;
    /// What a report prints beside the figure, most telling rows first. Where it has no columns, `table` serves.
    Table key;
    std::string title;
    /// What the numbers say, in a sentence.
    std::string finding;
    Names notes;
    /// What only the command line prints: the inset in words, and hints.
    Names details;
    /// The columns of `table` on the axes, the one that tells series apart, and the one that tells panels apart.
    std::string x;
    std::string y;
    std::string series;
    std::string panel;
    /// Where the columns' names do not settle them.
    std::string xTitle;
    std::string yTitle;
    /// Where there are more axes than two, and the others that there could be.
    Names axes;
    Names spareAxes;
    /// The columns, in both `table` and the subject, by which a mark selects the rows behind it.
    Names identity;
    /// Every series of the data, drawn or not, so that filters change no colour.
    std::vector<Value> allSeries;
    std::vector<Choice> choices;
    /// The rows of `Subject::companion` that were used, which alone are credited and warned of.
    Rows companionRows;
    bool lacksGpuCounts = false;
    /// The view compares, and there is nothing to compare, so a report leaves it out.
    bool trivial = false;
};

/// Several views may have one name, each for another kind of data.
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
    /// Whether the window offers it for these datasets, which are all of its kind. Null for always.
    bool (*suits)(const Datasets&) = nullptr;
    /// Whether the window opens on it instead of on the first tab.
    bool (*leads)(const Datasets&) = nullptr;
    /// A second kind of data, which the view finds in `Subject::companion`.
    std::optional<Kind> alsoNeeds;
};

} // namespace ringside

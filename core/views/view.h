#pragma once

#include "core/base/message.h"
#include "core/chart/chart.h"
#include "core/views/option.h"
#include "core/views/subject.h"

#include <algorithm>

namespace ringside {

struct Analysis;

/// A table that a result may have beside its main one.
enum class Part : std::uint8_t {
    Spread,   ///< For each row, the `low` and `high` ends of its bar, and `x_low` and `x_high` where it has one across.
    Outliers, ///< Each time beyond a whisker, with the row of its `box`.
    Boxes,    ///< For each pair, the quartiles and whiskers of both sides.
    Frontiers, ///< For each pair, where both sides stand across and whether they are on their frontiers.
    Sizes,     ///< For each size of each log, what was logged and what is predicted.
    Pairs,  ///< For each row, the `pair` that its call is part of, with its `transfer_us`, its `bytes` and whether it
            ///< came `late`.
    Series, ///< For each row, the name of its `series`, where no one column holds it.
    Band,   ///< For each place along the axis, the `low`, `middle` and `high` of many series.
    Ends,   ///< The ends of the pairs in the order of a matrix, each with its `node` and `group`.
    Stalls, ///< For each long gap in decoding, the row of its `request`, and its `start_s` and `end_s`.
};

/// How much a result should worry its reader. An overview puts the worst first.
enum class News : std::uint8_t {
    Ordinary,
    Caution, ///< Something is in doubt, or has a cause that is worth a look.
    Bad,     ///< Something failed, is wrong, or got worse.
};

inline News newsOf(bool isBad, bool needsCaution) {
    return std::max(isBad ? News::Bad : News::Ordinary, needsCaution ? News::Caution : News::Ordinary);
}

/// All that a figure shows. Figures lay it out, and compute nothing.
struct ViewResult {
    const Table& part(Part which) const { return parts.at(which); }

    /// What `ringside table` prints. Each row is a mark.
    Table table;
    std::map<Part, Table> parts;
    /// A few rows of text to print under the panels, with their headings as column names.
    Table inset;
    /// What a report prints beside the figure, most telling rows first. Where it has no columns, `table` serves.
    Table key;
    std::string title;
    /// What the numbers say, in a sentence.
    std::string finding;
    /// What would change the decision, such as failed points. It is put after the finding.
    std::string caveat;
    Messages notes;
    /// What only the command line prints: the inset in words, and hints.
    Messages details;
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
    /// The settings beyond the usual ones that tell its series apart, which the user may merge.
    Names keptApartBy;
    /// Every series of the data, drawn or not, so that filters change no colour.
    std::vector<Value> allSeries;
    /// What the columns of `table` are, where a view takes them from any table and their cells no longer tell.
    std::map<std::string, Field> fields;
    /// The value of each option that was used, for a view that picks those which are left open.
    std::map<std::string, std::string> settled;
    /// The rows of `Subject::companion` that were used, which alone are credited and warned of.
    Rows companionRows;

    /// The view has nothing to compare or to explain, so a report leaves it out and the window does not offer it.
    bool trivial = false;
    /// It looked for trouble and found none. A report leaves it out, but it is still worth exploring.
    bool uneventful = false;
    News news = News::Ordinary;
};

/// Something that the window offers to do from a view.
enum class Action : std::uint8_t {
    SaveTuningTable,
    SweepTheseSizes,
    OpenAnother,
    ShowMoment,  ///< Other views lead here, to the time at which one of their marks happened.
    ShowDetails, ///< Other views of its kind lead here, to the details of the rows behind one of their marks.
};

/// What a view answers. The window groups its views by these, in this order.
enum class Question : std::uint8_t { Changed, Best, Scaling, Time, Slow, Steady, Own };

/// Several views may have one name, each for another kind of data.
struct View {
    bool takes(std::string_view key) const { return std::ranges::count(options, key, &Option::key) > 0; }
    bool offers(Action action) const { return std::ranges::count(actions, action) > 0; }

    std::string_view name;
    std::string_view shortTitle;
    /// Nothing for a view of any kind.
    std::optional<Kind> kind;
    std::vector<Option> options;
    /// The columns in which the rows of one figure must agree. Null for a view that has no figure.
    Names (*sliceColumns)(const Subject&, const ViewSpec&) = nullptr;
    /// Splits the rows into those that are sliced by different columns. Null where all are sliced alike.
    std::vector<RowSet> (*sliceApart)(const Subject&) = nullptr;
    /// A pure function. The subject has at least one row.
    ViewResult (*analyse)(const Subject&, const ViewSpec&) = nullptr;
    /// Lays out a result that has at least one row. Titles and notes are added for it.
    Chart (*draw)(const ViewResult&, const ViewSpec&) = nullptr;
    /// A slice with a row that passes one of these is preferred to those with none. Earlier ones count for more.
    std::vector<Filter> opensOn;
    /// Whether the window offers it for these datasets, which are all of its kind. Null for always.
    bool (*suits)(const Datasets&) = nullptr;
    /// Whether the window opens on it instead of on the first view that applies.
    bool (*leads)(const Datasets&) = nullptr;
    /// A second kind of data, which the view finds in `Subject::companion`.
    std::optional<Kind> alsoNeeds;
    /// The table that a view of one kind analyses.
    std::string_view table = tables::rows;
    /// Whether the window's filters on a column apply to it. Null if all do.
    bool (*heeds)(std::string_view column) = nullptr;
    /// The tables beside `rows` that some dataset must have for the window to offer it.
    std::vector<std::string_view> needs;
    std::vector<Action> actions;
    /// It sets a baseline against a candidate.
    bool compares = false;
    /// The selection changes what it draws, and not just what is outlined.
    bool takesBrush = false;
    /// The window shows it while a sweep runs.
    bool isLive = false;
    /// A small chart of the rows that are selected, in place of its family's.
    std::optional<Chart> (*closeUp)(const Analysis& analysis, const RowSet& selected) = nullptr;
    /// Tells apart several pages of one view. The user added those above 0.
    std::size_t number = 0;
    /// Above 0 for a view on a board, which has settings and a slice of its own.
    std::size_t pane = 0;
    /// views.inc sets it.
    Question question = Question::Own;
};

} // namespace ringside

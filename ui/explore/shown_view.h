#pragma once

#include "core/chart/board.h"
#include "core/views/selection.h"
#include "ui/plot/figure.h"

namespace ringside {

/// All that the window shows of a view.
struct ShownView {
    static ShownView ofMessage(const std::string& title, const std::string& text, Theme theme);

    /// Null if there is nothing to draw. The figure then says why.
    std::shared_ptr<const Analysis> analysis;
    Figure figure;
    /// Of the analysis's subject, and of its result.
    RowSet selectedRows;
    Rows selectedMarks;
    /// For one point of a sweep: every strategy there, with its spread.
    std::optional<Figure> detail;
    /// The notes, or the failure, for which the window has a button. The figure does not repeat such a note.
    Messages advice;
};

/// What a page's figures follow from, but for their zoom.
struct PageInputs {
    struct OfPane {
        bool operator==(const OfPane&) const = default;

        Datasets datasets;
        /// Without its edits, so that an analysis can be kept while they change.
        ViewSpec spec;
        Edits edits;
        /// Why its own sources cannot be drawn, if they cannot.
        std::string failure;
    };

    bool operator==(const PageInputs&) const = default;

    std::vector<OfPane> panes;
    BoardLayout layout;
    Selection selection;
    Theme theme = Theme::Light;
};

/// One view, or those of a board. Any thread may make one.
struct ShownPage {
    /// For each pane there is a cache, and in `reusable` null or the analysis of the same datasets and spec.
    static ShownPage make(const PageInputs& inputs, const std::vector<std::shared_ptr<const Analysis>>& reusable,
                          const std::vector<std::shared_ptr<SubjectCache>>& caches);

    std::vector<ShownView> panes;
    /// The title of a board, and the legend that its panes share.
    Figure heading;
};

/// Whether the window can carry it out at a click.
bool hasButton(const Remedy& remedy);

} // namespace ringside

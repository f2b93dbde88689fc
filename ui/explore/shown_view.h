#pragma once

#include "core/views/selection.h"
#include "ui/plot/figure.h"

namespace ringside {

/// All that the window shows of a view. Any thread may make one.
struct ShownView {
    /// Null if there is nothing to draw. The figure then says why.
    std::shared_ptr<const Analysis> analysis;
    Figure figure;
    /// Of the analysis's subject, and of its result.
    RowSet selectedRows;
    Rows selectedMarks;
    /// For one point of a sweep: every strategy there, with its spread.
    std::optional<Figure> detail;

    /// `reusable` is the analysis of the same datasets and spec, if there is one.
    static ShownView make(const Datasets& datasets, const ViewSpec& spec, const Selection& selection, Theme theme,
                          std::shared_ptr<const Analysis> reusable, SubjectCache& cache);
    static ShownView ofMessage(const QString& title, const QString& text, Theme theme);
};

} // namespace ringside

#pragma once

#include "core/analysis/slices.h"

namespace ringside {

/// In the order of the window's tabs.
const std::vector<View>& allViews();
/// The first of that name. Throws an Error that lists the views.
const View& viewNamed(std::string_view name);

/// The view of every slice. The table is empty if no row passes the filters.
ViewResult tabulate(const Datasets& datasets, const ViewSpec& spec);

/// One slice of a view, ready to draw.
struct Analysis {
    ViewSpec spec;
    ViewResult result;
    std::vector<Slice> slices;
    std::size_t shown = 0;
    /// Where the rows came from, for a caption.
    std::string origin;
    /// With the rows of the slice.
    Subject subject;
};

/// Throws an Error if there is nothing to draw.
Analysis analyseSlice(const Datasets& datasets, const ViewSpec& spec);

// A file each.
View strategyMapView();
View heatmapView();
View regretView();
View sweepCurvesView();
View sweepBoxplotView();
View determinismView();
View boxplotView();
View iterationsView();
View breakdownView();
View stragglersView();
View paretoView();
View servingCurvesView();
View servingBoxplotView();
View parallelView();

} // namespace ringside

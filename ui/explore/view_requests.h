#pragma once

#include "core/table/dataset.h"
#include "ui/explore/pane.h"
#include "ui/plot/interaction/figure_view.h"

namespace ringside {

/// What the pages ask of the rest of the window. They all signal through one of these, however deep they lie.
class ViewRequests : public QObject {
    Q_OBJECT

signals:
    /// By its key.
    void pageRequested(const std::string& page);
    void status(const QString& message);
    void exportRequested();
    void countsRequested();
    void tuningRequested();
    void sweepRequested();
    void problemsRequested();
    void mappingRequested(const ringside::Dataset& plain);
    /// The pane of a board is to draw from them, in place of its own.
    void selectedSourcesRequested(const ringside::Pane& pane);
    /// If the view has sources of its own, they are to be selected.
    void ownSourcesRequested(const ringside::View& view);
    /// The figure is that of the pane, or else the heading of the board that the pane is on.
    void menuRequested(ringside::Pane& pane, ringside::FigureView& figure, const ringside::Pointed& pointed);
    void spotClicked(ringside::Pane& pane, ringside::FigureView& figure, const ringside::Spot& spot);
    void spotDoubleClicked(ringside::Pane& pane, ringside::FigureView& figure, const ringside::Spot& spot);
};

} // namespace ringside

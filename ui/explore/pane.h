#pragma once

#include "ui/explore/shown_view.h"
#include "ui/plot/interaction/figure_view.h"

namespace ringside {

class Explorer;
class ViewRequests;

/// The figure of one view. It turns clicks, drags and zooms into changes of the exploration.
class Pane : public FigureView {
public:
    Pane(View view, Explorer& explorer, ViewRequests& requests);

    const View& view() const { return m_view; }
    const ShownView& shown() const { return m_shown; }
    /// A new selection alone keeps the figure, and the keyboard's place in it.
    void display(ShownView shown, bool keepsFigure);
    void followZoom();

    Selection selectionOf(std::size_t mark) const;
    /// Whether another view has the moment or the details behind the mark.
    bool leadsOn(std::size_t mark) const;
    /// `value` is what the vertical axis reads at the mark.
    void openMark(std::size_t mark, double value);

private:
    void takeRange(Range range);
    void takeBrush(const std::vector<Filter>& conditions);

    View m_view;
    Explorer& m_explorer;
    ViewRequests& m_requests;
    ShownView m_shown;
};

} // namespace ringside

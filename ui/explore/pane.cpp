#include "ui/explore/pane.h"

#include "core/views/moments.h"
#include "ui/explore/explorer.h"
#include "ui/explore/view_requests.h"

#include <fmt/core.h>

namespace ringside {

Pane::Pane(View view, Explorer& explorer, ViewRequests& requests)
    : m_view(std::move(view)), m_explorer(explorer), m_requests(requests) {
    setObjectName("figure");
    connect(this, &FigureView::brushed, this, &Pane::takeBrush);
    connect(this, &FigureView::rangeChosen, this, &Pane::takeRange);
    connect(this, &FigureView::markOpened, this, &Pane::openMark);
    connect(this, &FigureView::markChosen, this, [this](MarkId mark) {
        const Selection chosen = mark ? selectionOf(*mark) : Selection();
        m_explorer.select(chosen == m_explorer.state().selection ? Selection() : chosen);
    });
    connect(this, &FigureView::zoomed, this, [this] {
        const Zoom zoom = figure().zoom();
        const std::string key = viewKey(m_view);
        m_explorer.change(
            "zoom", [&](Exploration& state) { state.views[key].zoom = zoom; },
            zoom.empty() ? "" : QString::fromStdString(key));
    });
}

void Pane::display(ShownView shown, bool keepsFigure) {
    if (!keepsFigure) {
        setFigure(shown.figure);
    }
    m_shown = std::move(shown);
    setSelectedMarks(m_shown.selectedMarks);
    followZoom();
}

void Pane::followZoom() {
    setZoom(m_explorer.state().specOf(m_view).zoom);
}

Selection Pane::selectionOf(std::size_t mark) const {
    return selectionOfMark(*m_shown.analysis, static_cast<Row>(mark));
}

bool Pane::leadsOn(std::size_t mark) const {
    return momentOf(*m_shown.analysis, static_cast<Row>(mark), unknown) ||
           sliceOfDetails(*m_shown.analysis, static_cast<Row>(mark), viewOffering(Action::ShowDetails));
}

void Pane::openMark(std::size_t mark, double value) {
    const std::shared_ptr<const Analysis> from = m_shown.analysis;
    // Only a chart whose marks outnumber its rows has one for a single call.
    const double timeUs = m_shown.figure.chart().rowOf ? value : unknown;
    if (const std::optional<Range> moment = momentOf(*from, static_cast<Row>(mark), timeUs)) {
        const View& timeline = viewOffering(Action::ShowMoment);
        m_explorer.change("moment", [&](Exploration& state) {
            state.setSlice(timeline, from->spec.slice);
            state.views[viewKey(timeline)].zoom = {{1, {*moment, {}}}};
        });
        emit m_requests.ownSourcesRequested(m_view);
        emit m_requests.pageRequested(viewKey(timeline));
        return;
    }
    const View& details = viewOffering(Action::ShowDetails);
    if (const auto slice = sliceOfDetails(*from, static_cast<Row>(mark), details)) {
        m_explorer.change("details", [&](Exploration& state) {
            state.setSlice(details, *slice);
            ViewSpec& spec = state.views[viewKey(details)];
            // An outlier is one of the details, so it says which of their measures is meant.
            spec.y = from->result.parts.contains(Part::Outliers) && !from->result.y.empty() ? from->result.y : spec.y;
            spec.zoom.clear();
        });
        emit m_requests.ownSourcesRequested(m_view);
        emit m_requests.pageRequested(viewKey(details));
    }
}

void Pane::takeRange(Range range) {
    m_explorer.change("range", [&](Exploration& state) {
        if (m_view.takes("range")) {
            const auto rounded = [](double end) { return fmt::format("{:.3f}", end); };
            state.views[viewKey(m_view)].set("range", rounded(range.low) == rounded(range.high)
                                                          ? ""
                                                          : rounded(range.low) + "," + rounded(range.high));
        } else {
            state.filters = withRange(state.filters, m_shown.figure.chart().timeColumn, range);
        }
    });
}

void Pane::takeBrush(const std::vector<Filter>& conditions) {
    // Brushes on several axes add up, and replace a chosen line.
    Selection selection = m_explorer.state().selection;
    std::erase_if(selection.conditions, [&](const Filter& old) {
        return selection.kind != m_view.kind || old.test == Filter::Test::Equal ||
               old.column == conditions.front().column;
    });
    selection.kind = m_shown.analysis->subject.kind;
    selection.conditions.insert(selection.conditions.end(), conditions.begin(), conditions.end());
    m_explorer.select(selection);
}

} // namespace ringside

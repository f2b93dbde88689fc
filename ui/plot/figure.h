#pragma once

#include "ui/plot/drawing.h"
#include "ui/plot/frame.h"
#include "ui/plot/spot.h"
#include "ui/plot/theme.h"

class QPaintDevice;

namespace ringside {

/// A chart at some zoom. The screen and every export are painted by it. Only the GUI thread may measure or paint it.
class Figure : public Drawing {
public:
    Figure() = default;
    /// Throws an Error if the zoom names no panel or takes a log axis to zero or below.
    Figure(Chart chart, Zoom zoom, Theme theme = Theme::Light);
    /// With as much of the zoom as fits.
    static Figure zoomedLike(Chart chart, const Zoom& zoom, Theme theme = Theme::Light);

    const Chart& chart() const { return *m_chart; }
    Theme theme() const { return m_theme; }
    const Zoom& zoom() const { return m_zoom; }
    /// Shows `viewport`, moved and cut to lie within the data, in the panel at `index` and those linked to it.
    void zoomTo(std::size_t index, const Viewport& viewport);
    /// As much of a zoom as fits this chart, which may have been made from other data.
    void restoreZoom(const Zoom& zoom);

    std::string title() const override { return m_chart->title; }
    QSizeF naturalSize() const override;
    double naturalHeight(double width) const override;
    bool fits(QSizeF size) const override;
    void fill(Canvas& canvas, QSizeF size) const override { paint(canvas, size); }

    /// Below this, at that width, its panels could not be read.
    double leastHeight(double width) const;

    /// The axes of each panel at this zoom.
    std::vector<Frame> unplacedFrames() const;
    /// Fills `size` layout units, each `scale` device units. Returns where the panels are.
    std::vector<Frame> paint(QPaintDevice& device, QSizeF size, double scale, Spots* spots = nullptr) const;
    std::vector<Frame> paint(Canvas& canvas, QSizeF size, Spots* spots = nullptr) const;
    /// What its title and legend leave of a page, for the figures of a board. It reaches the edges that they leave
    /// free.
    QRectF roomForOthers(QSizeF size) const;
    /// Of a series or any other paint of its chart.
    QColor colourOf(Paint paint) const;

private:
    QSizeF roomAroundPanels(double width) const;

    /// Shared, since a figure is copied on its way to the screen.
    std::shared_ptr<const Chart> m_chart = std::make_shared<const Chart>();
    Zoom m_zoom;
    Theme m_theme = Theme::Light;
    std::vector<QColor> m_seriesColours;
};

} // namespace ringside

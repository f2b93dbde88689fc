#include "ui/plot/figure.h"

#include "core/base/error.h"
#include "ui/plot/canvas.h"
#include "ui/plot/inset.h"
#include "ui/plot/lettering.h"
#include "ui/plot/marks/annotations.h"
#include "ui/plot/marks/cell_labels.h"
#include "ui/plot/palette.h"
#include "ui/plot/panel_layout.h"
#include "ui/plot/surround.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr double pageMargin = 16;
constexpr int titleHeight = 24;
constexpr int rowGap = 9;
constexpr double deepestZoom = 1e-4;
/// QCustomPlot takes no wider one.
constexpr double widestRange = 1e249;
/// So that all of it shows in a figure that scrolls.
constexpr double tallestColourBar = 440;
/// Cells and bars may grow to this multiple of their comfortable height, which looks better than a blank half page.
constexpr double mostStretch = 3;
/// About what titles, legend and notes take.
constexpr QSizeF surround{130, 160};

Range keptWithin(const Axis& whole, Range wanted, double deepest = deepestZoom) {
    const double low = whole.fractionOf(wanted.low);
    const double width = std::max(whole.fractionOf(wanted.high) - low, deepest);
    if (width >= 1 - deepestZoom) {
        return whole.range;
    }
    const double start = std::clamp(low, 0.0, 1 - width);
    return {whole.valueAt(start), whole.valueAt(start + width)};
}

} // namespace

Figure::Figure(Chart chart, Zoom zoom, Theme theme)
    : m_zoom(std::move(zoom)), m_theme(theme), m_seriesColours(seriesColours(chart, theme)) {
    m_chart = std::make_shared<const Chart>(std::move(chart));
    if (!m_zoom.empty() && m_zoom.rbegin()->first > m_chart->panels.size()) {
        throw Error("there is no panel {} to zoom: the figure has {}", m_zoom.rbegin()->first, m_chart->panels.size());
    }
    for (const Frame& frame : unplacedFrames()) {
        for (const Axis& axis : {frame.x, frame.y}) {
            if (axis.scale == Axis::Scale::Log && axis.range.low <= 0) {
                throw Error("a zoom on a log axis must stay above 0");
            }
            if (!std::isfinite(axis.valueAt(0.5)) || !(axis.range.high - axis.range.low < widestRange)) {
                throw Error("the numbers span too wide a range to draw");
            }
        }
    }
}

Figure Figure::zoomedLike(Chart chart, const Zoom& zoom, Theme theme) {
    Figure figure(std::move(chart), {}, theme);
    figure.restoreZoom(zoom);
    return figure;
}

QColor Figure::colourOf(Paint paint) const {
    const ThemeScope theme(m_theme, m_seriesColours);
    return ringside::colourOf(paint);
}

QRectF Figure::roomForOthers(QSizeF size) const {
    const QRectF page(QPointF(), size);
    const QRectF within = page.adjusted(pageMargin, pageMargin, -pageMargin, -pageMargin);
    const QRectF left = roomWithinSurround(*m_chart, within);
    return {QPointF(0, left.top() > within.top() ? std::ceil(left.top()) - 3 : 0),
            QPointF(left.right() < within.right() ? std::floor(left.right()) : page.right(),
                    left.bottom() < within.bottom() ? std::floor(left.bottom()) : page.bottom())};
}

void Figure::zoomTo(std::size_t index, const Viewport& viewport) {
    const Panel& panel = m_chart->panels.at(index);
    const std::size_t key = m_chart->linked ? everyPanel : index + 1;
    if (m_chart->timeColumn.empty()) {
        m_zoom[key] = {keptWithin(panel.x, viewport.x), keptWithin(panel.y, viewport.y)};
    } else {
        m_zoom[key] = {keptWithin(panel.x, viewport.x, m_chart->finestTime / (panel.x.range.high - panel.x.range.low)),
                       panel.y.range};
    }
    if (m_zoom[key] == Viewport{panel.x.range, panel.y.range}) {
        m_zoom.erase(key);
    }
}

void Figure::restoreZoom(const Zoom& zoom) {
    m_zoom.clear();
    for (const auto& [panel, viewport] : zoom) {
        if (const std::size_t index = std::max<std::size_t>(panel, 1) - 1; index < m_chart->panels.size()) {
            zoomTo(index, viewport);
        }
    }
}

QSizeF Figure::naturalSize() const {
    const auto flatness = std::min(1.0, m_chart->tallestPanel / 360);
    return (naturalPanelsSize(*m_chart) + surround + QSizeF(0, insetHeight(m_chart->inset)))
        .expandedTo({860, 160 + 360 * flatness});
}

double Figure::leastHeight(double width) const {
    return m_chart->panels.empty() ? 0
                                   : leastPanelsHeight(*m_chart, width - surround.width()) + surround.height() +
                                         insetHeight(m_chart->inset);
}

QSizeF Figure::roomAroundPanels(double width) const {
    constexpr double axisTitle = 20;
    const QRectF ample(0, 0, width - 2 * pageMargin, 2000);
    return ample.size() - roomWithinSurround(*m_chart, ample).size() +
           QSizeF(m_chart->colourBar ? colourBarWidth(*m_chart->colourBar) : 0, 0) +
           QSizeF(1, 1) * (2 * pageMargin + axisTitle);
}

double Figure::naturalHeight(double width) const {
    const QSizeF around = roomAroundPanels(width);
    return around.height() + (m_chart->panels.empty() ? 0 : naturalPanelsHeight(*m_chart, width - around.width()));
}

bool Figure::fits(QSizeF size) const {
    const QSizeF room = size - roomAroundPanels(size.width());
    const double leastWidth = std::max(200.0, 48.0 * static_cast<double>(m_chart->parallelAxes.size()));
    return m_chart->panels.empty() ||
           (room.width() >= leastWidth && room.height() >= 0.85 * leastPanelsHeight(*m_chart, room.width()));
}

std::vector<Frame> Figure::unplacedFrames() const {
    std::vector<Frame> frames;
    for (const Panel& panel : m_chart->panels) {
        Frame& frame = frames.emplace_back(Frame{{}, panel.x, panel.y});
        const auto zoomed = m_zoom.find(m_zoom.contains(frames.size()) ? frames.size() : everyPanel);
        if (zoomed != m_zoom.end()) {
            std::tie(frame.x.range, frame.y.range) =
                std::pair(zoomed->second.x, m_chart->timeColumn.empty() ? zoomed->second.y : panel.y.range);
        }
    }
    return frames;
}

std::vector<Frame> Figure::paint(QPaintDevice& device, QSizeF size, double scale, Spots* spots) const {
    Canvas canvas(device, scale);
    return paint(canvas, size, spots);
}

std::vector<Frame> Figure::paint(Canvas& canvas, QSizeF size, Spots* spots) const {
    Spots unwanted;
    Spots& found = spots ? *spots : unwanted;
    const ThemeScope theme(m_theme, m_seriesColours);
    QPainter& painter = canvas.painter();
    const QRectF page(QPointF(), size);
    // Without smoothing, Qt fills whole rows at the speed of memory.
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(page.adjusted(0, 0, 1, 1), colours().paper);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF area =
        paintSurround(painter, *m_chart, page.adjusted(pageMargin, pageMargin, -pageMargin, -pageMargin), found);
    const double barWidth = m_chart->colourBar ? colourBarWidth(*m_chart->colourBar) : 0;
    area.setRight(area.right() - barWidth);
    std::vector<Frame> frames = unplacedFrames();
    if (frames.empty() || area.isEmpty()) {
        return {};
    }

    area.setHeight(std::min(area.height(), mostStretch * tallestPanels(*m_chart, area.size()) + 20));
    area = paintAxisTitles(painter, m_chart->panels.front(), area, found);

    const bool titled = std::ranges::any_of(m_chart->panels, [](const Panel& panel) { return !panel.title.empty(); });
    // The first row needs no gap above it.
    const std::vector<QRectF> cells = layOutPanels(*m_chart, area.adjusted(0, titled ? -rowGap : 0, 0, 0));
    canvas.paintPanels(m_chart->panels, cells, titled ? titleHeight + rowGap : 6, frames);
    for (std::size_t at = 0; titled && at < frames.size(); ++at) {
        const QRectF& rect = frames[at].rect;
        paintPanelTitle(painter, m_chart->panels[at],
                        {rect.left(), rect.top() - titleHeight, rect.width(), titleHeight - 4.0},
                        rect.left() - cells[at].left());
    }
    paintCellLabels(painter, m_chart->panels, frames);
    for (std::size_t at = 0; at < frames.size(); ++at) {
        paintAnnotations(painter, m_chart->panels[at], frames[at], found);
    }
    if (m_chart->colourBar) {
        paintColourBar(painter, *m_chart->colourBar,
                       {QPointF(area.right(), frames.front().rect.top()),
                        QPointF(area.right() + barWidth,
                                std::min(frames.back().rect.bottom(), frames.front().rect.top() + tallestColourBar))});
    }
    return frames;
}

} // namespace ringside

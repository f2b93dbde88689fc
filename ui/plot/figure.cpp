#include "ui/plot/figure.h"

#include "core/base/error.h"
#include "ui/plot/canvas.h"
#include "ui/plot/lettering.h"
#include "ui/plot/line_chart.h"
#include "ui/plot/marks/cell_labels.h"
#include "ui/plot/marks/marks.h"
#include "ui/plot/panel_layout.h"
#include "ui/plot/surround.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr double pageMargin = 16;
constexpr int titleHeight = 24;
constexpr int rowGap = 9;
constexpr double deepestZoom = 1e-4;
/// So that all of it shows in a figure that scrolls.
constexpr double tallestColourBar = 440;
/// About what titles, legend and notes take.
constexpr QSizeF surround{130, 160};

Range keptWithin(const Axis& whole, Range wanted) {
    const double low = whole.fractionOf(wanted.low);
    const double width = std::max(whole.fractionOf(wanted.high) - low, deepestZoom);
    if (width >= 1 - deepestZoom) {
        return whole.range;
    }
    const double start = std::clamp(low, 0.0, 1 - width);
    return {whole.valueAt(start), whole.valueAt(start + width)};
}

} // namespace

Figure::Figure(Scene scene, Zoom zoom)
    : m_scene(std::make_shared<const Scene>(std::move(scene))), m_zoom(std::move(zoom)) {
    if (!m_zoom.empty() && m_zoom.rbegin()->first > m_scene->panels.size()) {
        throw Error("there is no panel {} to zoom: the figure has {}", m_zoom.rbegin()->first, m_scene->panels.size());
    }
    for (const Frame& frame : unplacedFrames()) {
        for (const Axis& axis : {frame.x, frame.y}) {
            if (axis.scale == Axis::Scale::Log && axis.range.low <= 0) {
                throw Error("a zoom on a log axis must stay above 0");
            }
            if (!std::isfinite(axis.valueAt(0.5)) || !std::isfinite(axis.range.high - axis.range.low)) {
                throw Error("the numbers span too wide a range to draw");
            }
        }
    }
}

void Figure::zoomTo(std::size_t index, const Viewport& viewport) {
    const Panel& panel = m_scene->panels.at(index);
    const std::size_t key = m_scene->linked ? everyPanel : index + 1;
    m_zoom[key] = {keptWithin(panel.x, viewport.x), keptWithin(panel.y, viewport.y)};
    if (m_zoom[key] == Viewport{panel.x.range, panel.y.range}) {
        m_zoom.erase(key);
    }
}

void Figure::restoreZoom(const Zoom& zoom) {
    m_zoom.clear();
    for (const auto& [panel, viewport] : zoom) {
        if (const std::size_t index = std::max<std::size_t>(panel, 1) - 1; index < m_scene->panels.size()) {
            zoomTo(index, viewport);
        }
    }
}

QSizeF Figure::naturalSize() const {
    const auto flatness = std::min(1.0, m_scene->tallestPanel / 360);
    return (naturalPanelsSize(*m_scene) + surround + QSizeF(0, insetHeight(m_scene->inset)))
        .expandedTo({860, 160 + 360 * flatness});
}

double Figure::leastHeight(double width) const {
    return m_scene->panels.empty() ? 0
                                   : leastPanelsHeight(*m_scene, width - surround.width()) + surround.height() +
                                         insetHeight(m_scene->inset);
}

QSizeF Figure::roomAroundPanels(double width) const {
    constexpr double axisTitle = 20;
    return QSizeF(m_scene->colourBar ? colourBarWidth(*m_scene->colourBar) : 0,
                  surroundHeight(*m_scene, width - 2 * pageMargin)) +
           QSizeF(1, 1) * (2 * pageMargin + axisTitle);
}

double Figure::naturalHeight(double width) const {
    const QSizeF around = roomAroundPanels(width);
    return around.height() + (m_scene->panels.empty() ? 0 : naturalPanelsHeight(*m_scene, width - around.width()));
}

bool Figure::fits(QSizeF size) const {
    const QSizeF room = size - roomAroundPanels(size.width());
    const double leastWidth = std::max(200.0, 48.0 * static_cast<double>(m_scene->parallelAxes.size()));
    return m_scene->panels.empty() ||
           (room.width() >= leastWidth && room.height() >= 0.85 * leastPanelsHeight(*m_scene, room.width()));
}

std::vector<Frame> Figure::unplacedFrames() const {
    std::vector<Frame> frames;
    for (const Panel& panel : m_scene->panels) {
        Frame& frame = frames.emplace_back(Frame{{}, panel.x, panel.y});
        const auto zoomed = m_zoom.find(m_zoom.contains(frames.size()) ? frames.size() : everyPanel);
        if (zoomed != m_zoom.end()) {
            std::tie(frame.x.range, frame.y.range) = std::pair(zoomed->second.x, zoomed->second.y);
        }
    }
    return frames;
}

std::vector<Frame> Figure::paint(QPaintDevice& device, QSizeF size, double scale) const {
    Canvas canvas(device, scale);
    return paint(canvas, size);
}

std::vector<Frame> Figure::paint(Canvas& canvas, QSizeF size) const {
    const ThemeScope theme(m_scene->theme);
    QPainter& painter = canvas.painter();
    const QRectF page(QPointF(), size);
    // Without smoothing, Qt fills whole rows at the speed of memory.
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(page.adjusted(0, 0, 1, 1), colours().paper);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF area = paintSurround(painter, *m_scene, page.adjusted(pageMargin, pageMargin, -pageMargin, -pageMargin));
    const double barWidth = m_scene->colourBar ? colourBarWidth(*m_scene->colourBar) : 0;
    area.setRight(area.right() - barWidth);
    std::vector<Frame> frames = unplacedFrames();
    if (frames.empty() || area.isEmpty()) {
        return {};
    }

    area.setHeight(std::min(area.height(), tallestPanels(*m_scene, area.size()) + 20));
    area = paintAxisTitles(painter, m_scene->panels.front(), area);

    const bool titled = std::ranges::any_of(m_scene->panels, [](const Panel& panel) { return !panel.title.isEmpty(); });
    // The first row needs no gap above it.
    const std::vector<QRectF> cells = layOutPanels(*m_scene, area.adjusted(0, titled ? -rowGap : 0, 0, 0));
    if (m_scene->lineChart) {
        paintLineChart(painter, area.toRect(), m_scene->panels.front().lines, frames.front());
    } else {
        canvas.paintAxes(cells, titled ? titleHeight + rowGap : 6, frames);
    }

    for (std::size_t at = 0; at < frames.size(); ++at) {
        const Panel& panel = m_scene->panels[at];
        const Frame& frame = frames[at];
        if (titled) {
            paintPanelTitle(painter, panel,
                            {frame.rect.left(), frame.rect.top() - titleHeight, frame.rect.width(), titleHeight - 4.0},
                            frame.rect.left() - cells[at].left());
        }
        paintBoxes(painter, panel.boxes, frame);
        if (!m_scene->lineChart) {
            paintLines(painter, panel, frame);
        }
        paintStacks(painter, panel.stacks, frame);
        paintDots(painter, panel.dots, frame);
        paintLabels(painter, panel.labels, frame);
    }
    paintCellLabels(painter, m_scene->panels, frames);
    if (m_scene->colourBar) {
        paintColourBar(painter, *m_scene->colourBar,
                       {QPointF(area.right(), frames.front().rect.top()),
                        QPointF(area.right() + barWidth,
                                std::min(frames.back().rect.bottom(), frames.front().rect.top() + tallestColourBar))});
    }
    return frames;
}

} // namespace ringside

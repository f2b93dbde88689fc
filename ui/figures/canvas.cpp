#include "ui/figures/canvas.h"

#include "ui/figures/style.h"
#include "ui/figures/ticks.h"

#include <qcustomplot.h>

namespace ringside {
namespace {

constexpr int panelGap = 10;
/// About what the axes take from a panel's cell; their true size is known only once they have ticks.
constexpr QSizeF axesRoom{70, 45};

/// The axis runs from 0 to 1 whatever its scale, so that it agrees with the frame by construction.
void configure(QCPAxis& drawn, const Axis& axis, double length, bool titled) {
    const Ticks ticks = ticksOf(axis, length, drawn.orientation());
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const Ticks::Tick& tick : ticks.ticks) {
        ticker->addTick(std::clamp(axis.fractionOf(tick.value), 0.0, 1.0), tick.label);
    }
    const bool numeric = axis.scale == Axis::Scale::Linear || axis.scale == Axis::Scale::Log;
    drawn.setVisible(axis.scale != Axis::Scale::Hidden);
    drawn.setRange(0, 1);
    drawn.setTicker(ticker);
    drawn.setTickLabelRotation(ticks.slanted ? -45 : 0);
    drawn.setTickLabelFont(figureFont(tickTextSize));
    drawn.setTickLabelColor(colours::muted);
    drawn.setTickLabelPadding(4);
    drawn.setLabel(titled ? axis.title : QString());
    drawn.setLabelFont(figureFont(bodyTextSize));
    drawn.setLabelColor(colours::ink);
    drawn.setPadding(0);
    drawn.setSubTicks(false);
    drawn.setTickLength(0, 0);
    drawn.setTickPen(Qt::NoPen);
    drawn.setBasePen(numeric ? QPen(colours::axis, 1) : QPen(Qt::NoPen));
    drawn.grid()->setVisible(numeric);
    drawn.grid()->setPen(QPen(colours::grid, 1));
    drawn.grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace

Canvas::Canvas(QPaintDevice& device, double scale) : m_painter(std::make_unique<QCPPainter>(&device)) {
    m_painter->setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    m_painter->setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    m_painter->scale(scale, scale);
}

Canvas::~Canvas() = default;

QPainter& Canvas::painter() {
    return *m_painter;
}

void Canvas::paintAxes(const QRect& area, std::size_t columns, int headroom, std::vector<Frame>& frames) {
    const std::size_t rows = (frames.size() + columns - 1) / columns;
    const QSizeF inner =
        QSizeF(area.width() / static_cast<double>(columns), area.height() / static_cast<double>(rows) - headroom) -
        axesRoom;

    QCustomPlot plot;
    plot.setBackground(QBrush(Qt::NoBrush));
    // Hard lines are crisp on whole pixels, and uneven on any others.
    if (const double scale = m_painter->transform().m11(); scale != std::floor(scale)) {
        plot.setAntialiasedElements(QCP::aeAll);
    }
    QCPLayoutGrid& grid = *plot.plotLayout();
    grid.clear();
    grid.setRowSpacing(panelGap);
    grid.setColumnSpacing(panelGap);
    // Shared margins give all panels one size.
    QCPMarginGroup margins(&plot);
    std::vector<QCPAxisRect*> panels;
    for (std::size_t at = 0; at < frames.size(); ++at) {
        auto* panel = panels.emplace_back(new QCPAxisRect(&plot));
        grid.addElement(static_cast<int>(at / columns), static_cast<int>(at % columns), panel);
        panel->setMinimumSize(1, 1);
        panel->setMinimumMargins({0, headroom, 10, 0});
        panel->setMarginGroup(QCP::msAll, &margins);
        configure(*panel->axis(QCPAxis::atBottom), frames[at].x, inner.width(), at + columns >= frames.size());
        configure(*panel->axis(QCPAxis::atLeft), frames[at].y, inner.height(), at % columns == 0);
    }

    m_painter->save();
    m_painter->translate(area.topLeft());
    plot.toPainter(m_painter.get(), area.width(), area.height());
    m_painter->restore();
    // QCustomPlot puts the value 0 on the last row of pixels in its rectangle, not below it.
    for (std::size_t at = 0; at < frames.size(); ++at) {
        frames[at].rect = panels[at]->rect().translated(area.left(), area.top() - 1);
    }
}

} // namespace ringside

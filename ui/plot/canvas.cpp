#include "ui/plot/canvas.h"

#include "ui/plot/lettering.h"
#include "ui/plot/ticks.h"

#include <qcustomplot.h>

namespace ringside {
namespace {

constexpr int panelGap = 12;
/// About what the axes take from a panel's cell; their true size is known only once they have ticks.
constexpr QSizeF axesRoom{60, 30};

/// The axis runs from 0 to 1 whatever its scale, so that it agrees with the frame by construction.
void configure(QCPAxis& drawn, const Axis& axis, double length) {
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
    drawn.setTickLabelColor(colours().muted);
    drawn.setTickLabelPadding(4);
    drawn.setPadding(0);
    drawn.setSubTicks(false);
    drawn.setTickLength(0, 0);
    drawn.setTickPen(Qt::NoPen);
    drawn.setBasePen(numeric ? QPen(colours().axis, 1) : QPen(Qt::NoPen));
    drawn.grid()->setVisible(numeric);
    drawn.grid()->setPen(QPen(colours().grid, 1));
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

void Canvas::paintAxes(const std::vector<QRectF>& cells, int headroom, std::vector<Frame>& frames) {
    QCustomPlot plot;
    plot.setBackground(QBrush(Qt::NoBrush));
    // Hard lines are crisp on whole pixels, and uneven on any others.
    if (const double scale = m_painter->transform().m11(); scale != std::floor(scale)) {
        plot.setAntialiasedElements(QCP::aeAll);
    }
    const QSizeF page = QSizeF(std::ranges::max(cells, {}, &QRectF::right).right(), cells.back().bottom()).toSize();
    auto* layout = new QCPLayoutInset;
    plot.plotLayout()->clear();
    plot.plotLayout()->addElement(0, 0, layout);
    // Shared margins line the panels up.
    QCPMarginGroup margins(&plot);
    std::vector<QCPAxisRect*> panels;
    for (std::size_t at = 0; at < frames.size(); ++at) {
        auto* panel = panels.emplace_back(new QCPAxisRect(&plot));
        layout->addElement(panel, QTransform::fromScale(1 / page.width(), 1 / page.height()).mapRect(cells[at]));
        panel->setMinimumSize(1, 1);
        panel->setMinimumMargins({0, headroom, panelGap, 0});
        panel->setMarginGroup(QCP::msAll, &margins);
        configure(*panel->axis(QCPAxis::atBottom), frames[at].x, cells[at].width() - axesRoom.width());
        configure(*panel->axis(QCPAxis::atLeft), frames[at].y, cells[at].height() - headroom - axesRoom.height());
    }

    plot.toPainter(m_painter.get(), qRound(page.width()), qRound(page.height()));
    // QCustomPlot puts the value 0 on the last row of pixels in its rectangle, not below it.
    for (std::size_t at = 0; at < frames.size(); ++at) {
        frames[at].rect = panels[at]->rect().translated(0, -1);
    }
}

} // namespace ringside

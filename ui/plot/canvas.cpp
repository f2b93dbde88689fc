#include "ui/plot/canvas.h"

#include "ui/plot/lettering.h"
#include "ui/plot/marks/areas.h"
#include "ui/plot/marks/marks.h"
#include "ui/plot/marks/span_lanes.h"
#include "ui/plot/theme.h"
#include "ui/plot/ticks.h"

#include <qcustomplot.h>

namespace ringside {
namespace {

constexpr int panelGap = 12;
/// About what the axes take from a panel's cell; their true size is known only once they have ticks.
constexpr QSizeF axesRoom{60, 30};

/// QCustomPlot puts the low end of an axis on the last row of pixels in its rectangle, not below it.
QRectF rectOf(const QCPAxisRect& axes) {
    return axes.rect().translated(0, -1);
}

/// The marks of a panel, as something that QCustomPlot draws within an axis rectangle.
class PanelMarks : public QCPAbstractPlottable {
public:
    PanelMarks(const QCPAxisRect& axes, const Panel& panel, const Frame& frame)
        : QCPAbstractPlottable(axes.axis(QCPAxis::atBottom), axes.axis(QCPAxis::atLeft)), m_panel(panel),
          m_frame(frame) {}

    double selectTest(const QPointF& /*place*/, bool /*onlySelectable*/, QVariant* /*details*/) const override {
        return -1;
    }
    QCPRange getKeyRange(bool& found, QCP::SignDomain /*signs*/) const override {
        found = true;
        return {m_panel.x.range.low, m_panel.x.range.high};
    }
    QCPRange getValueRange(bool& found, QCP::SignDomain /*signs*/, const QCPRange& /*keys*/) const override {
        found = true;
        return {m_panel.y.range.low, m_panel.y.range.high};
    }

protected:
    void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*rect*/) const override {}
    void draw(QCPPainter* painter) override {
        Frame frame = m_frame;
        frame.rect = rectOf(*keyAxis()->axisRect());
        // The frame cuts the marks, and a dot on its edge stays whole.
        painter->setClipping(false);
        painter->setRenderHint(QPainter::Antialiasing);
        if (m_panel.grid) {
            paintGrid(*painter, *m_panel.grid, frame);
        }
        paintRibbons(*painter, m_panel.ribbons, frame);
        paintBoxes(*painter, m_panel.boxes, frame);
        paintLanes(*painter, m_panel.lanes, frame);
        paintLines(*painter, m_panel, frame);
        paintStacks(*painter, m_panel.stacks, frame);
        paintClouds(*painter, m_panel.clouds, frame);
        paintDots(*painter, m_panel, frame);
        paintLabels(*painter, m_panel.labels, frame);
    }

private:
    const Panel& m_panel;
    const Frame& m_frame;
};

void configure(QCPAxis& drawn, const Axis& axis, double length) {
    const Ticks ticks = ticksOf(axis, length, drawn.orientation());
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const Ticks::Tick& tick : ticks.ticks) {
        ticker->addTick(std::clamp(tick.value, axis.range.low, axis.range.high), tick.label);
    }
    const bool numeric = axis.scale == Axis::Scale::Linear || axis.scale == Axis::Scale::Log;
    drawn.setVisible(axis.scale != Axis::Scale::Hidden);
    drawn.setScaleType(axis.scale == Axis::Scale::Log ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    drawn.setRange(axis.range.low, axis.range.high);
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

void Canvas::paintPanels(const std::vector<Panel>& panels, const std::vector<QRectF>& cells, int headroom,
                         std::vector<Frame>& frames) {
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
    std::vector<QCPAxisRect*> rects;
    plot.addLayer("marks", plot.layer("axes"));
    plot.setAutoAddPlottableToLegend(false);
    for (std::size_t at = 0; at < frames.size(); ++at) {
        auto* panel = rects.emplace_back(new QCPAxisRect(&plot));
        layout->addElement(panel, QTransform::fromScale(1 / page.width(), 1 / page.height()).mapRect(cells[at]));
        panel->setMinimumSize(1, 1);
        panel->setMinimumMargins({0, headroom, panelGap, 0});
        panel->setMarginGroup(QCP::msAll, &margins);
        configure(*panel->axis(QCPAxis::atBottom), frames[at].x, cells[at].width() - axesRoom.width());
        configure(*panel->axis(QCPAxis::atLeft), frames[at].y, cells[at].height() - headroom - axesRoom.height());
        // The plot owns it.
        (new PanelMarks(*panel, panels[at], frames[at]))->setLayer("marks");
    }

    plot.toPainter(m_painter.get(), qRound(page.width()), qRound(page.height()));

    for (std::size_t at = 0; at < frames.size(); ++at) {
        frames[at].rect = rectOf(*rects[at]);
    }
}

} // namespace ringside

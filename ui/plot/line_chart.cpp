#include "ui/plot/line_chart.h"

#include "ui/plot/lettering.h"
#include "ui/plot/marks/thinning.h"
#include "ui/plot/ticks.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>

namespace ringside {
namespace {

/// From 0 to 1, as in Canvas. Qt Charts reads every text as HTML.
void addAxis(QChart& chart, const Axis& axis, const Ticks& ticks, Qt::Alignment side) {
    auto* drawn = new QCategoryAxis(&chart);
    drawn->setRange(0, 1);
    drawn->setStartValue(-1);
    drawn->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    for (const Ticks::Tick& tick : ticks.ticks) {
        drawn->append(tick.label.toHtmlEscaped(), std::clamp(axis.fractionOf(tick.value), 0.0, 1.0));
    }
    drawn->setTruncateLabels(false);
    drawn->setLabelsFont(figureFont(tickTextSize));
    drawn->setLabelsBrush(colours().muted);
    drawn->setLinePen(QPen(colours().axis, 1));
    drawn->setGridLinePen(QPen(colours().grid, 1));
    chart.addAxis(drawn, side);
}

void addLine(QChart& chart, const Line& line, const Frame& frame, int width) {
    // A frame of the axes' own size both scales the line and cuts it.
    const Frame unit{QRectF(0, -1, 1, 1), frame.x, frame.y};
    for (const QPolygonF& stretch : unit.toPage(pointsWorthJoining(line.points, frame.x, width))) {
        auto* series = new QLineSeries(&chart);
        series->replace(QTransform::fromScale(1, -1).map(stretch));
        series->setPen(QPen(line.colour, line.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        chart.addSeries(series);
        for (QAbstractAxis* axis : chart.axes()) {
            series->attachAxis(axis);
        }
    }
}

} // namespace

void paintLineChart(QPainter& painter, const QRect& area, const std::vector<Line>& lines, Frame& frame) {
    QGraphicsScene scene;
    QChart chart;
    scene.addItem(&chart);
    chart.legend()->hide();
    chart.setBackgroundVisible(false);
    chart.setMargins({0, 8, 24, 0});
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    addAxis(chart, frame.x, ticksOf(frame.x, area.width(), Qt::Horizontal), Qt::AlignBottom);
    addAxis(chart, frame.y, ticksOf(frame.y, area.height(), Qt::Vertical), Qt::AlignLeft);
    for (const Line& line : lines) {
        addLine(chart, line, frame, area.width());
    }

    const QRectF page(QPointF(), area.size());
    chart.setGeometry(page);
    chart.layout()->invalidate();
    chart.layout()->activate();
    scene.render(&painter, area, page);
    frame.rect = chart.plotArea().translated(area.topLeft());
}

} // namespace ringside

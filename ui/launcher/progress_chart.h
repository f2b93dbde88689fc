#pragma once

#include "core/sweep/run/point.h"
#include "ui/plot/theme.h"

#include <QElapsedTimer>
#include <QList>
#include <QPointF>
#include <QWidget>

#include <array>

class QChart;
class QLineSeries;
class QValueAxis;

namespace ringside {

/// The points that a sweep has finished over time, with its GPUs' clock and power where the driver tells them.
class ProgressChart : public QWidget {
public:
    ProgressChart();

    void setTheme(Theme theme);
    void begin();
    /// Only remembers it, since painting would disturb the ranks.
    void notePoint(const Point& point);
    void redraw();

private:
    struct Trace {
        QLineSeries* series = nullptr;
        QValueAxis* axis = nullptr;
        /// Seconds since the start, and the value then.
        QList<QPointF> points;
    };

    QChart* m_chart;
    QValueAxis* m_seconds;
    /// Finished points, the clock and the power.
    std::array<Trace, 3> m_traces;
    QElapsedTimer m_elapsed;
};

} // namespace ringside

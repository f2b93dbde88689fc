#include "ui/launcher/progress_chart.h"

#include "ui/plot/lettering.h"

#include <QBoxLayout>
#include <QChartView>
#include <QLineSeries>
#include <QValueAxis>

#include <algorithm>

namespace ringside {

namespace {

constexpr std::array titles{"Points finished", "Lowest SM clock (MHz)", "Highest power (W)"};

void paintAxis(QValueAxis& axis, const QColor& title) {
    axis.setLabelsFont(figureFont(tickTextSize));
    axis.setTitleFont(figureFont(bodyTextSize));
    axis.setLabelsColor(colours().muted);
    axis.setTitleBrush(title);
    axis.setLinePenColor(colours().axis);
    axis.setGridLineColor(colours().grid);
}

/// With a round step, which Qt Charts keeps whatever the size.
void reach(QValueAxis& axis, double highest) {
    axis.setRange(0, std::max(highest, 4.0));
    axis.setTickCount(5);
    axis.applyNiceNumbers();
}

} // namespace

ProgressChart::ProgressChart() : m_chart(new QChart), m_seconds(new QValueAxis) {
    setObjectName("progressChart");
    m_chart->legend()->hide();
    m_chart->setBackgroundRoundness(0);
    m_seconds->setTitleText("Time since the start (s)");
    m_seconds->setLabelFormat("%g");
    m_chart->addAxis(m_seconds, Qt::AlignBottom);
    for (std::size_t at = 0; at < m_traces.size(); ++at) {
        Trace& trace = m_traces.at(at) = {new QLineSeries, new QValueAxis};
        trace.series->setName(titles.at(at));
        trace.axis->setTitleText(titles.at(at));
        trace.axis->setLabelFormat("%g");
        trace.axis->setGridLineVisible(at == 0);
        m_chart->addSeries(trace.series);
        m_chart->addAxis(trace.axis, at == 0 ? Qt::AlignLeft : Qt::AlignRight);
        trace.series->attachAxis(m_seconds);
        trace.series->attachAxis(trace.axis);
    }
    auto* view = new QChartView(m_chart);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFrameShape(QFrame::NoFrame);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(view);
    setTheme(Theme::Light);
    begin();
}

void ProgressChart::setTheme(Theme theme) {
    const ThemeScope scope(theme);
    m_chart->setBackgroundBrush(colours().paper);
    findChild<QChartView*>()->setBackgroundBrush(colours().paper);
    paintAxis(*m_seconds, colours().ink);
    const std::array inks{colours().ink, colours().blue, colours().vermilion};
    for (std::size_t at = 0; at < m_traces.size(); ++at) {
        m_traces.at(at).series->setPen(QPen(inks.at(at), 1.8));
        paintAxis(*m_traces.at(at).axis, inks.at(at));
    }
}

void ProgressChart::begin() {
    m_elapsed.start();
    for (Trace& trace : m_traces) {
        trace.points.clear();
    }
    m_traces.front().points = {{0, 0}};
    redraw();
}

void ProgressChart::notePoint(const Point& point) {
    const double seconds = static_cast<double>(m_elapsed.elapsed()) / 1000;
    const std::array values{static_cast<double>(m_traces.front().points.size()),
                            static_cast<double>(point.conditions.smClockMhz),
                            static_cast<double>(point.conditions.powerMilliwatts) / 1000};
    for (std::size_t at = 0; at < m_traces.size(); ++at) {
        if (values.at(at) >= 0) {
            m_traces.at(at).points.emplace_back(seconds, values.at(at));
        }
    }
}

void ProgressChart::redraw() {
    reach(*m_seconds, m_traces.front().points.back().x());
    for (const auto& [series, axis, points] : m_traces) {
        series->replace(points);
        axis->setVisible(!points.empty());
        reach(*axis, points.empty() ? 0 : std::ranges::max(points, {}, &QPointF::y).y());
    }
}

} // namespace ringside

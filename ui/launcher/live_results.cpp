#include "ui/launcher/live_results.h"

#include "core/formats/open.h"
#include "core/views/analysis_chart.h"
#include "ui/common/window_wording.h"
#include "ui/launcher/progress_chart.h"
#include "ui/plot/interaction/figure_view.h"

#include <QFile>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace ringside {
namespace {

constexpr const char* waiting = "The figure fills in here as a sweep's points finish.";

} // namespace

LiveResults::LiveResults() : m_progress(new ProgressChart), m_log(new QPlainTextEdit) {
    setObjectName("live");
    setDocumentMode(true);
    for (const View& view : allViews()) {
        if (view.isLive) {
            m_figures.emplace_back(new FigureView)->setObjectName("liveFigure");
            addTab(scrollingFigure(m_figures.back()), QString::fromUtf8(view.shortTitle));
        }
    }
    m_log->setObjectName("log");
    m_log->setReadOnly(true);
    m_log->setFrameShape(QFrame::NoFrame);
    m_log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_log->setMaximumBlockCount(5000);
    m_log->setPlaceholderText("Results, and whatever the ranks print, appear here.");
    addTab(m_progress, "Progress");
    addTab(m_log, "Log");
    showMessage(waiting);
}

void LiveResults::setTheme(Theme theme) {
    m_theme = theme;
    m_progress->setTheme(theme);
    redraw();
}

void LiveResults::begin(const QString& folder) {
    m_job.cancel();
    m_folder = folder;
    m_slice.clear();
    m_newLines.clear();
    m_log->clear();
    m_progress->begin();
    showMessage("Starting the ranks…");
    if (currentIndex() > indexOf(m_log)) {
        setCurrentIndex(0);
    }
}

void LiveResults::notePoint(const Point& point, const std::string& variant) {
    m_progress->notePoint(point);
    const Shape& shape = point.shape;
    m_slice = {Filter::equal("collective", shape.collective), Filter::equal("ranks", point.ranks),
               Filter::equal("dtype", shape.dtype), Filter::equal("fusion", shape.fusion),
               Filter::equal("variant", variant)};
}

void LiveResults::redraw() {
    m_progress->redraw();
    if (!m_newLines.isEmpty()) {
        m_log->appendPlainText(std::exchange(m_newLines, {}).join('\n'));
    }
    if (m_slice.empty()) {
        showMessage(waiting);
        emit drawn();
        return;
    }
    m_job.start(
        [this, path = m_folder.toStdString() + "/run.json", slice = m_slice,
         theme = m_theme](const std::stop_token& stop) {
            const Datasets datasets = datasetsOf(openSources(sourcesAt({path}), {}, stop));
            std::vector<Chart> charts;
            for (const View& view : allViews()) {
                if (view.isLive) {
                    charts.push_back(
                        applies(view, datasets)
                            ? chartOf(analyseSlice(datasets, {.view = std::string(view.name), .slice = slice}), {},
                                      windowSentence)
                            : Chart{.finding = "This sweep has nothing for this view."});
                }
            }
            return [this, theme, charts = std::move(charts)] {
                for (std::size_t at = 0; at < charts.size(); ++at) {
                    m_figures.at(at)->setFigure(Figure(charts[at], {}, theme));
                }
                // At once, while the ranks still rest.
                window()->repaint();
                emit drawn();
            };
        },
        [this](const QString& cause) {
            showMessage(cause);
            emit drawn();
        });
}

void LiveResults::showLogOf(const QString& folder) {
    constexpr qint64 mostBytes = 1 << 20;
    QFile file(folder + "/worker.log");
    const bool opened = file.open(QIODevice::ReadOnly) && file.seek(std::max<qint64>(0, file.size() - mostBytes));
    m_log->setPlainText(opened ? QString::fromUtf8(file.readAll()) : file.fileName() + ": " + file.errorString());
    setCurrentWidget(m_log);
}

void LiveResults::showMessage(const QString& text) {
    for (FigureView* figure : m_figures) {
        figure->setFigure(Figure({.finding = text.toStdString()}, {}, m_theme));
    }
}

} // namespace ringside

#pragma once

#include "core/sweep/run/point.h"
#include "core/views/views.h"
#include "ui/common/background_job.h"
#include "ui/plot/theme.h"

#include <QTabWidget>

class QPlainTextEdit;
namespace ringside {

class FigureView;
class ProgressChart;

/// The strategy map and the heatmaps of a run that is being written, its progress and its log. They change only in
/// `redraw`.
class LiveResults : public QTabWidget {
    Q_OBJECT

public:
    LiveResults();

    void setTheme(Theme theme);
    void begin(const QString& folder);
    /// The figures follow the slice that the newest point is in.
    void notePoint(const Point& point, const std::string& variant);
    void noteLine(const QString& line) { m_newLines << line; }
    /// Returns at once; `drawn` follows, whatever happens.
    void redraw();
    void showLogOf(const QString& folder);

signals:
    void drawn();

private:
    void showMessage(const QString& text);

    std::vector<FigureView*> m_figures;
    ProgressChart* m_progress;
    QPlainTextEdit* m_log;
    QString m_folder;
    std::vector<Filter> m_slice;
    QStringList m_newLines;
    Theme m_theme = Theme::Light;
    BackgroundJob m_job;
};

} // namespace ringside

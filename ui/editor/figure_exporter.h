#pragma once

#include "core/formats/open.h"
#include "core/report/figure_options.h"
#include "core/views/views.h"
#include "ui/plot/figure.h"

#include <QObject>

namespace ringside {

/// What is on the screen, and what it was made from.
struct FigureInView {
    std::shared_ptr<const Analysis> analysis;
    Zoom zoom;
    std::vector<Source> sources;
    /// Those that apply to all sources.
    Overrides overrides;

    Figure printed(const FigureOptions& options) const;
};

/// Takes a figure or its numbers out of the window, without holding the window up.
class FigureExporter : public QObject {
    Q_OBJECT

public:
    void askAndExport(const FigureInView& shown, QWidget* parent);
    void askAndExportTable(const FigureInView& shown, QWidget* parent);
    void askAndExportTuning(const Datasets& sweeps, const ViewSpec& spec, QWidget* parent);
    // These two print as the last export did.
    void copyImage(const FigureInView& shown) { copyImage(shown, m_last); }
    void copyCommand(const FigureInView& shown) { copyCommand(shown, m_last); }

signals:
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

private:
    void copyImage(const FigureInView& shown, const FigureOptions& options);
    void copyCommand(const FigureInView& shown, const FigureOptions& options);
    /// `prepare` runs now, and what it returns runs in the background.
    void write(const QString& path, const std::function<std::function<void()>()>& prepare);

    /// Without the title and labels, which were one figure's.
    FigureOptions m_last;
};

} // namespace ringside

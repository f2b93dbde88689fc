#pragma once

#include "ui/editor/figure_in_view.h"

#include <QObject>

namespace ringside {

class Explorer;
class Pane;

/// Takes a figure or its numbers out of the window, without holding the window up.
class FigureExporter : public QObject {
    Q_OBJECT

public:
    explicit FigureExporter(Explorer& explorer) : m_explorer(explorer) {}

    /// The dialog can edit the `active` pane.
    void askAndExport(const FigureInView& shown, Pane& active);
    void askAndExportTable(const Analysis& analysis, QWidget* parent);
    void askAndExportTuning(const Datasets& sweeps, const ViewSpec& spec, QWidget* parent);
    // These two print as the last export did.
    void copyImage(const FigureInView& shown) { copyImage(shown, pageOf(shown)); }
    void copyCommand(const FigureInView& shown) { copyCommand(shown, pageOf(shown)); }

signals:
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

private:
    void copyImage(const FigureInView& shown, const PageSetup& options);
    void copyCommand(const FigureInView& shown, const PageSetup& options);
    /// `prepare` runs now, and what it returns runs in the background.
    void write(const QString& path, const std::function<std::function<void()>()>& prepare);

    /// As it was last exported, or else as the last figure was.
    PageSetup pageOf(const FigureInView& shown) const;

    Explorer& m_explorer;
    PageSetup m_last;
};

} // namespace ringside

#pragma once

#include "ui/common/background_job.h"
#include "ui/explore/shown_view.h"

#include <QDockWidget>

class QLabel;

namespace ringside {

class FigureView;
class RowsView;

/// The rows behind the selection, or behind the whole figure if nothing is selected.
class RowsPanel : public QDockWidget {
    Q_OBJECT

public:
    RowsPanel();

    /// Null where no view is in front.
    void showRowsOf(const ShownView* shown);
    void chooseAndSave();

signals:
    void status(const QString& message);

private:
    RowsView* m_rows;
    FigureView* m_detail;
    QLabel* m_count;
    BackgroundJob m_saving;
};

} // namespace ringside

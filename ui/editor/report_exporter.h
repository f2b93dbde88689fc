#pragma once

#include "core/workspace/workspace.h"
#include "ui/common/background_job.h"

#include <QPointer>
#include <QTimer>

class QProgressDialog;

namespace ringside {

class ReportWriter;

/// Asks where a report goes, and writes it behind a progress bar that can cancel it.
class ReportExporter : public QObject {
    Q_OBJECT

public:
    ReportExporter();

    void askAndExport(const std::vector<ListedSource>& sources, const Exploration& exploration, QWidget* parent);

signals:
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

private:
    void start(const std::vector<ListedSource>& sources, const Exploration& exploration, QWidget* parent);
    void step();
    void end();

    QString m_path;
    BackgroundJob m_analysing;
    std::shared_ptr<ReportWriter> m_writer;
    QTimer m_steps;
    QPointer<QProgressDialog> m_progress;
};

} // namespace ringside

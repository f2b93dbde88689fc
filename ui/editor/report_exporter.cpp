#include "ui/editor/report_exporter.h"

#include "ui/common/widgets.h"
#include "ui/export/report_writer.h"

#include <QFileDialog>
#include <QProgressDialog>
#include <QPushButton>

namespace ringside {

ReportExporter::ReportExporter() {
    m_steps.setInterval(5);
    connect(&m_steps, &QTimer::timeout, this, &ReportExporter::step);
}

void ReportExporter::askAndExport(const std::vector<ListedSource>& sources, const Exploration& exploration,
                                  QWidget* parent) {
    if (m_progress) {
        m_progress->raise();
        return;
    }
    const QFileDialog* where =
        saveDialog(parent, "Export report",
                   "PDF document (*.pdf);;Web page (*.html);;New folder of figures and tables (*)", "report.pdf");
    connect(where, &QFileDialog::fileSelected, this, [=, this](const QString& path) {
        m_path = path;
        start(sources, exploration, parent);
    });
}

void ReportExporter::start(const std::vector<ListedSource>& sources, const Exploration& exploration, QWidget* parent) {
    // Not modal, since a modal one runs the event loop from within setValue.
    m_progress = new QProgressDialog("Analysing…", {}, 0, 0, parent);
    m_progress->setWindowTitle("Export report");
    m_progress->setMinimumWidth(360);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancelReport");
    m_progress->setCancelButton(cancel);
    m_progress->show();
    connect(m_progress, &QProgressDialog::canceled, this, [this] {
        end();
        emit status("The report was cancelled, and nothing was written.");
    });
    m_analysing.start(
        [this, sources, exploration, path = m_path.toStdString()](const std::stop_token& stop) {
            return [this, writer = std::make_shared<ReportWriter>(makeReport(sources, exploration, {}, stop),
                                                                  ReportTarget{path})] {
                m_writer = writer;
                m_progress->setMaximum(static_cast<int>(m_writer->figureCount()) + 1);
                m_steps.start();
            };
        },
        [this](const QString& cause) {
            end();
            emit failed(m_path, cause);
        });
}

void ReportExporter::step() {
    try {
        if (m_writer->isBusy() || m_writer->step()) {
            m_progress->setLabelText(
                QString("Figure %1 of %2").arg(m_writer->figuresDone()).arg(m_writer->figureCount()));
            m_progress->setValue(static_cast<int>(m_writer->figuresDone()));
            return;
        }
        end();
        emit status("Exported " + m_path);
    } catch (const std::exception& error) {
        end();
        emit failed(m_path, error.what());
    }
}

void ReportExporter::end() {
    m_analysing.cancel();
    m_steps.stop();
    if (m_writer) {
        std::exchange(m_writer, {})->abandon();
    }
    m_progress->disconnect(this);
    m_progress->hide();
    std::exchange(m_progress, {})->deleteLater();
}

} // namespace ringside

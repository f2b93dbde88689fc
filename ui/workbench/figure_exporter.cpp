#include "ui/workbench/figure_exporter.h"

#include "core/data/error.h"
#include "ui/common/background_job.h"
#include "ui/common/widgets.h"
#include "ui/export/figure_file.h"

#include <QFileDialog>

namespace ringside {

void FigureExporter::chooseAndExport(const Figure& figure, const QString& name, QWidget* parent) {
    QFileDialog* dialog = saveDialog(parent, "Export figure",
                                     "PNG image (*.png);;SVG drawing (*.svg);;PDF document (*.pdf)", name + ".png");
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.left(3).toLower()); });
    connect(dialog, &QFileDialog::fileSelected, this, [this, figure](const QString& path) { exportTo(figure, path); });
}

void FigureExporter::exportTo(const Figure& figure, const QString& path) {
    try {
        const std::function<void()> write = FigureFile{path.toStdString()}.paint(figure);
        (new BackgroundJob(this))
            ->start(
                [this, write, path](const std::stop_token& /*stop*/) {
                    write();
                    return [this, path] { emit status("Exported " + path); };
                },
                [this, path](const QString& cause) { emit failed(path, cause); });
    } catch (const Error& error) {
        emit failed(path, error.what());
    }
}

} // namespace ringside

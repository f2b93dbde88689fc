#include "ui/editor/figure_exporter.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/table/writers/table_writer.h"
#include "core/tuning/tuning_file.h"
#include "ui/common/background_job.h"
#include "ui/common/widgets.h"
#include "ui/editor/export_dialog.h"
#include "ui/explore/explorer.h"
#include "ui/explore/pane.h"
#include "ui/export/figure_file.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace ringside {

PageSetup FigureExporter::pageOf(const FigureInView& shown) const {
    const auto saved = m_explorer.state().pages.find(shown.key);
    return saved == m_explorer.state().pages.end() ? m_last : saved->second;
}

void FigureExporter::askAndExport(const FigureInView& shown, Pane& active) {
    auto* dialog = new ExportDialog(shown, pageOf(shown), m_explorer, active);
    const auto takeOptions = [this, dialog, key = shown.key] {
        m_last = dialog->options();
        m_explorer.change("page", [&](Exploration& state) {
            state.pages[key] = m_last;
            std::erase_if(state.pages, [](const auto& page) { return page.second == PageSetup(); });
        });
        return m_last;
    };
    connect(this, &FigureExporter::status, dialog, &ExportDialog::tell);
    connect(this, &FigureExporter::failed, dialog,
            [dialog](const QString& /*path*/, const QString& cause) { dialog->tell(cause); });
    connect(dialog, &ExportDialog::copyRequested, this, [=, this] { copyImage(shown, takeOptions()); });
    connect(dialog, &ExportDialog::commandRequested, this, [=, this] { copyCommand(shown, takeOptions()); });
    connect(dialog, &ExportDialog::saveRequested, this, [=, this] {
        const QFileDialog* where =
            saveDialog(dialog, "Save figure", "PNG image (*.png);;SVG drawing (*.svg);;PDF document (*.pdf)",
                       QString::fromStdString(shown.name() + ".png"));
        connect(where, &QFileDialog::fileSelected, this, [this, shown, options = takeOptions()](const QString& path) {
            write(path, [&] { return paintFile(path.toStdString(), *shown.printed(m_explorer.state()), options); });
        });
    });
    dialog->open();
}

void FigureExporter::askAndExportTable(const Analysis& analysis, QWidget* parent) {
    const QFileDialog* where = saveDialog(parent, "Export table", "CSV (*.csv);;Markdown (*.md);;LaTeX (*.tex)",
                                          QString::fromStdString(analysis.spec.view + ".csv"));
    connect(where, &QFileDialog::fileSelected, this, [this, table = analysis.result.table](const QString& path) {
        write(path, [&] {
            return [table, file = path.toStdString()] {
                replaceFile(file, tableText(table, tableFormatNamed(formatOf(file))));
            };
        });
    });
}

void FigureExporter::askAndExportTuning(const Datasets& sweeps, const ViewSpec& spec, QWidget* parent) {
    try {
        const QString name = QString::fromUtf8(tuningTargetNamed(spec.option("format")).fileName);
        const TuningFile file = tuningFileOf(sweeps, spec);
        const QFileDialog* where =
            saveDialog(parent, "Save the tuning table", "Tuning table (*." + name.section('.', -1) + ")", name);
        connect(where, &QFileDialog::fileSelected, this, [this, text = file.text](const QString& path) {
            write(path, [&] { return [text, target = path.toStdString()] { replaceFile(target, text); }; });
        });
    } catch (const Error& error) {
        emit failed("The tuning table", error.what());
    }
}

void FigureExporter::copyImage(const FigureInView& shown, const PageSetup& options) {
    try {
        const std::unique_ptr<Drawing> figure = shown.printed(m_explorer.state());
        const Page page = pageFor(*figure, options);
        auto content = std::make_unique<QMimeData>();
        content->setImageData(paintImage(*figure, page, options.dotsPerInch()));
        content->setData("image/svg+xml", QByteArray::fromStdString(paintSvg(*figure, page)));
        QGuiApplication::clipboard()->setMimeData(content.release());
        emit status("Copied the figure.");
    } catch (const Error& error) {
        emit failed("The clipboard", error.what());
    }
}

void FigureExporter::copyCommand(const FigureInView& shown, const PageSetup& options) {
    try {
        QGuiApplication::clipboard()->setText(QString::fromStdString(shown.command(m_explorer.state(), options)));
        emit status("Copied the command.");
    } catch (const Error& error) {
        emit status(QString("No command was copied: %1.").arg(error.what()));
    }
}

void FigureExporter::write(const QString& path, const std::function<std::function<void()>()>& prepare) {
    try {
        (new BackgroundJob(this))
            ->start(
                [this, rest = prepare(), path](const std::stop_token& /*stop*/) {
                    rest();
                    return [this, path] { emit status("Exported " + path); };
                },
                [this, path](const QString& cause) { emit failed(path, cause); });
    } catch (const Error& error) {
        emit failed(path, error.what());
    }
}

} // namespace ringside

#pragma once

#include "ui/figures/figure.h"

#include <QObject>

namespace ringside {

/// Asks where a figure goes, and writes it without holding up the window.
class FigureExporter : public QObject {
    Q_OBJECT

public:
    void chooseAndExport(const Figure& figure, const QString& name, QWidget* parent);

signals:
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

private:
    void exportTo(const Figure& figure, const QString& path);
};

} // namespace ringside

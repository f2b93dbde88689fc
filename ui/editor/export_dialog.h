#pragma once

#include "core/report/figure_options.h"
#include "ui/plot/figure.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace ringside {

/// How a figure is printed, beside a preview that follows every change. It deletes itself when it closes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    using FigureWith = std::function<Figure(const FigureOptions&)>;

    ExportDialog(FigureWith figureWith, const FigureOptions& last, QWidget* parent);

    FigureOptions options() const;
    /// Under the preview, until the next change.
    void tell(const QString& message);

signals:
    void saveRequested();
    void copyRequested();
    void commandRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* createForm(const FigureOptions& last);
    QWidget* createButtons();
    void showPreview();

    FigureWith m_figureWith;
    QComboBox* m_size;
    QDoubleSpinBox* m_textPoints;
    QSpinBox* m_dpi;
    QLineEdit* m_title;
    QLineEdit* m_xLabel;
    QLineEdit* m_yLabel;
    /// In the order of `hideableParts`.
    std::vector<QCheckBox*> m_parts;
    QLabel* m_preview;
    QLabel* m_outcome;
    QList<QWidget*> m_actions;
    QTimer m_soon;
};

} // namespace ringside

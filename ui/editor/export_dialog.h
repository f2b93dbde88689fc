#pragma once

#include "ui/editor/figure_in_view.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace ringside {

class Explorer;
class Pane;

/// How a figure is printed and edited, beside a preview that follows every change. It deletes itself when it closes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(FigureInView shown, const PageSetup& last, Explorer& explorer, Pane& active);

    PageSetup options() const;
    /// Under the preview, until the next change.
    void tell(const QString& message);

signals:
    void saveRequested();
    void copyRequested();
    void commandRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* createForm(const PageSetup& last);
    QWidget* createButtons();
    void showPreview();

    FigureInView m_shown;
    Explorer& m_explorer;
    QComboBox* m_size;
    QDoubleSpinBox* m_textPoints;
    QSpinBox* m_dpi;
    QLabel* m_preview;
    QLabel* m_outcome;
    QList<QWidget*> m_actions;
    QTimer m_soon;
};

} // namespace ringside

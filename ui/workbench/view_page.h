#pragma once

#include "core/analysis/views.h"
#include "ui/common/background_job.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace ringside {

class Figure;
class FigureView;

/// One view of some datasets: a choice of slice, and its figure. It analyses off the GUI thread, when it is first
/// shown.
class ViewPage : public QWidget {
    Q_OBJECT

public:
    ViewPage(const View& view, Datasets datasets);

    const std::string& viewName() const { return m_spec.view; }
    /// Null until there is one.
    const Figure* figure() const;

signals:
    void exportRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void analyse();
    void showSlices(const Analysis& analysis);
    void showMessage(const QString& title, const QString& text);

    Datasets m_datasets;
    ViewSpec m_spec;
    std::vector<Slice> m_slices;
    QComboBox* m_sliceChoice;
    QPushButton* m_export;
    FigureView* m_figureView;
    BackgroundJob m_job;
    bool m_started = false;
};

} // namespace ringside

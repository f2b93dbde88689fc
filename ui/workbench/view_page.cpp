#include "ui/workbench/view_page.h"

#include "ui/figures/figure_view.h"
#include "ui/figures/scenes/scenes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace ringside {

ViewPage::ViewPage(const View& view, Datasets datasets)
    : m_datasets(std::move(datasets)), m_spec{.view = std::string(view.name)}, m_sliceChoice(new QComboBox),
      m_export(new QPushButton("Export…")), m_figureView(new FigureView) {
    m_sliceChoice->setAccessibleName("Slice");
    m_sliceChoice->setToolTip("The part of the data that the figure shows");
    m_sliceChoice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_sliceChoice->setMaxVisibleItems(20);
    m_export->setObjectName("export");
    auto* resetZoom = new QPushButton("Reset zoom");
    resetZoom->setObjectName("resetZoom");
    resetZoom->setShortcut(Qt::CTRL | Qt::Key_0);
    resetZoom->setToolTip("The wheel zooms (with Shift only across, with Ctrl only up and down), dragging pans, and a "
                          "double click resets");

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 6, 8, 6);
    bar->setSpacing(6);
    bar->addWidget(m_sliceChoice, 1);
    bar->addWidget(resetZoom);
    bar->addWidget(m_export);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(m_figureView, 1);

    connect(m_export, &QPushButton::clicked, this, &ViewPage::exportRequested);
    connect(resetZoom, &QPushButton::clicked, m_figureView, &FigureView::resetZoom);
    connect(m_figureView, &FigureView::zoomChanged, resetZoom,
            [this, resetZoom] { resetZoom->setEnabled(!m_figureView->figure().zoom().empty()); });
    connect(m_sliceChoice, &QComboBox::activated, this, [this](int slice) {
        m_spec.slice = m_slices.at(slice).filters;
        analyse();
    });
    showMessage({}, "Analysing…");
}

const Figure* ViewPage::figure() const {
    return m_export->isEnabled() ? &m_figureView->figure() : nullptr;
}

void ViewPage::showEvent(QShowEvent* /*event*/) {
    if (!std::exchange(m_started, true)) {
        analyse();
    }
}

void ViewPage::analyse() {
    m_job.start(
        [this, datasets = m_datasets, spec = m_spec](const std::stop_token& /*stop*/) {
            const Analysis analysis = analyseSlice(datasets, spec);
            return [this, analysis, figure = Figure(sceneOf(analysis), {})] {
                showSlices(analysis);
                m_figureView->setFigure(figure);
                m_export->setEnabled(!figure.scene().panels.empty());
            };
        },
        [this](const QString& cause) { showMessage("Nothing to draw", cause); });
}

void ViewPage::showSlices(const Analysis& analysis) {
    m_slices = analysis.slices;
    m_sliceChoice->clear();
    for (const Slice& slice : m_slices) {
        m_sliceChoice->addItem(slice.label.empty() ? "All rows" : plainText(slice.label));
    }
    m_sliceChoice->setCurrentIndex(static_cast<int>(analysis.shown));
    m_sliceChoice->setEnabled(m_slices.size() > 1);
}

void ViewPage::showMessage(const QString& title, const QString& text) {
    m_figureView->setFigure(Figure({.title = title, .finding = text}, {}));
    m_export->setEnabled(false);
}

} // namespace ringside

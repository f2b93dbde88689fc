#include "ui/editor/export_dialog.h"

#include "core/base/error.h"
#include "ui/common/widgets.h"
#include "ui/editor/edit_panel.h"
#include "ui/explore/explorer.h"
#include "ui/export/page.h"
#include "ui/plot/canvas.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace ringside {

ExportDialog::ExportDialog(FigureInView shown, const PageSetup& last, Explorer& explorer, Pane& active)
    : QDialog(active.window()), m_shown(std::move(shown)), m_explorer(explorer), m_size(new QComboBox),
      m_textPoints(new QDoubleSpinBox), m_dpi(new QSpinBox), m_preview(new QLabel), m_outcome(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Export figure");
    resize(1140, 660);
    m_preview->setObjectName("preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setMinimumSize(360, 240);
    m_preview->setBackgroundRole(QPalette::Mid);
    m_preview->setAutoFillBackground(true);
    m_outcome->setObjectName("outcome");
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &ExportDialog::showPreview);

    auto* edits = new EditPanel(explorer);
    edits->layout()->setContentsMargins(0, 4, 6, 0);
    edits->follow(&active);
    connect(&explorer, &Explorer::changed, this, [this] { m_soon.start(60); });
    connect(&active, &FigureView::replaced, edits, [edits, &active] { edits->follow(&active); }, Qt::QueuedConnection);
    connect(edits, &EditPanel::status, this, &ExportDialog::tell);
    connect(edits, &EditPanel::failed, this, [this](const QString& /*path*/, const QString& cause) { tell(cause); });
    auto* side = new QVBoxLayout;
    side->addLayout(createForm(last));
    side->addWidget(hairline());
    side->addWidget(scrolling(edits), 1);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(10);
    grid->addLayout(side, 0, 0, 2, 1);
    grid->addWidget(m_preview, 0, 1);
    grid->addWidget(m_outcome, 1, 1);
    grid->addWidget(createButtons(), 2, 0, 1, 2);
    grid->setColumnMinimumWidth(0, 290);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
}

QLayout* ExportDialog::createForm(const PageSetup& last) {
    const auto changed = [this] { m_soon.start(60); };
    m_size->setObjectName("size");
    m_size->setEditable(true);
    m_size->setInsertPolicy(QComboBox::NoInsert);
    m_size->addItem({});
    for (const SizePreset& preset : sizePresets) {
        m_size->addItem(preset.name);
    }
    m_size->addItems({"170x90mm", "1600x900px"});
    m_size->setCurrentText(QString::fromStdString(last.size));
    m_size->lineEdit()->setObjectName("sizeText");
    m_size->lineEdit()->setPlaceholderText("to suit the figure");
    m_size->setToolTip("A preset, a size such as 6x4in, or a width such as 120mm");
    m_textPoints->setRange(3.5, 72);
    m_textPoints->setDecimals(1);
    m_textPoints->setSingleStep(0.5);
    m_textPoints->setSuffix(" pt");
    m_textPoints->setSpecialValueText("to suit the size");
    m_textPoints->setValue(last.textPoints.value_or(0));
    m_dpi->setRange(30, 2400);
    m_dpi->setSingleStep(50);
    m_dpi->setSuffix(" dpi");
    m_dpi->setValue(last.dotsPerInch());
    connect(m_size, &QComboBox::currentTextChanged, this, changed);
    connect(m_textPoints, &QDoubleSpinBox::valueChanged, this, changed);
    connect(m_dpi, &QSpinBox::valueChanged, this, changed);

    auto* form = new QFormLayout;
    form->addRow("Si&ze", m_size);
    form->addRow("&Font size", m_textPoints);
    form->addRow("&Resolution", m_dpi);
    return form;
}

QWidget* ExportDialog::createButtons() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const auto& [text, name, signal] : {std::tuple{"&Save…", "saveFigure", &ExportDialog::saveRequested},
                                             {"C&opy image", "copyImage", &ExportDialog::copyRequested},
                                             {"Copy as co&mmand", "copyAsCommand", &ExportDialog::commandRequested}}) {
        QPushButton* button =
            buttons->addButton(text, m_actions.isEmpty() ? QDialogButtonBox::AcceptRole : QDialogButtonBox::ActionRole);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, signal);
        m_actions << button;
    }
    return buttons;
}

PageSetup ExportDialog::options() const {
    return {m_size->currentText().trimmed().toStdString(),
            m_dpi->value() == PageSetup::usualDpi ? std::nullopt : std::optional(m_dpi->value()),
            m_textPoints->value() > m_textPoints->minimum() ? std::optional(m_textPoints->value()) : std::nullopt};
}

void ExportDialog::tell(const QString& message) {
    m_soon.stop();
    showPreview();
    m_outcome->setText(message);
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    m_soon.start(0);
}

void ExportDialog::showPreview() {
    bool possible = true;
    try {
        const PageSetup chosen = options();
        const std::unique_ptr<Drawing> figure = m_shown.printed(m_explorer.state());
        const Page page = pageFor(*figure, chosen);
        const QSizeF shown = page.layout.scaled(QSizeF(m_preview->size() - QSize(24, 24)), Qt::KeepAspectRatio);
        QImage image((shown * devicePixelRatio()).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        image.fill(Qt::white);
        {
            Canvas canvas(image, image.width() / page.layout.width());
            figure->fill(canvas, page.layout);
        }
        image.setDevicePixelRatio(devicePixelRatio());
        m_preview->setPixmap(QPixmap::fromImage(image));
        const QSizeF millimetres = page.inches * millimetresPerInch;
        const QSizeF pixels = page.inches * chosen.dotsPerInch();
        m_outcome->setText(QString::fromStdString(fmt::format(
            "{:.0f} × {:.0f} mm, or {:.0f} × {:.0f} pixels; {}.", millimetres.width(), millimetres.height(),
            pixels.width(), pixels.height(),
            page.warning().empty() ? fmt::format("text of {:.2g} pt", page.textPoints()) : page.warning())));
    } catch (const Error& error) {
        possible = false;
        m_preview->clear();
        const QString cause = error.what();
        m_outcome->setText(cause.left(1).toUpper() + cause.mid(1) + ".");
    }
    for (QWidget* action : m_actions) {
        action->setEnabled(possible);
    }
}

} // namespace ringside

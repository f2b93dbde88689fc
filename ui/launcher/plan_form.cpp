#include "ui/launcher/plan_form.h"

#include "core/data/error.h"

#include <QComboBox>
#include <QDateTime>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStandardPaths>

namespace ringside {
namespace {

QLineEdit* countsField(const char* name, const Counts& counts) {
    auto* field = new QLineEdit(QString::fromStdString(formatCounts(counts)));
    field->setObjectName(name);
    field->setToolTip("A list such as 2,4,8, or 1..256 for the doublings from 1 to 256");
    return field;
}

Counts countsIn(const QLineEdit& field) {
    return parseCounts(field.objectName().toStdString(), field.text().toStdString());
}

} // namespace

PlanForm::PlanForm(QWidget* parent)
    : QWidget(parent), m_backend(new QComboBox), m_ranks(countsField("ranks", {})),
      m_tokens(countsField("tokens", Plan().tokens)), m_hidden(countsField("hidden", Plan().hidden)),
      m_dtype(new QComboBox), m_folder(new QLineEdit) {
    m_backend->setObjectName("backend");
    m_backend->addItem("Automatic", "auto");
    m_backend->addItem("GPUs: CUDA with NCCL", "cuda");
    m_backend->addItem("CPU ranks over MPI", "host");
    m_ranks->setPlaceholderText("2, 4 and 8 as far as the GPUs allow; 2 on the CPU");
    m_dtype->addItems({"bfloat16", "float16", "float32"});
    m_folder->setObjectName("folder");
    suggestFolder();

    auto* browseButton = new QPushButton("Browse…");
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(browseButton);
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow("&Back end", m_backend);
    form->addRow("&Ranks", m_ranks);
    form->addRow("&Tokens", m_tokens);
    form->addRow("&Hidden sizes", m_hidden);
    form->addRow("&Data type", m_dtype);
    form->addRow("Run folder", folderRow);

    connect(browseButton, &QPushButton::clicked, this, &PlanForm::browse);
    for (const QComboBox* choice : {m_backend, m_dtype}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &PlanForm::changed);
    }
    for (const QLineEdit* field : {m_ranks, m_tokens, m_hidden, m_folder}) {
        connect(field, &QLineEdit::textChanged, this, &PlanForm::changed);
    }
}

Plan PlanForm::plan() const {
    if (folder().isEmpty()) {
        throw Error("run folder: none is given");
    }
    return {.backend = m_backend->currentData().toString().toStdString(),
            .ranks = m_ranks->text().trimmed().isEmpty() ? Counts() : countsIn(*m_ranks),
            .tokens = countsIn(*m_tokens),
            .hidden = countsIn(*m_hidden),
            .dtypes = {m_dtype->currentText().toStdString()}};
}

QString PlanForm::folder() const {
    const QString typed = m_folder->text().trimmed();
    return typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
}

void PlanForm::suggestFolder() {
    if (m_folder->text() != m_suggestedFolder) {
        return;
    }
    m_suggestedFolder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/ringside/runs/" +
                        QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss");
    m_folder->setText(m_suggestedFolder);
}

void PlanForm::browse() {
    if (const QString chosen = QFileDialog::getExistingDirectory(this, "Run folder"); !chosen.isEmpty()) {
        m_folder->setText(chosen);
    }
}

} // namespace ringside

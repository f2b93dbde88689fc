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

QLineEdit* listField(const char* name, const char* tip) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setToolTip(tip);
    return field;
}

QLineEdit* countsField(const char* name) {
    return listField(name, "A list such as 2,4,8, or 1..256 for the doublings from 1 to 256");
}

Counts countsIn(const QLineEdit& field) {
    return parseCounts(field.objectName().toStdString(), field.text().toStdString());
}

Names namesIn(const QLineEdit& field) {
    return without(split(field.text().toStdString(), ','), {""});
}

} // namespace

PlanForm::PlanForm(QWidget* parent)
    : QWidget(parent), m_preset(new QComboBox), m_backend(new QComboBox), m_ranks(countsField("ranks")),
      m_tokens(countsField("tokens")), m_hidden(countsField("hidden")), m_dtype(new QComboBox),
      m_strategies(listField("strategies", "Such as ONESHOT, TWOSHOT, NCCL_RING_LL")),
      m_fusions(listField("fusions", "Any of NONE, RESIDUAL_RMS_NORM, and the latter with _QUANT_FP8 or _QUANT_NVFP4")),
      m_collectives(listField("collectives", "Any of all_reduce, all_gather, reduce_scatter, all_to_all")),
      m_folder(new QLineEdit) {
    m_preset->setObjectName("preset");
    m_preset->addItem("Quick: a first look", "quick");
    m_preset->addItem("Standard: the same grid, sampled longer", "");
    m_preset->addItem("Full: TensorRT-LLM's grid, with all fusions", "full");
    m_preset->addItem("Determinism: which strategies keep their bits", "determinism");
    m_backend->setObjectName("backend");
    m_backend->addItem("Automatic", "auto");
    m_backend->addItem("GPUs: CUDA with NCCL", "cuda");
    m_backend->addItem("CPU ranks over MPI", "host");
    m_ranks->setPlaceholderText("What suits the preset on this machine");
    m_strategies->setPlaceholderText("All but the pinned NCCL ones");
    m_dtype->addItems({"bfloat16", "float16", "float32"});
    m_folder->setObjectName("folder");
    applyPreset();
    suggestFolder();

    auto* browseButton = new QPushButton("Browse…");
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(browseButton);
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow("Pr&eset", m_preset);
    form->addRow("&Back end", m_backend);
    form->addRow("&Ranks", m_ranks);
    form->addRow("&Tokens", m_tokens);
    form->addRow("&Hidden sizes", m_hidden);
    form->addRow("&Data type", m_dtype);
    form->addRow("Strate&gies", m_strategies);
    form->addRow("F&usions", m_fusions);
    form->addRow("&Collectives", m_collectives);
    form->addRow("Run folder", folderRow);

    connect(browseButton, &QPushButton::clicked, this, &PlanForm::browse);
    connect(m_preset, &QComboBox::currentIndexChanged, this, &PlanForm::applyPreset);
    for (const QComboBox* choice : {m_preset, m_backend, m_dtype}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &PlanForm::changed);
    }
    for (const QLineEdit* field : {m_ranks, m_tokens, m_hidden, m_strategies, m_fusions, m_collectives, m_folder}) {
        connect(field, &QLineEdit::textChanged, this, &PlanForm::changed);
    }
}

Plan PlanForm::plan() const {
    if (folder().isEmpty()) {
        throw Error("run folder: none is given");
    }
    Plan plan = preset();
    plan.backend = m_backend->currentData().toString().toStdString();
    plan.ranks = m_ranks->text().trimmed().isEmpty() ? Counts() : countsIn(*m_ranks);
    plan.tokens = countsIn(*m_tokens);
    plan.hidden = countsIn(*m_hidden);
    plan.dtypes = {m_dtype->currentText().toStdString()};
    plan.strategies = namesIn(*m_strategies);
    plan.fusions = namesIn(*m_fusions);
    plan.collectives = namesIn(*m_collectives);
    return plan;
}

Plan PlanForm::preset() const {
    const std::string name = m_preset->currentData().toString().toStdString();
    return name.empty() ? Plan() : presetPlan(name);
}

void PlanForm::applyPreset() {
    const Plan plan = preset();
    m_tokens->setText(QString::fromStdString(formatCounts(plan.tokens)));
    m_hidden->setText(QString::fromStdString(formatCounts(plan.hidden)));
    m_fusions->setText(QString::fromStdString(join(plan.fusions, ", ")));
    m_collectives->setText(QString::fromStdString(join(plan.collectives, ", ")));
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

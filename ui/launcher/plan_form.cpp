#include "ui/launcher/plan_form.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/value.h"
#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/catalog/fusions.h"
#include "core/sweep/machine/readiness.h"
#include "core/sweep/run/run_writer.h"
#include "ui/common/widgets.h"
#include "ui/launcher/past_runs.h"
#include "ui/launcher/tick_list.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDateTime>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace ringside {
namespace {

QString absolutePath(const QString& typed) {
    const QString path = typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
    return path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
}

std::vector<std::pair<std::string, std::string>> labelled(std::span<const std::string_view> names) {
    std::vector<std::pair<std::string, std::string>> choices;
    for (const std::string_view name : names) {
        choices.emplace_back(name, name);
    }
    return choices;
}

Names tickedIn(const TickList& list, std::string_view what) {
    if (list.ticked().empty()) {
        throw Error("{}: tick at least one", what);
    }
    return list.ticked();
}

} // namespace

PlanForm::PlanForm(QWidget* parent)
    : QWidget(parent), m_form(new QFormLayout), m_preset(new QComboBox), m_backend(new QComboBox),
      m_eager(new QCheckBox("Time GPUs without CUDA graphs")), m_shareGpu(new QCheckBox("All ranks share one GPU")),
      m_folder(new QLineEdit) {
    m_preset->setObjectName("preset");
    m_preset->addItem("Quick: a first look", "quick");
    m_preset->addItem("Standard: the same grid, sampled longer", "");
    m_preset->addItem("Full: TensorRT-LLM's grid, with all fusions", "full");
    m_preset->addItem("NCCL: its algorithms, protocols and channels", "nccl");
    m_preset->addItem("Gate: enough launches to compare two runs", "gate");
    m_preset->addItem("Links: every pair of GPUs or hosts", "links");
    m_preset->addItem("Determinism: which strategies keep their bits", "determinism");

    m_preset->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_backend->setObjectName("backend");
    m_backend->addItem("Automatic", "auto");
    m_backend->addItem("GPUs: CUDA with NCCL", "cuda");
    m_backend->addItem("CPU ranks over MPI", "host");
    m_shareGpu->setObjectName("shareGpu");
    m_shareGpu->setToolTip("Proves the results with one card. The times are not those of several GPUs");
    m_folder->setObjectName("folder");
    m_folder->setAccessibleName("Run folder");
    auto* browseButton = new QPushButton("Browse…");
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(browseButton);

    auto* parts = new QVBoxLayout(this);
    parts->setContentsMargins(0, 0, 8, 0);
    parts->addLayout(m_form);
    m_form->setVerticalSpacing(8);
    m_form->addRow("Pr&eset", m_preset);
    m_form->addRow("Runs &on", m_backend);
    addGridFields();
    m_form->addRow("Run folder", folderRow);

    auto* rare = new QWidget;
    m_form = new QFormLayout(rare);
    m_form->setContentsMargins({});
    addPlaceFields();
    addMethodFields();
    m_form->addRow("", m_shareGpu);
    m_form->addRow("", m_eager);
    parts->addWidget(fold("moreSettings", "More settings: hosts, GPUs, variables, sampling", rare));
    parts->addStretch();

    setPlan(preset());
    suggestFolder();

    connect(browseButton, &QPushButton::clicked, this, &PlanForm::browse);
    connect(m_preset, &QComboBox::currentIndexChanged, this, &PlanForm::applyPreset);
    connect(m_backend, &QComboBox::currentIndexChanged, this, [this] {
        // Another back end has other strategies.
        m_namedStrategies.reset();
        emit changed();
    });
    connect(m_eager, &QCheckBox::toggled, this, &PlanForm::changed);
    connect(m_shareGpu, &QCheckBox::toggled, this, &PlanForm::changed);
    connect(m_folder, &QLineEdit::textChanged, this, &PlanForm::changed);
    // Not at every key, since each hostfile is a round of logins.
    connect(m_hostfileLine, &QLineEdit::editingFinished, this, &PlanForm::takeHostfile);
}

QLineEdit* PlanForm::addField(const char* name, const QString& label, const QString& tip, Binding field) {
    field.line = new QLineEdit;
    field.line->setObjectName(name);
    field.line->setToolTip(tip);
    m_form->addRow(label, field.line);
    connect(field.line, &QLineEdit::textChanged, this, &PlanForm::changed);
    return m_fields.emplace_back(std::move(field)).line;
}

void PlanForm::addCounts(const char* name, const QString& label, Counts Plan::* counts) {
    const bool optional = counts == &Plan::ranks;
    addField(name, label, "A list such as 2,4,8, or 1..256 for the doublings from 1 to 256",
             {[=](Plan& plan, const std::string& text) {
                  plan.*counts = optional && text.empty() ? Counts() : parseCounts(name, text);
              },
              [counts](const Plan& plan) { return formatCounts(plan.*counts); }, !optional})
        ->setPlaceholderText(optional ? "What suits the preset on this machine" : "");
}

TickList* PlanForm::addTicks(const char* name, const QString& label,
                             const std::vector<std::pair<std::string, std::string>>& choices) {
    auto* list = new TickList(name);
    list->offer(choices);
    m_form->addRow(label, list);
    return list;
}

template <typename Number>
void PlanForm::addNumber(const char* name, const QString& label, const QString& tip, Number Plan::* number,
                         bool setByPreset) {
    const auto read = [name, number](Plan& plan, const std::string& text) {
        const double value = parseNumber(text);
        if (!isKnown(value) || value < 0 || value > 1e9 || (std::is_integral_v<Number> && value != std::floor(value))) {
            throw Error("{}: {} is not a number that it can take", name, excerpt(text));
        }
        plan.*number = static_cast<Number>(value);
    };
    addField(name, label, tip,
             {read, [number](const Plan& plan) { return fmt::format("{}", plan.*number); }, setByPreset});
}

void PlanForm::addGridFields() {
    addCounts("ranks", "&Ranks", &Plan::ranks);
    addCounts("tokens", "&Tokens", &Plan::tokens);
    addCounts("hidden", "&Hidden sizes", &Plan::hidden);
    m_strategies = addTicks("strategies", "Strategies", {});
    m_collectives = addTicks("collectives", "Collectives", labelled(measurableCollectives));
    m_dtypes = addTicks("dtypes", "Data types", labelled(measurableDtypes));
    auto fusions = labelled(fusionNames);
    fusions.at(0).second = "None";
    fusions.at(1).second = "Residual and RMS norm";
    fusions.at(2).second = "Residual, RMS norm and FP8";
    fusions.at(3).second = "Residual, RMS norm and NVFP4";
    m_fusions = addTicks("fusions", "Fusions", fusions);
    connect(m_strategies, &TickList::changed, this, [this] { m_namedStrategies = m_strategies->ticked(); });
    for (const TickList* list : {m_strategies, m_collectives, m_dtypes, m_fusions}) {
        connect(list, &TickList::changed, this, &PlanForm::changed);
    }
}

void PlanForm::addPlaceFields() {
    addField("tokensOf", "Tokens by collective", "Such as all_gather=1,8 all_to_all=64",
             {[](Plan& plan, const std::string& text) { plan.tokensByCollective = parseTokensByCollective(text); },
              [](const Plan& plan) { return formatTokensByCollective(plan.tokensByCollective); }, true})
        ->setPlaceholderText("The same for all");
    m_gpusLine =
        addField("gpus", "GPUs", "Such as 0,2, numbered as on the map of the machine",
                 {[](Plan& plan, const std::string& text) { plan.gpus = text.empty() ? Counts() : parseGpus(text); },
                  [](const Plan& plan) { return formatGpus(plan.gpus); }});
    m_gpusLine->setPlaceholderText("All");
    m_hostfileLine = addField("hostfile", "Hostfile", "Open MPI's list of hosts. Press Enter to check them",
                              {[](Plan& plan, const std::string& text) {
                                   plan.hostfile = absolutePath(QString::fromStdString(text)).toStdString();
                               },
                               [](const Plan& plan) { return plan.hostfile; }});
    m_hostfileLine->setPlaceholderText("This machine, or its Slurm allocation");
    const auto readVariables = [](Plan& plan, const std::string& text) {
        plan.variables.clear();
        for (const std::string& setting : without(split(text, ' '), {""})) {
            addVariable(plan.variables, setting);
        }
    };
    addField("env", "Variables", "Several values of one variable are each measured",
             {readVariables, [](const Plan& plan) { return join(settingsOf(plan.variables), " "); }})
        ->setPlaceholderText("Such as NCCL_ALGO=Ring NCCL_ALGO=Tree");
}

void PlanForm::addMethodFields() {
    addNumber("launches", "Launches", "How often the plan is measured, in new processes", &Plan::launches, true);
    addField("autoTable", "AUTO's table", "A file of size ranges, saved from the Tuning view, for AUTO to follow",
             {[](Plan& plan, const std::string& text) {
                  plan.autoTable = absolutePath(QString::fromStdString(text)).toStdString();
              },
              [](const Plan& plan) { return plan.autoTable; }})
        ->setPlaceholderText("Its own rule");
    addNumber("trials", "Determinism trials", "0 for no test", &Plan::trials, true);
    addNumber("budget", "Budget (s)", "How long to sample a point whose median does not settle", &Plan::budgetSeconds,
              true);
    addNumber("timeout", "Timeout (s)", "How long a point may go without progress", &Plan::timeoutSeconds);
}

Plan PlanForm::plan() const {
    Plan plan = preset();
    plan.backend = m_backend->currentData().toString().toStdString();
    plan.eager = m_eager->isChecked();
    plan.shareGpu = m_shareGpu->isChecked();
    plan.dtypes = tickedIn(*m_dtypes, "data types");
    plan.fusions = tickedIn(*m_fusions, "fusions");
    plan.collectives = tickedIn(*m_collectives, "collectives");
    plan.strategies =
        m_namedStrategies == Names() ? tickedIn(*m_strategies, "strategies") : m_namedStrategies.value_or(Names());
    for (const Binding& field : m_fields) {
        field.read(plan, field.line->text().trimmed().toStdString());
    }
    return plan;
}

void PlanForm::setPlan(const Plan& plan) {
    {
        const QSignalBlocker quiet(this);
        m_preset->setCurrentIndex(m_preset->findData(QString::fromStdString(plan.preset)));
        m_backend->setCurrentIndex(m_backend->findData(QString::fromStdString(plan.backend)));
        m_eager->setChecked(plan.eager);
        m_shareGpu->setChecked(plan.shareGpu);
        m_dtypes->setTicked(plan.dtypes);
        m_fusions->setTicked(plan.fusions);
        m_collectives->setTicked(plan.collectives);
        m_strategies->setTicked(without(plan.strategies, {"all"}));
        m_namedStrategies = plan.strategies.empty() ? std::nullopt : std::optional(plan.strategies);
        for (const Binding& field : m_fields) {
            field.line->setText(QString::fromStdString(field.show(plan)));
        }
    }
    takeHostfile();
    emit changed();
}

Plan PlanForm::preset() const {
    const std::string name = m_preset->currentData().toString().toStdString();
    return name.empty() ? Plan() : presetPlan(name);
}

void PlanForm::offerStrategies(const Machine& machine) {
    std::vector<std::pair<std::string, std::string>> choices;
    for (const std::string& strategy : machine.strategies) {
        choices.emplace_back(strategy, strategy);
    }
    m_strategies->offer(choices);
    m_strategies->setTicked(resolvePlan(plan(), machine).strategies);
    // Those of another back end go once they are no longer ticked.
    m_strategies->offer(choices);
    for (const StrategyReadiness& readiness : strategyReadiness(machine)) {
        m_strategies->forbid(readiness.strategy, readiness.obstacle);
    }
}

void PlanForm::setGpus(const Counts& gpus) {
    m_gpusLine->setText(QString::fromStdString(formatGpus(gpus)));
}

void PlanForm::applyPreset() {
    m_namedStrategies.reset();
    m_fusions->setTicked(preset().fusions);
    m_collectives->setTicked(preset().collectives);
    for (const Binding& field : m_fields) {
        if (field.setByPreset) {
            field.line->setText(QString::fromStdString(field.show(preset())));
        }
    }
    emit changed();
}

void PlanForm::takeHostfile() {
    if (const std::string typed = absolutePath(m_hostfileLine->text().trimmed()).toStdString(); typed != m_hostfile) {
        m_hostfile = typed;
        emit hostfileChanged();
    }
}

QString PlanForm::folder() const {
    return absolutePath(m_folder->text().trimmed());
}

void PlanForm::suggestFolder() {
    if (m_folder->text() != m_suggestedFolder && !holdsRun(folder().toStdString())) {
        return;
    }
    m_suggestedFolder = PastRuns::usualFolder() + "/" + QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss");
    while (QFileInfo::exists(m_suggestedFolder)) {
        m_suggestedFolder += "+";
    }
    m_folder->setText(m_suggestedFolder);
}

void PlanForm::browse() {
    if (const QString chosen = QFileDialog::getExistingDirectory(this, "Run folder"); !chosen.isEmpty()) {
        m_folder->setText(chosen);
    }
}

} // namespace ringside

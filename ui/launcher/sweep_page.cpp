#include "ui/launcher/sweep_page.h"

#include "core/data/error.h"
#include "ui/common/widgets.h"
#include "ui/launcher/plan_form.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace ringside {

SweepPage::SweepPage(QWidget* parent)
    : QWidget(parent), m_form(new PlanForm), m_summary(plainLabel()), m_start(new QPushButton("&Start sweep")),
      m_stop(new QPushButton("Sto&p")), m_progress(new QProgressBar), m_outcome(plainLabel()),
      m_log(new QPlainTextEdit) {
    m_summary->setObjectName("planSummary");
    m_start->setObjectName("start");
    m_stop->setObjectName("stop");
    m_outcome->setObjectName("outcome");
    m_progress->setFormat("%v of %m points");
    m_log->setReadOnly(true);
    m_log->setMaximumBlockCount(5000);
    m_log->setPlaceholderText("Results, and whatever the ranks print, appear here.");

    auto* controls = new QHBoxLayout;
    controls->addWidget(m_start);
    controls->addWidget(m_stop);
    controls->addWidget(m_progress, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(28, 22, 28, 22);
    layout->setSpacing(12);
    layout->addWidget(headingLabel("New all-reduce sweep"));
    layout->addWidget(plainLabel(
        "Each strategy is checked against a reference, then timed, at every combination of tokens and hidden size."));
    layout->addWidget(m_form);
    layout->addWidget(m_summary);
    layout->addLayout(controls);
    layout->addWidget(m_outcome);
    layout->addWidget(m_log, 1);

    connect(m_form, &PlanForm::changed, this, &SweepPage::refresh);
    connect(m_start, &QPushButton::clicked, this, &SweepPage::start);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_run->stop(); });
    refresh();
}

void SweepPage::showEvent(QShowEvent* /*event*/) {
    if (isRunning()) {
        return;
    }
    m_form->suggestFolder();
    m_probe.start(
        [this](const std::stop_token& /*stop*/) {
            return [this, machines = probeMachines()] {
                m_machines = machines;
                refresh();
            };
        },
        [this](const QString& cause) { m_summary->setText(cause); });
}

std::pair<Plan, Machine> SweepPage::resolvedPlan() const {
    if (!m_machines) {
        throw Error("Checking what this machine can run…");
    }
    const Plan plan = m_form->plan();
    const Machine machine = chooseMachine(plan.backend, m_machines->host, m_machines->cuda);
    return {resolvePlan(plan, machine), machine};
}

void SweepPage::refresh() {
    m_form->setEnabled(!isRunning());
    m_stop->setEnabled(isRunning());
    m_start->setEnabled(false);
    try {
        const auto [plan, machine] = resolvedPlan();
        Names lines{explainChoice(machine, m_machines.value_or(Machines()).cuda), describePlan(plan)};
        for (const std::string& warning : planWarnings(plan, machine)) {
            lines.push_back("Warning: " + warning + ".");
        }
        m_summary->setText(QString::fromStdString(join(lines, "\n")));
        m_start->setEnabled(!isRunning());
    } catch (const Error& error) {
        m_summary->setText(error.what());
    }
}

void SweepPage::start() {
    try {
        const auto [plan, machine] = resolvedPlan();
        m_run = std::make_unique<SweepRun>(plan, machine, m_form->folder().toStdString());
    } catch (const Error& error) {
        m_outcome->setText(error.what());
        return;
    }
    connect(m_run.get(), &SweepRun::measured, this, &SweepPage::showProgress);
    connect(m_run.get(), &SweepRun::measured, m_log, &QPlainTextEdit::appendPlainText);
    connect(m_run.get(), &SweepRun::logged, m_log, &QPlainTextEdit::appendPlainText);
    // Queued, because the run is deleted there.
    connect(m_run.get(), &SweepRun::finished, this, &SweepPage::finish, Qt::QueuedConnection);
    m_log->clear();
    m_outcome->clear();
    showProgress();
    refresh();
}

void SweepPage::showProgress() {
    m_progress->setMaximum(static_cast<int>(m_run->tally().planned));
    m_progress->setValue(static_cast<int>(m_run->tally().done()));
}

void SweepPage::finish() {
    const SweepTally tally = m_run->tally();
    const QString folder = m_form->folder();
    m_run.reset();
    m_outcome->setText(QString::fromStdString(
        join({(tally.stopped ? "Stopped after " : "Finished ") + tally.summary() + ".", tally.error}, "\n")));
    m_form->suggestFolder();
    refresh();
    // With nothing to draw, or after a failed write, this page is where the cause can be read.
    if (tally.ok > 0 && tally.error.empty()) {
        emit runReady(folder);
    }
}

} // namespace ringside

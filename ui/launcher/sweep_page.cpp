#include "ui/launcher/sweep_page.h"

#include "cli/sweep_command_line.h"
#include "core/base/error.h"
#include "core/sweep/plan/estimate.h"
#include "core/sweep/plan/plan_file.h"
#include "gpu/launch/trial.h"
#include "ui/common/widgets.h"
#include "ui/common/window_wording.h"
#include "ui/launcher/live_results.h"
#include "ui/launcher/machine_map.h"
#include "ui/launcher/past_runs.h"
#include "ui/launcher/plan_form.h"
#include "ui/launcher/ready_panel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QShowEvent>
#include <QSplitter>

namespace ringside {
namespace {

constexpr const char* planFiles = "Plans (*.json)";

QString trialWarningsOf(const SweepOrder& order) {
    QStringList lines;
    for (const Message& warning : order.machine.trial.warnings()) {
        lines << QString::fromStdString("Warning: " + windowText(warning) + ".");
    }
    return lines.join('\n');
}

} // namespace

SweepPage::SweepPage(QWidget* parent)
    : QWidget(parent), m_ready(new ReadyPanel), m_form(new PlanForm), m_summary(plainLabel()), m_command(new QLineEdit),
      m_start(mainButton("start", "&Start sweep", "start")), m_stop(pushButton("stop", "Sto&p", "stop")),
      m_resume(pushButton("resumeStopped", "Res&ume", "start")),
      m_openRun(pushButton("openStopped", "Open what is finished", "chart")),
      m_load(pushButton("loadPlan", "Load plan…")), m_progress(new QProgressBar), m_outcome(plainLabel()),
      m_live(new LiveResults), m_past(new PastRuns) {
    m_outcome->setObjectName("outcome");
    m_progress->setObjectName("sweepProgress");
    m_live->addTab(m_past, "Past runs");
    auto* results = new QWidget;
    auto* rows = new QVBoxLayout(results);
    rows->setContentsMargins({});
    m_ready->setContentsMargins(16, 12, 16, 4);
    rows->addWidget(m_ready);
    rows->addWidget(m_live, 1);
    auto* columns = new QSplitter;
    columns->addWidget(planColumn());
    columns->addWidget(results);
    columns->setStretchFactor(1, 1);
    columns->setSizes({500, 840});

    m_stop->setMinimumWidth(m_resume->sizeHint().width());
    QLayout* controls = rowOf({m_start, m_stop, m_resume, m_openRun, m_progress});
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(16, 8, 16, 0);
    // The buttons are last, so that a longer outcome does not move them.
    foot->addWidget(m_outcome);
    foot->addLayout(controls);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    foot->setSpacing(6);
    layout->addWidget(columns, 1);
    layout->addWidget(hairline());
    layout->addLayout(foot);

    connect(&m_ready->map(), &MachineMap::gpusChosen, m_form, &PlanForm::setGpus);
    connect(m_resume, &QPushButton::clicked, this, [this] { resume(m_stoppedRun, RunWriter::Mode::Resume); });
    connect(m_openRun, &QPushButton::clicked, this, [this] { emit runReady(m_stoppedRun); });
    connect(m_form, &PlanForm::changed, this, &SweepPage::refresh);
    connect(m_form, &PlanForm::hostfileChanged, this, [this] { m_ready->check(m_form->hostfile()); });
    connect(m_ready, &ReadyPanel::checked, this, &SweepPage::refresh);
    connect(m_ready, &ReadyPanel::checked, this, &SweepPage::resumeOnceChecked);
    connect(m_start, &QPushButton::clicked, this, [this] { attempt([this] { tryAndStart(order()); }); });
    connect(m_stop, &QPushButton::clicked, this, &SweepPage::stop);
    connectPastRuns();
    refresh();
}

QWidget* SweepPage::planColumn() {
    m_summary->setObjectName("planSummary");
    m_command->setObjectName("command");
    m_command->setAccessibleName("The same sweep as a command");
    m_command->setReadOnly(true);
    QPushButton* copy = pushButton("copySweepCommand", "Copy", "copy");
    QPushButton* save = pushButton("savePlan", "Save plan…");
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(16, 12, 12, 10);
    layout->addWidget(headingLabel("New sweep"));
    layout->addWidget(scrolling(m_form), 1);
    layout->addWidget(hairline());
    layout->addWidget(m_summary);
    layout->addLayout(rowOf({m_command, copy, m_load, save}));
    connect(copy, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(m_command->text()); });
    connect(m_load, &QPushButton::clicked, this, &SweepPage::askAndLoadPlan);
    connect(save, &QPushButton::clicked, this, &SweepPage::askAndSavePlan);
    return column;
}

void SweepPage::connectPastRuns() {
    connect(m_past, &PastRuns::openRequested, this, &SweepPage::runReady);
    connect(m_past, &PastRuns::logRequested, m_live, &LiveResults::showLogOf);
    connect(m_past, &PastRuns::resumeRequested, this,
            [this](const QString& folder) { resume(folder, RunWriter::Mode::Resume); });
    connect(m_past, &PastRuns::remeasureRequested, this,
            [this](const QString& folder) { resume(folder, RunWriter::Mode::Remeasure); });
    connect(m_past, &PastRuns::repeatRequested, this, [this](const QString& folder) {
        attempt([&] {
            setPlan(loadPlan(folder.toStdString()));
            m_start->setFocus();
            m_outcome->setText("That run's plan is in the form. Start sweep measures it again, into a new folder.");
        });
    });
}

void SweepPage::setTheme(Theme theme) {
    m_live->setTheme(theme);
}

void SweepPage::setPlan(const Plan& plan) {
    m_form->setPlan(plan);
    m_form->suggestFolder();
}

void SweepPage::showEvent(QShowEvent* event) {
    // A window that only comes back from being minimised has been checked.
    if (!isRunning() && !event->spontaneous()) {
        m_form->suggestFolder();
        m_ready->check(m_form->hostfile());
    }
}

void SweepPage::attempt(const std::function<void()>& action) {
    m_outcome->clear();
    try {
        action();
    } catch (const Error& error) {
        m_outcome->setText(QString::fromStdString(windowText(messageOf(error))));
    }
}

void SweepPage::askAndLoadPlan() {
    connect(openDialog(this, "Load plan", planFiles), &QFileDialog::fileSelected, this,
            [this](const QString& path) { attempt([&] { setPlan(loadPlan(path.toStdString())); }); });
}

void SweepPage::askAndSavePlan() {
    attempt([this] {
        const Plan plan = m_form->plan();
        connect(saveDialog(this, "Save plan", planFiles, "plan.json"), &QFileDialog::fileSelected, this,
                [this, plan](const QString& path) {
                    attempt([&] {
                        savePlan(plan, path.toStdString());
                        m_outcome->setText("Saved " + path + ".");
                    });
                });
    });
}

SweepOrder SweepPage::order() const {
    const Plan plan = m_form->plan();
    if (m_form->folder().isEmpty()) {
        throw Error("run folder: none is given");
    }
    const Machine machine = machineFor(m_ready->machines(plan.hostfile), plan.backend, plan.gpus, plan.shareGpu);
    return {.plan = resolvePlan(plan, machine),
            .machine = machine,
            .folder = m_form->folder().toStdString(),
            .rests = true};
}

void SweepPage::offerMachine() {
    const Plan plan = m_form->plan();
    m_ready->map().setUsedGpus(plan.gpus);
    m_form->offerStrategies(machineFor(m_ready->machines(plan.hostfile), plan.backend, plan.gpus, plan.shareGpu));
}

void SweepPage::refresh() {
    for (QWidget* part : std::initializer_list<QWidget*>{m_ready, m_form, m_load, m_past}) {
        part->setEnabled(!isRunning());
    }
    const bool canResume = !isRunning() && !m_stoppedRun.isEmpty();
    m_stop->setEnabled(isRunning());
    m_stop->setVisible(!canResume);
    m_resume->setVisible(canResume);
    m_openRun->setVisible(canResume);
    m_start->setEnabled(false);
    m_command->clear();
    try {
        if (!isRunning()) {
            offerMachine();
        }
        // The trial may have changed a running sweep's plan.
        const SweepOrder next = m_run ? m_run->order() : order();
        Names lines{
            fmt::format("On {}, {}", next.machine.backend == "cuda" ? "GPUs" : "CPU ranks", describePlan(next.plan)),
            describeNeeds(next.plan, next.machine)};
        for (const Message& warning : planWarnings(next.plan, next.machine)) {
            lines.push_back("Warning: " + windowText(warning) + ".");
        }
        m_summary->setText(QString::fromStdString(join(lines, "\n")));
        m_command->setText(QString::fromStdString(sweepCommandLine(m_form->plan(), next.folder)));
        m_command->setCursorPosition(0);
        m_start->setEnabled(!isRunning());
    } catch (const Error& error) {
        m_summary->setText(QString::fromStdString(windowText(messageOf(error))));
    }
}

void SweepPage::resume(const QString& folder, RunWriter::Mode mode) {
    attempt([&] {
        setPlan(loadPlan(folder.toStdString()));
        m_toResume = folder;
        m_resumeMode = mode;
        m_ready->check(m_form->hostfile());
    });
}

void SweepPage::resumeOnceChecked() {
    if (m_toResume.isEmpty() || m_ready->isChecking()) {
        return;
    }
    attempt([this] {
        const std::string folder = std::exchange(m_toResume, {}).toStdString();
        SweepOrder resumed = order();
        resumed.folder = folder;
        resumed.mode = m_resumeMode;
        tryAndStart(resumed);
    });
}

void SweepPage::tryAndStart(const SweepOrder& order) {
    refuseIfTaken(order.folder, order.mode != RunWriter::Mode::Create);
    m_trial.start(
        [this, order, asked = m_form->plan()](const std::stop_token& stop) {
            return [this, tried = afterTrial(order, asked, stop)] {
                endTrial({});
                attempt([&] {
                    start(tried);
                    m_outcome->setText(trialWarningsOf(tried));
                });
            };
        },
        [this](const QString& cause) { endTrial(cause); });
    m_isTrying = true;
    m_outcome->setText("Trying the ranks…");
    refresh();
}

void SweepPage::endTrial(const QString& outcome) {
    m_isTrying = false;
    m_outcome->setText(outcome);
    refresh();
}

void SweepPage::stop() {
    if (m_run) {
        m_run->stop();
    } else {
        m_trial.cancel();
        endTrial("Stopped before anything was measured.");
    }
}

void SweepPage::start(SweepOrder order) {
    m_run = std::make_unique<SweepRun>(std::move(order));
    const QString folder = QString::fromStdString(m_run->order().folder);
    PastRuns::remember(folder);
    m_stoppedRun.clear();
    m_live->begin(folder);
    connect(m_run.get(), &SweepRun::measured, this, [this](const Point& point) {
        const SweepOrder& running = m_run->order();
        m_live->notePoint(point, variantOf(running.plan, running.machine, point.ranks, point.variables));
        m_live->noteLine(QString::fromStdString(describeOutcome(point, running.machine)));
    });
    connect(m_run.get(), &SweepRun::logged, m_live, &LiveResults::noteLine);
    // Nothing on the page changes but while the ranks rest.
    connect(m_run.get(), &SweepRun::resting, this, &SweepPage::showProgress);
    connect(m_run.get(), &SweepRun::resting, m_live, &LiveResults::redraw);
    connect(m_live, &LiveResults::drawn, m_run.get(), &SweepRun::goOn);
    // Queued, because the run is deleted there.
    connect(m_run.get(), &SweepRun::finished, this, &SweepPage::finish, Qt::QueuedConnection);
    showProgress();
    refresh();
}

void SweepPage::showProgress() {
    m_progress->setMaximum(static_cast<int>(m_run->tally().planned));
    m_progress->setValue(static_cast<int>(m_run->tally().done()));
    m_progress->setFormat(
        QString::fromStdString("%v of %m points, about " + formatWait(m_run->secondsLeft()) + " left"));
}

void SweepPage::finish() {
    showProgress();
    m_progress->setFormat("%v of %m points");
    const SweepTally tally = m_run->tally();
    const QString folder = QString::fromStdString(m_run->order().folder);
    const std::string warnings = trialWarningsOf(m_run->order()).toStdString();
    m_run.reset();
    m_live->redraw();
    m_outcome->setText(QString::fromStdString(
        join({(tally.stopped ? "Stopped after " : "Finished ") + tally.summary() + ".", tally.error, warnings}, "\n")));
    m_stoppedRun = tally.stopped ? folder : "";
    m_form->suggestFolder();
    refresh();
    if (tally.stopped && tally.error.empty()) {
        m_resume->setFocus();
        return;
    }
    // With nothing to draw, or after a failed write, this page is where the cause can be read.
    if (tally.ok > 0 && tally.error.empty()) {
        emit runReady(folder);
    } else {
        m_live->showLogOf(folder);
    }
}

} // namespace ringside

#pragma once

#include "gpu/launch/probe.h"
#include "gpu/launch/sweep_run.h"
#include "ui/common/background_job.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace ringside {

class PlanForm;

/// Plans a sweep, runs it, and shows how it goes.
class SweepPage : public QWidget {
    Q_OBJECT

public:
    explicit SweepPage(QWidget* parent = nullptr);

    bool isRunning() const { return m_run != nullptr; }

signals:
    /// A sweep has ended, or was stopped, with something to see.
    void runReady(const QString& folder);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Throws an Error if the form's plan cannot run here.
    std::pair<Plan, Machine> resolvedPlan() const;
    void refresh();
    void start();
    void showProgress();
    void finish();

    PlanForm* m_form;
    QLabel* m_summary;
    QPushButton* m_start;
    QPushButton* m_stop;
    QProgressBar* m_progress;
    QLabel* m_outcome;
    QPlainTextEdit* m_log;

    BackgroundJob m_probe;
    std::optional<Machines> m_machines;
    std::unique_ptr<SweepRun> m_run;
};

} // namespace ringside

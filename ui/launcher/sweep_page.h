#pragma once

#include "gpu/launch/sweep_run.h"
#include "ui/common/background_job.h"
#include "ui/plot/theme.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
namespace ringside {

class LiveResults;
class PastRuns;
class PlanForm;
class ReadyPanel;

/// Plans a sweep, runs it, and shows how it goes.
class SweepPage : public QWidget {
    Q_OBJECT

public:
    explicit SweepPage(QWidget* parent = nullptr);

    bool isRunning() const { return m_isTrying || m_run != nullptr; }
    void setTheme(Theme theme);
    void setPlan(const Plan& plan);

signals:
    /// A sweep has ended with something to see, or a stopped or past one is asked for.
    void runReady(const QString& folder);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* planColumn();
    void connectPastRuns();
    /// Shows the Error that `action` throws, if any.
    void attempt(const std::function<void()>& action);
    void askAndLoadPlan();
    void askAndSavePlan();

    /// Throws an Error if the form's plan cannot run here.
    SweepOrder order() const;
    /// Throws an Error like `order`.
    void offerMachine();
    void refresh();
    void tryAndStart(const SweepOrder& order);
    void endTrial(const QString& outcome);
    void start(SweepOrder order);
    void stop();
    void resume(const QString& folder, RunWriter::Mode mode);
    void resumeOnceChecked();
    void showProgress();
    void finish();

    ReadyPanel* m_ready;
    PlanForm* m_form;
    QLabel* m_summary;
    QLineEdit* m_command;
    QPushButton* m_start;
    QPushButton* m_stop;
    /// They stand in the place of Stop while `m_stoppedRun` names a run.
    QPushButton* m_resume;
    QPushButton* m_openRun;
    QPushButton* m_load;
    QProgressBar* m_progress;
    QLabel* m_outcome;
    LiveResults* m_live;
    PastRuns* m_past;

    /// The folder of the last sweep, if it was stopped before its end.
    QString m_stoppedRun;
    /// The folder to resume when the ready-check of its hosts is in.
    QString m_toResume;
    RunWriter::Mode m_resumeMode = RunWriter::Mode::Resume;
    BackgroundJob m_trial;
    bool m_isTrying = false;
    std::unique_ptr<SweepRun> m_run;
};

} // namespace ringside

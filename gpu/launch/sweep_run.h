#pragma once

#include "core/sweep/run_writer.h"
#include "core/sweep/schedule.h"
#include "gpu/launch/rank_processes.h"

namespace ringside {

struct SweepTally {
    std::size_t planned = 0;
    std::size_t ok = 0;
    std::size_t skipped = 0;
    /// Failed or wrong.
    std::size_t bad = 0;
    bool stopped = false;
    /// Why the run folder could not be written; empty if it could.
    std::string error;

    std::size_t done() const { return ok + skipped + bad; }
    /// "72 of 72 points: 70 ok, 2 skipped"
    std::string summary() const;
};

/// Carries out a plan, launch by launch. A crash or a hang costs the point in hand, and the ranks are restarted.
class SweepRun : public QObject {
    Q_OBJECT

public:
    /// Creates the run folder, or throws an Error, and starts once the event loop runs. `plan` must be resolved.
    SweepRun(const Plan& plan, const Machine& machine, const std::string& folder);

    /// Keeps what is finished. `finished` follows when the ranks are gone.
    void stop();
    const SweepTally& tally() const { return m_tally; }

signals:
    /// A point is in the run folder.
    void measured(const QString& outcome);
    void logged(const QString& line);
    void finished();

private:
    struct Launch {
        bool started = false;
        /// It has measured a point, so its libraries have finished starting.
        bool warm = false;
        std::string failureCause;
    };

    void launch();
    void handle(const Event& event);
    void handleEnd(const QString& how);
    void abandonLaunch(std::string cause);
    void restartWatchdog();
    void record(const Point& point);
    void log(const QString& line);
    void write(const std::function<void()>& step);

    Machine m_machine;
    double m_timeoutSeconds;
    Schedule m_schedule;
    RunWriter m_writer;
    SweepTally m_tally;

    Launch m_launch;
    QTimer m_watchdog;
    std::unique_ptr<RankProcesses> m_ranks;
};

} // namespace ringside

#pragma once

#include "core/sweep/run_writer.h"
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

/// Carries out a plan, one launch for each rank count. A crash or a hang costs the shape in hand, and the ranks are
/// restarted.
class SweepRun : public QObject {
    Q_OBJECT

public:
    /// Creates the run folder, or throws an Error, and starts once the event loop runs. `plan` must be resolved.
    SweepRun(Plan plan, const Machine& machine, const std::string& folder);

    /// Keeps what is finished. `finished` follows when the ranks are gone.
    void stop();
    const SweepTally& tally() const { return m_tally; }

signals:
    /// A point is in the run folder.
    void measured(const QString& outcome);
    void logged(const QString& line);
    void finished();

private:
    void launch();
    void handle(const Event& event);
    void handleEnd(const QString& how);
    void abandonLaunch(std::string cause);
    void failShapesBefore(std::size_t end, const std::string& cause);
    void record(const Point& point);
    void log(const QString& line);
    void write(const std::function<void()>& step);

    Plan m_plan;
    Machine m_machine;
    std::vector<Shape> m_shapes;
    RunWriter m_writer;
    SweepTally m_tally;

    std::size_t m_rankCountIndex = 0;
    std::size_t m_shapeIndex = 0;
    /// The strategies that the shape in hand still lacks.
    Names m_awaited;
    int m_fruitlessLaunches = 0;

    bool m_ranksReady = false;
    std::string m_failureCause;
    QTimer m_watchdog;
    std::unique_ptr<RankProcesses> m_ranks;
};

} // namespace ringside

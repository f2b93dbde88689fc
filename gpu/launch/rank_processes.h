#pragma once

#include "core/sweep/run/worker_events.h"

#include <QProcess>
#include <QTimer>

namespace ringside {

/// One mpirun and its ranks, under the guard. They end with this object, and with this process.
class RankProcesses : public QObject {
    Q_OBJECT

public:
    RankProcesses(const Job& job, const Machine& machine);
    ~RankProcesses() override;

    /// Asks them to end, and soon after kills them.
    void terminate();
    /// Ends a rest.
    void goOn() { m_guard.write("\n"); }

signals:
    void reported(const ringside::Event& event);
    /// A line of anything else that mpirun or a rank wrote.
    void printed(const QString& line);
    /// Comes once and last, with how they ended in words.
    void ended(const QString& how);

private:
    void readLines(QProcess::ProcessChannel channel, bool toTheEnd);
    void noteDeath(const QString& line);
    void finish(const QString& how);

    QProcess m_guard;
    QTimer m_killTimer;
    /// How a rank died, if mpirun has said.
    QString m_death;
    QString m_lastLine;
};

} // namespace ringside

#include "gpu/launch/rank_processes.h"

#include "gpu/launch/mpirun.h"

#include <QRegularExpression>

#include <utility>

namespace ringside {
namespace {

/// Longer than the guard takes to end the most stubborn ranks.
constexpr int graceMs = 10'000;

} // namespace

RankProcesses::RankProcesses(const Job& job, const Machine& machine) {
    m_killTimer.setSingleShot(true);
    connect(&m_killTimer, &QTimer::timeout, &m_guard, &QProcess::kill);
    connect(&m_guard, &QProcess::readyReadStandardOutput, this, [this] { readLines(QProcess::StandardOutput, false); });
    connect(&m_guard, &QProcess::readyReadStandardError, this, [this] { readLines(QProcess::StandardError, false); });
    connect(&m_guard, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        finish(status == QProcess::CrashExit ? "mpirun was killed" : QString("mpirun ended with status %1").arg(code));
    });
    // Queued, because start() can fail before the owner has connected.
    connect(
        &m_guard, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                finish("ringside-guard did not start: " + m_guard.errorString());
            }
        },
        Qt::QueuedConnection);
    startJob(m_guard, job, machine);
}

RankProcesses::~RankProcesses() {
    m_guard.disconnect(this);
    if (m_guard.state() == QProcess::NotRunning) {
        return;
    }
    m_guard.terminate();
    if (!m_guard.waitForFinished(graceMs)) {
        m_guard.kill();
        m_guard.waitForFinished(graceMs);
    }
}

void RankProcesses::terminate() {
    if (m_killTimer.isActive()) {
        return;
    }
    m_guard.terminate();
    m_killTimer.start(graceMs);
}

void RankProcesses::readLines(QProcess::ProcessChannel channel, bool toTheEnd) {
    m_guard.setReadChannel(channel);
    while (m_guard.canReadLine() || (toTheEnd && m_guard.bytesAvailable() > 0)) {
        const QByteArray line = m_guard.readLine().trimmed();
        if (const std::optional<Event> event = decodeEvent(line.toStdString())) {
            emit reported(*event);
        } else if (!line.isEmpty()) {
            noteDeath(QString::fromUtf8(line));
            emit printed(QString::fromUtf8(line));
        }
    }
}

void RankProcesses::noteDeath(const QString& line) {
    static const QRegularExpression notice(R"(process (rank \d+) with PID .* exited on (signal \d+ \([^)]*\)))");
    // Open MPI 5 wraps the notice.
    if (const QRegularExpressionMatch match = notice.match(std::exchange(m_lastLine, line) + " " + line);
        match.hasMatch()) {
        m_death = match.captured(1) + " died of " + match.captured(2);
    }
}

void RankProcesses::finish(const QString& how) {
    readLines(QProcess::StandardOutput, true);
    readLines(QProcess::StandardError, true);
    emit ended(m_death.isEmpty() ? how : m_death);
}

} // namespace ringside

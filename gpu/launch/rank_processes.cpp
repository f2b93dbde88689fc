#include "gpu/launch/rank_processes.h"

#include "gpu/launch/probe.h"

#include <QDir>
#include <QRegularExpression>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace ringside {
namespace {

constexpr int graceMs = 3000;

QString scratchPattern() {
    return (QFileInfo("/dev/shm").isWritable() ? "/dev/shm" : QDir::tempPath()) + "/ringside-XXXXXX";
}

QStringList mpirunArguments(const Job& job, const Machine& machine) {
    // Open MPI counts a core with two threads as one slot, and binding would crowd NCCL's threads onto one core.
    QStringList arguments{"-n", QString::number(job.ranks), "--oversubscribe", "--bind-to", "none"};
    // Ranks that share a core must not spin while they wait; ranks that do not are faster if they do.
    arguments << "--mca" << "mpi_yield_when_idle" << (job.ranks > machine.cores ? "1" : "0");
    if (geteuid() == 0) {
        arguments << "--allow-run-as-root";
    }
    return arguments << workerPath(machine.backend) << "--job" << QString::fromStdString(encodeJob(job));
}

} // namespace

RankProcesses::RankProcesses(const Job& job, const Machine& machine) : m_scratch(scratchPattern()) {
    if (m_scratch.isValid()) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"TMPDIR", "OMPI_MCA_btl_vader_backing_directory", "OMPI_MCA_btl_sm_backing_directory",
                                 "OMPI_MCA_osc_sm_backing_directory"}) {
            environment.insert(name, m_scratch.path());
        }
        m_mpirun.setProcessEnvironment(environment);
    }
    m_mpirun.setStandardInputFile(QProcess::nullDevice());
    m_mpirun.setChildProcessModifier([] {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        // Ctrl-C must reach only the launcher, or a stop could be recorded as a crash.
        setsid();
    });

    m_killTimer.setSingleShot(true);
    connect(&m_killTimer, &QTimer::timeout, &m_mpirun, &QProcess::kill);
    connect(&m_mpirun, &QProcess::readyReadStandardOutput, this,
            [this] { readLines(QProcess::StandardOutput, false); });
    connect(&m_mpirun, &QProcess::readyReadStandardError, this, [this] { readLines(QProcess::StandardError, false); });
    connect(&m_mpirun, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        finish(status == QProcess::CrashExit ? "mpirun was killed" : QString("mpirun ended with status %1").arg(code));
    });
    // Queued, because start() can fail before the owner has connected.
    connect(
        &m_mpirun, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                finish("mpirun did not start: " + m_mpirun.errorString());
            }
        },
        Qt::QueuedConnection);
    m_mpirun.start(mpirunPath(), mpirunArguments(job, machine));
}

RankProcesses::~RankProcesses() {
    m_mpirun.disconnect(this);
    if (m_mpirun.state() == QProcess::NotRunning) {
        return;
    }
    m_mpirun.terminate();
    if (!m_mpirun.waitForFinished(graceMs)) {
        m_mpirun.kill();
        m_mpirun.waitForFinished(graceMs);
    }
}

void RankProcesses::terminate() {
    if (m_killTimer.isActive()) {
        return;
    }
    m_mpirun.terminate();
    m_killTimer.start(graceMs);
}

void RankProcesses::readLines(QProcess::ProcessChannel channel, bool toTheEnd) {
    m_mpirun.setReadChannel(channel);
    while (m_mpirun.canReadLine() || (toTheEnd && m_mpirun.bytesAvailable() > 0)) {
        const QByteArray line = m_mpirun.readLine().trimmed();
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
    if (const QRegularExpressionMatch match = notice.match(line); match.hasMatch()) {
        m_death = match.captured(1) + " died of " + match.captured(2);
    }
}

void RankProcesses::finish(const QString& how) {
    readLines(QProcess::StandardOutput, true);
    readLines(QProcess::StandardError, true);
    emit ended(m_death.isEmpty() ? how : m_death);
}

} // namespace ringside

#include "gpu/launch/sweep_run.h"

#include "core/data/error.h"
#include "core/data/vocabulary.h"

namespace ringside {
namespace {

/// A short timeout for points must not cut off the start of MPI, the driver and NCCL.
constexpr double shortestStartTimeoutSeconds = 60;

} // namespace

std::string SweepTally::summary() const {
    const auto some = [](std::size_t count, const char* what) {
        return count > 0 ? fmt::format("{} {}", count, what) : "";
    };
    return join({fmt::format("{} of {}", done(), countOf(planned, "point")),
                 join({some(ok, "ok"), some(skipped, "skipped"), some(bad, "failed or wrong")}, ", ")},
                ": ");
}

SweepRun::SweepRun(const Plan& plan, const Machine& machine, const std::string& folder)
    : m_machine(machine), m_timeoutSeconds(plan.timeoutSeconds), m_schedule(plan, machine),
      m_writer(folder, plan, machine), m_tally{.planned = plan.pointCount()} {
    m_watchdog.setSingleShot(true);
    connect(&m_watchdog, &QTimer::timeout, this, [this] {
        // The ranks may wake before they die, and the point that stalled must be the one that pays.
        disconnect(m_ranks.get(), &RankProcesses::reported, this, nullptr);
        abandonLaunch(fmt::format("the ranks gave no answer in {} s", m_watchdog.interval() / 1000.0));
    });
    QTimer::singleShot(0, this, &SweepRun::launch);
}

void SweepRun::stop() {
    m_tally.stopped = true;
    if (m_ranks) {
        m_ranks->terminate();
    }
}

void SweepRun::launch() {
    m_ranks.reset();
    const std::optional<Job> job = m_tally.stopped ? std::nullopt : m_schedule.nextJob();
    if (!job) {
        emit finished();
        return;
    }
    m_launch = {};
    m_ranks = std::make_unique<RankProcesses>(*job, m_machine);
    connect(m_ranks.get(), &RankProcesses::reported, this, &SweepRun::handle);
    connect(m_ranks.get(), &RankProcesses::printed, this, &SweepRun::log);
    connect(m_ranks.get(), &RankProcesses::ended, this, &SweepRun::handleEnd);
    restartWatchdog();
    log(QString::fromStdString(fmt::format("Starting {} ranks on {} to {} {}", job->ranks,
                                           deviceOf(m_machine, job->ranks), job->survey ? "confirm" : "measure",
                                           join(job->strategies, ", "))));
    if (const std::string warning = crowdingWarning(m_machine, job->ranks); !warning.empty()) {
        log("Warning: " + QString::fromStdString(warning));
    }
}

void SweepRun::handle(const Event& event) {
    if (const auto* failure = std::get_if<Failure>(&event)) {
        abandonLaunch(failure->cause);
        return;
    }
    if (const auto* working = std::get_if<Working>(&event)) {
        m_launch.started = true;
        m_schedule.noteProgress(*working);
    } else if (const auto* point = std::get_if<Point>(&event); point && m_schedule.accept(*point)) {
        m_launch.warm = m_launch.warm || point->status == status::ok;
        record(*point);
    } else if (std::holds_alternative<Finished>(event)) {
        m_schedule.noteFinished();
    }
    restartWatchdog();
}

void SweepRun::restartWatchdog() {
    const double seconds = m_launch.warm ? m_timeoutSeconds : std::max(m_timeoutSeconds, shortestStartTimeoutSeconds);
    m_watchdog.start(static_cast<int>(seconds * 1000));
}

void SweepRun::abandonLaunch(std::string cause) {
    if (m_launch.failureCause.empty()) {
        m_launch.failureCause = std::move(cause);
    }
    m_ranks->terminate();
}

void SweepRun::handleEnd(const QString& how) {
    m_watchdog.stop();
    if (!m_tally.stopped && !m_schedule.isJobDone()) {
        const std::string cause =
            m_launch.failureCause.empty() ? how.toStdString() + "; see worker.log" : m_launch.failureCause;
        log(QString::fromStdString("The ranks failed: " + cause));
        for (const Point& point : m_launch.started ? m_schedule.failJob(cause) : m_schedule.failStart(cause)) {
            record(point);
        }
    }
    // Later, because the object that signalled the end is replaced there.
    QTimer::singleShot(0, this, &SweepRun::launch);
}

void SweepRun::record(const Point& point) {
    write([&] {
        m_writer.add(point);
        if (point.status == status::ok) {
            ++m_tally.ok;
        } else {
            ++(point.status == status::skipped ? m_tally.skipped : m_tally.bad);
        }
        emit measured(QString::fromStdString(describeOutcome(point, m_machine)));
    });
}

void SweepRun::log(const QString& line) {
    write([&] { m_writer.log(line.toStdString()); });
    emit logged(line);
}

void SweepRun::write(const std::function<void()>& step) {
    if (!m_tally.error.empty()) {
        return;
    }
    try {
        step();
    } catch (const Error& error) {
        m_tally.error = error.what();
        stop();
    }
}

} // namespace ringside

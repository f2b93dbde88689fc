#include "gpu/launch/sweep_run.h"

#include "core/base/error.h"
#include "core/catalog/statuses.h"
#include "core/sweep/plan/estimate.h"

namespace ringside {

std::string SweepTally::summary() const {
    const auto some = [](std::size_t count, const char* what) {
        return count > 0 ? fmt::format("{} {}", count, what) : "";
    };
    return join({fmt::format("{} of {}", done(), countOf(planned, "point")),
                 join({some(ok, "ok"), some(skipped, "skipped"), some(bad, "failed or wrong")}, ", ")},
                ": ");
}

SweepRun::SweepRun(SweepOrder order)
    : m_order(std::move(order)), m_writer(m_order.folder, m_order.plan, m_order.machine, m_order.mode),
      m_schedule(m_order.plan, m_order.machine, m_writer.earlierPoints()),
      m_tally{.planned = m_order.plan.pointCount()}, m_secondsToCome(expectedSeconds(m_order.plan)) {
    for (const Point& point : m_writer.earlierPoints()) {
        count(point);
    }
    Names lines = m_order.machine.trial.log;
    for (const Message& warning : m_order.machine.trial.warnings()) {
        addOnce(lines, warning.text);
    }
    for (const std::string& line : lines) {
        m_writer.log(line);
    }
    m_clock.start();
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

double SweepRun::secondsLeft() const {
    // The estimate counts as a few seconds of experience, so that the first points do not swing it.
    constexpr double trust = 5;
    const double elapsed = static_cast<double>(m_clock.elapsed()) / 1000;
    return std::max(m_secondsToCome, 0.0) * (elapsed + trust) / (m_secondsDone + trust);
}

void SweepRun::goOn() {
    if (m_ranks) {
        m_ranks->goOn();
    }
}

void SweepRun::launch() {
    m_ranks.reset();
    std::optional<Job> job = m_tally.stopped ? std::nullopt : m_schedule.nextJob();
    for (const Point& point : m_schedule.takeRuledOut()) {
        record(point);
    }
    if (!job || m_tally.stopped) {
        emit finished();
        return;
    }
    m_launch = {};
    job->rests = m_order.rests;
    m_ranks = std::make_unique<RankProcesses>(*job, m_order.machine);
    connect(m_ranks.get(), &RankProcesses::reported, this, &SweepRun::handle);
    connect(m_ranks.get(), &RankProcesses::printed, this, &SweepRun::log);
    connect(m_ranks.get(), &RankProcesses::ended, this, &SweepRun::handleEnd);
    restartWatchdog();
    log(QString::fromStdString(
        fmt::format("Starting {} ranks on {} to {} {}", job->ranks, deviceOf(m_order.machine, job->ranks),
                    job->purpose == Purpose::Survey ? "confirm" : "measure",
                    join({join(job->strategies, ", "), describeVariables(job->variables)}, " with "))));
    if (const std::string warning = crowdingWarning(m_order.machine, job->ranks); !warning.empty()) {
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
        record(m_schedule.placed(*point));
    } else if (const auto* surveyed = std::get_if<Surveyed>(&event)) {
        m_schedule.noteSurveyed(*surveyed);
    } else if (std::holds_alternative<Resting>(event)) {
        emit resting();
    } else if (std::holds_alternative<Finished>(event)) {
        m_schedule.noteFinished();
    }
    restartWatchdog();
}

void SweepRun::restartWatchdog() {
    const double seconds =
        m_launch.warm ? m_order.plan.timeoutSeconds : std::max(m_order.plan.timeoutSeconds, shortestStartSeconds);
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
    emit resting();
    // Later, because the object that signalled the end is replaced there.
    QTimer::singleShot(0, this, &SweepRun::launch);
}

void SweepRun::count(const Point& point) {
    if (point.status == status::ok) {
        ++m_tally.ok;
    } else {
        ++(point.status == status::skipped ? m_tally.skipped : m_tally.bad);
    }
    m_secondsToCome -= expectedSeconds(m_order.plan, point.ranks, point.shape);
}

void SweepRun::record(const Point& point) {
    write([&] {
        m_writer.add(point);
        count(point);
        m_secondsDone += point.status == status::ok ? expectedSeconds(m_order.plan, point.ranks, point.shape) : 0;
        emit measured(point);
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

#include "gpu/launch/sweep_run.h"

#include "core/data/error.h"
#include "core/data/vocabulary.h"

namespace ringside {
namespace {

constexpr int mostFruitlessLaunches = 3;
/// A short timeout for points must not cut off the start of MPI, the driver and NCCL.
constexpr double shortestStartTimeoutSeconds = 60;

int millisecondsOf(double seconds) {
    return static_cast<int>(seconds * 1000);
}

} // namespace

std::string SweepTally::summary() const {
    const auto some = [](std::size_t count, const char* what) {
        return count > 0 ? fmt::format("{} {}", count, what) : "";
    };
    return join({fmt::format("{} of {}", done(), countOf(planned, "point")),
                 join({some(ok, "ok"), some(skipped, "skipped"), some(bad, "failed or wrong")}, ", ")},
                ": ");
}

SweepRun::SweepRun(Plan plan, const Machine& machine, const std::string& folder)
    : m_plan(std::move(plan)), m_machine(machine), m_shapes(m_plan.shapes()), m_writer(folder, m_plan, machine),
      m_tally{.planned = m_plan.pointCount()}, m_awaited(m_plan.strategies) {
    m_watchdog.setSingleShot(true);
    connect(&m_watchdog, &QTimer::timeout, this,
            [this] { abandonLaunch(fmt::format("the ranks gave no answer in {} s", m_watchdog.interval() / 1000.0)); });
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
    if (m_shapeIndex == m_shapes.size()) {
        ++m_rankCountIndex;
        m_shapeIndex = 0;
        m_fruitlessLaunches = 0;
    }
    if (m_tally.stopped || m_rankCountIndex == m_plan.ranks.size()) {
        emit finished();
        return;
    }
    const std::uint64_t ranks = m_plan.ranks[m_rankCountIndex];
    m_ranksReady = false;
    m_failureCause.clear();
    m_ranks = std::make_unique<RankProcesses>(Job{m_plan, m_shapeIndex}, ranks, m_machine);
    connect(m_ranks.get(), &RankProcesses::reported, this, &SweepRun::handle);
    connect(m_ranks.get(), &RankProcesses::printed, this, &SweepRun::log);
    connect(m_ranks.get(), &RankProcesses::ended, this, &SweepRun::handleEnd);
    m_watchdog.start(millisecondsOf(std::max(m_plan.timeoutSeconds, shortestStartTimeoutSeconds)));
    log(QString("Starting %1 ranks on %2").arg(ranks).arg(QString::fromStdString(deviceOf(m_machine, ranks))));
    if (const std::string warning = crowdingWarning(m_machine, ranks); !warning.empty()) {
        log("Warning: " + QString::fromStdString(warning));
    }
}

void SweepRun::handle(const Event& event) {
    if (const auto* failure = std::get_if<Failure>(&event)) {
        abandonLaunch(failure->cause);
        return;
    }
    m_ranksReady = true;
    // A shape's strategies take turns and are reported together, so they share their time.
    m_watchdog.start(millisecondsOf(m_plan.timeoutSeconds * static_cast<double>(m_plan.strategies.size())));
    if (const auto* point = std::get_if<Point>(&event);
        point && m_shapeIndex < m_shapes.size() && isOneOf(point->strategy, m_awaited)) {
        m_fruitlessLaunches = 0;
        record(*point);
    }
}

void SweepRun::abandonLaunch(std::string cause) {
    if (m_failureCause.empty()) {
        m_failureCause = std::move(cause);
    }
    m_ranks->terminate();
}

void SweepRun::handleEnd(const QString& how) {
    m_watchdog.stop();
    if (!m_tally.stopped && m_shapeIndex < m_shapes.size()) {
        const std::string cause = m_failureCause.empty() ? how.toStdString() + "; see worker.log" : m_failureCause;
        log(QString::fromStdString("The ranks failed: " + cause));
        if (m_ranksReady) {
            failShapesBefore(m_shapeIndex + 1, cause);
        }
        if (!m_ranksReady) {
            failShapesBefore(m_shapes.size(), "the ranks did not start: " + cause);
        } else if (++m_fruitlessLaunches == mostFruitlessLaunches) {
            failShapesBefore(m_shapes.size(),
                             fmt::format("given up after {} failures in a row: {}", mostFruitlessLaunches, cause));
        }
    }
    // Later, because the object that signalled the end is replaced there.
    QTimer::singleShot(0, this, &SweepRun::launch);
}

void SweepRun::failShapesBefore(std::size_t end, const std::string& cause) {
    while (m_shapeIndex < end) {
        record({m_plan.ranks[m_rankCountIndex], m_shapes[m_shapeIndex], m_awaited.front(), std::string(status::failed),
                cause});
    }
}

void SweepRun::record(const Point& point) {
    std::erase(m_awaited, point.strategy);
    if (m_awaited.empty()) {
        m_awaited = m_plan.strategies;
        ++m_shapeIndex;
    }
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

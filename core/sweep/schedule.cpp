#include "core/sweep/schedule.h"

#include "core/data/vocabulary.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>

namespace ringside {
namespace {

constexpr int mostFailuresInARow = 3;
/// A job travels as one argument, which Linux limits to 128 KiB.
constexpr std::size_t mostShapesInAJob = 10'000;

std::uint32_t bitOf(std::size_t strategy) {
    return 1U << strategy;
}

std::size_t placeOf(const std::string& strategy, const Names& strategies) {
    return std::ranges::find(strategies, strategy) - strategies.begin();
}

} // namespace

Schedule::Schedule(Plan plan, const Machine& machine) : m_shapes(plan.shapes()), m_job{.plan = std::move(plan)} {
    for (const std::uint64_t ranks : m_job.plan.ranks) {
        m_stagesToCome.push_back({ranks, without(m_job.plan.strategies, machine.soleStrategies)});
        for (const std::string& strategy : m_job.plan.strategies) {
            if (isOneOf(strategy, machine.soleStrategies)) {
                m_stagesToCome.push_back({ranks, {strategy}, true});
            }
        }
    }
    std::ranges::reverse(m_stagesToCome);
}

std::optional<Job> Schedule::nextJob() {
    while (firstOwed(0) == m_owed.size()) {
        if (m_stagesToCome.empty()) {
            return std::nullopt;
        }
        beginStage(m_stagesToCome.back());
        m_stagesToCome.pop_back();
    }
    m_job.survey = firstOwed(m_surveyed) < m_owed.size();
    m_job.firstShape = firstOwed(m_job.survey ? m_surveyed : 0);
    const auto rest = std::span(m_owed).subspan(m_job.firstShape);
    const auto taken = rest.first(std::min(rest.size(), mostShapesInAJob));
    m_job.wanted.assign(taken.begin(), taken.end());
    m_working = {m_job.firstShape};
    return m_job;
}

void Schedule::beginStage(const Stage& stage) {
    m_job.ranks = stage.ranks;
    m_job.strategies = stage.strategies;
    m_failuresInARow.assign(stage.strategies.size(), 0);
    m_surveyed = stage.needsSurvey ? 0 : m_shapes.size();
    m_owed.assign(m_shapes.size(), 0);
    for (std::size_t shape = 0; shape < m_shapes.size(); ++shape) {
        for (std::size_t strategy = 0; strategy < stage.strategies.size(); ++strategy) {
            m_owed[shape] |=
                servesCollective(stage.strategies[strategy], m_shapes[shape].collective) ? bitOf(strategy) : 0;
        }
    }
}

void Schedule::noteProgress(const Working& working) {
    if (m_job.survey && working.shape > m_job.firstShape) {
        m_failuresInARow.front() = 0;
    }
    m_working = working;
}

bool Schedule::accept(const Point& point) {
    // Points follow the announcement of their shape, unless that line was lost.
    const auto from = m_shapes.begin() + static_cast<std::ptrdiff_t>(std::min(m_working.shape, m_shapes.size()));
    const auto shape = static_cast<std::size_t>(std::find(from, m_shapes.end(), point.shape) - m_shapes.begin());
    const std::size_t strategy = placeOf(point.strategy, m_job.strategies);
    if (shape == m_shapes.size() || (m_owed[shape] & bitOf(strategy)) == 0) {
        return false;
    }
    m_owed[shape] &= ~bitOf(strategy);
    if (point.status != status::skipped) {
        m_failuresInARow[strategy] = 0;
    }
    return true;
}

bool Schedule::isJobDone() const {
    return firstOwed(m_job.survey ? m_surveyed : m_job.firstShape) >= m_job.firstShape + m_job.wanted.size();
}

void Schedule::noteFinished() {
    if (m_job.survey) {
        m_surveyed = m_job.firstShape + m_job.wanted.size();
    }
}

std::vector<Point> Schedule::failJob(const std::string& cause) {
    std::size_t shape = firstOwed(m_working.shape);
    shape = shape < m_owed.size() ? shape : firstOwed(0);
    std::size_t strategy = placeOf(m_working.strategy, m_job.strategies);
    // Between strategies the next one pays, so that a launch never ends without progress.
    if (shape != m_working.shape || (m_owed[shape] & bitOf(strategy)) == 0) {
        strategy = std::countr_zero(m_owed[shape]);
    }
    m_surveyed = std::max(m_surveyed, shape + 1);
    std::vector<Point> points{settle(shape, strategy, status::failed, cause)};
    if (++m_failuresInARow[strategy] == mostFailuresInARow) {
        settleRest(strategy, status::skipped,
                   fmt::format("given up after {} failures in a row: {}", mostFailuresInARow, cause), points);
    }
    return points;
}

std::vector<Point> Schedule::failStart(const std::string& cause) {
    std::vector<Point> points;
    for (std::size_t strategy = 0; strategy < m_job.strategies.size(); ++strategy) {
        settleRest(strategy, status::failed, "the ranks did not start: " + cause, points);
    }
    return points;
}

std::size_t Schedule::firstOwed(std::size_t from) const {
    while (from < m_owed.size() && m_owed[from] == 0) {
        ++from;
    }
    return std::min(from, m_owed.size());
}

Point Schedule::settle(std::size_t shape, std::size_t strategy, std::string_view status, const std::string& reason) {
    m_owed[shape] &= ~bitOf(strategy);
    return {m_job.ranks, m_shapes[shape], m_job.strategies[strategy], std::string(status), reason};
}

void Schedule::settleRest(std::size_t strategy, std::string_view status, const std::string& reason,
                          std::vector<Point>& points) {
    for (std::size_t shape = 0; shape < m_owed.size(); ++shape) {
        if ((m_owed[shape] & bitOf(strategy)) != 0) {
            points.push_back(settle(shape, strategy, status, reason));
        }
    }
}

} // namespace ringside

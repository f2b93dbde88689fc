#include "core/views/trace/job_clocks.h"

#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/comm/jobs.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ringside {

std::vector<RankEvents> ranksOfEvents(const Table& events) {
    std::vector<RankEvents> ranks;
    for (Row first = 0; first < events.rowCount(); first = ranks.back().end) {
        const Value rank = events["rank"].at(first);
        const auto rest = std::views::iota(first, static_cast<Row>(events.rowCount()));
        const auto other = std::ranges::partition_point(rest, [&](Row row) { return events["rank"].at(row) == rank; });
        ranks.push_back({rank.number(), first, first + static_cast<Row>(other - rest.begin())});
    }
    return ranks;
}

JobClocks::JobClocks(const Datasets& logs, const Names& jobs, const CallPairs& pairs) : m_shiftsUs(pairs.shiftsUs) {
    std::map<std::string, double> lowestRanks;
    for (std::size_t at = 0; at < logs.size(); ++at) {
        const auto addStart = [&, &job = jobs[at]](double rank, long double ownUs) {
            const long double shiftedUs = ownUs + knownOr(shiftUs(job, rank), 0);
            long double& zeroUs = m_zerosUs.try_emplace(job, shiftedUs).first->second;
            zeroUs = std::min(zeroUs, shiftedUs);
            double& lowest = lowestRanks.try_emplace(job, knownOr(rank, -1)).first->second;
            lowest = std::fmin(lowest, rank);
        };
        const Table& events = logs[at]->tableNamed(tables::events);
        for (const RankEvents& own : ranksOfEvents(events)) {
            addStart(own.rank, static_cast<long double>(events["origin_us"].number(own.first)) +
                                   events["begin_us"].number(own.first));
        }
        const Table& calls = logs[at]->table;
        // A trace's calls are among its events, unless they ran on the CPU.
        if (events.rowCount() > 0 || !calls.has("start_us")) {
            continue;
        }
        for (const RowSpan own :
             Groups(calls, calls["start_us"].setWhere(calls.everyRow(), CellTest::anyNumber()), {"rank"})) {
            addStart(calls["rank"].number(own.front()), Distribution(calls["start_us"].numbers(own)).min());
        }
    }
    for (const auto& [job, rank] : lowestRanks) {
        m_shiftsUs.try_emplace({job, rank}, 0);
    }
}

double JobClocks::shiftUs(const std::string& job, double rank) const {
    const auto found = m_shiftsUs.find({job, knownOr(rank, -1)});
    return found == m_shiftsUs.end() ? unknown : found->second;
}

double JobClocks::placeUs(const std::string& job, double rank, double ownUs) const {
    const auto zero = m_zerosUs.find(job);
    return zero == m_zerosUs.end()
               ? unknown
               : static_cast<double>(std::round(1000 * (ownUs - zero->second + knownOr(shiftUs(job, rank), 0))) / 1000);
}

Column JobClocks::beginsOf(const Table& calls) const {
    std::vector<double> begins(calls.rowCount(), unknown);
    const Column& starts = calls["start_us"];
    for (const RowSpan own :
         Groups(calls, starts.setWhere(calls.everyRow(), CellTest::anyNumber()), {logColumnOf(calls), "rank"})) {
        const std::string job(calls[logColumnOf(calls)].text(own.front()));
        const double rank = calls["rank"].number(own.front());
        for (const Row row : own) {
            begins[row] = placeUs(job, rank, starts.number(row));
        }
    }
    return Column::ofNumbers(std::move(begins));
}

} // namespace ringside

#include "core/views/trace/late_ranks.h"

#include "core/base/units.h"
#include "core/catalog/event_classes.h"
#include "core/table/groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ringside {

std::string describeLateRank(const Subject& events) {
    const Table& table = events.table;
    const RowSet paired =
        table["pair"].setWhere(events.passing({Filter::equal("class", event_class::comm)}), CellTest::anyNumber());
    const RowSet late = table["late"].setWhere(paired, CellTest::equalTo(1));
    // Ranks that tie are all last.
    if (late.empty() || late.size() == paired.size() || table["job_path"].distinct(paired).size() > 1) {
        return {};
    }
    const Groups byRank(table, late, {"rank"});
    const auto callsIn = [&pairs = table["pair"]](RowSpan rows) { return pairs.distinct(rows).size(); };
    const RowSpan latest = std::ranges::max(byRank, {}, callsIn);
    const std::size_t calls = callsIn(paired);
    // By chance alone, each rank would be last in its share of the calls.
    const auto ranks = static_cast<double>(table["rank"].distinct(paired).size());
    const double share = static_cast<double>(calls) / ranks;
    if (ranks > 1 && static_cast<double>(callsIn(latest)) < share + 2 * std::sqrt(share * (1 - 1 / ranks))) {
        return "No one rank is the late one.";
    }
    return fmt::format("The others wait most often for rank {}, which comes last in {} of {}.",
                       table["rank"].number(latest.front()), formatPrecise(static_cast<double>(callsIn(latest))),
                       countOf(calls, "call"));
}

} // namespace ringside

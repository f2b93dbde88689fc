#include "core/views/sweep/latency_curves.h"

#include "core/catalog/statuses.h"
#include "core/table/statistics/distribution.h"
#include "core/views/slices.h"
#include "core/views/sweep/points.h"

#include <algorithm>

namespace ringside {
namespace {

/// Over the shapes of one size.
double timeAt(const Table& pooled, RowSpan shapes) {
    return Filter::equal("status", status::wrong).apply(pooled, shapes).empty()
               ? Distribution(pooled["time_us"].knownNumbers(shapes)).median()
               : unknown;
}

} // namespace

LatencyCurves::LatencyCurves(Subject sweep, Messages& notes) {
    if (const RowSet plain = sweep.passing({Filter::equal("fusion", "NONE")});
        !plain.empty() && plain.size() < sweep.rows.size()) {
        sweep.rows = plain;
        notes.emplace_back("The sweep's fused results are left out, since a log times the collective alone.");
    }
    sweep.rows = sweep.passing({Filter::parse("bytes>=0"), Filter::parse("ranks>0")});
    if (sweep.rows.empty()) {
        return;
    }
    const Table pooled = poolRepeats(sweep, {}).table;
    Names naming{"strategy"};
    for (const char* setting : {"dtype", "fusion", "variant", "placement"}) {
        if (pooled[setting].rank(pooled.allRows()).values.size() > 1) {
            naming.emplace_back(setting);
        }
    }
    for (const RowSpan line : Groups(pooled, unionOf(naming, {"collective", "ranks"}))) {
        const Row first = line.front();
        const std::string name = describeRow(sweep, pooled, first, naming);
        addOnce(m_strategies, name);
        Curve& curve = m_curves[{name, std::string(pooled["collective"].text(first)), pooled["ranks"].number(first)}];
        for (const RowSpan shapes : Groups(pooled, line, {"bytes"})) {
            curve[pooled["bytes"].number(shapes.front())] = timeAt(pooled, shapes);
        }
    }
}

double LatencyCurves::timeUs(const std::string& strategy, std::string_view collective, double ranks,
                             double bytes) const {
    const auto found =
        isKnown(ranks + bytes) ? m_curves.find({strategy, std::string(collective), ranks}) : m_curves.end();
    if (found == m_curves.end()) {
        return unknown;
    }
    const Curve& curve = found->second;
    const auto above = curve.lower_bound(bytes);
    if (above != curve.end() && above->first == bytes) {
        return above->second;
    }
    if (above == curve.end() || above == curve.begin()) {
        return unknown;
    }
    const auto below = std::prev(above);
    return std::lerp(below->second, above->second, (bytes - below->first) / (above->first - below->first));
}

} // namespace ringside

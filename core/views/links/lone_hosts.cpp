#include "core/views/links/lone_hosts.h"

#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/table/statistics/distribution.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

/// Like hosts agree within a percent or two, so among enough of them a far smaller loss than a pair's shows.
double leastHealthyRate(std::vector<double> rates) {
    constexpr std::size_t enoughHosts = 5;
    const Distribution all(rates);
    std::ranges::transform(rates, rates.begin(),
                           [median = all.median()](double rate) { return std::abs(rate - median); });
    const double scatter = 1.4826 * Distribution(rates).median();
    const double byScatter = all.count() >= enoughHosts ? std::min(0.95 * all.median(), all.median() - 5 * scatter) : 0;
    return std::max(0.8 * all.quantile(0.75), byScatter);
}

/// Where most hosts are slow the median is one of them, and a percentage of it would say nothing.
std::string describeSlowRate(double rate, double median, double least) {
    return median < least ? formatRounded(rate) + " GB/s" : formatPercent(100 - 100 * rate / median) + " below";
}

} // namespace

LinkVerdict judgeLoneHosts(const Table& runs) {
    Rows order = runs.allRows();
    const Column& rates = runs["gbs"];
    const double median = Distribution(rates.knownNumbers(order)).median();
    const double least = leastHealthyRate(rates.knownNumbers(order));
    std::ranges::stable_sort(order, {}, [&rates](Row host) { return knownOr(rates.number(host), 0); });
    TableBuilder nodes(split("test node median_gbs suspect median_latency_us", ' '));
    TableBuilder retests({"Retest", "Why"});
    Names outliers;
    for (const Row host : order) {
        const bool failed = runs["status"].text(host) == status::failed;
        const bool isSuspect = failed || rates.number(host) < least;
        nodes.addRow(runs["test"].text(host), runs["from"].at(host), rates.number(host),
                     failed || isKnown(rates.number(host)) ? Value(isSuspect) : Value(),
                     runs["latency_us"].number(host));
        if (isSuspect) {
            const std::string how = failed ? "failed" : describeSlowRate(rates.number(host), median, least);
            outliers.push_back(fmt::format("{} ({})", runs["from"].text(host), how));
            retests.addRow(runs["from"].at(host),
                           failed ? runs["reason"].text(host) : "One run cannot tell a fault from a disturbance");
        }
    }
    LinkVerdict verdict{.pairs = runs.take({}),
                        .nodes = nodes.finish(),
                        .trouble = outliers.empty() ? "" : countOf(outliers.size(), "suspect node"),
                        .retests = retests.finish()};
    const std::string among =
        fmt::format("{}{}", countOf(order.size(), "host"),
                    isKnown(median) ? fmt::format(", whose median is {} GB/s", formatRounded(median)) : "");
    if (!outliers.empty()) {
        verdict.finding = fmt::format("Of {}, {} stand{} out: {}.", among, outliers.size(),
                                      outliers.size() == 1 ? "s" : "", listSome(outliers, 5));
        verdict.finding += median < least
                               ? fmt::format(" The fastest reaches {} GB/s.", formatRounded(rates.number(order.back())))
                               : "";
    } else if (order.size() > 1 && isKnown(median)) {
        verdict.finding = fmt::format("All is well: none stands out among {}.", among);
    } else {
        verdict.finding = "There are no two hosts to compare.";
    }
    return verdict;
}

} // namespace ringside

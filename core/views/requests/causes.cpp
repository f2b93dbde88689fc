#include "core/views/requests/causes.h"

#include "core/base/units.h"
#include "core/catalog/request_errors.h"
#include "core/table/filter.h"
#include "core/table/groups.h"
#include "core/views/requests/run_details.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace ringside {
namespace {

/// With fewer, a tail cannot be told from chance.
constexpr std::size_t leastRequests = 20;
/// A smaller difference is not what anyone means by a slow request.
constexpr double leastExcessMs = 50;

struct Cause {
    std::string name;
    std::string evidence;
};

/// The finished requests, by their starts. A wait is the time to the first token, or else to the whole answer.
struct Waits {
    std::size_t size() const { return ms.size(); }

    std::string noun;
    std::vector<double> ms;
    std::vector<double> startsS;
    std::vector<double> inFlight;
    std::vector<double> inputs;
};

/// Of the known ones. Unknown if there is none.
double quantileOf(std::span<const double> numbers, double fraction) {
    std::vector<double> known;
    std::ranges::copy_if(numbers, std::back_inserter(known), isKnown);
    if (known.empty()) {
        return unknown;
    }
    const double place = fraction * static_cast<double>(known.size() - 1);
    const auto below = known.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(known, below);
    return below + 1 == known.end()
               ? *below
               : std::lerp(*below, *std::min_element(below + 1, known.end()), place - std::floor(place));
}

double middleOf(std::span<const double> numbers) {
    return quantileOf(numbers, 0.5);
}

std::string inWords(double ms) {
    return formatDuration(1000 * ms);
}

bool isFarAbove(double ms, double usualMs) {
    return ms >= 2 * usualMs && ms - usualMs >= leastExcessMs;
}

Waits waitsOf(const Table& requests, const RowSet& finished) {
    const bool streams = requests["ttft_ms"].hasNumber(finished);
    const Column& waits = requests[streams ? "ttft_ms" : "latency_ms"];
    const RowSet rows = waits.setWhere(finished, CellTest::anyNumber());
    Waits own{streams ? "first token" : "answer",
              waits.numbers(rows),
              requests["start_s"].numbers(rows),
              {},
              requests["isl"].numbers(rows)};
    own.inFlight = inFlightAtStarts(own.startsS, requests["latency_ms"].numbers(rows));
    return own;
}

/// The places of the slowest, from the slowest down.
Rows slowestOf(std::span<const double> ms, std::size_t count) {
    Rows places(ms.size());
    std::iota(places.begin(), places.end(), 0);
    const auto slowerFirst = [ms](Row one, Row other) { return ms[one] > ms[other]; };
    std::ranges::nth_element(places, places.begin() + static_cast<std::ptrdiff_t>(count), slowerFirst);
    places.resize(count);
    std::ranges::sort(places, slowerFirst);
    return places;
}

std::optional<Cause> growingQueue(const Waits& waits) {
    const auto quarter = [&waits](const std::vector<double>& all, std::size_t which) {
        return middleOf(std::span(all).first((which + 1) * waits.size() / 4).subspan(which * waits.size() / 4));
    };
    const std::array medians{quarter(waits.ms, 0), quarter(waits.ms, 1), quarter(waits.ms, 2), quarter(waits.ms, 3)};
    if (!std::ranges::is_sorted(medians) || !isFarAbove(medians.back(), medians.front())) {
        return std::nullopt;
    }
    const double before = quarter(waits.inFlight, 0);
    const double after = quarter(waits.inFlight, 3);
    // In a closed loop the count only climbs to its limit, early on.
    const bool grows = after >= 1.5 * before && after > 1.1 * quarter(waits.inFlight, 1);
    return grows ? std::optional(Cause{"a growing queue",
                                       fmt::format("From the first quarter of the requests to the last, the median {} "
                                                   "goes from {} to {}, and those in flight from {} to {}",
                                                   waits.noun, inWords(medians.front()), inWords(medians.back()),
                                                   formatRounded(before), formatRounded(after))})
                 : std::nullopt;
}

/// How many began before any had its first token, if that many then stayed in flight. Otherwise 0.
std::size_t openingBurstOf(const Waits& waits) {
    std::size_t wave = 0;
    for (double firstS = std::numeric_limits<double>::infinity(); wave < waits.size() && waits.startsS[wave] < firstS;
         ++wave) {
        firstS = std::min(firstS, waits.startsS[wave] + waits.ms[wave] / 1000);
    }
    const auto size = static_cast<double>(wave);
    const bool isClosedLoop = quantileOf(waits.inFlight, 0.99) <= 1.1 * size && middleOf(waits.inFlight) >= 0.7 * size;
    return wave >= 4 && 2 * wave <= waits.size() && isClosedLoop ? wave : 0;
}

/// Sets `explained` to how many requests at the start it accounts for.
std::optional<Cause> slowStart(const Waits& waits, std::size_t& explained) {
    const std::size_t burst = openingBurstOf(waits);
    const std::size_t early = std::max(waits.size() / 5, burst);
    const double usualMs = middleOf(std::span(waits.ms).subspan(early));
    const Rows slowest = slowestOf(waits.ms, early);
    std::size_t count = 0;
    Row latest = 0;
    while (count < slowest.size() && slowest[count] < early && isFarAbove(waits.ms[slowest[count]], usualMs)) {
        latest = std::max(latest, slowest[count++]);
    }
    if (count == 0) {
        return std::nullopt;
    }
    const double worstMs = waits.ms[slowest.front()];
    const double byChance = std::pow((latest + 1.0) / static_cast<double>(waits.size()), static_cast<double>(count));
    const bool firstStandsOut = slowest.front() == 0 && isFarAbove(worstMs, waits.ms[slowest[1]]);
    if (byChance > 0.002 && !firstStandsOut) {
        return std::nullopt;
    }
    const std::string against = fmt::format("{}, against a median of {} later", inWords(worstMs), inWords(usualMs));
    // A queue serves its first request at the usual speed, and a cold server does not.
    const auto inBurst = static_cast<std::size_t>(
        std::ranges::count_if(std::span(slowest).first(count), [burst](Row place) { return place < burst; }));
    if (4 * inBurst >= 3 * count &&
        std::ranges::min(std::span(waits.ms).first(burst)) <= std::max(3 * usualMs, 0.35 * worstMs)) {
        explained = latest + 1;
        return Cause{"the burst at the start of a closed loop",
                     fmt::format("The first {} begin together, and have {} of the {} slowest {}s: up to {}",
                                 countOf(burst, "request"), inBurst, count, waits.noun, against)};
    }
    // One request delays the next, so any busy server has clusters of slow ones, of which the worst may come early.
    if (!isFarAbove(worstMs, quantileOf(std::span(waits.ms).subspan(early), 0.97))) {
        return std::nullopt;
    }
    explained = latest + 1;
    const double withinMs = 1000 * (waits.startsS[latest] - waits.startsS.front());
    return Cause{"a cold start",
                 count == 1 ? fmt::format("The slowest {} is that of request {}: {}", waits.noun, latest + 1, against)
                            : fmt::format("The {} slowest {}s all begin in the first {}, and take up to {}", count,
                                          waits.noun, inWords(std::max(withinMs, 1.0)), against)};
}

std::optional<Cause> longInputs(const Waits& waits, std::size_t first) {
    const std::span<const double> ms = std::span(waits.ms).subspan(first);
    const double usualMs = middleOf(ms);
    const std::span<const double> inputs = std::span(waits.inputs).subspan(first);
    const double usualInput = middleOf(inputs);
    const auto isLong = [&](std::size_t place) { return inputs[place] >= 1.8 * usualInput; };
    std::size_t longCount = 0;
    for (std::size_t place = 0; place < ms.size(); ++place) {
        longCount += isLong(place) ? 1 : 0;
    }
    const Rows slowest = slowestOf(ms, std::min(longCount, ms.size() / 10));
    std::vector<double> slowMs;
    std::vector<double> slowInputs;
    for (const Row place : slowest) {
        if (isLong(place) && isFarAbove(ms[place], usualMs)) {
            slowMs.push_back(ms[place]);
            slowInputs.push_back(inputs[place]);
        }
    }
    // Short requests that queue behind long ones are slow too, so half will do, if that is far more than chance gives.
    const bool areLong =
        2 * slowMs.size() >= slowest.size() && slowMs.size() * ms.size() >= 2 * longCount * slowest.size();
    if (slowMs.size() < 3 || !areLong) {
        return std::nullopt;
    }
    return Cause{"long inputs",
                 fmt::format("Of the {} slowest {}s{}, {} follow long inputs, and take a median of {} for {} tokens, "
                             "against {} for {} overall",
                             slowest.size(), waits.noun, first > 0 ? " after the start" : "", slowMs.size(),
                             inWords(middleOf(slowMs)), formatRounded(middleOf(slowInputs)), inWords(usualMs),
                             formatRounded(usualInput))};
}

std::optional<Cause> stalls(const Table& requests, const RowSet& finished) {
    const RowSet stalled = Filter::parse("stall_ms>0").narrow(requests, finished);
    if (stalled.empty() || 100 * stalled.size() < finished.size()) {
        return std::nullopt;
    }
    const auto sum = [&](const char* column) {
        const std::vector<double> numbers = requests[column].knownNumbers(stalled);
        return std::reduce(numbers.begin(), numbers.end());
    };
    const double percent = 100 * sum("stall_ms") / (sum("latency_ms") - sum("ttft_ms"));
    const double longestMs = std::ranges::max(requests["longest_gap_ms"].knownNumbers(stalled));
    const double overMs = requests["stall_over_ms"].number(stalled.front());
    if (percent < 10 && longestMs < std::max(1000.0, 4 * overMs)) {
        return std::nullopt;
    }
    return Cause{"stalls in decoding",
                 fmt::format("{} of {} have gaps of over {}, and up to {}, which take {} of their decoding",
                             formatRounded(static_cast<double>(stalled.size())), countOf(finished.size(), "request"),
                             inWords(overMs), inWords(longestMs), formatPercent(percent))};
}

std::string withoutCause(const Waits& waits) {
    if (waits.ms.empty()) {
        return "No request is measured.";
    }
    const std::string median = fmt::format("the median {} takes {}", waits.noun, inWords(middleOf(waits.ms)));
    if (waits.size() < leastRequests) {
        return fmt::format("No cause stands out among so few requests: of {}, {} and the slowest {}.", waits.size(),
                           median, inWords(std::ranges::max(waits.ms)));
    }
    return fmt::format("No cause stands out: over {}, {} and p99 {}.", countOf(waits.size(), "request"), median,
                       inWords(quantileOf(waits.ms, 0.99)));
}

} // namespace

Diagnosis diagnose(const Table& requests, const RowSet& rows) {
    const RowSet measured = withoutWarmUp(requests, rows);
    const RowSet finished = finishedAmong(requests, rows);
    const RowSet failed = measured - finished;
    const std::string failures = describeFailures(requests, rows);
    const bool areErrorsRare = failed.empty() || 100 * failed.size() < measured.size();
    std::vector<std::optional<Cause>> causes;
    if (!areErrorsRare) {
        causes.emplace_back(Cause{"errors", failures});
    }
    const Waits waits = waitsOf(requests, finished);
    if (waits.size() >= leastRequests) {
        std::size_t explained = 0;
        if (std::ranges::all_of(waits.startsS, isKnown)) {
            causes.push_back(growingQueue(waits));
            causes.push_back(slowStart(waits, explained));
        }
        causes.push_back(longInputs(waits, explained));
    }
    causes.push_back(stalls(requests, finished));

    Names sentences;
    for (const std::optional<Cause>& cause : causes) {
        if (cause) {
            sentences.push_back(
                fmt::format("{}: {}. {}.", sentences.empty() ? "Likely cause" : "Also", cause->name, cause->evidence));
        }
    }
    return {join({sentences.empty() ? withoutCause(waits) : join(sentences, " "),
                  areErrorsRare && !failed.empty() ? failures + "." : ""},
                 " "),
            !sentences.empty(), newsOf(!areErrorsRare, !sentences.empty() || !failed.empty())};
}

std::string describeFailures(const Table& requests, const RowSet& rows) {
    const RowSet measured = withoutWarmUp(requests, rows);
    const RowSet failed = measured - finishedAmong(requests, rows);
    return failed.empty() ? ""
                          : fmt::format("{} of {} failed, with {}", formatRounded(static_cast<double>(failed.size())),
                                        countOf(measured.size(), "request"),
                                        listErrorCauses(countTexts(requests["reason"], failed)));
}

} // namespace ringside

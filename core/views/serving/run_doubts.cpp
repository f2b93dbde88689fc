#include "core/views/serving/run_doubts.h"

#include "core/base/units.h"
#include "core/views/common/doubts.h"
#include "core/views/common/pooling.h"
#include "core/views/serving/run_settings.h"
#include "core/views/slices.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {

namespace {

double failedPercent(const Table& runs, RowSpan repeats) {
    const auto total = [&](const char* column) {
        return runs.has(column) ? Distribution(runs[column].knownNumbers(repeats)).sum() : unknown;
    };
    const double failed = total("errors");
    // Where the requests are not counted, any failure is one too many.
    return failed > 0 ? 100 * failed / (failed + knownOr(total("requests"), 0)) : 0;
}

/// Below this, failures are in the hover text and the file's warnings, but change no decision.
constexpr double leastFailedPercent = 1;

Column doubtsOf(const Table& runs, const Groups& repeats) {
    const bool anyFailed = !Filter::parse("errors>0").narrow(runs, runs.everyRow()).empty();
    const bool anyShort = runs.has("output_share_pct");
    return computeColumn(repeats.size(), [&, &throughput = runs["output_tok_s"]](Row point) -> std::string_view {
        const RowSpan rows = repeats[point];
        if (anyFailed && failedPercent(runs, rows) >= leastFailedPercent) {
            return doubts::partlyFailed;
        }
        if (anyShort && !runs["output_share_pct"].knownNumbers(rows).empty()) {
            return doubts::shortOutputs;
        }
        return rows.size() > 1 && isScattered(Distribution(throughput.knownNumbers(rows))) ? doubts::scattered : "";
    });
}

/// Empty unless some point partly failed.
std::string failureCaveat(const Subject& subject, const Groups& repeats, const ViewResult& result) {
    const Table& table = result.table;
    const Rows points =
        table.has("doubt") ? Filter::equal("doubt", doubts::partlyFailed).apply(table, table.allRows()) : Rows();
    if (points.empty()) {
        return {};
    }
    const auto percentAt = [&](Row point) { return failedPercent(subject.table, repeats[point]); };
    const Row worst = std::ranges::max(points, {}, percentAt);
    const bool isCounted =
        subject.table.has("requests") && !subject.table["requests"].knownNumbers(repeats[worst]).empty();
    const std::string share = isCounted ? formatPercent(percentAt(worst)) + " of the" : "some";
    return fmt::format("At {}, {} requests failed; the figures cover only the others.",
                       describeRow(subject, table, worst, {"label", "concurrency", "request_rate"}), share);
}

void noteUnequalOutputs(const Table& runs, const RowSet& ok, Messages& notes) {
    constexpr double widestRatio = 1.15;
    for (const RowSpan workload :
         Groups(runs, runs.has("osl_mean") ? Filter::equal("osl", {}).narrow(runs, ok) : RowSet(), {"workload"})) {
        if (const Distribution outputs(runs["osl_mean"].knownNumbers(workload));
            outputs.max() > widestRatio * outputs.min()) {
            notes.emplace_back(fmt::format(
                "Mean outputs run from {} to {} tokens within one workload, which moves the throughput too.",
                formatRounded(outputs.min()), formatRounded(outputs.max())));
            return;
        }
    }
}

/// Empty unless a model that reasons was measured by several tools.
std::string reasoningCaveat(const Table& runs, const RowSet& ok) {
    const bool reasons = runs.has("reasoning_tokens") && !Filter::parse("reasoning_tokens>0").narrow(runs, ok).empty();
    return reasons && runs["tool"].distinct(ok).size() > 1
               ? "The tools are not comparable here: aiperf counts reasoning tokens, and others may time and count "
                 "only the answer."
               : "";
}

} // namespace

void addDoubtsOfRuns(const Subject& subject, const Groups& repeats, ViewResult& result) {
    const Table& runs = subject.table;
    const RowSet ok = subject.okRows();
    if (repeats.size() < ok.size()) {
        setIfKnown(result.table, "pooled",
                   differencesWithin(runs, repeats, unionOf({"source"}, ownColumnsOfRuns(runs))));
    }
    setIfKnown(result.table, "doubt", doubtsOf(runs, repeats));

    noteUnequalOutputs(runs, ok, result.notes);
    const std::string gravest = join({failureCaveat(subject, repeats, result), reasoningCaveat(runs, ok)}, " ");
    // A table is printed without its finding.
    if (!gravest.empty()) {
        result.details.emplace_back(gravest);
    }
    const std::size_t failed = subject.rows.size() - ok.size();
    result.caveat = join(
        {failed > 0 && !ok.empty() ? fmt::format("{} of {} failed.", failed, countOf(subject.rows.size(), "run")) : "",
         describeDoubts(result.table, "configuration"), gravest},
        " ");
    result.news = newsOf(failed > 0 || !failureCaveat(subject, repeats, result).empty(), !result.caveat.empty());
    for (const std::string& column : ownColumnsOfRuns(runs)) {
        const auto namesIt = [&column](const Value& label) {
            return contains(label.text(), withoutFilePrefix(column) + "=");
        };
        if (std::ranges::any_of(result.table["label"].distinct(result.table.everyRow()), namesIt)) {
            result.keptApartBy.push_back(column);
        }
    }
}

} // namespace ringside

#include "core/analysis/views.h"
#include "core/data/groups.h"
#include "core/data/statistics.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names sliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn(), "stage"};
}

/// Of each log, the training calls where it has any.
Rows callsToShow(const Subject& subject, Names& notes) {
    Rows shown;
    for (const RowSpan calls : Groups(subject.table, subject.rows, {subject.logColumn()})) {
        const Rows training = Filter::equal("stage", "train").apply(subject.table, calls);
        const RowSpan kept = training.empty() ? calls : training;
        shown.insert(shown.end(), kept.begin(), kept.end());
    }
    if (shown.size() < subject.rows.size()) {
        notes.push_back(fmt::format("{} from set-up left out; see them with --where stage=init.",
                                    countOf(subject.rows.size() - shown.size(), "call")));
    }
    return shown;
}

class Boxes {
public:
    explicit Boxes(const Table& calls) : m_calls(calls) {}

    void add(RowSpan calls, const Value& ranks) {
        m_firstCalls.push_back(calls.front());
        if (m_calls.has("averaged") && !m_calls["averaged"].text(calls.front()).empty()) {
            addMean(calls, ranks);
            return;
        }
        const Distribution times(m_calls["time_us"].knownNumbers(calls));
        const std::span<const double> inside = times.withinWhiskers();
        std::vector<double> outliers = times.outliers();
        m_statistics.addRow(ranks, times.count(), times.min(), inside.front(), times.quantile(0.25), times.median(),
                            times.quantile(0.75), inside.back(), times.max(), times.mean(), outliers.size());
        outliers.erase(std::ranges::unique(outliers).begin(), outliers.end());
        for (const double timeUs : outliers) {
            m_outliers.addRow(m_firstCalls.size() - 1, timeUs);
        }
    }

    /// `extra` gets `box time_us`: each different outlier, with the row of its box.
    void finish(const Names& identity, ViewResult& result) {
        result.table = m_calls.select(identity).take(m_firstCalls);
        result.table.setAll(m_statistics.finish());
        result.extra = m_outliers.finish();
    }

private:
    /// A summary keeps no distribution, so there is only a mean.
    void addMean(RowSpan lines, const Value& ranks) {
        double count = 0;
        double totalUs = 0;
        for (const Row line : lines) {
            count += m_calls["count"].number(line);
            totalUs += m_calls["count"].number(line) * m_calls["time_us"].number(line);
        }
        const double meanUs = lines.size() == 1 ? m_calls["time_us"].number(lines.front()) : totalUs / count;
        m_statistics.addRow(ranks, count, unknown, unknown, unknown, unknown, unknown, unknown, unknown, meanUs,
                            unknown);
    }

    const Table& m_calls;
    Rows m_firstCalls;
    TableBuilder m_statistics{
        split("ranks count min_us whisker_low_us q1_us median_us q3_us whisker_high_us max_us mean_us outliers", ' ')};
    TableBuilder m_outliers{{"box", "time_us"}};
};

std::string findingOf(const Subject& subject, const Table& boxes) {
    const auto largestBy = [&boxes](auto measure) { return std::ranges::max(boxes.allRows(), {}, measure); };
    const auto name = [&](Row box) { return describeRow(subject, boxes, box, {"op", "group", "bytes"}); };
    if (!isKnown(boxes["median_us"].number(0))) {
        const Row slowest = largestBy([&boxes](Row box) { return boxes["mean_us"].number(box); });
        return fmt::format("The slowest mean is {} ({}).", formatDuration(boxes["mean_us"].number(slowest)),
                           name(slowest));
    }
    const Row slowest = largestBy([&boxes](Row box) { return boxes["median_us"].number(box); });
    const Row worst = largestBy([&boxes](Row box) { return boxes["max_us"].number(box); });
    return fmt::format("The slowest median is {} ({}); the slowest call took {}{}.",
                       formatDuration(boxes["median_us"].number(slowest)), name(slowest),
                       formatDuration(boxes["max_us"].number(worst)), worst == slowest ? "" : " (" + name(worst) + ")");
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Latency of each collective, by message size", .x = "bytes", .panel = "panel"};
    const Names panelColumns = unionOf({"op", "group"}, without(spec.by, {"bytes"}));
    const Names identity = unionOf(unionOf({subject.logColumn(), "stage"}, panelColumns), {"bytes"});

    Boxes boxes(subject.table);
    bool ranksDiffer = false;
    for (const RowSpan calls : Groups(subject.table, callsToShow(subject, result.notes), identity)) {
        // AICB leaves out the size of a group on some of its calls. That makes no second box; two different sizes do.
        const std::vector<Value> ranks = subject.table["ranks"].distinct(calls);
        if (ranks.size() < 2) {
            boxes.add(calls, ranks.empty() ? Value() : ranks.front());
            continue;
        }
        ranksDiffer = true;
        for (const RowSpan alike : Groups(subject.table, calls, {"ranks"})) {
            boxes.add(alike, subject.table["ranks"].at(alike.front()));
        }
    }
    boxes.finish(identity, result);
    if (result.table.has("job_path")) {
        result.table.set("source", result.table["job_path"]);
        result.table = result.table.select(unionOf({"source"}, without(result.table.names(), {"job_path"})));
        if (const std::size_t ranks = subject.table["rank"].distinct(subject.rows).size();
            ranks > 1 && !isOneOf("rank", spec.by)) {
            result.notes.push_back(
                fmt::format("The calls of {} are pooled; split them with --by rank.", countOf(ranks, "rank")));
        }
    }

    const Table& table = result.table;
    const Names named = ranksDiffer ? unionOf(panelColumns, {"ranks"}) : panelColumns;
    result.table.set(result.panel,
                     computeColumn(table.rowCount(), [&](Row box) { return describeRow(subject, table, box, named); }));
    result.finding = findingOf(subject, table);
    return result;
}

} // namespace

View boxplotView() {
    return {.name = "boxplot",
            .tabTitle = "Boxplots",
            .kind = Kind::CommLog,
            .takesBy = true,
            .sliceColumns = sliceColumns,
            .analyse = analyse,
            .opensOn = {Filter::equal("stage", "train")}};
}

} // namespace ringside

// Which link or node is bad: from runs between pairs of hosts, or from matrices of GPUs.

#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "core/views/links/link_charts.h"
#include "core/views/links/link_verdict.h"
#include "core/views/links/measured_pairs.h"
#include "core/views/links/sweep_links.h"
#include "core/views/slices.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

const Names pairColumns = split("test from to bytes gbs latency_us link verdict reason directed source", ' ');
const Names nodeColumns =
    split("test node group pairs slow_pairs failed_pairs median_gbs suspect median_latency_us source", ' ');

Names linksSliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return testColumnsOf(subject);
}

struct JudgedTest {
    std::string name;
    LinkVerdict verdict;
};

/// A host that ran alone and is slower than others is at fault only if they have the same GPUs.
void allowForHardware(const Table& runs, RowSpan test, LinkVerdict& verdict) {
    if (verdict.trouble.empty() || verdict.pairs.rowCount() > 0 || !runs.has("device") ||
        runs["device"].distinct(test).size() < 2) {
        return;
    }
    verdict.finding += fmt::format(" They have different GPUs: {}.", listValues(runs["device"], test, 4));
    if (std::ranges::none_of(test, [&runs](Row row) { return runs["status"].text(row) == status::failed; })) {
        verdict.trouble.clear();
    }
}

std::vector<JudgedTest> judgeTests(const Subject& subject, const RowSet& rows, Messages& notes) {
    const Names columns = testColumnsOf(subject);
    const Names naming = subject.datasets.size() > 1 ? columns : Names{"test"};
    std::vector<JudgedTest> tests;
    for (const RowSpan test : Groups(subject.table, rows, columns)) {
        LinkVerdict verdict = judgeLinks(pairsOfTest(subject, test, notes));
        verdict.nodes.fill("source", isOneOf("source", columns) ? subject.table["source"].at(test.front()) : Value());
        allowForHardware(subject.table, test, verdict);
        tests.push_back({describeRow(subject, subject.table, test.front(), naming), std::move(verdict)});
    }
    return tests;
}

/// A figure shows one test, and the trouble may be in another.
void noteOtherTests(const Subject& subject, ViewResult& result) {
    Messages ignored;
    Names troubled;
    for (const auto& [name, verdict] : judgeTests(subject, subject.unsliced - subject.rows, ignored)) {
        if (!verdict.trouble.empty()) {
            troubled.push_back(fmt::format("{} ({})", name, verdict.trouble));
        }
    }
    if (!troubled.empty()) {
        result.notes.emplace_back(fmt::format("Other tests show trouble: {}.", listSome(troubled, 5)));
    }
}

/// With the chosen table of each test, one under the other.
ViewResult verdictsOnTests(const Subject& subject, Table LinkVerdict::* shown, const Names& columns) {
    ViewResult result;
    const std::vector<JudgedTest> tests = judgeTests(subject, subject.rows, result.notes);
    std::vector<Table> tables;
    Names findings;
    for (const auto& [name, verdict] : tests) {
        tables.push_back(verdict.*shown);
        result.news = std::max(result.news, newsOf(!verdict.trouble.empty(), false));
        const std::string lead = tests.size() > 1 ? name + ": " : "";
        result.details.emplace_back(findings.emplace_back(lead + verdict.finding));
        for (const Message& note : verdict.notes) {
            addOnce(result.notes, lead + note.text);
        }
        Names retests(verdict.retests.rowCount());
        std::ranges::transform(verdict.retests.allRows(), retests.begin(),
                               [&table = verdict.retests](Row row) { return std::string(table["Retest"].text(row)); });
        if (!retests.empty()) {
            result.details.emplace_back(fmt::format("{}Retest: {}.", lead, join(retests, "; ")));
        }
    }
    result.finding = join(findings, " ");
    const CellTest isOfDisturbed{
        .custom = [](double /*number*/, std::string_view text) { return contains(text, disturbedWarning); }};
    if (subject.table.has("warning") && !subject.table["warning"].setWhere(subject.rows, isOfDisturbed).empty()) {
        result.caveat = "Some points were disturbed, so measure those again before blaming a link.";
        result.details.emplace_back(result.caveat);
    }
    result.table = Table::concat(tables);
    result.table.startWith(columns);
    result.table = result.table.select(columns);
    result.key = result.table.take({});
    result.inset = tests.front().verdict.retests;
    result.parts[Part::Ends] = tests.front().verdict.nodes;
    noteOtherTests(subject, result);
    return result;
}

ViewResult analyseLinks(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result = verdictsOnTests(subject, &LinkVerdict::pairs, pairColumns);
    const std::vector<Value> sizes = result.table["bytes"].distinct(result.table.everyRow());
    result.title = "Links between pairs";
    result.identity = {"test", "from", "to"};
    if (sizes.size() == 1) {
        result.notes.emplace_back(
            fmt::format("Bandwidth is the bus bandwidth at {}.", fieldNamed("bytes").format(sizes.front())));
    }
    if (result.table.rowCount() == 0) {
        result.notes.emplace_back("No run was between two nodes. The nodes view ranks hosts that ran alone.");
    }
    return result;
}

ViewResult analyseNodes(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result = verdictsOnTests(subject, &LinkVerdict::nodes, nodeColumns);
    result.title = "Ranking of the nodes";
    result.trivial = result.table.rowCount() < 2 && result.news == News::Ordinary;
    return result;
}

bool choosesTests(std::string_view column) {
    return !isOneOf(column, Spellings{"time_us", "busbw_gbs", "status", "placement", "dtype"});
}

View viewOfLinks(Kind kind) {
    return {.name = "links",
            .shortTitle = kind == Kind::Links ? "GPU links" : "Links",
            .kind = kind,
            .sliceColumns = linksSliceColumns,
            .analyse = analyseLinks,
            .draw = linkMatrixChart};
}

View viewOfNodes(Kind kind) {
    return {.name = "nodes",
            .shortTitle = kind == Kind::Links ? "GPUs" : "Nodes",
            .kind = kind,
            .sliceColumns = linksSliceColumns,
            .analyse = analyseNodes,
            .draw = nodeRankingChart};
}

View ofSweeps(View view) {
    view.table = tables::links;
    view.heeds = choosesTests;
    return view;
}

bool hasOwnPairs(const Datasets& sweeps) {
    return std::ranges::any_of(sweeps, [](const auto& sweep) { return sweep->table.has("ends"); });
}

} // namespace

View sweepLinksView() {
    View view = ofSweeps(viewOfLinks(Kind::Sweep));
    view.suits = [](const Datasets& sweeps) { return hasOwnPairs(sweeps) || countPlaces(sweeps, true) > 2; };
    view.leads = [](const Datasets& sweeps) {
        return std::ranges::all_of(
            sweeps, [](const auto& sweep) { return sweep->table.has("ends") || sweep->table.has("hosts"); });
    };
    view.isLive = true;
    view.closeUp = pairCurveChart;
    return view;
}

View sweepNodesView() {
    View view = ofSweeps(viewOfNodes(Kind::Sweep));
    view.suits = [](const Datasets& sweeps) { return countPlaces(sweeps, false) > 2; };
    return view;
}

View matrixLinksView() {
    View view = viewOfLinks(Kind::Links);
    view.opensOn = {Filter::parse("gbs>0")};
    return view;
}

View matrixNodesView() {
    View view = viewOfNodes(Kind::Links);
    view.opensOn = {Filter::parse("gbs>0")};
    return view;
}

} // namespace ringside

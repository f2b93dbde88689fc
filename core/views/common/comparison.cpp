#include "core/views/common/comparison.h"

#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/family.h"
#include "core/views/slices.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ringside {
namespace {

std::array<Value, 4> boxOf(const Reading& reading) {
    const Distribution samples(reading.samples.size() > 1 ? reading.samples : std::vector<double>());
    const auto [low, high] = samples.whiskers();
    const double q1 = samples.quantile(0.25);
    const double q3 = samples.quantile(0.75);
    return {isKnown(low) ? std::min(low, q1) : unknown, q1, q3, isKnown(high) ? std::max(high, q3) : unknown};
}

std::string remarkOn(const Reading& baseline, const Reading& candidate) {
    for (const auto& [side, reading] : {std::pair{"candidate", &candidate}, {"baseline", &baseline}}) {
        if (!isKnown(reading->value)) {
            return reading->failure.empty() ? fmt::format("not in the {}", side)
                                            : fmt::format("the {} {}", side, reading->failure);
        }
    }
    return baseline.value == 0 && candidate.value != 0 ? "the baseline is 0" : "";
}

Rows where(const Table& table, std::string_view condition) {
    return Filter::parse(condition).apply(table, table.allRows());
}

/// Those that describe hardware and software, and not the occasion.
std::map<std::string, Names> factsOf(const Subject& subject, bool ofBaseline) {
    std::map<std::string, Names> facts;
    for (const auto& dataset : subject.datasets) {
        for (const auto& [name, fact] : dataset->facts) {
            if (dataset->isBaseline == ofBaseline && !isOneOf(name, Spellings{"started", "device", "gpus"})) {
                addOnce(facts[name], fact);
                std::ranges::sort(facts[name]);
            }
        }
    }
    return facts;
}

std::string listOf(const Column& cells, RowSpan rows) {
    constexpr std::size_t mostListed = 4;
    const std::string listed = listValues(cells, rows, mostListed);
    return listed.empty() ? "none" : listed;
}

} // namespace

std::string formatChange(double percent) {
    return (percent > 0 ? "+" : "") + formatPercent(percent);
}

Comparison::Comparison(const Subject& subject, const ViewSpec& spec, Table sided, RowSpan rows, Pairing pairing)
    : m_subject(subject), m_sided(std::move(sided)), m_rows(rows.begin(), rows.end()),
      m_pairing{without(std::move(pairing.settings), spec.by), without(std::move(pairing.point), spec.by),
                unionOf(std::move(pairing.loose), spec.by)},
      m_pairs(pairRows(m_sided, m_rows, m_pairing)) {}

Reading Comparison::readRows(RowSpan rows, const std::string& column) const {
    const Column& statuses = m_sided["status"];
    const auto firstWith = [&](std::string_view wanted) {
        return std::ranges::find(rows, wanted, [&statuses](Row row) { return statuses.text(row); });
    };
    const auto failure = [&](Row row, const char* how) {
        return Reading{.failure = join({how, std::string(m_sided["reason"].text(row))}, ": ")};
    };
    if (const auto wrong = firstWith(status::wrong); wrong != rows.end()) {
        return failure(*wrong, "gave a wrong result");
    }
    const std::vector<double> values =
        m_sided[column].knownNumbers(Filter::equal("status", status::ok).apply(m_sided, rows));
    if (const auto failed = firstWith(status::failed); values.empty() && failed != rows.end()) {
        return failure(*failed, "failed");
    }

    return {Distribution(values).median(), values, familyOf(m_subject.kind).rowsAreLaunches && values.size() > 1};
}

void Comparison::tabulate(const Read& read, const Field& metric, const Names& series, ViewResult& result) {
    m_metric = metric;
    TableBuilder changes(split("baseline candidate change_pct verdict noise_pct noise_from remark", ' '));
    TableBuilder boxes(split("baseline_low baseline_q1 baseline_q3 baseline_high candidate_low candidate_q1 "
                             "candidate_q3 candidate_high",
                             ' '));
    std::vector<Pair> kept;
    Rows naming;
    for (Pair& pair : m_pairs) {
        const auto [baseline, candidate] = read(pair);
        if (!isKnown(baseline.value) && !isKnown(candidate.value)) {
            continue;
        }
        const Verdict verdict = judge(baseline, candidate, metric.better == Field::Better::Higher);
        changes.addRow(baseline.value, candidate.value, verdict.changePercent, verdict.word, verdict.noisePercent,
                       verdict.noiseFrom,
                       verdict.remark.empty() ? remarkOn(baseline, candidate) : std::string(verdict.remark));
        std::array<Value, 8> box;
        std::ranges::copy(boxOf(candidate), std::ranges::copy(boxOf(baseline), box.begin()).out);
        boxes.addCells(box);
        naming.push_back(pair.row());
        kept.push_back(std::move(pair));
    }
    m_pairs = std::move(kept);
    Table& table = result.table = m_sided.select(m_pairing.all()).take(naming);
    table.setAll(changes.finish());
    result.parts[Part::Boxes] = boxes.finish();

    // A point that the candidate lacks belongs to the candidate's series, unless there are several.
    const Rows candidates = where(table, "remark!=not in the candidate");
    Names telling = without(series, m_pairing.loose);
    std::ranges::copy_if(m_pairing.loose, std::back_inserter(telling), [&](const std::string& column) {
        const auto severalAtOnePoint = [&](RowSpan rows) { return table[column].rank(rows).values.size() > 1; };
        return std::ranges::any_of(Groups(table, unionOf(m_pairing.settings, m_pairing.point)), severalAtOnePoint);
    });
    table.set("label", computeColumn(table.rowCount(), [&](Row row) {
                  const std::string label = describeRow(m_subject, table, row, telling);
                  return label.empty() && !series.empty() && !candidates.empty()
                             ? describeRow(m_subject, table, candidates.front(), series)
                             : label;
              }));
    result.yTitle = metric.label();
}

Names Comparison::differences() const {
    const Rows baseline = Filter::equal("side", "baseline").apply(m_sided, m_rows);
    const Rows candidate = Filter::equal("side", "candidate").apply(m_sided, m_rows);
    Names differences;
    for (const std::string& column : disjointColumns(m_sided, m_rows, without(m_pairing.loose, {"file"}))) {
        differences.push_back(fmt::format("{} ({} → {})", fieldNamed(column).titleInProse(),
                                          listOf(m_sided[column], baseline), listOf(m_sided[column], candidate)));
    }
    const std::map<std::string, Names> after = factsOf(m_subject, false);
    for (const auto& [name, before] : factsOf(m_subject, true)) {
        if (const auto found = after.find(name); found != after.end() && found->second != before) {
            differences.push_back(
                name == "gpu_uuids" ? "the GPUs used"
                                    : fmt::format("{} ({} → {})", name, join(before, ", "), join(found->second, ", ")));
        }
    }
    return differences;
}

Messages Comparison::caveats(const Table& changes) const {
    Messages notes;
    if (const Names differing = differences(); !differing.empty()) {
        notes.emplace_back("The sides differ in " + join(differing, ", ") + ".");
    }
    for (const char* side : {"baseline", "candidate"}) {
        if (const Rows lacking = Filter::equal(side, {}).apply(changes, where(changes, "verdict=missing"));
            !lacking.empty()) {
            notes.emplace_back(fmt::format("{} missing from the {}.", countOf(lacking.size(), "point"), side));
        }
    }
    if (const Names disjoint = disjointColumns(m_sided, m_rows, unionOf(m_pairing.settings, m_pairing.point));
        !disjoint.empty()) {
        notes.push_back({fmt::format("The sides share no {}.", titlesInProse(disjoint, " and no ")),
                         {Remedy::viewSetting("compare them all the same", "by", join(disjoint, ","))}});
    } else if (where(changes, "verdict!=missing").empty() && isOneOf("file", m_pairing.loose) &&
               m_sided["file"].distinct(Filter::equal("side", "baseline").apply(m_sided, m_rows)).size() > 1) {
        notes.emplace_back("Where the baseline has several files for a point, files pair by name.");
    }
    if (const Rows assumed = where(changes, "noise_from=assumed"); !assumed.empty()) {
        notes.emplace_back(fmt::format("At {} a side has under five samples, so the noise is unknown and taken as {}.",
                                       countOf(assumed.size(), "point"), formatPercent(assumedChangeNoisePercent)));
    }
    if (const Rows blind = Filter::parse("noise_pct>20").apply(changes, where(changes, "verdict=same"));
        !blind.empty()) {
        notes.emplace_back(fmt::format("At {} the noise is over {}, so a large change can pass for the same.",
                                       countOf(blind.size(), "point"), formatPercent(20)));
    }
    if (const Rows disturbed = where(changes, "remark=the baseline was disturbed,the candidate was disturbed");
        !disturbed.empty()) {
        notes.push_back({fmt::format("At {} a rank was kept off its core.", countOf(disturbed.size(), "point")),
                         {Remedy::planSetting("measure them again in a sweep", "remeasure")}});
    }
    if (!where(changes, "noise_from=samples").empty() ||
        !where(changes, "remark=drift between launches could explain it").empty()) {
        const bool isMeasured = where(changes, "noise_from=samples,assumed").empty();
        Message& note = notes.emplace_back(isMeasured ? "The launches of a side differ by as much as some changes."
                                                      : "Noise from samples leaves out the drift between runs.");
        if (!familyOf(m_subject.kind).rowsAreLaunches && !isMeasured) {
            note.remedies = {Remedy::planSetting("measure it in a sweep", "preset", "gate")};
        }
    }
    return notes;
}

void Comparison::conclude(const Names& naming, const std::string& orderBy, ViewResult& result) const {
    const Table& table = result.table;
    addAll(result.notes, caveats(table));
    Rows changed = where(table, "verdict=better,worse");
    // A failure has no size, and comes first.
    std::ranges::stable_sort(changed, std::greater(), [&sizes = table[orderBy]](Row row) {
        return knownOr(std::abs(sizes.number(row)), std::numeric_limits<double>::infinity());
    });
    const auto nameOf = [&](Row row) { return describeRow(m_subject, table, row, unionOf({"label"}, naming)); };
    const auto changeOf = [&table](Row row) {
        const double percent = table["change_pct"].number(row);
        return isKnown(percent) ? formatChange(percent) : std::string(table["remark"].text(row));
    };
    TableBuilder largest({"Largest changes", "Baseline, " + m_metric.unit, "Candidate", "Change", "Verdict"});
    for (const Row row : changed) {
        largest.addRow(nameOf(row), formatRounded(table["baseline"].number(row)),
                       formatRounded(table["candidate"].number(row)), changeOf(row), table["verdict"].text(row));
    }
    result.inset = largest.finish();
    result.details.emplace_back("Compared: " + m_metric.label() + ".");
    result.key = table.take({});

    const std::size_t compared = where(table, "verdict!=missing").size();
    const std::size_t worse = where(table, "verdict=worse").size();
    const std::size_t open = where(table, "verdict=inconclusive").size();
    result.news = newsOf(worse > 0, open > 0 || compared < table.rowCount());
    if (compared == 0) {
        result.finding = "No point has a result on both sides.";
    } else if (changed.empty() && open > 0) {
        result.finding = fmt::format("Of {}: none is clearly worse or better, {} the same, {} inconclusive.",
                                     countOf(compared, "point"), compared - open, open);
    } else if (changed.empty()) {
        result.finding = fmt::format("Nothing changed beyond the noise, over {}.", countOf(compared, "point"));
    } else {
        result.finding = fmt::format(
            "Of {}: {} worse, {} better, {} the same{}. The largest change is at {}: {}.", countOf(compared, "point"),
            worse, changed.size() - worse, compared - changed.size() - open,
            open > 0 ? fmt::format(", {} inconclusive", open) : "", nameOf(changed.front()), changeOf(changed.front()));
    }
    if (compared > 0 && compared < table.rowCount()) {
        result.finding += fmt::format(" {} could not be compared.", countOf(table.rowCount() - compared, "more point"));
    }
}

View comparisonView(Kind kind, std::string_view shortTitle, decltype(View::sliceColumns) sliceColumns,
                    decltype(View::analyse) analyse, decltype(View::draw) draw) {
    return {.name = "compare",
            .shortTitle = shortTitle,
            .kind = kind,
            .options = {byOption()},
            .sliceColumns = sliceColumns,
            .analyse = analyse,
            .draw = draw,
            .suits = hasBothSides,
            .leads = hasBothSides,
            .compares = true};
}

} // namespace ringside

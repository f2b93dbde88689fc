#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/catalog/strategies.h"
#include "core/table/groups.h"
#include "core/tuning/tuning_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// The digits after "sm" in the option, a run's hardware or a file's name.
std::string architectureOf(const Tuned& tuned, Messages& notes) {
    const auto digitsAt = [](std::string_view text) {
        return std::string(text.begin(), std::ranges::find_if_not(text, isDigit));
    };
    if (const std::string given = tuned.spec.option("sm"); !given.empty()) {
        return digitsAt(given) == given ? given : throw Error("sm is a number such as 90, not {}", excerpt(given));
    }
    Names found;
    for (const Row row : Groups(tuned.sweep.table, tuned.sweep.rows, {"source"}).firstRows()) {
        const Dataset& sweep = tuned.sweep.datasetOf(row);
        const auto fact = std::ranges::find(sweep.facts, "architecture", &decltype(sweep.facts)::value_type::first);
        const std::string name =
            fact == sweep.facts.end() ? sweep.path.substr(sweep.path.rfind('/') + 1) : fact->second;
        for (const std::string& part : split(name, '.')) {
            addOnce(found, part.starts_with("sm") ? digitsAt(part.substr(2)) : "");
        }
    }
    found = without(found, {""});
    if (found.size() > 1) {
        throw Error("a table is for one GPU architecture, and the sweeps are of sm{}", join(found, " and sm"));
    }
    if (found.empty()) {
        notes.push_back(Message::warning("the GPU architecture is unknown, so the table is named SM90.",
                                         {{"give it", Remedy::Means::ViewSetting, "sm", "", "N"}}));
    }
    return found.empty() ? "90" : found.front();
}

/// TensorRT-LLM has two tables, and takes the first on any GPU before sm100.
std::string tableNameFor(const std::string& architecture, Messages& notes) {
    const std::string name = parseNumber(architecture) < 100 ? "90" : "100";
    if (name != architecture) {
        notes.emplace_back(fmt::format(
            "The table is named SM{}, since that is the one that TensorRT-LLM looks up on sm{}.", name, architecture));
    }
    return name;
}

/// Why the table may not do what the sweep promises.
Messages caveatsOf(const Tuned& tuned) {
    const Subject& sweep = tuned.sweep;
    const std::vector<Value> links =
        sweep.table.has("interconnect") ? sweep.table["interconnect"].distinct(sweep.rows) : std::vector<Value>();
    Messages notes;
    if (std::ranges::any_of(links, [](const Value& link) { return contains(link.text(), "PCIe"); })) {
        notes.push_back(Message::warning(
            "TensorRT-LLM uses its table only between GPUs with NVLink, and this sweep ran over PCIe."));
    } else if (links.empty()) {
        notes.emplace_back("TensorRT-LLM uses its table only between GPUs with NVLink.");
    }
    const auto timedOurKernel = [&sweep](Row row) {
        return sweep.datasetOf(row).format == ownRunFormat && ownKernelNamed(sweep.table["strategy"].text(row));
    };
    if (std::ranges::any_of(Groups(sweep.table, sweep.rows, {"source", "strategy"}).firstRows(), timedOurKernel)) {
        notes.push_back(
            Message::warning("the sweep timed Ringside's kernels, and the table selects TensorRT-LLM's of the "
                             "same names. Their times may differ, so confirm it with TensorRT-LLM's own benchmark."));
    }
    return notes;
}

class TableWriter {
public:
    explicit TableWriter(const Table& points) : m_points(points) {}

    /// The braces of one level, and all within.
    std::string levelOf(RowSpan rows, std::size_t level, const std::string& place) {
        const auto& [column, values] = trtllmAxes()[level];
        const std::string indent(4 * (level + 1), ' ');
        std::string text;
        for (const std::string& value : values) {
            const Rows part = Filter{column, Filter::Test::Equal, {value}}.apply(m_points, rows);
            const std::string name = join({column, value}, " ");
            if (level + 2 == trtllmAxes().size()) {
                text += indent + lineOf(part, name);
            } else {
                text += fmt::format("{0}// {1}\n{0}{{\n{2}{0}}},\n", indent, name,
                                    levelOf(part, level + 1, join({place, name}, ", ")));
            }
            if (part.empty() && !rows.empty()) {
                m_gaps[place].push_back(name);
            } else if (const Names lacking = lackingTokens(part);
                       !part.empty() && level + 2 == trtllmAxes().size() && !lacking.empty()) {
                addOnce(m_gaps[place], "tokens " + join(lacking, "/"));
            }
        }
        return text;
    }

    Names gaps() const {
        Names lines;
        for (const auto& [place, parts] : m_gaps) {
            lines.push_back(fmt::format("No data{}: {}.", place.empty() ? "" : " within " + place, join(parts, ", ")));
        }
        return lines;
    }

private:
    Names lackingTokens(RowSpan rows) const {
        Names lacking = trtllmAxes().back().second;
        for (const Row row : rows) {
            std::erase(lacking, m_points["tokens"].at(row).toString());
        }
        return lacking;
    }

    std::string lineOf(RowSpan rows, const std::string& name) const {
        const TuningTarget& target = tuningTargetNamed("trtllm");
        Names cells;
        for (const std::string& tokens : trtllmAxes().back().second) {
            const Rows cell = Filter{"tokens", Filter::Test::Equal, {tokens}}.apply(m_points, rows);
            cells.push_back(target.spell(cell.empty() ? "NCCL" : m_points["chosen"].text(cell.front())));
        }
        const std::string lacking = rows.empty() ? "any tokens" : join(lackingTokens(rows), ", ");
        return fmt::format("{{{}}}, // {}{}\n", join(cells, ", "), name,
                           lacking.empty() ? "" : "; no data at " + lacking);
    }

    const Table& m_points;
    std::map<std::string, Names> m_gaps;
};

} // namespace

TuningFile writeTrtllmTable(const Tuned& tuned) {
    std::size_t cells = 1;
    for (const auto& axis : trtllmAxes()) {
        cells *= axis.second.size();
    }
    TuningFile file{.notes = caveatsOf(tuned)};
    TableWriter writer(tuned.points);
    const std::string body = writer.levelOf(tuned.points.allRows(), 0, "");
    file.text =
        fmt::format("// Made by Ringside. Indexed by ranks, fusion, hidden size and tokens (1, 2, 4 ... 16384).\n"
                    "// 0 is NCCL, 4 ONESHOT, 5 TWOSHOT and 8 NCCL_SYMMETRIC. A cell without data is NCCL.\n"
                    "AllReduceBestStrategyTableType AllReduceBestStrategyTableSM{} = {{\n{}}};\n",
                    tableNameFor(architectureOf(tuned, file.notes), file.notes), body);
    if (tuned.points.rowCount() < cells) {
        file.notes.emplace_back(fmt::format("{} of the table's {} have no data, and hold NCCL.",
                                            formatRounded(static_cast<double>(cells - tuned.points.rowCount())),
                                            countOf(cells, "cell")));
    }
    addAll(file.notes, messagesOf(writer.gaps()));
    return file;
}

} // namespace ringside

#include "core/base/error.h"
#include "core/base/markup.h"
#include "core/report/drop_ins.h"
#include "core/table/statistics/distribution.h"

#include <filesystem>

namespace ringside {
namespace {

std::string listOf(const Table& table, const std::string& column) {
    return fmt::format("  {}: {}\n", column, printable(listValues(table[column], table.allRows())));
}

std::string fixed(double number, int decimals, std::string_view unit) {
    return isKnown(number) ? fmt::format("{:.{}f} {}", number, decimals, unit) : "unknown";
}

std::string rangesOf(const ViewResult& heatmap) {
    const Table& table = heatmap.table;
    const Distribution times(table["time_us"].knownNumbers(table.allRows()));
    return listOf(table, heatmap.series) + listOf(table, heatmap.x) + listOf(table, heatmap.y) +
           fmt::format("  time: {} to {}, in {}\n", fixed(times.min(), 4, "µs"), fixed(times.max(), 4, "µs"),
                       countOf(times.count(), "measurement"));
}

std::string winsOf(const ViewResult& map) {
    std::string text = fmt::format("  wins, of {}:\n", countOf(map.table.rowCount(), "point"));
    for (Row row = 0; row < map.key.rowCount(); ++row) {
        text += fmt::format("    {}: {} ({})\n", printable(map.key["best"].text(row)), map.key["wins"].number(row),
                            fixed(map.key["share_pct"].number(row), 1, "%"));
    }
    return text;
}

std::string regretsOf(const ViewResult& regret) {
    const Distribution all(regret.table["regret_pct"].knownNumbers(regret.table.allRows()));
    std::string text =
        fmt::format("  behind the best, from {} to {}:\n", fixed(all.min(), 2, "%"), fixed(all.max(), 2, "%"));
    for (Row row = 0; row < regret.key.rowCount(); ++row) {
        text += fmt::format("    {}: mean {}, worst {}\n", printable(regret.key["series"].text(row)),
                            fixed(regret.key["mean_pct"].number(row), 2, "%"),
                            fixed(regret.key["worst_pct"].number(row), 2, "%"));
    }
    return text;
}

void addFigures(DropIn& made, const std::shared_ptr<const Dataset>& dataset, ViewSpec spec, const std::string& stem) {
    for (const auto& [view, suffix, summarise] : {std::tuple{"heatmap", "_heatmap", &rangesOf},
                                                  {"strategy-map", "_best_strategy", &winsOf},
                                                  {"regret", "_strategy_difference_heatmap", &regretsOf}}) {
        spec.view = view;
        const Analysis& analysis =
            made.figures.emplace_back(ReportFigure{analyseSlice({dataset}, spec), stem + suffix}).analysis;
        made.summary += summarise(analysis.result);
        if (analysis.slices.size() > 1) {
            addOnce(made.warnings, {fmt::format("{} has {} slices, and only this is drawn: {}", stem,
                                                analysis.slices.size(), analysis.slices[analysis.shown].label),
                                    {Remedy::filter("choose another", "")}});
        }
    }
}

} // namespace

DropIn trtllmFigures(const Datasets& datasets, const ViewSpec& asked) {
    DropIn made;
    for (const auto& dataset : ofKind(datasets, Kind::Sweep)) {
        const std::string name = std::filesystem::path(dataset->path).stem();
        const Subject subject = makeSubject({dataset}, Kind::Sweep, asked);
        Names folders;
        for (const Value& fusion : subject.table["fusion"].distinct(subject.rows)) {
            std::string folder = safeFileName(fusion.toString());
            while (isOneOf(folder, folders)) {
                folder += '_';
            }
            folders.push_back(folder);
            made.summary += fmt::format("{}, fusion {}\n", printable(name), printable(fusion.toString()));
            ViewSpec spec = asked;
            spec.where.push_back(Filter::equal("fusion", fusion));
            addFigures(made, dataset, spec, fmt::format("{}/{}", folder, name));
        }
    }
    if (made.figures.empty()) {
        throw Error("no benchmark.tp*.csv has a measurement to draw");
    }
    return made;
}

} // namespace ringside

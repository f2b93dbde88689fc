#include "ui/plot/scenes/scenes.h"

#include "core/base/error.h"
#include "core/views/selection.h"

#include <QRegularExpression>

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t mostPanels = 100;

Inset insetOf(const Table& table) {
    constexpr std::size_t mostRows = 8;
    const std::size_t shown = table.rowCount() > mostRows ? mostRows - 1 : table.rowCount();
    Inset inset(shown == 0 ? 0 : shown + 1);
    for (const std::string& column : shown == 0 ? Names{} : table.names()) {
        inset.front() << plainText(column);
        for (Row row = 0; row < shown; ++row) {
            inset[row + 1] << plainText(table[column].text(row));
        }
    }
    if (shown < table.rowCount()) {
        inset.push_back({QString("and %1 more").arg(table.rowCount() - shown)});
    }
    return inset;
}

std::string subtitleOf(const Analysis& analysis) {
    const ViewSpec& spec = analysis.spec;
    const auto applies = [&analysis](const Filter& filter) { return analysis.subject.has(filter.column); };
    Names parts{analysis.slices[analysis.shown].label};
    for (const std::vector<Filter>* filters : {&spec.where, &spec.shared}) {
        for (const Filter& filter : *filters) {
            // The slice's label already has the value of each of its own columns.
            if (applies(filter) && std::ranges::count(spec.slice, filter.column, &Filter::column) == 0) {
                parts.push_back("only where " + describeFilter(filter));
            }
        }
    }
    if (const auto leftOut = std::ranges::count_if(
            spec.excluded, [&](const auto& conditions) { return std::ranges::all_of(conditions, applies); })) {
        parts.push_back(countOf(leftOut, "selection") + " left out");
    }
    return join(parts, " · ");
}

} // namespace

void dropCommandAdvice(QStringList& notes) {
    static const QRegularExpression advice(";( [^;]*)? --[a-z][^;]*$");
    notes.replaceInStrings(advice, ".");
}

Scene sceneOf(const Analysis& analysis, Theme theme) {
    const ThemeScope scope(theme);
    static const std::map<std::string, Scene (*)(const ViewResult&, const ViewSpec&)> builders{
        {"heatmap", heatmapScene},     {"strategy-map", strategyMapScene}, {"regret", regretScene},
        {"boxplot", boxplotScene},     {"iterations", iterationsScene},    {"pareto", paretoScene},
        {"parallel", parallelScene},   {"determinism", determinismScene},  {"curves", curvesScene},
        {"breakdown", breakdownScene}, {"stragglers", stragglersScene},    {"tuning", tuningScene},
        {"what-if", whatIfScene},      {"compare", comparisonScene},
    };
    const ViewResult& result = analysis.result;
    Scene scene = result.table.rowCount() == 0 ? Scene() : builders.at(analysis.spec.view)(result, analysis.spec);
    if (scene.panels.size() > mostPanels) {
        throw Error("the figure would have {} panels, and {} is the most; keep fewer with --where", scene.panels.size(),
                    mostPanels);
    }

    scene.theme = theme;
    scene.inset = insetOf(result.inset);
    scene.title = plainText(result.title);
    scene.subtitle = plainText(subtitleOf(analysis));
    scene.finding = plainText(result.finding);
    for (const std::string& note : result.notes) {
        scene.notes << plainText(note);
    }
    scene.source = "Source: " + plainText(analysis.origin) + ".";
    return scene;
}

HoverText& HoverText::add(std::string_view name, const Value& value, std::string_view unit) {
    if (value.known()) {
        m_lines << plainText(name) + '\t' +
                       plainText(join(
                           {value.isNumber() ? formatPrecise(value.number()) : value.text(), std::string(unit)}, " "));
    }
    return *this;
}

} // namespace ringside

#include "ui/export/printed_chart.h"

#include "core/views/analysis_chart.h"

namespace ringside {

Chart printedChart(const Analysis& analysis, const FigureOptions& options) {
    Chart chart = chartOf(analysis, [](const Message& note) { return note.sentence(); });
    chart.style = options.style;
    const auto reword = [](std::string& text, const std::string& own) { text = own.empty() ? text : own; };
    reword(chart.title, options.title);
    for (Panel& panel : chart.panels) {
        reword(panel.x.title, options.xLabel);
        reword(panel.y.title, options.yLabel);
    }
    const auto hide = [&options](const char* part, auto&... contents) {
        if (isOneOf(part, options.hidden)) {
            (contents.clear(), ...);
        }
    };
    hide("title", chart.title);
    hide("caption", chart.subtitle, chart.source);
    hide("finding", chart.finding);
    hide("legend", chart.legend);
    hide("table", chart.inset);
    hide("notes", chart.notes);
    return chart;
}

} // namespace ringside

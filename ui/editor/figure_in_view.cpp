#include "ui/editor/figure_in_view.h"

#include "cli/plot_command_line.h"
#include "core/base/error.h"
#include "core/base/markup.h"
#include "core/views/analysis_chart.h"
#include "ui/plot/board_figure.h"

namespace ringside {

namespace {

std::vector<Analysis> editedAnalyses(const FigureInView& shown, const Exploration& state) {
    std::vector<Analysis> analyses;
    for (const auto& [view, analysis] : shown.panes) {
        const ViewSpec now = state.specOf(view);
        ViewSpec& spec = analyses.emplace_back(*analysis).spec;
        spec.edits = now.edits;
        spec.zoom = now.zoom;
    }
    return analyses;
}

} // namespace

std::unique_ptr<Drawing> FigureInView::printed(const Exploration& state) const {
    const std::vector<Analysis> analyses = editedAnalyses(*this, state);
    if (const NamedBoard* board = state.boardOf(viewKey(panes.front().first))) {
        return std::make_unique<BoardFigure>(printedBoard(board->layout, analyses));
    }
    return std::make_unique<Figure>(Figure::zoomedLike(printedChart(analyses.front()), analyses.front().spec.zoom));
}

std::string FigureInView::command(const Exploration& state, const PageSetup& page) const {
    if (const NamedBoard* board = state.boardOf(viewKey(panes.front().first))) {
        const std::string workspace = savedAs(page);
        if (workspace.empty()) {
            throw Error("a command draws a board from its workspace, so save the workspace first");
        }
        return boardCommandLine(workspace, board->name, page, name() + ".svg");
    }
    Analysis analysis = editedAnalyses(*this, state).front();
    const Figure figure = Figure::zoomedLike(printedChart(analysis), analysis.spec.zoom);
    analysis.spec.zoom = figure.zoom();
    return plotCommandLine(analysis, figure.chart(), sources, overrides, page, name() + ".svg");
}

std::string FigureInView::name() const {
    const View& first = panes.front().first;
    return first.pane > 0 ? safeFileName(key.substr(boardKey("").size())) : std::string(first.name);
}

} // namespace ringside

#include "app/console.h"
#include "app/inputs.h"
#include "cli/wording.h"
#include "core/base/error.h"
#include "core/chart/editing.h"
#include "core/views/analysis_chart.h"
#include "ui/export/figure_file.h"
#include "ui/plot/board_figure.h"

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

Names valuesAmongSlices(const Analysis& analysis, const std::string& column) {
    Names values;
    for (const Slice& slice : analysis.slices) {
        if (const auto own = std::ranges::find(slice.filters, column, &Filter::column); own != slice.filters.end()) {
            addOnce(values, own->values.front());
        }
    }
    return values;
}

void tellSlice(const Analysis& analysis) {
    const Slice& shown = analysis.slices[analysis.shown];
    if (!shown.label.empty()) {
        tell("Slice: " + shown.label);
    }
    Names choices;
    for (const Filter& filter : shown.filters) {
        if (const Names values = valuesAmongSlices(analysis, filter.column); values.size() > 1) {
            choices.push_back(fmt::format("{} ({})", filter.column, join(values, ", ")));
        }
    }
    if (!choices.empty()) {
        tell(fmt::format("It is one of {}; choose another with --where on {}.", analysis.slices.size(),
                         join(choices, ", ")));
    }
}

/// A workspace's slice is only a wish, since its data may have changed. One that was typed is not.
void checkSlice(const Analysis& analysis, const std::vector<Filter>& typed) {
    for (const Filter& filter : typed) {
        if (std::ranges::count(analysis.spec.slice, filter) == 0) {
            Names own;
            std::ranges::transform(analysis.spec.slice, std::back_inserter(own), &Filter::toString);
            const Names values = valuesAmongSlices(analysis, filter.column);
            throw Error(
                "no slice has {}; the nearest has {}{}", excerpt(filter.toString()), join(own, ", "),
                values.size() < 2 ? "" : fmt::format("; the values of {} are: {}", filter.column, join(values, ", ")));
        }
    }
}

void tellOfFigure(const Analysis& analysis) {
    tellSlice(analysis);
    Messages notes = analysis.result.notes;
    addAll(notes, analysis.result.details);
    std::erase(notes, Message(analysis.result.finding));
    for (const Message& note : notes) {
        tell("note: " + consoleSentence(note));
    }
    if (analysis.result.table.rowCount() > 0) {
        tell(analysis.spec.edits.style.renamedInProse(analysis.result.finding));
    }
}

/// `key` is that of the view or the board, whose last export in the window says what the flags leave open.
void writeDrawing(const Drawing& drawing, const Request& request, const Inputs& inputs, const std::string& key) {
    const std::map<std::string, PageSetup> saved = inputs.workspace.value_or(Workspace()).exploration.pages;
    const PageSetup page = request.page.orElse(saved.contains(key) ? saved.at(key) : PageSetup());
    const OffscreenApplication application(request);
    if (const std::string warning = pageFor(drawing, page).warning();
        !warning.empty() && !lowerCase(page.size).ends_with("px")) {
        tell("warning: " + warning);
    }
    paintFile(request.output, drawing, page)();
}

void checkAndTellEdits(std::span<const Chart> charts, const Edits& typed) {
    checkEditsTaken(charts, typed);
    for (const Chart& chart : charts) {
        for (const std::string& cause : std::views::values(chart.refusedEdits)) {
            tell("warning: " + cause);
        }
    }
}

void plotView(const Request& request, const Inputs& inputs) {
    const Analysis analysis = analyseSlice(datasetsOf(inputs.sources), inputs.specFor(request));
    checkSlice(analysis, request.spec.slice);
    tellIgnoredFlags(request, {analysis.spec.view});
    tellOfFigure(analysis);
    Chart chart = printedChart(analysis);
    if (chart.panels.empty()) {
        throw Error("there is nothing to draw. {}", analysis.result.finding);
    }
    checkAndTellEdits({&chart, 1}, request.spec.edits);
    const Figure figure = request.spec.zoom.empty() ? Figure::zoomedLike(std::move(chart), analysis.spec.zoom)
                                                    : Figure(std::move(chart), request.spec.zoom);
    writeDrawing(figure, request, inputs, request.spec.view.empty() ? inputs.workspace.value_or(Workspace()).view : "");
}

struct PaneToDraw {
    ViewSpec spec;
    SourceChoices sources;
};

void plotBoard(const Request& request, const Inputs& inputs, const NamedBoard& board,
               const std::vector<PaneToDraw>& toDraw) {
    if (!request.spec.zoom.empty()) {
        throw Error("the option zoom is for a figure of one view");
    }
    Names views;
    std::vector<Analysis> panes;
    for (const auto& [spec, sources] : toDraw) {
        views.push_back(spec.view);
        const Datasets datasets = datasetsOf(chosenSources(inputs.list, sources));
        checkSlice(panes.emplace_back(analyseSlice(datasets, spec)), request.spec.slice);
        tellOfFigure(panes.back());
    }
    tellIgnoredFlags(request, views);
    BoardLayout layout = board.layout;
    layout.title = request.spec.edits.title.empty() ? layout.title : request.spec.edits.title;
    Board printed = printedBoard(layout, panes);
    checkAndTellEdits(printed.charts, request.spec.edits);
    writeDrawing(BoardFigure(std::move(printed)), request, inputs, boardKey(board.name));
}

/// The board that is named, or that the workspace had in front. Null if neither is meant.
const NamedBoard* savedBoard(const Request& request, const Workspace* workspace) {
    if (request.boardName.empty()) {
        return workspace != nullptr && request.spec.view.empty() ? workspace->exploration.boardOf(workspace->view)
                                                                 : nullptr;
    }
    if (workspace == nullptr || !request.spec.view.empty()) {
        throw Error(
            "--figure needs a workspace in place of the view, as in: ringside plot FILE.ringside --figure NAME");
    }
    const Exploration& exploration = workspace->exploration;
    if (const NamedBoard* board = exploration.boardOf(boardKey(request.boardName))) {
        return board;
    }
    const Names names = exploration.boardNames();
    throw Error("the workspace has no figure {}; {}", excerpt(request.boardName),
                names.empty() ? "it has no boards" : "its figures are: " + join(names, ", "));
}

} // namespace

ExitStatus runPlot(const Request& request) {
    checkFigurePath(request.output);
    checkOptions(request.page);
    const Inputs inputs = Inputs::open(request, [&request](const Workspace& workspace) {
        const NamedBoard* board = savedBoard(request, &workspace);
        return board != nullptr ? Names{board->name} : Names();
    });
    const Workspace* workspace = inputs.workspace ? &*inputs.workspace : nullptr;
    // The title stands above a board, and not above each of its views.
    Request ofPane = request;
    ofPane.spec.edits.title.clear();
    std::vector<PaneToDraw> panes;
    if (const NamedBoard* board = savedBoard(request, workspace); board != nullptr && workspace != nullptr) {
        const Exploration& exploration = workspace->exploration;
        for (const View& pane : exploration.viewsOfPage(boardKey(board->name))) {
            panes.push_back({overlaid(exploration.specOf(pane), withSavedStyle(ofPane)), exploration.sourcesOf(pane)});
        }
        plotBoard(request, inputs, *board, panes);
    } else if (const Names views = split(request.spec.view, ','); views.size() > 1) {
        for (const std::string& view : views) {
            ofPane.spec.view = view;
            panes.push_back({inputs.specFor(ofPane)});
        }
        plotBoard(request, inputs, {}, panes);
    } else {
        plotView(request, inputs);
    }
    return Done;
}

} // namespace ringside

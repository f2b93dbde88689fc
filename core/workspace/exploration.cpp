#include "core/workspace/exploration.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/views/analysis_chart.h"

#include <algorithm>
#include <utility>

namespace ringside {

std::string viewKey(const View& view) {
    return fmt::format("{}/{}{}{}", kindName(view.kind.value_or(Kind::Plain)), view.name,
                       view.number == 0 ? "" : fmt::format("#{}", view.number),
                       view.pane == 0 ? "" : fmt::format("@{}", view.pane));
}

ViewSpec Exploration::specOf(const View& view) const {
    const auto changed = views.find(viewKey(view));
    ViewSpec spec = changed == views.end() ? ViewSpec() : changed->second;
    spec.view = view.name;
    spec.kind = view.kind;
    spec.shared = filters;
    spec.excluded = excluded;
    if (const auto slice = slices.find(view.kind.value_or(Kind::Plain)); slice != slices.end() && view.pane == 0) {
        spec.slice = slice->second;
    }

    if (view.takesBrush && selection.kind == view.kind) {
        spec.brush = selection.conditions;
    }
    spec.edits.style = style;
    if (const NamedBoard* board = boardOf(viewKey(view))) {
        spec.edits = overlaid(std::move(spec.edits), board->edits);
    }
    return spec;
}

std::optional<View> viewOfKey(std::string_view key) {
    const std::size_t slash = key.find('/');
    const std::size_t sign = std::min(key.find_first_of("#@"), key.size());
    const double count = sign == key.size() ? 0 : parseNumber(key.substr(sign + 1));
    if (slash >= sign || !isKnown(count) || count < 0 || count >= 1e6) {
        return std::nullopt;
    }
    const bool isAdded = key.substr(sign).starts_with('#');
    for (const View& declared : allViews()) {
        if (declared.name != key.substr(slash + 1, sign - slash - 1) || (declared.kind && isAdded)) {
            continue;
        }
        View view = declared;
        (isAdded ? view.number : view.pane) = static_cast<std::size_t>(count);
        for (int kind = 0; kind <= static_cast<int>(Kind::Plain); ++kind) {
            view.kind = declared.kind.value_or(static_cast<Kind>(kind));
            if (viewKey(view) == key) {
                return view;
            }
        }
    }
    return std::nullopt;
}

std::vector<View> Exploration::openViews(const Datasets& datasets) const {
    std::vector<View> open;
    for (View view : allViews()) {
        // A view of any kind has a page by itself only where no other view fits.
        view.kind = view.kind.value_or(Kind::Plain);
        if (view.draw != nullptr && applies(view, datasetsFor(view, datasets))) {
            open.push_back(std::move(view));
        }
    }
    std::ranges::move(addedCharts(datasets), std::back_inserter(open));
    return open;
}

std::vector<View> Exploration::addedCharts(const Datasets& datasets) const {
    std::vector<View> added;
    for (const auto& [key, spec] : views) {
        if (const std::optional<View> view = viewOfKey(key); view && view->number > 0 && applies(*view, datasets)) {
            added.push_back(*view);
        }
    }
    std::ranges::stable_sort(added, {}, &View::number);
    return added;
}

std::string Exploration::addChart(Kind kind) {
    View chart = viewOffering(Action::OpenAnother);
    chart.kind = kind;
    chart.number = 2;
    for (const auto& [key, spec] : views) {
        if (const std::optional<View> view = viewOfKey(key)) {
            chart.number = std::max(chart.number, view->number + 1);
        }
    }
    views[viewKey(chart)].set(tableOption().key, tables::rows);
    return viewKey(chart);
}

void Exploration::setSlice(const View& view, std::vector<Filter> slice) {
    (view.pane > 0 ? views[viewKey(view)].slice : slices[view.kind.value_or(Kind::Plain)]) = std::move(slice);
}

std::string pageTitleOf(const View& view) {
    return join({std::string(view.shortTitle), view.number > 0 ? std::to_string(view.number) : ""}, " ");
}

std::string boardKey(std::string_view name) {
    return fmt::format("board/{}", name);
}

Names Exploration::boardNames() const {
    Names names(boards.size());
    std::ranges::transform(boards, names.begin(), &NamedBoard::name);
    return names;
}

const NamedBoard* Exploration::boardOf(std::string_view key) const {
    const auto found = std::ranges::find_if(
        boards, [key](const NamedBoard& board) { return boardKey(board.name) == key || isOneOf(key, board.panes); });
    return found == boards.end() ? nullptr : &*found;
}

NamedBoard* Exploration::boardOf(std::string_view key) {
    const NamedBoard* found = std::as_const(*this).boardOf(key);
    return found != nullptr ? &boards[found - boards.data()] : nullptr;
}

std::vector<View> Exploration::viewsOfPage(std::string_view key) const {
    const NamedBoard* board = boardOf(key);
    std::vector<View> shown;
    for (const std::string& one : board ? board->panes : Names{std::string(key)}) {
        if (const std::optional<View> view = viewOfKey(one)) {
            shown.push_back(*view);
        }
    }
    return shown;
}

Edits& Exploration::sharedEditsOf(const View& view) {
    NamedBoard* board = boardOf(viewKey(view));
    return board != nullptr ? board->edits : views[viewKey(view)].edits;
}

std::string Exploration::addBoard() {
    std::size_t number = boards.size() + 1;
    const auto name = [&number] { return fmt::format("Figure {}", number); };
    while (boardOf(boardKey(name())) != nullptr) {
        ++number;
    }
    // Several views leave little room, and these two parts are the least missed.
    boards.push_back({.name = name(), .edits = {.hiddenParts = {"table", "notes"}}});
    return boardKey(name());
}

void Exploration::addPane(std::string_view board, const View& view, const std::vector<ListedSource>& list) {
    NamedBoard* target = boardOf(board);
    if (!target || target->panes.size() == mostBoardCharts) {
        return;
    }
    View pane = view;
    pane.number = 0;
    pane.pane = 1;
    while (boardOf(viewKey(pane)) != nullptr) {
        ++pane.pane;
    }
    ViewSpec own = views.contains(viewKey(view)) ? views[viewKey(view)] : ViewSpec();
    own.slice = specOf(view).slice;
    // The panes follow their board in these, and a board starts from its first pane.
    const std::string legend = std::exchange(own.edits.legend, {});
    const Names hiddenParts = std::exchange(own.edits.hiddenParts, {});
    if (target->panes.empty()) {
        target->edits.legend = legend;
        target->edits.hiddenParts = unionOf(target->edits.hiddenParts, hiddenParts);
    }
    target->edits.hiddenSeries = unionOf(target->edits.hiddenSeries, std::exchange(own.edits.hiddenSeries, {}));
    views[target->panes.emplace_back(viewKey(pane))] = own;
    if (const SourceChoices choices = view.pane > 0 ? sourcesOf(view) : choicesFor(view, list); !choices.empty()) {
        paneSources[viewKey(pane)] = choices;
    }
}

Names Exploration::addressesOn(const Names& namesOfBoards) const {
    Names addresses;
    for (const std::string& board : namesOfBoards) {
        for (const View& pane : viewsOfPage(boardKey(board))) {
            for (const SourceChoice& choice : sourcesOf(pane)) {
                addOnce(addresses, choice.address);
            }
        }
    }
    return addresses;
}

SourceChoices Exploration::sourcesOf(const View& view) const {
    const auto own = paneSources.find(viewKey(view));
    return own == paneSources.end() ? SourceChoices() : own->second;
}

void Exploration::removePane(const std::string& pane) {
    if (NamedBoard* board = boardOf(pane)) {
        views.erase(pane);
        paneSources.erase(pane);
        std::erase(board->panes, pane);
    }
}

void Exploration::removeBoard(const std::string& board) {
    if (const NamedBoard* found = boardOf(board)) {
        for (const std::string& pane : found->panes) {
            views.erase(pane);
            paneSources.erase(pane);
        }
        pages.erase(board);
        boards.erase(boards.begin() + (found - boards.data()));
    }
}

void Exploration::renameBoard(const std::string& board, const std::string& name) {
    if (NamedBoard* found = boardOf(board); found != nullptr && !name.empty() && boardOf(boardKey(name)) == nullptr) {
        if (auto page = pages.extract(board)) {
            pages[boardKey(name)] = page.mapped();
        }
        found->name = name;
    }
}

Board printedBoard(const BoardLayout& layout, const std::vector<Analysis>& panes) {
    std::vector<Chart> charts;
    for (const Analysis& pane : panes) {
        if (charts.emplace_back(printedChart(pane)).panels.empty()) {
            throw Error("there is nothing to draw. {}", pane.result.finding);
        }
    }
    if (charts.empty()) {
        throw Error("the board has no views");
    }
    Board board = composeBoard(layout, std::move(charts));
    std::ranges::transform(panes, board.zooms.begin(), [](const Analysis& pane) { return pane.spec.zoom; });
    return board;
}

} // namespace ringside

#include "ui/explore/shown_view.h"

#include "core/base/error.h"
#include "core/views/analysis_chart.h"
#include "core/views/family.h"
#include "ui/common/window_wording.h"

namespace ringside {
namespace {

std::optional<Figure> detailOf(const Datasets& datasets, const ShownView& shown, const Selection& selection,
                               Theme theme, SubjectCache& cache) {
    const Analysis& analysis = *shown.analysis;
    const auto closeUp = familyOf(analysis.subject.kind).closeUp;
    if (selection.empty() || selection.kind != analysis.subject.kind ||
        (closeUp == nullptr && analysis.view->closeUp == nullptr)) {
        return std::nullopt;
    }
    std::optional<Chart> chart = analysis.view->closeUp != nullptr
                                     ? analysis.view->closeUp(analysis, shown.selectedRows)
                                     : closeUp(datasets, analysis, selection.conditions, shown.selectedRows, cache);
    return chart ? std::optional(Figure(std::move(*chart), {}, theme)) : std::nullopt;
}

bool isAdvice(const Message& message) {
    return std::ranges::any_of(message.remedies, hasButton);
}

/// A warning stays on the figure, even where it has a button too.
std::string wordsUnderFigure(const Message& note) {
    if (!isAdvice(note)) {
        return windowSentence(note);
    }
    return note.severity == Message::Severity::Note ? "" : note.sentence();
}

Chart chartOfFailure(const std::exception& error, ShownView& shown) {
    const Message failure = messageOf(error);
    shown = {.advice = isAdvice(failure) ? Messages{failure} : Messages()};
    const std::string cause = capitalised(isAdvice(failure) ? failure.text : windowText(failure));
    return {.title = "Nothing to draw", .finding = cause.ends_with('.') ? cause : cause + "."};
}

/// Fills in all of `shown` but its figure, which on a board depends on the others.
Chart analysePane(const PageInputs& inputs, const PageInputs::OfPane& pane, SubjectCache& cache, ShownView& shown) {
    if (!pane.failure.empty()) {
        return chartOfFailure(Error("{}", pane.failure), shown);
    }
    if (pane.datasets.empty()) {
        return {.title = "Nothing to draw", .finding = "Its sources have no data for this view."};
    }
    try {
        if (!shown.analysis) {
            shown.analysis = std::make_shared<const Analysis>(analyseSlice(pane.datasets, pane.spec, &cache));
        }
        Chart chart = chartOf(*shown.analysis, pane.edits, wordsUnderFigure);
        shown.selectedRows = selectedRows(*shown.analysis, inputs.selection);
        if (chart.parallelAxes.empty()) {
            shown.selectedMarks = selectedMarks(*shown.analysis, inputs.selection);
        }
        shown.detail = detailOf(pane.datasets, shown, inputs.selection, inputs.theme, cache);
        std::ranges::copy_if(shown.analysis->result.notes, std::back_inserter(shown.advice), isAdvice);
        return chart;
    } catch (const Error& error) {
        return chartOfFailure(error, shown);
    }
}

} // namespace

bool hasButton(const Remedy& remedy) {
    using enum Remedy::Means;
    if (remedy.means == Fact || remedy.means == FactOfSome) {
        return remedy.name == "gpus" || remedy.name == "ranks";
    }
    // A value that ends in N only shows the form of a condition.
    return (remedy.means == Filter || remedy.means == ViewSetting) && !remedy.value.empty() &&
           !remedy.value.ends_with("=N");
}

ShownPage ShownPage::make(const PageInputs& inputs, const std::vector<std::shared_ptr<const Analysis>>& reusable,
                          const std::vector<std::shared_ptr<SubjectCache>>& caches) {
    ShownPage page{std::vector<ShownView>(inputs.panes.size())};
    std::vector<Chart> charts;
    for (std::size_t at = 0; at < inputs.panes.size(); ++at) {
        page.panes[at].analysis = reusable[at];
        charts.push_back(analysePane(inputs, inputs.panes[at], *caches[at], page.panes[at]));
    }
    Board board = composeBoard(inputs.layout, std::move(charts));
    for (std::size_t at = 0; at < board.charts.size(); ++at) {
        try {
            page.panes[at].figure = Figure(std::move(board.charts[at]), {}, inputs.theme);
        } catch (const Error& error) {
            const Chart why = chartOfFailure(error, page.panes[at]);
            page.panes[at].figure = Figure(why, {}, inputs.theme);
        }
    }
    page.heading = Figure(std::move(board.heading), {}, inputs.theme);
    return page;
}

ShownView ShownView::ofMessage(const std::string& title, const std::string& text, Theme theme) {
    return {.figure = Figure({.title = title, .finding = text}, {}, theme)};
}

} // namespace ringside

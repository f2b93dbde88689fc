#include "ui/workbench/shown_view.h"

#include "core/data/error.h"
#include "core/data/groups.h"
#include "ui/figures/scenes/scenes.h"

namespace ringside {
namespace {

std::optional<Figure> detailOf(const Datasets& datasets, const ShownView& shown, const Selection& selection,
                               Theme theme) {
    const Analysis& analysis = *shown.analysis;
    if (selection.empty() || selection.kind != Kind::Sweep || analysis.subject.kind != Kind::Sweep ||
        Groups(analysis.subject.table, shown.selectedRows, {"ranks", "tokens", "hidden", "bytes"}).size() != 1) {
        return std::nullopt;
    }
    ViewSpec spec{.view = "boxplot",
                  .kind = Kind::Sweep,
                  .where = selection.conditions,
                  .shared = analysis.spec.shared,
                  .excluded = analysis.spec.excluded,
                  .logScale = false};
    spec.where.insert(spec.where.end(), analysis.spec.slice.begin(), analysis.spec.slice.end());
    Scene scene = sceneOf(analyseSlice(datasets, spec), theme);
    if (scene.panels.empty()) {
        return std::nullopt;
    }
    // The page above has the rest.
    scene.title = scene.subtitle = scene.finding = scene.panels.front().x.title = {};
    scene.notes.clear();
    return Figure(scene, {});
}

} // namespace

ShownView ShownView::make(const Datasets& datasets, const ViewSpec& spec, const Selection& selection, Theme theme,
                          std::shared_ptr<const Analysis> reusable) {
    ShownView shown{reusable ? std::move(reusable) : std::make_shared<const Analysis>(analyseSlice(datasets, spec))};
    shown.figure = Figure(sceneOf(*shown.analysis, theme), {});
    shown.selectedRows = ringside::selectedRows(*shown.analysis, selection);
    if (shown.figure.scene().parallelAxes.empty()) {
        shown.selectedMarks = ringside::selectedMarks(*shown.analysis, selection);
    }
    shown.detail = detailOf(datasets, shown, selection, theme);
    return shown;
}

ShownView ShownView::ofMessage(const QString& title, const QString& text, Theme theme) {
    return {.figure = Figure({.theme = theme, .title = title, .finding = text}, {})};
}

} // namespace ringside

#include "ui/explore/shown_view.h"

#include "core/table/groups.h"
#include "ui/plot/scenes/scenes.h"

namespace ringside {
namespace {

std::optional<Figure> detailOf(const Datasets& datasets, const ShownView& shown, const Selection& selection,
                               Theme theme, SubjectCache& cache) {
    const Analysis& analysis = *shown.analysis;
    if (selection.empty() || selection.kind != Kind::Sweep || analysis.subject.kind != Kind::Sweep ||
        Groups(analysis.subject.table, shown.selectedRows, {"ranks", "tokens", "hidden", "bytes"}).size() != 1) {
        return std::nullopt;
    }
    ViewSpec spec{.view = "boxplot",
                  .kind = Kind::Sweep,
                  .where = selection.conditions,
                  .shared = analysis.spec.shared,
                  .excluded = analysis.spec.excluded};
    spec.where.insert(spec.where.end(), analysis.spec.slice.begin(), analysis.spec.slice.end());
    const ViewResult boxes = analyseSlice(datasets, spec, &cache).result;
    return boxes.table.rowCount() == 0 ? std::nullopt : std::optional(Figure(pointScene(boxes, theme), {}));
}

/// The notes name the command line's way to do a thing.
void adviseForWindow(QStringList& notes) {
    for (const auto& [flag, control] : {std::pair{"with --where stage=init", "from the list above"},
                                        {"with --where rank=N", "under Filters"},
                                        {"--where placement=in-place shows", "a filter on placement shows"},
                                        {"with --by rank", "under Ranks"},
                                        {"with --set gpus=N", "with Ctrl+G"},
                                        {"with --launches 9", "of nine launches"},
                                        {"with --set 'LOG:ranks=N'", "with Ctrl+G"},
                                        {"with --where 'iteration>0'", "under Filters"},
                                        {"with --set running_totals=subtract", "under Problems"}}) {
        notes.replaceInStrings(flag, control);
    }
    dropCommandAdvice(notes);
}

} // namespace

ShownView ShownView::make(const Datasets& datasets, const ViewSpec& spec, const Selection& selection, Theme theme,
                          std::shared_ptr<const Analysis> reusable, SubjectCache& cache) {
    ShownView shown{reusable ? std::move(reusable)
                             : std::make_shared<const Analysis>(analyseSlice(datasets, spec, &cache))};
    Scene scene = sceneOf(*shown.analysis, theme);
    adviseForWindow(scene.notes);
    shown.figure = Figure(std::move(scene), {});
    shown.selectedRows = ringside::selectedRows(*shown.analysis, selection);
    if (shown.figure.scene().parallelAxes.empty()) {
        shown.selectedMarks = ringside::selectedMarks(*shown.analysis, selection);
    }
    shown.detail = detailOf(datasets, shown, selection, theme, cache);
    return shown;
}

ShownView ShownView::ofMessage(const QString& title, const QString& text, Theme theme) {
    return {.figure = Figure({.theme = theme, .title = title, .finding = text}, {})};
}

} // namespace ringside

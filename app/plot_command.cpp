#include "app/console.h"
#include "core/data/error.h"
#include "ui/export/figure_file.h"
#include "ui/figures/scenes/scenes.h"

#include <QApplication>

namespace ringside {
namespace {

void tellSlice(const Analysis& analysis) {
    const Slice& shown = analysis.slices[analysis.shown];
    if (!shown.label.empty()) {
        tell("Slice: " + shown.label);
    }
    Names choices;
    for (std::size_t at = 0; at < shown.filters.size(); ++at) {
        Names values;
        for (const Slice& slice : analysis.slices) {
            addOnce(values, slice.filters[at].values.front());
        }
        if (values.size() > 1) {
            choices.push_back(fmt::format("{} ({})", shown.filters[at].column, join(values, ", ")));
        }
    }
    if (!choices.empty()) {
        tell(fmt::format("It is one of {}; choose another with --where on {}.", analysis.slices.size(),
                         join(choices, ", ")));
    }
}

} // namespace

ExitStatus runPlot(const Request& request) {
    const FigureFile file{request.output, request.size, request.dpi};
    file.check();
    const Analysis analysis = analyseSlice(datasetsOf(openAndTell(request)), request.spec);
    tellSlice(analysis);
    for (const std::string& note : unionOf(analysis.result.notes, analysis.result.details)) {
        tell("note: " + note);
    }
    const Figure figure(sceneOf(analysis), request.spec.zoom);
    if (figure.scene().panels.empty()) {
        throw Error("there is nothing to draw. {}", analysis.result.finding);
    }
    tell(analysis.result.finding);
    if (const double points = file.textPoints(figure); points < 6 && !lowerCase(request.size).ends_with("px")) {
        tell(fmt::format(
            "warning: at this size the text is {:.1f} pt; choose a larger --size, or fewer panels with --where",
            points));
    }

    // A desktop's theme plug-in would look for a display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt grumbles about desktop settings that a figure does not need.
    qInstallMessageHandler([](QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
        if (!message.startsWith("QStandardPaths")) {
            tell(message.toStdString());
        }
    });
    QtArguments arguments(request, {"-platform", "offscreen"});
    const QApplication application(arguments.count(), arguments.values());
    file.paint(figure)();
    return Done;
}

} // namespace ringside

#include "ui/export/printed_scene.h"

#include "ui/plot/scenes/scenes.h"

namespace ringside {

Scene printedScene(const Analysis& analysis, const FigureOptions& options) {
    Scene scene = sceneOf(analysis, Theme::Light);
    dropCommandAdvice(scene.notes);
    const auto reword = [](QString& text, const std::string& own) { text = own.empty() ? text : plainText(own); };
    reword(scene.title, options.title);
    for (Panel& panel : scene.panels) {
        reword(panel.x.title, options.xLabel);
        reword(panel.y.title, options.yLabel);
    }
    const auto hide = [&options](const char* part, auto&... contents) {
        if (isOneOf(part, options.hidden)) {
            (contents.clear(), ...);
        }
    };
    hide("title", scene.title);
    hide("caption", scene.subtitle, scene.source);
    hide("finding", scene.finding);
    hide("legend", scene.legend);
    hide("table", scene.inset);
    hide("notes", scene.notes);
    return scene;
}

} // namespace ringside

#include "app/console.h"
#include "core/data/error.h"
#include "ui/workbench/main_window.h"

#include <QApplication>

#include <algorithm>

namespace ringside {

ExitStatus runWindow(const Request& request) {
    // Qt would abort.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw Error("there is no display for the window; these commands need none: info, table, plot, sweep");
    }
    QtArguments arguments(request);
    const QApplication application(arguments.count(), arguments.values());
    MainWindow window(request.overrides);
    window.show();
    QStringList paths;
    for (const std::string& path : request.paths) {
        paths << QString::fromStdString(path);
    }
    window.open(paths);
    if (request.examples) {
        window.openExamples();
    }
    QApplication::exec();
    return Done;
}

} // namespace ringside

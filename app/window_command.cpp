#include "app/console.h"
#include "core/base/error.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QIcon>

#include <algorithm>
#include <filesystem>

namespace ringside {

namespace {

constexpr const char* noDisplay = "there is no display for the window; these commands need none: info, table, plot, "
                                  "report, compare, tune, sweep, doctor";

/// Qt aborts when it cannot reach the display.
void exitOnFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    tell(type == QtFatalMsg ? std::string("ringside: ") + noDisplay : message.toStdString());
    if (type == QtFatalMsg) {
        std::_Exit(Unusable);
    }
}

} // namespace

ExitStatus runWindow(const Request& request) {
    if (std::error_code error; !request.paths.empty() && keyOf(request.paths[0]) == request.paths[0] &&
                               !std::filesystem::exists(request.paths[0], error)) {
        throw Error(
            "{} is neither a file nor one of the commands: info, table, plot, report, compare, tune, sweep, doctor",
            excerpt(request.paths[0]));
    }
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw Error("{}", noDisplay);
    }
    QtArguments arguments(request);
    qInstallMessageHandler(exitOnFatal);
    const QApplication application(arguments.count(), arguments.values());
    qInstallMessageHandler(nullptr);
    const QString id = "org.ringside.Ringside";
    QApplication::setDesktopFileName(id);
    QApplication::setWindowIcon(
        QIcon(QApplication::applicationDirPath() + "/../share/icons/hicolor/scalable/apps/" + id + ".svg"));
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

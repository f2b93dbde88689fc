#include "tests/support/scratch.h"

#include <QApplication>
#include <QTemporaryDir>

#include <gmock/gmock.h>

int main(int argc, char** argv) {
    // Set QT_QPA_PLATFORM=xcb to watch the window.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    // The user's own settings and runs are neither read nor written.
    const QTemporaryDir configuration;
    qputenv("XDG_CONFIG_HOME", configuration.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", configuration.path().toLocal8Bit());
    if (qEnvironmentVariableIsEmpty("FONTCONFIG_FILE")) {
        qputenv("FONTCONFIG_FILE", ringside::sourcePath("tests/fonts.conf").c_str());
    }
    // Letters are drawn as outlines, since each release of Qt places its cached pictures of them in its own way.
    qputenv("QT_MAX_CACHED_GLYPH_SIZE", "1");
    testing::InitGoogleMock(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    return RUN_ALL_TESTS();
}

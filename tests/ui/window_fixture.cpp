#include "tests/ui/window_fixture.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QTabBar>
#include <QTabWidget>
#include <QtTest/QTest>

namespace ringside {

void WindowTest::SetUp() {
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
}

void WindowTest::TearDown() {
    QSettings("ringside", "ringside").clear();
}

void WindowTest::drop(const Names& paths) {
    QList<QUrl> urls;
    for (const std::string& path : paths) {
        urls << QUrl::fromLocalFile(QString::fromStdString(path));
    }
    QMimeData dragged;
    dragged.setUrls(urls);
    const QPoint place = window.rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction | Qt::MoveAction, &dragged, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(window.windowHandle(), &enter);
    ASSERT_TRUE(enter.isAccepted());
    QDropEvent release(place, Qt::CopyAction | Qt::MoveAction, &dragged, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(window.windowHandle(), &release);
    EXPECT_EQ(release.dropAction(), Qt::CopyAction);
}

void WindowTest::click(const char* name) {
    QTest::mouseClick(&shown<QAbstractButton>(name), Qt::LeftButton);
}

void WindowTest::clickOnceShown(const char* name) {
    // A button that is about to be replaced must not be the one.
    QApplication::processEvents();
    ASSERT_TRUE(eventually([&] { return visible<QAbstractButton>(name) != nullptr; }));
    click(name);
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    QTest::keyClick(&window, key, modifiers);
}

void WindowTest::clickTab(const QString& title) {
    QTabBar* bar = shown<QTabWidget>("views").tabBar();
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(static_cast<int>(tabTitles().indexOf(title))).center());
}

void WindowTest::type(const char* field, const std::string& text) {
    auto& edit = shown<QLineEdit>(field);
    edit.selectAll();
    QTest::keyClicks(&edit, QString::fromStdString(text));
}

void WindowTest::chooseFile(const std::string& path) {
    ASSERT_TRUE(eventually([this] { return visible<QFileDialog>() != nullptr; }));
    // Pasted, since typing would open the completer's pop-up, which takes the keys.
    shown<QLineEdit>("fileNameEdit").setText(QString::fromStdString(path));
    QTest::mouseClick(shown<QFileDialog>().findChild<QDialogButtonBox*>()->buttons().front(), Qt::LeftButton);
}

QStringList WindowTest::tabTitles() const {
    QStringList titles;
    const auto* tabs = visible<QTabWidget>("views");
    for (int tab = 0; tabs && tab < tabs->count(); ++tab) {
        titles << tabs->tabText(tab);
    }
    return titles;
}

FigureView& WindowTest::figureWith(const QString& text) {
    const bool found = eventually([&] {
        const auto* view = visible<FigureView>("figure");
        return view &&
               contains(view->figure().chart().title + view->figure().chart().subtitle + view->figure().chart().finding,
                        text.toStdString());
    });
    if (!found) {
        throw Error("no figure says '{}'", text.toStdString());
    }
    return shown<FigureView>("figure");
}

void WindowTest::movePointer(QWidget& widget, QPointF place, Qt::MouseButtons buttons) {
    QMouseEvent move(QEvent::MouseMove, place, widget.mapToGlobal(place), Qt::NoButton, buttons, {});
    QApplication::sendEvent(&widget, &move);
}

std::string WindowTest::hoverAt(FigureView& view, std::size_t panel, Position data) {
    movePointer(view, view.frames().at(panel).toPage(data));
    return view.hoverText().join('\n').toStdString();
}

} // namespace ringside

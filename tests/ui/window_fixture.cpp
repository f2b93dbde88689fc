#include "tests/ui/window_fixture.h"

#include "ui/navigation/page_stack.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QTimer>
#include <QTreeWidget>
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
    // The window also counts as active while a menu that has just closed still has the keyboard.
    ASSERT_TRUE(eventually([this] { return QGuiApplication::focusWindow() == window.windowHandle(); }));
    QTest::keyClick(&window, key, modifiers);
}

void WindowTest::clickItem(QTreeWidget& tree, const QString& text, Qt::KeyboardModifiers modifiers) {
    ASSERT_TRUE(eventually([&] { return !tree.findItems(text, Qt::MatchRecursive).isEmpty(); })) << text.toStdString();
    QTreeWidgetItem* item = tree.findItems(text, Qt::MatchRecursive).front();
    tree.scrollToItem(item);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers, tree.visualItemRect(item).center());
}

void WindowTest::clickView(const QString& title) {
    ASSERT_TRUE(eventually([this] { return visible<QTreeWidget>("views") != nullptr; }));
    clickItem(shown<QTreeWidget>("views"), title);
}

void WindowTest::chooseEntry(const QStringList& texts) {
    for (const QString& text : texts) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr) << text.toStdString();
        const QList<QAction*> entries = menu->actions();
        const auto entry = std::ranges::find_if(
            entries, [&text](const QAction* one) { return one->text().remove('&').startsWith(text); });
        ASSERT_NE(entry, entries.end()) << text.toStdString();
        menu->setActiveAction(*entry);
        if (QApplication::activePopupWidget() == menu) {
            QTest::keyClick(menu, Qt::Key_Return);
        }
    }
}

void WindowTest::chooseFromButton(const char* button, const QString& text) {
    // In older releases of Qt, the button runs its menu's event loop until an entry is chosen.
    QTimer chooser;
    chooser.setSingleShot(true);
    chooser.callOnTimeout([text] { chooseEntry({text}); });
    chooser.start(0);
    click(button);
    ASSERT_TRUE(eventually([&chooser] { return !chooser.isActive(); }));
}

void WindowTest::rightClick(QWidget& widget, QPointF place) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, place.toPoint(), widget.mapToGlobal(place.toPoint()));
    QApplication::sendEvent(&widget, &event);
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

QStringList WindowTest::viewTitles() const {
    QStringList titles;
    for (const PageEntry& entry : window.findChild<PageStack*>()->entries()) {
        if (entry.key != PageStack::overviewKey) {
            titles << QString::fromStdString(entry.title);
        }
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

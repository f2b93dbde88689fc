#pragma once

#include "tests/support/program.h"
#include "ui/plot/interaction/figure_view.h"
#include "ui/shell/main_window.h"

#include <QTreeWidget>

namespace ringside {

/// The real window, driven by the events that a user's actions make.
class WindowTest : public ScratchTest {
protected:
    void SetUp() override;
    void TearDown() override;

    void drop(const Names& paths);
    /// The visible button with this object name.
    void click(const char* name);
    void clickOnceShown(const char* name);
    /// As a shortcut of the window.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier);
    /// In the list of views, once it is there.
    void clickView(const QString& title);
    static void clickItem(QTreeWidget& tree, const QString& text, Qt::KeyboardModifiers modifiers = {});
    /// In the open menu and then in its submenus, each by the start of its text.
    static void chooseEntry(const QStringList& texts);
    void chooseFromButton(const char* button, const QString& text);
    static void rightClick(QWidget& widget, QPointF place);
    void type(const char* field, const std::string& text);
    /// Answers the open file dialog.
    void chooseFile(const std::string& path);
    QStringList viewTitles() const;

    /// Waits for a figure whose title, subtitle or finding holds the text.
    FigureView& figureWith(const QString& text);
    /// Moves the pointer to a place in a panel's data, and returns the hover text.
    static std::string hoverAt(FigureView& view, std::size_t panel, Position data);
    static void movePointer(QWidget& widget, QPointF place, Qt::MouseButtons buttons = Qt::NoButton);

    template <typename Widget>
    Widget* visible(const QString& name = {}) const {
        for (Widget* child : window.findChildren<Widget*>(name)) {
            if (child->isVisible()) {
                return child;
            }
        }
        return nullptr;
    }

    /// As `visible`, but throws if there is none.
    template <typename Widget>
    Widget& shown(const QString& name = {}) const {
        if (auto* widget = visible<Widget>(name)) {
            return *widget;
        }
        throw Error("no visible {} '{}'", Widget::staticMetaObject.className(), name.toStdString());
    }

    MainWindow window;
};

} // namespace ringside

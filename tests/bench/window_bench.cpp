// Times the real window on one file, as events from a user would drive it. window.py runs it.
// usage: ringside-window-bench [--view NAME]... PATH [COLUMN VALUE [KIND]], with a lower bound to filter each view by.
// With --board the views are set on one board, and with --overview only the overview of the path is timed.

#include "core/base/allocation.h"
#include "ui/explore/view_page.h"
#include "ui/navigation/page_stack.h"
#include "ui/plot/interaction/figure_view.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QSignalSpy>
#include <QTest>
#include <QThreadPool>
#include <QToolButton>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

constexpr int changes = 9;

double millisecondsOf(const std::function<void()>& action) {
    QElapsedTimer clock;
    clock.start();
    action();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void waitUntil(const std::function<bool()>& condition) {
    constexpr int patienceMs = 300'000;
    for (const QDeadlineTimer deadline(patienceMs); !condition(); QThread::usleep(500)) {
        if (deadline.hasExpired()) {
            qFatal("the window never got there");
        }
        QApplication::processEvents();
    }
}

/// Prints the 95th percentile of 60 frames along a line through the panel.
void timeFrames(const char* name, FigureView& view, QLineF path, Qt::MouseButtons buttons) {
    constexpr int frames = 60;
    std::vector<double> times;
    for (int frame = 1; frame <= frames; ++frame) {
        const QPointF place = path.pointAt(static_cast<double>(frame) / frames);
        times.push_back(millisecondsOf([&] {
            QMouseEvent move(QEvent::MouseMove, place, view.mapToGlobal(place), Qt::NoButton, buttons, {});
            QApplication::sendEvent(&view, &move);
            view.repaint();
        }));
    }
    std::ranges::sort(times);
    fmt::print("{} {:.1f} ms, ", name, times[frames * 95 / 100]);
}

void timeDrag(const char* name, FigureView& view, QLineF path) {
    QTest::mousePress(&view, Qt::LeftButton, {}, path.p1().toPoint());
    timeFrames(name, view, path, Qt::LeftButton);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, path.p2().toPoint());
}

void timeGestures(FigureView& view) {
    const Frame frame = view.frames().front();
    timeFrames("hover", view, {frame.rect.bottomLeft(), frame.rect.topRight()}, Qt::NoButton);
    if (!view.figure().chart().parallelAxes.empty()) {
        timeDrag("brush", view, {frame.toPage(Position(1, 0.1)), frame.toPage(Position(1, 0.7))});
        return;
    }
    fmt::print("zoom {:.0f} ms, ", millisecondsOf([&view] {
                   QTest::keyClick(&view, Qt::Key_Plus);
                   view.repaint();
               }));
    timeDrag("pan", view, {frame.rect.center(), frame.rect.center() + QPointF(20, 20)});
}

void timeFilter(MainWindow& window, ViewPage& page, const QString& column, int value) {
    waitUntil([&] { return window.findChild<QLineEdit*>(column + " from") != nullptr; });
    QTest::qWait(1000);
    waitUntil([] { return QThreadPool::globalInstance()->activeThreadCount() == 0; });
    QTest::qWait(100);
    auto* bound = window.findChild<QLineEdit*>(column + " from");
    std::vector<double> times;
    for (int change = 0; change < changes; ++change) {
        bound->selectAll();
        QTest::keyClicks(bound, QString::number(value + change));
        const QSignalSpy updates(&page, &ViewPage::updated);
        times.push_back(millisecondsOf([&] {
            QTest::keyClick(bound, Qt::Key_Return);
            waitUntil([&updates] { return !updates.isEmpty(); });
            std::ranges::for_each(page.panes(), [](Pane* pane) { pane->repaint(); });
        }));
        QTest::qWait(300);
    }
    const double first = times.front();
    std::ranges::sort(times);
    fmt::print("filter {:.0f} ms (the first {:.0f} ms)", times[changes / 2], first);
}

void timeCancel(MainWindow& window, const QString& path) {
    waitUntil([] { return QThreadPool::globalInstance()->activeThreadCount() == 0; });
    window.open({path});
    QThread::msleep(10);
    fmt::print("cancel {:.0f} ms\n", millisecondsOf([&window] {
                   window.findChild<QToolButton*>("cancelLoading")->click();
                   QThreadPool::globalInstance()->waitForDone();
               }));
}

FigureView& awaitFigure(const PageStack& pages) {
    waitUntil([&pages] {
        return pages.currentPage() != nullptr &&
               std::ranges::all_of(pages.currentPage()->panes(),
                                   [](const Pane* pane) { return pane->shown().analysis != nullptr; });
    });
    FigureView& view = *pages.currentPage()->activePane();
    view.repaint();
    return view;
}

/// Prints when the first findings and the last ones showed, and the longest that the window was deaf to input.
void timeOverview(MainWindow& window, const QString& path) {
    QElapsedTimer clock;
    clock.start();
    window.open({path});
    double longestMs = 0;
    const auto waitFor = [&](const std::function<bool()>& condition) {
        for (; !condition(); QThread::usleep(500)) {
            longestMs = std::max(longestMs, millisecondsOf([] { QApplication::processEvents(); }));
        }
        return clock.elapsed();
    };
    const qint64 firstMs = waitFor([&window] { return window.findChild<QAbstractButton*>("finding") != nullptr; });
    const qint64 allMs =
        waitFor([&window] { return !window.findChild<QLabel*>("overviewGaps")->text().startsWith("Looking"); });
    waitFor([&] { return clock.elapsed() > allMs + 1000; });
    fmt::print("first findings {} ms, all {} ms, longest pause {:.0f} ms\n", firstMs, allMs, longestMs);
}

void timeBoard(MainWindow& window, PageStack& pages, const std::vector<PageEntry>& views,
               const QStringList& arguments) {
    pages.showPage(views.front().key);
    pages.addBoard();
    for (const PageEntry& view : views | std::views::drop(1)) {
        QMenu menu;
        pages.currentPage()->fillBoardMenu(menu);
        const QList<QAction*> offered = menu.actions();
        (*std::ranges::find(offered, QString::fromStdString(view.title), &QAction::text))->trigger();
    }
    awaitFigure(pages);
    fmt::print("A board of {} views: ", views.size());
    timeFilter(window, *pages.currentPage(), arguments[1], arguments[2].toInt());
    fmt::print("\n");
}

void run(const QCommandLineParser& parser) {
    const QStringList arguments = parser.positionalArguments();
    const QStringList onlyViews = parser.values("view");
    const bool filters = arguments.size() > 2;
    MainWindow window(arguments.size() > 3 ? Overrides{parseKindOverride(arguments[3].toStdString())} : Overrides());
    window.show();
    if (parser.isSet("overview")) {
        timeOverview(window, arguments.value(0));
        return;
    }
    window.open({arguments.value(0)});
    PageStack& pages = *window.findChild<PageStack*>();
    waitUntil([&pages] { return !pages.entries().empty(); });
    pages.showOpened(false);
    awaitFigure(pages);
    fmt::print("first figure\n");
    std::ignore = std::fflush(stdout);
    if (!filters && onlyViews.isEmpty()) {
        return;
    }
    std::vector<PageEntry> views = pages.entries();
    std::erase_if(views, [&](const PageEntry& entry) {
        return !viewOfKey(entry.key) ||
               (!onlyViews.isEmpty() && !onlyViews.contains(QString::fromStdString(entry.title)));
    });
    if (parser.isSet("board")) {
        timeBoard(window, pages, views, arguments);
        return;
    }
    for (int done = 0; const PageEntry& entry : views) {
        const double openingMs = millisecondsOf([&] {
            pages.showPage(entry.key);
            awaitFigure(pages);
        });
        waitUntil([] { return QThreadPool::globalInstance()->activeThreadCount() == 0; });
        if (FigureView& view = awaitFigure(pages); !view.frames().empty()) {
            fmt::print("{}: opening {:.0f} ms, ", entry.title, openingMs);
            timeGestures(view);
            if (filters) {
                timeFilter(window, *pages.currentPage(), arguments[1], arguments[2].toInt() + changes * done++);
            }
            fmt::print("\n");
        }
    }
    timeCancel(window, arguments[0]);
}

} // namespace
} // namespace ringside

int main(int argc, char** argv) {
    ringside::keepFreedMemory();
    const QApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addOption({"view", "Times this view, and not every one.", "name"});
    parser.addOption({"board", "Times a filter on a board of those views."});
    parser.addOption({"overview", "Times the overview."});
    parser.process(application);
    ringside::run(parser);
}

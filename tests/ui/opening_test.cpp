#include "tests/support/loopback_server.h"
#include "tests/ui/window_fixture.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QSpinBox>
#include <QTableView>
#include <QThreadPool>
#include <QTreeWidget>
#include <QtTest/QTest>

namespace ringside {
namespace {

class WindowOpening : public WindowTest {
protected:
    /// A table in no known format opens as a chart, and its rows are on the last page.
    void showRows() {
        ASSERT_TRUE(eventually([this] { return viewTitles().contains("Chart"); }));
        clickView(viewTitles().back());
    }

    void paste(const std::string& text) {
        QApplication::clipboard()->setText(QString::fromStdString(text));
        press(Qt::Key_V);
    }

    void choose(const char* box, const char* firstLetters) { QTest::keyClicks(&shown<QComboBox>(box), firstLetters); }
};

} // namespace

TEST_F(WindowOpening, APastedTableIsSortedThenMappedAndDrawn) {
    paste(formatSample("plain/sample.csv"));
    showRows();
    ASSERT_TRUE(eventually([this] { return visible<QTableView>() != nullptr; }));
    const QTableView& rows = shown<QTableView>();
    QHeaderView* header = rows.horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(2) + 20, 8});
    EXPECT_EQ(rows.model()->index(0, 2).data().toString().toStdString(), "0.009");

    click("mapColumns");
    choose("strategy", "Alg");
    choose("time_us", "Lat");
    EXPECT_FALSE(shown<QAbstractButton>("accept").isEnabled());
    choose("bytes", "Mes");
    click("accept");
    figureWith("Fastest strategy");
    clickView("Heatmap");
    FigureView& heatmap = figureWith("Latency");
    EXPECT_THAT(hoverAt(heatmap, 0, {0, 0}), HasSubstr("12 µs"));
}

TEST_F(WindowOpening, ATimeWithNoUnitInItsHeaderMustBeGivenOne) {
    paste("bytes,delay\n8,2\n16,3");
    showRows();
    clickOnceShown("mapColumns");
    choose("time_us", "del");
    EXPECT_FALSE(shown<QAbstractButton>("accept").isEnabled());
    choose("time_us unit", "ms");
    EXPECT_TRUE(shown<QAbstractButton>("accept").isEnabled());
}

TEST_F(WindowOpening, AGpuCountShowsItsOriginAndCanBeEnteredAndTakenBack) {
    write("runs [1]/a.jsonl", formatSample("vllm/summary.csv"));
    drop({pathOf("runs [1]")});
    const auto enter = [this](const char* origin, const char* count, const QString& axis) {
        press(Qt::Key_G);
        auto& entry = shown<QSpinBox>();
        EXPECT_EQ(entry.window()->findChild<QTreeWidget*>()->topLevelItem(0)->text(3).toStdString(), origin);
        entry.selectAll();
        QTest::keyClicks(&entry, count);
        click("accept");
        EXPECT_TRUE(eventually([&] {
            const std::vector<Panel>& panels = shown<FigureView>("figure").figure().chart().panels;
            return !panels.empty() && contains(panels[0].y.title, axis.toStdString());
        }));
    };
    clickView("Pareto");
    figureWith("Pareto");
    enter("not recorded", "4", "per GPU");
    EXPECT_DOUBLE_EQ(figureWith("Pareto").figure().chart().panels.at(0).dots.at(0).at.y, 410.5 / 4);
    enter("your entry", "0", "Total");
}

TEST_F(WindowOpening, AProblemsButtonMendsIt) {
    drop({sourcePath("tests/fixtures/producers/deepspeed-0.18.3.log")});
    const std::string before = figureWith("slowest median").figure().chart().finding;
    clickOnceShown("subtract");
    EXPECT_TRUE(eventually([&] {
        const Chart& chart = shown<FigureView>("figure").figure().chart();
        return !chart.finding.starts_with("Analysing") && chart.finding != before &&
               !contains(join(chart.notes, ""), "running");
    }));

    drop({write("ambiguous.csv", "dp\ttp\ttok/s/gpu\n2\t2\t1,234\n")});
    clickOnceShown("point");
    figureWith("reaches 1,234 ");
}

TEST_F(WindowOpening, ALinkOpensFromItsDialogAndASilentOneCanBeCancelled) {
    LoopbackServer server;
    const std::string query = "/spreadsheets/d/KEY/gviz/tq?tqx=out:csv&headers=1";
    server.answer(query, "x");
    server.answer(query + "&sheet=runs", "dp,tp,mfu\n2,4,41.5\n");
    press(Qt::Key_L);
    type("link", server.url("/spreadsheets/d/KEY/edit"));
    type("tabs", "runs");
    click("accept");
    figureWith("reaches 41.5");

    server.answerRaw("/silent", "");
    paste(server.url("/silent"));
    ASSERT_TRUE(eventually([&] { return server.requests() == 3; }));
    click("cancelLoading");
    EXPECT_TRUE(QThreadPool::globalInstance()->waitForDone(20'000));
}

} // namespace ringside

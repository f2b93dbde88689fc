#include "cli/wording.h"
#include "core/chart/editing.h"
#include "core/views/analysis_chart.h"
#include "core/workspace/workspace.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

using testing::Contains;

class AnyTable : public ScratchTest {
protected:
    AnyTable() {
        write("own.csv", "kernel,batch,seq_len,time_ms\n"
                         "a,1,128,1\na,1,128,2\na,1,128,9\na,1,256,4\na,2,128,6\na,1,1024,8\n"
                         "b,1,128,3\nb,1,256,\nb,2,256,-2\n");
    }

    static ViewSpec chart(const Names& settings) {
        ViewSpec spec{.view = "chart"};
        for (const std::string& setting : settings) {
            spec.set(setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
        }
        return spec;
    }

    Datasets datasets() const { return open("own.csv").datasets; }
    ViewResult tabulated(const ViewSpec& spec) const { return tabulate(datasets(), spec); }
    std::string table(const Names& settings, const std::string& columns) const {
        return cells(tabulated(chart(settings)).table, columns);
    }
    Chart drawn(const Names& settings) const {
        return chartOf(analyseSlice(datasets(), chart(settings)), {}, consoleSentence);
    }
};

TEST_F(AnyTable, ARowIsAGroupWithItsMedianAndCount) {
    EXPECT_EQ(table({"x=seq_len", "y=time_ms", "by=kernel", "facet=batch"}, "seq_len kernel batch time_ms count"),
              "128,a,1,2,3;128,a,2,6,1;128,b,1,3,1;256,a,1,4,1;256,b,1,,0;256,b,2,-2,1;1024,a,1,8,1");
}

TEST_F(AnyTable, AColumnThatFollowsTheAxisMakesNoPanels) {
    write("own.csv",
          "kernel,batch,latency_ms,mem\na,1,2.4,3\na,2,7.3,6\na,4,23.4,12\nb,1,3.3,3\nb,2,8.1,6\nb,4,19.9,12\n");
    EXPECT_EQ(drawn({}).panels.size(), 1);
}

TEST_F(AnyTable, EachAggregateIsOfTheKnownNumbers) {
    for (const auto& [aggregate, expected] : {std::pair{"median", "5;0.5"},
                                              {"mean", "5;0.5"},
                                              {"min", "1;-2"},
                                              {"max", "9;3"},
                                              {"sum", "30;1"},
                                              {"count", "6;2"}}) {
        EXPECT_EQ(table({"x=kernel", "y=time_ms", std::string("aggregate=") + aggregate}, "time_ms"), expected)
            << aggregate;
    }
    EXPECT_EQ(table({"x=batch", "y=time_ms", "aggregate=mean"}, "time_ms"), "4.5;2");
    EXPECT_EQ(table({"x=batch", "y=time_ms", "aggregate=none"}, "time_ms"), "1;2;9;4;6;8;3;-2");
}

TEST_F(AnyTable, ItSaysWhatItPoolsAndLeavesOut) {
    EXPECT_THAT(textsOf(tabulated(chart({"x=seq_len", "y=time_ms", "by=kernel"})).notes),
                AllOf(Contains(HasSubstr("differ in batch are pooled; keep them apart with --by kernel,batch")),
                      Contains("Not counted: 1 row with no number in time_ms.")));
    EXPECT_THAT(drawn({"x=seq_len", "y=time_ms", "by=kernel", "scale=log"}).notes,
                Contains("Not drawn: 1 mark with no number above 0 in time_ms."));
}

TEST_F(AnyTable, WithNoSettingsItPicksColumnsAndSaysWhich) {
    EXPECT_THAT(textsOf(tabulated(chart({})).notes),
                Contains("Picked: by kernel, facet batch, mark line, x seq_len, y time_ms."));
    const Chart picked = drawn({});
    ASSERT_EQ(picked.panels.size(), 2);
    EXPECT_EQ(picked.panels[0].x.scale, Axis::Scale::Log);
    EXPECT_THAT(picked.finding, HasSubstr("lowest"));
}

TEST_F(AnyTable, BoxesHistogramsAndCdfsHoldEveryNumber) {
    EXPECT_EQ(table({"mark=box", "x=kernel", "y=time_ms"}, "min q1 time_ms q3 max"),
              "1,2.5,5,7.5,9;-2,-0.75,0.5,1.75,3");
    EXPECT_EQ(table({"mark=histogram", "x=time_ms"}, "time_ms bin_end count"), "-5,0,1;0,5,4;5,10,3");
    EXPECT_EQ(table({"mark=cdf", "x=seq_len"}, "seq_len count cumulative_pct"),
              "128,5,55.5555556;256,3,88.8888889;1024,1,100");
}

TEST_F(AnyTable, BarsStandOnZeroAndCellsOnTheirValues) {
    const Panel bars = drawn({"mark=bar", "x=kernel", "y=time_ms", "aggregate=min"}).panels.at(0);
    EXPECT_THAT(bars.x.cellNames, ElementsAre("a", "b"));
    EXPECT_EQ(bars.boxes.at(1).area.corner.y, 0);
    EXPECT_EQ(bars.boxes.at(1).area.opposite.y, -2);
    EXPECT_LT(bars.y.range.low, -2);
    const Box last = drawn({"mark=cell", "x=seq_len", "y=kernel", "value=time_ms"}).panels.at(0).boxes.back();
    EXPECT_EQ(last.labels.front(), "8");
    EXPECT_EQ(last.area.corner.x, 1.5);
    EXPECT_EQ(last.area.corner.y, -0.5);
}

TEST_F(AnyTable, AColumnCalledCountKeepsItsName) {
    write("own.csv", "count,time_ms\n8,1\n8,3\n16,5\n");
    EXPECT_EQ(table({"x=count", "y=time_ms"}, "count time_ms count_of_rows"), "8,2,2;16,5,1");
}

TEST_F(AnyTable, WhatCannotBeDrawnIsRefusedWithItsCause) {
    EXPECT_THAT(errorOf([&] { tabulated(chart({"x=batch", "y=kernel"})); }), HasSubstr("'kernel' holds no numbers"));
    EXPECT_THAT(errorOf([&] { tabulated(chart({"facet=nope"})); }), HasSubstr("no column 'nope'"));
    EXPECT_THAT(errorOf([&] { tabulated(chart({"table=spans"})); }), HasSubstr("the tables are: rows"));
    EXPECT_THAT(errorOf([&] { chart({"mark=pie"}); }), HasSubstr("mark=line|point|bar"));
}

TEST_F(AnyTable, IntegersPastWhatADoubleHoldsStayApart) {
    write("own.csv", "start_ns,time_ms\n1700000000000000001,1\n1700000000000000002,3\n");
    const Table marks = tabulated(chart({"x=start_ns", "y=time_ms"})).table;
    ASSERT_EQ(marks.rowCount(), 2);
    EXPECT_EQ(marks["start_ns"].at(1).toString(), "1700000000000000002");
}

TEST_F(AnyTable, PoolingOverAnIdIsToldToo) {
    write("own.csv", "batch,run_id,time_ms\n1,0,1\n1,1,9\n2,0,2\n2,1,8\n");
    EXPECT_THAT(textsOf(tabulated(chart({})).notes), Contains(HasSubstr("differ in run_id are pooled")));
}

TEST_F(AnyTable, TheTiniestNumbersStillFallIntoABin) {
    write("own.csv", "batch,err\n1,1e-310\n2,3e-310\n");
    EXPECT_EQ(table({"mark=histogram", "x=err"}, "count"), "2");
}

TEST_F(AnyTable, FilesWithColumnsOfTheirOwnAreNotMixedUnasked) {
    const Datasets both = datasetsOf(openPaths({pathOf("own.csv"), write("other.csv", "threads,score\n1,5\n2,7\n")}));
    EXPECT_EQ(analyseSlice(both, chart({})).slices.size(), 2);
    EXPECT_THAT(errorOf([&] { tabulate(both, chart({})); }), HasSubstr("different columns"));
    EXPECT_THAT(analyseSlice(both, chart({"x=threads", "y=score"})).result.finding, HasSubstr("7"));
}

TEST_F(AnyTable, SamplesHaveTheSettingsOfTheirRows) {
    const Datasets sweep = datasetsOf(openPaths({sourcePath("resources/examples/cpu-sweep")}));
    const Table counts = tabulate(sweep, chart({"table=samples", "x=strategy", "aggregate=count"})).table;
    EXPECT_EQ(counts["strategy"].distinct(counts.everyRow()),
              sweep.front()->table["strategy"].distinct(sweep.front()->table.everyRow()));
}

TEST_F(AnyTable, ASeriesThatIsANumberIsRenamedToo) {
    Chart styled = drawn({"x=kernel", "y=time_ms", "by=seq_len"});
    applyEdits(styled, {.style = {.names = {{"1024", "long"}}}});
    EXPECT_EQ(styled.legend.back().text, "long");
}

TEST_F(AnyTable, AColumnSaysWhatItIs) {
    const Table rows = datasets().front()->table;
    EXPECT_EQ(rows.field("time_ms").unit, "ms");
    EXPECT_EQ(rows.field("time_ms").better, Field::Better::Lower);
    EXPECT_EQ(rows.field("time_ms").role, Field::Role::Measure);
    EXPECT_EQ(rows.field("kernel").role, Field::Role::Setting);
    EXPECT_EQ(fieldNamed("bytes").format(65536), "64 KiB");
}

TEST_F(AnyTable, ParallelRanksByTheBetterDirection) {
    const ViewResult ranked = tabulated({.view = "parallel", .y = "time_ms"});
    EXPECT_EQ(cells(ranked.table, "place"), "2;3;8;5;6;7;4;;1");
    EXPECT_THAT(ranked.axes, ElementsAre("kernel", "batch", "seq_len"));
}

TEST_F(AnyTable, AStyleRenamesWholeWordsOfSeriesThatExist) {
    Chart styled = drawn({"x=seq_len", "y=time_ms", "by=kernel"});
    Edits edits;
    edits.set("rename", "a=fused");
    EXPECT_EQ(edits.style.renamedIn("a bar, a_b, (a)"), "fused bar, a_b, (fused)");
    applyEdits(styled, edits);
    EXPECT_EQ(styled.legend.at(0).text, "fused");
    edits.set("color", "c=#102030");
    EXPECT_THAT(errorOf([&] { checkEditsTaken({&styled, 1}, edits); }), HasSubstr("its series are: a, b"));
    EXPECT_THAT(errorOf([&] { edits.set("color", "a=red"); }), HasSubstr("NAME=#RRGGBB"));
}

TEST_F(AnyTable, AddedChartsAreStoredInTheWorkspace) {
    Workspace workspace;
    workspace.view = workspace.exploration.addChart(Kind::Plain);
    workspace.exploration.views[workspace.exploration.addChart(Kind::Plain)].set("mark", "bar");
    saveWorkspace(workspace, pathOf("w.ringside"));
    const Exploration loaded = loadWorkspace(pathOf("w.ringside")).exploration;
    const std::vector<View> views = loaded.openViews(datasets());
    ASSERT_EQ(views.size(), 4);
    EXPECT_EQ(viewKey(views[2]), "plain/chart#2");
    EXPECT_EQ(loaded.specOf(views[3]).option("mark"), "bar");
}

} // namespace
} // namespace ringside

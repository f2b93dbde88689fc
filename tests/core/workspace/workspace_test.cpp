#include "core/views/facets.h"
#include "core/workspace/workspace.h"
#include "tests/support/scratch.h"

#include <filesystem>

namespace ringside {
namespace {

using Workspaces = ScratchTest;

} // namespace

TEST_F(Workspaces, TakeTheSecondVersionOnlyForWhatTheFirstWouldLose) {
    Workspace workspace = loadWorkspace(sourcePath("tests/fixtures/workspace-v1.ringside"));
    saveWorkspace(workspace, pathOf("w.ringside"));
    EXPECT_THAT(contentOf(pathOf("w.ringside")), HasSubstr(R"("format_version": 1)"));

    Exploration& state = workspace.exploration;
    const std::string board = state.addBoard();
    state.views["sweep/curves"].edits.set("rule", "y=5:limit");
    state.addPane(board, viewOfKey("sweep/curves").value_or(View()), {});
    state.paneSources["sweep/curves@1"] = {{pathOf("runs"), {{Kind::Sweep, pathOf("runs/b")}}, false, SourcePart{}},
                                           {"https://files.example/a.csv", {}, true}};
    state.style.colours["A"] = 0x123456;
    state.pages[board] = {"one-column", {}, 7};
    workspace.sources.at(0).baselinePart = {Kind::Sweep, pathOf("runs/a")};
    saveWorkspace(workspace, pathOf("w.ringside"));
    EXPECT_THAT(contentOf(pathOf("w.ringside")), HasSubstr(R"("format_version": 2)"));
    const Workspace again = loadWorkspace(pathOf("w.ringside"));
    EXPECT_TRUE(again.exploration == state);
    EXPECT_EQ(again.sources.at(0).baselinePart, workspace.sources[0].baselinePart);
}

TEST_F(Workspaces, MoveWithTheirData) {
    const auto workspaceIn = [this](const std::string& folder) {
        const std::string file = pathOf(folder + "/data/a [1].csv");
        Workspace workspace{.view = "sweep/heatmap"};
        workspace.sources = {
            {{.path = file,
              .name = "<b>ä",
              .facts = {parseOverride("ranks=8").forPath(file), parseMappingOverride("*.csv:time_ms=t")}},
             false}};
        Exploration& state = workspace.exploration;
        state.filters = {filterWithout("source", {file, file + ",2"}), Filter::parse("bytes>=64KiB")};
        state.excluded = {{Filter::equal("tokens", 4), Filter::equal("hidden", {})}};
        state.selection = {Kind::CommLog, {Filter::equal("op", "a,b")}};
        state.slices[Kind::CommLog] = {Filter::equal("source", file)};
        state.views["sweep/heatmap"] = {.by = {"rank"},
                                        .x = "bytes",
                                        .stat = "p99",

                                        .zoom = {{2, {{0.1, 1.0 / 3}, {-0.5, 2}}}},
                                        .options = {{"scale", "linear"}, {"value", "busbw_gbs"}}};
        return workspace;
    };
    write("here/w.ringside", "");
    EXPECT_THAT(saveWorkspace(workspaceIn("here"), pathOf("here/w.ringside")), testing::IsEmpty());
    EXPECT_THAT(contentOf(pathOf("here/w.ringside")), Not(HasSubstr(pathOf(""))));
    std::filesystem::rename(pathOf("here"), pathOf("there"));

    const Workspace moved = loadWorkspace(pathOf("there/w.ringside"));
    const Workspace expected = workspaceIn("there");
    EXPECT_TRUE(moved.exploration == expected.exploration);
    EXPECT_EQ(moved.view, expected.view);
    const auto partsOf = [](const ListedSource& entry) {
        return std::tie(entry.source.path, entry.source.name, entry.source.facts, entry.shown);
    };
    EXPECT_TRUE(partsOf(moved.sources.at(0)) == partsOf(expected.sources[0]));
}

TEST_F(Workspaces, NeverHoldPastedTextOrALinksSecret) {
    const Download anything = [](const std::string& /*url*/, const std::stop_token& /*stop*/) {
        return Reply{200, "a,b\n1,2\n"};
    };
    std::vector<Source> sources = sourcesAt({"https://files.example/a.csv?token=hush", "https://files.example/b.csv"});
    sources.push_back(sourceOfText("Pasted text 1", "hush"));
    Workspace workspace;
    for (const Source& source : openSources(sources, {}, {}, anything)) {
        workspace.sources.push_back({source});
    }
    EXPECT_EQ(saveWorkspace(workspace, pathOf("w")).size(), 2);
    EXPECT_THAT(contentOf(pathOf("w")), Not(HasSubstr("hush")));
    EXPECT_EQ(loadWorkspace(pathOf("w")).sources.at(0).source.path, "https://files.example/b.csv");
}

TEST_F(Workspaces, OfVersion1OpenWhole) {
    const Workspace workspace = loadWorkspace(sourcePath("tests/fixtures/workspace-v1.ringside"));
    const Datasets datasets = datasetsOf(openSources({workspace.sources.at(0).source}));
    const Analysis analysis = analyseSlice(datasets, workspace.exploration.specOf(viewNamed("heatmap")));
    EXPECT_EQ(workspace.view, "sweep/heatmap");
    EXPECT_EQ(analysis.origin, "Mapped");
    EXPECT_EQ(cells(analysis.result.table, "strategy ranks bytes time_us"), "ring,4,1024,12;ring,4,1572864,250");
    EXPECT_EQ(analysis.result.title, "Bus bandwidth by strategy");
    EXPECT_THAT(selectedMarks(analysis, workspace.exploration.selection), ElementsAre(1));
}

TEST_F(Workspaces, ThatAreNewerOrDamagedSaySo) {
    const auto errorIn = [this](const std::string& content) {
        return errorOf([&] { loadWorkspace(write("w", content)); });
    };
    EXPECT_THAT(errorIn(R"({"format":"ringside-workspace","format_version":7})"),
                HasSubstr("format version 7, and this Ringside reads up to version 2"));
    EXPECT_THAT(errorIn("[1]"), HasSubstr("not a Ringside workspace"));
    const std::string whole(trim(contentOf(sourcePath("tests/fixtures/workspace-v1.ringside"))));
    for (std::size_t length = 0; length < whole.size(); length += 7) {
        EXPECT_THAT(errorIn(whole.substr(0, length)), HasSubstr("the workspace is damaged"));
    }
}

TEST_F(Workspaces, AFolderKeepsAFileThatIsAlsoASourceOfItsOwn) {
    const std::string file = write("runs/a.csv", std::string(sweepHeader) + "2,float32,4,1,1,Ring,NONE,10\n");
    write("runs/b.csv", std::string(sweepHeader) + "2,float32,4,1,1,Tree,NONE,20\n");
    saveWorkspace({.sources = {{{.path = file}}, {{.path = pathOf("runs")}}}}, pathOf("w.ringside"));
    const Workspace saved = loadWorkspace(pathOf("w.ringside"));
    const std::vector<Source> opened = openSources({saved.sources.at(0).source, saved.sources.at(1).source});
    EXPECT_EQ(opened.at(1).datasets.size(), 2);
    EXPECT_EQ(datasetsOf(opened).size(), 2);
}

TEST_F(Workspaces, OtherDataReplacesOnlyItsOwnSideOfEachPane) {
    Workspace workspace{.sources = {{{.path = "old", .isBaseline = true}, false}, {{.path = "new"}}}};
    auto& panes = workspace.exploration.paneSources;
    const SourceChoice old{.address = "old", .isBaseline = true};
    panes = {{"both", {old, {"new"}}}, {"plain", {{"old"}}}};
    Workspace rebased = workspace;

    workspace.replaceSources(sourcesAt({"tonight"}));
    EXPECT_TRUE(panes["both"] == (SourceChoices{old, {"tonight"}}));
    EXPECT_TRUE(panes["plain"] == SourceChoices{{"tonight"}});
    EXPECT_EQ(workspace.sources.at(0).source.path, "old");

    rebased.replaceBaselines(sourcesAt({"older"}));
    EXPECT_TRUE(rebased.exploration.paneSources["both"] ==
                (SourceChoices{{"new"}, {.address = "older", .isBaseline = true}}));
    EXPECT_TRUE(rebased.exploration.paneSources["plain"] == SourceChoices{{"old"}});
}

} // namespace ringside

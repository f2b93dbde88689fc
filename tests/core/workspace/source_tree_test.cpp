#include "core/workspace/source_tree.h"
#include "tests/support/scratch.h"

namespace ringside {

namespace {

class SourceTree : public ScratchTest {
protected:
    SourceTree() {
        int latency = 0;
        for (const char* file : {"a/x/1.csv", "a/x/2.csv", "a2/only.csv", "top.csv"}) {
            write(file, fmt::format("{}2,float32,4,1,1,A,NONE,{}\n", sweepHeader, ++latency));
        }
        write("a/layouts.csv", "dp,tp,tok/s/gpu\n8,1,100\n");
    }

    static std::string outline(const SourceNode& node) {
        Names children(node.children.size());
        std::ranges::transform(node.children, children.begin(), outline);
        return node.title + (children.empty() ? "" : "(" + join(children, " ") + ")");
    }

    std::string shown(const ListedSource& listed) const {
        Names parts;
        for (const Source& source : shownSources({listed})) {
            parts.push_back(fmt::format("{}{}:{}", source.isBaseline ? "baseline " : "",
                                        source.path.substr(pathOf("").size()), source.datasets.size()));
        }
        return join(parts, " ");
    }
};

} // namespace

TEST_F(SourceTree, ItIsByKindAndThenByFolder) {
    Source source = open();
    source.name = "all";
    EXPECT_EQ(outline(treeOf(source)), "all(Sweeps(a/x(1.csv 2.csv) a2 top.csv) Training runs)");
}

TEST_F(SourceTree, APartIsNotAnotherWhoseNameBeginsAlike) {
    EXPECT_EQ(shown({open(), true, {{Kind::Sweep, pathOf("a")}}}), "a:2");
}

TEST_F(SourceTree, ABaselineWithinWhatIsShownIsSetAgainstAllTheRest) {
    EXPECT_EQ(shown({open(), true, {{Kind::Sweep}}, {{Kind::Sweep, pathOf("a/x/1.csv")}}}),
              "baseline a/x/1.csv:1 a/x/2.csv:1 a2:1 top.csv:1");
}

TEST_F(SourceTree, APartThatIsGoneIsAProblem) {
    EXPECT_THAT(problemText(shownSources({{open(), true, {{Kind::Sweep, pathOf("gone")}}}}).at(0)),
                HasSubstr("no longer there"));
}

TEST(SharedEnds, OnlyWhatAllLongNamesShareIsCut) {
    EXPECT_THAT(withoutSharedEnds({"Qwen_Qwen3-0.6B-agg-sglang-workload-A", "Qwen_Qwen3-0.6B-agg-trtllm-workload-A"}),
                ElementsAre("…sglang…", "…trtllm…"));
    EXPECT_THAT(withoutSharedEnds({"concurrency-1", "concurrency-16"}), ElementsAre("concurrency-1", "concurrency-16"));
    EXPECT_THAT(withoutSharedEnds({"a very long name of a run, first", ""}),
                ElementsAre("a very long name of a run, first", ""));
    EXPECT_THAT(withoutSharedEnds({"a very long name of some run", "a very long name of some run 2"}),
                ElementsAre("…run", "…run 2"));
}

} // namespace ringside

#include "core/base/units.h"
#include "tests/support/documents.h"
#include "tests/support/program.h"

#include <QStandardPaths>

#include <filesystem>

namespace ringside {

using LatexTable = ScratchTest;

TEST_F(LatexTable, AWideAndLongTableFitsItsPagesAndKeepsEveryCell) {
    if (QStandardPaths::findExecutable("pdflatex").isEmpty()) {
        GTEST_SKIP() << "there is no pdflatex, and conda-forge has none that works offline";
    }
    const std::string runs = pathOf("a folder with_a_rather_long_name/and-another-one-below-it");
    std::filesystem::create_directories(runs);
    std::filesystem::copy(examplePath("invented-serving"), runs, std::filesystem::copy_options::recursive);
    std::string body;
    for (const Names& arguments :
         {Names{"pareto", runs}, Names{"heatmap", examplePath("invented.tp8.sm90.csv")},
          Names{"rows", examplePath("invented-training.csv")}, Names{"rows", write("small.csv", "a,b\nx_1,2\n")}}) {
        const Outcome table = runRingside({"table", arguments[0], arguments[1], "--format", "latex"});
        ASSERT_EQ(table.status, 0);
        body += table.out + "\n";
    }
    write("paper.tex", R"(\documentclass{article}\begin{document})" + body + R"(\end{document})");
    const Outcome latex =
        Program("pdflatex", {"-interaction=nonstopmode", "-output-directory", pathOf(""), pathOf("paper.tex")})
            .finish();
    ASSERT_EQ(latex.status, 0) << latex.out;
    EXPECT_THAT(latex.out, Not(HasSubstr("Overfull")));

    const std::string printed = textOfPdf(pathOf("paper.pdf"));
    const Table points = tabulate(openPaths({runs}).front().datasets, {.view = "pareto"}).table;
    for (const char* column : {"tok_s_gpu", "ttft_ms", "latency_ms"}) {
        for (const Value& cell : points[column].distinct(points.allRows())) {
            EXPECT_TRUE(contains(printed, formatCell(cell))) << column << ' ' << formatCell(cell);
        }
    }
    EXPECT_THAT(printed, HasSubstr("In every row"));
}

} // namespace ringside

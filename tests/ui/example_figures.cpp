#include "tests/ui/example_figures.h"

#include "core/views/analysis_chart.h"
#include "core/workspace/workspace.h"
#include "tests/support/program.h"

namespace ringside {

Names figureViews() {
    Names names;
    for (const View& view : allViews()) {
        if (view.sliceColumns) {
            names.push_back(viewKey(view));
        }
    }
    return names;
}

Figure exampleFigure(const std::string& view, std::optional<Kind> kind) {
    const Source examples =
        openPaths({kind == Kind::Plain ? sourcePath("tests/fixtures/invented-kernels.csv") : examplePath("")}).front();
    return {printedChart(analyseSlice(view == "compare" ? besideHalvedBaseline(examples) : examples.datasets,
                                      {.view = view, .kind = kind})),
            {}};
}

Figure exampleFigureOfKey(const std::string& key) {
    const Names parts = split(key, '/');
    return exampleFigure(parts.back(), kindNamed(parts.front()));
}

} // namespace ringside

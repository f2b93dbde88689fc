#include "tests/fuzz/exercise.h"

#include "core/base/error.h"
#include "core/formats/open.h"
#include "core/views/views.h"

namespace ringside {

std::size_t exerciseReader(const std::string& format, std::string bytes) {
    Overrides facts;
    if (format != "any") {
        facts.push_back(parseOverride("format=" + format));
    }
    if (format == "mapped") {
        facts.push_back(parseKindOverride(kindName(static_cast<Kind>(bytes.size() % 4))));
    }
    const std::vector<Source> sources = openSources({sourceOfText("input", std::move(bytes))}, facts);
    const Datasets datasets = datasetsOf(sources);
    if (datasets.empty() && problemsOf(sources).empty()) {
        throw std::logic_error("neither rows nor a cause");
    }
    std::size_t rows = 0;
    for (const auto& dataset : datasets) {
        rows += dataset->table.rowCount();
        auto baseline = std::make_shared<Dataset>(*dataset);
        baseline->isBaseline = true;
        for (const View& view : allViews()) {
            try {
                if (view.kind == dataset->kind) {
                    analyseSlice(view.name == "compare" ? Datasets{baseline, dataset} : Datasets{dataset},
                                 {.view = std::string(view.name), .kind = view.kind});
                }
            } catch (const Error&) {
                continue; // A view may refuse, with a message.
            }
        }
    }
    return rows;
}

} // namespace ringside

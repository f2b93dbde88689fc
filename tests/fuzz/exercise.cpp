#include "tests/fuzz/exercise.h"

#include "cli/wording.h"
#include "core/base/error.h"
#include "core/formats/open.h"
#include "core/views/analysis_chart.h"
#include "core/views/views.h"
#include "tests/support/packing.h"

namespace ringside {

namespace {

/// What a view that joins two kinds of data gets beside the input.
Datasets companionsOf(Kind kind) {
    static const Datasets all = datasetsOf(openSources(
        {sourceOfText("sweep.csv",
                      "world_size,size,strategy,time_us\n2,1,A,1\n2,1000000000,A,9\n8,1,A,2\n8,1000000000,A,9\n"),
         sourceOfText("log.csv",
                      "comm_type,comm_group_size,msg_size,elapsed_time\nall_reduce,2,4096,1\nall_reduce,8,4096,1\n")}));
    return ofKind(all, kind);
}

/// Empty if the view has no use for the dataset.
Datasets inputsFor(const View& view, const std::shared_ptr<const Dataset>& dataset) {
    if (!view.kind || (view.kind != dataset->kind && view.alsoNeeds != dataset->kind)) {
        return {};
    }
    Datasets inputs =
        view.alsoNeeds ? companionsOf(view.kind == dataset->kind ? *view.alsoNeeds : *view.kind) : Datasets();
    if (view.compares) {
        auto baseline = std::make_shared<Dataset>(*dataset);
        baseline->isBaseline = true;
        inputs.push_back(baseline);
    }
    inputs.push_back(dataset);
    return inputs;
}

/// Each line is a member's name, a space and its content. A change within a real archive would only fail its checksum.
std::string workbookOfLines(const std::string& lines) {
    Members members{{"[Content_Types].xml", "<Types/>"}};
    for (const std::string& line : split(lines, '\n')) {
        const std::size_t space = std::min(line.find(' '), line.size());
        members.emplace_back("xl/" + line.substr(0, std::min(space, line.find('\0'))), trim(line.substr(space)));
    }
    return packed(members, "zip");
}

} // namespace

std::size_t exerciseReader(const std::string& format, std::string bytes, Names* viewsReached) {
    Overrides facts;
    if (format == "workbook") {
        bytes = workbookOfLines(bytes);
    } else if (format != "any" && format != "page") {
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
        for (const View& view : allViews()) {
            try {
                if (const Datasets inputs = inputsFor(view, dataset); !inputs.empty()) {
                    chartOf(analyseSlice(inputs, {.view = std::string(view.name), .kind = view.kind}), {},
                            consoleSentence);
                    if (viewsReached != nullptr) {
                        addOnce(*viewsReached, view.name);
                    }
                }
            } catch (const Error&) {
                continue; // A view may refuse, with a message.
            }
        }
    }
    return rows;
}

} // namespace ringside

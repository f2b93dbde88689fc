#include "app/console.h"
#include "app/inputs.h"
#include "cli/wording.h"
#include "core/base/error.h"
#include "core/chart/editing.h"
#include "core/report/drop_ins.h"
#include "core/report/provenance.h"
#include "core/views/analysis_chart.h"
#include "ui/export/figure_folder.h"
#include "ui/export/report_writer.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace ringside {
namespace {

ExitStatus giveUp() {
    tell("Interrupted, and nothing was written.");
    return Interrupted;
}

Datasets openMatching(const Request& request, const std::string& folder, const char* pattern) {
    std::error_code error;
    std::vector<Value> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (fnmatch(pattern, entry.path().filename().c_str(), 0) == 0) {
            paths.emplace_back(entry.path().string());
        }
    }
    if (paths.empty()) {
        throw Error("{}: {}", folder, error ? error.message() : fmt::format("nothing there is named {}", pattern));
    }
    std::ranges::sort(paths, std::less());
    Names ordered;
    std::ranges::transform(paths, std::back_inserter(ordered), &Value::text);
    return datasetsOf(openAndTell(request, sourcesAt(ordered)));
}

ExitStatus writeDropIn(const Request& request, const DropIn& made, const std::string& usualFolder) {
    const OffscreenApplication application(request);
    catchInterruptions();
    const std::filesystem::path path = request.output.empty() ? usualFolder : request.output;
    FigureFolder folder(path);
    Names names;
    for (const ReportFigure& entry : made.figures) {
        if (isInterrupted()) {
            return giveUp();
        }
        const Figure figure(printedChart(entry.analysis), request.spec.zoom);
        checkEditsTaken({&figure.chart(), 1}, request.spec.edits);
        folder.add(names.emplace_back(entry.fileName + ".png"), paintAs("png", figure, request.page));
    }
    for (const auto& [name, content] : made.files) {
        folder.add(names.emplace_back(name), [text = content] { return text; });
    }
    folder.publish();
    for (const Message& warning : made.warnings) {
        tell("note: " + consoleSentence(warning));
    }
    for (const std::string& name : names) {
        tell("Wrote " + (path / name).lexically_normal().string());
    }
    std::cout << made.summary;
    return Done;
}

ExitStatus writeReport(const Request& request) {
    const ReportTarget target{request.output, request.format.empty() ? "png" : request.format, request.page};
    checkTarget(target);
    const Inputs inputs =
        Inputs::open(request, [](const Workspace& workspace) { return workspace.exploration.boardNames(); });
    const OffscreenApplication application(request);
    ReportWriter writer(makeReport(withFactsOfAll(inputs.list, request.overrides),
                                   inputs.workspace.value_or(Workspace()).exploration, withSavedStyle(request)),
                        target, request.spec.edits);
    const Report& report = writer.report();
    for (const std::string& figure : report.notDrawn) {
        tell("note: not drawn: " + figure);
    }
    catchInterruptions();
    while (!isInterrupted()) {
        if (!writer.step()) {
            tell(fmt::format("Wrote {} to {}", countOf(writer.figureCount() + report.boards.size(), "figure"),
                             request.output));
            return Done;
        }
        tell(fmt::format("[{}/{}] {}", writer.figuresDone(), writer.figureCount(),
                         headingOf(report.figures[writer.figuresDone() - 1])));
    }
    return giveUp();
}

} // namespace

ExitStatus runReport(const Request& request) {
    checkOptions(request.page);
    const int ways =
        (request.paths.empty() ? 0 : 1) + (request.dataDir.empty() ? 0 : 1) + (request.artifactsRoot.empty() ? 0 : 1);
    if (ways != 1 || (!request.paths.empty() && request.output.empty())) {
        throw Error("report takes PATH... -o OUT, or --data_dir DIR, or --artifacts-root-dir DIR");
    }
    if (!request.dataDir.empty()) {
        return writeDropIn(
            request,
            trtllmFigures(openMatching(request, request.dataDir, "benchmark.tp*.csv"), withSavedStyle(request)),
            std::filesystem::path(request.dataDir) / "viz");
    }
    if (!request.artifactsRoot.empty()) {
        return writeDropIn(
            request, dynamoPareto(openMatching(request, request.artifactsRoot, "artifacts_*"), withSavedStyle(request)),
            ".");
    }
    return writeReport(request);
}

} // namespace ringside

// The JSON that nccl-tests writes for -J.

#include "core/catalog/nccl.h"
#include "core/formats/formats.h"
#include "core/formats/sweep/nccl_tests_run.h"
#include "core/io/text/json.h"
#include "core/io/text/text_stream.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

using namespace nccl_tests;

/// A run that is killed leaves its JSON open, and the results before that are still good.
Json parseUpToLastResult(const Input& input, Problems& problems) {
    std::string text = readWholeText(input, largestJsonBytes);
    const std::size_t lastResult = text.rfind('}', text.rfind("\"size\""));
    if (!contains(text, "\"out_of_bounds\"") && contains(text, "\"experiment_name\"")) {
        const std::size_t end = text.find('}', text.rfind("\"experiment_name\""));
        text = text.substr(0, (end == std::string::npos ? lastResult : end) + 1) + "]}";
        problems.warn("the run did not finish, and is read up to its last whole result");
    }
    return Json::parse(text);
}

void describeRun(const Json& document, Run& run) {
    run.collective = collectiveOfProgram(document["args"].first().text());
    const Json& config = document["config"];
    // There is an entry for each process.
    const std::vector<Json>& devices = config["devices"].children();
    const auto processes = std::ranges::count_if(devices, [&devices](const Json& device) {
        return device["group"].value() == devices.front()["group"].value();
    });
    run.ranks = processes > 0 ? static_cast<double>(processes) * config["nthreads"].number() * config["ngpus"].number()
                              : unknown;
    for (const Json& device : devices) {
        addOnce(run.hosts, device["hostname"].text());
        addOnce(run.devices, trim(device["device_info"].text()));
    }
    if (config["graph"].number() > 0) {
        run.settings.emplace_back("CUDA graphs");
    }
    if (const double grouped = config["aggregated_iterations"].number(); grouped > 1) {
        run.settings.push_back(fmt::format("groups of {}", grouped));
    }
    // The whole environment is there, secrets too, so only known names are kept.
    for (const std::string& name : ncclTuningVariables()) {
        for (const Json& variable : document["env"].children()) {
            if (variable.text().starts_with(name + "=")) {
                run.settings.push_back(variable.text());
            }
        }
    }
}

void addResults(const Json& entry, Run& run) {
    for (const bool inPlace : {false, true}) {
        const Json& placement = entry[inPlace ? "in_place" : "out_of_place"];
        if (placement.children().empty()) {
            continue;
        }
        if (placement.has("cpu_time")) {
            addOnce(run.settings, "CPU time");
        }
        run.results.push_back({.bytes = entry["size"].number(),
                               .count = entry["count"].number(),
                               .dtype = entry["type"].text(),
                               .reduction = reductionNamed(entry["redop"].text()),
                               .root = entry["root"].number(),
                               .inPlace = inPlace,
                               .time = knownOr(placement["time"].number(), placement["cpu_time"].number()),
                               .algbw = placement["alg_bw"].number(),
                               .busbw = placement["bus_bw"].number(),
                               .checked = isKnown(placement["nwrong"].number()),
                               .fault = faultOfCount(placement["nwrong"].number())});
    }
}

} // namespace

std::optional<Dataset> readNcclTestsJson(const Input& input) {
    if (!input.startsLikeJsonObject() || !contains(input.head, "\"nccl_version\"") ||
        !contains(input.head, "\"minimum_bytes\"")) {
        return std::nullopt;
    }
    SweepRows rows(input);
    const Json document = parseUpToLastResult(input, rows.problems());
    Run run;
    describeRun(document, run);
    for (const Json& entry : document["results"].children()) {
        addResults(entry, run);
    }
    for (const Json& error : document["errors"].children()) {
        if (!error.text().empty()) {
            rows.problems().warn("the run failed: " + printable(error.text()));
        }
    }
    addRun(run, rows);
    Dataset sweep = rows.finish("nccl-tests JSON");
    if (const double version = document["nccl_version"].number(); isKnown(version)) {
        sweep.facts.emplace_back("nccl", ncclVersionOf(version));
    }
    return sweep;
}

} // namespace ringside

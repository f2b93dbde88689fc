#include "core/sweep/run/run_files.h"

#include "core/base/error.h"
#include "core/base/format_version.h"
#include "core/catalog/statuses.h"
#include "core/sweep/machine/stored_machine.h"
#include "core/sweep/machine/topology.h"
#include "core/sweep/plan/link_plan.h"
#include "core/sweep/plan/schedule.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace ringside {
namespace {

StoredJson hardwareOf(const Machine& machine) {
    Names uuids;
    std::ranges::transform(machine.gpuStates, std::back_inserter(uuids), &GpuState::uuid);
    StoredJson hardware{{"architecture", machine.architecture},
                        {"processor", machine.processor},
                        {"cores", machine.cores},
                        {"gpus", machine.gpus},
                        {"gpu_uuids", uuids},
                        {"hosts", machine.hosts},
                        {"ranks_per_host", machine.ranksPerHost > 0 ? StoredJson(machine.ranksPerHost) : StoredJson()}};
    if (machine.backend == "cuda") {
        Names links;
        std::ranges::transform(machine.trial.links, std::back_inserter(links), &PcieLink::text);
        hardware["peer_access"] = orNull(claimedPeerAccess(machine, machine.gpus.size()));
        hardware["interconnect"] = orNull(interconnectOf(machine, machine.gpus.size()));
        hardware["pcie"] = orNull(join(unionOf({}, links), ", "));
    }
    return hardware;
}

StoredJson slotsOf(const Machine& machine) {
    const std::vector<PcieLink>& links = machine.trial.links;
    StoredJson slots = StoredJson::array();
    for (std::size_t gpu = 0; gpu < machine.gpuStates.size(); ++gpu) {
        slots.push_back(storedSlot(machine.gpuStates[gpu], gpu < links.size() ? links[gpu] : PcieLink()));
    }
    return slots;
}

void addKnownNumbers(const Point& point, StoredJson& line) {
    if (point.route.channels > 0) {
        line["channels"] = point.route.channels;
    }
    const Conditions& conditions = point.conditions;
    for (const auto& [key, number] : {std::pair{"sm_clock_mhz", conditions.smClockMhz},
                                      {"memory_clock_mhz", conditions.memoryClockMhz},
                                      {"temperature_c", conditions.temperatureC}}) {
        if (number >= 0) {
            line[key] = number;
        }
    }
    if (conditions.powerMilliwatts >= 0) {
        line["power_w"] = static_cast<double>(conditions.powerMilliwatts) / 1000;
    }
}

void addEnds(const Point& point, const Machine& machine, StoredJson& line) {
    if (point.ends.empty()) {
        return;
    }
    line["ends"] = point.ends;
    if (machine.hosts.empty() && machine.gpuStates.size() == 2 && !machine.gpuStates.front().links.at(1).empty()) {
        line["link"] = machine.gpuStates.front().links.at(1);
    }
    if (const std::string faults = pcieFaultsOf(machine); !faults.empty()) {
        line["pcie_fault"] = faults;
    }
}

StoredJson manifestIn(const std::string& folder) {
    const std::string path = folder + "/run.json";
    try {
        return loadDocument(path, {"ringside-run"}, "run");
    } catch (const Error& error) {
        throw Error("{}: {}", path, error.what());
    }
}

/// Of the keys in `before`, so that a run from before a key was added can be resumed.
void addDifferences(const StoredJson& before, const StoredJson& now, Spellings ignored, Names& differences) {
    for (const auto& item : before.items()) {
        if (const StoredJson current = now.value(item.key(), StoredJson());
            current != item.value() && !isOneOf(item.key(), ignored)) {
            differences.push_back(
                fmt::format("{} was {} and is now {}", item.key(), textOf(item.value()), textOf(current)));
        }
    }
}

} // namespace

std::string csvNameOf(const Plan& plan, const Machine& machine, std::uint64_t ranks, const Variables& variables) {
    if (plan.shareGpu || plan.measuresLinks()) {
        return {};
    }
    const std::vector<Variables> all = combinationsOf(plan.variables);
    const auto number = std::ranges::find(all, variables) - all.begin() + 1;
    return fmt::format("benchmark.tp{}.{}{}.csv", ranks, machine.architecture,
                       all.size() > 1 ? fmt::format(".env{}", number) : "");
}

std::string encodeManifest(const Plan& plan, const Machine& machine, std::string_view startedUtc) {
    StoredJson versions{{"ringside", RINGSIDE_VERSION}};
    for (const auto& [library, version] : machine.versions) {
        versions[library] = version;
    }
    StoredJson warnings = StoredJson::object();
    Names csvFiles;
    StoredJson variants = StoredJson::object();
    for (const std::uint64_t ranks : plan.ranks) {
        if (const std::string warning = crowdingWarning(machine, ranks); !warning.empty()) {
            warnings[std::to_string(ranks)] = warning;
        }
        for (const Variables& variables : combinationsOf(plan.variables)) {
            if (const std::string name = csvNameOf(plan, machine, ranks, variables); !name.empty()) {
                variants[csvFiles.emplace_back(name)] = variantOf(plan, machine, ranks, variables);
            }
        }
    }
    const StoredJson manifest{
        {"format", "ringside-run"},
        {"format_version", runFormatVersion},
        {"started", startedUtc},
        {"device", deviceOf(machine, plan.ranks.back())},
        {"plan", storedPlan(plan)},
        {"timing", machine.backend == "cuda" && !plan.eager ? "CUDA graphs" : "eager"},
        {"variant", variantOf(plan, machine, 1)},
        {"planned_points", plan.pointCount()},
        {"hardware", hardwareOf(machine)},
        {"gpu_slots", slotsOf(machine)},
        {"trial", storedTrial(machine.trial)},
        {"versions", versions},
        {"environment", machine.environment},
        {"warnings_by_ranks", warnings},
        {"csv_files", csvFiles},
        {"variants_by_csv", variants},
    };
    return textOf(manifest, 2) + "\n";
}

std::string encodePoint(const Point& point, const Plan& plan, const Machine& whole) {
    const std::optional<Machine> ofEnds =
        point.ends.empty() ? std::nullopt : std::optional(machineAt(whole, point.ends));
    const Machine& machine = ofEnds ? *ofEnds : whole;
    StoredJson line{
        {"device", deviceOf(machine, point.ranks)},
        {"collective", point.shape.collective},
        {"ranks", point.ranks},
        {"dtype", point.shape.dtype},
        {"fusion", point.shape.fusion},
        {"strategy", point.strategy},
        {"tokens", point.shape.tokens},
        {"hidden", point.shape.hidden},
        {"bytes", point.shape.bytes()},
        {"status", point.status},
    };
    for (const auto& [key, text] : {std::pair{"variant", variantOf(plan, machine, point.ranks, point.variables)},
                                    {"reason", point.reason},
                                    {"warning", warningFor(point, machine)},
                                    {"chosen", point.chosen},
                                    {"conversion", point.conversion},
                                    {"transport", point.route.transport},
                                    {"algorithm", point.route.algorithm},
                                    {"protocol", point.route.protocol},
                                    {"interconnect", interconnectOf(machine, point.ranks)},
                                    {"throttle", point.conditions.throttle}}) {
        if (!text.empty()) {
            line[key] = text;
        }
    }
    addKnownNumbers(point, line);
    addEnds(point, machine, line);
    if (!point.variables.empty()) {
        line["env"] = point.variables;
    }
    if (plan.launches > 1) {
        line["launch"] = point.launch;
    }
    if (const DeterminismResult& test = point.determinism; test.trials > 0) {
        line["trials"] = test.trials;
        line["repeatable"] = test.repeatable;
        line["rank_consistent"] = test.rankConsistent;
        line["batch_invariant"] = test.batchInvariant;
        line["max_abs_diff"] = test.largestDifference;
    }
    if (point.callsPerSample > 0) {
        line["calls_per_sample"] = point.callsPerSample;
        line["stable"] = point.stable;
    }
    line["samples_us"] = point.samplesUs;
    return textOf(line) + "\n";
}

std::optional<Point> decodePoint(std::string_view line) {
    try {
        const StoredJson json = StoredJson::parse(line);
        return Point{
            .ranks = json.at("ranks"),
            .shape = {json.at("dtype"), json.at("tokens"), json.at("hidden"), json.at("fusion"), json.at("collective")},
            .strategy = json.at("strategy"),
            .status = json.at("status"),
            .reason = json.value("reason", ""),
            .samplesUs = json.value("samples_us", std::vector<double>()),
            .disturbed = json.at("status") == status::ok && contains(json.value("warning", ""), disturbedWarning),
            .variables = json.value("env", Variables()),
            .launch = json.value("launch", std::uint64_t{1}),
            .ends = json.value("ends", Names())};
    } catch (const StoredJson::exception&) {
        return std::nullopt;
    }
}

void checkSameRun(const std::string& folder, const Plan& plan, const Machine& machine) {
    StoredJson run = manifestIn(folder);
    const auto refuseIf = [&folder](const Names& differences, const char* what) {
        if (!differences.empty()) {
            throw Error("{} cannot be resumed with {}: {}", folder, what, join(differences, "; "));
        }
    };
    Names differences;
    // A sweep of links goes on when a dead host is back. Its plan lists the hosts.
    if (plan.measuresLinks() && !machine.hosts.empty()) {
        addDifferences({{"architecture", run["hardware"]["architecture"]}}, hardwareOf(machine), {}, differences);
    } else {
        addDifferences(run["hardware"], hardwareOf(machine), {"pcie"}, differences);
    }
    addDifferences(run["versions"], machine.versions, {"ringside"}, differences);
    refuseIf(differences, "other hardware or libraries");
    const Plan before = loadPlan(folder);
    if (plan.shareGpu && !before.shareGpu) {
        differences.emplace_back("its ranks did not share a GPU");
    }
    if (!plan.tokensByCollective.empty() && before.tokensByCollective.empty()) {
        differences.emplace_back("all its collectives had the same token counts");
    }
    addDifferences(storedPlan(before), storedPlan(plan), {"timeout_s", "preset", "hostfile", "auto_table"},
                   differences);
    addDifferences({{"environment", run["environment"]}}, {{"environment", machine.environment}}, {}, differences);
    refuseIf(differences, "another plan");
}

RunSummary summariseRun(const std::string& folder) {
    StoredJson run = manifestIn(folder);
    const auto text = [&run](const char* key) { return run[key].is_string() ? run[key].get<std::string>() : ""; };
    RunSummary summary{text("started"), text("device"), loadPlan(folder)};
    std::ifstream points(folder + "/points.jsonl");
    for (std::string line; std::getline(points, line) && !points.eof();) {
        const std::optional<Point> point = decodePoint(line);
        summary.finishedPoints += point && wasAttempted(*point) ? 1 : 0;
        summary.disturbedPoints += point && point->disturbed ? 1 : 0;
    }
    return summary;
}

} // namespace ringside

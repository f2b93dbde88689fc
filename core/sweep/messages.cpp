#include "core/sweep/messages.h"

#include "core/data/error.h"

#include <nlohmann/json.hpp>

namespace ringside {

// nlohmann-json finds these by name.
// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, backend, obstacle, architecture, processor, cores, gpus, strategies,
                                   defaultStrategies, soleStrategies, versions, environment)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, dtype, tokens, hidden, fusion, collective)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, backend, ranks, tokens, hidden, collectives, strategies, fusions, dtypes,
                                   timeoutSeconds, budgetSeconds, trials, eager, preset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeterminismResult, trials, repeatable, rankConsistent, batchInvariant,
                                   largestDifference)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, ranks, shape, strategy, status, reason, samplesUs, callsPerSample, stable,
                                   disturbed, chosen, conversion, determinism)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, plan, ranks, strategies, firstShape, wanted, survey)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Working, shape, strategy)
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)

namespace {

/// What is stored names its keys one by one, so that renaming a C++ member cannot change a file.
using StoredJson = nlohmann::ordered_json;

constexpr int runFormatVersion = 1;
constexpr std::string_view eventTag = "@ringside ";

template <typename Json>
std::string textOf(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

struct EventEncoder {
    nlohmann::json operator()(const Machine& machine) const { return {{"machine", machine}}; }
    nlohmann::json operator()(const Working& working) const { return {{"working", working}}; }
    nlohmann::json operator()(const Finished& /*finished*/) const { return {{"finished", true}}; }
    nlohmann::json operator()(const Point& point) const { return {{"point", point}}; }
    nlohmann::json operator()(const Failure& failure) const { return {{"failure", failure.cause}}; }
};

} // namespace

Names Job::strategiesAt(std::size_t shape) const {
    Names names;
    for (std::size_t strategy = 0; strategy < strategies.size(); ++strategy) {
        if (((wanted.at(shape - firstShape) >> strategy) & 1U) != 0) {
            names.push_back(strategies[strategy]);
        }
    }
    return names;
}

std::string encodeJob(const Job& job) {
    return textOf(nlohmann::json(job));
}

Job decodeJob(std::string_view text) {
    try {
        return nlohmann::json::parse(text).get<Job>();
    } catch (const nlohmann::json::exception& error) {
        throw Error("the worker cannot read its job: {}", error.what());
    }
}

std::string encodeEvent(const Event& event) {
    return std::string(eventTag) + textOf(std::visit(EventEncoder(), event)) + "\n";
}

std::optional<Event> decodeEvent(std::string_view line) {
    const std::size_t tag = line.find(eventTag);
    if (tag == std::string_view::npos) {
        return std::nullopt;
    }
    try {
        const auto json = nlohmann::json::parse(line.substr(tag + eventTag.size()));
        if (json.contains("machine")) {
            return json.at("machine").get<Machine>();
        }
        if (json.contains("point")) {
            return json.at("point").get<Point>();
        }
        if (json.contains("working")) {
            return json.at("working").get<Working>();
        }
        if (json.contains("finished")) {
            return Finished();
        }
        return Failure{json.at("failure").get<std::string>()};
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

std::string encodeManifest(const Plan& plan, const Machine& machine, const Names& csvFiles,
                           std::string_view startedUtc) {
    StoredJson versions{{"ringside", RINGSIDE_VERSION}};
    for (const auto& [library, version] : machine.versions) {
        versions[library] = version;
    }
    StoredJson warnings = StoredJson::object();
    for (const std::uint64_t ranks : plan.ranks) {
        if (const std::string warning = crowdingWarning(machine, ranks); !warning.empty()) {
            warnings[std::to_string(ranks)] = warning;
        }
    }
    const StoredJson manifest{
        {"format", "ringside-run"},
        {"format_version", runFormatVersion},
        {"started", startedUtc},
        {"device", deviceOf(machine, plan.ranks.back())},
        {"plan",
         {{"backend", plan.backend},
          {"ranks", plan.ranks},
          {"tokens", plan.tokens},
          {"hidden", plan.hidden},
          {"collectives", plan.collectives},
          {"strategies", plan.strategies},
          {"fusions", plan.fusions},
          {"dtypes", plan.dtypes},
          {"timeout_s", plan.timeoutSeconds},
          {"budget_s", plan.budgetSeconds},
          {"trials", plan.trials},
          {"eager", plan.eager},
          {"preset", plan.preset}}},
        {"timing", machine.backend == "cuda" && !plan.eager ? "CUDA graphs" : "eager"},
        {"variant", variantOf(plan, machine)},
        {"planned_points", plan.pointCount()},
        {"hardware",
         {{"architecture", machine.architecture},
          {"processor", machine.processor},
          {"cores", machine.cores},
          {"gpus", machine.gpus}}},
        {"versions", versions},
        {"environment", machine.environment},
        {"warnings_by_ranks", warnings},
        {"csv_files", csvFiles},
    };
    return textOf(manifest, 2) + "\n";
}

std::string encodePoint(const Point& point, const Machine& machine, const std::string& variant) {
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
    for (const auto& [key, text] : {std::pair{"variant", variant},
                                    {"reason", point.reason},
                                    {"warning", warningFor(point, machine)},
                                    {"chosen", point.chosen},
                                    {"conversion", point.conversion}}) {
        if (!text.empty()) {
            line[key] = text;
        }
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

} // namespace ringside

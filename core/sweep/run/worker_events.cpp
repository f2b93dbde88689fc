#include "core/sweep/run/worker_events.h"

#include "core/base/error.h"

#include <nlohmann/json.hpp>

namespace ringside {

// nlohmann-json finds these by name.
// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PcieLink, generation, width)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GpuState, uuid, architecture, totalBytes, freeBytes, processes, peerAccess, links,
                                   number, busId, numaNode, fastestPcie)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, backend, obstacle, architecture, processor, cores, gpus, strategies,
                                   defaultStrategies, soleStrategies, versions, environment, gpuStates, freeMemoryBytes,
                                   freeSharedMemoryBytes, hosts, ranksPerHost, mpirun, oldestArchitecture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probed, machine, rank)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, dtype, tokens, hidden, fusion, collective)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TuningRule, ranks, fusion, leastBytes, mostBytes, strategy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, backend, ranks, tokens, hidden, collectives, strategies, fusions, dtypes,
                                   timeoutSeconds, budgetSeconds, trials, eager, gpus, autoRules, shareGpu,
                                   tokensByCollective)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeterminismResult, trials, repeatable, rankConsistent, batchInvariant,
                                   largestDifference)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Route, transport, algorithm, protocol, channels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conditions, smClockMhz, memoryClockMhz, powerMilliwatts, temperatureC, throttle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, ranks, shape, strategy, status, reason, samplesUs, callsPerSample, stable,
                                   disturbed, chosen, conversion, determinism, route, conditions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, plan, ranks, strategies, firstShape, wanted, purpose, variables, hosts, remote,
                                   rests, withoutPeerAccess, cores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Working, shape, strategy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Surveyed, shape, strategy, route)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tried, step, fault, transport, obstacle, ipcFailure, links)
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)

namespace {

constexpr std::string_view eventTag = "@ringside ";

std::string textOf(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

struct EventEncoder {
    nlohmann::json operator()(const Probed& probed) const { return {{"probed", probed}}; }
    nlohmann::json operator()(const Resting& /*resting*/) const { return {{"resting", true}}; }
    nlohmann::json operator()(const Working& working) const { return {{"working", working}}; }
    nlohmann::json operator()(const Surveyed& surveyed) const { return {{"surveyed", surveyed}}; }
    nlohmann::json operator()(const Tried& tried) const { return {{"tried", tried}}; }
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
        if (json.contains("probed")) {
            return json.at("probed").get<Probed>();
        }
        if (json.contains("resting")) {
            return Resting();
        }
        if (json.contains("point")) {
            return json.at("point").get<Point>();
        }
        if (json.contains("working")) {
            return json.at("working").get<Working>();
        }
        if (json.contains("surveyed")) {
            return json.at("surveyed").get<Surveyed>();
        }
        if (json.contains("tried")) {
            return json.at("tried").get<Tried>();
        }
        if (json.contains("finished")) {
            return Finished();
        }
        return Failure{json.at("failure").get<std::string>()};
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

} // namespace ringside

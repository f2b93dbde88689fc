#include "core/sweep/run_writer.h"

#include "core/data/error.h"
#include "core/data/files.h"
#include "core/data/statistics.h"
#include "core/data/vocabulary.h"
#include "core/sweep/messages.h"

#include <fmt/chrono.h>

#include <filesystem>

namespace ringside {

RunWriter::RunWriter(std::string folder, const Plan& plan, Machine machine)
    : m_folder(std::move(folder)), m_machine(std::move(machine)), m_variant(variantOf(plan, m_machine)) {
    std::error_code error;
    std::filesystem::create_directories(m_folder, error);
    if (error) {
        throw Error("{}: cannot create the run folder: {}", m_folder, error.message());
    }

    Names csvFiles;
    for (const std::uint64_t ranks : plan.ranks) {
        csvFiles.push_back(csvName(ranks));
    }
    const auto taken = [this](const std::string& name) {
        return Error("{} already holds {}; choose another folder, so that nothing is overwritten", m_folder, name);
    };
    for (const std::string& name : unionOf({"points.jsonl"}, csvFiles)) {
        if (std::filesystem::exists(pathOf(name), error)) {
            throw taken(name);
        }
    }
    const std::string startedUtc = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
    if (!createFile(pathOf("run.json"), encodeManifest(plan, m_machine, csvFiles, startedUtc))) {
        throw taken("run.json");
    }
    appendToFile(pathOf("points.jsonl"), "");
    for (const std::string& name : csvFiles) {
        appendToFile(pathOf(name), "world_size,dtype,size,num_tokens,hidden_size,strategy,fusion,time (us)\n");
    }
    log(fmt::format("Sweep on {}, started {}", deviceOf(m_machine, plan.ranks.back()), startedUtc));
}

void RunWriter::add(const Point& point) const {
    appendToFile(pathOf("points.jsonl"), encodePoint(point, m_machine, m_variant));
    // The CSV has no column for the collective.
    if (point.status != status::ok || point.shape.collective != "all_reduce") {
        return;
    }
    appendToFile(pathOf(csvName(point.ranks)),
                 fmt::format("{},{},{},{},{},{},{},{}\n", point.ranks, point.shape.dtype, point.shape.bytes(),
                             point.shape.tokens, point.shape.hidden, point.strategy, point.shape.fusion,
                             Distribution(point.samplesUs).median()));
}

void RunWriter::log(std::string_view line) const {
    appendToFile(pathOf("worker.log"), std::string(line) + "\n");
}

std::string RunWriter::pathOf(std::string_view name) const {
    return std::filesystem::path(m_folder) / name;
}

std::string RunWriter::csvName(std::uint64_t ranks) const {
    return fmt::format("benchmark.tp{}.{}.csv", ranks, m_machine.architecture);
}

} // namespace ringside

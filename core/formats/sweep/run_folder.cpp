// Ringside's own run folder: run.json and points.jsonl. docs/sweeps.md has the format.

#include "core/formats/sweep/run_folder.h"

#include "core/base/error.h"
#include "core/base/format_version.h"
#include "core/catalog/collectives.h"
#include "core/catalog/statuses.h"
#include "core/formats/formats.h"
#include "core/io/text/blocks.h"
#include "core/io/text/json.h"
#include "core/table/statistics/distribution.h"

#include <algorithm>
#include <filesystem>

namespace ringside {
namespace {

/// Columns that only some runs have.
const Names occasionalColumns =
    split("chosen conversion trials repeatable rank_consistent batch_invariant max_abs_diff launch transport "
          "algorithm protocol channels interconnect sm_clock_mhz memory_clock_mhz power_w temperature_c throttle ends "
          "link pcie_fault",
          ' ');

/// "GPU0 + GPU1". Those of a copy with the host are in the order of its direction.
std::string endsOfPoint(const Json& point) {
    Names ends;
    std::ranges::transform(point["ends"].children(), std::back_inserter(ends), &Json::text);
    if (const std::string& collective = point["collective"].text(); isHostCopy(collective)) {
        ends.insert(collective == hostCopies.front() ? ends.end() : ends.begin(), "CPU0");
    }
    return join(ends, " + ");
}

void addPoint(const Json& point, TableBuilder& out, std::vector<Marker>& allSamples) {
    for (const char* key : {"device", "collective", "ranks", "strategy", "tokens", "hidden", "status"}) {
        if (!point[key].value().known()) {
            throw Error("the point has no '{}'", key);
        }
    }
    const bool ok = point["status"].text() == status::ok;
    std::vector<double> samples;
    for (const Json& sample : point["samples_us"].children()) {
        if (ok && sample.number() > 0) {
            samples.push_back(sample.number());
        }
    }
    if (ok && samples.empty()) {
        throw Error("the point is 'ok' but has no samples");
    }
    for (const double timeUs : samples) {
        allSamples.push_back({.rowsBefore = out.rowCount(), .value = timeUs});
    }
    const Distribution times(std::move(samples));
    out.addRow(point["device"].text(), point["collective"].text(), point["ranks"].number(), point["dtype"].text(),
               point["fusion"].text(), point["strategy"].text(), point["tokens"].number(), point["hidden"].number(),
               point["bytes"].number(), times.median(), point["status"].text(), point["reason"].text(), times.spread(),
               times.count(), point["warning"].text(), point["variant"].text(), point["stable"].text(),
               point["chosen"].text(), point["conversion"].text(), point["trials"].number(), point["repeatable"].text(),
               point["rank_consistent"].text(), point["batch_invariant"].text(), point["max_abs_diff"].number(),
               point["launch"].number(), point["transport"].text(), point["algorithm"].text(), point["protocol"].text(),
               point["channels"].number(), point["interconnect"].text(), point["sm_clock_mhz"].number(),
               point["memory_clock_mhz"].number(), point["power_w"].number(), point["temperature_c"].number(),
               point["throttle"].text(), endsOfPoint(point), point["link"].text(), point["pcie_fault"].text());
}

Parsed parsePoints(const TextBlock& block) {
    Parsed parsed;
    TableBuilder rows(
        unionOf(split("device collective ranks dtype fusion strategy tokens hidden bytes time_us status reason "
                      "spread_us samples warning variant stable",
                      ' '),
                occasionalColumns));
    forEachLine(block, [&](std::string_view line, std::size_t number) {
        try {
            if (!trim(line).empty()) {
                addPoint(Json::parse(line), rows, parsed.markers);
            }
        } catch (const Error& error) {
            const bool torn = line.data() + line.size() == block.text.data() + block.text.size();
            if (torn) {
                parsed.problems.note("the last line is unfinished, and is ignored", number);
            } else {
                parsed.problems.dropLine(number, error.what());
            }
        }
    });
    parsed.table = rows.finish();
    return parsed;
}

/// Empty if there is none, or none that can be read: that is reported when the file itself is opened.
Json manifestBeside(const Input& input) {
    try {
        const std::optional<Input> manifest = input.neighbour("run.json");
        return manifest ? Json::parseFile(*manifest) : Json();
    } catch (const Error&) {
        return {};
    }
}

void addProvenance(const Json& run, Dataset& dataset) {
    const auto addFact = [&dataset](const std::string& name, const Json& fact) {
        Names parts{fact.value().toString()};
        for (const Json& part : fact.children()) {
            parts.push_back(part.value().toString());
        }
        if (const std::string text = join(parts, ", "); !text.empty()) {
            dataset.facts.emplace_back(name, text);
        }
    };
    for (const char* key : {"device", "started", "timing"}) {
        addFact(key, run[key]);
    }
    for (const char* section : {"hardware", "versions", "environment"}) {
        for (const Json& fact : run[section].children()) {
            addFact(fact.key(), fact);
        }
    }
    if (const std::string_view fault = run["trial"]["peer_access_fault"].text(); !fault.empty()) {
        dataset.problems.note(fmt::format("peer access was turned off, because it failed its trial: {}", fault));
    }
    for (const Json& file : run["csv_files"].children()) {
        dataset.repeats.inFiles.push_back(std::filesystem::path(dataset.path).replace_filename(file.text()));
    }
    if (const double planned = run["planned_points"].number();
        planned > static_cast<double>(dataset.table.rowCount())) {
        dataset.problems.warn(
            fmt::format("the run is unfinished: it has {} of {} planned points", dataset.table.rowCount(), planned));
    }
}

} // namespace

std::optional<Dataset> readRunFolder(const Input& input) {
    const bool isManifest = containsInLongText(input.head, "\"ringside-run\"");
    const bool isPoints =
        containsInLongText(input.head, "\"samples_us\"") && containsInLongText(input.head, "\"strategy\"");
    if (!input.startsLikeJsonObject() || (!isManifest && !isPoints)) {
        return std::nullopt;
    }

    // Either file leads to the same dataset, and the caller keeps one.
    const Json run = isManifest ? Json::parseFile(input) : manifestBeside(input);
    refuseIfNewer("run", run["format_version"].number(), runFormatVersion);
    const std::optional<Input> points = isManifest ? input.neighbour("points.jsonl") : input;
    if (!points) {
        throw Error("the run has no points.jsonl beside it");
    }

    Parsed parsed = parseInBlocks(*points, wholeLinesLength, parsePoints);
    parsed.table.fill("placement", "out-of-place");
    for (const std::string& name : occasionalColumns) {
        if (parsed.table.has(name) && parsed.table[name].distinct(parsed.table.allRows()).empty()) {
            parsed.table = parsed.table.select(without(parsed.table.names(), {name}));
        }
    }
    Dataset dataset{.kind = Kind::Sweep,
                    .path = points->file.path,
                    .format = std::string(ownRunFormat),
                    .table = parsed.table,
                    .problems = parsed.problems};
    TableBuilder samples({parentRowColumn, "time_us"});
    for (const Marker& sample : parsed.markers) {
        samples.addRow(sample.rowsBefore, sample.value);
    }
    dataset.setTable(tables::samples, samples.finish());
    addProvenance(run, dataset);
    if (!run.has("format_version")) {
        // Without the manifest's list, the CSVs go by their usual names.
        for (const std::string& name : input.file.storage->namesIn(input.sibling("."))) {
            if (name.starts_with("benchmark.tp")) {
                dataset.repeats.inFiles.push_back(input.sibling(name));
            }
        }
        dataset.problems.note("there is no readable run.json beside it, so its plan and hardware are unknown");
    }
    if (dataset.table.has("warning")) {
        for (const Value& warning : dataset.table["warning"].distinct(dataset.table.allRows())) {
            dataset.problems.warn(warning.text());
        }
    }
    return dataset;
}

void addCaveatsOfRun(const Input& csv, Dataset& sweep) {
    const Json run = manifestBeside(csv);
    if (std::ranges::find(run["csv_files"].children(), csv.fileName(), &Json::text) ==
        run["csv_files"].children().end()) {
        return;
    }
    sweep.problems.note("this is part of a run, whose folder also has the spread and the points that were not ok");
    sweep.table.fill("variant",
                     (run.has("variants_by_csv") ? run["variants_by_csv"][csv.fileName()] : run["variant"]).value());
    const Column ranks = sweep.table["ranks"];
    sweep.table.set("warning", computeColumn(ranks.size(), [&](Row row) {
                        return run["warnings_by_ranks"][ranks.at(row).toString()].text();
                    }));
}

} // namespace ringside

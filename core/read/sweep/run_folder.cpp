// Ringside's own run folder: run.json and points.jsonl. docs/sweeps.md has the format.

#include "core/data/error.h"
#include "core/data/statistics.h"
#include "core/data/vocabulary.h"
#include "core/read/formats.h"
#include "core/read/text/blocks.h"
#include "core/read/text/json.h"

#include <filesystem>

namespace ringside {
namespace {

constexpr int newestFormatVersion = 1;

void addPoint(const Json& point, TableBuilder& out) {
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
    const Distribution times(std::move(samples));
    out.addRow(point["device"].text(), point["collective"].text(), point["ranks"].number(), point["dtype"].text(),
               point["fusion"].text(), point["strategy"].text(), point["tokens"].number(), point["hidden"].number(),
               point["bytes"].number(), times.median(), point["status"].text(), point["reason"].text(), times.spread(),
               times.count(), point["warning"].text());
}

Parsed parsePoints(const TextBlock& block) {
    Parsed parsed;
    TableBuilder rows(split("device collective ranks dtype fusion strategy tokens hidden bytes time_us status reason "
                            "spread_us samples warning",
                            ' '));
    forEachLine(block, [&](std::string_view line, std::size_t number) {
        try {
            if (!trim(line).empty()) {
                addPoint(Json::parse(line), rows);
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

Json readManifest(const std::string& path) {
    Json run = Json::parseFile(path);
    const double version = run["format_version"].number();
    if (version <= newestFormatVersion) {
        return run;
    }
    throw Error("the run has format version {}, and this Ringside reads up to version {}",
                isKnown(version) ? Value(version).toString() : "unknown", newestFormatVersion);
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
    for (const char* key : {"device", "started"}) {
        addFact(key, run[key]);
    }
    for (const char* section : {"hardware", "versions"}) {
        for (const Json& fact : run[section].children()) {
            addFact(fact.key(), fact);
        }
    }
    for (const Json& file : run["csv_files"].children()) {
        dataset.repeatedIn.push_back(std::filesystem::path(dataset.path).replace_filename(file.text()));
    }
    if (const double planned = run["planned_points"].number();
        planned > static_cast<double>(dataset.table.rowCount())) {
        dataset.problems.warn(
            fmt::format("the run is unfinished: it has {} of {} planned points", dataset.table.rowCount(), planned));
    }
}

} // namespace

std::optional<Dataset> readRunFolder(const Input& input) {
    const bool isManifest = contains(input.head, "\"ringside-run\"");
    const bool isPoints = contains(input.head, "\"samples_us\"") && contains(input.head, "\"strategy\"");
    if (!input.startsLikeJsonObject() || (!isManifest && !isPoints)) {
        return std::nullopt;
    }

    // Either file leads to the same dataset, and the caller keeps one.
    const std::string manifestPath = isManifest ? input.path : input.sibling("run.json");
    const bool hasManifest = std::filesystem::is_regular_file(manifestPath);
    const Json run = hasManifest ? readManifest(manifestPath) : Json();
    const std::string pointsPath = isManifest ? input.sibling("points.jsonl") : input.path;
    if (!std::filesystem::is_regular_file(pointsPath)) {
        throw Error("the run has no points.jsonl beside it");
    }

    Parsed parsed = parseInBlocks(Input(pointsPath, input.overrides, input.stop), wholeLinesLength, parsePoints);
    parsed.table.fill("placement", "out-of-place");
    Dataset dataset{.kind = Kind::Sweep,
                    .path = pointsPath,
                    .format = "Ringside run",
                    .table = parsed.table,
                    .problems = parsed.problems};
    addProvenance(run, dataset);
    if (!hasManifest) {
        dataset.problems.note("there is no run.json beside it, so its plan and hardware are unknown");
    }
    if (dataset.table.has("warning")) {
        for (const Value& warning : dataset.table["warning"].distinct(dataset.table.allRows())) {
            dataset.problems.warn(warning.text());
        }
    }
    return dataset;
}

} // namespace ringside

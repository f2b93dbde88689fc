// The results of `vllm bench serve` and of its sweeps, as JSON or CSV. Settings can hold secrets, so only those named
// here are kept.

#include "core/read/formats.h"
#include "core/read/serving/flat_record.h"
#include "core/read/serving/serving_run.h"
#include "core/read/text/csv_table.h"
#include "core/read/text/json_records.h"

namespace ringside {
namespace {

const Names keptSettings = split(
    "label backend burstiness dataset_name tensor_parallel_size pipeline_parallel_size data_parallel_size tp pp dp "
    "enable_expert_parallel max_num_seqs max_num_batched_tokens max_model_len block_size dtype kv_cache_dtype "
    "quantization gpu_memory_utilization enable_prefix_caching enable_chunked_prefill enforce_eager async_scheduling",
    ' ');
const Names inputLengths{"random_input_len", "input_len", "sonnet_input_len"};
const Names outputLengths{"random_output_len", "output_len", "sonnet_output_len", "sharegpt_output_len"};
const Names gpuCounts{"num_gpus", "gpu_count", "gpus"};

double firstOf(const FlatRecord& record, const Names& names) {
    double found = unknown;
    for (const std::string& name : names) {
        found = firstPositive({found, record.number(name)});
    }
    return found;
}

/// A sweep writes its settings after `run_number`. Those that we do not keep still tell runs apart, as a digest.
std::string settingsOf(const FlatRecord& record) {
    static const Names elsewhere =
        unionOf(unionOf(inputLengths, outputLengths), {"seed", "num_prompts", "max_concurrency", "request_rate"});
    Names kept;
    std::string others;
    bool swept = false;
    for (const auto& [name, value] : record.fields()) {
        if (value.known() && isOneOf(name, keptSettings)) {
            kept.push_back(fmt::format("{}={}", name, value.toString()));
        } else if (value.known() && swept && !isOneOf(name, elsewhere)) {
            others += fmt::format("{}={} ", name, value.toString());
        }
        swept = swept || name == "run_number";
    }
    kept.push_back(others.empty() ? "" : fmt::format("other={:04x}", std::hash<std::string>()(others) & 0xffffU));
    return join(kept, " ");
}

void addRun(const FlatRecord& record, const Input& input, BenchRuns& runs) {
    Table row(1);
    row.fill("tool", "vllm");
    row.fill("deployment", {});
    const double tensor = firstOf(record, {"tensor_parallel_size", "tp"});
    const double pipeline = firstOf(record, {"pipeline_parallel_size", "pp"});
    const double data = firstOf(record, {"data_parallel_size", "dp"});
    // The tensor degree is so often not 1 that without it there is no count.
    setGpus(row, knownOr(firstOf(record, gpuCounts), tensor * knownOr(pipeline, 1) * knownOr(data, 1)), "file");
    setLoad(row, record.number("max_concurrency"), record.number("request_rate"), input, runs.problems());
    row.fill("model", record["model_id"]);
    row.fill("isl", firstOf(record, inputLengths));
    row.fill("osl", firstOf(record, outputLengths));
    row.fill("settings", settingsOf(record));
    addBenchMetrics(record, "e2el_ms", row, runs.problems());
    runs.add(std::move(row), record);
}

bool isSummaryHeader(const CsvHeader& header) {
    return header.has({"modelid"}) && header.has({"completed"}) && header.has({"requestthroughput"});
}

} // namespace

std::optional<Dataset> readVllmServing(const Input& input) {
    BenchRuns runs;
    if (input.hasJsonKeys({"model_id", "completed"})) {
        forEachJsonRecord(input, runs.problems(), [&](std::string_view text, std::size_t /*line*/) {
            addRun(FlatRecord(Json::parseFlat(text)), input, runs);
        });
        return runs.finish("vLLM serving results");
    }
    const std::optional<CsvHeader> header = CsvHeader::find(input, isSummaryHeader);
    if (!header) {
        return std::nullopt;
    }
    const auto checkNumbers = [completed = header->column({"completed"}),
                               rate = header->column({"requestthroughput"})](const CsvRow& row) {
        row.requiredText(completed);
        if (!isKnown(row.count(completed))) {
            row.reject(completed, "is not a number");
        }
        row.number(rate);
    };
    const Parsed parsed = readCsvCells(input, *header, checkNumbers);
    runs.problems() = parsed.problems;
    for (Row row = 0; row < parsed.table.rowCount(); ++row) {
        addRun(FlatRecord(parsed.table, row), input, runs);
    }
    return runs.finish("vLLM sweep CSV", true);
}

} // namespace ringside

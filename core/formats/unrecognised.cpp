#include "core/formats/unrecognised.h"

#include "core/formats/resemblance.h"
#include "core/io/text/table_shape.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

namespace ringside {
namespace {

constexpr std::string_view lfsPointer = "version https://git-lfs";

struct Sign {
    std::string_view text;
    std::string_view explanation;
};

constexpr std::string_view pickle = "this is a pickle, and pickles are never opened, since they can run code; save the "
                                    "data as CSV or JSON";

/// What a file starts with, as it is stored.
constexpr std::array<Sign, 10> magics{{
    {lfsPointer, "this is a Git LFS pointer, not the data; fetch it with 'git lfs pull'"},
    {"PK\x03\x04", "the workbook has no sheet with a table: a header, and rows under it"},
    {"\x80\x02", pickle},
    {"\x80\x03", pickle},
    {"\x80\x04", pickle},
    {"\x80\x05", pickle},
    {"\xd0\xcf\x11\xe0", "this is an old or an encrypted workbook; save it as a plain .xlsx, or the sheet as CSV"},
    {"7z\xbc\xaf", "7z archives cannot be opened; use zip or tar"},
    {"\x1f\x8b", "it is compressed twice; unpack it once"},
    {"HYBRID_TRANSFORMER", "this AICB file has no times: it is a workload plan, not a measurement"},
}};

/// What the head of a JSON file has.
constexpr std::array<Sign, 7> jsonKeys{{
    {R"("per_combination_metrics")", "this only sums up aiperf runs; open the folder that holds them"},
    {R"("aggregation_type")", "this only sums up aiperf runs; open the folder that holds them"},
    {R"("timeslices")", "this has an aiperf run's time slices; open the summary beside it"},
    {R"("telemetry_data")", "this has GPU telemetry and no requests; open the summary beside it"},
    {R"("experiments")", "this is perf_analyzer's raw export; open the GenAI-Perf summary beside it"},
    {R"("prefill_tensor_parallelism")", "this describes a deployment and has no measurements; open its folder"},
    {R"("pg_status")", "dumps of PyTorch's flight recorder cannot be opened; record a profiler trace"},
}};

/// What the head of a log has.
constexpr std::array<Sign, 3> logWords{{
    {"[logging.py:", R"(this DeepSpeed log has no measurements; enable "comms_logger" with "verbose": true, and from )"
                     R"(0.17.6 on also raise the log level to INFO)"},
    {" NCCL INFO ", "NCCL's debug lines list no calls here; add NCCL_DEBUG_SUBSYS=COLL for their sizes, or use NCCL "
                    "Inspector or a profiler trace for their times"},
    {"INFO", "this log has no measurements in a format that Ringside knows"},
}};

} // namespace

std::string explainUnrecognised(const Input& input) {
    if (trim(input.head).empty()) {
        return "the file is empty";
    }
    const std::unique_ptr<ByteStream> bytes = input.file.open();
    const std::string_view start = bytes->peek(lfsPointer.size());
    for (const auto& [magic, explanation] : magics) {
        if (start.starts_with(magic)) {
            return std::string(explanation);
        }
    }
    if (input.fileName().ends_with(".nsys-rep") || input.fileName().ends_with(".qdrep")) {
        return "only Nsight Systems reads its reports; open what 'nsys export -t sqlite FILE' writes";
    }
    if (input.binary) {
        return "this is not a text file";
    }
    for (const auto& [text, explanation] : input.startsLikeJson() ? std::span<const Sign>(jsonKeys) : logWords) {
        if (contains(input.head, text)) {
            return std::string(explanation);
        }
    }
    if (const std::string likeness = resemblanceOf(input); !likeness.empty()) {
        return "not a format that Ringside knows: " + likeness;
    }
    const bool isLong = std::cmp_greater(std::ranges::count(input.head, '\n'), mostTitleRows);
    return "not a format that Ringside knows: it is not the output of a known tool, "
           "and is not a table with a header" +
           (isLong ? fmt::format(" in its first {} lines", mostTitleRows) : "");
}

bool standsInForData(const Input& input) {
    return input.head.starts_with(lfsPointer) && isOneOf(std::filesystem::path(input.fileName()).extension().string(),
                                                         Spellings{".csv", ".json", ".jsonl", ".log", ".txt"});
}

} // namespace ringside

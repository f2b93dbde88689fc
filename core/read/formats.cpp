#include "core/read/formats.h"

#include "core/read/commlog/deepspeed_lines.h"
#include "core/read/text/blocks.h"

#include <algorithm>
#include <array>

namespace ringside {
namespace {

struct LogFormat {
    std::string_view phrase;
    Dataset (*read)(const Input&);
};

/// A log that has the output of several programs is read as the first of them here.
constexpr std::array<LogFormat, 7> logFormats{{
    {deepspeed::callTag, readDeepSpeedLog},
    {" minBytes ", readNcclTestsText},
    {"  (elements)  ", readNcclTestsText},
    {"# OSU ", readOsuText},
    {"ms, Deterministic: ", readSglangDeterminism},
    {", time (us): ", readTrtllmProgress},
    {"Device Communicator Benchmark Results", readVllmCommunicatorText},
}};

std::optional<Dataset> readAnyLog(const Input& input) {
    std::array<std::string_view, logFormats.size()> phrases;
    std::ranges::transform(logFormats, phrases.begin(), &LogFormat::phrase);
    const std::size_t found = findInFile(input, phrases);
    return found < logFormats.size() ? std::optional(logFormats.at(found).read(input)) : std::nullopt;
}

} // namespace

std::optional<Dataset> readAnyFormat(const Input& input) {
    if (input.binary) {
        return std::nullopt;
    }
    // A job log may print a table of its settings, so logs come before the loosest table format.
    constexpr std::array readers{readRunFolder, readAiperfSummary,     readNcclTestsJson,    readVllmCommunicatorJson,
                                 readTrtllmCsv, readAiconfiguratorCsv, readRcclTestsRecords, readAicbCsv,
                                 readAnyLog,    readParallelismTable};
    for (const Reader read : readers) {
        if (std::optional<Dataset> dataset = read(input)) {
            return dataset;
        }
    }
    return std::nullopt;
}

std::string explainUnrecognised(const Input& input) {
    if (trim(input.head).empty()) {
        return "the file is empty";
    }
    if (input.head.starts_with("version https://git-lfs")) {
        return "this is a Git LFS pointer, not the data; fetch it with 'git lfs pull'";
    }
    if (input.head.starts_with("PAR1")) {
        return "Parquet files cannot be opened; save the table as CSV";
    }
    if (input.head.starts_with("\x1f") || input.head.starts_with("PK\x03\x04")) {
        return "this is an archive or a workbook; unpack it, or save it as CSV";
    }
    if (input.binary) {
        return "this is not a text file";
    }
    return "not a format that Ringside knows: it opens its own run folders; sweeps of TensorRT-LLM, nccl-tests, "
           "rccl-tests, "
           "OSU, aiconfigurator, vLLM and SGLang; aiperf and GenAI-Perf JSON summaries; DeepSpeed verbose logs; AICB "
           "CSVs; "
           "and tables with dp, tp and pp columns";
}

} // namespace ringside

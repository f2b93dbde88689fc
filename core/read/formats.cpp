#include "core/read/formats.h"

#include <array>

namespace ringside {

std::optional<Dataset> readAnyFormat(const Input& input) {
    if (input.binary) {
        return std::nullopt;
    }
    // A job log may print a table of its settings, so logs come before the loosest table format.
    constexpr std::array<Reader, 6> readers{readRunFolder, readAiperfSummary, readTrtllmCsv,
                                            readAicbCsv,   readDeepSpeedLog,  readParallelismTable};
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
    return "not a format that Ringside knows: it opens its own run folders, TensorRT-LLM sweep CSVs, aiperf and "
           "GenAI-Perf "
           "JSON summaries, DeepSpeed verbose logs, AICB CSVs, and tables with dp, tp and pp columns";
}

} // namespace ringside

#include "core/formats/formats.h"

#include "core/base/error.h"
#include "core/formats/comm/deepspeed_lines.h"
#include "core/formats/keywords.h"
#include "core/formats/overrides.h"
#include "core/formats/unrecognised.h"
#include "core/io/text/blocks.h"

#include <algorithm>
#include <array>

namespace ringside {
namespace {

struct LogFormat {
    std::string_view name;
    std::string_view phrase;
    Dataset (*read)(const Input&);
};

constexpr std::array logFormats{
#define FORMAT(name, reader)
#define LOG_FORMAT(name, phrase, reader) LogFormat{name, phrase, reader},
#define BINARY_FORMAT(reader)
#define ALL_LOG_FORMATS
#include "core/formats/formats.inc"
};
/// These logs can be huge, and are not searched to their end for other programs.
constexpr std::size_t logsOfCalls = 2;
static_assert(logFormats[0].name == "aicb-console" && logFormats[1].name == "deepspeed" &&
              logFormats.back().name == "topology");

std::vector<bool> findLogPhrases(const Input& input) {
    std::array<std::string_view, logFormats.size()> phrases;
    std::ranges::transform(logFormats, phrases.begin(), &LogFormat::phrase);
    std::vector<bool> found = findInFile(input, phrases, logsOfCalls);
    // AICB's lines have DeepSpeed's phrase too, and anyone may write of the affinity of CPUs.
    found[1] = found[1] && !found[0];
    found.back() = found.back() && hasGpuTopology(input);
    return found;
}

std::optional<Dataset> readAnyLog(const Input& input) {
    const std::vector<bool> found = findLogPhrases(input);
    std::optional<Dataset> log;
    Names others;
    for (std::size_t at = 0; at < logFormats.size(); ++at) {
        if (found[at]) {
            addOnce(others, logFormats.at(at).name);
            log = log ? std::move(log) : logFormats.at(at).read(input);
        }
    }
    for (std::size_t other = 1; log && other < others.size(); ++other) {
        log->problems.note({fmt::format("the log also has {} output, which is not read", others[other]),
                            {Remedy::fact("see it", "format", others[other])}});
    }
    return log;
}

struct Format {
    std::string_view name;
    Reader read;
};

constexpr std::array formats{
#define FORMAT(name, reader) Format{name, reader},
#define LOG_FORMAT(name, phrase, reader)
#define BINARY_FORMAT(reader)
#define ALL_LOG_FORMATS Format{"", readAnyLog},
#include "core/formats/formats.inc"
};

constexpr std::array binaryReaders{
#define FORMAT(name, reader)
#define LOG_FORMAT(name, phrase, reader)
#define BINARY_FORMAT(reader) Reader{reader},
#define ALL_LOG_FORMATS
#include "core/formats/formats.inc"
};

std::optional<Dataset> readBinary(const Input& input) {
    for (const Reader read : binaryReaders) {
        if (std::optional<Dataset> dataset = read(input)) {
            return dataset;
        }
    }
    return std::nullopt;
}

std::optional<Dataset> readRaw(const Input& input) {
    const std::string chosen = input.setting("format").text();
    if (const auto* log = std::ranges::find(logFormats, chosen, &LogFormat::name); log != logFormats.end()) {
        return input.named || findInFile(input, {&log->phrase, 1}, 1).front() ? std::optional(log->read(input))
                                                                              : std::nullopt;
    }
    for (const Format& format : formats) {
        if (std::optional<Dataset> dataset =
                chosen.empty() || chosen == format.name ? format.read(input) : std::nullopt) {
            return dataset;
        }
    }
    if (!chosen.empty() && input.named) {
        throw Error("it is not in the format {}", chosen);
    }
    return std::nullopt;
}

void describeRepeats(const Input& input, Dataset& dataset) {
    Repeats& repeats = dataset.repeats;
    repeats.identity = input.file.storage->identityOf(dataset.path);
    repeats.packing = input.file.packing();
    repeats.content =
        fmt::format("{} {} {:x}", input.fileName(), dataset.table.rowCount(), std::hash<std::string>()(input.head));
    repeats.isContentWhole = input.headIsWhole;
    for (std::string& path : repeats.inFiles) {
        path = input.file.storage->identityOf(path);
    }
}

void complete(const Input& input, Dataset& dataset) {
    if (dataset.path.empty()) {
        dataset.path = input.file.path;
    }
    if (dataset.table.rowCount() == 0 && !dataset.hasTable(tables::events)) {
        const Messages problems = dataset.problems.list({});
        const bool explained = dataset.problems.droppedLines() > 0;
        throw Error("{} with no usable measurements{}", dataset.format,
                    explained ? fmt::format(" (line {}: {})", problems[0].line, problems[0].text) : "");
    }
    if (input.cutShort) {
        dataset.problems.warn("the compressed file is cut short, and is read up to the cut");
    }
    dataset.table.fill("source", dataset.path);
    unifyKeywords(dataset);
    applyOverrides(input.overrides, dataset);
    dataset.table = canonicalTable(dataset.kind, std::move(dataset.table));
    describeRepeats(input, dataset);
}

} // namespace

std::optional<Dataset> readAnyFormat(const Input& input) {
    if (standsInForData(input)) {
        return std::nullopt;
    }
    std::optional<Dataset> dataset = input.binary ? readBinary(input) : readRaw(input);
    if (dataset) {
        complete(input, *dataset);
    }
    return dataset;
}

bool hasLayoutOfItsOwn(const Input& input) {
    return std::ranges::count(findLogPhrases(input), true) > 0 || readAiperfCsv(input) || readNcclTestsRows(input) ||
           contains(input.head, " NCCL INFO ");
}

Names formatNames() {
    Names names;
    for (const Format& format : formats) {
        names.emplace_back(format.name);
    }
    for (const LogFormat& format : logFormats) {
        addOnce(names, format.name);
    }
    std::ranges::sort(names);
    return without(names, {""});
}

} // namespace ringside

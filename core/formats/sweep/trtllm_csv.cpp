// The CSVs of TensorRT-LLM's all-reduce benchmark, in the sweep layout and the --benchmark layout.

#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/catalog/statuses.h"
#include "core/formats/formats.h"
#include "core/formats/outcome.h"
#include "core/formats/sweep/run_folder.h"
#include "core/formats/sweep/sweep_rows.h"
#include "core/io/text/csv_table.h"

#include <algorithm>
#include <regex>

namespace ringside {
namespace {

bool isSweepHeader(const CsvHeader& header) {
    return header.has({"worldsize"}) && header.has({"strategy"}) && header.has({"timeus", "timems"}) &&
           header.has({"numtokens", "shape", "size", "sizebytes"});
}

/// The file's name is the only record of what it was measured on.
std::string deviceNamedBy(const std::string& fileName) {
    static const std::regex pattern(R"(\.tp\d+\.(sm\d+[a-z]?|host)\b)");
    std::smatch match;
    if (!std::regex_search(fileName, match, pattern)) {
        return {};
    }
    return match[1] == "host" ? std::string(cpuDevice) : match.str(1);
}

double positiveLength(const CsvRow& row, CsvColumn column) {
    const double length = row.length(column);
    return length >= 1 ? length : row.positiveCount(column);
}

struct TrtllmConverter {
    CsvColumn ranks, dtype, bytes, tokens, hidden, shape, strategy, fusion, operation, version, time;
    /// Columns that people add themselves.
    CsvColumn device, status, collective;
    std::string namedDevice;
    double microsecondsPerUnit = 1;

    explicit TrtllmConverter(CsvHeader& header)
        : ranks(header.claim({"worldsize"})), dtype(header.claim({"dtype"})),
          bytes(header.claim({"sizebytes", "size"})), tokens(header.claim({"numtokens"})),
          hidden(header.claim({"hiddensize"})), shape(header.claim({"shape"})), strategy(header.claim({"strategy"})),
          fusion(header.claim({"fusion", "fusionop"})), operation(header.claim({"op"})),
          version(header.claim({"version"})), time(header.claim({"timeus", "timems"})),
          device(header.column({"device", "gpu"})), status(statusColumnOf(header)),
          collective(header.column({"collective"})) {}

    bool namesCollectives() const { return collective != noColumn || operation != noColumn; }

    std::pair<double, double> tokensAndHidden(const CsvRow& row) const {
        if (tokens != noColumn || shape == noColumn) {
            return {positiveLength(row, tokens), positiveLength(row, hidden)};
        }
        const Names sides = split(row.text(shape), 'x');
        if (sides.size() == 2 && parseNumber(sides[0]) > 0 && parseNumber(sides[1]) > 0) {
            return {parseNumber(sides[0]), parseNumber(sides[1])};
        }
        row.reject(shape, "is not a shape such as 8x4096");
    }

    std::string_view collectiveOf(const CsvRow& row) const {
        if (!row.text(collective).empty()) {
            return canonicalCollective(row.text(collective));
        }
        const std::string_view named = canonicalCollective(row.text(operation));
        return std::ranges::count(measurableCollectives, named) > 0 ? named : "all_reduce";
    }

    /// A fused matrix multiply, or another version of the kernels, is a different measurement.
    std::string variantOf(const CsvRow& row) const {
        std::string variant(canonicalCollective(row.text(operation)) == collectiveOf(row) ? "" : row.text(operation));
        return row.text(version).empty() ? variant
                                         : join({variant, fmt::format("version {}", row.text(version))}, ", ");
    }

    void operator()(const CsvRow& row, TableBuilder& out, std::vector<Marker>& /*markers*/) const {
        double tokenCount = unknown;
        double hiddenSize = unknown;
        std::tie(tokenCount, hiddenSize) = tokensAndHidden(row);
        const std::string_view type = canonicalDtype(row.text(dtype));
        const double stated =
            row.text(bytes).empty() || isDigit(row.text(bytes).back()) ? row.count(bytes) : row.size(bytes);
        const double size = isKnown(stated) ? stated : tokenCount * hiddenSize * dtypeBytes(type);

        if (!row.reaches(time)) {
            throw BadRow("it ends before its time");
        }
        const TimedOutcome outcome = timedOutcomeOf(row, time, status);
        const auto addRow = [&](auto... last) {
            out.addRow(row.text(device).empty() ? std::string_view(namedDevice) : row.text(device),
                       row.positiveCount(ranks), type, row.text(fusion).empty() ? "NONE" : row.text(fusion),
                       operation == noColumn && version == noColumn ? std::string() : variantOf(row),
                       row.requiredText(strategy), tokenCount, hiddenSize, size,
                       convertUnit(outcome.time, microsecondsPerUnit), outcome.status, outcome.reason, last...);
        };
        namesCollectives() ? addRow(collectiveOf(row)) : addRow();
    }
};

} // namespace

std::optional<Dataset> readTrtllmCsv(const Input& input) {
    std::optional<CsvHeader> header = CsvHeader::find(input, isSweepHeader);
    if (!header) {
        return std::nullopt;
    }
    TrtllmConverter convert(*header);
    convert.namedDevice = deviceNamedBy(input.fileName());
    const bool namedMilliseconds = !header->has({"timeus"});
    const Value chosenUnit = input.setting("time_unit");
    convert.microsecondsPerUnit = knownOr(microsecondsPer(chosenUnit.text()), namedMilliseconds ? 1000 : 1);

    const Names columns =
        split("device ranks dtype fusion variant strategy tokens hidden bytes time_us status reason", ' ');
    Parsed parsed = readCsvTable(input, *header, Kind::Sweep,
                                 convert.namesCollectives() ? unionOf(columns, {"collective"}) : columns, convert);

    if (!convert.namesCollectives()) {
        parsed.table.fill("collective", "all_reduce");
    }
    parsed.table.fill("placement", "out-of-place");
    if (namedMilliseconds && !chosenUnit.known()) {
        parsed.problems.note({"time_ms is read as milliseconds, though TensorRT-LLM's plots label it µs",
                              {Remedy::fact("correct it", "time_unit", "us")}});
    }
    Dataset sweep{
        .kind = Kind::Sweep, .format = "TensorRT-LLM sweep CSV", .table = parsed.table, .problems = parsed.problems};
    addCaveatsOfRun(input, sweep);
    return sweep;
}

} // namespace ringside

// Any table of training runs with parallelism degrees under their usual names: nanotron's, bench_cluster's, a paper's.

#include "core/formats/training/parallelism_table.h"

#include "core/catalog/statuses.h"
#include "core/formats/formats.h"
#include "core/formats/outcome.h"
#include "core/io/text/csv_table.h"
#include "core/table/filter.h"

#include <algorithm>

namespace ringside {
namespace {

const Spellings dpNames{"dp", "dataparallelism", "dataparallel", "dataparallelsize", "dpsize"};
const Spellings tpNames{"tp",    "tensorparallelism", "tensorparallel", "tensorparallelsize", "tensormodelparallelsize",
                        "tpsize"};
const Spellings ppNames{
    "pp", "pipelineparallelism", "pipelineparallel", "pipelineparallelsize", "pipelinemodelparallelsize", "ppsize"};

bool hasTwoDegrees(const CsvHeader& header) {
    return header.has(dpNames) ? header.has(tpNames) || header.has(ppNames)
                               : header.has(tpNames) && header.has(ppNames);
}

/// Its early versions write no degrees.
bool isNanotronHeader(const CsvHeader& header) {
    return header.has({"jobid"}) && header.has({"batchaccum"}) && header.has({"mtflops"}) && header.has({"toksgpu"});
}

/// Producers write -1, 0 or inf for a run with no result.
double result(double number) {
    return number > 0 ? number : unknown;
}

double wholeOrUnknown(double number) {
    return number >= 1 && number == std::floor(number) ? number : unknown;
}

struct Converter {
    CsvColumn model, billions, hidden, layers, status;
    CsvColumn nodes, gpus, dp, tp, pp, cp, mbs, gradacc, zeroStage, seqLen, globalBatch;
    CsvColumn tokensPerGpu, stepMs, stepSeconds, mfu, tflops, memory;
    double chosenGpus = unknown;
    double msPerStepUnit = 1;
    /// nanotron appends rows under the header of whichever version made the file, and always fills them.
    CsvColumn lastWritten = noColumn;

    // Columns that only inform ours are not claimed, so they stay in the table under their own names.
    explicit Converter(CsvHeader& header)
        : model(header.claim({"model", "modelname", "modelsize", "size"})),
          billions(header.column({"numparams", "parametersbillion", "paramsb"})), hidden(header.column({"hiddensize"})),
          layers(header.column({"numlayers", "layers"})), status(header.claim({"status"})),
          nodes(header.claim({"nodes", "nnodes", "numnodes"})),
          gpus(header.claim({"gpus", "numgpus", "ngpus", "worldsize"})), dp(header.claim(dpNames)),
          tp(header.claim(tpNames)), pp(header.claim(ppNames)),
          cp(header.claim({"cp", "contextparallelism", "contextparallelsize"})),
          mbs(header.claim({"mbs", "microbatchsize", "microbatch"})),
          gradacc(header.claim(
              {"gradacc", "batchaccum", "batchaccumulationperreplica", "gradientaccumulationsteps", "gradaccum"})),
          zeroStage(header.claim({"zerostage", "zero"})),
          seqLen(header.claim({"seqlen", "sequencelength", "seqlength"})),
          globalBatch(header.column({"gbs", "globalbatch", "globalbatchsize"})),
          tokensPerGpu(header.claim({"toksgpu", "tokenssgpu", "tokenssecgpu", "throughputpergputokenss"})),
          stepMs(header.claim({"stepms", "iterationtimems", "steptimems"})),
          stepSeconds(header.claim({"secit", "avgsteptimes", "steptimes", "iterationtimes"})),
          mfu(header.claim({"mfu"})), tflops(header.column({"tflops", "mtflops", "tflopsgpu"})),
          memory(header.column({"memorygib", "memresgb", "memgb", "mem"})) {}

    bool hasResults() const { return std::min({tokensPerGpu, stepMs, stepSeconds, mfu, tflops}) != noColumn; }

    /// nanotron's "Total Params" changes with the layout, so it cannot name the model.
    std::string modelOf(const CsvRow& row) const {
        if (!row.text(model).empty()) {
            return std::string(row.text(model));
        }
        if (const Value size = row.value(billions); size.known()) {
            return size.toString() + (size.number() < 1e5 ? "B" : "");
        }
        return row.value(hidden).known() && row.value(layers).known()
                   ? fmt::format("hidden {}, {} layers", row.value(hidden).toString(), row.value(layers).toString())
                   : "";
    }

    /// A batch too large to be samples is in tokens.
    double statedSamples(const CsvRow& row) const {
        constexpr double mostSamples = 131072;
        const double stated = row.count(globalBatch);
        return stated > mostSamples ? wholeOrUnknown(stated / row.count(seqLen)) : stated;
    }

    void operator()(const CsvRow& row, TableBuilder& out, std::vector<Marker>& /*markers*/) const {
        if (lastWritten != noColumn && !row.reaches(lastWritten)) {
            throw BadRow(
                "it has fewer cells than the header, so another version of nanotron wrote it, in another order");
        }
        const double tensor = row.positiveCount(tp);
        const double pipeline = row.positiveCount(pp);
        const double context = row.count(cp);
        const double statedGpus = knownOr(chosenGpus, result(row.count(gpus)));
        const double perReplica = knownOr(tensor, 1) * knownOr(pipeline, 1) * knownOr(result(context), 1);
        const bool hasDegrees = std::min({dp, tp, pp}) != noColumn;
        const double data = hasDegrees ? knownOr(row.positiveCount(dp), wholeOrUnknown(statedGpus / perReplica))
                                       : wholeOrUnknown(statedSamples(row) / (row.count(mbs) * row.count(gradacc)));
        const double gpuCount = knownOr(statedGpus, hasDegrees ? data * perReplica : unknown);

        // The product comes first: one producer writes its global batch in tokens on failed rows, and in samples on
        // others.
        const double microBatch = row.count(mbs);
        const double samples = knownOr(data * microBatch * row.count(gradacc), statedSamples(row));
        const double accumulation = knownOr(row.count(gradacc), wholeOrUnknown(samples / (data * microBatch)));
        const double batchTokens = samples * row.count(seqLen);

        std::string_view written = row.text(status);
        const auto resultIn = [&](CsvColumn column, Spellings units) {
            const bool failed = namesFailure(row.text(column));
            written = failed ? row.text(column) : written;
            return failed ? unknown : result(row.number(column, units));
        };
        const double memoryGib = resultIn(memory, {"GiB", "GB"});
        const double statedMs = knownOr(convertUnit(resultIn(stepMs, {"ms"}), msPerStepUnit),
                                        convertUnit(resultIn(stepSeconds, {"s"}), 1000));
        const double rate = knownOr(resultIn(tokensPerGpu, {}), batchTokens / (statedMs / 1000) / gpuCount);
        const double utilisation = resultIn(mfu, {"%"});
        const double flops = resultIn(tflops, {});
        const RowOutcome outcome =
            outcomeOf(written, isKnown(rate) || isKnown(statedMs) || isKnown(utilisation) || isKnown(flops));
        const auto ifOk = [&outcome](double number) { return outcome.status == status::ok ? number : unknown; };

        out.addRow(modelOf(row), row.count(nodes), gpuCount, data, tensor, pipeline, microBatch, accumulation,
                   row.count(zeroStage), row.count(seqLen), batchTokens, ifOk(rate),
                   ifOk(knownOr(statedMs, batchTokens / (rate * gpuCount) * 1000)), ifOk(utilisation), memoryGib,
                   outcome.status, outcome.reason, context, samples, ifOk(flops));
    }
};

} // namespace

std::optional<Dataset> readTrainingRuns(const Input& input, CsvHeader header, double msPerStepUnit) {
    Converter convert(header);
    convert.chosenGpus = input.setting("gpus").number();
    convert.msPerStepUnit = msPerStepUnit;
    if (isNanotronHeader(header) && !header.has({"status"})) {
        convert.lastWritten = header.names().size() - 1;
    }
    if (!convert.hasResults()) {
        return std::nullopt;
    }
    const Names columns = split(
        "model nodes gpus dp tp pp mbs gradacc zero_stage seq_len global_batch_tokens tok_s_gpu step_ms mfu memory_gib "
        "status reason cp global_batch tflops_gpu",
        ' ');
    Parsed parsed = readCsvTable(input, header, Kind::Training, columns, convert);
    if (convert.gradacc == noColumn && parsed.table.rowCount() > 0 &&
        !Filter::parse("global_batch>=32768").apply(parsed.table, parsed.table.allRows()).empty()) {
        parsed.problems.warn(
            "a global batch of 32,768 or more is read as samples; if it is in tokens, the rates are too high");
    }
    return Dataset{
        .kind = Kind::Training, .format = "parallelism table", .table = parsed.table, .problems = parsed.problems};
}

std::optional<Dataset> readParallelismTable(const Input& input) {
    const std::optional<CsvHeader> header = CsvHeader::find(
        input, [](const CsvHeader& candidate) { return hasTwoDegrees(candidate) || isNanotronHeader(candidate); });
    if (!header) {
        return std::nullopt;
    }
    if (std::optional<Dataset> runs = readTrainingRuns(input, *header)) {
        return runs;
    }
    const std::string cause = "the table has parallelism degrees but no result column, such as tok/s/gpu, mfu, TFLOPs "
                              "or 'iteration time (ms)'";
    std::optional<Dataset> rows = readPlainTable(input);
    if (!rows) {
        throw Error("{}", cause);
    }
    rows->problems.warn(cause);
    return rows;
}

} // namespace ringside
